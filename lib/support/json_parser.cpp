#include <algorithm>
#include <iterator>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <warrant/support/json.hpp>

namespace warrant {
namespace {

/// Shows how far nlohmann's parser has read, which its events do not say.
struct WatchedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  const char* text;
  std::size_t* offset;

  char operator*() const { return text[*offset]; }
  WatchedIterator& operator++() {
    ++*offset;
    return *this;
  }
  bool operator==(const WatchedIterator& other) const { return *offset == *other.offset; }
};

}  // namespace

/// Builds located values from nlohmann's SAX events.
class JsonBuilder {
 public:
  explicit JsonBuilder(Source source) : source_(std::make_shared<const Source>(std::move(source))) {}

  Json parse() && {
    const std::string_view text = source_->text();
    std::size_t size = text.size();
    nlohmann::json::sax_parse(WatchedIterator{text.begin(), &read_}, WatchedIterator{text.begin(), &size}, this,
                              nlohmann::json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    root_.owned_source_ = source_;
    return std::move(root_);
  }

  bool null() { return add(Json::Kind::null, {read_ - 4, read_}) != nullptr; }
  bool boolean(bool truth) { return add_number(Json::Kind::boolean, {read_ - (truth ? 4 : 5), read_}, truth ? 1 : 0); }
  bool number_integer(std::int64_t number) { return number_float(static_cast<double>(number), {}); }
  bool number_unsigned(std::uint64_t number) { return number_float(static_cast<double>(number), {}); }
  static bool binary(nlohmann::json::binary_t&) { return false; }
  bool start_object(std::size_t) { return open(Json::Kind::object); }
  bool start_array(std::size_t) { return open(Json::Kind::array); }

  bool number_float(double number, const std::string&) {
    // The parser may have read one character past the number.
    const std::string_view text = source_->text().substr(0, read_);
    const std::size_t end = text.find_last_of("0123456789") + 1;
    return add_number(Json::Kind::number, {text.find_last_not_of("0123456789+-.eE", end - 1) + 1, end}, number);
  }

  bool string(const std::string& text) {
    add(Json::Kind::string, last_string())->string_ = text;
    return true;
  }

  bool key(const std::string& name) {
    key_ = name;
    key_span_ = last_string();
    return true;
  }

  bool end_array() {
    open_.back()->span_.end = read_;
    open_.pop_back();
    return true;
  }

  bool end_object() {
    by_key_.clear();
    for (const Json& member : open_.back()->children_) by_key_.push_back(&member);
    const auto key_of = [](const Json* member) { return std::string_view(member->key_); };
    std::ranges::sort(by_key_, {}, key_of);
    if (const auto twice = std::ranges::adjacent_find(by_key_, {}, key_of); twice != by_key_.end()) {
      const auto [first, second] = std::minmax(twice[0], twice[1]);
      source_->fail(second->key_span_, "duplicate-key", fmt::format("the key \"{}\" is given twice", first->key_),
                    "the first is at " + to_string(first->key_where()));
    }
    return end_array();
  }

  bool parse_error(std::size_t position, const std::string&, const nlohmann::json::exception& error) {
    // Keep the reason, and drop nlohmann's own account of the place and of the text last read.
    std::string_view reason = error.what();
    const std::size_t dash = reason.find(" - ");
    reason.remove_prefix(dash != std::string_view::npos ? dash + 3 : reason.find(' ') + 1);
    const std::size_t at = std::max<std::size_t>(position, 1) - 1;
    source_->fail({at, at + 1}, "bad-json",
                  fmt::format("this is not valid JSON: {}", reason.substr(0, reason.find("; last read"))));
  }

 private:
  Span last_string() const {
    const std::string_view text = source_->text();
    std::size_t quote = read_ - 1;
    do {
      quote = text.rfind('"', quote - 1);
    } while (quote > 0 && text[quote - 1] == '\\');
    return {quote, read_};
  }

  Json* add(Json::Kind kind, Span span) {
    Json& value = open_.empty() ? root_ : open_.back()->children_.emplace_back();
    value.kind_ = kind;
    value.span_ = span;
    value.source_ = source_.get();
    value.key_span_ = span;
    if (!open_.empty() && open_.back()->is(Json::Kind::object)) {
      value.key_ = std::move(key_);
      value.key_span_ = key_span_;
    }
    return &value;
  }

  bool add_number(Json::Kind kind, Span span, double number) {
    add(kind, span)->number_ = number;
    return true;
  }

  bool open(Json::Kind kind) {
    const Span bracket{read_ - 1, read_};
    if (open_.size() == max_json_depth) {
      source_->fail(bracket, "too-deep", fmt::format("JSON may nest {} levels deep at most", max_json_depth));
    }
    open_.push_back(add(kind, bracket));
    return true;
  }

  std::shared_ptr<const Source> source_;
  std::size_t read_ = 0;
  Json root_;
  std::vector<Json*> open_;
  std::vector<const Json*> by_key_;
  std::string key_;
  Span key_span_;
};

Result<Json> parse_json(Source source) {
  return attempt<Json>([&] { return JsonBuilder(std::move(source)).parse(); });
}

}  // namespace warrant
