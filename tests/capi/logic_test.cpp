#include <cstring>

#include <gmock/gmock.h>

#include <warrant/c/logic.h>

#include "common/environment.hpp"

namespace warrant::test::logic_c {

warrant_document document(const char* text, int notation = WARRANT_NOTATION_FRETISH, const char* id = nullptr) {
  return {text, std::strlen(text), "pump.fretish", id, notation};
}

TEST(CSpecification, ListsEachKindOfRequirement) {
  const warrant_document documents[] = {
      document("constant limit = 3\nA: \"It is quiet.\"\nB: the pump shall always\n"),
      document("the valve shall within limit ticks satisfy shut", WARRANT_NOTATION_FRETISH, "C"),
      document("H (a -> Y b)", WARRANT_NOTATION_MTL, "D")};
  warrant_specification* specification = nullptr;
  ASSERT_EQ(warrant_specification_parse(documents, 3, nullptr, &specification, nullptr), WARRANT_OK);
  ASSERT_EQ(warrant_specification_count(specification), 4U);
  EXPECT_EQ(warrant_specification_meaning(specification, 0), WARRANT_MEANING_PROSE);
  EXPECT_EQ(warrant_specification_meaning(specification, 1), WARRANT_MEANING_MISTAKEN);
  EXPECT_EQ(warrant_specification_meaning(specification, 2), WARRANT_MEANING_FRETISH);
  EXPECT_EQ(warrant_specification_meaning(specification, 3), WARRANT_MEANING_MTL);
  EXPECT_STREQ(warrant_specification_id(specification, 2), "C");
  EXPECT_STREQ(warrant_specification_component(specification, 2), "valve");
  EXPECT_STREQ(warrant_specification_text(specification, 3), "H (a -> Y b)");
  EXPECT_EQ(warrant_specification_id(specification, 4), nullptr);
  warrant_specification_free(specification);
}

TEST(CSpecification, ReportsWhatTheCommandPrints) {
  const ScratchDir scratch;
  const std::string path = scratch.write("a.fretish", "A: the pump shall satisfy a\nB: the fan shall satisfy (b\n");
  const char* const paths[] = {path.c_str()};
  const char* const components[] = {"fan"};
  warrant_specification_options options{};
  options.struct_size = sizeof options;
  options.components = components;
  options.component_count = 1;
  warrant_specification* specification = nullptr;
  warrant_report* report = nullptr;
  ASSERT_EQ(warrant_specification_load(paths, 1, &options, &specification, nullptr), WARRANT_OK);
  ASSERT_EQ(warrant_specification_report(specification, &report, nullptr), WARRANT_OK);
  EXPECT_EQ(warrant_report_json(report) + std::string("\n"),
            run_warrant({"parse", path, "--component", "fan", "--json"}).out);
  EXPECT_EQ(warrant_report_exit_code(report), 2);
  EXPECT_STREQ(warrant_specification_id(specification, 0), "B");
  warrant_report_free(report);
  warrant_specification_free(specification);
}

TEST(CSpecification, OneSentenceWithAMistakeIsAnError) {
  warrant_specification* specification = nullptr;
  warrant_error* error = nullptr;
  EXPECT_EQ(
      warrant_specification_from_text("the pump shall satisfy a &", WARRANT_NOTATION_FRETISH, &specification, &error),
      WARRANT_E_INPUT);
  EXPECT_EQ(specification, nullptr);
  EXPECT_THAT(warrant_error_message(error), testing::HasSubstr("1:27: error[missing-operand]"));
  warrant_error_free(error);
  ASSERT_EQ(warrant_specification_from_text("F a", WARRANT_NOTATION_MTL, &specification, nullptr), WARRANT_OK);
  EXPECT_STREQ(warrant_specification_id(specification, 0), "R");
  warrant_specification_free(specification);
}

TEST(CSpecification, RefusesMisuseAndInputThatIsNoText) {
  warrant_specification* out = nullptr;
  const auto status_of = [&](const warrant_document& one) {
    return warrant_specification_parse(&one, 1, nullptr, &out, nullptr);
  };
  EXPECT_EQ(status_of(document("A: a", 7)), WARRANT_E_ARGUMENT);
  EXPECT_EQ(status_of(document("[]", WARRANT_NOTATION_FRET_EXPORT, "A")), WARRANT_E_ARGUMENT);
  EXPECT_EQ(status_of({nullptr, 1, nullptr, nullptr, 0}), WARRANT_E_ARGUMENT);
  EXPECT_EQ(status_of(document("A: \xFF")), WARRANT_E_INPUT);
  EXPECT_EQ(status_of(document("# nothing")), WARRANT_E_INPUT);
  EXPECT_EQ(warrant_specification_parse(nullptr, 1, nullptr, &out, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_specification_load(nullptr, 1, nullptr, &out, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_specification_from_text(nullptr, 0, &out, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_specification_from_text("a", 1, nullptr, nullptr), WARRANT_E_ARGUMENT);
  warrant_report* report = nullptr;
  EXPECT_EQ(warrant_specification_report(nullptr, &report, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_specification_count(nullptr), 0U);
  EXPECT_EQ(warrant_specification_text(nullptr, 0), nullptr);
  warrant_specification_free(nullptr);
}

}  // namespace warrant::test::logic_c
