#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "engine/llvm/operations.hpp"

namespace warrant::engine {
namespace {

/// LLVM's time grows faster than the size of a function, so a longer step is cut into several.
constexpr std::size_t max_function_size = 1000;

using Part = std::span<const Segment>;

std::vector<Part> cut_into_parts(std::span<const Segment> segments) {
  std::vector<Part> parts;
  std::size_t first = 0;
  std::size_t size = 0;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    size += segments[i].body.size();
    if (size < max_function_size && i + 1 < segments.size()) continue;
    parts.push_back(segments.subspan(first, i + 1 - first));
    first = i + 1;
    size = 0;
  }
  return parts;
}

/// Lasting slots are loaded where they are used and stored where they are computed: as loop variables, states would
/// only be spilled. Other slots become registers, unless they cross from one function to the next.
class Emitter {
 public:
  Emitter(LLVMModuleRef module, const CompileRequest& request)
      : module_(module),
        context_(LLVMGetModuleContext(module)),
        code_(request.code),
        operations_(module, request),
        builder_(operations_.builder()),
        parts_(cut_into_parts(code_.segments)) {
    LLVMTypeRef pointer = LLVMPointerTypeInContext(context_, 0);
    std::array parameters{pointer, pointer, size_type_};
    function_type_ = LLVMFunctionType(LLVMVoidTypeInContext(context_), parameters.data(), parameters.size(), 0);
    follow_values();
  }

  void emit(const char* name) {
    std::vector<LLVMValueRef> callees;
    for (std::size_t i = 0; parts_.size() > 1 && i < parts_.size(); ++i) {
      callees.push_back(begin_function(""));
      LLVMSetLinkage(function_, LLVMInternalLinkage);
      emit_part(parts_[i]);
      LLVMBuildRetVoid(builder_);
    }

    begin_function(name);
    LLVMBasicBlockRef entry = LLVMGetInsertBlock(builder_);
    LLVMBasicBlockRef loop = add_block();
    continue_at(loop);
    LLVMValueRef steps = LLVMBuildPhi(builder_, size_type_, "");
    if (parts_.size() == 1) emit_part(parts_.front());
    std::array arguments{LLVMGetParam(function_, 0), LLVMGetParam(function_, 1), LLVMGetParam(function_, 2)};
    for (LLVMValueRef callee : callees)
      LLVMBuildCall2(builder_, function_type_, callee, arguments.data(), arguments.size(), "");
    std::array counts{arguments[2], LLVMBuildSub(builder_, steps, LLVMConstInt(size_type_, 1, 0), "")};
    std::array origins{entry, LLVMGetInsertBlock(builder_)};
    LLVMAddIncoming(steps, counts.data(), origins.data(), counts.size());
    LLVMBasicBlockRef exit = add_block();
    LLVMBuildCondBr(builder_, LLVMBuildIsNull(builder_, counts[1], ""), exit, loop);
    LLVMPositionBuilderAtEnd(builder_, exit);
    LLVMBuildRetVoid(builder_);
  }

 private:
  struct Watch {
    const Segment* segment;
    const Update* update;
  };

  /// Finds the results that another function reads, and those that can be watched as soon as they are computed, which
  /// frees their registers.
  void follow_values() {
    struct Writer {
      const Instruction* instruction = nullptr;
      const Part* part = nullptr;
      bool is_guarded = false;
    };
    std::vector<Writer> writers(code_.slots);
    for (const Part& part : parts_) {
      for (const Segment& segment : part) {
        for (const Update& update : segment.watches) {
          const Writer& writer = writers[update.source];
          const bool is_early = writer.part == &part && !writer.is_guarded;
          watches_[is_early ? static_cast<const void*>(writer.instruction) : &segment].push_back({&segment, &update});
        }
        for (const Instruction& instruction : segment.body) {
          for (const Index slot : std::span(instruction.operands).first(arity(instruction.code))) {
            if (writers[slot].part != &part) exported_.insert(writers[slot].instruction);
          }
          writers[instruction.result] = {&instruction, &part, segment.is_guarded()};
        }
      }
    }
  }

  LLVMValueRef begin_function(const char* name) {
    function_ = LLVMAddFunction(module_, name, function_type_);
    constexpr std::string_view no_unwind = "nounwind";
    const unsigned kind = LLVMGetEnumAttributeKindForName(no_unwind.data(), no_unwind.size());
    LLVMAddAttributeAtIndex(function_, LLVMAttributeFunctionIndex, LLVMCreateEnumAttribute(context_, kind, 0));
    operations_.begin(function_);
    return function_;
  }

