#include <warrant/archive/zip.hpp>
#include <warrant/links/suspect.hpp>

#include "interchange/imported.hpp"

namespace warrant::test {
namespace {

std::string simulink_file(std::string_view type, std::string_view content) {
  const ZipMember data{"slrequirements/data.xml",
                       fmt::format("<MF0><datamodel.{0} uuid='set'>{1}</datamodel.{0}></MF0>", type, content)};
  return pack_zip({&data, 1});
}

std::string set_item(int sid, std::string_view fields, std::string_view type = "MwRequirement") {
  return fmt::format("<items type='datamodel.{0}' uuid='u{1}'><sid>{1}</sid>{2}</items>", type, sid, fields);
}

std::string link_set(std::string_view artifact, std::string_view domain, std::string_view id, std::string_view type,
                     int sid, int revision = 2) {
  return simulink_file(
      "LinkSet",
      fmt::format("<artifactUri>C:\\work\\{}</artifactUri><domain>linktype_rmi_{}</domain><items uuid='i'><id>{}</id>"
                  "<outgoingLinks uuid='l'><typeName>{}</typeName><dest uuid='d'><artifactId>{}</artifactId>"
                  "<artifactUri>..\\reqs\\System.slreqx</artifactUri><domain>linktype_rmi_slreq</domain>"
                  "<linkedVersion>{}</linkedVersion></dest></outgoingLinks></items><links uuid='l'/>",
                  artifact, domain, id, type, sid, revision));
}

std::string system_set() {
  return simulink_file("RequirementSet", set_item(1, "<customId>SR-9</customId><revision>2</revision>") +
                                             set_item(9, "<customId>SR-1</customId><revision>2</revision>"));
}

}  // namespace

TEST(Simulink, ReadsTheTreeOfASet) {
  const auto imported = import_text(
      "S.slreqx",
      simulink_file(
          "RequirementSet",
          set_item(1, "<customId>R1</customId><summary>Stop</summary><typeName>Functional</typeName>") +
              set_item(
                  2,
                  "<summary>Brakes</summary><typeName>Container</typeName><children uuid='u3'/><children uuid='u1'/>") +
              set_item(3, "<summary>Why</summary><typeName>Informational</typeName><children uuid='u4'/>") +
              set_item(4, "<summary>Because</summary><typeName>Functional</typeName>") +
              set_item(5, "<description>Bought in</description>", "Justification") +
              "<groups uuid='g'><items uuid='u1'/></groups><rootItems uuid='u2'/><rootItems uuid='u5'/>"));
  EXPECT_EQ(items_of(imported), (Lines{"S#2 heading: Brakes", "S#3 informational: Why (under S#2)",
                                       "S#4 informational: Because (under S#3)", "R1 requirement: Stop (under S#2)",
                                       "S#5 justification: Bought in"}));
}

TEST(Simulink, FlattensHtmlButNotTextThatOnlyHasBrackets) {
  const std::pair<std::string_view, std::string_view> rows[] = {
      {"<!DOCTYPE HTML><html><head><style>p { height: 1px; }</style></head><body><p "
       "a='>'>200</p><p>a</p></body></html>",
       "200 a"},
      {"<div class=W><!-- <p>x</p> -->5&nbsp;&deg;C &le; t &lt; 9 &#x41;&yuml; R&D &odd;</div>",
       "5 °C ≤ t < 9 Aÿ R&D &odd;"},
      {"<speed> stays < 5\nand > 1", "<speed> stays < 5\nand > 1"},
  };
  for (const auto& [description, text] : rows) {
    const std::string item = set_item(1, fmt::format("<description><![CDATA[{}]]></description>", description));
    EXPECT_EQ(import_text("S.slreqx", simulink_file("RequirementSet", item))->items.at(0).text, text);
  }
}

TEST(Simulink, ResolvesLinksBySidInASetBesideThem) {
  const ScratchDir folder;
  const std::string links = folder.write("Plant~mdl.slmx", link_set("Plant.slx", "simulink", ":7", "Implement", 9));
  EXPECT_EQ(links_of(import_file(links)), Lines{"Plant:7 implement System#9"});
  EXPECT_EQ(codes_of(import_file(links)), Lines{"missing-set"});

  folder.write("System.slreqx", system_set());
  const auto imported = import_file(links);
  EXPECT_EQ(links_of(imported), Lines{"Plant:7 implement SR-1"});
  EXPECT_EQ(codes_of(imported), Lines{});
  EXPECT_EQ(imported->items.size(), 0U);
  EXPECT_EQ(imported->files.size(), 2U);
  EXPECT_EQ(imported->mentioned.at(0).kind, ItemKind::element);
}

TEST(Simulink, TurnsDeriveLinksRoundAndMarksOutdatedOnes) {
  const ScratchDir folder;
  folder.write("a/Needs~slreqx.slmx", link_set("Needs.slreqx", "slreq", "1", "Derive", 1, 1));
  folder.write("a/Needs.slreqx", simulink_file("RequirementSet", set_item(1, "<customId>N-1</customId>")));
  folder.write("a/Tests~mldatx.slmx", link_set("Tests.mldatx", "testmgr", "c0de", "Verify", 5));
  folder.write("b/System.slreqx", system_set());
  const auto imported = import_file(folder.path());
  EXPECT_EQ(links_of(imported), (Lines{"SR-9 derive N-1", "Tests:c0de verify System#5"}));
  EXPECT_EQ(attribute_of(imported->links.at(0).attributes, outdated_attribute),
            "'SR-9' was linked at revision 1 and is now at revision 2");
  EXPECT_EQ(codes_of(imported), (Lines{"outdated-link", "dangling-reference"}));
}

TEST(Simulink, RefusesABrokenSet) {
  for (const std::string& content :
       {set_item(1, "<children uuid='none'/>"), set_item(1, "") + "<items uuid='v'><sid>1</sid></items>"}) {
    EXPECT_EQ(codes_of(import_text("S.slreqx", simulink_file("RequirementSet", content))), Lines{"bad-simulink"});
  }
  EXPECT_EQ(codes_of(import_text("S.slreqx", system_set().substr(0, 100))), Lines{"bad-archive"});
}

}  // namespace warrant::test
