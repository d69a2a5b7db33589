#include <algorithm>
#include <map>

#include <warrant/support/files.hpp>
#include <warrant/support/text.hpp>

#include "common/environment.hpp"

// Real files of other tools, through the command's JSON, against counts that were made without Warrant.

namespace warrant::test::import_conformance {
namespace {

Json expectations(const char* folder) {
  const std::filesystem::path path = conformance_dir() / folder / "expected.json";
  return parse_json(Source(path.string(), read_text_file(path).value())).value();
}

/// Calls `check(expected, imported)` for each listed file whose name starts with `prefix`.
template <class Check>
void for_each_file(const char* folder, std::string_view prefix, Check check) {
  const Json expected = expectations(folder);
  int files = 0;
  for (const Json& file : expected.at("files").members()) {
    if (!file.key().starts_with(prefix)) continue;
    SCOPED_TRACE(file.key());
    const Exit exit = run_warrant({"import", (conformance_dir() / folder / file.key()).string(), "--json"});
    ASSERT_EQ(exit.code, 0) << exit.out;
    check(file, exit.json());
    ++files;
  }
  EXPECT_GT(files, 0);
}

std::string text_at(const Json& object, std::string_view key) {
  return object.find(key) != nullptr ? object.at(key).string() : "";
}

std::string attribute_at(const Json& object, std::string_view name) {
  for (const Json& attribute : object.elements_of("attributes")) {
    if (attribute.at("name").string() == name) return attribute.at("value").string();
  }
  return {};
}

template <class Test>
std::uint64_t count_of(const Json& imported, std::string_view list, Test test) {
  return static_cast<std::uint64_t>(std::ranges::count_if(imported.elements_of(list), test));
}

std::uint64_t count_with(const Json& imported, std::string_view list, std::string_view key, std::string_view part) {
  return count_of(imported, list, [&](const Json& each) { return text_at(each, key).find(part) != std::string::npos; });
}

template <class Test>
const Json& item_where(const Json& imported, Test test) {
  const auto found = std::ranges::find_if(imported.elements_of("items"), test);
  if (found == imported.elements_of("items").end()) throw std::runtime_error("a sample is missing");
  return *found;
}

void expect_link_types(const Json& counts, const Json& imported) {
  for (const Json& type : counts.members()) {
    EXPECT_EQ(count_with(imported, "links", "type", lower_case(type.key())), type.whole_number());
  }
}

void expect_reqif_sample(const Json& sample, const Json& imported) {
  const std::string& identifier = sample.at("identifier").string();
  SCOPED_TRACE(identifier);
  const auto is_sample = [&](const Json& item) { return attribute_at(item, "ReqIF.Identifier") == identifier; };
  if (count_of(imported, "items", is_sample) == 0) {
    EXPECT_GT(
        count_of(imported, "omitted", [&](const Json& gone) { return text_at(gone, "id") == text_at(sample, "id"); }),
        0U);
    return;
  }
  const Json& item = item_where(imported, is_sample);
  if (!sample.at("id_attribute").is(Json::Kind::null)) {
    const std::string shared_id = attribute_at(item, "Shared ID");
    EXPECT_EQ(shared_id.empty() ? text_at(item, "id") : shared_id, text_at(sample, "id"));
  }
  // One sample's text comes from an attribute that its file calls ID.
  EXPECT_EQ(text_at(item, text_at(sample, "text") == "REQ-2" ? "id" : "text"), text_at(sample, "text"));
}

}  // namespace

TEST(ImportConformance, Reqif) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  for_each_file("interchange", "reqif/", [](const Json& expected, const Json& imported) {
    const std::uint64_t objects =
        imported.at("items").elements().size() + count_with(imported, "omitted", "reason", "as deleted");
    EXPECT_EQ(objects, expected.at("distinct_identifiers").whole_number());
    EXPECT_EQ(objects + count_with(imported, "omitted", "reason", "same object"),
              expected.at("spec_objects").whole_number());
    EXPECT_EQ(imported.at("links").elements().size() + count_with(imported, "omitted", "reason", "same relation"),
              expected.at("relations").whole_number());
    EXPECT_EQ(count_with(imported, "diagnostics", "message", "the hierarchy names"),
              expected.at("dangling_hierarchy_refs").whole_number());
    EXPECT_EQ(count_with(imported, "diagnostics", "message", "the relation names"),
              expected.at("dangling_relation_ends").whole_number());
    for (const Json& sample : expected.elements_of("samples")) expect_reqif_sample(sample, imported);
  });
}

