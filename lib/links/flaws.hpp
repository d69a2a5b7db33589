#pragma once
#include <vector>

#include <warrant/links/graph.hpp>
#include <warrant/links/hierarchy.hpp>

namespace warrant {

struct RepeatedLink {
  LinkIndex first;
  LinkIndex again;
};

[[nodiscard]] std::vector<RepeatedLink> find_repeated_links(const LinkGraph& graph);

// Each of these appends its findings.

void report_dangling_links(const LinkGraph& graph, LinkTypes types, Severity severity, Diagnostics& findings);
void report_cycles(const LinkGraph& graph, const Hierarchy& hierarchy, LinkTypes types, Diagnostics& findings);
void report_repeated_ids(const LinkGraph& graph, Diagnostics& findings);
void report_repeated_links(const LinkGraph& graph, Severity severity, Diagnostics& findings);

}  // namespace warrant
