// Builds a model, a requirement and a link in memory, runs the model and reads the status. No file is involved.
#include <iostream>

#include <warrant/logic/parse.hpp>
#include <warrant/sim/simulate.hpp>
#include <warrant/status/engine.hpp>

using namespace warrant;

int main() try {
  const Model model = parse_model(Source("kettle.model", R"(
    component Kettle(power_W = 2000) {
      state temperature = 20
      der temperature = if temperature < 100 then power_W / 4200 else 0
    })"))
                          .flawless();
  const std::string formal = "the kettle shall within 3 minutes satisfy temperature >= 100";
  const Specification specification = parse_requirement(formal).flawless();

  LinkGraph graph;
  graph.add(Item{.id = "BOIL", .text = "A litre boils in three minutes.", .formal = formal}).value();
  graph.add(Item{.id = "from cold", .kind = ItemKind::test}).value();
  graph.add(Link{LinkType::verify, "from cold", "BOIL"}).value();
  StatusEngine engine(std::move(graph));
  std::cout << "before the run: " << name_of(engine.status("BOIL").value()) << '\n';

  const Run run = simulate(model, {.step = 0.5, .stop = 240}, {&specification, {0}}).flawless();
  engine.set_input("model", model.hash());
  const Evidence evidence{.requirement = "BOIL",
                          .source = "from cold",
                          .outcome = to_evidence_outcome(run.findings.at(0).verdict),
                          .inputs = {{"model", model.hash()}}};
  engine.record(evidence).value();
  const Status after_run = engine.status("BOIL").value();
  std::cout << "after the run: " << name_of(after_run) << '\n';

  engine.set_input("model", hash_of("another model"));
  const Status after_edit = engine.status("BOIL").value();
  std::cout << "after an edit of the model: " << name_of(after_edit) << '\n';
  return after_run == Status::passed && after_edit == Status::stale ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what();
  return 2;
}
