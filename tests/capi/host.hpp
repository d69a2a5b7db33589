#pragma once
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <warrant.h>

#include "common/environment.hpp"

namespace warrant::test {

struct FreeHandle {
  void operator()(warrant_batch* handle) const { warrant_batch_free(handle); }
  void operator()(warrant_buffer* handle) const { warrant_buffer_free(handle); }
  void operator()(warrant_checker* handle) const { warrant_checker_free(handle); }
  void operator()(warrant_error* handle) const { warrant_error_free(handle); }
  void operator()(warrant_findings* handle) const { warrant_findings_free(handle); }
  void operator()(warrant_link_graph* handle) const { warrant_link_graph_free(handle); }
  void operator()(warrant_link_ledger* handle) const { warrant_link_ledger_free(handle); }
  void operator()(warrant_meter* handle) const { warrant_meter_free(handle); }
  void operator()(warrant_model* handle) const { warrant_model_free(handle); }
  void operator()(warrant_monitor* handle) const { warrant_monitor_free(handle); }
  void operator()(warrant_rendering* handle) const { warrant_rendering_free(handle); }
  void operator()(warrant_report* handle) const { warrant_report_free(handle); }
  void operator()(warrant_run* handle) const { warrant_run_free(handle); }
  void operator()(warrant_specification* handle) const { warrant_specification_free(handle); }
  void operator()(warrant_status_engine* handle) const { warrant_status_engine_free(handle); }
  void operator()(warrant_trace* handle) const { warrant_trace_free(handle); }
};

template <class Handle>
using Owned = std::unique_ptr<Handle, FreeHandle>;

// All that a handle holds, as bytes to compare.
std::string contents_of(const warrant_batch* batch);
std::string contents_of(const warrant_buffer* buffer);
std::string contents_of(const warrant_findings* findings);
std::string contents_of(const warrant_link_graph* graph);
std::string contents_of(const warrant_link_ledger* ledger);
std::string contents_of(const warrant_model* model);
std::string contents_of(const warrant_monitor* monitor);
std::string contents_of(const warrant_rendering* rendering);
std::string contents_of(const warrant_report* report);
std::string contents_of(const warrant_run* run);
std::string contents_of(const warrant_specification* specification);
std::string contents_of(const warrant_status_engine* engine);
std::string contents_of(const warrant_trace* trace);

/// A program that embeds Warrant, and keeps a transcript of all that it is told. Its members take a C function and
/// the arguments that come before `out` and `error`.
class Host {
 public:
  /// LLVM and Z3 do not promise to survive a lack of memory, so jobs avoid them where it is scarce.
  enum class Memory { ample, scarce };

  explicit Host(Memory memory = Memory::ample) : memory_(memory) {}
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host() = default;

  /// For a call that gives the same each time. Throws if it fails.
  template <class Handle, class Function, class... Arguments>
  Owned<Handle> make(Function function, Arguments... arguments) {
    Owned<Handle> made = repeatable<Handle>(WARRANT_OK, function, arguments...);
    note(contents_of(made.get()) + watched_contents());
    return made;
  }

  template <class Function, class... Arguments>
  std::string ask(Function function, Arguments... arguments) {
    return warrant_report_json(make<warrant_report>(function, arguments...).get());
  }

  /// For a call that must give WARRANT_E_INPUT.
  template <class Handle, class Function, class... Arguments>
  void provoke(Function function, Arguments... arguments) {
    repeatable<Handle>(WARRANT_E_INPUT, function, arguments...);
  }

  /// For a call with no `out`, which must succeed only once.
  template <class Function, class... Arguments>
  void change(Function function, Arguments... arguments) {
    expect(WARRANT_OK, {[&](warrant_error** error) { return function(arguments..., error); }});
  }

  void note(std::string_view text) { (transcript_ += text) += '\n'; }
  void note_file(const std::string& path);

  /// From now on, the file counts as a part of each result, less any times of JUnit's in it.
  void watch_file(std::string path) { watched_file_ = std::move(path); }

  /// A path in a folder of the host's own, which the transcript does not show.
  [[nodiscard]] std::string path(const std::string& name) const { return scratch_.path() / name; }
  [[nodiscard]] const ScratchDir& scratch() const { return scratch_; }
  [[nodiscard]] std::string transcript() const;

  [[nodiscard]] bool has_ample_memory() const { return memory_ == Memory::ample; }

 protected:
  struct Call {
    std::function<warrant_status(warrant_error**)> run;
    std::function<std::string()> take_result;  ///< Gives its contents and frees it. Empty for a change.
  };

  /// Must end with a call whose result is left in place.
  virtual warrant_status perform(const Call& call, warrant_error** error) { return call.run(error); }

 private:
  template <class Handle, class Function, class... Arguments>
  Owned<Handle> repeatable(warrant_status expected, Function function, Arguments... arguments) {
    Handle* handle = nullptr;
    expect(expected, {[&](warrant_error** error) { return function(arguments..., &handle, error); },
                      [&] {
                        const Owned<Handle> taken(std::exchange(handle, nullptr));
                        return taken ? contents_of(taken.get()) + watched_contents() : "";
                      }});
    return Owned<Handle>(handle);
  }

  void expect(warrant_status expected, const Call& call);
  [[nodiscard]] std::string watched_contents() const;

  Memory memory_;
  ScratchDir scratch_;
  std::string watched_file_;
  std::string transcript_;
};

}  // namespace warrant::test
