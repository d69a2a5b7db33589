#include <algorithm>

#include <fmt/core.h>

#include <warrant/project/query.hpp>

#include "project/loader.hpp"

namespace warrant {
namespace {

ItemSelector parse_selection(const std::string& text) {
  if (trim(text).starts_with('{')) return read_item_selector(parse_json(Source("<selection>", text)).value());
  ItemSelector selector;
  (text.find('*') != std::string::npos ? selector.ids : selector.sets).push_back(text);
  return selector;
}

LinkTypes parse_types(const std::vector<std::string>& names, LinkTypes usual) {
  LinkTypes types;
  for (const std::string& name : names) {
    const auto* const found = std::ranges::find(link_type_names, lower_case(name));
    if (found == link_type_names.end()) {
      fail("usage", fmt::format("'{}' is not a link type", name), {}, did_you_mean(name, link_type_names));
    }
    types.add(static_cast<LinkType>(found - link_type_names.begin()));
  }
  return types.empty() ? usual : types;
}

QueryReport answer(const LinkGraph& graph, const Query& asked, Diagnostics& diagnostics) {
  const std::vector<std::string>& subjects = asked.subjects;
  const auto require = [&](bool holds, std::string_view what) {
    if (!holds) fail("usage", fmt::format("{} takes {}", asked.question, what));
  };
  if (asked.question == "upstream" || asked.question == "downstream") {
    require(subjects.size() == 1, "one id");
    const auto reach = asked.question == "upstream" ? upstream : downstream;
    return {
        reach(graph, subjects[0], {parse_types(asked.types, dependency_links), asked.max_depth}).collect(diagnostics)};
  }
  if (asked.question == "impact") {
    require(!subjects.empty() && asked.types.empty() && asked.max_depth == 0, "one id or more, and no type or depth");
    return {impact_of(graph, subjects).collect(diagnostics)};
  }
  if (asked.question != "matrix") {
    fail("usage", fmt::format("'{}' is not a query", asked.question), {},
         "the queries are upstream, downstream, impact and matrix");
  }
  require(subjects.size() == 2 && asked.max_depth == 0, "two selections, for the rows and the columns, and no depth");
  return {link_matrix(graph, parse_selection(subjects[0]), parse_selection(subjects[1]),
                      parse_types(asked.types, stated_links))
              .collect(diagnostics)};
}

}  // namespace

Result<QueryReport> query(const Project& project, const Query& asked) {
  return attempt<QueryReport>([&] {
    Diagnostics diagnostics = project.diagnostics;
    QueryReport report = answer(*project.graph, asked, diagnostics);
    return Result<QueryReport>(std::move(report), std::move(diagnostics));
  });
}

void write_fields(JsonWriter& json, const QueryReport& report) {
  std::visit([&](const auto& answer) { write_fields(json, answer); }, report.answer);
}

std::string describe(const QueryReport& report) {
  return std::visit([](const auto& answer) { return describe(answer); }, report.answer);
}

Result<ExportReport> export_project(const Project& project, const std::filesystem::path& file) {
  return attempt<ExportReport>([&] {
    Diagnostics diagnostics = project.diagnostics;
    if (has_errors(diagnostics)) throw Failure(std::move(diagnostics));
    detail::protect_sources(project, file);
    ExportReport report = export_file(file, *project.graph).collect(diagnostics);
    return Result<ExportReport>(std::move(report), std::move(diagnostics));
  });
}

}  // namespace warrant
