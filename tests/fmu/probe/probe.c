/* A co-simulation FMU for tests, with the functions of both FMI 2.0 and 3.0. It integrates x' = gain * u, and at the
 * time `mishap_time` does what `mishap` says. It refuses calls that the standard does not allow. */
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OK, WARNING, DISCARD, ERROR };
enum { X, U, GAIN, MISHAP_TIME, ECHO, RESOURCE, PROCESS_STEPS, INSTANCES, REALS };
enum { NONE, FAIL, CRASH, HANG, END, WARN, EXIT, END_WITHIN, FAIL_TO_TERMINATE, STAY_TERMINATED };
enum { INSTANTIATED, INITIALISING, STEPPING, TERMINATED };

typedef void Log2(void*, const char*, int, const char*, const char*, ...);
typedef void Log3(void*, int, const char*, const char*);

typedef struct {
  Log2* log;
  void* unused[3];
  void* environment;
} Callbacks2;

typedef struct {
  double reals[REALS];
  float matrix[4];
  int mishap;
  int flag;
  int mode;
  double time;
  bool has_ended;
  const Callbacks2* callbacks;
  Log3* log;
  void* environment;
} Probe;

static int process_steps;
static int instances;

static int say(const Probe* probe, int status, const char* text) {
  if (probe->callbacks)
    probe->callbacks->log(probe->callbacks->environment, "probe", status, "log", "%s %d%%", text, 100);
  if (probe->log) probe->log(probe->environment, status, "log", text);
  return status;
}

static Probe* make(const char* token, const char* folder, const char* separator) {
  char path[4096];
  snprintf(path, sizeof path, "%s%sletter.txt", folder, separator);
  FILE* file = strcmp(token, "{probe}") == 0 ? fopen(path, "r") : NULL;
  if (!file) return NULL;
  Probe* probe = calloc(1, sizeof *probe);
  probe->reals[RESOURCE] = fgetc(file);
  probe->reals[GAIN] = 1;
  fclose(file);
  ++instances;
  return probe;
}

static void release(Probe* probe) {
  --instances;
  free(probe);
}

static int get_reals(Probe* probe, const uint32_t* references, size_t count, double* values) {
  if (probe->mode == INSTANTIATED) return say(probe, ERROR, "read too soon");
  probe->reals[ECHO] = probe->reals[U];
  probe->reals[PROCESS_STEPS] = process_steps;
  probe->reals[INSTANCES] = instances;
  for (size_t i = 0; i < count; ++i) values[i] = probe->reals[references[i]];
  return OK;
}

static int set_reals(Probe* probe, const uint32_t* references, size_t count, const double* values) {
  for (size_t i = 0; i < count; ++i) {
    if (probe->mode == STEPPING && references[i] != U && references[i] != GAIN)
      return say(probe, ERROR, "set too late");
    probe->reals[references[i]] = values[i];
  }
  return OK;
}

static int advance(Probe* probe, double time, double step) {
  const double lead = time - probe->time;
  if (probe->mode != STEPPING || probe->has_ended || lead > 1e-9 || lead < -1e-9) return say(probe, ERROR, "bad step");
  ++process_steps;
  const int mishap = time == probe->reals[MISHAP_TIME] ? probe->mishap : NONE;
  probe->has_ended = mishap == END || mishap == END_WITHIN;
  probe->time = time + (mishap == END_WITHIN ? step / 2 : step);
  probe->reals[X] += step * probe->reals[GAIN] * probe->reals[U];
  if (mishap == CRASH) raise(SIGSEGV);
  if (mishap == EXIT) exit(0);
  if (mishap == HANG) pause();
  if (mishap == WARN) puts("noise on standard output");
  if (mishap == WARN) return say(probe, WARNING, "running hot");
  return mishap == FAIL ? say(probe, ERROR, "valve jammed") : OK;
}

static int enter(Probe* probe, int mode) {
  if (probe->mode != mode - 1) return say(probe, ERROR, "wrong mode");
  probe->mode = mode;
  return OK;
}

static int terminate(Probe* probe) {
  return probe->mishap == FAIL_TO_TERMINATE ? say(probe, ERROR, "out of balance") : enter(probe, TERMINATED);
}

static int save(const Probe* probe, Probe** state) {
  *state = malloc(sizeof **state);
  **state = *probe;
  return OK;
}

static int restore(Probe* probe, const Probe* state) {
  if (probe->mishap != STAY_TERMINATED || probe->mode != TERMINATED) *probe = *state;
  return OK;
}

static int forget(Probe** state) {
  free(*state);
  *state = NULL;
  return OK;
}

