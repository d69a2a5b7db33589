#include <warrant/archive/xml.hpp>

#include "common/environment.hpp"

namespace warrant::test {
namespace {

std::string xml_problem(std::string_view text) {
  return first_problem(attempt([&] { const XmlDocument document("x.xml", std::string(text)); }));
}

std::string nested_elements(std::size_t depth) {
  std::string text;
  for (std::size_t level = 0; level < depth; ++level) text += "<a>";
  for (std::size_t level = 0; level < depth; ++level) text += "</a>";
  return text;
}

}  // namespace

TEST(Xml, ResolvesNamespacesByUri) {
  const XmlDocument document("x.xml", R"(<p:root xmlns:p="one" xmlns:q="one" xmlns:r="two" r:id="7" id="8">
    <item n="0"/><p:item n="1"/><r:item n="0"/><q:item n="2"/><p:item xmlns:p="two" n="0"/>
    <item xmlns="one" n="3"/><item n="0"/></p:root>)");
  const XmlElement root = document.root();
  EXPECT_EQ(root.name(), "root");
  EXPECT_EQ(root.namespace_uri(), "one");
  EXPECT_EQ(root.attribute("two", "id"), "7");
  EXPECT_EQ(root.attribute("id"), "8");
  std::string numbers;
  for (const XmlElement item : root.children("item")) numbers += item.attribute("n");
  EXPECT_EQ(numbers, "123");
  EXPECT_EQ(root.child("none").child("deeper").text(), "");
}

TEST(Xml, KeepsTextWholeAndKnowsItsPlace) {
  const XmlDocument document("x.xml", "<a> é&lt;<!-- & --><![CDATA[&b]]>&#x41;\r\n é<b/> <c> </c></a>");
  EXPECT_EQ(document.root().text(), " é<&bA\n é");
  EXPECT_EQ(document.root().child("b").tail(), " ");
  EXPECT_EQ(document.root().child("c").text(), " ");
  EXPECT_EQ(document.where(document.root().child("b")), (Location{"x.xml", 2, 3}));
}

TEST(Xml, ReadsTheEncodingThatIsDeclared) {
  using namespace std::string_literals;
  for (const std::string& bytes : {"\xEF\xBB\xBF<a>\xC3\xA9</a>"s, "\xFF\xFE<\0a\0>\0\xE9\0<\0/\0a\0>\0"s,
                                   "<?xml version='1.0' encoding='ISO-8859-1'?><a>\xE9</a>"s}) {
    EXPECT_EQ(XmlDocument("x.xml", bytes).root().text(), "é");
  }
}

TEST(Xml, RefusesWhatIsNotWellFormed) {
  const std::pair<std::string_view, std::string_view> rows[] = {
      {"", "bad-xml@1:1"},
      {"<a>\n<b></a>", "bad-xml@2:6"},
      {"<a/>\n<a/>", "bad-xml@2:1"},
      {"<a/>rest", "bad-xml@1:5"},
      {"<a/>x", "bad-xml@1:5"},
      {"<a>R&D</a>", "bad-xml@1:5"},
      {"<a><!-- & -->&nbsp;</a>", "bad-xml@1:14"},
      {"<a>x&#0;y</a>", "bad-xml@1:5"},
      {"<a><b c='1' c='2'/></a>", "bad-xml@1:4"},
      {"<a>\xE9</a>", "not-utf8@1:4"},
      {"<!DOCTYPE a [<!ENTITY e SYSTEM 'other.txt'>]><a>&e;</a>", "xml-entity@1:11"},
      {"<!DOCTYPE a SYSTEM 'a.dtd'><a/>", "none"},
  };
  for (const auto& [text, problem] : rows) EXPECT_EQ(xml_problem(text), problem) << text;
}

TEST(Xml, RefusesEveryTruncation) {
  const std::string_view whole = "<?xml version='1.0'?><a b='c'><!-- d --><e>f&amp;<![CDATA[g]]></e><h/></a>";
  EXPECT_EQ(xml_problem(whole), "none");
  for (std::size_t size = 0; size < whole.size(); ++size) EXPECT_NE(xml_problem(whole.substr(0, size)), "none") << size;
}

TEST(Xml, LimitsNesting) {
  EXPECT_EQ(xml_problem(nested_elements(max_xml_depth)), "none");
  EXPECT_EQ(xml_problem(nested_elements(500'000)), "too-deep@1:" + std::to_string(3 * max_xml_depth + 1));
}

}  // namespace warrant::test
