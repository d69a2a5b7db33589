#include <stdexcept>

#include <llvm-c/Error.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>

#include "engine/llvm/operations.hpp"

namespace warrant::engine {
namespace {

using Message = Owned<char*, LLVMDisposeMessage>;

void check(LLVMErrorRef error) {
  if (error == nullptr) return;
  throw std::runtime_error(Owned<char*, LLVMDisposeErrorMessage>(LLVMGetErrorMessage(error)).get());
}

const char* processor_with(InstructionSet instructions) {
  switch (instructions) {
    case InstructionSet::sse4: return "x86-64-v2";
    case InstructionSet::avx2: return "x86-64-v3";
    case InstructionSet::avx512: return "x86-64-v4";
    default: return "";
  }
}

LLVMOrcLLJITRef make_jit(const CompileOptions& options) {
  static const bool has_target = LLVMInitializeNativeTarget() == 0 && LLVMInitializeNativeAsmPrinter() == 0;
  const Message triple(LLVMGetDefaultTargetTriple());
  LLVMTargetRef target = nullptr;
  if (!has_target || LLVMGetTargetFromTriple(triple.get(), &target, nullptr) != 0) {
    throw std::runtime_error("LLVM cannot write code for this processor");
  }
  // No fast-math flag is set and no IR pass runs, so each operation is rounded as written.
  LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
      target, triple.get(), processor_with(options.instructions), "",
      options.optimise ? LLVMCodeGenLevelDefault : LLVMCodeGenLevelNone, LLVMRelocPIC, LLVMCodeModelSmall);
  LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
  LLVMOrcLLJITBuilderSetJITTargetMachineBuilder(builder,
                                                LLVMOrcJITTargetMachineBuilderCreateFromTargetMachine(machine));
  LLVMOrcLLJITRef jit = nullptr;
  check(LLVMOrcCreateLLJIT(&jit, builder));
  return jit;
}

void dispose_jit(LLVMOrcLLJITRef jit) { LLVMConsumeError(LLVMOrcDisposeLLJIT(jit)); }

class JitCode final : public MachineCode {
 public:
  explicit JitCode(const CompileRequest& request) : jit_(make_jit(request.options)) {
    constexpr const char* name = "take_steps";
    const Owned<LLVMOrcThreadSafeContextRef, LLVMOrcDisposeThreadSafeContext> context(
        LLVMOrcCreateNewThreadSafeContext());
    Owned<LLVMModuleRef, LLVMDisposeModule> module(
        LLVMModuleCreateWithNameInContext(name, LLVMOrcThreadSafeContextGetContext(context.get())));
    LLVMSetDataLayout(module.get(), LLVMOrcLLJITGetDataLayoutStr(jit_.get()));
    emit_stepper(module.get(), request, name);
    check(LLVMOrcLLJITAddLLVMIRModule(jit_.get(), LLVMOrcLLJITGetMainJITDylib(jit_.get()),
                                      LLVMOrcCreateNewThreadSafeModule(module.release(), context.get())));
    LLVMOrcExecutorAddress address = 0;
    check(LLVMOrcLLJITLookup(jit_.get(), &address, name));
    stepper.function = std::bit_cast<decltype(stepper.function)>(static_cast<std::uintptr_t>(address));
  }

 private:
  Owned<LLVMOrcLLJITRef, dispose_jit> jit_;
};

std::unique_ptr<MachineCode> compile(const CompileRequest& request, std::string& problem) {
  try {
    return std::make_unique<JitCode>(request);
  } catch (const std::runtime_error& error) {
    problem = error.what();
    return nullptr;
  }
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const Compiler warrant_compiler = {WARRANT_ENGINE_VERSION, compile};

}  // namespace warrant::engine
