#include <array>

#include <warrant/support/execution.hpp>
#include <warrant/support/hash.hpp>
#include <warrant/support/source.hpp>
#include <warrant/support/text.hpp>

#include "common/environment.hpp"

namespace warrant::test {

TEST(Source, CountsColumnsInCharactersAndUnderlinesTheSpan) {
  const Source source("a.mtl", "first\r\nx \u2264 limit\n");
  EXPECT_EQ(to_string(source.error({13, 18}, "unknown-name", "no such name", "declare it")),
            "a.mtl:2:5: error[unknown-name]: no such name\n"
            "   2 | x \u2264 limit\n"
            "     |     ^~~~~\n"
            "hint: declare it\n");
}

TEST(Source, PlacesEmbeddedTextInItsFile) {
  const Source source(SourceText{std::string(1000, 'x') + "\nb", {"p.json", 7, 20}});
  EXPECT_EQ(source.locate(600), (Location{"p.json", 7, 620}));
  EXPECT_EQ(source.locate(1001), (Location{"p.json", 8, 1}));
}

TEST(Text, SuggestsOnlyCloseNames) {
  const std::array known{"Gravity_g", "QCReject", "REQ-10"};
  EXPECT_EQ(did_you_mean("gravty_g", known), "did you mean 'Gravity_g'?");
  EXPECT_EQ(did_you_mean("REQ-1O", known), "did you mean 'REQ-10'?");
  EXPECT_EQ(did_you_mean("pressure", known), "");
}

TEST(Text, MatchesWildcards) {
  EXPECT_TRUE(matches_wildcard("cell*.vat.*", "cell12.vat.T"));
  EXPECT_TRUE(matches_wildcard("*", ""));
  EXPECT_FALSE(matches_wildcard("a*a", "a"));
  EXPECT_FALSE(matches_wildcard("cell", "cell1"));
}

TEST(Text, ReadsOnlyWholeFiniteNumbers) {
  EXPECT_EQ(parse_number("+1.5e3"), 1500.0);
  for (const char* text : {"", "1,5", "nan", "inf", "1e999", "+-1", "1 "}) EXPECT_FALSE(parse_number(text)) << text;
}

TEST(Hash, MatchesThePublishedValueAndKeepsFieldsApart) {
  EXPECT_EQ(to_string(hash_of("")), "99aa06d3014798d86001c324468d497f");
  EXPECT_EQ(parse_hash("99aa06d3014798d86001c324468d497f"), hash_of(""));
  EXPECT_NE(Hasher().add("ab").add("c").hash(), Hasher().add("a").add("bc").hash());
}

TEST(Shard, CountsFromOne) {
  EXPECT_EQ(parse_shard("2/4")->index, 2U);
  for (const char* text : {"0/4", "5/4", "1", "1/0", "a/b"}) EXPECT_FALSE(parse_shard(text).ok()) << text;
}

}  // namespace warrant::test
