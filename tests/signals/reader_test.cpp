#include <algorithm>
#include <random>
#include <thread>

#include <fmt/core.h>
#include <sys/stat.h>

#include <warrant/support/files.hpp>

#include "summary.hpp"

namespace warrant::test {
namespace {

std::string summary_of_columns(std::string_view text, const std::vector<std::string>& names) {
  return summary_of(attempt<Trace>([&] {
    TraceReader reader = TraceReader::from_text(text, "t.csv").value();
    reader.select(names).value();
    return reader.read_all();
  }));
}

/// A long file with rows of every shape, in which step i has the time i and the value 3i.
struct UntidyTrace {
  std::string text = "time,note,x\r\n";
  std::vector<std::size_t> lines;

  explicit UntidyTrace(std::size_t steps) {
    constexpr std::string_view notes[] = {"", "idle", "a b!", "\"a,b\"", R"("say ""hi""")", "\"1,2\r\n3,4\"", "5\""};
    constexpr std::string_view endings[] = {"\r\n", "\n", "\r", ",\r\n", "\r\n\r\n", "\n# x\n"};
    std::mt19937 random(3);
    std::size_t line = 2;
    for (std::size_t step = 0; step < steps; ++step) {
      const std::size_t note = random() % std::size(notes);
      const std::size_t ending = random() % std::size(endings);
      text += fmt::format("{},{},{}{}", step, notes[note], 3 * step, endings[ending]);
      lines.push_back(line);
      line += 1U + (note == 5 ? 1U : 0U) + (ending >= 4 ? 1U : 0U);
    }
  }

  void expect_from(TraceReader reader) const {
    reader.select(std::vector<std::string>{"x"}).value();
    std::size_t step = 0;
    for (TraceView chunk = reader.next().flawless(); chunk.steps > 0; chunk = reader.next().flawless()) {
      for (std::size_t i = 0; i < chunk.steps; ++i, ++step) {
        ASSERT_EQ(chunk.columns[0].values[i], 3 * static_cast<double>(step));
        ASSERT_EQ(chunk.columns[1].values[i], static_cast<double>(step));
        ASSERT_EQ(reader.where(step).line, lines[step]);
      }
    }
    EXPECT_EQ(step, lines.size());
  }
};

}  // namespace

TEST(TraceReader, ReadsOnlyTheChosenColumnsAndTheTime) {
  const std::string_view text = "time_ms,mode,v [m/s],a,a\n0,idle,1,?,?\n500,\"run, fast\",2,?,?\n";
  EXPECT_EQ(summary_of_columns(text, {"v"}), "v: 1 2; time: 0 0.5");
  EXPECT_EQ(summary_of_columns(text, {"time", "v [m/s]", "v", "v"}), "time: 0 0.5; v [m/s]: 1 2; v: 1 2");
  EXPECT_EQ(summary_of_columns(text, {}), "time: 0 0.5");
  EXPECT_EQ(summary_of_columns(text, {"mode"}), "not-a-number@2:3");
  EXPECT_EQ(summary_of_columns(text, {"a"}), "duplicate-column@1:0");
  EXPECT_EQ(summary_of_columns(text, {"w"}), "missing-column@1:0");
  EXPECT_EQ(summary_of_columns(text, {"time_ms"}), "missing-column@1:0");
  EXPECT_EQ(summary_of_columns("a,b,c\n1,2,3\n4,5\n", {"a"}), "ragged-row@3:0");
  EXPECT_EQ(summary_of_columns("a,b\n1,2\n4,5,6\n", {"a"}), "ragged-row@3:5");

  const TraceReader reader = TraceReader::from_text(text, "t.csv").value();
  EXPECT_TRUE(reader.has("v"));
  EXPECT_FALSE(reader.has("V"));
  EXPECT_EQ(reader.headings()[2].unit, "m/s");
}

TEST(TraceReader, KeepsStepsAndLinesAcrossBuffersAndChunks) {
  const UntidyTrace untidy(60'000);
  for (const std::size_t chunk_steps : {0U, 77U}) {
    untidy.expect_from(TraceReader::from_text(untidy.text, "t.csv", {.chunk_steps = chunk_steps}).value());
  }
}

TEST(TraceReader, ReadsAPipe) {
  const UntidyTrace untidy(30'000);
  const ScratchDir scratch;
  const auto pipe = scratch.path() / "pipe";
  ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
  const std::jthread logger([&] { EXPECT_TRUE(write_file(pipe, untidy.text).ok()); });
  untidy.expect_from(TraceReader::open(pipe).value());
}

TEST(TraceReader, ReadsRowsWiderThanItsBuffer) {
  std::string header;
  std::string row;
  for (int column = 0; column < 40'000; ++column) {
    header += fmt::format("c{},", column);
    row += fmt::format("{}.25,", column);
  }
  EXPECT_EQ(summary_of_columns(fmt::format("{0}\n{1}\n{1}\n", header, row), {"c39999"}), "c39999: 39999.25 39999.25");
}

TEST(TraceReader, StaysFailedAfterAnError) {
  TraceReader reader = TraceReader::from_text("x\n1\n2\nthree\n4\n", "t.csv", {.chunk_steps = 2}).value();
  EXPECT_EQ(reader.next()->steps, 2U);
  EXPECT_EQ(first_problem(reader.select({})), "selected-late@0:0");
  EXPECT_EQ(first_problem(reader.next()), "not-a-number@4:1");
  EXPECT_EQ(first_problem(reader.next()), "not-a-number@4:1");
}

TEST(TraceReader, NamesAFileThatItCannotRead) {
  const ScratchDir scratch;
  EXPECT_EQ(first_problem(read_trace(scratch.path() / "absent.csv")), "file@0:0");
  EXPECT_EQ(first_problem(read_trace(scratch.path())), "file@0:0");
}

// A quote within an unquoted cell sends its row the general way.
TEST(TraceReader, TheQuickWayAgreesWithTheGeneralOneOnAnyRow) {
  constexpr std::string_view pieces[] = {"0", "1", "25", ".", ",", ",", "-", "e", "\"", " ", "\t", "true", "nan", ";"};
  std::mt19937 random(4);
  int accepted = 0;
  for (int trial = 0; trial < 10'000; ++trial) {
    std::string cells;
    for (std::size_t count = random() % 6; count > 0; --count) cells += pieces[random() % std::size(pieces)];
    const auto read = [&](std::string_view note) {
      return summary_of_columns(fmt::format("sep=,\nnote,a,b\n0,0.5,1\n{},{}\n", note, cells), {"a", "b"});
    };
    const std::string quick = read("x.y");
    ASSERT_EQ(quick, read("x\"y")) << cells;
    accepted += quick.starts_with("a:") ? 1 : 0;
  }
  EXPECT_GT(accepted, 500);
}

TEST(TraceReader, PassesOverUnwantedColumnsAsTheSplitterWould) {
  constexpr std::string_view cells[] = {"", "1", "0", "12.5", "a long remark", "123456789.25", "\"x,y\"", "z\"x,y\""};
  std::mt19937 random(5);
  int accepted = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    std::string row;
    for (std::size_t count = 11 + random() % 3; count > 0; --count) {
      row.append(cells[random() % (random() % 8 == 0 ? 8 : 6)]).append(",");
    }
    const auto read = [&](std::string_view note) {
      const std::string text =
          fmt::format("sep=,\nn,a,b,c,d,e,f,g,h,i,j,k,l,x\n0{}\n{},{}7\n", std::string(13, ','), note, row);
      return summary_of_columns(text, {"x"});
    };
    const std::string quick = read("x.y");
    ASSERT_EQ(quick, read("x\"y")) << row;
    accepted += quick == "x: nan 7" ? 1 : 0;
  }
  EXPECT_GT(accepted, 500);
}

}  // namespace warrant::test
