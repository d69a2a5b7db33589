#pragma once
#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <warrant/support/files.hpp>

#include "common/environment.hpp"

namespace warrant::test {

/// A folder of files that a test edits as a user would.
class Workspace {
 public:
  [[nodiscard]] std::string path(const std::string& name = "") const { return (scratch_.path() / name).string(); }
  [[nodiscard]] std::string read(const std::string& name) const { return read_file(path(name)).value(); }
  void write(const std::string& name, std::string_view text) const { scratch_.write(name, text); }
  void remove(const std::string& name) const { std::filesystem::remove_all(path(name)); }

  /// Replaces the first `before`, which must be there.
  void edit(const std::string& name, std::string_view before, std::string_view after) const {
    std::string text = read(name);
    const std::size_t at = text.find(before);
    if (at == std::string::npos) throw std::runtime_error(name + " does not have " + std::string(before));
    write(name, text.replace(at, before.size(), after));
  }

  /// Writes a warrant.json with these members after the version.
  void project(const std::string& members) const { write("warrant.json", "{\"version\": 1,\n" + members + "}"); }

  /// Puts members, each followed by a comma, at the start of warrant.json.
  void add(const std::string& members) const { edit("warrant.json", "{", "{" + members); }

  void copy_from(const std::filesystem::path& folder, const std::string& name = "") const {
    std::filesystem::create_directories(path(name));
    std::filesystem::copy(folder, path(name), std::filesystem::copy_options::recursive);
  }

  void git(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"git", "-C", path(), "-c", "user.name=test", "-c", "user.email=test@invalid",
                                         "-c", "commit.gpgsign=false"});
    const Exit exit = run_program(std::move(arguments));
    if (exit.code != 0) throw std::runtime_error(exit.err);
  }

  void commit() const {
    if (!std::filesystem::exists(path(".git"))) {
      write(".gitignore", "artifacts/\n");
      git({"init", "-q"});
    }
    git({"add", "-A"});
    git({"commit", "-q", "--allow-empty", "-m", "edit"});
  }

 private:
  ScratchDir scratch_;
};

/// Tanks whose level is `rate` times the time, so it is 10 at the end of a case with the rate 1.
///
///     SYS <- FULL  (reached >= 10)    <- "fill"
///         <- SAFE  (level <= top)  <- "fill", "trickle"
///         <- CALM  (prose)         <- "trickle", by its criterion
class TankProject : public Workspace {
 public:
  TankProject() {
    write("parts.model", "component Vessel(rate) {\n  state level = 0\n  der level = rate\n}\n");
    write("tank.model", "import \"parts.model\"\ncomponent Tank extends Vessel {\n  param rate = 1\n}\n");
    write("drip.model", "component Drip(rate = 0.5) {\n  state level = 0\n  der level = rate\n}\n");
    write("reqs.csv",
          "id,text,derived from,comment\n"
          "SYS,The plant shall work.,,first draft\n"
          "FULL,The tank shall fill.,SYS,\n"
          "SAFE,The tank shall not overflow.,SYS,\n"
          "CALM,A trickle shall be gentle.,SYS,\n");
    write("formal.fretish",
          "constant top = 50\n"
          "FULL: the tank shall always satisfy reached >= 10\n"
          "SAFE: the tank shall always satisfy level <= top\n");
    project(R"json("sources": ["reqs.csv", "formal.fretish"],
"suites": [{"name": "tanks", "step": 1, "stop": 10, "measures": {"reached": "final(level)"}, "cases": [
{"name": "fill", "tags": ["fast"], "model": "tank.model", "baselines": {"reached": 10}, "verifies": ["FULL", "SAFE"]},
{"name": "trickle", "tags": ["slow"], "model": "drip.model", "criteria": ["level <= 5"], "verifies": ["SAFE", "CALM"]}
], "campaigns": [
{"name": "rates", "model": "tank.model", "runs": 40, "vary": {"rate": {"even": [1, 4.9]}}, "requirements": ["SAFE"]}
]}])json");
  }
};

/// A copy of examples/soup, with no artifacts.
class SoupProject : public Workspace {
 public:
  SoupProject() {
    copy_from(source_dir() / "examples/soup");
    remove("artifacts");
  }
};

using Words = std::map<std::string, std::string>;

/// By "ID", or by "ID@variant", from the JSON of `verify` or `status`.
inline Words statuses_in(const Json& report) {
  Words statuses;
  for (const Json& row : report.at("requirements").elements()) {
    const Json& variant = row.at("variant");
    const bool has_variant = variant.is(Json::Kind::string) && !variant.string().empty();
    statuses[row.at("id").string() + (has_variant ? '@' + variant.string() : "")] = row.at("status").string();
  }
  return statuses;
}

/// By the name of the case.
inline Words outcomes_in(const Json& report) {
  Words outcomes;
  for (const Json& row : report.at("cases").elements()) outcomes[row.at("name").string()] = row.at("outcome").string();
  return outcomes;
}

/// The first error as "code@file:line", or "none".
inline std::string first_error_in(const Json& report) {
  for (const Json& diagnostic : report.at("diagnostics").elements()) {
    if (diagnostic.at("severity").string() != "error") continue;
    const Json& file = diagnostic.at("file");
    return diagnostic.at("code").string() + '@' +
           (file.is(Json::Kind::string) ? std::filesystem::path(file.string()).filename().string() : "") + ':' +
           std::string(diagnostic.at("line").raw_text());
  }
  return "none";
}

}  // namespace warrant::test
