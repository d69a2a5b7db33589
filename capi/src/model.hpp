#pragma once
#include <warrant/c/sim.h>
#include <warrant/sim/model.hpp>

struct warrant_model {
  warrant::Model model;
};
