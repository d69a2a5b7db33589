#include <warrant/archive/zip.hpp>

#include "interchange/imported.hpp"

namespace warrant::test {
namespace {

/// The parts of a ReqIF document. Attributes and types have their names for identifiers.
struct ReqifParts {
  std::string objects;
  std::string relations;
  std::string hierarchy;
  std::string types;
  std::string extensions;

  [[nodiscard]] std::string text() const {
    std::string definitions;
    for (const char* name : {"ReqIF.ForeignID", "ReqIF.Text", "ReqIF.ChapterName", "ReqIF.ForeignDeleted", "Rule"}) {
      definitions += fmt::format("<ATTRIBUTE-DEFINITION-STRING IDENTIFIER='{0}' LONG-NAME='{0}'/>", name);
    }
    return fmt::format(
        "<REQ-IF xmlns='http://www.omg.org/spec/ReqIF/20110401/reqif.xsd' xmlns:x='http://www.w3.org/1999/xhtml'>"
        "<CORE-CONTENT><REQ-IF-CONTENT><SPEC-TYPES><SPEC-OBJECT-TYPE IDENTIFIER='plain'><SPEC-ATTRIBUTES>{}"
        "</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE>{}</SPEC-TYPES>\n<SPEC-OBJECTS>{}</SPEC-OBJECTS>\n"
        "<SPEC-RELATIONS>{}</SPEC-RELATIONS>\n<SPECIFICATIONS><SPECIFICATION LONG-NAME='Module'><CHILDREN>{}</CHILDREN>"
        "</SPECIFICATION></SPECIFICATIONS></REQ-IF-CONTENT></CORE-CONTENT><TOOL-EXTENSIONS><REQ-IF-TOOL-EXTENSION>{}"
        "</REQ-IF-TOOL-EXTENSION></TOOL-EXTENSIONS></REQ-IF>",
        definitions, types, objects, relations, hierarchy, extensions);
  }

