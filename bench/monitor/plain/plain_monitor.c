/* The monitor that an engineer would write by hand for the requirements in ../log_file.cpp. */
#include <stdio.h>
#include <stdlib.h>

enum { time_column, speed, pressure, temperature, request, valve, column_count };

int main(int argc, char** argv) {
  FILE* file = argc == 2 ? fopen(argv[1], "r") : NULL;
  char line[512];
  if (file == NULL || fgets(line, sizeof line, file) == NULL) return 2;
  int failed = 0;
  int was_requested = 0;
  long waited = -1;
  while (fgets(line, sizeof line, file) != NULL) {
    double row[column_count];
    char* next = line;
    for (int i = 0; i < column_count; ++i) {
      row[i] = strtod(next, &next);
      ++next;
    }
    failed |= !(row[speed] < 130 && row[temperature] > -40);
    failed |= row[valve] != 0 && !(row[pressure] >= 1.5);
    if (waited >= 0) ++waited;
    if (waited < 0 && row[request] != 0 && !was_requested) waited = 0;
    if (row[valve] != 0) waited = -1;
    failed |= waited >= 50;
    was_requested = row[request] != 0;
  }
  fclose(file);
  return failed;
}
