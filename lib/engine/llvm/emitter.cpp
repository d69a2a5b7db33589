#include <algorithm>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "engine/llvm/operations.hpp"

namespace warrant::engine {
namespace {

/// LLVM's time grows faster than the size of a function, so a longer step is cut into several.
constexpr std::size_t max_function_size = 1000;

/// A value that can be loaded again keeps its register only until it has gone unused for this many instructions.
constexpr std::size_t register_patience = 24;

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
        packs_masks_(request.options.lanes > 1 && request.options.instructions != InstructionSet::baseline),
        operations_(module, request),
        builder_(operations_.builder()),
        parts_(cut_into_parts(code_.segments)) {
    LLVMTypeRef pointer = LLVMPointerTypeInContext(context_, 0);
    std::array parameters{pointer, pointer, size_type_};
    function_type_ = LLVMFunctionType(LLVMVoidTypeInContext(context_), parameters.data(), parameters.size(), 0);
    find_exports();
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
  struct Register {
    LLVMValueRef value;
    std::size_t last_use;  ///< Counted in instructions.
  };

  /// Watches that are compared as one vector. The first one's copy holds them, and the second one's their cares.
  using Pack = std::vector<Update>;

  void find_exports() {
    std::vector<std::pair<const Instruction*, const Part*>> writers(code_.slots);
    for (const Part& part : parts_) {
      const auto note_read = [&](Index slot) {
        if (writers[slot].second != &part) exported_.insert(writers[slot].first);
      };
      for (const Segment& segment : part) {
        for (const Update& watch : segment.watches) note_read(watch.source);
        for (const Instruction& instruction : segment.body) {
          std::ranges::for_each(std::span(instruction.operands).first(arity(instruction.code)), note_read);
          writers[instruction.result] = {&instruction, &part};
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
    Register& held = registers_[slot];
    const bool has_lapsed = slot < code_.lasting_slots && clock_ - held.last_use > register_patience;
    held = {held.value == nullptr || has_lapsed ? operations_.load(slot) : held.value, clock_};
    return held.value;
  }

  void emit_body(const Segment& segment) {
    for (const Instruction& instruction : segment.body) {
      std::array<LLVMValueRef, 3> operands{};
      for (std::size_t i = 0; i < arity(instruction.code); ++i) operands[i] = read(instruction.operands[i]);
      LLVMValueRef result = operations_.apply(instruction, operands);
      registers_[instruction.result] = {result, ++clock_};
      if (instruction.result < code_.lasting_slots || exported_.contains(&instruction)) {
        operations_.store(instruction.result, result);
      }
    }
  }

  /// Stores `value`, and gives the bits that this changes.
  LLVMValueRef replace(Index slot, LLVMValueRef value) {
    LLVMValueRef difference = operations_.bitwise(LLVMXor, value, operations_.load(slot));
    operations_.store(slot, value);
    return difference;
  }

  [[nodiscard]] std::vector<Pack> pack_watches(const Segment& segment) const {
    std::vector<Pack> packs;
    std::optional<std::size_t> open;
    for (const Update& watch : segment.watches) {
      if (!packs_masks_ || !watch.is_boolean) {
        packs.push_back({watch});
      } else if (open && packs[*open].size() < 4) {
        packs[*open].push_back(watch);
      } else {
        open = packs.size();
        packs.push_back({watch});
      }
    }
    return packs;
  }

  template <class MaskOf>
  LLVMValueRef gather(const Pack& pack, MaskOf mask_of) {
    LLVMValueRef packed = mask_of(pack.front());
    for (unsigned i = 1; i < pack.size(); ++i) packed = operations_.pack(packed, mask_of(pack[i]), i);
    return packed;
  }

  /// The slot with the cares of the pack, or no_index if every change counts.
  static Index care_slot(const Pack& pack) {
    const bool has_care = std::ranges::any_of(pack, [](const Update& watch) { return watch.care != no_index; });
    return pack.size() > 1 && has_care ? pack[1].target : pack.front().care;
  }

  void emit_guarded(const Segment& segment) {
    const std::vector<Pack> packs = pack_watches(segment);
    LLVMValueRef changes = operations_.load(segment.unsettled);
    for (const Pack& pack : packs) {
      LLVMValueRef difference =
          replace(pack.front().target, gather(pack, [&](const Update& watch) { return read(watch.source); }));
      const Index care = care_slot(pack);
      if (care != no_index) difference = operations_.bitwise(LLVMAnd, difference, operations_.load(care));
      changes = operations_.bitwise(LLVMOr, changes, difference);
    }
    LLVMBasicBlockRef body = add_block();
    LLVMBasicBlockRef after = add_block();
    mark_unlikely(LLVMBuildCondBr(builder_, operations_.has_bits(changes), body, after));

    LLVMPositionBuilderAtEnd(builder_, body);
    auto outside = std::exchange(registers_, {});
    emit_rerun(segment, packs);
    registers_ = std::move(outside);
    continue_at(after);
  }

  void emit_rerun(const Segment& segment, std::span<const Pack> packs) {
    for (const Pack& pack : packs) {
      LLVMValueRef packed = operations_.load(pack.front().target);
      for (unsigned i = 0; i < pack.size(); ++i) {
        registers_[pack[i].source] = {pack.size() == 1 ? packed : operations_.unpack(packed, i), clock_};
      }
    }
    emit_body(segment);
    LLVMValueRef changes = operations_.zero();
    for (const Update& commit : segment.commits) {
      changes = operations_.bitwise(LLVMOr, changes, replace(commit.target, read(commit.source)));
    }
    operations_.store(segment.unsettled, changes);
    for (const Pack& pack : packs) {
      if (pack.size() == 1 || care_slot(pack) == no_index) continue;
      operations_.store(care_slot(pack), gather(pack, [&](const Update& watch) {
                          return watch.care == no_index ? operations_.all_bits() : operations_.load(watch.care);
                        }));
    }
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
  bool packs_masks_;
  Operations operations_;
  LLVMBuilderRef builder_;
  std::vector<Part> parts_;
  LLVMTypeRef size_type_ = LLVMIntTypeInContext(context_, 8 * sizeof(std::size_t));
  LLVMTypeRef function_type_ = nullptr;
  LLVMValueRef function_ = nullptr;

  std::unordered_set<const Instruction*> exported_;  ///< Those whose result another function reads.
  std::unordered_map<Index, Register> registers_;
  std::size_t clock_ = 0;
};

}  // namespace

void emit_stepper(LLVMModuleRef module, const CompileRequest& request, const char* name) {
  Emitter(module, request).emit(name);
}

}  // namespace warrant::engine
