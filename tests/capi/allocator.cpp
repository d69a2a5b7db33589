#include "allocator.hpp"

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <new>

#include <dlfcn.h>

#ifdef __has_feature
#define HAS_SANITIZER(feature) __has_feature(feature)
#else
#define HAS_SANITIZER(feature) 0
#endif

#if defined(__SANITIZE_THREAD__) || HAS_SANITIZER(thread_sanitizer)
#define REPLACES_NOTHING
#elif defined(__SANITIZE_ADDRESS__) || HAS_SANITIZER(address_sanitizer) || !defined(__GLIBC__)
#define REPLACES_NEW
#else
#define REPLACES_MALLOC
#endif

namespace warrant::test {
namespace {

std::atomic<std::int64_t> allocation_requests = 0;
std::atomic<std::int64_t> allocations_alive = 0;
std::atomic<std::int64_t> first_refused = INT64_MAX;
std::atomic<std::int64_t> last_refused = INT64_MAX;

std::atomic<const void*> refused_code = nullptr;

template <class Allocate>
[[maybe_unused]] void* allocate_unless_refused(const void* caller, Allocate allocate, bool is_new_block = true) {
  const std::int64_t request = allocation_requests++;
  if (request >= first_refused && request <= last_refused) {
    if (request == first_refused) refused_code = caller;
    errno = ENOMEM;
    return nullptr;
  }
  void* const block = allocate();
  if (block != nullptr && is_new_block) ++allocations_alive;
  return block;
}

[[maybe_unused]] void* count_as_freed(void* block) {
  if (block != nullptr) --allocations_alive;
  return block;
}

}  // namespace

bool can_fail_allocations() {
#ifdef REPLACES_NOTHING
  return false;
#else
  return true;
#endif
}

std::int64_t live_allocations() { return allocations_alive; }

std::string_view last_refused_library() {
  Dl_info place{};
  return ::dladdr(refused_code, &place) != 0 ? place.dli_fname : "";
}

Shortage::Shortage(std::int64_t granted, Length length) : requests_before_(allocation_requests) {
  last_refused = length == Length::for_good ? INT64_MAX : requests_before_ + granted;
  first_refused = requests_before_ + granted;
}

Shortage::~Shortage() { first_refused = INT64_MAX; }

std::int64_t Shortage::requests() const { return allocation_requests - requests_before_; }

}  // namespace warrant::test

using warrant::test::allocate_unless_refused;
using warrant::test::count_as_freed;

#ifdef REPLACES_MALLOC
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility push(default)
extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
void __libc_free(void* block);

void* malloc(std::size_t size) noexcept {
  return allocate_unless_refused(__builtin_return_address(0), [=] { return __libc_malloc(size); });
}

void* calloc(std::size_t count, std::size_t size) noexcept {
  return allocate_unless_refused(__builtin_return_address(0), [=] { return __libc_calloc(count, size); });
}

void* realloc(void* block, std::size_t size) noexcept {
  return allocate_unless_refused(
      __builtin_return_address(0), [=] { return __libc_realloc(block, size); }, block == nullptr);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return allocate_unless_refused(__builtin_return_address(0), [=] { return __libc_memalign(alignment, size); });
}

void free(void* block) noexcept { __libc_free(count_as_freed(block)); }
}
#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
#endif

#ifdef REPLACES_NEW
// A sanitizer has each form of its own, so each must be replaced. Those with an alignment only pair with each other.
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  return allocate_unless_refused(__builtin_return_address(0), [=] { return std::malloc(size); });
}

void* operator new(std::size_t size) {
  void* const block = operator new(size, std::nothrow);
  return block != nullptr ? block : throw std::bad_alloc();
}

void* operator new[](std::size_t size) { return operator new(size); }
void* operator new[](std::size_t size, const std::nothrow_t& tag) noexcept { return operator new(size, tag); }
void operator delete(void* block) noexcept { std::free(count_as_freed(block)); }
void operator delete(void* block, std::size_t) noexcept { operator delete(block); }
void operator delete[](void* block) noexcept { operator delete(block); }
void operator delete[](void* block, std::size_t) noexcept { operator delete(block); }
#endif
