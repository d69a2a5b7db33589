#include "interchange/source_package.hpp"

#include <optional>
#include <vector>

#include <fmt/core.h>

#include <warrant/support/files.hpp>

#include "interchange/source_lines.hpp"

namespace warrant::interchange {
namespace {

namespace fs = std::filesystem;

bool is_file(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable);
}

struct Manifest {
  fs::path folder;
  std::string text;
};

std::optional<Manifest> nearest_manifest(const fs::path& file, std::string_view name, Collector& collector) {
  for (fs::path folder = file; folder.has_relative_path();) {
    folder = folder.parent_path();
    if (!is_file(folder / name)) continue;
    collector.note_file(folder / name);
    return Manifest{folder, read_text_file(folder / name).value()};
  }
  return std::nullopt;
}

/// The value on a line such as `module a/b` or `name = "a"`; empty if the line has another key.
std::string value_of_key(std::string_view code, std::string_view key) {
  constexpr std::string_view punctuation = " \t=\"'";
  const std::size_t start = code.find_first_not_of(punctuation, key.size());
  if (!code.starts_with(key) || start == key.size() || start == std::string_view::npos) return {};
  return std::string(code.substr(start, code.find_first_of(punctuation, start) - start));
}

/// The import path of the package.
std::string go_prefix(const fs::path& file, const Manifest& manifest) {
  const std::string below = file.parent_path().lexically_relative(manifest.folder).generic_string();
  for (const SourceLine& line : split_source(manifest.text, usual_comment_style)) {
    const std::string module = value_of_key(line.code, "module");
    if (!module.empty()) return fmt::format("{}{}.", module, below == "." ? "" : "/" + below);
  }
  return {};
}

std::string cargo_package(const Manifest& manifest) {
  bool in_package = false;
  for (const SourceLine& line : split_source(manifest.text, usual_comment_style)) {
    if (line.code.starts_with('[')) in_package = line.code == "[package]";
    if (std::string name = value_of_key(line.code, "name"); in_package && !name.empty()) return name;
  }
  return {};
}

/// nextest's id of the binary, then the path of the module, by Cargo's default layout.
std::string rust_prefix(const fs::path& file, const Manifest& manifest) {
  const fs::path below = file.lexically_relative(manifest.folder).replace_extension();
  const std::vector<std::string> parts(below.begin(), below.end());
  const std::string package = cargo_package(manifest);
  if (package.empty() || parts.size() < 2) return {};

  std::string prefix = package + ".";
  std::size_t first_module = 1;
  if (parts[0] == "tests") {
    prefix = fmt::format("{}::{}.", package, parts[1]);
    first_module = 2;
  } else if (parts[0] != "src") {
    return {};
  } else if (parts[1] == "bin" && parts.size() > 2) {
    prefix = fmt::format("{}::bin/{}.", package, parts[2]);
    first_module = 3;
  } else if (parts[1] == "main" || !is_file(manifest.folder / "src/lib.rs")) {
    prefix = fmt::format("{0}::bin/{0}.", package);
  }
  for (std::size_t at = first_module; at < parts.size(); ++at) {
    const bool is_root = at == first_module && rank_in("lib main ", parts[at]);
    if (at + 1 < parts.size() || (!is_root && parts[at] != "mod")) prefix += parts[at] + "::";
  }
  return prefix;
}

std::string python_prefix(const fs::path& file) {
  std::string prefix;
  for (fs::path folder = file.parent_path(); folder.has_filename() && is_file(folder / "__init__.py");
       folder = folder.parent_path()) {
    prefix.insert(0, folder.filename().string() + ".");
  }
  return prefix;
}

}  // namespace

std::string package_prefix(const fs::path& file, Collector& collector) {
  const fs::path full = fs::absolute(file).lexically_normal();
  const std::string extension = lower_case(full.extension().string());
  if (extension == ".py") return python_prefix(full);
  const bool is_go = extension == ".go";
  if (!is_go && extension != ".rs") return {};
  const std::optional<Manifest> manifest = nearest_manifest(full, is_go ? "go.mod" : "Cargo.toml", collector);
  if (!manifest) return {};
  return is_go ? go_prefix(full, *manifest) : rust_prefix(full, *manifest);
}

}  // namespace warrant::interchange
