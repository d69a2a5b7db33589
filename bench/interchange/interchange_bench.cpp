// Times the import of generated files through C++, C and the command. They hold three levels of one-sentence
// requirements (10 %, 30 %, 60 %), with three random parents for each lower one.
//
//   bench_interchange FOLDER REQUIREMENTS reqif|csv|junit [PEER...]
//
// The file is written to FOLDER. PEER is a command to which its path is appended; it runs once.
#include <algorithm>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include <fmt/core.h>

#include <warrant/c/interchange.h>
#include <warrant/interchange/export.hpp>
#include <warrant/support/files.hpp>

#include "common/measure.hpp"

namespace {

using namespace warrant;
using namespace warrant::bench;
namespace fs = std::filesystem;

std::string id_of(std::size_t number) { return fmt::format("REQ-{:07}", number); }

std::string text_of(std::size_t number) {
  return fmt::format("The system shall report the state of unit {} within 100 ms of a change.", number);
}

/// The same for the same arguments.
std::vector<std::size_t> parents_of(std::size_t number, std::size_t count) {
  const std::size_t middle = count / 10;
  const std::size_t low = count * 4 / 10;
  if (number < middle) return {};
  std::minstd_rand random(static_cast<unsigned>(number));
  const auto parent = [&] { return number < low ? random() % middle : middle + random() % (low - middle); };
  return {parent(), parent(), parent()};
}

void write_sheet(AtomicFile& file, std::size_t count) {
  file.write("id,text,parents\n");
  for (std::size_t number = 0; number < count; ++number) {
    std::string parents;
    for (const std::size_t parent : parents_of(number, count)) parents += (parents.empty() ? "" : ";") + id_of(parent);
    file.write(fmt::format("{},{},{}\n", id_of(number), text_of(number), parents));
  }
}

void write_junit(AtomicFile& file, std::size_t count) {
  file.write("<testsuite name=\"all\">\n");
  for (std::size_t number = 0; number < count; ++number) {
    file.write(fmt::format(R"(<testcase classname="Unit{}" name="reports_{}" time="0.001"><properties>)"
                           R"(<property name="requirement" value="{}"/></properties></testcase>)"
                           "\n",
                           number / 100, number, id_of(number)));
  }
  file.write("</testsuite>\n");
}

constexpr std::string_view reqif_opening = R"(<?xml version="1.0" encoding="UTF-8"?>
<REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd" xmlns:xhtml="http://www.w3.org/1999/xhtml">
<THE-HEADER><REQ-IF-HEADER IDENTIFIER="header"><TITLE>Generated</TITLE></REQ-IF-HEADER></THE-HEADER>
<CORE-CONTENT><REQ-IF-CONTENT>
<DATATYPES><DATATYPE-DEFINITION-STRING IDENTIFIER="string"/><DATATYPE-DEFINITION-XHTML IDENTIFIER="xhtml"/></DATATYPES>
<SPEC-TYPES><SPEC-OBJECT-TYPE IDENTIFIER="requirement" LONG-NAME="Requirement"><SPEC-ATTRIBUTES>
<ATTRIBUTE-DEFINITION-STRING IDENTIFIER="id" LONG-NAME="ReqIF.ForeignID">
<TYPE><DATATYPE-DEFINITION-STRING-REF>string</DATATYPE-DEFINITION-STRING-REF></TYPE></ATTRIBUTE-DEFINITION-STRING>
<ATTRIBUTE-DEFINITION-XHTML IDENTIFIER="text" LONG-NAME="ReqIF.Text">
<TYPE><DATATYPE-DEFINITION-XHTML-REF>xhtml</DATATYPE-DEFINITION-XHTML-REF></TYPE></ATTRIBUTE-DEFINITION-XHTML>
</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE>
<SPEC-RELATION-TYPE IDENTIFIER="parent" LAST-CHANGE="2020-01-01T00:00:00Z" LONG-NAME="Parent"/></SPEC-TYPES>
<SPEC-OBJECTS>
)";

constexpr std::string_view reqif_object = R"(<SPEC-OBJECT IDENTIFIER="o{}" LAST-CHANGE="2020-01-01T00:00:00Z"><VALUES>
<ATTRIBUTE-VALUE-STRING THE-VALUE="{}"><DEFINITION><ATTRIBUTE-DEFINITION-STRING-REF>id</ATTRIBUTE-DEFINITION-STRING-REF>
</DEFINITION></ATTRIBUTE-VALUE-STRING>
<ATTRIBUTE-VALUE-XHTML><DEFINITION><ATTRIBUTE-DEFINITION-XHTML-REF>text</ATTRIBUTE-DEFINITION-XHTML-REF></DEFINITION>
<THE-VALUE><xhtml:div>{}</xhtml:div></THE-VALUE></ATTRIBUTE-VALUE-XHTML>
</VALUES><TYPE><SPEC-OBJECT-TYPE-REF>requirement</SPEC-OBJECT-TYPE-REF></TYPE></SPEC-OBJECT>
)";