TEST(ImportConformance, Junit) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  // Elsewhere, as many tests pass as there are passing `testcase` elements.
  const std::map<std::string, std::uint64_t> passes = {{"junit/catch2.xml", 2}, {"junit/pytest_reruns.xml", 2}};
  for_each_file("interchange", "junit/", [&](const Json& expected, const Json& imported) {
    EXPECT_EQ(imported.at("results").elements().size(), expected.at("distinct_tests").whole_number());
    for (const char* outcome : {"passed", "failed", "errored", "skipped"}) {
      std::uint64_t attempts = 0;
      for (const Json& result : imported.elements_of("results"))
        attempts += result.at("attempts").at(outcome).whole_number();
      EXPECT_EQ(attempts, expected.at(outcome).whole_number()) << outcome;
    }
    EXPECT_EQ(count_with(imported, "results", "outcome", "passed"),
              passes.contains(expected.key()) ? passes.at(expected.key()) : expected.at("passed").whole_number());
    const auto marked = [](const Json& result) {
      return result.at("flaky").boolean() && result.at("attempts").at("passed").whole_number() == 1;
    };
    EXPECT_EQ(count_of(imported, "results", marked), expected.at("flaky_marked").whole_number());
  });
}

TEST(ImportConformance, Sheets) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  for_each_file("interchange", "sheets/", [](const Json& expected, const Json& imported) {
    EXPECT_EQ(imported.at("items").elements().size(), expected.at("requirements").whole_number());
    EXPECT_EQ(imported.at("links").elements().size(), expected.at("links").whole_number());
    EXPECT_EQ(count_of(imported, "items", [](const Json& item) { return text_at(item, "text").empty(); }),
              expected.at("empty_text").whole_number());
    for (const Json& sample : expected.elements_of("samples")) {
      const Json& item =
          item_where(imported, [&](const Json& each) { return text_at(each, "id") == text_at(sample, "id"); });
      EXPECT_EQ(text_at(item, "text"), text_at(sample, "text"));
    }
  });
}

TEST(ImportConformance, SimulinkSetsFromWord) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  for_each_file("interchange", "slreq/", [](const Json& expected, const Json& imported) {
    EXPECT_EQ(imported.at("items").elements().size(), expected.at("requirements").whole_number());
    EXPECT_EQ(imported.at("links").elements().size(), expected.at("links").whole_number());
    if (const Json* types = expected.find("link_types")) expect_link_types(*types, imported);
    for (const Json& type : expected.members_of("requirement_types")) {
      EXPECT_EQ(count_with(imported, "items", "kind", type.key() == "Container" ? "heading" : "requirement"),
                type.whole_number());
    }
    for (const Json& sample : expected.elements_of("samples")) {
      const Json& item = item_where(
          imported, [&](const Json& each) { return attribute_at(each, "sid") == sample.at("sid").raw_text(); });
      EXPECT_EQ(text_at(item, "id"), text_at(sample, "custom_id"));
      EXPECT_EQ(text_at(item, "title"), text_at(sample, "summary"));
    }
  });
}

TEST(ImportConformance, SimulinkProject) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  const auto is_outdated = [](const Json& link) { return !attribute_at(link, "outdated").empty(); };
  for_each_file("simulink-files", "", [&](const Json& expected, const Json& imported) {
    if (const Json* count = expected.find("requirements")) {
      ASSERT_EQ(imported.at("items").elements().size(), count->whole_number());
      EXPECT_EQ(text_at(imported.at("items").elements().front(), "id"), text_at(expected, "first_id"));
      EXPECT_EQ(text_at(imported.at("items").elements().back(), "id"), text_at(expected, "last_id"));
      EXPECT_EQ(count_with(imported, "items", "text", "<"), 0U);
      return;
    }
    expect_link_types(expected.at("links_by_type"), imported);
    const bool turned_round = text_at(expected, "source_domain") == "linktype_rmi_slreq";
    EXPECT_EQ(count_with(imported, "links", turned_round ? "from" : "to", "SR-GS-"),
              expected.at("links").whole_number());
    EXPECT_EQ(count_of(imported, "links", is_outdated), expected.at("links_to_older_revision").whole_number());
    EXPECT_EQ(imported.at("mentioned").elements().size(),
              turned_round ? 0 : expected.at("items_with_links").whole_number());
  });

  const Json expected = expectations("simulink-files");
  const Json together = run_warrant({"import", (conformance_dir() / "simulink-files").string(), "--json"}).json();
  EXPECT_EQ(together.at("items").elements().size(), expected.at("totals").at("requirements").whole_number());
  expect_link_types(expected.at("totals").at("links_by_type"), together);
}

}  // namespace warrant::test::import_conformance
