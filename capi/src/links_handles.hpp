#pragma once
#include <cstddef>
#include <memory>
#include <string>

#include <warrant/links/graph.hpp>
#include <warrant/links/suspect.hpp>
#include <warrant/support/json.hpp>

#include "barrier.hpp"

struct warrant_link_graph {
  std::shared_ptr<warrant::LinkGraph> graph;
};

struct warrant_link_ledger {
  warrant::LinkLedger ledger;
  warrant::SuspectPolicy policy;
  std::string text;
};

namespace warrant::capi::links {

/// A C constant as the enumerator with the same number, up to `last`.
template <class Enum>
Enum to_enumerator(long long number, Enum last, const char* name) {
  if (number < 0 || number > static_cast<long long>(last)) throw Misuse(std::string(name) + " is out of range");
  return static_cast<Enum>(number);
}

/// Diagnostics give the argument's name as the file.
inline Json parse_argument(const char* text, const char* name) {
  return parse_json(Source(std::string("<") + name + ">", require(text, name))).value();
}

inline LinkGraph& graph_of(warrant_link_graph* handle) { return *require(handle, "graph")->graph; }
inline const LinkGraph& graph_of(const warrant_link_graph* handle) { return *require(handle, "graph")->graph; }

}  // namespace warrant::capi::links
