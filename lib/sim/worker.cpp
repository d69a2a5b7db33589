#include "sim/worker.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <stdio_ext.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <warrant/support/json.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

struct Frame {
  enum Kind : std::uint64_t { message, finished, failed };

  Kind kind;
  std::uint64_t bytes;  ///< Doubles of a message, or diagnostics as JSON.
};

[[noreturn]] void fail_on_system(std::string_view action) {
  fail("worker", fmt::format("cannot {} a worker process: {}", action, std::generic_category().message(errno)));
}

/// Frames on their way out. Each send wakes the other process, which costs as much as hundreds of steps, so they are
/// gathered.
class Outbox {
 public:
  explicit Outbox(int socket) : socket_(socket) {}

  void add(Frame::Kind kind, std::span<const std::byte> content) {
    const Frame frame{kind, content.size()};
    for (const auto part : {std::as_bytes(std::span<const Frame>(&frame, 1)), content})
      bytes_.insert(bytes_.end(), part.begin(), part.end());
  }

  [[nodiscard]] bool is_due() const {
    constexpr std::size_t enough_bytes = std::size_t{96} << 10U;
    return bytes_.size() >= enough_bytes || std::chrono::steady_clock::now() - sent_at_ > std::chrono::milliseconds(50);
  }

  /// Returns false if the other end has gone. `wait()` is called whenever it takes nothing more for now.
  template <class Wait>
  bool send(Wait wait) {
    for (std::span<const std::byte> rest = bytes_; !rest.empty();) {
      const ssize_t sent = ::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (sent < 0 && errno != EAGAIN && errno != EINTR) return false;
      if (sent < 0) wait();
      if (sent > 0) rest = rest.subspan(static_cast<std::size_t>(sent));
    }
    bytes_.clear();
    sent_at_ = std::chrono::steady_clock::now();
    return true;
  }

 private:
  int socket_;
  std::vector<std::byte> bytes_;
  std::chrono::steady_clock::time_point sent_at_ = std::chrono::steady_clock::now();
};

bool receive_all(int socket, void* bytes, std::size_t size) {
  return size == 0 || ::recv(socket, bytes, size, MSG_WAITALL) == static_cast<ssize_t>(size);
}

Diagnostics parse_diagnostics(std::string text) {
  Diagnostics diagnostics;
  const Json root = parse_json(Source("<worker>", std::move(text))).value();
  for (const Json& each : root.at("diagnostics").elements()) {
    diagnostics.push_back({each.at("code").string(),
                           each.at("message").string(),
                           {each.at("file").string(), each.at("line").whole_number(), each.at("column").whole_number()},
                           each.at("hint").string(),
                           each.at("severity").string() == "error" ? Severity::error : Severity::warning});
  }
  return diagnostics;
}

/// Leaves the process only standard error and its own end of the connection, whose new descriptor is returned.
int drop_descriptors(int parents_end, int own_end) {
  constexpr int kept = STDERR_FILENO + 1;
  // If the host has closed a standard stream, either end may have its number.
  ::close(parents_end);
  ::dup2(own_end, kept);
  if (own_end != kept) ::close(own_end);
  ::fcntl(kept, F_SETFD, FD_CLOEXEC);
  ::dup2(::open("/dev/null", O_RDONLY), STDIN_FILENO);
  ::closefrom(kept + 1);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);  // What a model prints must not get into the command's JSON.
  ::__fpurge(stdout);
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  return kept;
}

/// Keeps the host's code from running on a signal or at exit.
void drop_handlers() {
  for (int signal = 1; signal < NSIG; ++signal) {
    struct sigaction action{};
    if (::sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) std::signal(signal, SIG_DFL);
  }
  std::signal(SIGINT, SIG_IGN);
  ::on_exit([](int status, void*) { ::_exit(status); }, nullptr);
  std::at_quick_exit([] { ::_exit(EXIT_FAILURE); });
}

}  // namespace

Worker::Worker(Containment containment, Location where, Service service)
    : containment_(containment), where_(std::move(where)), service_(std::move(service)) {
  if (!containment.enabled) return;
  void* const shared = ::mmap(nullptr, sizeof own_pulse_, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) fail_on_system("share memory with");
  pulse_ = new (shared) std::atomic<std::uint64_t>(0);
}

Worker::~Worker() {
  stop();
  if (containment_.enabled) ::munmap(pulse_, sizeof own_pulse_);
}

void Worker::start() {
  std::array<int, 2> sockets{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0) fail_on_system("connect to");
  socket_ = sockets[0];
  const pid_t child = ::fork();
  if (child == 0) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    const int socket = drop_descriptors(sockets[0], sockets[1]);
    drop_handlers();
    serve(socket);
  }
  const int error = errno;
  ::close(sockets[1]);
  errno = error;
  if (child < 0) fail_on_system("start");
  process_ = child;
  calls_ = 0;
}