Probe* fmi2Instantiate(const char* name, int kind, const char* guid, const char* uri, const Callbacks2* callbacks,
                       int visible, int logging) {
  Probe* probe = kind == 1 && strncmp(uri, "file:///", 8) == 0 ? make(guid, uri + 7, "/") : NULL;
  if (probe) probe->callbacks = callbacks;
  return probe;
}
int fmi2SetupExperiment(Probe* probe, int has_tolerance, double tolerance, double start, int has_stop, double stop) {
  probe->time = start;
  return OK;
}
int fmi2EnterInitializationMode(Probe* probe) { return enter(probe, INITIALISING); }
int fmi2ExitInitializationMode(Probe* probe) { return enter(probe, STEPPING); }
int fmi2GetReal(Probe* probe, const uint32_t* references, size_t count, double* values) {
  return get_reals(probe, references, count, values);
}
int fmi2SetReal(Probe* probe, const uint32_t* references, size_t count, const double* values) {
  return set_reals(probe, references, count, values);
}
int fmi2SetInteger(Probe* probe, const uint32_t* references, size_t count, const int* values) {
  probe->mishap = *values;
  return OK;
}
int fmi2SetBoolean(Probe* probe, const uint32_t* references, size_t count, const int* values) {
  probe->flag = *values;
  return OK;
}
int fmi2GetBoolean(const Probe* probe, const uint32_t* references, size_t count, int* values) {
  *values = !probe->flag;
  return OK;
}
int fmi2DoStep(Probe* probe, double time, double step, int is_final) {
  const int status = advance(probe, time, step);
  return status == OK && probe->has_ended ? DISCARD : status;
}
int fmi2GetBooleanStatus(const Probe* probe, int kind, int* value) {
  *value = kind == 3 && probe->has_ended;
  return OK;
}
int fmi2GetRealStatus(const Probe* probe, int kind, double* value) {
  *value = kind == 2 ? probe->time : 0;
  return OK;
}
int fmi2GetFMUstate(const Probe* probe, Probe** state) { return save(probe, state); }
int fmi2SetFMUstate(Probe* probe, const Probe* state) { return restore(probe, state); }
int fmi2FreeFMUstate(const Probe* probe, Probe** state) { return forget(state); }
int fmi2Terminate(Probe* probe) { return terminate(probe); }
void fmi2FreeInstance(Probe* probe) { release(probe); }

Probe* fmi3InstantiateCoSimulation(const char* name, const char* token, const char* resources, bool visible,
                                   bool logging, bool event_mode, bool early_return, const uint32_t* intermediate,
                                   size_t intermediate_count, void* environment, Log3* log, void* update) {
  Probe* probe = make(token, resources, "");
  if (!probe) return NULL;
  probe->log = log;
  probe->environment = environment;
  for (int i = 0; i < 4; ++i) probe->matrix[i] = (float)(i + 1);
  return probe;
}
int fmi3EnterInitializationMode(Probe* probe, bool has_tolerance, double tolerance, double start, bool has_stop,
                                double stop) {
  probe->time = start;
  return enter(probe, INITIALISING);
}
int fmi3ExitInitializationMode(Probe* probe) { return enter(probe, STEPPING); }
int fmi3GetFloat64(Probe* probe, const uint32_t* references, size_t count, double* values, size_t size) {
  return get_reals(probe, references, count, values);
}
int fmi3SetFloat64(Probe* probe, const uint32_t* references, size_t count, const double* values, size_t size) {
  return set_reals(probe, references, count, values);
}
int fmi3SetFloat32(Probe* probe, const uint32_t* references, size_t count, const float* values, size_t size) {
  if (size != 4) return ERROR;
  memcpy(probe->matrix, values, sizeof probe->matrix);
  return OK;
}
/* The sums of the matrix's rows. */
int fmi3GetFloat32(const Probe* probe, const uint32_t* references, size_t count, float* values, size_t size) {
  if (size != 2) return ERROR;
  values[0] = probe->matrix[0] + probe->matrix[1];
  values[1] = probe->matrix[2] + probe->matrix[3];
  return OK;
}
int fmi3SetUInt8(Probe* probe, const uint32_t* references, size_t count, const uint8_t* values, size_t size) {
  probe->mishap = *values;
  return OK;
}
int fmi3SetBoolean(Probe* probe, const uint32_t* references, size_t count, const bool* values, size_t size) {
  probe->flag = *values;
  return OK;
}
int fmi3GetBoolean(const Probe* probe, const uint32_t* references, size_t count, bool* values, size_t size) {
  *values = !probe->flag;
  return OK;
}
int fmi3DoStep(Probe* probe, double time, double step, bool is_final, bool* has_event, bool* ends, bool* returned_early,
               double* reached) {
  const int status = advance(probe, time, step);
  *has_event = *returned_early = false;
  *ends = probe->has_ended;
  *reached = probe->time;
  return status;
}
int fmi3GetFMUState(const Probe* probe, Probe** state) { return save(probe, state); }
int fmi3SetFMUState(Probe* probe, const Probe* state) { return restore(probe, state); }
int fmi3FreeFMUState(const Probe* probe, Probe** state) { return forget(state); }
int fmi3Terminate(Probe* probe) { return terminate(probe); }
void fmi3FreeInstance(Probe* probe) { release(probe); }