  [[nodiscard]] Result<Imported> import(std::string_view mapping = "{}") const {
    return import_text("m.reqif", text(), mapping);
  }
};

std::string string_value(std::string_view name, std::string_view value) {
  return fmt::format(
      "<ATTRIBUTE-VALUE-STRING THE-VALUE='{}'><DEFINITION><R>{}</R></DEFINITION></ATTRIBUTE-VALUE-STRING>", value,
      name);
}

std::string spec_object(std::string_view identifier, std::string_view values, std::string_view type = "plain") {
  return fmt::format("<SPEC-OBJECT IDENTIFIER='{}'><TYPE><R>{}</R></TYPE><VALUES>{}</VALUES></SPEC-OBJECT>", identifier,
                     type, values);
}

std::string worded_object(std::string_view identifier, std::string_view id, std::string_view text = "t",
                          std::string_view more = {}) {
  return spec_object(identifier,
                     string_value("ReqIF.ForeignID", id) + string_value("ReqIF.Text", text) + std::string(more));
}

std::string spec_relation(std::string_view source, std::string_view type, std::string_view target) {
  return fmt::format(
      "<SPEC-RELATION><SOURCE><R>{}</R></SOURCE><TARGET><R>{}</R></TARGET><TYPE><R>{}</R></TYPE></SPEC-RELATION>",
      source, target, type);
}

std::string spec_type(std::string_view of, std::string_view name) {
  return fmt::format("<SPEC-{0}-TYPE IDENTIFIER='{1}' LONG-NAME='{1}'/>", of, name);
}

std::string spec_node(std::string_view identifier, std::string_view children = {}) {
  return fmt::format("<SPEC-HIERARCHY><OBJECT><R>{}</R></OBJECT><CHILDREN>{}</CHILDREN></SPEC-HIERARCHY>", identifier,
                     children);
}

}  // namespace

TEST(Reqif, FollowsTheHierarchyAndReportsWhatIsOutsideIt) {
  const ReqifParts file{.objects = worded_object("c", "R3") + worded_object("b", "R2") + worded_object("a", "R1") +
                                   worded_object("gone", "R2", "t", string_value("ReqIF.ForeignDeleted", "true")),
                        .hierarchy = spec_node("a", spec_node("gone", spec_node("b")) + spec_node("missing"))};
  const auto imported = file.import();
  EXPECT_EQ(items_of(imported), (Lines{"R1 requirement: t", "R2 requirement: t (under R1)", "R3 requirement: t"}));
  EXPECT_EQ(imported->items.at(0).set, "Module");
  EXPECT_EQ(codes_of(imported), (Lines{"dangling-reference", "deleted-object", "outside-hierarchy"}));
  EXPECT_EQ(imported->omitted.size(), 1U);
}

TEST(Reqif, AnObjectUnderTwoRequirementsCountsForBoth) {
  const ReqifParts file{.objects = worded_object("a", "A") + worded_object("b", "B") + worded_object("c", "C"),
                        .hierarchy = spec_node("a", spec_node("c")) + spec_node("b", spec_node("c"))};
  EXPECT_EQ(file.import()->items.at(1).parent, "A");
  EXPECT_EQ(links_of(file.import()), Lines{"C refine B"});
}

TEST(Reqif, FlattensXhtml) {
  const std::pair<std::string_view, std::string_view> rows[] = {
      {"<x:p>a</x:p><x:p>b<x:br/>c</x:p>", "a b c"},
      {"un<x:b>done</x:b> <x:i>now</x:i>\n &lt;5", "undone now <5"},
      {"<x:table><x:tr><x:td>1</x:td><x:td>2</x:td></x:tr></x:table>", "1 2"},
      {"<x:object data='a.ole'><x:object data='a.png'>Figure</x:object></x:object>", "Figure"},
      {"10<x:sup>-3</x:sup> m<x:sup>2</x:sup>, 1<x:sup>st</x:sup>", "10^-3 m2, 1st"},
  };
  for (const auto& [xhtml, text] : rows) {
    const ReqifParts file{
        .objects = spec_object("a", fmt::format("<ATTRIBUTE-VALUE-XHTML><DEFINITION><R>ReqIF.Text</R></DEFINITION>"
                                                "<THE-VALUE><x:div>{}</x:div></THE-VALUE></ATTRIBUTE-VALUE-XHTML>",
                                                xhtml))};
    EXPECT_EQ(file.import()->items.at(0).text, text);
  }
}

TEST(Reqif, AChapterNameMarksAHeadingOnlyWhereNoTypeDoes) {
  ReqifParts file{.objects = spec_object("a", string_value("ReqIF.ChapterName", "Brakes")) +
                             spec_object("b", string_value("ReqIF.ChapterName", "Doors"), "Heading")};
  EXPECT_EQ(items_of(file.import()), (Lines{"a heading: Brakes", "b heading: Doors"}));
  file.types = spec_type("OBJECT", "Heading");
  EXPECT_EQ(items_of(file.import()), (Lines{"a requirement: Brakes", "b heading: Doors"}));
}

TEST(Reqif, NoItemKeepsAnIdThatAnotherHas) {
  const auto imported =
      ReqifParts{.objects = worded_object("a", "1") + worded_object("b", "1") + worded_object("c", "2")}.import(
          R"({"id_prefix": "M-"})");
  EXPECT_EQ(items_of(imported), (Lines{"M-a requirement: t", "M-b requirement: t", "M-2 requirement: t"}));
  EXPECT_EQ(attribute_of(imported->items.at(1).attributes, "Shared ID"), "1");
  EXPECT_EQ(codes_of(imported).front(), "duplicate-id");
}

TEST(Reqif, ModulesThatEachCountFromOneQualifyTheirIds) {
  std::string other = ReqifParts{.objects = worded_object("b", "1"), .hierarchy = spec_node("b")}.text();
  other.replace(other.find("Module"), 6, "Other");
  const ZipMember members[] = {
      {"a.reqif", ReqifParts{.objects = worded_object("a", "1"), .hierarchy = spec_node("a")}.text()},
      {"b.reqif", other}};
  EXPECT_EQ(items_of(import_text("m.reqifz", pack_zip(members))),
            (Lines{"Module:1 requirement: t", "Other:1 requirement: t"}));
}

TEST(Reqif, GivesRelationsTheirMeaningAndKeepsThoseThatDangle) {
  const ReqifParts file{.objects = worded_object("a", "A") + worded_object("b", "B") + spec_object("c", "", "Block"),
                        .relations = spec_relation("b", "oslc_rm:satisfies", "a") +
                                     spec_relation("a", "Satisfied By", "c") + spec_relation("a", "mentions", "far"),
                        .types = spec_type("RELATION", "oslc_rm:satisfies") + spec_type("RELATION", "Satisfied By") +
                                 spec_type("RELATION", "mentions") + spec_type("OBJECT", "Block")};
  EXPECT_EQ(links_of(file.import()), (Lines{"B derive A", "c implement A", "A other far"}));
  EXPECT_EQ(file.import()->links.at(2).label, "mentions");
  EXPECT_EQ(links_of(file.import(R"({"links": {"mentions": "verify reversed"}})")).at(2), "far verify A");
}

TEST(Reqif, ATestThatTracesToARequirementVerifiesIt) {
  const ReqifParts file{.objects = worded_object("a", "A") + spec_object("t", "", "Test Case"),
                        .relations = spec_relation("t", "Traces To", "a"),
                        .types = spec_type("RELATION", "Traces To") + spec_type("OBJECT", "Test Case")};
  EXPECT_EQ(links_of(file.import()), Lines{"t verify A"});
}

TEST(Reqif, TakesFieldsFromMappedAttributes) {
  const ReqifParts file{.objects = worded_object("a", "A", "t", string_value("Rule", "always ok"))};
  EXPECT_EQ(file.import(R"({"formal": "rule"})")->items.at(0).formal, "always ok");
  EXPECT_EQ(file.import(R"({"id": []})")->items.at(0).id, "a");
  EXPECT_EQ(file.import(R"({"formal": "Rules"})").diagnostics().at(0).hint, "did you mean 'Rule'?");
}

TEST(Reqif, JoinsTheTwoObjectsOfADoorsNextArtifact) {
  const ReqifParts file{
      .objects = worded_object("core", "7") + worded_object("use", "7") + worded_object("b", "8"),
      .relations = spec_relation("b", "", "core"),
      .hierarchy = spec_node("use") + spec_node("b"),
      .extensions =
          "<rm:ARTIFACT-EXTENSIONS xmlns:rm='http://www.ibm.com/rm'><rm:SPEC-OBJECT-EXTENSION><SPEC-OBJECT-REF>use"
          "</SPEC-OBJECT-REF><rm:CORE-SPEC-OBJECT-REF>core</rm:CORE-SPEC-OBJECT-REF></rm:SPEC-OBJECT-EXTENSION>"
          "</rm:ARTIFACT-EXTENSIONS>"};
  EXPECT_EQ(items_of(file.import()), (Lines{"7 requirement: t", "8 requirement: t"}));
  EXPECT_EQ(links_of(file.import()), Lines{"8 other 7"});
}

TEST(Reqif, ReadsTheDocumentsOfAnArchiveTogether) {
  std::vector<ZipMember> members = {
      {"sub\\links.reqif",
       ReqifParts{.objects = worded_object("b", "B"), .relations = spec_relation("b", "", "a")}.text()},
      {"figure.png", "not XML"},
      {"a.REQIF", ReqifParts{.objects = worded_object("a", "A") + worded_object("b", "B")}.text()}};
  const auto imported = import_text("m.reqifz", pack_zip(members));
  EXPECT_TRUE(imported.ok());
  EXPECT_EQ(imported->items.size(), 2U);
  EXPECT_EQ(links_of(imported), Lines{"B other A"});

  members[2].bytes = ReqifParts{.objects = worded_object("b", "B", "another text")}.text();
  EXPECT_EQ(first_problem(import_text("m.reqifz", pack_zip(members))), "duplicate-id@2:15");
  members[2].bytes.resize(100);
  const auto cut_off = import_text("m.reqifz", pack_zip(members));
  EXPECT_FALSE(cut_off.has_value());
  EXPECT_EQ(cut_off.diagnostics().at(0).where.file, "m.reqifz:a.REQIF");
}

TEST(Reqif, RefusesWhatBreaksTheFormat) {
  EXPECT_EQ(first_problem(ReqifParts{.objects = "<SPEC-OBJECT/>"}.import()), "bad-reqif@2:15");
  EXPECT_EQ(first_problem(ReqifParts{.relations = "<SPEC-RELATION/>"}.import()), "bad-reqif@3:17");
  EXPECT_EQ(first_problem(import_text("m.reqif", "<REQ-IF/>")), "bad-reqif@1:1");
  EXPECT_EQ(first_problem(import_text("m.reqif", "")), "bad-xml@1:1");
}

}  // namespace warrant::test
