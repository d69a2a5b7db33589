#include <gmock/gmock.h>

#include "common/environment.hpp"

namespace warrant::test::import_command {

using testing::HasSubstr;

TEST(ImportCommand, ListsItemsLinksAndResults) {
  const ScratchDir folder;
  const Exit exit = run_warrant({"import", folder.write("r.csv", "id,text,parent\nR1,Stop,N1\n"),
                                 folder.write("t.xml", "<testsuite><testcase name='r1' time='1'/></testsuite>"),
                                 "--id-pattern", "R#"});
  EXPECT_EQ(exit.code, 0);
  EXPECT_THAT(exit.out, HasSubstr("R1    requirement  Stop\n"));
  EXPECT_THAT(exit.out, HasSubstr("r1    verify  R1\n"));
  EXPECT_THAT(exit.out, HasSubstr("1 item, 2 links, 1 test result\n"));
}

TEST(ImportCommand, OptionsOverrideTheMappingFile) {
  const ScratchDir folder;
  const Json imported =
      run_warrant({"import", folder.write("r.csv", "Nr,A,B,Up\nR1,a,b,N1\n"), "--json", "--mapping",
                   folder.write("m.json", R"({"id": "Nr", "text": "A"})"), "--text", "B", "--link", "Up=refine"})
          .json();
  EXPECT_EQ(imported.at("items").elements().front().at("text").string(), "b");
  EXPECT_EQ(imported.at("links").elements().front().at("type").string(), "refine");
}

TEST(ImportCommand, ConvertsWithOut) {
  const ScratchDir folder;
  const std::string out = (folder.path() / "out.reqif").string();
  EXPECT_EQ(run_warrant({"import", folder.write("r.csv", "id,text,parent\nR1,Stop,N1\n"), "--out", out}).out,
            "wrote 1 item and 1 link to " + out + "\n");
  EXPECT_EQ(run_warrant({"import", out, "--json"}).json().at("links").elements().front().at("to").string(), "N1");
}

TEST(ImportCommand, WrongInputExitsWithTwoAndWritesNothing) {
  const ScratchDir folder;
  const std::string cut_off = folder.write("t.xml", "<testsuite>\n<testcase name='t' time='1'/>");
  const Exit exit = run_warrant({"import", cut_off, "--json"});
  EXPECT_EQ(exit.code, 2);
  EXPECT_EQ(exit.json().find("results"), nullptr);
  EXPECT_EQ(exit.json().at("diagnostics").elements().front().at("line").whole_number(), 2U);

  const std::filesystem::path out = folder.path() / "out.csv";
  EXPECT_EQ(run_warrant({"import", folder.write("r.csv", "id,text\nA,a\nA,b\n"), "--out", out.string()}).code, 2);
  EXPECT_FALSE(std::filesystem::exists(out));
  EXPECT_THAT(run_warrant({"import", cut_off, "--link", "Up=above"}).err, HasSubstr("'above' is not a meaning"));
}

}  // namespace warrant::test::import_command
