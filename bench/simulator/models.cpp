#include <fmt/core.h>

#include "harness.hpp"
#include "loops.h"

namespace warrant::bench {
namespace {

/// A model with one parameter that its campaigns vary, and its C loop.
struct Subject {
  std::string name;
  std::string text;
  Solver solver;
  double step;
  int steps;
  std::string measure;
  Factor factor;
  std::function<double(double value, int steps)> loop;

  [[nodiscard]] Model model() const { return parse_model(Source(name, text)).value(); }

  [[nodiscard]] Experiment experiment() const {
    return {.solver = solver, .step = step, .stop = step * steps, .measures = {{{"result"}, {measure}}}};
  }

  [[nodiscard]] double run_from_text(double value) const {
    Experiment one = experiment();
    one.variables = {{factor.name, value}};
    return *simulate(model(), one).value().measures[0].value;
  }
};

Subject tank_chain() {
  std::string text = R"(
    component Tank(gain) {
      input inflow, valve
      state level = 1
      output outflow = min(gain * level, 2) * valve
      der level = min(0.2 * (inflow - outflow), 5 - level)
    }
    component Chain(fault_time = 7200) {
  )";
  for (int i = 1; i <= 20; ++i) {
    text += fmt::format("part tank{} = Tank(gain = 0.5 + 0.01 * {}, inflow = {}, valve = {})\n", i, i - 1,
                        i == 1 ? "1" : fmt::format("tank{}.outflow", i - 1),
                        i == 11 ? "if time >= fault_time then 0.2 else 1" : "1");
  }
  return {"Tank chain",
          text + "}",
          Solver::euler,
          1,
          21'600,
          "final(tank1.level + tank11.level + tank20.level)",
          {{"fault_time"}, Factor::Kind::uniform, {3600, 21'590}},
          run_tank_chain};
}

Subject pendulum() {
  const char* text = R"(
    component Pendulum(drive = 1) {
      state angle = 1
      state speed = 0
      state heat = 1
      der angle = speed
      der speed = drive * sin(2 * time) - 9.81 * sin(angle) - 0.5 * speed
      der heat = 0.5 * speed * speed + exp(-2 / heat) - 0.4 * (heat - 1)
    }
  )";
  return {"Pendulum (RK4, sin, exp)",
          text,
          Solver::rk4,
          0.01,
          5000,
          "final(heat)",
          {{"drive"}, Factor::Kind::uniform, {0, 2}},
          run_pendulum};
}

Subject rod(std::size_t cells, int steps) {
  std::string text = R"(
    component Cell {
      input inflow, beyond
      state temperature = 20
      output outflow = 0.3 * (temperature - beyond)
      der temperature = inflow - outflow
    }
    component Rod(source = 1) {
  )";
  for (std::size_t i = 1; i <= cells; ++i) {
    text += fmt::format("part cell{} = Cell(inflow = {}, beyond = {})\n", i,
                        i == 1 ? "source" : fmt::format("cell{}.outflow", i - 1),
                        i == cells ? "0" : fmt::format("cell{}.temperature", i + 1));
  }
  return {
      fmt::format("Rod of {} states", cells),
      text + "}",
      Solver::euler,
      1,
      steps,
      fmt::format("final(cell1.temperature + cell{}.temperature)", cells),
      {{"source"}, Factor::Kind::uniform, {1, 2}},
      [cells](double source, int count) { return run_rod(source, std::vector<double>(cells).data(), cells, count); }};
}

/// The time that the C loop takes for one run, as the mean of a sample of the campaign.
double time_loop(const Subject& subject, int repeats) {
  constexpr int sample = 10;
  const auto& range = subject.factor.numbers;
  return best_seconds(3 * repeats,
                      [&] {
                        for (int i = 0; i < sample; ++i)
                          subject.loop(range[0] + (range[1] - range[0]) * (i + 0.5) / sample, subject.steps);
                      }) /
         sample;
}

double compare_one_run(const Subject& subject, const Settings& settings) {
  const double value = subject.factor.numbers[1];
  require_agreement(subject.name, subject.run_from_text(value), subject.loop(value, subject.steps));
  const double seconds = best_seconds(3 * settings.repeats, [&] { static_cast<void>(subject.run_from_text(value)); });
  print_row(subject.name + ", one run from text", subject.steps, seconds, time_loop(subject, settings.repeats));
  return seconds;
}

void compare_campaign(const Subject& subject, std::size_t runs, const Settings& settings) {
  const Campaign campaign{.experiment = subject.experiment(), .factors = {subject.factor}, .runs = runs};
  print_row(fmt::format("{}, {} runs of {} steps", subject.name, runs, subject.steps),
            static_cast<double>(runs) * subject.steps, time_campaign(subject.model(), campaign, settings.repeats),
            static_cast<double>(runs) * time_loop(subject, settings.repeats));
}

}  // namespace

void compare_tank_chain(const Settings& settings) {
  const Subject subject = tank_chain();
  const double seconds = compare_one_run(subject, settings);
  if (!settings.openmodelica.empty()) {
    std::filesystem::current_path(settings.openmodelica.parent_path());
    print_row("  against OpenModelica's compiled run", subject.steps, seconds,
              best_seconds(5 * settings.repeats, [&] { run_program({settings.openmodelica}); }));
  }
  compare_campaign(subject, settings.runs / 2, settings);
}

void compare_pendulum(const Settings& settings) {
  compare_one_run(pendulum(), settings);
  compare_campaign(pendulum(), settings.runs / 10, settings);
}

void compare_rod(const Settings& settings) {
  compare_one_run(rod(10'000, 1000), settings);
  compare_campaign(rod(10'000, 1000), settings.runs / 20, settings);
}

/// From the first row, each pair of rows has 4 and 16 times the states, the steps or the scenarios.
void show_scaling(const Settings& settings) {
  const std::size_t runs = settings.runs / 40;
  compare_campaign(rod(1000, 1000), runs, settings);
  for (const std::size_t times : {4, 16}) compare_campaign(rod(1000 * times, 1000), runs, settings);
  for (const int times : {4, 16}) compare_campaign(rod(1000, 1000 * times), runs, settings);
  for (const std::size_t times : {4, 16}) compare_campaign(rod(1000, 1000), runs * times, settings);
}

}  // namespace warrant::bench
