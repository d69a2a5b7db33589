#pragma once
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include <warrant/support/execution.hpp>

namespace warrant {

/// As many threads as `execution` allows, but no more than the cores that this process may run on.
[[nodiscard]] std::size_t usable_threads(const Execution& execution);

/// Threads that share out loops. The caller is member 0. The others start when a loop first needs them, and last as
/// long as the team, so a process that one of them forks may outlive a loop.
class ThreadTeam {
 public:
  using Work = std::function<void(std::size_t index, std::size_t member)>;

  explicit ThreadTeam(std::size_t size) : size_(size) {}
  ThreadTeam(const ThreadTeam&) = delete;
  ThreadTeam& operator=(const ThreadTeam&) = delete;
  ~ThreadTeam();

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Calls `work` for each index below `count`, and waits for all. Once a call throws no more are begun, and the
  /// exception of the lowest index comes out here. If the system has no thread to spare, fewer do the work.
  void for_each(std::size_t count, const Work& work);

 private:
  void hire(std::size_t helpers);
  void serve(std::size_t member);
  void take_turns(std::size_t member);

  std::size_t size_;
  std::vector<std::thread> helpers_;
  std::atomic<std::size_t> next_ = 0;

  std::mutex mutex_;  ///< Guards all below.
  std::condition_variable changed_;
  const Work* work_ = nullptr;
  std::size_t count_ = 0;
  std::size_t busy_helpers_ = 0;
  std::exception_ptr error_;
  std::size_t error_index_ = 0;
  bool is_dismissed_ = false;
};

}  // namespace warrant
