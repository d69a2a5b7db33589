#include <algorithm>
#include <map>
#include <random>

#include <warrant/archive/zip.hpp>
#include <warrant/support/text.hpp>
#include <warrant/trade/study.hpp>

#include "common/environment.hpp"

namespace warrant::test {
namespace {

/// The last total of `rules`, or the first problem.
std::string rolled(const std::string& table, const std::string& rules, std::string_view variant = "") {
  const auto figures = attempt<std::vector<VariantFigure>>([&] {
    const TradeStudy study = read_trade_study(parse_json(Source("rules", '{' + rules + '}')).value());
    return roll_up(parse_components(table, "parts.csv").value(), variant, study.rules);
  });
  if (figures.ok()) return format_number(figures->back().value.value());
  const Diagnostic& problem = figures.diagnostics().front();
  return problem.where.file == "rules" ? problem.code : first_problem(figures);
}

std::string total(const std::string& formula) { return R"("totals": {"x": ")" + formula + "\"}"; }

const std::string cart =
    "id,parent,kind,mass,rate\n"
    "axle,,,,\n"
    "left,axle,wheel,2,0.5\n"
    "right,axle,Wheel,3,0.25\n"
    "seat,,trim,7,\n";

}  // namespace

TEST(RollUp, AggregatesRangeOverTheLeaves) {
  const std::map<std::string, std::string> rows{
      {"sum(mass)", "12"},
      {"mean(mass)", "4"},
      {"minimum(mass)", "2"},
      {"maximum(-mass)", "-2"},
      {"product(mass)", "42"},
      {"count()", "3"},
      {"count(mass > 2)", "2"},
      {"count(mass > 9)", "0"},
      {"sum(mass * rate, kind.wheel) / max(1, count(has(rate)))", "0.875"},
      {"sum(if has(rate) then rate else 1)", "1.75"},
      {"sum(rate)", "missing-value@5:0"},
      {"count(rate > 0)", "missing-value@5:0"},
      {"sum(kind)", "not-a-number@5:7"},
      {"sum(mass, mass > 9)", "empty-aggregate"},
      {"sum(1 / (mass - 2))", "not-finite"},
      {"min(1, sum(mass) / 0)", "not-finite"},
      {"sum(mass, kind.whell)", "unknown-name"},
      {"sum(mass / sum(mass))", "misplaced-aggregate"},
      {"sum(mass, rate)", "type"},
      {"sum()", "arguments"},
      {"mass", "unknown-name"},
  };
  for (const auto& [formula, value] : rows) EXPECT_EQ(rolled(cart, total(formula)), value) << formula;
}

TEST(RollUp, PropertiesClimbTheTreeAndGroupsGatherThem) {
  const std::string rules = R"-("properties": {"mass": {"leaf": "mass", "parent": "1 + sum(mass)"}},
    "groups": {"kinds": {"by": "kind", "properties": {"mass": "sum(mass)", "rest": "mass - maximum(mass)"}}},)-";
  EXPECT_EQ(rolled(cart, rules + total("sum(top.mass)")), "13");
  EXPECT_EQ(rolled(cart, rules + total("minimum(kinds.mass)")), "5");
  EXPECT_EQ(rolled(cart, rules + total("sum(kinds.rest, kinds.wheel)")), "2");
  EXPECT_EQ(rolled(cart, rules + total("sum(kinds.mass * mass)")), "unknown-name");
  EXPECT_EQ(rolled(cart + "bell,,,1,\n", rules + total("maximum(kinds.mass)")), "missing-value@6:0");
  EXPECT_EQ(rolled("id,parent,kind,mass\na,,k,\nb,a,k,1\n", rules + total("sum(kinds.mass)")), "counted-twice@3:5");
}

TEST(RollUp, AValueOnAParentIsNeverLeftOutInSilence) {
  const std::string table = "id,parent,kind,mass\nbox,,spare,4\nlid,box,,1\n";
  EXPECT_EQ(rolled(table, total("sum(mass)")), "ignored-value@2:12");
  EXPECT_EQ(rolled(table, total("count(kind.spare)")), "ignored-value@2:6");
  const std::string summed = R"-("properties": {"m": {"leaf": "mass", "parent": "sum(m)"}},)-";
  EXPECT_EQ(rolled(table, summed + total("sum(top.m)")), "ignored-value@2:12");
  const std::string added = R"-("properties": {"m": {"leaf": "mass", "parent": "mass + sum(m)"}},)-";
  EXPECT_EQ(rolled(table, added + total("sum(top.m)")), "5");
  EXPECT_EQ(rolled(table, added + total("sum(m)")), "ignored-value@2:12");
}

TEST(RollUp, AValueOnAPartIsNeverLeftOutInSilence) {
  const std::string table = "id,parent,mass,copies\nbox,,1,2\nlid,box,9,3\n";
  EXPECT_EQ(rolled(table, total("sum(top.mass)")), "ignored-value@3:9");
  const std::string flat = R"-("properties": {"m": "if has(mass) then mass else 0"},)-";
  EXPECT_EQ(rolled("id,parent,mass\nbox,,\nlid,box,9\n", flat + total("sum(top.m)")), "ignored-value@3:9");
  const std::string added = R"-("properties": {"m": {"leaf": "mass", "parent": "mass + sum(copies * m)"}},)-";
  EXPECT_EQ(rolled(table, added + total("sum(top.copies * top.m)")), "56");
  EXPECT_EQ(rolled(table, added + total("sum(top.mass)")), "ignored-value@3:9");
}

