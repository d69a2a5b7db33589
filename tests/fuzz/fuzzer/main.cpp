#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "fuzz/targets/targets.hpp"

namespace {

const warrant::fuzz::Target* chosen = nullptr;

}  // namespace

/// Takes the target from `--target=NAME`. libFuzzer passes over options with two dashes.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
  for (const std::string_view word : std::span(*words, static_cast<std::size_t>(*count))) {
    for (const warrant::fuzz::Target& target : warrant::fuzz::fuzz_targets()) {
      if (word == "--target=" + std::string(target.name)) chosen = &target;
    }
  }
  if (chosen != nullptr) return 0;
  std::fputs("give --target=NAME, where NAME is a folder in tests/fuzz/inputs\n", stderr);
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  chosen->run({reinterpret_cast<const char*>(bytes), size});
  return 0;
}

// These take the place of the C library's, so that no input starts a program or loads a library.

extern "C" int posix_spawnp(int*, const char*, const void*, const void*, char* const*, char* const*) { return ENOENT; }
extern "C" void* dlopen(const char*, int) { return nullptr; }
extern "C" const char* dlerror() { return "the fuzzer loads no library"; }
