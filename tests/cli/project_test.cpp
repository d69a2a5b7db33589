#include <csignal>

#include <warrant/support/hash.hpp>
#include <warrant/support/text.hpp>

#include "common/sample_project.hpp"

namespace warrant::test::project_commands {
namespace {

constexpr int killed = 128 + SIGKILL;

Exit run_for(double seconds, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"timeout", "-s", "KILL", std::to_string(seconds), command_path().string()});
  return run_program(std::move(arguments));
}

bool has(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

double measure_in(const Exit& run, const char* name) { return run.json().at("measures").at(name).number(); }

}  // namespace

TEST(VerifyCommand, EndsWithATableAndACoverageSummary) {
  const TankProject tanks;
  tanks.edit("formal.fretish", "reached >= 10", "reached >= 11");
  const Exit run =
      run_warrant({"verify", tanks.path(), "--artifacts", tanks.path("out"), "--junit", tanks.path("j.xml")});
  EXPECT_EQ(run.code, 1);
  EXPECT_TRUE(has(run.out, "FULL failed, SAFE passed") && has(run.out, "2 cases: 2 passed.")) << run.out;
  EXPECT_TRUE(has(run.out, "policy not met")) << run.out;
  EXPECT_TRUE(has(tanks.read("j.xml"), R"(<testcase name="trickle")"));
  EXPECT_FALSE(std::filesystem::exists(tanks.path("artifacts")));
  const Json merged = run_warrant({"status", tanks.path(), "--merge", tanks.path("out"), "--json"}).json();
  EXPECT_EQ(statuses_in(merged).at("SYS"), "failed");
}

TEST(VerifyCommand, TakesChangedWithOrWithoutARevision) {
  const TankProject tanks;
  tanks.commit();
  tanks.edit("drip.model", "0.5", "0.25");
  const Words trickle{{"trickle", "passed"}};
  EXPECT_TRUE(has(run_warrant({"verify", tanks.path(), "--changed", "--list"}).out, "drip.model changed"));
  EXPECT_EQ(outcomes_in(run_warrant({"verify", tanks.path(), "--changed", "--json"}).json()), trickle);
  tanks.commit();
  tanks.remove("artifacts");
  EXPECT_EQ(outcomes_in(run_warrant({"verify", tanks.path(), "--changed", "HEAD~1", "--json"}).json()), trickle);
}

TEST(VerifyCommand, KilledAtAnyMomentLeavesTheEarlierEvidenceReadable) {
  const TankProject tanks;
  ASSERT_EQ(run_warrant({"verify", tanks.path()}).code, 0);
  int kills = 0;
  for (int round = 0; round < 40; ++round) {
    // Each run has new evidence to write, of which none is about FULL.
    tanks.write("drip.model", tanks.read("drip.model") + '\n');
    kills += run_for(0.0005 * (round + 1), {"verify", tanks.path()}).code == killed ? 1 : 0;
    const Json status = run_warrant({"status", tanks.path(), "--json"}).json();
    ASSERT_EQ(first_error_in(status), "none");
    ASSERT_EQ(statuses_in(status).at("FULL"), "passed");
  }
  EXPECT_GT(kills, 0);
}

