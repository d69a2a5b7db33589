#include "sim/fmu_calls.hpp"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include <dlfcn.h>
#include <fmt/core.h>

#include <warrant/support/ascii.hpp>
#include <warrant/support/text.hpp>

namespace warrant::fmi {
namespace {

constexpr std::size_t longest_message = 2000;

std::string file_uri(const std::filesystem::path& path) {
  std::string uri = "file://";
  for (const char byte : path.string()) {
    const bool is_plain = is_alphanumeric(byte) || std::string_view("-./_").find(byte) != std::string_view::npos;
    uri += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return uri;
}

}  // namespace

Library::Library(const std::filesystem::path& path) : handle_(::dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) fail("bad-fmu", fmt::format("its library cannot be loaded: {}", ::dlerror()));
}

Library::~Library() { ::dlclose(handle_); }

void* Library::address_of(const std::string& name) const {
  void* const address = ::dlsym(handle_, name.c_str());
  if (address == nullptr) fail("bad-fmu", "its library has no function " + name);
  return address;
}

Calls::Calls(const Description& description, std::shared_ptr<const Library> library,
             const std::filesystem::path& resources, const std::string& name, ExternalModel::Log log)
    : description_(description),
      library_(std::move(library)),
      log_(std::move(log)),
      step_(library_->function<void>(full_name("DoStep"))),
      free_(library_->function<void(void*)>(full_name("FreeInstance"))) {
  if (description.is_version_3) {
    using Instantiate = void*(const char*, const char*, const char*, bool, bool, bool, bool, const std::uint32_t*,
                              std::size_t, void*, decltype(&log_3), void*);
    instance_ = library_->function<Instantiate>("fmi3InstantiateCoSimulation")(
        name.c_str(), description.token.c_str(), (resources / "").c_str(), /*visible=*/false, /*logging=*/false,
        /*event_mode=*/false, /*early_return=*/false, nullptr, 0, this, log_3, nullptr);
  } else {
    constexpr int co_simulation = 1;
    using Instantiate = void*(const char*, int, const char*, const char*, const Callbacks2*, int, int);
    callbacks_ = {log_2, std::calloc, std::free, nullptr, this};
    instance_ = library_->function<Instantiate>("fmi2Instantiate")(
        name.c_str(), co_simulation, description.token.c_str(), file_uri(resources).c_str(), &callbacks_, /*visible=*/0,
        /*logging=*/0);
  }
  if (instance_ == nullptr) check(error, full_name("Instantiate"));
  static_cast<void>(attempt([&] { log_statuses(); }));  // A run can do without the log.
}

/// All of an FMU's logging would cost time at each step, so only that of warnings and errors is turned on.
void Calls::log_statuses() {
  std::vector<const char*> names(description_.status_categories.size());
  std::ranges::transform(description_.status_categories, names.begin(),
                         [](const std::string& name) { return name.c_str(); });
  if (names.empty()) return;
  if (description_.is_version_3) {
    call("fmi3SetDebugLogging", true, names.size(), names.data());
  } else {
    call("fmi2SetDebugLogging", 1, names.size(), names.data());
  }
}

Calls::~Calls() {
  if (worst_status_ == fatal) return;  // The standard forbids any further call.
  static_cast<void>(attempt([&] {
    if (worst_status_ == error) return;
    if (saved_ != nullptr) call(state_function("Free"), &saved_);
    if (is_running_) terminate();
  }));
  free_(instance_);
}

void Calls::log_2(void* self, const char*, int status, const char* category, const char* format, ...) {
  if (status == ok || format == nullptr) return;
  std::array<char, longest_message> message{};
  std::va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(message.data(), message.size(), format, arguments);
  va_end(arguments);
  log_3(self, status, category, message.data());
}

void Calls::log_3(void* self, int status, const char*, const char* message) {
  if (status == ok || self == nullptr || message == nullptr) return;
  Calls& calls = *static_cast<Calls*>(self);
  const std::string_view text = trim(std::string_view(message).substr(0, longest_message));
  try {
    if (status == warning) {
      calls.log_(text);
    } else if (calls.complaints_.size() < longest_message) {
      calls.complaints_ += fmt::format("{}{}", calls.complaints_.empty() ? ": " : "; ", text);
    }
  } catch (const std::bad_alloc&) {
    calls.complaints_.clear();  // No exception may cross the FMU's frames.
  }
}

std::string Calls::full_name(std::string_view function) const {
  return fmt::format("fmi{}{}", description_.is_version_3 ? 3 : 2, function);
}

std::string Calls::transfer_name(Direction direction, Scalar scalar) const {
  std::string_view type = scalar_names.at(static_cast<std::size_t>(scalar));
  if (!description_.is_version_3 && scalar != Scalar::boolean) type = scalar == Scalar::float64 ? "Real" : "Integer";
  return full_name(direction == Direction::get ? "Get" : "Set").append(type);
}

std::string Calls::state_function(std::string_view verb) const {
  return full_name(verb) + (description_.is_version_3 ? "FMUState" : "FMUstate");
}

void Calls::check(int status, const std::string& function) {
  if (status == ok || status == warning) return;
  worst_status_ = status == fatal ? fatal : error;
  const char* result = status == discard ? "was discarded" : "failed";
  fail("fmu-error", fmt::format("{} {} at {} s{}", function, status == fatal ? "failed fatally" : result,
                                format_number(time_), complaints_));
}

ExternalInstance::Progress Calls::after_unusual_step(int status, bool ends, double reached, double from,
                                                     double seconds) {
  if (status == discard && !description_.is_version_3) {
    constexpr int last_successful_time = 2;
    constexpr int terminated = 3;
    int has_terminated = 0;
    library_->function<int(void*, int, int*)>("fmi2GetBooleanStatus")(instance_, terminated, &has_terminated);
    ends = has_terminated != 0;
    reached = from;
    if (ends)
      library_->function<int(void*, int, double*)>("fmi2GetRealStatus")(instance_, last_successful_time, &reached);
  }
  if (status != discard || !ends) check(status, full_name("DoStep"));
  if (!ends) return ExternalInstance::Progress::goes_on;
  return reached >= from + (1 - 1e-6) * seconds ? ExternalInstance::Progress::has_ended
                                                : ExternalInstance::Progress::ended_before;
}

void Calls::begin_initialisation(double stop) {
  const double tolerance = description_.tolerance.value_or(0);
  const double start = description_.start_time;
  // A little late, so that rounding in the last step's end is no reason to refuse it.
  const double end = start + stop * (1 + 1e-12);
  if (description_.is_version_3) {
    call("fmi3EnterInitializationMode", tolerance > 0, tolerance, start, true, end);
  } else {
    call("fmi2SetupExperiment", tolerance > 0 ? 1 : 0, tolerance, start, 1, end);
    call("fmi2EnterInitializationMode");
  }
}

void Calls::end_initialisation() {
  call(full_name("ExitInitializationMode"));
  is_running_ = true;
}

void Calls::terminate() {
  is_running_ = false;
  call(full_name("Terminate"));
}

void Calls::save() {
  // Not every FMU can write over a state that it has handed out.
  if (saved_ != nullptr) call(state_function("Free"), &saved_);
  saved_ = nullptr;
  call(state_function("Get"), &saved_);
}

void Calls::restore() {
  call(state_function("Set"), saved_);
  is_running_ = true;
}

}  // namespace warrant::fmi
