#include "interchange/imported.hpp"

namespace warrant::test {

TEST(Sheet, ReadsTheSameHoweverItWasSaved) {
  const std::string_view files[] = {
      "id,text,parents\nA1,Top,\nB1,\"Low, very\",A1\n",
      "\xEF\xBB\xBFID;Text;Parents\r\nA1;Top;\r\n;;\r\nB1;Low, very; A1 \r\n",
      "Brake requirements\n\nRequirement ID\tDescription\tDerived From\nA1\tTop\tn/a\nB1\tLow, very\tA1",
      "Summary,Custom field (Requirement ID),Description,Links\n,A1,Top,-\n,B1,\"Low, very\",Parent: A1\n",
  };
  for (const std::string_view file : files) {
    const auto imported = import_text("r.csv", file);
    EXPECT_EQ(items_of(imported), (Lines{"A1 requirement: Top", "B1 requirement: Low, very"})) << file;
    EXPECT_EQ(links_of(imported), Lines{"B1 derive A1"}) << file;
    EXPECT_EQ(codes_of(imported), Lines{}) << file;
  }
}

TEST(Sheet, KeepsFieldsAndAttributes) {
  const auto imported =
      import_text("dir/brakes.csv", "ID,Title,Text,FRETish,Type,Variant,ASIL\nR1,Stop,It stops.,f,Safety,heavy,D\n");
  const Item expected{.id = "R1",
                      .title = "Stop",
                      .text = "It stops.",
                      .formal = "f",
                      .attributes = {{"Type", "Safety"}, {"ASIL", "D"}},
                      .set = "brakes",
                      .variant = "heavy",
                      .where = {"dir/brakes.csv", 2, 1}};
  EXPECT_EQ(imported->items, std::vector{expected});
}

TEST(Sheet, ATypeNeverHidesARequirementByAccident) {
  const auto imported = import_text("r.csv",
                                    "id,text,type\n1,Brakes,Heading\n2,Rig run,Test\n3,It shall stop.,Test\n"
                                    "4,Keys,Information Security\n5,Why,Info\n");
  EXPECT_EQ(items_of(imported), (Lines{"1 heading: Brakes", "2 test: Rig run", "3 requirement: It shall stop.",
                                       "4 requirement: Keys", "5 informational: Why"}));
}

TEST(Sheet, NestsDottedIdsUnderThoseThatExist) {
  const std::string_view file = "id,text\nA.1.3,c\nA,a\nA.2,b\nB.1,d\n";
  EXPECT_EQ(items_of(import_text("r.csv", file)), (Lines{"A.1.3 requirement: c (under A)", "A requirement: a",
                                                         "A.2 requirement: b (under A)", "B.1 requirement: d"}));
  EXPECT_EQ(import_text("r.csv", file, R"({"nest_by_id": false})")->items.at(0).parent, "");
}

TEST(Sheet, ReadsManyLinksFromOneCell) {
  EXPECT_EQ(
      links_of(import_text("r.csv", "id,text,parents,verified by\nR,t,\"A1; A2 A3\nREQ 4\",\"opens, closes\"\n")),
      (Lines{"R derive A1", "R derive A2", "R derive A3", "R derive REQ 4", "opens verify R", "closes verify R"}));
  EXPECT_EQ(links_of(import_text("r.csv", "UID,STATEMENT,RELATIONS\nR,t,\"Parent: A\n----\nChild: B\"\n")),
            (Lines{"R derive A", "B derive R"}));
  EXPECT_EQ(links_of(import_text("r.csv", "uid,text,links,normative\nR,t,\"A:3f2a\nB\",True\n")),
            (Lines{"R derive A", "R derive B"}));
}

TEST(Sheet, AYesOrNoColumnHoldsNoLinks) {
  EXPECT_EQ(links_of(import_text("r.csv", "id,text,Derived,Parent Type\nR,t,Yes,System\n")), Lines{});
}

TEST(Sheet, AHeadingMaySayWhatItsLinksEndAt) {
  const auto imported = import_text(
      "r.csv", "id,text,Parent Req ID,Derived From ID(s),Verified By (Test),Derived Requirement\nR,t,A,B,T,Yes\n");
  EXPECT_EQ(links_of(imported), (Lines{"R derive A", "R derive B", "T verify R"}));
}

TEST(Sheet, ATestThatTracesToARequirementVerifiesIt) {
  const std::string_view file = "id,text,type,traces to\nT,t,Test Case,R\nB,b,Block,R\nS,s,Safety,R\n";
  EXPECT_EQ(links_of(import_text("r.csv", file)), (Lines{"T verify R", "B implement R", "S derive R"}));
  EXPECT_EQ(links_of(import_text("r.csv", file, R"({"links": {"traces to": "derive"}})")).at(0), "T derive R");
}

TEST(Sheet, IdsLoseUnseenSpacesAndKeepParameters) {
  EXPECT_EQ(links_of(import_text("r.csv", "id,text,verified by\nR\u00A0,t,\"\u200Ba,\u00A0adds[1, 2],b \u00A0\"\n")),
            (Lines{"a verify R", "adds[1, 2] verify R", "b verify R"}));
}

TEST(Sheet, ACategoryOfRequirementsHidesNoneHoweverItIsWorded) {
  for (const std::string_view file :
       {"id,type,text\nR,Test,\"It shall, if hot, stop\"", "id,type,text\nR,Component,\"It shall\nstop\"",
        "id,type,text\nR,Component,Must stop early", "id,type,text\nR,Test,It SHALL\u00A0stop",
        "id,type,title\nR,Test,It shall stop", "id,type,text,formal\nR,Component,Low,level < 5"}) {
    EXPECT_EQ(import_text("r.csv", file)->items.at(0).kind, ItemKind::requirement) << file;
  }
  EXPECT_EQ(import_text("r.csv", "id,type,text\nR,Note,A shallow mustard pot")->items.at(0).kind,
            ItemKind::informational);
}

TEST(Sheet, ReadsLinkSheets) {
  const auto imported =
      import_text("l.csv", "Type,From,To,Note\nVerify,\"a, b\",R1;R2,\nimplemented by,R1,C,why\nverfy,t,R1,\n");
  EXPECT_EQ(links_of(imported), (Lines{"a, b verify R1", "a, b verify R2", "C implement R1", "t other R1"}));
  EXPECT_EQ(attribute_of(imported->links.at(2).attributes, "Note"), "why");
  EXPECT_EQ(first_problem(imported), "unknown-link-type@4:7");
  EXPECT_EQ(links_of(import_text("l.csv", "Requirement,Test\nR1,t\n")), Lines{"t verify R1"});
  EXPECT_EQ(links_of(import_text("l.csv", "from,to\nt,R1\n", R"({"default_link": "verify"})")), Lines{"t verify R1"});
  EXPECT_EQ(items_of(import_text("r.csv", "id,text,source,target\nR1,t,memo,v2\n")), Lines{"R1 requirement: t"});
}

TEST(Sheet, AFolderNamesTheDocumentsThatItDoesNotGive) {
  const ScratchDir folder;
  folder.write("r.csv", "id,text\nR,t\n");
  folder.write("old.XLS", "");
  folder.write("formal.fretish", "");
  const auto imported = import_file(folder.path());
  EXPECT_EQ(items_of(imported), Lines{"R requirement: t"});
  EXPECT_EQ(codes_of(imported), (Lines{"files-passed-over", "files-passed-over"}));
}

TEST(Sheet, FollowsAMapping) {
  const auto imported =
      import_text("r.csv", "Nr,Wortlaut,Text,Art,Geprüft von,Parent\n1,Halt,x,Titel,t,p\n2,Los,y,,,\n", R"({
      "id": "Nr", "text": ["Satz", "Wortlaut"], "formal": "Text", "kind": "Art", "kinds": {"Titel": "heading"},
      "default_kind": "need", "links": {"Geprüft von": "verify reversed", "Parent": "none"}, "id_prefix": "N-",
      "aliases": {"t": "Suite.t"}})");
  EXPECT_EQ(items_of(imported), (Lines{"N-1 heading: Halt", "N-2 need: Los"}));
  EXPECT_EQ(imported->items.at(1).formal, "y");
  EXPECT_EQ(links_of(imported), Lines{"Suite.t verify N-1"});
}