TEST(ProjectCommands, AWrongCallGivesOneJsonObjectAndExit2) {
  const TankProject tanks;
  const std::string project = tanks.path();
  const std::string model = tanks.path("tank.model");
  const std::vector<std::string> calls[] = {
      {"status", tanks.path("absent")},
      {"status", project, "--merge", tanks.path("absent")},
      {"verify", project, "--tag", "none"},
      {"verify", project, "--shard", "3/2"},
      {"explain", project, "FUL"},
      {"query", project, "sideways", "SYS"},
      {"query", project, "matrix", "reqs"},
      {"query", project, "upstream", "SYS", "--type", "derived"},
      {"clear", project, "--by", "safety board", "--reason", "Which?"},
      {"clear", project, "--to", "SYS", "--by", "safety board", "--reason", "It is not suspect."},
      {"export", project, "--out", tanks.path("reqs.csv")},
      {"campaign", project, "rates", "--out", tanks.path("reqs.csv")},
      {"simulate", project, "--case", "fill", "--out", tanks.path("reqs.csv")},
      {"verify", project, "--junit", tanks.path("warrant.json")},
      {"diff", project},
      {"simulate", project},
      {"simulate", project, "--case", "fil"},
      {"simulate", project, "--case", "fill", "--set", "rat=2"},
      {"simulate", project, "--case", "fill", "--set", "rate"},
      {"simulate", project, "--case", "fill", "--record", "level"},
      {"simulate", project, "--campaign", "rates"},
      {"simulate", model},
      {"simulate", model, "--step", "1", "--stop", "1", "--solver", "rk5"},
      {"simulate", model, "--step", "1", "--stop", "1", "--out", model},
      {"campaign", project, "fill"},
      {"campaign", project, "rates", "--runs", "0"},
      {"campaign", project, "rates", "--engine", "steam"},
      {"campaign", project, "rates", "--merge"},
  };
  for (std::vector<std::string> call : calls) {
    SCOPED_TRACE(join(call, " "));
    call.emplace_back("--json");
    const Exit exit = run_warrant(call);
    EXPECT_EQ(exit.code, 2);
    const std::string error = first_error_in(exit.json());
    EXPECT_TRUE(error != "none" && !error.starts_with("internal")) << exit.out;
  }
}

TEST(ProjectCommands, QueryClearDiffAndExport) {
  const TankProject tanks;
  const std::string project = tanks.path();
  const auto answer = [&](const char* field, std::vector<std::string> words) {
    words.insert(words.begin(), {"query", project, "--json"});
    return run_warrant(words).json().at(field).elements().size();
  };
  EXPECT_EQ(answer("items", {"upstream", "fill"}), 3U);
  EXPECT_EQ(answer("items", {"downstream", "SYS"}), 5U);
  EXPECT_EQ(answer("items", {"downstream", "SYS", "--depth", "1"}), 3U);
  EXPECT_EQ(answer("tests", {"impact", "SAFE"}), 2U);
  EXPECT_EQ(answer("cells", {"matrix", "reqs", R"({"kind": "test"})"}), 4U);

  ASSERT_EQ(run_warrant({"verify", project}).code, 0);
  tanks.commit();
  tanks.edit("reqs.csv", "shall work", "shall run");
  EXPECT_TRUE(has(run_warrant({"diff", project}).out, "The plant shall run."));
  EXPECT_EQ(run_warrant({"status", project}).code, 1);
  EXPECT_EQ(run_warrant({"clear", project, "--to", "SYS", "--by", "safety board", "--reason", "The same."}).code, 0);
  EXPECT_EQ(run_warrant({"status", project}).code, 0);

  ASSERT_EQ(run_warrant({"export", project, "--out", tanks.path("all.reqif")}).code, 0);
  EXPECT_EQ(run_warrant({"import", tanks.path("all.reqif"), "--json"}).json().at("links").elements().size(), 7U);
}

TEST(SimulateCommand, ChangesACaseRecordsItAndStoresNothing) {
  const TankProject tanks;
  const Exit run = run_warrant({"simulate", tanks.path(), "--case", "fill", "--set", "rate=3", "--stop", "2", "--out",
                                tanks.path("run.csv"), "--record", "lev*", "--json"});
  EXPECT_EQ(run.code, 0);
  EXPECT_EQ(measure_in(run, "reached"), 6);
  EXPECT_EQ(tanks.read("run.csv"), "time,level\n0,0\n1,3\n2,6\n");
  EXPECT_FALSE(std::filesystem::exists(tanks.path("artifacts")));
}

TEST(SimulateCommand, TakesAModelFileWithNoProject) {
  const TankProject tanks;
  const std::string model = tanks.path("tank.model");
  const Exit run = run_warrant({"simulate", model, "--component", "Vessel", "--step", "0.5", "--stop", "4", "--solver",
                                "rk4", "--set", "rate=2", "--measure", "top=maximum(level)", "--json"});
  EXPECT_DOUBLE_EQ(measure_in(run, "top"), 8);
  EXPECT_EQ(run_warrant({"simulate", model, "--signals", "--json"}).json().at("signals").elements().size(), 2U);
}

