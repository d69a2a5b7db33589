#pragma once
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include <warrant/support/hash.hpp>
#include <warrant/support/json.hpp>
#include <warrant/support/json_writer.hpp>

namespace warrant::detail {

/// A stored file is one JSON object a line. The first line names the format and its version.
[[nodiscard]] std::string format_line(std::string_view format);

template <class Fields>
[[nodiscard]] std::string record_line(Fields&& write_fields) {
  JsonWriter json;
  json.object([&] { write_fields(json); });
  return std::move(json).text() + '\n';
}

/// Calls `read` for each record in the text of a stored file. Throws Failure.
void read_record_lines(std::string_view text, const std::filesystem::path& file, std::string_view format,
                       const std::function<void(const Json&)>& read);

[[nodiscard]] ContentHash read_hash(const Json& digits);

}  // namespace warrant::detail
