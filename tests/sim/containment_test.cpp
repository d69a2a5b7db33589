#include <csignal>
#include <cstdlib>
#include <functional>
#include <semaphore>

#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

#include "sim/helpers.hpp"

namespace warrant::test {
namespace {

/// A host model whose one output is what a function gives.
class Scripted final : public ExternalModel {
 public:
  explicit Scripted(std::function<double()> script)
      : ExternalModel({"Scripted", {{"y"}}}), script_(std::move(script)) {}

  [[nodiscard]] std::unique_ptr<ExternalInstance> instantiate(const std::string&, Log) const override {
    return std::make_unique<Instance>(script_);
  }

 private:
  struct Instance final : ExternalInstance {
    explicit Instance(std::function<double()> given) : script(std::move(given)) {}
    void watch(std::span<const std::size_t>) override {}
    void read(double* values) override { *values = script(); }
    void set(std::size_t, double) override {}
    Progress step(double, double) override { return Progress::goes_on; }

    std::function<double()> script;
  };

  std::function<double()> script_;
};

Result<warrant::Run> run_in_worker(std::function<double()> script, double timeout = 30) {
  const Model model = make_model(std::make_shared<Scripted>(std::move(script)), {true, timeout}).value();
  return simulate(model, experiment_of(R"x("stop": 0, "measures": {"m": "final(y)"})x"));
}

/// While it lives, the process takes a signal every millisecond, as one under a profiler does.
class Ticking {
 public:
  Ticking() : before_(std::signal(SIGALRM, [](int) {})) { set_period(1000); }
  Ticking(const Ticking&) = delete;
  Ticking& operator=(const Ticking&) = delete;
  ~Ticking() {
    set_period(0);
    std::signal(SIGALRM, before_);
  }

 private:
  static void set_period(suseconds_t microseconds) {
    const itimerval timer{{0, microseconds}, {0, microseconds}};
    ::setitimer(ITIMER_REAL, &timer, nullptr);
  }

  void (*before_)(int);
};

}  // namespace

TEST(Containment, ALockHeldAtTheForkIsAnErrorAfterTheTimeoutHoweverOftenSignalsCome) {
  std::binary_semaphore taken(0);
  const Ticking ticking;
  const auto wait_for_it = [&] {
    taken.acquire();
    return 1.0;
  };
  EXPECT_EQ(first_problem(run_in_worker(wait_for_it, 0.2)), "hung@0:0");
}

TEST(Containment, AWorkerHasNoneOfTheHostsDescriptorsOrSignalHandlers) {
  const int descriptor = ::fcntl(STDERR_FILENO, F_DUPFD, 100);
  EXPECT_EQ(run_in_worker([&] { return ::fcntl(descriptor, F_GETFD); })->measure("m"), -1);
  ::close(descriptor);
  const Ticking ticking;
  EXPECT_EQ(run_in_worker([] { return std::signal(SIGALRM, SIG_DFL) == SIG_DFL ? 1 : 0; })->measure("m"), 1);
}

TEST(Containment, AWorkerThatExitsRunsNoneOfTheHostsExitHandlers) {
  static const pid_t host = ::getpid();
  std::atexit([] {
    if (::getpid() != host) ::_exit(9);
  });
  EXPECT_THAT(run_in_worker([]() -> double { std::exit(3); }).diagnostics().at(0).message,
              testing::HasSubstr("with status 3"));
}

}  // namespace warrant::test