void Worker::serve(int socket) {
  Outbox outbox(socket);
  const auto wait_for_room = [&] {
    pollfd watched{socket, POLLOUT};
    ::poll(&watched, 1, -1);
  };
  const Receiver reply = [&](Message message) {
    outbox.add(Frame::message, std::as_bytes(message));
    if (outbox.is_due() && !outbox.send(wait_for_room)) ::_exit(0);
  };
  try {
    std::vector<double> request;
    for (Frame frame{}; receive_all(socket, &frame, sizeof frame);) {
      request.resize(frame.bytes / sizeof(double));
      if (!receive_all(socket, request.data(), frame.bytes)) break;
      const Result<> result = attempt([&] { return Result(Done{}, service_(request, reply)); });
      const std::string text = result.diagnostics().empty() ? "" : to_json(result);
      outbox.add(result.has_value() ? Frame::finished : Frame::failed, std::as_bytes(std::span(text)));
      if (!outbox.send(wait_for_room)) break;
    }
  } catch (...) {
    ::_exit(EXIT_FAILURE);  // Nothing may unwind into the parent's frames, which this process has copies of.
  }
  ::_exit(0);
}

/// Returns the process's wait status.
int Worker::stop() noexcept {
  int status = 0;
  if (socket_ >= 0) ::close(std::exchange(socket_, -1));
  if (process_ == 0) return status;
  ::kill(process_, SIGKILL);
  while (::waitpid(process_, &status, 0) < 0 && errno == EINTR) {
  }
  process_ = 0;
  return status;
}

void Worker::fail_on_death() {
  const int status = stop();
  fail("crashed",
       WIFSIGNALED(status) ? fmt::format("the model's code crashed: {}", ::sigdescr_np(WTERMSIG(status)))
                           : fmt::format("the model's code ended its process, with status {}", WEXITSTATUS(status)),
       where_);
}

void Worker::wait_for(short events, const std::function<void()>& while_waiting) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds patience(50);
  std::uint64_t last_pulse = *pulse_;
  std::chrono::duration<double> silence{};
  pollfd watched{socket_, events};
  // A signal cuts a poll short, so each is timed. None counts for more than it asked, since both processes may have
  // been suspended.
  for (auto polled_at = Clock::now(); ::poll(&watched, 1, patience.count()) <= 0; polled_at = Clock::now()) {
    silence += std::min<Clock::duration>(Clock::now() - polled_at, patience);
    if (const std::uint64_t pulse = *pulse_; std::exchange(last_pulse, pulse) != pulse) silence = {};
    if (!(silence.count() <= containment_.timeout)) {
      fail("hung", fmt::format("the model's code did not return within {} s", format_number(containment_.timeout)),
           where_,
           "if it is only slow, raise the timeout; it may also wait for a lock that another thread of the host held");
    }
    while_waiting();
  }
}

void Worker::await(void* bytes, std::size_t size, const std::function<void()>& while_waiting) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = ::recv(socket_, static_cast<char*>(bytes) + done, size - done, MSG_DONTWAIT);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) fail_on_death();
    if (count < 0) wait_for(POLLIN, while_waiting);
    if (count > 0) done += static_cast<std::size_t>(count);
  }
}

Diagnostics Worker::collect(const Receiver& receive, const std::function<void()>& while_waiting) {
  std::vector<double> message;
  for (Frame frame{};;) {
    await(&frame, sizeof frame, while_waiting);
    if (frame.kind == Frame::message) {
      message.resize(frame.bytes / sizeof(double));
      await(message.data(), message.size() * sizeof(double), while_waiting);
      receive(message);
      continue;
    }
    std::string text(frame.bytes, '\0');
    await(text.data(), text.size(), while_waiting);
    Diagnostics diagnostics = text.empty() ? Diagnostics{} : parse_diagnostics(std::move(text));
    if (frame.kind != Frame::finished) throw Failure(std::move(diagnostics));
    return diagnostics;
  }
}

Diagnostics Worker::call(Message request, const Receiver& receive, const std::function<void()>& while_waiting) {
  if (!containment_.enabled) return service_(request, receive);
  constexpr std::size_t calls_a_process = 1000;  // So that a model which leaks cannot grow for ever.
  if (++calls_ > calls_a_process) stop();
  try {
    if (process_ == 0) start();
    Outbox outbox(socket_);
    outbox.add(Frame::message, std::as_bytes(request));
    if (!outbox.send([&] { wait_for(POLLOUT, while_waiting); })) fail_on_death();
    return collect(receive, while_waiting);
  } catch (...) {
    stop();
    throw;
  }
}

}  // namespace warrant
