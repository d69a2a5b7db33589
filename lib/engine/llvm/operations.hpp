#pragma once
#include <memory>

#include <llvm-c/Core.h>

#include "engine/compiler.hpp"

// LLVM is used through its C interface, whose headers compile ten times as fast as the C++ ones.

namespace warrant::engine {

template <auto dispose>
struct Disposer {
  template <class T>
  void operator()(T* object) const {
    dispose(object);
  }
};

/// Owns an object of LLVM's, given its reference type and the function that frees it.
template <class Reference, auto dispose>
using Owned = std::unique_ptr<std::remove_pointer_t<Reference>, Disposer<dispose>>;

/// Writes operations on vectors of doubles, a lane for each run, at the place of one builder.
class Operations {
 public:
  Operations(LLVMModuleRef module, const CompileRequest& request);

  [[nodiscard]] LLVMBuilderRef builder() const { return builder_.get(); }

  /// Moves to the first block of `function`, whose second parameter points to the slots.
  void begin(LLVMValueRef function);

  [[nodiscard]] LLVMValueRef load(Index slot) const;
  void store(Index slot, LLVMValueRef value) const;

  [[nodiscard]] LLVMValueRef apply(const Instruction& instruction, std::array<LLVMValueRef, 3> operands) const;
  [[nodiscard]] LLVMValueRef bitwise(LLVMOpcode opcode, LLVMValueRef a, LLVMValueRef b) const;

  /// An i1 that tells whether any bit of any lane is set.
  [[nodiscard]] LLVMValueRef has_bits(LLVMValueRef value) const;

  /// Four masks fit in one vector, each in a quarter of every lane. This is `packed` with `mask` in one quarter.
  [[nodiscard]] LLVMValueRef pack(LLVMValueRef packed, LLVMValueRef mask, unsigned quarter) const;
  [[nodiscard]] LLVMValueRef unpack(LLVMValueRef packed, unsigned quarter) const;

  [[nodiscard]] LLVMValueRef all_bits() const { return LLVMConstBitCast(LLVMConstAllOnes(words_), doubles_); }
  [[nodiscard]] LLVMValueRef zero() const { return LLVMConstNull(doubles_); }

 private:
  [[nodiscard]] LLVMValueRef address(Index slot) const;
  template <class Pick>
  [[nodiscard]] LLVMValueRef shuffle(LLVMValueRef a, LLVMValueRef b, unsigned count, Pick pick) const;
  [[nodiscard]] LLVMValueRef as_quarters(LLVMValueRef value) const;
  [[nodiscard]] LLVMValueRef as_words(LLVMValueRef value) const;
  [[nodiscard]] LLVMValueRef has_sign(LLVMValueRef value) const;
  [[nodiscard]] LLVMValueRef as_mask(LLVMValueRef truths) const;
  [[nodiscard]] LLVMValueRef compare(LLVMRealPredicate predicate, LLVMValueRef a, LLVMValueRef b) const;
  [[nodiscard]] LLVMValueRef choose(LLVMRealPredicate predicate, LLVMValueRef a, LLVMValueRef b) const;
  [[nodiscard]] LLVMValueRef intrinsic(std::string_view name, LLVMValueRef operand) const;
  [[nodiscard]] LLVMValueRef call(Op function, LLVMValueRef a, LLVMValueRef b) const;

  LLVMModuleRef module_;
  LLVMContextRef context_;
  const CompileRequest& request_;
  unsigned lanes_;
  Owned<LLVMBuilderRef, LLVMDisposeBuilder> builder_;
  LLVMTypeRef doubles_;
  LLVMTypeRef words_;
  LLVMValueRef slots_ = nullptr;
  std::array<LLVMValueRef, 2> arguments_{};  ///< Stack space for the operands of a call.
};

/// Adds the function `name`, of the type of Stepper::function.
void emit_stepper(LLVMModuleRef module, const CompileRequest& request, const char* name);

}  // namespace warrant::engine
