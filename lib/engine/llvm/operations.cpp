#include "engine/llvm/operations.hpp"

#include <algorithm>

namespace warrant::engine {

Operations::Operations(LLVMModuleRef module, const CompileRequest& request)
    : module_(module),
      context_(LLVMGetModuleContext(module)),
      request_(request),
      lanes_(static_cast<unsigned>(request.options.lanes)),
      builder_(LLVMCreateBuilderInContext(context_)),
      doubles_(LLVMVectorType(LLVMDoubleTypeInContext(context_), lanes_)),
      words_(LLVMVectorType(LLVMInt64TypeInContext(context_), lanes_)) {}

void Operations::begin(LLVMValueRef function) {
  LLVMPositionBuilderAtEnd(builder(), LLVMAppendBasicBlockInContext(context_, function, ""));
  slots_ = LLVMGetParam(function, 1);
  for (LLVMValueRef& argument : arguments_) argument = LLVMBuildAlloca(builder(), doubles_, "");
}

LLVMValueRef Operations::address(Index slot) const {
  LLVMValueRef offset = LLVMConstInt(LLVMInt64TypeInContext(context_), slot, 0);
  return LLVMBuildInBoundsGEP2(builder(), doubles_, slots_, &offset, 1, "");
}

/// `count` elements, of which element i is element `pick(i)` of a followed by b.
template <class Pick>
LLVMValueRef Operations::shuffle(LLVMValueRef a, LLVMValueRef b, unsigned count, Pick pick) const {
  std::vector<LLVMValueRef> picks(count);
  for (unsigned i = 0; i < count; ++i) picks[i] = LLVMConstInt(LLVMInt32TypeInContext(context_), pick(i), 0);
  LLVMValueRef result = LLVMBuildShuffleVector(builder(), a, b, LLVMConstVector(picks.data(), count), "");
  return LLVMBuildBitCast(builder(), result, doubles_, "");
}

// Loads set the pace. A zero needs none, and where the lanes take several registers, a constant needs one for all.
LLVMValueRef Operations::load(Index slot) const {
  const std::optional<double> constant = request_.constants[slot];
  if (constant && std::bit_cast<std::uint64_t>(*constant) == 0) return zero();
  const auto native = static_cast<unsigned>(lanes_in_register(request_.options.instructions));
  const unsigned width = constant ? std::min(lanes_, native) : lanes_;
  LLVMValueRef value =
      LLVMBuildLoad2(builder(), LLVMVectorType(LLVMGetElementType(doubles_), width), address(slot), "");
  LLVMSetAlignment(value, std::min(8 * lanes_, 64U));
  return width == lanes_ ? value : shuffle(value, value, lanes_, [&](unsigned i) { return i % width; });
}

LLVMValueRef Operations::as_quarters(LLVMValueRef value) const {
  return LLVMBuildBitCast(builder(), value, LLVMVectorType(LLVMInt16TypeInContext(context_), 4 * lanes_), "");
}

LLVMValueRef Operations::pack(LLVMValueRef packed, LLVMValueRef mask, unsigned quarter) const {
  return shuffle(as_quarters(packed), as_quarters(mask), 4 * lanes_,
                 [&](unsigned i) { return i % 4 == quarter ? 4 * lanes_ + i : i; });
}

LLVMValueRef Operations::unpack(LLVMValueRef packed, unsigned quarter) const {
  // A shuffle would do, but LLVM is slow to compile it.
  LLVMValueRef distance = LLVMConstInt(LLVMGetElementType(words_), 48 - 16 * quarter, 0);
  std::vector<LLVMValueRef> distances(lanes_, distance);
  LLVMValueRef shifted = LLVMBuildShl(builder(), as_words(packed), LLVMConstVector(distances.data(), lanes_), "");
  return as_mask(has_sign(shifted));
}

void Operations::store(Index slot, LLVMValueRef value) const {
  LLVMSetAlignment(LLVMBuildStore(builder(), value, address(slot)), std::min(8 * lanes_, 64U));
}

LLVMValueRef Operations::as_words(LLVMValueRef value) const { return LLVMBuildBitCast(builder(), value, words_, ""); }

LLVMValueRef Operations::bitwise(LLVMOpcode opcode, LLVMValueRef a, LLVMValueRef b) const {
  return LLVMBuildBitCast(builder(), LLVMBuildBinOp(builder(), opcode, as_words(a), as_words(b), ""), doubles_, "");
}

LLVMValueRef Operations::has_bits(LLVMValueRef value) const {
  LLVMTypeRef whole = LLVMIntTypeInContext(context_, 64 * lanes_);
  return LLVMBuildICmp(builder(), LLVMIntNE, LLVMBuildBitCast(builder(), value, whole, ""), LLVMConstNull(whole), "");
}

LLVMValueRef Operations::has_sign(LLVMValueRef value) const {
  return LLVMBuildICmp(builder(), LLVMIntSLT, as_words(value), LLVMConstNull(words_), "");
}

LLVMValueRef Operations::as_mask(LLVMValueRef truths) const {
  return LLVMBuildBitCast(builder(), LLVMBuildSExt(builder(), truths, words_, ""), doubles_, "");
}

LLVMValueRef Operations::compare(LLVMRealPredicate predicate, LLVMValueRef a, LLVMValueRef b) const {
  return as_mask(LLVMBuildFCmp(builder(), predicate, a, b, ""));
}

LLVMValueRef Operations::choose(LLVMRealPredicate predicate, LLVMValueRef a, LLVMValueRef b) const {
  return LLVMBuildSelect(builder(), LLVMBuildFCmp(builder(), predicate, a, b, ""), a, b, "");
}

LLVMValueRef Operations::intrinsic(std::string_view name, LLVMValueRef operand) const {
  LLVMTypeRef type = doubles_;
  LLVMValueRef function =
      LLVMGetIntrinsicDeclaration(module_, LLVMLookupIntrinsicID(name.data(), name.size()), &type, 1);
  return LLVMBuildCall2(builder(), LLVMGlobalGetValueType(function), function, &operand, 1, "");
}

LLVMValueRef Operations::call(Op function, LLVMValueRef a, LLVMValueRef b) const {
  LLVMTypeRef pointer = LLVMPointerTypeInContext(context_, 0);
  LLVMTypeRef size = LLVMIntTypeInContext(context_, 8 * sizeof(std::size_t));
  std::array types{pointer, pointer, pointer, size};
  std::array arguments{arguments_[0], arguments_[a == b ? 0 : 1], arguments_[0], LLVMConstInt(size, lanes_, 0)};
  LLVMBuildStore(builder(), a, arguments[0]);
  if (a != b) LLVMBuildStore(builder(), b, arguments[1]);
  const auto target = reinterpret_cast<std::uintptr_t>(request_.function_for(function, request_.options.instructions));
  LLVMBuildCall2(builder(), LLVMFunctionType(LLVMVoidTypeInContext(context_), types.data(), types.size(), 0),
                 LLVMConstIntToPtr(LLVMConstInt(size, target, 0), pointer), arguments.data(), arguments.size(), "");
  return LLVMBuildLoad2(builder(), doubles_, arguments[2], "");
}

LLVMValueRef Operations::apply(const Instruction& instruction, std::array<LLVMValueRef, 3> operands) const {
  const auto [a, b, c] = operands;
  // Without SSE4, LLVM would round by calling a C library that the code is not linked to.
  const bool can_round = request_.options.instructions != InstructionSet::baseline;
  switch (instruction.code) {
    case Code::floor: return can_round ? intrinsic("llvm.floor", a) : call(Op::floor, a, a);
    case Code::ceil: return can_round ? intrinsic("llvm.ceil", a) : call(Op::ceil, a, a);
    case Code::sqrt: return intrinsic("llvm.sqrt", a);
    case Code::bit_and: return bitwise(LLVMAnd, a, b);
    case Code::bit_or: return bitwise(LLVMOr, a, b);
    case Code::bit_xor: return bitwise(LLVMXor, a, b);
    case Code::and_not: return bitwise(LLVMAnd, LLVMBuildNot(builder(), as_words(a), ""), b);
    case Code::less: return compare(LLVMRealOLT, a, b);
    case Code::less_equal: return compare(LLVMRealOLE, a, b);
    case Code::equal: return compare(LLVMRealOEQ, a, b);
    case Code::not_equal: return compare(LLVMRealUNE, a, b);
    case Code::add: return LLVMBuildFAdd(builder(), a, b, "");
    case Code::subtract: return LLVMBuildFSub(builder(), a, b, "");
    case Code::multiply: return LLVMBuildFMul(builder(), a, b, "");
    case Code::divide: return LLVMBuildFDiv(builder(), a, b, "");
    case Code::lesser: return choose(LLVMRealOLT, a, b);
    case Code::greater: return choose(LLVMRealOGT, a, b);
    case Code::minimum: return bitwise(LLVMOr, choose(LLVMRealOLT, a, b), compare(LLVMRealUNO, a, a));
    case Code::maximum: return bitwise(LLVMOr, choose(LLVMRealOGT, a, b), compare(LLVMRealUNO, a, a));
    case Code::call: return call(instruction.function, a, b);
    case Code::select: return LLVMBuildSelect(builder(), has_sign(a), b, c, "");
    default: return a;
  }
}

}  // namespace warrant::engine
