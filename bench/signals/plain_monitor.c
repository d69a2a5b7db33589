#include "plain_monitor.h"

#include <stdio.h>
#include <stdlib.h>

long count_samples_above(const char* path, int columns, double limit) {
  FILE* file = fopen(path, "r");
  if (!file) return -1;
  char line[4096];
  long count = 0;
  const char* header = fgets(line, sizeof line, file);
  while (header && fgets(line, sizeof line, file)) {
    char* at = line;
    for (int column = 0; column < columns; ++column, ++at) count += strtod(at, &at) > limit;
  }
  fclose(file);
  return count;
}
