/* Warrant's C API (C99). The rules on errors, ownership and threads are in warrant/c/core.h. */
#ifndef WARRANT_H
#define WARRANT_H

#include <warrant/c/analysis.h>
#include <warrant/c/core.h>
#include <warrant/c/interchange.h>
#include <warrant/c/links.h>
#include <warrant/c/logic.h>
#include <warrant/c/model.h>
#include <warrant/c/monitor.h>
#include <warrant/c/project.h>
#include <warrant/c/render.h>
#include <warrant/c/report.h>
#include <warrant/c/sim.h>
#include <warrant/c/status.h>
#include <warrant/c/trace.h>
#include <warrant/c/trade.h>

#endif
