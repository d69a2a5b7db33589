#include <cmath>

#include <warrant/support/json.hpp>
#include <warrant/support/json_writer.hpp>

#include "common/environment.hpp"

namespace warrant::test {

TEST(Json, EveryValueKnowsItsPlaceAndText) {
  const Json root =
      parse_json(Source("p", "{\"a\": [-1.5e3, true],\n \"b\": \"x\\\"y\\\\\", // note\n \"c\":7}")).value();
  EXPECT_EQ(root.at("a").raw_text(), "[-1.5e3, true]");
  EXPECT_EQ(root.at("a").elements()[0].raw_text(), "-1.5e3");
  EXPECT_EQ(root.at("a").elements()[1].where(), (Location{"p", 1, 16}));
  EXPECT_EQ(root.at("b").string(), "x\"y\\");
  EXPECT_EQ(root.at("b").where(), (Location{"p", 2, 7}));
  EXPECT_EQ(root.at("c").key_where(), (Location{"p", 3, 2}));
  EXPECT_EQ(root.at("c").source_text().text, "7");
}

TEST(Json, RefusesWithAPlace) {
  const auto problem = [](std::string text) { return first_problem(parse_json(Source("p", std::move(text)))); };
  EXPECT_EQ(problem("{\"a\": 1,\n \"a\": 2}"), "duplicate-key@2:2");
  EXPECT_EQ(problem("[1,\n]"), "bad-json@2:1");
  EXPECT_EQ(problem(""), "bad-json@1:1");
  EXPECT_EQ(problem(std::string(100000, '[')), "too-deep@1:257");
  const Json root = parse_json(Source("p", R"({"stpo": 1})")).value();
  const Result<> checked = attempt([&] { root.allow_only({"stop"}); });
  EXPECT_EQ(first_problem(checked), "unknown-key@1:2");
  EXPECT_EQ(checked.diagnostics()[0].hint, "did you mean 'stop'?");
}

TEST(JsonWriter, KeepsAnyTextAsText) {
  JsonWriter json;
  json.object(
      [&] { json.field("a\"", "\\\n\x01\xFF\u00e9").field("n", std::vector{0.1, std::nan("")}).field("t", true); });
  EXPECT_EQ(std::move(json).text(), "{\"a\\\"\":\"\\\\\\n\\u0001\\ufffd\u00e9\",\"n\":[0.1,null],\"t\":true}");
}

}  // namespace warrant::test
