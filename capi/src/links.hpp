#pragma once
#include <memory>

#include <warrant/c/links.h>
#include <warrant/links/graph.hpp>
#include <warrant/links/suspect.hpp>

#include "arguments.hpp"

struct warrant_link_graph {
  std::shared_ptr<warrant::LinkGraph> graph;  ///< Status engines share it.
};

struct warrant_link_ledger {
  warrant::LinkLedger ledger;
  warrant::SuspectPolicy policy;
};

namespace warrant::capi {

inline LinkGraph& graph_of(warrant_link_graph* handle) { return *require(handle, "graph")->graph; }
inline const LinkGraph& graph_of(const warrant_link_graph* handle) { return *require(handle, "graph")->graph; }

}  // namespace warrant::capi
