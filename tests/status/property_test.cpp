#include <random>

#include <warrant/status/engine.hpp>

#include "links/graphs.hpp"
#include "status/definition.hpp"

namespace warrant::test {
namespace {

/// Makes the same random calls on an engine and on the definition. With `flawed`, links may form cycles and ids may be
/// missing or repeated.
class RandomProject {
 public:
  RandomProject(unsigned seed, bool flawed) : random_(seed), flawed_(flawed) {
    engine.set_input("model", hash_of("0"));
    std::vector<std::size_t> order = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    std::ranges::shuffle(order, random_);
    for (const std::size_t number : order) {
      add_link();
      put_item(number);
      add_link();
    }
    for (int result = 0; result < 16; ++result) record(random_outcome());
  }

  void step() {
    switch (pick(16)) {
      case 0: put_item(pick(id_count)); break;
      case 1: remove_item(); break;
      case 2: add_link(); break;
      case 3: remove_link(); break;
      case 4: change_input(); break;
      case 5: record_links(); break;
      case 6: forget(); break;
      default: record(random_outcome());
    }
  }

  /// Mostly along a Verify link.
  void record(EvidenceOutcome outcome) {
    auto [type, source, requirement] = any_link(LinkType::verify);
    if (pick(8) == 0) source = numbered("I", pick(id_count));
    if (!plain.items.contains(requirement)) return;
    const std::string variant = pick(2) == 0 ? "*" : variants.at(pick(2));
    const EvidenceInput input{"model", hash_of(std::to_string(plain.input))};
    engine
        .record(
            {.requirement = requirement, .source = source, .outcome = outcome, .variant = variant, .inputs = {input}})
        .value();
    plain.evidence[{requirement, source, variant}] = {outcome, plain.items.at(requirement).text, plain.input};
  }

  const std::vector<std::string> variants = {"A", "B"};
  std::shared_ptr<LinkGraph> graph = std::make_shared<LinkGraph>();
  StatusEngine engine{graph, variants};
  Definition plain;

 private:
  // The first ids are requirements and headings, and the rest are what supports them.
  static constexpr std::size_t requirement_count = 6;
  static constexpr std::size_t id_count = 9;

  std::size_t pick(std::size_t choices) { return random_() % choices; }
  EvidenceOutcome random_outcome() { return static_cast<EvidenceOutcome>(std::min<std::size_t>(pick(16), 4)); }

  std::string parent_for(std::size_t child) {
    return numbered("I", pick(flawed_ && pick(5) == 0 ? id_count : std::min(child, requirement_count)));
  }

  void put_item(std::size_t number) {
    constexpr ItemKind upper[] = {ItemKind::need, ItemKind::requirement, ItemKind::requirement, ItemKind::heading};
    constexpr ItemKind lower[] = {ItemKind::test, ItemKind::test, ItemKind::element, ItemKind::justification};
    Item item{numbered("I", number), (number < requirement_count ? upper : lower)[pick(4)]};
    item.text = std::string(pick(3), 'x');
    if (pick(4) != 0) item.attributes = {{"approver", "safety board"}};
    if (number > 0 && pick(4) == 0) item.parent = parent_for(number);
    if (pick(5) == 0) item.variant = variants.at(pick(2));
    if (!plain.items.contains(item.id)) {
      graph->add(item).value();
    } else if (flawed_ && pick(3) == 0) {
      graph->add(item).value();
      plain.repeated.insert(item.id);
      return;
    } else {
      graph->update(item).value();
    }
    plain.repeated.erase(item.id);
    plain.items[item.id] = item;
  }

  void remove_item() {
    const std::string id = numbered("I", pick(id_count));
    if (!flawed_ || plain.items.erase(id) == 0) return;
    plain.repeated.erase(id);
    graph->remove_item(id).value();
  }

  void add_link() {
    constexpr LinkType types[] = {LinkType::derive, LinkType::refine,    LinkType::verify,   LinkType::verify,
                                  LinkType::verify, LinkType::implement, LinkType::allocate, LinkType::other};
    const LinkType type = types[pick(8)];
    const std::size_t from = child_links.contains(type) ? 1 + pick(requirement_count) : requirement_count + pick(3);
    const Link link{type, numbered("I", from), parent_for(from)};
    graph->add(link).value();
    plain.links.emplace(link.type, link.from, link.to);
  }

  Definition::LinkKey any_link(LinkType type) {
    std::vector<Definition::LinkKey> candidates;
    std::ranges::copy_if(plain.links, std::back_inserter(candidates),
                         [&](const Definition::LinkKey& link) { return std::get<0>(link) == type; });
    return candidates.empty() ? Definition::LinkKey{type, "I8", "I0"} : candidates[pick(candidates.size())];
  }

  void remove_link() {
    const auto [type, from, to] = any_link(static_cast<LinkType>(pick(4)));
    EXPECT_EQ(graph->remove_link({type, from, to}).ok(), plain.links.erase({type, from, to}) == 1);
  }

  void forget() {
    const auto [type, source, requirement] = any_link(LinkType::verify);
    engine.forget(requirement, source);
    for (const char* variant : {"A", "B", "*"}) plain.evidence.erase({requirement, source, variant});
  }

  void change_input() {
    plain.input = pick(4) == 0 ? 1 : 0;
    engine.set_input("model", hash_of(std::to_string(plain.input)));
  }

