#pragma once
#include <filesystem>
#include <string>

#include "interchange/collector.hpp"

namespace warrant::interchange {

/// What a runner puts before the names of the tests in a file of Go, Rust or Python, going by the `go.mod`,
/// `Cargo.toml` or `__init__.py` files around it. Empty if there are none. Throws Failure.
[[nodiscard]] std::string package_prefix(const std::filesystem::path& file, Collector& collector);

}  // namespace warrant::interchange
