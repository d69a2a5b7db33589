#include <atomic>
#include <new>
#include <system_error>

#include <warrant/support/verdict.hpp>
#include <warrant/support/version.hpp>

#include "barrier.hpp"

struct warrant_error {
  warrant_status status;
  std::string code;
  std::string message;
  std::string json;
};

struct warrant_meter {
  std::atomic<std::uint64_t> done = 0;
  std::atomic<std::uint64_t> total = 0;
  std::atomic<bool> is_cancelled = false;
};

namespace warrant::capi {
namespace {

static_assert(static_cast<int>(Verdict::failed) == WARRANT_VERDICT_FAILED &&
              static_cast<int>(Verdict::untested) == WARRANT_VERDICT_UNTESTED &&
              static_cast<int>(Verdict::passed) == WARRANT_VERDICT_PASSED);

warrant_error make_error(warrant_status status, const Failure& failure) {
  const auto first = std::ranges::find(failure.diagnostics(), Severity::error, &Diagnostic::severity);
  return {status, first != failure.diagnostics().end() ? first->code : "", failure.what(), to_json(Result<>(failure))};
}

warrant_error make_error(warrant_status status, const char* code, const char* message) {
  return make_error(status, Failure(Diagnostic{code, message}));
}

/// Made when the library loads, so that it can be handed out when nothing can be allocated.
const warrant_error out_of_memory = make_error(WARRANT_E_MEMORY, "out-of-memory", "out of memory");

warrant_error describe_system_error(const std::system_error& error) {
  if (error.code() == std::errc::not_enough_memory) throw std::bad_alloc();
  if (error.code() == std::errc::resource_unavailable_try_again) {
    return make_error(WARRANT_E_MEMORY, "out-of-threads", "the system cannot start another thread");
  }
  return make_error(WARRANT_E_INTERNAL, "internal", error.what());
}

warrant_error describe_current_exception() {
  try {
    throw;
  } catch (const Failure& failure) {
    const bool cancelled = std::ranges::count(failure.diagnostics(), "cancelled", &Diagnostic::code) > 0;
    return make_error(cancelled ? WARRANT_E_CANCELLED : WARRANT_E_INPUT, failure);
  } catch (const Misuse& misuse) {
    return make_error(WARRANT_E_ARGUMENT, "argument", misuse.what());
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::length_error&) {
    throw std::bad_alloc();
  } catch (const std::filesystem::filesystem_error& error) {
    if (error.code() == std::errc::not_enough_memory) throw std::bad_alloc();
    return make_error(WARRANT_E_INPUT, "file", error.what());
  } catch (const std::system_error& error) {
    return describe_system_error(error);
  } catch (const std::exception& bug) {
    return make_error(WARRANT_E_INTERNAL, "internal", bug.what());
  } catch (...) {
    return make_error(WARRANT_E_INTERNAL, "internal", "unknown exception");
  }
}

}  // namespace

warrant_status report_current_exception(warrant_error** error) noexcept {
  try {
    warrant_error described = describe_current_exception();
    const warrant_status status = described.status;
    if (error != nullptr) *error = new warrant_error(std::move(described));
    return status;
  } catch (...) {
    if (error != nullptr) *error = const_cast<warrant_error*>(&out_of_memory);
    return WARRANT_E_MEMORY;
  }
}

}  // namespace warrant::capi

const char* warrant_version() { return warrant::version(); }

warrant_status warrant_error_status(const warrant_error* error) {
  return error != nullptr ? error->status : WARRANT_OK;
}

const char* warrant_error_code(const warrant_error* error) { return error != nullptr ? error->code.c_str() : ""; }

const char* warrant_error_message(const warrant_error* error) { return error != nullptr ? error->message.c_str() : ""; }

const char* warrant_error_json(const warrant_error* error) { return error != nullptr ? error->json.c_str() : ""; }

void warrant_error_free(warrant_error* error) {
  if (error != &warrant::capi::out_of_memory) delete error;
}

const char* warrant_report_json(const warrant_report* report) { return report != nullptr ? report->json.c_str() : ""; }

int32_t warrant_report_exit_code(const warrant_report* report) {
  return static_cast<int32_t>(report != nullptr ? report->judgement : warrant::Judgement::wrong_input);
}

void warrant_report_free(warrant_report* report) { delete report; }

const void* warrant_buffer_bytes(const warrant_buffer* buffer) {
  return buffer != nullptr ? buffer->bytes.c_str() : nullptr;
}

size_t warrant_buffer_length(const warrant_buffer* buffer) { return buffer != nullptr ? buffer->bytes.size() : 0; }

void warrant_buffer_free(warrant_buffer* buffer) { delete buffer; }

warrant_status warrant_meter_create(warrant_meter** out, warrant_error** error) {
  return warrant::capi::give(out, error, [] { return new warrant_meter; });
}

int32_t warrant_meter_progress(void* meter, uint64_t done, uint64_t total) {
  if (meter == nullptr) return 0;
  warrant_meter& shown = *static_cast<warrant_meter*>(meter);
  shown.total = total;
  shown.done = done;
  return shown.is_cancelled ? 0 : 1;
}

uint64_t warrant_meter_done(const warrant_meter* meter) { return meter != nullptr ? meter->done.load() : 0; }

uint64_t warrant_meter_total(const warrant_meter* meter) { return meter != nullptr ? meter->total.load() : 0; }

void warrant_meter_cancel(warrant_meter* meter) {
  if (meter != nullptr) meter->is_cancelled = true;
}

void warrant_meter_free(warrant_meter* meter) { delete meter; }