constexpr std::string_view reqif_relation = R"(<SPEC-RELATION IDENTIFIER="r{}">
<TYPE><SPEC-RELATION-TYPE-REF>parent</SPEC-RELATION-TYPE-REF></TYPE>
<SOURCE><SPEC-OBJECT-REF>o{}</SPEC-OBJECT-REF></SOURCE>
<TARGET><SPEC-OBJECT-REF>o{}</SPEC-OBJECT-REF></TARGET></SPEC-RELATION>
)";

void write_reqif(AtomicFile& file, std::size_t count) {
  file.write(reqif_opening);
  for (std::size_t number = 0; number < count; ++number) {
    file.write(fmt::format(reqif_object, number, id_of(number), text_of(number)));
  }
  file.write("</SPEC-OBJECTS><SPEC-RELATIONS>\n");
  for (std::size_t number = 0, relations = 0; number < count; ++number) {
    for (const std::size_t parent : parents_of(number, count)) {
      file.write(fmt::format(reqif_relation, ++relations, number, parent));
    }
  }
  file.write("</SPEC-RELATIONS><SPECIFICATIONS><SPECIFICATION IDENTIFIER=\"all\"><CHILDREN>\n");
  for (std::size_t number = 0; number < count; ++number) {
    file.write(
        fmt::format("<SPEC-HIERARCHY IDENTIFIER=\"h{0}\"><OBJECT><SPEC-OBJECT-REF>o{0}</SPEC-OBJECT-REF></OBJECT>"
                    "</SPEC-HIERARCHY>\n",
                    number));
  }
  file.write("</CHILDREN></SPECIFICATION></SPECIFICATIONS></REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>\n");
}

struct Cost {
  double seconds = 0;
  long peak_mebibytes = 0;
};

/// The best of `runs` of a process, which `run_once` starts and whose peak memory it returns.
Cost cost_of(int runs, const std::function<long()>& run_once) {
  Cost cost;
  cost.seconds = best_seconds(runs, [&] { cost.peak_mebibytes = run_once(); });
  return cost;
}

/// The same for a call, which says whether it succeeded.
Cost cost_of_call(int runs, const std::function<bool()>& call) {
  return cost_of(runs, [&] { return run_apart([&] { return call() ? 0 : 1; }); });
}

void run(const fs::path& folder, std::size_t count, const std::string& format, std::vector<std::string> peer) {
  const fs::path path = folder / ("generated." + (format == "junit" ? "xml" : format));
  const char* const name = path.c_str();
  AtomicFile file(path);
  if (format == "reqif") write_reqif(file, count);
  if (format == "csv") write_sheet(file, count);
  if (format == "junit") write_junit(file, count);
  file.commit();
  fmt::print("{}: {:.1f} MB\n", name, static_cast<double>(fs::file_size(path)) / 1e6);

  Cost peer_cost;
  const auto show = [&](std::string_view route, Cost cost) {
    fmt::print("{:<26}{:>8.3f} s{:>7} MiB", route, cost.seconds, cost.peak_mebibytes);
    fmt::print("{}\n", peer.empty() ? "" : fmt::format("{:>8.1f} x", peer_cost.seconds / cost.seconds));
  };
  if (!peer.empty()) {
    peer.emplace_back(name);
    show("peer", peer_cost = cost_of(1, [&] { return run_program(peer); }));
  }
  const ImportSink discard{[](const Item&) {}, [](const Link&) {}};
  show("C++, to a sink", cost_of_call(3, [&] { return import_files({&path, 1}, {}, discard).ok(); }));
  show("C++, all kept", cost_of_call(3, [&] { return import_file(path).ok(); }));
  show("C, as JSON", cost_of_call(3, [&] {
         warrant_report* report = nullptr;
         return warrant_import_files(&name, 1, nullptr, &report, nullptr) == WARRANT_OK;
       }));
  show("warrant import --json", cost_of(3, [&] { return run_program({WARRANT_COMMAND, "import", name, "--json"}); }));
  if (format != "csv") return;
  for (const char* output : {"converted.csv", "converted.reqif"}) {
    show(fmt::format("to {}", output),
         cost_of_call(1, [&] { return convert_files({&path, 1}, {}, folder / output).ok(); }));
  }
}

}  // namespace

int main(int count, char** words) try {
  if (count < 4) fail("usage", "bench_interchange FOLDER REQUIREMENTS reqif|csv|junit [PEER...]");
  run(words[1], std::max<std::size_t>(std::stoul(words[2]), 10), words[3], {words + 4, words + count});
} catch (const std::exception& problem) {
  std::fputs(problem.what(), stderr);
  return 2;
}
