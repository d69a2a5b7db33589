#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include <warrant/support/json.hpp>
#include <warrant/support/text.hpp>

namespace warrant {

void Json::fail(std::string code, std::string message, std::string hint) const {
  source_->fail(span_, std::move(code), std::move(message), std::move(hint));
}

void Json::require(Kind wanted) const {
  constexpr std::array names{"null", "true or false", "a number", "a string", "an array", "an object"};
  if (kind_ == wanted) return;
  fail("wrong-kind",
       fmt::format("{} should be {}, not {}", key_.empty() ? "this" : fmt::format("\"{}\"", key_),
                   names.at(static_cast<std::size_t>(wanted)), names.at(static_cast<std::size_t>(kind_))));
}

bool Json::boolean() const {
  require(Kind::boolean);
  return number_ != 0;
}

double Json::number() const {
  require(Kind::number);
  return number_;
}

std::uint64_t Json::whole_number() const {
  if (number() < 0 || number_ > 0x1p53 || number_ != std::floor(number_)) {
    fail("wrong-kind", "this should be a whole number from 0 to 2^53");
  }
  return static_cast<std::uint64_t>(number_);
}

const std::string& Json::string() const {
  require(Kind::string);
  return string_;
}

std::span<const Json> Json::elements() const {
  require(Kind::array);
  return children_;
}

std::span<const Json> Json::members() const {
  require(Kind::object);
  return children_;
}

std::vector<std::string> Json::strings() const {
  if (is(Kind::string)) return {string_};
  std::vector<std::string> texts;
  for (const Json& element : elements()) texts.push_back(element.string());
  return texts;
}

SourceText Json::source_text() const {
  if (is(Kind::number) || is(Kind::boolean)) return {std::string(raw_text()), where()};
  return {string(), source_->locate(span_.begin + 1)};
}

const Json* Json::find(std::string_view name) const {
  const auto all = members();
  const auto found = std::ranges::find(all, name, &Json::key_);
  return found == all.end() ? nullptr : &*found;
}

const Json& Json::at(std::string_view name) const {
  const Json* const found = find(name);
  if (found == nullptr) fail("missing-key", fmt::format("this object needs the key \"{}\"", name));
  return *found;
}

std::span<const Json> Json::elements_of(std::string_view name) const {
  const Json* const found = find(name);
  return found != nullptr ? found->elements() : std::span<const Json>{};
}

std::span<const Json> Json::members_of(std::string_view name) const {
  const Json* const found = find(name);
  return found != nullptr ? found->members() : std::span<const Json>{};
}

void Json::allow_only(std::initializer_list<std::string_view> keys, std::span<const std::string_view> more) const {
  for (const Json& member : members()) {
    if (std::ranges::count(keys, member.key_) + std::ranges::count(more, member.key_) > 0) continue;
    std::vector<std::string> known(keys.begin(), keys.end());
    known.insert(known.end(), more.begin(), more.end());
    std::string hint = did_you_mean(member.key_, known);
    if (hint.empty()) hint = "the keys here are " + join(known);
    source_->fail(member.key_span_, "unknown-key", fmt::format("unknown key \"{}\"", member.key_), hint);
  }
}

std::size_t Json::one_of(std::span<const std::string_view> words) const {
  const auto found = std::ranges::find_if(words, [&](auto word) { return equal_ignoring_case(word, string()); });
  if (found == words.end()) {
    fail("unknown-word",
         fmt::format("\"{}\" is not one of {}", string_, join(std::vector<std::string>(words.begin(), words.end()))),
         did_you_mean(string_, words));
  }
  return static_cast<std::size_t>(found - words.begin());
}

}  // namespace warrant
