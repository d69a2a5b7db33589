#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "sim/fmu_instance.hpp"

namespace warrant::fmi {

/// One instance behind the functions of FMI 2.0 or 3.0, with their status codes turned into Failure.
class Calls {
 public:
  Calls(const Description& description, std::shared_ptr<const Library> library, const std::filesystem::path& resources,
        const std::string& name, ExternalModel::Log log);
  Calls(const Calls&) = delete;
  Calls& operator=(const Calls&) = delete;
  ~Calls();

  enum class Direction : bool { get, set };

  /// `values` are `value_count` of the C type of `scalar`.
  void transfer(Direction direction, Scalar scalar, std::span<const std::uint32_t> references, void* values,
                std::size_t value_count) {
    void*& function = transfers_[static_cast<std::size_t>(direction)][static_cast<std::size_t>(scalar)];
    if (function == nullptr) function = find_transfer(direction, scalar);
    const int status =
        description_.is_version_3
            ? reinterpret_cast<Transfer3*>(function)(instance_, references.data(), references.size(), values,
                                                     value_count)
            : reinterpret_cast<Transfer2*>(function)(instance_, references.data(), references.size(), values);
    if (status != ok) check_transfer(status, direction, scalar);
  }

  ExternalInstance::Progress step(double time, double seconds) {
    time_ = time;
    const double from = description_.start_time + time;
    bool has_event = false;
    bool ends = false;
    bool returned_early = false;
    double reached = from + seconds;
    const int status = description_.is_version_3
                           ? reinterpret_cast<Step3*>(step_)(instance_, from, seconds, saved_ == nullptr, &has_event,
                                                             &ends, &returned_early, &reached)
                           : reinterpret_cast<Step2*>(step_)(instance_, from, seconds, saved_ == nullptr ? 1 : 0);
    return status == ok && !ends ? ExternalInstance::Progress::goes_on
                                 : after_unusual_step(status, ends, reached, from, seconds);
  }

  void begin_initialisation(double stop);
  void end_initialisation();
  void terminate();
  void save();
  void restore();

 private:
  enum Status : int { ok, warning, discard, error, fatal };

  using Transfer2 = int(void*, const std::uint32_t*, std::size_t, void*);
  using Transfer3 = int(void*, const std::uint32_t*, std::size_t, void*, std::size_t);
  using Step2 = int(void*, double, double, int);
  using Step3 = int(void*, double, double, bool, bool*, bool*, bool*, double*);

  /// fmi2CallbackFunctions.
  struct Callbacks2 {
    void (*logger)(void*, const char*, int, const char*, const char*, ...);
    void* (*allocate)(std::size_t, std::size_t);
    void (*free)(void*);
    void (*step_finished)(void*, int);
    void* environment;
  };

  static void log_2(void* self, const char* instance, int status, const char* category, const char* format, ...);
  static void log_3(void* self, int status, const char* category, const char* message);

  [[nodiscard]] std::string full_name(std::string_view function) const;
  [[nodiscard]] std::string transfer_name(Direction direction, Scalar scalar) const;

  // Kept out of line, so that the calls of each step stay small.
  [[gnu::noinline]] void* find_transfer(Direction direction, Scalar scalar) const {
    return library_->function<void>(transfer_name(direction, scalar));
  }
  [[gnu::noinline]] void check_transfer(int status, Direction direction, Scalar scalar) {
    check(status, transfer_name(direction, scalar));
  }
  [[gnu::noinline]] ExternalInstance::Progress after_unusual_step(int status, bool ends, double reached, double from,
                                                                  double seconds);

  [[nodiscard]] std::string state_function(std::string_view verb) const;
  void log_statuses();
  void check(int status, const std::string& function);

  /// Calls a function that takes the instance and `arguments`, which have the exact types of the standard.
  template <class... Arguments>
  void call(const std::string& function, Arguments... arguments) {
    check(library_->function<int(void*, Arguments...)>(function)(instance_, arguments...), function);
  }

  const Description& description_;
  std::shared_ptr<const Library> library_;
  ExternalModel::Log log_;
  std::string complaints_;  ///< The errors that the FMU has logged.
  Callbacks2 callbacks_{};
  std::array<std::array<void*, scalar_count>, 2> transfers_{};
  void* step_;
  void (*free_)(void*);
  void* instance_ = nullptr;
  void* saved_ = nullptr;
  double time_ = 0;
  bool is_running_ = false;  ///< Initialised, and not terminated.
  int worst_status_ = ok;
};

}  // namespace warrant::fmi
