/* The chamber of an incubator, as an FMI 3.0 co-simulation FMU: a heating element warms the air, which loses heat to
 * the room, and faster with the door open. It stands for a plant that another tool has exported, and has only the
 * functions of the standard that such a plant needs. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { OK = 0, ERROR = 3 };

/* The value references of modelDescription.xml. */
enum { TIME, AIR, ELEMENT, HEATER, DOOR, ROOM, POWER, VARIABLES };

typedef struct {
  double values[VARIABLES];
} Chamber;

static const double air_capacity = 4000;    /* J/K */
static const double element_capacity = 300; /* J/K */
static const double element_to_air = 15;    /* W/K */
static const double through_walls = 8;      /* W/K */
static const double through_door = 25;      /* W/K */
static const double longest_step = 0.25;    /* s */

static void advance(double* v, double seconds) {
  const double heating = element_to_air * (v[ELEMENT] - v[AIR]);
  const double loss = (through_walls + through_door * v[DOOR]) * (v[AIR] - v[ROOM]);
  v[ELEMENT] += seconds * (v[POWER] * v[HEATER] - heating) / element_capacity;
  v[AIR] += seconds * (heating - loss) / air_capacity;
}

void* fmi3InstantiateCoSimulation(const char* name, const char* token, const char* resources, bool visible,
                                  bool logging, bool event_mode, bool early_return, const uint32_t* intermediate,
                                  size_t intermediate_count, void* environment, void* log, void* update) {
  Chamber* chamber = malloc(sizeof *chamber);
  if (chamber) *chamber = (Chamber){{[AIR] = 36, [ELEMENT] = 36, [ROOM] = 22, [POWER] = 400}};
  return chamber;
}

int fmi3EnterInitializationMode(Chamber* chamber, bool has_tolerance, double tolerance, double start, bool has_stop,
                                double stop) {
  chamber->values[TIME] = start;
  return OK;
}

int fmi3ExitInitializationMode(Chamber* chamber) { return OK; }

int fmi3GetFloat64(const Chamber* chamber, const uint32_t* references, size_t count, double* values, size_t size) {
  for (size_t i = 0; i < count; ++i) {
    if (references[i] >= VARIABLES) return ERROR;
    values[i] = chamber->values[references[i]];
  }
  return OK;
}

int fmi3SetFloat64(Chamber* chamber, const uint32_t* references, size_t count, const double* values, size_t size) {
  for (size_t i = 0; i < count; ++i) {
    if (references[i] >= VARIABLES) return ERROR;
    chamber->values[references[i]] = values[i];
  }
  return OK;
}

int fmi3DoStep(Chamber* chamber, double time, double step, bool is_final, bool* has_event, bool* ends,
               bool* returned_early, double* reached) {
  const int parts = 1 + (int)(step / longest_step);
  for (int i = 0; i < parts; ++i) advance(chamber->values, step / parts);
  *has_event = *ends = *returned_early = false;
  *reached = chamber->values[TIME] = time + step;
  return OK;
}

int fmi3GetFMUState(const Chamber* chamber, Chamber** state) {
  if (!*state) *state = malloc(sizeof **state);
  if (!*state) return ERROR;
  **state = *chamber;
  return OK;
}

int fmi3SetFMUState(Chamber* chamber, const Chamber* state) {
  *chamber = *state;
  return OK;
}

int fmi3FreeFMUState(Chamber* chamber, Chamber** state) {
  free(*state);
  *state = NULL;
  return OK;
}

int fmi3Terminate(Chamber* chamber) { return OK; }

void fmi3FreeInstance(Chamber* chamber) { free(chamber); }
