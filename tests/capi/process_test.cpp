#include <csignal>

#include "jobs.hpp"

namespace warrant::test {

TEST(CProcess, NoJobPrintsOrTouchesTheHandlerOfCtrlC) {
  struct sigaction own{};
  struct sigaction original{};
  own.sa_sigaction = [](int, siginfo_t*, void*) {};
  own.sa_flags = SA_SIGINFO;  // Code that swaps handlers with signal() loses this, even if it puts the handler back.
  ASSERT_EQ(sigaction(SIGINT, &own, &original), 0);
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();

  Host host;
  const JobInputs inputs(host);
  for (const Job& job : all_jobs()) std::ignore = transcript_of(job, inputs);

  const std::string printed = testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr();
  struct sigaction afterwards{};
  ASSERT_EQ(sigaction(SIGINT, &original, &afterwards), 0);
  EXPECT_EQ(printed, "");
  EXPECT_EQ(afterwards.sa_sigaction, own.sa_sigaction);
  EXPECT_NE(afterwards.sa_flags & SA_SIGINFO, 0);
}

}  // namespace warrant::test
