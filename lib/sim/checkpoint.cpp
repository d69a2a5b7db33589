#include "sim/checkpoint.hpp"

#include <algorithm>

#include <warrant/support/json.hpp>
#include <warrant/support/json_writer.hpp>

// A tally is stored as one array of numbers, in the order in which `exchange` visits them. Its shape is not stored:
// it follows from the inputs, whose hash is.

namespace warrant {
namespace {

constexpr std::uint64_t checkpoint_version = 1;

template <class Exchange>
struct TallyFields {
  Exchange exchange;  ///< Stores or loads one double, and is told whether that is a count.

  template <class... Fields>
  void all(Fields&... fields) {
    (one(fields), ...);
  }

  void one(double& number) { exchange(number, false); }
  void one(Extreme& extreme) { all(extreme.value, extreme.scenario); }
  void one(MeasureRange& range) { all(range.lowest, range.highest, range.undefined); }
  void one(VerdictCounts& counts) {
    all(counts.passed, counts.failed, counts.untested, counts.first_failure, counts.time_to_violation);
  }
  void one(FailureMode& mode) {
    all(mode.runs, mode.active, mode.errors, mode.detected, mode.time_to_detection, mode.requirements, mode.measures);
  }

  void one(Tally::OfRequirement& tally) {
    all(tally.counts, tally.unknown, tally.held, tally.failed_without_candidates);
    std::vector<std::uint64_t> failing(tally.failing_combinations.begin(), tally.failing_combinations.end());
    std::uint64_t size = failing.size();
    one(size);
    failing.resize(std::min<std::uint64_t>(size, max_fault_combinations));
    one(failing);
    tally.failing_combinations = {failing.begin(), failing.end()};
  }

  void one(Tally& tally) {
    all(tally.runs, tally.errors, tally.first_error, tally.dormant, tally.requirements, tally.measures,
        tally.failure_modes, tally.activations);
  }

  void one(std::uint64_t& count) {
    auto number = static_cast<double>(count);
    exchange(number, true);
    count = static_cast<std::uint64_t>(number);
  }

  template <class T>
  void one(std::optional<T>& maybe) {
    std::uint64_t is_there = maybe ? 1 : 0;
    one(is_there);
    if (is_there != 0) one(maybe ? *maybe : maybe.emplace());
  }

  template <class T>
  void one(std::vector<T>& elements) {
    for (T& element : elements) one(element);
  }
};

ContentHash checksum(const Checkpoint& checkpoint, std::span<const double> numbers) {
  Hasher hasher;
  hasher.add(checkpoint.inputs).add(checkpoint.shard.index).add(checkpoint.shard.count);
  for (const double number : numbers) hasher.add(number);
  return hasher.hash();
}

}  // namespace

std::string to_text(const Checkpoint& checkpoint) {
  std::vector<double> numbers;
  Tally tally = checkpoint.tally;
  const auto store = [&](double number, bool) { numbers.push_back(number); };
  TallyFields<decltype(store)>{store}.one(tally);
  JsonWriter json;
  json.object([&] {
    json.field("warrant_tally", checkpoint_version).field("inputs", to_string(checkpoint.inputs));
    json.field("shard", checkpoint.shard.index).field("shards", checkpoint.shard.count);
    json.field("results", checkpoint.results).field("result_bytes", checkpoint.result_bytes);
    json.field("checksum", to_string(checksum(checkpoint, numbers))).field("tally", numbers);
  });
  return std::move(json).text();
}

std::optional<Checkpoint> parse_checkpoint(const Source& text, Checkpoint blank) {
  const Json root = parse_json(text).value();
  if (root.at("warrant_tally").whole_number() != checkpoint_version) {
    root.at("warrant_tally").fail("unknown-version", "a later version of Warrant wrote this tally");
  }
  if (parse_hash(root.at("inputs").string()) != blank.inputs) return std::nullopt;
  blank.shard = {static_cast<std::uint32_t>(root.at("shard").whole_number()),
                 static_cast<std::uint32_t>(root.at("shards").whole_number())};
  blank.results = root.at("results").string();
  blank.result_bytes = root.at("result_bytes").whole_number();
  std::vector<double> numbers;
  for (const Json& element : root.at("tally").elements()) numbers.push_back(element.number());
  const auto require_sound = [&](bool is_sound) {
    if (!is_sound) root.at("checksum").fail("damaged", "this tally is damaged");
  };
  require_sound(parse_hash(root.at("checksum").string()) == checksum(blank, numbers));
  require_sound(blank.shard.index >= 1 && blank.shard.index <= blank.shard.count);
  std::size_t next = 0;
  const auto load = [&](double& number, bool is_count) {
    require_sound(next < numbers.size());
    number = numbers[next++];
    require_sound(!is_count || (number >= 0 && number <= static_cast<double>(max_campaign_runs)));
  };
  TallyFields<decltype(load)>{load}.one(blank.tally);
  return blank;
}

}  // namespace warrant