  LLVMBasicBlockRef add_block() { return LLVMAppendBasicBlockInContext(context_, function_, ""); }

  void continue_at(LLVMBasicBlockRef block) {
    LLVMBuildBr(builder_, block);
    LLVMPositionBuilderAtEnd(builder_, block);
  }

  void emit_part(Part part) {
    registers_.clear();
    for (const Segment& segment : part) {
      if (segment.is_guarded()) {
        emit_guarded(segment);
      } else {
        emit_body(segment);
      }
    }
  }

  LLVMValueRef read(Index slot) {
    const auto found = registers_.find(slot);
    return found != registers_.end() ? found->second : operations_.load(slot);
  }

  void emit_body(const Segment& segment) {
    for (const Instruction& instruction : segment.body) {
      std::array<LLVMValueRef, 3> operands{};
      for (std::size_t i = 0; i < arity(instruction.code); ++i) operands[i] = read(instruction.operands[i]);
      LLVMValueRef result = registers_[instruction.result] = operations_.apply(instruction, operands);
      if (instruction.result < code_.lasting_slots || exported_.contains(&instruction)) {
        operations_.store(instruction.result, result);
      }
      emit_watches(&instruction);
    }
  }

  /// Does the update, and adds the bits that it changes to `changes`.
  LLVMValueRef emit_update(Update update, LLVMValueRef changes) {
    LLVMValueRef value = read(update.source);
    LLVMValueRef difference = operations_.bitwise(LLVMXor, value, operations_.load(update.target));
    operations_.store(update.target, value);
    return operations_.bitwise(LLVMOr, changes, difference);
  }

  LLVMValueRef& changes_of(const Segment& segment) {
    LLVMValueRef& changes = changes_[&segment];
    if (changes == nullptr) changes = operations_.load(segment.unsettled);
    return changes;
  }

  void emit_watches(const void* place) {
    const auto found = watches_.find(place);
    if (found == watches_.end()) return;
    for (const auto [segment, update] : found->second) {
      LLVMValueRef& changes = changes_of(*segment);
      changes = emit_update(*update, changes);
    }
  }

  void emit_guarded(const Segment& segment) {
    emit_watches(&segment);
    LLVMBasicBlockRef body = add_block();
    LLVMBasicBlockRef after = add_block();
    mark_unlikely(LLVMBuildCondBr(builder_, operations_.has_bits(changes_of(segment)), body, after));

    LLVMPositionBuilderAtEnd(builder_, body);
    auto outside = std::exchange(registers_, {});
    for (const Update& watch : segment.watches) registers_[watch.source] = operations_.load(watch.target);
    emit_body(segment);
    LLVMValueRef changes = operations_.zero();
    for (const Update& commit : segment.commits) changes = emit_update(commit, changes);
    operations_.store(segment.unsettled, changes);
    registers_ = std::move(outside);
    continue_at(after);
  }

  void mark_unlikely(LLVMValueRef branch) {
    constexpr std::string_view weights = "branch_weights";
    constexpr std::string_view profile = "prof";
    LLVMTypeRef weight = LLVMInt32TypeInContext(context_);
    std::array fields{LLVMMDStringInContext2(context_, weights.data(), weights.size()),
                      LLVMValueAsMetadata(LLVMConstInt(weight, 1, 0)),
                      LLVMValueAsMetadata(LLVMConstInt(weight, 20, 0))};
    LLVMSetMetadata(branch, LLVMGetMDKindIDInContext(context_, profile.data(), profile.size()),
                    LLVMMetadataAsValue(context_, LLVMMDNodeInContext2(context_, fields.data(), fields.size())));
  }

  LLVMModuleRef module_;
  LLVMContextRef context_;
  const StepCode& code_;
  Operations operations_;
  LLVMBuilderRef builder_;
  std::vector<Part> parts_;
  LLVMTypeRef size_type_ = LLVMIntTypeInContext(context_, 8 * sizeof(std::size_t));
  LLVMTypeRef function_type_ = nullptr;
  LLVMValueRef function_ = nullptr;

  std::unordered_set<const Instruction*> exported_;
  std::unordered_map<const void*, std::vector<Watch>> watches_;  ///< By the instruction or segment that does them.
  std::unordered_map<const Segment*, LLVMValueRef> changes_;
  std::unordered_map<Index, LLVMValueRef> registers_;
};

}  // namespace

void emit_stepper(LLVMModuleRef module, const CompileRequest& request, const char* name) {
  Emitter(module, request).emit(name);
}

}  // namespace warrant::engine
