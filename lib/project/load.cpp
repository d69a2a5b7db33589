#include <algorithm>

#include <fmt/core.h>

#include <warrant/project/record.hpp>
#include <warrant/project/trade.hpp>
#include <warrant/support/files.hpp>

#include "project/loader.hpp"

namespace warrant {
namespace detail {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t project_format_version = 1;

Json read_project_file(const fs::path& file) {
  std::error_code error;
  if (!fs::exists(file, error) && !error) {
    fail("no-project", "there is no project here", {file.string()},
         "a project is a folder with a warrant.json; `warrant init` makes one");
  }
  Json root = parse_json(Source(file.string(), read_text_file(file).value())).value();
  if (root.find("version") == nullptr) root.fail("missing-key", "a project starts with \"version\": 1");
  if (const Json& version = root.at("version"); version.whole_number() != project_format_version) {
    version.fail("unknown-version", fmt::format("this Warrant reads projects of version {}", project_format_version));
  }
  root.allow_only({"$schema", "version",      "name",      "description",  "variants",       "policy",     "suspect",
                   "sources", "requirements", "items",     "links",        "justifications", "reviews",    "results",
                   "suites",  "cases",        "campaigns", "traceability", "trade",          "fmu_timeout"});
  return root;
}

void read_policies(const Loader& loader) {
  Project& project = loader.project;
  for (const Json& variant : loader.root.elements_of("variants")) {
    if (nonblank(variant) == all_variants) variant.fail("bad-name", "\"*\" stands for all variants, and names none");
    if (std::ranges::count(project.variants, variant.string()) > 0) {
      variant.fail("duplicate-name", "this variant is given twice");
    }
    project.variants.push_back(variant.string());
  }
  if (const Json* const policy = loader.root.find("policy")) {
    project.policy = read_coverage_policy(*policy);
    if (const Json* const counting = policy->find("variants")) {
      for (const Json& name : one_or_more(*counting)) {
        if (loader.variant(name) == all_variants) project.policy.variants.clear();
      }
    }
  }
  if (const Json* const timeout = loader.root.find("fmu_timeout")) {
    if (timeout->number() <= 0) timeout->fail("bad-timeout", "a timeout is a number of seconds above 0");
    project.containment.timeout = timeout->number();
  }
  if (const Json* const suspect = loader.root.find("suspect")) project.suspect_policy = read_suspect_policy(*suspect);
}

Diagnostic unknown_variant(const Project& project, std::string_view name, Location where) {
  std::string hint = did_you_mean(name, project.variants);
  return {"unknown-variant", fmt::format("the project has no variant '{}'", name), std::move(where),
          hint.empty() ? "list it under \"variants\" in warrant.json" : std::move(hint)};
}

void check_items(const Loader& loader) {
  const LinkGraph& graph = loader.graph;
  for (ItemIndex item = 0; item < graph.id_count(); ++item) {
    const std::string_view variant = graph.variant(item);
    if (!variant.empty() && std::ranges::count(loader.project.variants, variant) == 0) {
      throw Failure(unknown_variant(loader.project, variant, graph.where(item)));
    }
  }
  const Json* const suspect = loader.root.find("suspect");
  if (suspect == nullptr) return;
  Diagnostics problems = validate(loader.project.suspect_policy, graph).diagnostics();
  for (Diagnostic& problem : problems) problem.where = suspect->where();
  if (has_errors(problems)) throw Failure(std::move(problems));
}

}  // namespace

std::span<const Json> one_or_more(const Json& value) {
  return value.is(Json::Kind::array) ? value.elements() : std::span(&value, 1);
}

const std::string& nonblank(const Json& value) {
  if (trim(value.string()).empty()) value.fail("empty-text", "this may not be empty");
  return value.string();
}

std::string optional_text(const Json& owner, std::string_view key) {
  const Json* const value = owner.find(key);
  return value != nullptr ? value->string() : std::string();
}

void Loader::declare_test(Item item) {
  item.kind = ItemKind::test;
  if (item.variant == all_variants) item.variant.clear();
  const auto declared = graph.find(item.id);
  if (!declared || graph.kind(*declared) != ItemKind::test) {
    graph.add(item).value();
    return;
  }
  Item completed = graph.item(*declared);
  if (!item.variant.empty()) completed.variant = std::move(item.variant);
  completed.attributes.insert(completed.attributes.end(), item.attributes.begin(), item.attributes.end());
  graph.update(completed).value();
}

void Loader::add_links(LinkType type, const std::string& from, const Json& owner, std::string_view key) {
  const Json* const targets = owner.find(key);
  if (targets == nullptr) return;
  for (const Json& target : one_or_more(*targets)) {
    graph.add(Link{.type = type, .from = from, .to = nonblank(target), .where = target.where()}).value();
  }
}

const std::string& Loader::variant(const Json& name) const {
  if (name.string() != all_variants && std::ranges::count(project.variants, name.string()) == 0) {
    throw Failure(unknown_variant(project, name.string(), name.where()));
  }
  return name.string();
}

std::vector<std::string> Loader::served_variants(const Json& owner) const {
  std::vector<std::string> served;
  if (const Json* const names = owner.is(Json::Kind::object) ? owner.find("variant") : nullptr) {
    for (const Json& name : one_or_more(*names)) served.push_back(variant(name));
  }
  if (project.variants.empty()) return {""};
  if (served.empty()) throw unstated_variant(owner.where());
  return served;
}

Failure Loader::unstated_variant(Location where) const {
  return Failure(Diagnostic{"no-variant", "the project has variants, so evidence must say which it serves",
                            std::move(where),
                            fmt::format(R"(add "variant": "{}", or "variant": "*" for all)", project.variants.at(0))});
}

fs::path project_folder(const fs::path& path) {
  const fs::path folder = path.filename() == project_file_name ? path.parent_path() : path;
  return folder.empty() ? "." : folder;
}

void protect_sources(const Project& project, const fs::path& file) {
  if (!path_exists(file)) return;
  std::vector<fs::path> own = project.sources;
  for (const std::string_view name : {project_file_name, link_record_name, result_record_name})
    own.push_back(project.folder / name);
  if (project.trade) {
    own.push_back(project.folder / project.trade->components.text);
    own.push_back(project.folder / project.trade->scenarios.text);
  }
  for (const OutsideResults& results : project.outside) own.push_back(project.folder / results.name);
  for (const Case& one : project.cases) {
    own.push_back(project.folder / one.model.text);
    const auto* const campaign = std::get_if<Campaign>(&one.work);
    const auto* const experiment = campaign != nullptr ? &campaign->experiment : std::get_if<Experiment>(&one.work);
    if (experiment == nullptr) continue;
    for (const InputTable& table : experiment->tables) own.emplace_back(table.name);
  }
  std::error_code absent;
  if (std::ranges::any_of(own, [&](const fs::path& each) { return fs::equivalent(each, file, absent); })) {
    fail("usage", "the project reads this file, so it is not replaced", {file.string()}, "name another");
  }
}

Project load(const fs::path& path, bool with_results, const fs::path& artifacts) {
  Project project;  // With braces, GCC 12 destroys `suspect_policy` twice if a later member throws.
  project.folder = project_folder(path);
  project.artifacts = artifacts.empty() ? project.folder / "artifacts" : artifacts;
  const Json root = read_project_file(project.folder / project_file_name);
  project.name = optional_text(root, "name");

  const auto graph = std::make_shared<LinkGraph>();
  project.graph = graph;
  Loader loader{root, project, *graph, with_results};
  read_policies(loader);
  read_sources(loader);
  read_items(loader);
  read_formal_text(loader);
  read_cases(loader);
  read_outside_results(loader);
  check_cases(loader);
  check_items(loader);
  return project;
}

}  // namespace detail