TEST(Sheet, NamesEachMistakeAndItsPlace) {
  struct Row {
    std::string_view file, mapping, problem;
    bool ok;
  };
  constexpr Row rows[] = {
      {"a,b\n1,2\n", "{}", "no-header@1:0", false},
      {"id,text\nR1,a\n", R"({"formal": "FRET"})", "missing-field@1:0", false},
      {"id,text,Text\nR1,a,b\n", "{}", "duplicate-column@1:9", false},
      {"id,text\nR1,a\nR1,b\n", "{}", "duplicate-id@3:1", false},
      {"id,text\n,It shall stop.\n", "{}", "missing-id@2:0", false},
      {"id,text\n,Brakes\n", "{}", "missing-id@2:0", true},
      {"id,text\nR1,a\nid,text\n", "{}", "repeated-header@3:0", true},
      {"id,text\nR1,a, b\n", "{}", "ragged-row@2:7", false},
      {"R0,It shall stop.\nid,text\nR1,a\n", "{}", "above-header@1:0", true},
      {"id,text\n", "{}", "no-rows@1:0", true},
      {"id,text\nR1,a\n```\n", "{}", "missing-id@3:0", true},
      {"id,text,Tests\nR1,a,t\n", R"({"links": {"Test": "verify"}})", "unused-setting@0:0", true},
      {"type,from,to\nverfy,t,R1\n", "{}", "unknown-link-type@2:7", false},
      {"from,to\na,b\n", "{}", "missing-column@1:0", false},
      {"type,from,to\nverify,t,\n", "{}", "missing-end@2:0", false},
  };
  for (const Row& row : rows) {
    const auto imported = import_text("r.csv", row.file, row.mapping);
    EXPECT_EQ(first_problem(imported), row.problem) << row.file;
    EXPECT_EQ(imported.ok(), row.ok) << row.file;
  }
  EXPECT_FALSE(import_text("r.csv", "id,text\nR1,a\nR2,\"cut of").has_value());
}

TEST(Sheet, CountsRepeatedDiagnosticsButListsEveryOmission) {
  std::string file = "id,text\n";
  for (int row = 0; row < 50; ++row) file += ",remark\n";
  const auto imported = import_text("r.csv", file);
  EXPECT_EQ(imported->omitted.size(), 50U);
  EXPECT_EQ(imported.diagnostics().size(), max_like_import_diagnostics + 1);
  EXPECT_EQ(imported.diagnostics().back().message, "30 more like those above");
}

TEST(Mapping, NamesEachMistakeAndItsPlace) {
  const std::pair<std::string_view, std::string_view> rows[] = {
      {R"({"formel": "x"})", "unknown-key@1:2"},
      {R"({"links": {"a": "nest"}})", "bad-mapping@1:17"},
      {R"({"id_patterns": "SR-\\d+"})", "bad-mapping@1:17"},
  };
  for (const auto& row : rows) EXPECT_EQ(first_problem(attempt([&] { mapping_of(row.first); })), row.second);
}

}  // namespace warrant::test
