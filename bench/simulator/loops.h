/* The baselines: each model as a careful engineer would write it in C, for one run at a time. */
#pragma once
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

static inline double lesser(double a, double b) { return a < b ? a : b; }

struct SoupScenario {
  double gravity_g;
  double reject;
  double fault_time[3];
  int stop;
};

struct SoupMeasures {
  double steady_bph;
  double retention;
  int end_mode;
};

/* Forward Euler at 1 s. */
struct SoupMeasures run_eversimmer(const struct SoupScenario* scenario);

/* Twenty tanks, Euler at 1 s. Returns the sum of the final levels of tanks 1, 11 and 20. */
double run_tank_chain(double fault_time, int steps);

/* A driven pendulum whose friction heats a reactor, RK4 at 0.01 s. Returns the final temperature. */
double run_pendulum(double drive, int steps);

/* Conduction along a rod of `cells` cells, Euler at 1 s. Returns the sum of the first and last final temperatures. */
double run_rod(double source, double* temperatures, size_t cells, int steps);

#ifdef __cplusplus
}
#endif