TEST(SimulateCommand, DrivesInputsFromATable) {
  const Workspace folder;
  folder.write("pipe.model", "component Pipe {\n  input feed\n  output flow = 2 * feed\n}\n");
  folder.write("feed.csv", "time,feed\n0,1\n5,3\n");
  const Exit run = run_warrant({"simulate", folder.path("pipe.model"), "--step", "1", "--stop", "5", "--table",
                                folder.path("feed.csv"), "--measure", "top=maximum(flow)", "--json"});
  EXPECT_EQ(measure_in(run, "top"), 6);
}

TEST(CampaignCommand, GoesOnAfterAKillWithNoScenarioLostOrCountedTwice) {
  const TankProject tanks;
  tanks.edit("warrant.json", R"("runs": 40)", R"("runs": 400000)");
  const std::vector<std::string> call{"campaign", tanks.path(), "rates", "--out", tanks.path("rows.csv"), "--json"};
  // The run is made longer until it outlasts its first checkpoint.
  const char* const script =
      R"("$@" > /dev/null & while kill -0 $! && ! ls "$0"/campaigns/*/*.checkpoint; do sleep 0.02; done
                                kill -KILL $!; wait $!)";
  std::vector<std::string> words{"sh", "-c", script, tanks.path("artifacts"), command_path().string()};
  words.insert(words.end(), call.begin(), call.end());
  std::string stop = "\"stop\": 1";
  // A kill may also come between the last row and the exit, when there is nothing left to resume.
  const auto is_cut_short = [&] {
    return run_program(words).code == killed && std::filesystem::exists(tanks.path("rows.csv.partial"));
  };
  for (; !is_cut_short(); stop += '0') {
    ASSERT_LT(stop.size(), 14U);
    std::filesystem::remove_all(tanks.path("artifacts"));
    tanks.edit("warrant.json", stop + '0', stop + "00");
  }
  const Json resumed = run_warrant(call).json();
  EXPECT_GT(resumed.at("resumed").whole_number(), 0U);
  const ContentHash rows = hash_of(tanks.read("rows.csv"));
  const Json whole = run_warrant(call).json();
  EXPECT_EQ(whole.at("resumed").whole_number(), 0U);
  EXPECT_EQ(resumed.at("requirements").raw_text(), whole.at("requirements").raw_text());
  EXPECT_EQ(rows, hash_of(tanks.read("rows.csv")));
}

TEST(CampaignCommand, GivesTheSameInShardsAndUnderMpi) {
  const TankProject tanks;
  tanks.edit("formal.fretish", "top = 50", "top = 39.5");
  const auto campaign = [&](std::vector<std::string> words, const std::vector<std::string>& options) {
    words.insert(words.end(), {command_path().string(), "campaign", tanks.path(), "rates", "--json"});
    words.insert(words.end(), options.begin(), options.end());
    const Exit exit = run_program(words);
    return std::pair(exit.code, std::string(exit.json().at("requirements").raw_text()));
  };
  const auto whole = campaign({}, {"--out", tanks.path("whole.csv")});
  EXPECT_EQ(whole.first, 1);
  EXPECT_TRUE(has(whole.second, R"("passed":30,"failed":10,"untested":0)")) << whole.second;
  EXPECT_EQ(campaign({}, {"--engine", "scalar", "--no-fork", "--threads", "1"}), whole);
  for (const char* shard : {"1/3", "3/3"}) campaign({}, {"--shard", shard});
  campaign({}, {"--shard", "2/3", "--artifacts", tanks.path("other")});
  EXPECT_EQ(campaign({}, {"--merge", "--from", tanks.path("other")}), whole);

  if (!std::filesystem::exists(command_path().parent_path() / "../lib/libwarrant_mpi.so"))
    GTEST_SKIP() << "built without MPI";
  // Open MPI leaks, which would fail a build with the address sanitizer.
  EXPECT_EQ(campaign({"env", "LSAN_OPTIONS=detect_leaks=0", "mpirun", "--allow-run-as-root", "--oversubscribe", "--mca",
                      "pml", "ob1", "--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo", "-n", "2"},
                     {"--out", tanks.path("ranks.csv")}),
            whole);
  EXPECT_EQ(tanks.read("ranks.csv"), tanks.read("whole.csv"));
}

}  // namespace warrant::test::project_commands
