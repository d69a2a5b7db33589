#include <algorithm>
#include <cmath>
#include <filesystem>
#include <mutex>

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>

#include "engine/compiler.hpp"
#include "engine/kernels.hpp"

namespace warrant {
namespace engine {
namespace {

/// The folder of the program or shared library that this code is linked into.
std::filesystem::path own_folder() {
  Dl_info symbol{};
  link_map* object = nullptr;
  dladdr1(reinterpret_cast<void*>(&own_folder), &symbol, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP);
  const bool is_library = object != nullptr && *object->l_name != '\0';
  std::error_code ignored;
  return std::filesystem::canonical(is_library ? object->l_name : "/proc/self/exe", ignored).parent_path();
}

/// The module near this code or, failing that, its bare name, which the loader looks for as for a shared library.
std::filesystem::path module_file() {
  const std::filesystem::path folder = own_folder();
  for (const char* place : {".", "../lib", "../lib64"}) {
    std::filesystem::path file = folder / place / WARRANT_LLVM_MODULE;
    std::error_code ignored;
    if (!folder.empty() && std::filesystem::exists(file, ignored)) return file;
  }
  return WARRANT_LLVM_MODULE;
}

struct LoadedCompiler {
  const Compiler* compiler = nullptr;
  std::string problem;
};

LoadedCompiler load_compiler() {
  const std::filesystem::path file = module_file();
  void* module = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);  // Never closed: LLVM does not survive that.
  if (module == nullptr) return {nullptr, dlerror()};
  const auto* compiler = static_cast<const Compiler*>(dlsym(module, compiler_symbol));
  if (compiler != nullptr && std::string_view(compiler->version) == WARRANT_ENGINE_VERSION) return {compiler, {}};
  return {nullptr, fmt::format("{} is from another version of Warrant", file.string())};
}

const LoadedCompiler& loaded_compiler() {
  static const LoadedCompiler loaded = load_compiler();
  return loaded;
}

std::unique_ptr<MachineCode> compile(const CompileRequest& request) {
  const Compiler* compiler = loaded_compiler().compiler;
  std::string problem = loaded_compiler().problem;
  auto machine_code = compiler != nullptr ? compiler->compile(request, problem) : nullptr;
  if (!machine_code) {
    fail("no-compiler", fmt::format("the compiled engine is not available: {}", problem), {},
         "install the package warrant-llvm, build Warrant with LLVM 19, or let it choose the engine");
  }
  return machine_code;
}

/// A minimum or maximum is one machine instruction, not three, if its first operand is not NaN. The operands may be
/// swapped to that end if one is not zero either. The code takes that for granted of invariants, and the rare block
/// for which it is untrue gets a second version.
class Compiled final : public Executor {
 public:
  Compiled(StepCode code, const Layout& layout, const CompileOptions& options)
      : code_(std::move(code)), options_(options), constants_(layout.slots) {
    for (const auto& [port, number] : layout.constants) constants_[port.slot] = port.encode(layout.registers[number]);
    std::vector<Prospect> prospects(layout.slots, Prospect::varies);
    for (const auto [port, number] : layout.invariants) {
      prospects[port.slot] = layout.registers[number] != 0 ? Prospect::not_zero : Prospect::may_be_zero;
    }
    StepCode hopeful = code_;
    for (Segment& segment : hopeful.segments) {
      for (Instruction& instruction : segment.body) shorten(instruction, prospects);
    }
    hopeful_ = compile({hopeful, constants_, options, function_for});
  }

  [[nodiscard]] Stepper stepper_for(const double* slots) const override {
    const bool all_hold = std::ranges::all_of(assumptions_, [&](Assumption assumption) {
      return std::ranges::none_of(
          std::span(slots + assumption.slot * options_.lanes, options_.lanes),
          [&](double value) { return std::isnan(value) || (assumption.not_zero && value == 0); });
    });
    if (all_hold) return hopeful_->stepper;
    const std::lock_guard lock(mutex_);
    if (!general_) general_ = compile({code_, constants_, options_, function_for});
    return general_->stepper;
  }

 private:
  enum class Prospect : std::uint8_t { varies, may_be_zero, not_zero };

  struct Assumption {
    Index slot;
    bool not_zero;
  };

  void shorten(Instruction& instruction, std::span<const Prospect> prospects) {
    if (instruction.code != Code::minimum && instruction.code != Code::maximum) return;
    auto& [a, b, unused] = instruction.operands;
    const bool must_swap = prospects[a] == Prospect::varies;
    if (must_swap) {
      if (prospects[b] != Prospect::not_zero) return;
      std::swap(a, b);
    }
    assumptions_.push_back({a, must_swap});
    instruction.code = instruction.code == Code::minimum ? Code::lesser : Code::greater;
  }

  StepCode code_;
  CompileOptions options_;
  std::vector<std::optional<double>> constants_;
  std::vector<Assumption> assumptions_;
  std::unique_ptr<MachineCode> hopeful_;
  mutable std::mutex mutex_;
  mutable std::unique_ptr<MachineCode> general_;
};

}  // namespace

std::unique_ptr<Executor> make_compiled(StepCode code, const Layout& layout, const CompileOptions& options) {
  return std::make_unique<Compiled>(std::move(code), layout, options);
}

}  // namespace engine

bool can_compile() { return engine::loaded_compiler().compiler != nullptr; }

}  // namespace warrant
