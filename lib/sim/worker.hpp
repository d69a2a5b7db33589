#pragma once
#include <atomic>
#include <cstdint>
#include <functional>
#include <span>

#include <warrant/sim/external.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

/// Serves requests in a forked process, if containment is on, and else by a plain call.
class Worker {
 public:
  using Message = std::span<const double>;
  using Receiver = std::function<void(Message)>;

  /// Answers a request with any number of messages, and returns warnings. It may throw.
  using Service = std::function<Diagnostics(Message request, const Receiver& reply)>;

  /// `where` is the place that a crash is reported at.
  Worker(Containment containment, Location where, Service service);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  /// Throws Failure if the service does, crashes or hangs; the next call then gets a new process. `while_waiting` is
  /// called from time to time, and may throw to give up.
  Diagnostics call(Message request, const Receiver& receive, const std::function<void()>& while_waiting);

  /// The service must change this at least once in each timeout.
  [[nodiscard]] std::atomic<std::uint64_t>& pulse() const noexcept { return *pulse_; }

 private:
  void start();
  [[noreturn]] void serve(int socket);
  Diagnostics collect(const Receiver& receive, const std::function<void()>& while_waiting);

  /// Returns when the socket is ready for `events`, as poll() takes them. Throws Failure if the pulse stops.
  void wait_for(short events, const std::function<void()>& while_waiting);
  void await(void* bytes, std::size_t size, const std::function<void()>& while_waiting);
  [[noreturn]] void fail_on_death();
  int stop() noexcept;

  Containment containment_;
  Location where_;
  Service service_;
  std::atomic<std::uint64_t> own_pulse_ = 0;
  std::atomic<std::uint64_t>* pulse_ = &own_pulse_;  ///< With containment, in memory that both processes see.
  int process_ = 0;
  int socket_ = -1;
  std::size_t calls_ = 0;
};

}  // namespace warrant
