#include "support/thread_team.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include <sched.h>

namespace warrant {

std::size_t usable_threads(const Execution& execution) {
  std::size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
  // A batch system or a container may grant only some of the machine's cores.
  if (cpu_set_t granted; ::sched_getaffinity(0, sizeof granted, &granted) == 0) {
    cores = static_cast<std::size_t>(CPU_COUNT(&granted));
  }
  return execution.threads == 0 ? cores : std::min<std::size_t>(execution.threads, cores);
}

ThreadTeam::~ThreadTeam() {
  {
    const std::scoped_lock lock(mutex_);
    is_dismissed_ = true;
  }
  changed_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadTeam::for_each(std::size_t count, const Work& work) {
  if (const std::size_t members = std::min(size_, count); members > 1) hire(members - 1);
  std::unique_lock lock(mutex_);
  work_ = &work;
  count_ = count;
  next_ = 0;
  lock.unlock();
  changed_.notify_all();
  take_turns(0);
  lock.lock();
  changed_.wait(lock, [&] { return busy_helpers_ == 0; });
  if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
}

void ThreadTeam::hire(std::size_t helpers) {
  try {
    while (helpers_.size() < helpers) helpers_.emplace_back([this, member = helpers_.size() + 1] { serve(member); });
  } catch (const std::system_error&) {
    size_ = helpers_.size() + 1;
  }
}

void ThreadTeam::serve(std::size_t member) {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return is_dismissed_ || next_ < count_; });
    if (is_dismissed_) return;
    ++busy_helpers_;
    lock.unlock();
    take_turns(member);
    lock.lock();
    if (--busy_helpers_ == 0) changed_.notify_all();
  }
}

void ThreadTeam::take_turns(std::size_t member) {
  for (std::size_t index = next_++; index < count_; index = next_++) {
    try {
      (*work_)(index, member);
    } catch (...) {
      next_ = count_;
      const std::scoped_lock lock(mutex_);
      if (error_ && error_index_ < index) return;
      error_ = std::current_exception();
      error_index_ = index;
    }
  }
}

}  // namespace warrant
