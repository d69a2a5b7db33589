#include "../../lib/support/thread_team.hpp"

#include <latch>
#include <numeric>

#include "common/environment.hpp"

namespace warrant::test {

TEST(ThreadTeam, GivesEachIndexToOneMemberInLoopAfterLoop) {
  ThreadTeam team(4);
  for (std::size_t count = 0; count < 200; ++count) {
    std::vector<int> visits(count);
    std::vector<std::size_t> calls(team.size());
    team.for_each(count, [&](std::size_t index, std::size_t member) {
      ++visits.at(index);
      ++calls.at(member);
    });
    EXPECT_EQ(visits, std::vector(count, 1));
    EXPECT_EQ(std::reduce(calls.begin(), calls.end()), count);
  }
}

TEST(ThreadTeam, WorksSideBySideAndKeepsEachMembersThread) {
  ThreadTeam team(3);
  const auto threads_of_members = [&] {
    std::vector<std::thread::id> threads(3);
    std::latch all_at_work(3);
    team.for_each(3, [&](std::size_t, std::size_t member) {
      threads[member] = std::this_thread::get_id();
      all_at_work.arrive_and_wait();
    });
    return threads;
  };
  const std::vector<std::thread::id> first = threads_of_members();
  EXPECT_EQ(first[0], std::this_thread::get_id());
  EXPECT_EQ(threads_of_members(), first);
}

TEST(ThreadTeam, GivesTheErrorOfTheLowestIndexAndStaysUsable) {
  ThreadTeam team(4);
  for (int round = 0; round < 50; ++round) {
    const Result<> result = attempt([&] {
      team.for_each(1000, [](std::size_t index, std::size_t) {
        if (index >= 7) fail("late", std::to_string(index));
      });
    });
    EXPECT_EQ(result.diagnostics().at(0).message, "7");
  }
}

TEST(ThreadTeam, TheHostSetsTheMostThreads) {
  EXPECT_EQ(usable_threads({.threads = 1}), 1U);
  EXPECT_EQ(usable_threads({.threads = 1'000'000}), usable_threads({}));
}

}  // namespace warrant::test
