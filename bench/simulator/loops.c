#include "loops.h"

#include <math.h>

double run_tank_chain(double fault_time, int steps) {
  enum { TANKS = 20 };
  double levels[TANKS], gains[TANKS];
  for (int i = 0; i < TANKS; ++i) {
    levels[i] = 1;
    gains[i] = 0.5 + 0.01 * i;
  }
  for (int step = 0; step < steps; ++step) {
    double inflow = 1;
    for (int i = 0; i < TANKS; ++i) {
      double outflow = lesser(gains[i] * levels[i], 2);
      if (i == 10 && step >= fault_time) outflow *= 0.2;
      levels[i] += lesser(0.2 * (inflow - outflow), 5 - levels[i]);
      inflow = outflow;
    }
  }
  return levels[0] + levels[10] + levels[19];
}

struct Pendulum {
  double angle, speed, heat;
};

static inline struct Pendulum slope(struct Pendulum x, double torque) {
  return (struct Pendulum){x.speed, torque - 9.81 * sin(x.angle) - 0.5 * x.speed,
                           0.5 * x.speed * x.speed + exp(-2 / x.heat) - 0.4 * (x.heat - 1)};
}

static inline struct Pendulum moved(struct Pendulum x, double span, struct Pendulum by) {
  return (struct Pendulum){x.angle + span * by.angle, x.speed + span * by.speed, x.heat + span * by.heat};
}

double run_pendulum(double drive, int steps) {
  const double h = 0.01;
  struct Pendulum x = {1, 0, 1};
  for (int step = 0; step < steps; ++step) {
    const double midway = drive * sin(2 * (step + 0.5) * h);
    const struct Pendulum k1 = slope(x, drive * sin(2 * step * h));
    const struct Pendulum k2 = slope(moved(x, h / 2, k1), midway);
    const struct Pendulum k3 = slope(moved(x, h / 2, k2), midway);
    const struct Pendulum k4 = slope(moved(x, h, k3), drive * sin(2 * (step + 1) * h));
    x = moved(x, h / 6, moved(moved(k1, 2, moved(k2, 1, k3)), 1, k4));
  }
  return x.heat;
}

double run_rod(double source, double* temperatures, size_t cells, int steps) {
  for (size_t i = 0; i < cells; ++i) temperatures[i] = 20;
  for (int step = 0; step < steps; ++step) {
    double inflow = source;
    for (size_t i = 0; i < cells; ++i) {
      const double outflow = 0.3 * (temperatures[i] - (i + 1 < cells ? temperatures[i + 1] : 0));
      temperatures[i] += inflow - outflow;
      inflow = outflow;
    }
  }
  return temperatures[0] + temperatures[cells - 1];
}