TEST(RollUp, RefusesATableThatIsNoTree) {
  const std::map<std::string, std::string> rows{{"a,,1\na,,2\n", "duplicate-id@3:1"},
                                                {"a,b,1\n", "unknown-parent@2:3"},
                                                {"a,a,1\n", "cycle@2:3"},
                                                {"ok,,1\nc,a,1\na,b,\nb,a,\n", "cycle@4:3"},
                                                {"a,,1\n,,1\n", "no-id@3:0"},
                                                {"a,,1\nGrand total,,1\n", "row-of-totals@3:1"},
                                                {"a,,1\nTotal mass,,1\n", "row-of-totals@3:1"},
                                                {"a,,1\nDrive subtotal,,1\n", "row-of-totals@3:1"},
                                                {"a,,NaN\n", "not-a-number@2:4"},
                                                {"", "no-components@1:0"}};
  for (const auto& [lines, problem] : rows)
    EXPECT_EQ(rolled("id,parent,mass\n" + lines, total("sum(mass)")), problem) << lines;
}

TEST(RollUp, DoesNotTakeATreeForAFlatList) {
  EXPECT_EQ(rolled("id,Parent ID,mass\nbox,,1\nlid,box,1\n", total("sum(mass)")), "missing-column@1:4");
  EXPECT_EQ(rolled("id,mass\n1,3\n1.1,1\n1.2,2\n", total("sum(mass)")), "missing-column@3:1");
  EXPECT_EQ(rolled("id,parent,mass\nM3,,1\nM3.5,,2\n", total("sum(mass)")), "3");
}

TEST(RollUp, KeepsTheVariantsApart) {
  const std::string table = "variant,id,mass\n*,frame,10\nA,motor,1\nB,motor,2\nb,fan,4\n";
  EXPECT_EQ(rolled(table, total("sum(mass)"), "A"), "11");
  EXPECT_EQ(rolled(table, total("sum(mass)"), "B"), "16");
  EXPECT_EQ(rolled(table, total("sum(mass)"), "C"), "no-components@1:0");
  EXPECT_EQ(rolled(table + ",fuse,1\n", total("sum(mass)"), "A"), "no-variant@6:0");
  EXPECT_EQ(first_problem(parse_components(table, "t", std::vector<std::string>{"A"})), "unknown-variant@4:1");
  EXPECT_EQ(first_problem(parse_components(table, "t", std::vector<std::string>{"A", "B", "C"})), "no-components@1:0");
}

TEST(RollUp, ReadsATableAsASpreadsheetSavesIt) {
  EXPECT_EQ(
      rolled("\xEF\xBB\xBFMass budget;;\r\n;;\r\nID;Parent;Dry mass\r\nbay;;\r\n a ;bay;1,5\r\n\r\nb;bay;2,25\r\n",
             total("sum(dry_mass)")),
      "3.75");
}

TEST(RollUp, ReadsAWorkbookAndDoesNotChooseBetweenItsSheets) {
  const auto part = [](const std::string& type, const std::string& target) {
    return "<Relationships><Relationship Id='r' Type='urn:/" + type + "' Target='" + target + "'/></Relationships>";
  };
  const auto workbook = [&](const std::string& sheets) {
    return pack_zip(
        std::vector<ZipMember>{{"_rels/.rels", part("officeDocument", "book.xml")},
                               {"_rels/book.xml.rels", part("worksheet", "sheet.xml")},
                               {"book.xml", "<workbook xmlns:r='urn:r'><sheets>" + sheets + "</sheets></workbook>"},
                               {"sheet.xml",
                                "<worksheet><sheetData><row><c t='str'><v>id</v></c><c t='str'><v>mass</v></c></row>"
                                "<row><c><v>1</v></c><c><v>0.10000000000000001</v></c></row>"
                                "<row><c><v>2</v></c><c><v>0.2</v></c></row></sheetData></worksheet>"}});
  };
  const std::string first = "<sheet name='Bus' r:id='r'/>";
  EXPECT_EQ(rolled(workbook(first), total("sum(mass)")), "0.3");
  EXPECT_EQ(rolled(workbook(first + "<sheet name='Payload' r:id='r'/>"), total("sum(mass)")), "several-sheets@0:0");
}

// The reference counts thousandths in integers.
TEST(RollUp, SumsAndMeansAreExactInDecimal) {
  std::mt19937 random(7);
  for (int round = 0; round < 100; ++round) {
    std::string table = "id,x\n";
    long long thousandths = 0;
    const int count = 1 + round % 23;
    for (int i = 0; i < count; ++i) {
      const long long value = static_cast<long long>(random() % 2'000'000) - 500'000;
      thousandths += value;
      table += 'p' + std::to_string(i) + ',' + std::to_string(value) + "e-3\n";
    }
    EXPECT_EQ(rolled(table, total("sum(x)")), format_number(static_cast<double>(thousandths) / 1000));
    EXPECT_EQ(rolled(table, total("mean(x)")), format_number(static_cast<double>(thousandths) / (1000.0 * count)));
  }
  EXPECT_EQ(rolled("id,x\na,1e300\nb,1e-300\nc,-1e300\n", total("sum(x)")), "1e-300");
  EXPECT_EQ(rolled("id,x\na,1e308\nb,1e308\n", total("sum(x)")), "not-finite");
}

TEST(RollUp, DepthCostsNoStack) {
  constexpr int depth = 100'000;
  std::string table = "id,parent\nn0,\n";
  for (int i = 1; i < depth; ++i) table += 'n' + std::to_string(i) + ",n" + std::to_string(i - 1) + '\n';
  EXPECT_EQ(
      rolled(table, R"-("properties": {"d": {"leaf": 1, "parent": "1 + maximum(d)"}},)-" + total("sum(top.d) - 1")),
      "99999");
}

}  // namespace warrant::test