  void record_links() {
    ledger_.record_new_links(*graph);
    engine.set_ledger(LinkLedger::parse(ledger_.text()).value());
    for (const Definition::LinkKey& link : plain.links_and_nesting()) {
      if (plain.is_watched(link)) plain.first_seen.emplace(link, plain.items.at(std::get<2>(link)).text);
    }
  }

  std::mt19937 random_;
  bool flawed_;
  LinkLedger ledger_;
};

TEST(StatusProperty, EqualsTheDefinitionAfterEveryCall) {
  std::map<Status, int> seen;
  for (unsigned seed = 0; seed < 40; ++seed) {
    RandomProject project(seed, seed % 2 == 0);
    for (int step = 0; step < 40; ++step) {
      project.step();
      const std::string& variant = project.variants.at(step % 2);
      const Aspect aspect = step % 5 == 0 ? Aspect::implementation : Aspect::verification;
      for (const auto& [id, expected] : project.plain.statuses(variant, aspect)) {
        ASSERT_EQ(name_of(project.engine.status(id, variant, aspect).value()), name_of(expected))
            << id << ", seed " << seed << ", step " << step;
        ++seen[expected];
      }
    }
  }
  ASSERT_EQ(seen.size(), status_names.size());
  for (const auto& [status, times] : seen) EXPECT_GT(times, 30) << name_of(status);
}

TEST(StatusProperty, DoesNotDependOnTheOrderOfCallsOrOnQuestionsInBetween) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    RandomProject asked(seed, seed % 2 == 0);
    for (int step = 0; step < 30; ++step) {
      asked.step();
      (void)asked.engine.report();
    }
    asked.engine.set_ledger({});

    std::mt19937 random(seed);
    auto graph = std::make_shared<LinkGraph>();
    StatusEngine shuffled(graph, asked.variants);
    std::vector<std::function<void()>> calls = {
        [&] { shuffled.set_input("model", hash_of(std::to_string(asked.plain.input))); }};
    for (const Evidence& evidence : asked.engine.evidence()) {
      calls.emplace_back([&shuffled, evidence] { shuffled.record(evidence).value(); });
    }
    for (const LinkEdge& edge : asked.graph->links()) {
      calls.emplace_back([&, edge] { graph->add(asked.graph->link(edge.index)).value(); });
    }
    for (const ItemIndex item : asked.graph->items()) {
      const std::size_t copies = 1 + asked.plain.repeated.count(std::string(asked.graph->id(item)));
      calls.insert(calls.end(), copies, [&, item] { graph->add(asked.graph->item(item)).value(); });
    }
    std::ranges::shuffle(calls, random);
    for (const auto& call : calls) {
      call();
      if (random() % 3 == 0) (void)shuffled.report();
    }
    const Result<StatusReport> report = asked.engine.report();
    ASSERT_EQ(judgement_of(shuffled.report()), judgement_of(report)) << seed;
    if (!report.has_value()) continue;
    for (const RequirementStatus& row : report->requirements) {
      ASSERT_EQ(shuffled.status(row.id, row.variant).value(), row.status) << seed;
      ASSERT_EQ(shuffled.status(row.id, row.variant, Aspect::implementation).value(), row.implementation) << seed;
    }
  }
}

TEST(StatusProperty, AddingAFailureNeverImprovesAStatus) {
  int worsened = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    RandomProject project(seed, seed % 2 == 0);
    for (int step = 0; step < 20; ++step) project.step();
    const Result<StatusReport> before = project.engine.report();
    if (!before.has_value()) continue;
    project.record(EvidenceOutcome::failed);
    for (const RequirementStatus& row : before->requirements) {
      const Status after = project.engine.status(row.id, row.variant).value();
      ASSERT_TRUE(after == row.status || after == Status::failed) << seed;
      worsened += after == row.status ? 0 : 1;
    }
  }
  EXPECT_GT(worsened, 100);
}

TEST(StatusProperty, EveryPathRunsDownChildrenToACauseOfThatStatus) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    RandomProject project(seed, seed % 2 == 0);
    for (int step = 0; step < 30; ++step) project.step();
    const Result<StatusReport> report = project.engine.report();
    if (!report.has_value()) continue;
    for (const RequirementStatus& row : report->requirements) {
      SCOPED_TRACE(numbered(row.id + ", seed ", seed));
      StatusAccount account = project.engine.explain(row.id, row.variant)->variants.at(0).verification;
      ASSERT_EQ(account.origin.status, row.status);
      ASSERT_EQ(account.origin.reason, row.cause.reason);
      ASSERT_EQ(account.origin.source, row.cause.source);
      if (!row.cause.source.empty()) account.path.pop_back();
      ASSERT_EQ(account.path.front(), row.id);
      ASSERT_EQ(account.path.back(), row.cause.at);
      for (std::size_t index = 1; index < account.path.size(); ++index) {
        ASSERT_TRUE(project.plain.children(account.path[index - 1]).contains(account.path[index]));
      }
      const std::set<Status> own = project.plain.own(row.cause.at, row.variant, Aspect::verification);
      ASSERT_TRUE(row.cause.reason == StatusReason::no_link ? own.empty() : own.contains(row.status));
    }
  }
}

}  // namespace
}  // namespace warrant::test
