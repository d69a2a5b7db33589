#include <math.h>
#include <stdbool.h>

#include "loops.h"

#define PER_HOUR(rate) ((rate) / 3600.0)

enum VatState { IDLE, FILL, HEAT, SIMMER, DRAIN, CLEAN };
enum QcState { INSPECTING, CALIBRATING, DISABLED };
enum Mode { STARTUP, NOMINAL, DEGRADED, HALTED };

struct Tank {
  double level;
  bool open;
};

struct Vat {
  enum VatState state;
  double entered, hopper, temperature;
  double fill_draw, filling, heater, out;
};

struct Qc {
  enum QcState state;
  double entered, active;
};

struct Cell {
  double prepped, packed;
  struct Vat vat;
  struct Qc qc;
  struct Tank qc_surge, pack_surge;
};

static const double batch = 40, simmer_temperature = 94;

static inline double clamp(double x, double high) { return x < 0 ? 0 : lesser(x, high); }

static inline double step_tank(struct Tank* tank, double in, double draw, double capacity) {
  if (tank->level >= 1) tank->open = true;
  if (tank->level <= 0.1) tank->open = false;
  const double out = tank->open ? draw : 0;
  tank->level = clamp(tank->level + (in - out), capacity);
  return out;
}

static inline enum VatState next_vat_state(const struct Vat* vat, double age, bool enabled, double drain_time) {
  if (!enabled && vat->state <= SIMMER) return IDLE;
  switch (vat->state) {
    case IDLE: return vat->hopper >= batch ? FILL : IDLE;
    case FILL: return age >= batch / 0.4 ? HEAT : FILL;
    case HEAT: return vat->temperature >= simmer_temperature ? SIMMER : HEAT;
    case SIMMER: return age >= 1182 ? DRAIN : SIMMER;
    case DRAIN: return age >= drain_time ? CLEAN : DRAIN;
    default: return age >= 120 ? IDLE : CLEAN;
  }
}

static inline void tick_vat(struct Vat* vat, double t, bool enabled, double drain_time, double drain_rate) {
  const enum VatState next = next_vat_state(vat, t - vat->entered, enabled, drain_time);
  if (next != vat->state) {
    vat->state = next;
    vat->entered = t;
    return;
  }
  vat->fill_draw = vat->filling = vat->heater = vat->out = 0;
  switch (next) {
    case FILL:
      vat->fill_draw = 0.4;
      vat->filling = 1;
      break;
    case HEAT: vat->heater = 1; break;
    case SIMMER: vat->heater = vat->temperature < simmer_temperature; break;
    case DRAIN: vat->out = drain_rate; break;
    default: break;
  }
}

static inline void tick_qc(struct Qc* qc, double t, bool enabled) {
  enum QcState next = qc->state;
  switch (qc->state) {
    case INSPECTING:
      if (t - qc->entered >= 5400) next = CALIBRATING;
      if (!enabled) next = DISABLED;
      break;
    case CALIBRATING:
      if (t - qc->entered >= 90) next = INSPECTING;
      break;
    default:
      if (enabled) next = INSPECTING;
  }
  if (next == qc->state) {
    qc->active = next == INSPECTING;
  } else {
    qc->state = next;
    qc->entered = t;
  }
}

static inline enum Mode next_mode(enum Mode mode, int healthy, double activity) {
  if (mode == STARTUP) return activity > 0.001 ? NOMINAL : STARTUP;
  if (mode == NOMINAL) return healthy < 3 ? DEGRADED : NOMINAL;
  if (healthy == 0) return HALTED;
  return mode == DEGRADED && healthy == 3 ? NOMINAL : DEGRADED;
}

static inline void advance_cell(struct Cell* cell, double feed, bool enabled, double yield) {
  struct Vat* vat = &cell->vat;
  const double inspected = step_tank(&cell->qc_surge, vat->out, PER_HOUR(90), 120);
  const double passed = yield * lesser(inspected, PER_HOUR(90) * cell->qc.active);
  const double boxed = step_tank(&cell->pack_surge, passed, PER_HOUR(85), 60);
  vat->hopper = clamp(vat->hopper + (cell->prepped - vat->fill_draw), 200);
  vat->temperature +=
      (32000 * vat->heater + 2000 * vat->filling * (12 - vat->temperature) - 15 * (vat->temperature - 25)) *
      (1 / 96000.0);
  cell->prepped += ((enabled ? feed : 0) - cell->prepped) * (1 / 60.0);
  cell->packed += ((enabled ? lesser(boxed, PER_HOUR(85)) : 0) - cell->packed) * (1 / 60.0);
}

struct SoupMeasures run_eversimmer(const struct SoupScenario* scenario) {
  const double prep_capacity = PER_HOUR(80) * fmax(0.5, 1 - 0.015 * fmax(0, scenario->gravity_g - 4));
  const double drain_time = 150 / sqrt(scenario->gravity_g), drain_rate = batch / drain_time;
  const double yield = 1 - scenario->reject;
  const int stop = scenario->stop;
  struct Cell cells[3] = {{.vat.temperature = 25}, {.vat.temperature = 25}, {.vat.temperature = 25}};
  struct Tank store = {900, false};
  enum Mode mode = STARTUP;
  double queue = 0, steady = 0, early = 0, late = 0;

  for (int step = 0; step <= stop; ++step) {
    const double t = step;
    const double feed = lesser(step_tank(&store, PER_HOUR(245), PER_HOUR(240), 16800) / 3, prep_capacity);
    double packed = 0, heating = 0;
    int healthy = 0;
    for (int i = 0; i < 3; ++i) {
      const bool enabled = t < scenario->fault_time[i];
      if (step > 0) {
        tick_vat(&cells[i].vat, t, enabled, drain_time, drain_rate);
        tick_qc(&cells[i].qc, t, enabled);
      }
      healthy += enabled;
      heating += 32 * cells[i].vat.heater;
      packed += cells[i].packed;
      advance_cell(&cells[i], feed, enabled, yield);
    }
    if (step > 0) mode = next_mode(mode, healthy, 99 + heating);
    const double picked = lesser(packed + queue * (1 / 30.0), PER_HOUR(300));
    const double flow = lesser(picked, PER_HOUR(280));
    queue = clamp(queue + (packed - picked), 600);

    if (step == stop) break;
    if (step >= stop - 7200) late += flow;
    if (step >= 7200) {
      steady += flow;
    } else if (step >= 3600) {
      early += flow;
    }
  }
  return (struct SoupMeasures){3600 * steady / (stop - 7200), clamp(late / 7200 / (early / 3600), 1), (int)mode};
}
