#include "interchange/imported.hpp"

namespace warrant::test {

TEST(SourceTags, AreReadOnlyInComments) {
  const auto imported = import_text("src/a.cpp", R"text(// @implements SR-1, SR-2 and REQ-BRAKE within 5 ms
const char* text = "// @implements SR-3";
char quote = '"';  /* first
 * \satisfies{SR-4.1}. Mail me@req.org. */ int req = 0;  // @relation(SR-5, scope=line)
// @implements the rest
)text");
  EXPECT_EQ(links_of(imported),
            (Lines{"src/a.cpp implement SR-1", "src/a.cpp implement SR-2", "src/a.cpp implement REQ-BRAKE",
                   "src/a.cpp implement SR-4.1", "src/a.cpp implement SR-5"}));
  EXPECT_EQ(imported->links.at(3).where, (Location{"src/a.cpp", 4, 4}));
  EXPECT_EQ(first_problem(imported), "tag-without-id@5:4");
  EXPECT_EQ(import_text("a.c", "/* é @req A-1 */ /* é @req A-2 */")->links.at(1).where, (Location{"a.c", 1, 23}));
}

TEST(SourceTags, LoseNoIdOfAList) {
  for (const std::string_view comment :
       {"// @req A-1 (timing), A-2", "// @req A-1,\r\n//   A-2\r\n", "/** @req A-1 and\n *  A-2 */",
        "// @req A-1 / A-2", "// @req [A-1], [A-2]", "// @req: `A-1`, `A-2`", "// @req A-1 + A-2",
        "/// \\req{A-1}{A-2} UTF8", "// @req A-1, A-2,\n// within 5 ms", "// @req A-1; @req A-2"}) {
    const auto imported = import_text("a.c", comment);
    EXPECT_EQ(links_of(imported), (Lines{"a.c implement A-1", "a.c implement A-2"})) << comment;
    EXPECT_EQ(codes_of(imported), Lines{}) << comment;
  }
  for (const std::string_view comment :
       {"// @req A-1. Also A-2", "// @req A-1 (but not A-2)", "// @req A-1, brake, A-2", "// @req A-1\n//   A-2"}) {
    const auto imported = import_text("a.c", comment);
    EXPECT_EQ(links_of(imported), Lines{"a.c implement A-1"}) << comment;
    EXPECT_EQ(codes_of(imported), Lines{"id-outside-list"}) << comment;
  }
}

TEST(SourceTags, BelongToTheTestThatTheyAreInOrBefore) {
  struct Row {
    std::string name, text, test;
  };
  const Row rows[] = {
      {"a.cpp", "TEST(A, Old) {}\n// @verifies R1\n\nTEST_F(Brake, Stops) {\n}", "Brake.Stops"},
      {"a.cpp", "TEST(A, In)\n{\n  run();  // @verifies R1\n}\nTEST(A, Next) {}", "A.In"},
      {"a.cpp", "TEST(A, Same) {  // @verifies R1\n}", "A.Same"},
      {"a.cpp", "/* @verifies R1 */\nTEST_CASE(\"valve opens\", \"[x]\") {}", "valve opens"},
      {"a.cpp", "// @verifies R1\n// TEST(A, Off) {}\nTEST(A, Next) {}", "a.cpp:1"},
      {"a.cpp", "// @verifies R1\n#include <a>\nTEST(A, Next) {}", "a.cpp:1"},
      {"a.cpp", "TEST(A, In) {\n#if X\n  // @verifies R1\n#endif\n}", "A.In"},
      {"a.cpp", "// @verifies R1\nTEST_CASE(\"says \\\"hi\\\"\") {}", "says \"hi\""},
      {"pump.py", "def test_a():\n    \"\"\"@verifies R1\"\"\"\ndef test_b():\n    pass", "pump.test_a"},
      {"pump.py", "class T:\n  # @verifies R1\n  @mark(\n    1)\n  def test_a(self):\n    pass", "pump.T.test_a"},
      {"pump.PY", "class T:\n  def test_a(self):  # @verifies R1", "pump.T.test_a"},
      {"T.java", "public class T {\n  /** @verifies R1 */\n  @Test\n  public void opens() {}\n}", "T.opens"},
      {"lib.rs", "mod tests {\n  // @verifies R1\n  #[test]\n  fn mixes() {}\n}", "tests::mixes"},
      {"T.java", "package a.b;\nclass T {\n  // @verifies R1\n  @Test void opens() {}\n}", "a.b.T.opens"},
      {"tPump.m", "% @verifies R1\r\nfunction starts(testCase)\r\nend", "tPump.starts"},
  };
  for (const Row& row : rows)
    EXPECT_EQ(links_of(import_text(row.name, row.text)), Lines{row.test + " verify R1"}) << row.text;
}

TEST(SourceTags, NameATestSoThatNoNamesakeInAnotherPackageStandsInForIt) {
  const ScratchDir folder;
  folder.write("go.mod", "// The plant.\r\nmodule example.com/plant\r\n");
  folder.write("Cargo.toml", "[lib]\nname = \"other\"\n[package]\nname = \"mixer\"  # The crate.\n");
  folder.write("a/__init__.py", "");
  folder.write("a/b/__init__.py", "");
  const std::string go = "package p\n// @verifies R1\nfunc TestOpens(t *testing.T) {}";
  const std::string rust = "mod other;\npub mod tests {\n  // @verifies R1\n  #[test]\n  fn mixes() {}\n}";
  struct Row {
    std::string file, text, reported;
  };
  const Row rows[] = {
      {"p_test.go", go, "example.com/plant.TestOpens"},
      {"a/valve/p_test.go", go, "example.com/plant/a/valve.TestOpens"},
      {"b/valve/p_test.go", go, "example.com/plant/b/valve.TestOpens"},
      {"src/lib.rs", rust, "mixer.tests::mixes"},
      {"src/vat/mod.rs", rust, "mixer.vat::tests::mixes"},
      {"src/vat/lid.rs", rust, "mixer.vat::lid::tests::mixes"},
      {"src/main.rs", rust, "mixer::bin/mixer.tests::mixes"},
      {"src/bin/tool/main.rs", rust, "mixer::bin/tool.tests::mixes"},
      {"tests/whole.rs", rust, "mixer::whole.tests::mixes"},
      {"tests/mixer.rs", rust, "mixer::mixer.tests::mixes"},
      {"a/pump.py", "def test_a():  # @verifies R1", "a.pump.test_a"},
      {"a/b/pump.py", "def test_a():  # @verifies R1", "a.b.pump.test_a"},
  };
  std::vector<TestResult> results;
  for (const Row& row : rows) results.push_back({.name = row.reported});
  const TestIndex index(results);
  for (const Row& row : rows) {
    const auto found = index.find(import_file(folder.write(row.file, row.text))->links.at(0).from);
    EXPECT_EQ(lines_of(found, [&](std::size_t position) { return results[position].name; }), Lines{row.reported});
  }
}

TEST(SourceTags, AreFoundThroughoutAFolder) {
  const ScratchDir folder;
  folder.write("src/b.adb", "-- caf\xE9 @trace R2\n");
  folder.write("src/a/a.py", "x = '# @req R3'  # @req R1\n");
  folder.write("src/.git/c.c", "// @req R4\n");
  Mapping mapping = mapping_of(R"({"links": {"trace": "implement"}})");
  mapping.root = folder.path();
  const auto imported = import_file(folder.path() / "src", mapping);
  EXPECT_EQ(links_of(imported), (Lines{"src/a/a.py implement R1", "src/b.adb implement R2"}));
  EXPECT_EQ(imported->mentioned.size(), 2U);
  mapping.format = ImportFormat::junit;
  EXPECT_EQ(codes_of(import_file(folder.path(), mapping)), Lines{"no-files"});
}

}  // namespace warrant::test
