#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <random>

#include <fmt/core.h>

#include <warrant/support/files.hpp>

#include "summary.hpp"

namespace warrant::test {
namespace {

std::uint64_t bits_of(double value) { return std::bit_cast<std::uint64_t>(value); }

std::string random_decimal(std::mt19937_64& random) {
  const auto digits = [&](std::size_t count) {
    std::string text(count, '0');
    for (char& digit : text) digit = static_cast<char>('0' + random() % 10);
    return text;
  };
  std::string text = random() % 2 == 0 ? "-" : "";
  text += digits(1 + random() % 15);
  if (random() % 8 != 0) text += "." + digits(random() % 22);
  if (random() % 3 == 0) text += fmt::format("e{}", static_cast<int>(random() % 630) - 340);
  return text;
}

}  // namespace

TEST(TraceNumbers, AreRoundedAsTheCLibraryRoundsThem) {
  std::mt19937_64 random(1);
  std::vector<std::string> numbers = {"0.5",
                                      "-0",
                                      "9007199254740992",
                                      "9007199254740993.0",
                                      "18446744073709551616",
                                      "18446744073709551616.0",
                                      "4.9e-324",
                                      "2.4703282292062327e-324",
                                      "1.7976931348623157e308",
                                      "0.000000000000000000000000000001",
                                      "1e23",
                                      "0e9999",
                                      "1.00000000000000011102230246251565404236316680908203125"};
  for (int i = 0; i < 60'000; ++i) numbers.push_back(random_decimal(random));
  // The three columns take the quick way, the way for quoted fields, and the general way.
  std::string text = "a;b;c\n";
  for (const std::string& number : numbers) text += fmt::format("{0};\"{0}\";{0} \n", number);
  for (const char mark : {'.', ','}) {
    std::ranges::replace(text, '.', mark);
    const Trace trace = parse_trace(text, "t.csv").flawless();
    ASSERT_EQ(trace.steps(), numbers.size());
    for (std::size_t step = 0; step < numbers.size(); ++step) {
      const std::uint64_t expected = bits_of(std::strtod(numbers[step].c_str(), nullptr));
      for (const Trace::Column& column : trace.columns) {
        ASSERT_EQ(bits_of(column.values[step]), expected) << numbers[step] << " in " << column.name;
      }
    }
  }
}

TEST(TraceNumbers, AreRefusedRatherThanMisread) {
  expect_summaries({
      {"a,b\n1,9007199254740993\n", "inexact-integer@2:3"},
      {"a,b\n1.5,1e400\n", "out-of-range@2:5"},
      {"a,b\n1.5,\"1,234\"\n", "ambiguous-number@2:5"},
      {"a;b\n1,5;1.234\n", "ambiguous-number@2:5"},
      {"a;b\n1;1.234\n", "ambiguous-number@2:3"},
      {"a\tb\n1\t1,234\n", "ambiguous-number@2:3"},
      {"a;b\n1,5;1.234,5\n", "grouped-number@2:5"},
      {"a,b\n1,2\n1,0x10\n", "not-a-number@3:3"},
      {"a,b\n1,2\n1,1e\n", "not-a-number@3:3"},
      {"a,b\n1.5,2\n1,.\n", "not-a-number@3:3"},
      {"a,b\n1,2\n1,50%\n", "not-a-number@3:3"},
      {"a,b\n1,2\n1,truer\n", "not-a-number@3:3"},
      {"a;b\n1;1.234\n0.5;2\n", "a: 1 0.5; b: 1.234 2"},
      {"a;b\n1;1,234\n", "a: 1; b: 1.234"},
  });
}

TEST(WriteTrace, GivesBackTheSameBits) {
  std::mt19937_64 random(2);
  Trace trace{{{"any"}, {"whole"}, {"-a, \"b\""}}};
  while (trace.steps() < 20'000) {
    const auto any = std::bit_cast<double>(random());
    if (std::isnan(any)) continue;
    trace.columns[0].values.push_back(any);
    trace.columns[1].values.push_back(static_cast<double>(random() >> (random() % 64)));
    trace.columns[2].values.push_back(static_cast<double>(random() % 4000) / 1000);
  }
  const ScratchDir scratch;
  for (const char* name : {"t.csv", "t.tsv"}) {
    write_trace(scratch.path() / name, trace.view()).flawless();
    const Trace read = read_trace(scratch.path() / name).flawless();
    ASSERT_EQ(read.columns.size(), 3U);
    for (std::size_t i = 0; i < 3; ++i) {
      EXPECT_EQ(read.columns[i].name, trace.columns[i].name);
      EXPECT_TRUE(read.columns[i].values == trace.columns[i].values);
    }
  }
}

TEST(WriteTrace, UsesTheShortestDigits) {
  const ScratchDir scratch;
  const Trace trace{{{"time", {0, 0.1, 12}}, {"x", {std::nan(""), -HUGE_VAL, 1e-7}}}};
  write_trace(scratch.path() / "t.csv", trace.view()).flawless();
  EXPECT_EQ(read_file(scratch.path() / "t.csv").value(), "time,x\n0,NaN\n0.1,-Inf\n12,1e-07\n");
  EXPECT_EQ(first_problem(write_trace(scratch.path() / "t.csv" / "below", trace.view())), "file@0:0");
}

}  // namespace warrant::test
