/* Warrant's C API (C99). The rules on errors, ownership and threads are in warrant/c/core.h. */
#ifndef WARRANT_H
#define WARRANT_H

#include <warrant/c/core.h>

#endif
