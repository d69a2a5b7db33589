#include <fmt/core.h>

#include "allocator.hpp"
#include "jobs.hpp"

namespace warrant::test::c_memory {
namespace {

/// Makes each call again and again, with its first allocation failing, then its second, and so on.
class StarvedHost : public Host {
 public:
  explicit StarvedHost(Shortage::Length length) : Host(Memory::scarce), length_(length) {}

  [[nodiscard]] std::int64_t refusals() const { return refusals_; }

 private:
  struct Outcome {
    warrant_status status;
    std::string text;
    bool was_short;
  };

  warrant_status perform(const Call& call, warrant_error** error) override {
    ++calls_;
    const std::string expected = call.take_result ? attempt(call, INT32_MAX).text : "";
    const std::int64_t stride = length_ == Shortage::Length::one_allocation ? 1 : 7;
    for (std::int64_t granted = 0;; granted += stride) {
      const std::int64_t blocks_before = live_allocations();
      const bool is_over = judge(call, granted, expected);
      if (is_over) break;
      // A change may leave room behind for next time, and so may the C library for a thread.
      if (call.take_result && live_allocations() > blocks_before) expect_no_steady_leak(call, granted);
    }
    return call.take_result ? call.run(error) : WARRANT_OK;
  }

  /// Tells whether no further allocation is left to fail.
  bool judge(const Call& call, std::int64_t granted, const std::string& expected) {
    const Outcome outcome = attempt(call, granted);
    if (outcome.was_short && outcome.status == WARRANT_E_MEMORY) {
      ++refusals_;
      return false;
    }
    if (outcome.text != expected) complain(granted, fmt::format("it gave\n{}\nand not\n{}", outcome.text, expected));
    return !outcome.was_short || (!call.take_result && outcome.status == WARRANT_OK);
  }

  void expect_no_steady_leak(const Call& call, std::int64_t granted) {
    // libzip 1.7 loses a block at a few places when one of its own requests fails.
    if (last_refused_library().find("libzip") != std::string_view::npos) return;
    constexpr std::int64_t repeats = 20;
    const std::int64_t blocks_before = live_allocations();
    for (std::int64_t i = 0; i < repeats; ++i) attempt(call, granted);
    if (live_allocations() >= blocks_before + repeats) complain(granted, "it leaks");
  }

  Outcome attempt(const Call& call, std::int64_t granted) {
    Outcome outcome{};
    warrant_error* error = nullptr;
    {
      const Shortage shortage(granted, length_);
      outcome.status = call.run(&error);
      outcome.was_short = shortage.requests() > granted;
    }
    outcome.text = warrant_error_message(Owned<warrant_error>(error).get());
    const std::string result = call.take_result ? call.take_result() : "";
    if (outcome.status != WARRANT_OK && !result.empty()) complain(granted, "it failed, and gave a result");
    outcome.text += result;
    return outcome;
  }

  void complain(std::int64_t granted, std::string_view complaint) const {
    ADD_FAILURE() << fmt::format("call {}, with {} allocations granted: {}", calls_, granted, complaint);
  }

  Shortage::Length length_;
  std::int64_t calls_ = 0;
  std::int64_t refusals_ = 0;
};

class CMemory : public testing::TestWithParam<Job> {
 protected:
  static void starve(Shortage::Length length) {
    if (!can_fail_allocations()) GTEST_SKIP() << "the allocator of ThreadSanitizer cannot be replaced";
    Host host;
    const JobInputs inputs(host);
    const std::string expected = transcript_of(GetParam(), inputs, Host::Memory::scarce);
    StarvedHost starved(length);
    GetParam().run(starved, inputs);
    if (starved.transcript().empty()) GTEST_SKIP() << "Z3 does not survive a failed allocation";
    EXPECT_EQ(starved.transcript(), expected);
    EXPECT_GT(starved.refusals(), 0);
    RecordProperty("refusals", std::to_string(starved.refusals()));
  }
};

}  // namespace

TEST_P(CMemory, EachAllocationMayFail) { starve(Shortage::Length::one_allocation); }

// This finds allocations in destructors and in the handling of errors, for which every seventh start is enough.
TEST_P(CMemory, MemoryMayRunOutForGood) { starve(Shortage::Length::for_good); }

INSTANTIATE_TEST_SUITE_P(Each, CMemory, testing::ValuesIn(all_jobs().begin(), all_jobs().end()),
                         testing::PrintToStringParamName());

}  // namespace warrant::test::c_memory
