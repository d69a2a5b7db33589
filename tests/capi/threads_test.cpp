#include <future>
#include <latch>

#include "common/sample_project.hpp"
#include "jobs.hpp"

namespace warrant::test::c_threads {
namespace {

constexpr std::size_t thread_count = 16;

/// What `work(thread)` gives on each of sixteen threads that start together.
template <class Work>
auto on_all_threads(Work work) {
  std::latch start(thread_count);
  std::vector<std::future<decltype(work(0))>> futures(thread_count);
  for (std::size_t thread = 0; thread < thread_count; ++thread) {
    futures[thread] = std::async(std::launch::async, [&, thread] {
      start.arrive_and_wait();
      return work(thread);
    });
  }
  std::vector<decltype(work(0))> results;
  results.reserve(thread_count);
  for (auto& future : futures) results.push_back(future.get());
  return results;
}

}  // namespace

// The threads come first, so that they also meet whatever is set up on first use.
TEST(CThreads, SixteenOnSharedAndOwnHandlesGetWhatOneGets) {
  Host host;
  const JobInputs shared(host);
  const std::span<const Job> jobs = all_jobs();
  const auto transcripts = on_all_threads([&](std::size_t thread) {
    Host own_host;
    const JobInputs own(own_host);
    std::vector<std::string> by_job(jobs.size());
    for (std::size_t turn = 0; turn < jobs.size(); ++turn) {
      const std::size_t job = (turn + thread / 4) % jobs.size();  // Four threads at a time are at the same job.
      by_job[job] = transcript_of(jobs[job], thread % 4 == 0 ? own : shared);
    }
    return by_job;
  });
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    const std::string alone = transcript_of(jobs[job], shared);
    for (const auto& by_job : transcripts) ASSERT_EQ(by_job[job], alone) << jobs[job];
  }
}

TEST(CThreads, SixteenVerifyOneProject) {
  const TankProject tanks;
  const std::string folder = tanks.path();
  const auto verify = [&](std::size_t) { return Host().ask(warrant_project_verify, folder.c_str(), nullptr); };
  const std::vector<std::string> reports = on_all_threads(verify);
  const std::string alone = verify(0);
  for (const std::string& report : reports) ASSERT_EQ(report, alone);
}

TEST(CThreads, OneWatchesAndCancelsTheCallOfAnother) {
  Host host;
  const JobInputs inputs(host);
  warrant_meter* meter = nullptr;
  ASSERT_EQ(warrant_meter_create(&meter, nullptr), WARRANT_OK);
  const Owned<warrant_meter> owner(meter);
  const warrant_run_options options{.struct_size = sizeof options,
                                    .requirements = inputs.specification.get(),
                                    .engine = WARRANT_ENGINE_VECTOR,
                                    .progress = warrant_meter_progress,
                                    .progress_context = meter};
  const char* const endless = R"({"step": 0.5, "stop": 9, "runs": 1e11, "vary": {"rate": {"uniform": [0, 1]}}})";
  warrant_report* report = nullptr;
  auto call = std::async(std::launch::async, warrant_model_run_campaign, inputs.model.get(), endless, &options, &report,
                         nullptr);
  while (warrant_meter_done(meter) == 0 && call.wait_for(std::chrono::milliseconds(1)) == std::future_status::timeout) {
  }
  warrant_meter_cancel(meter);
  EXPECT_EQ(call.get(), WARRANT_E_CANCELLED);
  EXPECT_EQ(warrant_meter_total(meter), 100'000'000'000U);
}

}  // namespace warrant::test::c_threads