Result<Project> load_project(const std::filesystem::path& path, const std::filesystem::path& artifacts) {
  return attempt<Project>([&] {
    Project project = detail::load(path, true, artifacts);
    Diagnostics diagnostics = project.diagnostics;
    return Result<Project>(std::move(project), std::move(diagnostics));
  });
}

std::vector<std::string> verified_by(const Project& project, std::string_view source) {
  const LinkGraph& graph = *project.graph;
  std::vector<std::string> ids;
  if (const auto item = graph.find(source)) {
    for (const LinkEdge link : graph.outgoing(*item)) {
      if (link.type == LinkType::verify && has_status(graph.kind(link.to))) ids.emplace_back(graph.id(link.to));
    }
  }
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  return ids;
}

const Case& find_case(const Project& project, CaseKind kind, std::string_view name) {
  const std::string_view noun = kind == CaseKind::campaign ? "campaign" : "case";
  std::vector<std::string> names;
  for (const Case& each : project.cases) {
    if (each.kind() == kind && each.name == name) return each;
    if (each.kind() == kind) names.push_back(each.name);
  }
  std::string hint = did_you_mean(name, names);
  constexpr std::size_t most_listed = 12;
  if (hint.empty() && !names.empty() && names.size() <= most_listed) hint = "it has " + join(names);
  if (const auto other = std::ranges::find(project.cases, name, &Case::name); other != project.cases.end()) {
    hint = fmt::format("that name is of the kind '{}'", name_of(other->kind()));
  }
  fail("unknown-case", fmt::format("the project has no {} '{}'", noun, name),
       {(project.folder / project_file_name).string()}, std::move(hint));
}

}  // namespace warrant
