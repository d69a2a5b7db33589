#pragma once
#include <cstdint>
#include <string_view>

// The allocator of the whole test program, which can be told to fail.

namespace warrant::test {

/// False under ThreadSanitizer, whose allocator cannot be replaced. Under AddressSanitizer, and without the GNU C
/// library, only `new` can fail; otherwise `malloc` can too.
[[nodiscard]] bool can_fail_allocations();

/// The blocks that are allocated now, give or take a constant.
[[nodiscard]] std::int64_t live_allocations();

/// The path of the library whose request began the last Shortage.
[[nodiscard]] std::string_view last_refused_library();

/// While it exists, `granted` allocations succeed and the next fails, on whichever thread it comes.
class Shortage {
 public:
  enum class Length { one_allocation, for_good };

  Shortage(std::int64_t granted, Length length);
  Shortage(const Shortage&) = delete;
  Shortage& operator=(const Shortage&) = delete;
  ~Shortage();

  [[nodiscard]] std::int64_t requests() const;

 private:
  std::int64_t requests_before_;
};

}  // namespace warrant::test
