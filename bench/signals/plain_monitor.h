#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* The baseline: a monitor as one would write it by hand, with fgets and strtod. Returns how many of the samples in
 * the first `columns` columns below the header are above `limit`, or -1 if the file cannot be opened. */
long count_samples_above(const char* path, int columns, double limit);

#ifdef __cplusplus
}
#endif
