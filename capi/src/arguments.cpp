#include "arguments.hpp"

#include <warrant/support/files.hpp>

namespace warrant::capi {

void refuse(const char* name, const char* complaint) { throw Misuse(std::string(name) + ' ' + complaint); }

std::string_view bytes_of(const void* bytes, std::size_t length, const char* name) {
  const std::span characters = require(static_cast<const char*>(bytes), length, name);
  return {characters.data(), characters.size()};
}

std::string_view view_of(const char* text, const char* name) {
  const std::string_view view = require(text, name);
  if (find_invalid_text(view)) refuse(name, "is not UTF-8");
  return view;
}

std::string text_or_empty(const char* text, const char* name) {
  return text != nullptr ? text_of(text, name) : std::string();
}

std::vector<std::string> to_strings(const char* const* texts, std::size_t count, const char* name) {
  std::vector<std::string> strings;
  for (const char* text : require(texts, count, name)) strings.push_back(text_of(text, name));
  return strings;
}

std::vector<std::filesystem::path> to_paths(const char* const* paths, std::size_t count, const char* name) {
  std::vector<std::filesystem::path> converted;
  for (const char* path : require(paths, count, name)) converted.push_back(path_of(path, name));
  return converted;
}

Json parse_argument(const char* text, const char* name) {
  return parse_json(Source(std::string("<") + name + ">", text_of(text, name))).value();
}

Execution to_execution(std::size_t threads, warrant_progress progress, void* context) {
  constexpr std::size_t max_threads = 4096;
  if (threads > max_threads) refuse("threads", "is above 4096");
  Execution execution{static_cast<unsigned>(threads)};
  if (progress != nullptr) {
    execution.progress = [=](std::uint64_t done, std::uint64_t total) {
      return lets_go_on(progress, context, done, total);
    };
  }
  return execution;
}

Shard to_shard(std::uint32_t index, std::uint32_t count) {
  if (index > count || (index == 0 && count > 0)) refuse("shard_index", "is not from 1 to shard_count");
  return count == 0 ? Shard{} : Shard{index, count};
}

}  // namespace warrant::capi
