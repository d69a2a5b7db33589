#include <new>

#include <warrant/support/verdict.hpp>
#include <warrant/support/version.hpp>

#include "barrier.hpp"

struct warrant_error {
  warrant_status status;
  std::string message;
  std::string json;
};

namespace warrant::capi {
namespace {

static_assert(static_cast<int>(Verdict::failed) == WARRANT_VERDICT_FAILED &&
              static_cast<int>(Verdict::untested) == WARRANT_VERDICT_UNTESTED &&
              static_cast<int>(Verdict::passed) == WARRANT_VERDICT_PASSED);

warrant_error make_error(warrant_status status, const Failure& failure) {
  return {status, failure.what(), to_json(Result<>(failure))};
}

warrant_error make_error(warrant_status status, const char* code, const char* message) {
  return make_error(status, Failure(Diagnostic{code, message}));
}

/// Made when the library loads, so that it can be handed out when nothing can be allocated.
const warrant_error out_of_memory = make_error(WARRANT_E_MEMORY, "out-of-memory", "out of memory");

warrant_error describe_current_exception() {
  try {
    throw;
  } catch (const Failure& failure) {
    const bool cancelled = !failure.diagnostics().empty() && failure.diagnostics().back().code == "cancelled";
    return make_error(cancelled ? WARRANT_E_CANCELLED : WARRANT_E_INPUT, failure);
  } catch (const Misuse& misuse) {
    return make_error(WARRANT_E_ARGUMENT, "argument", misuse.what());
  } catch (const std::bad_alloc&) {
    throw;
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

std::vector<std::string> to_strings(const char* const* texts, std::size_t count, const char* name) {
  std::vector<std::string> strings;
  for (const char* text : require(texts, count, name)) strings.emplace_back(require(text, name));
  return strings;
}

Execution to_execution(std::size_t threads, warrant_progress progress, void* context) {
  constexpr std::size_t max_threads = 4096;
  if (threads > max_threads) throw Misuse("threads is above 4096");
  Execution execution{static_cast<unsigned>(threads)};
  if (progress != nullptr) {
    execution.progress = [=](std::uint64_t done, std::uint64_t total) { return progress(context, done, total) != 0; };
  }
  return execution;
}

}  // namespace warrant::capi

const char* warrant_version() { return warrant::version(); }

warrant_status warrant_error_status(const warrant_error* error) {
  return error != nullptr ? error->status : WARRANT_OK;
}

const char* warrant_error_message(const warrant_error* error) { return error != nullptr ? error->message.c_str() : ""; }

const char* warrant_error_json(const warrant_error* error) { return error != nullptr ? error->json.c_str() : ""; }

void warrant_error_free(warrant_error* error) {
  if (error != &warrant::capi::out_of_memory) delete error;
}

const char* warrant_report_json(const warrant_report* report) { return report != nullptr ? report->json.c_str() : ""; }

int warrant_report_exit_code(const warrant_report* report) {
  return static_cast<int>(report != nullptr ? report->judgement : warrant::Judgement::wrong_input);
}

void warrant_report_free(warrant_report* report) { delete report; }
