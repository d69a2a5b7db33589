#pragma once
#include <memory>
#include <string>
#include <vector>

#include <warrant/render/render.hpp>

#include "render/unit.hpp"

namespace warrant::rendering {

/// What all the targets of one call share.
struct Job {
  const RenderOptions* options = nullptr;

  /// A copy of the caller's graph and declarations, to which nodes may be added. It holds one requirement at a time,
  /// so that each assumption is observed once and not once for each requirement under it.
  Specification specification;

  std::vector<std::string> omissions;  ///< A sentence for each member of the present unit that is not rendered.
};

/// Renders the members of one Unit to one target.
class Writer {
 public:
  Writer() = default;
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  virtual ~Writer() = default;

  /// Adds a formal member and fills in what the target decides, or throws Failure with the reason and adds nothing.
  virtual void add(const Member& member, RenderedRequirement& result) = 0;

  /// Fills in the model and gives its files, or throws Failure if there can be none. @pre A member was added.
  virtual std::vector<RenderedFile> finish(RenderedModel& model) = 0;
};

[[nodiscard]] std::unique_ptr<Writer> make_table_writer(Job& job, const Unit& unit);
[[nodiscard]] std::unique_ptr<Writer> make_assessment_writer(Job& job, const Unit& unit);
[[nodiscard]] std::unique_ptr<Writer> make_english_writer(Job& job, const Unit& unit);
[[nodiscard]] std::unique_ptr<Writer> make_past_writer(Job& job, const Unit& unit);
[[nodiscard]] std::unique_ptr<Writer> make_future_writer(Job& job, const Unit& unit);
[[nodiscard]] std::unique_ptr<Writer> make_lustre_writer(Job& job, const Unit& unit);
[[nodiscard]] std::unique_ptr<Writer> make_c_writer(Job& job, const Unit& unit);

/// Its kind, id and text.
[[nodiscard]] std::string title_of(const Requirement& requirement);

/// The paragraphs of the comment above a member's code: its title, and the definitions that it uses.
[[nodiscard]] std::vector<std::string> caption_of(const Job& job, const Member& member);

/// The paragraphs of the comment that opens a file: the mark, `subject`, the options and the omissions.
[[nodiscard]] std::vector<std::string> preamble_of(const Job& job, const std::string& subject);

/// A duration in steps, perhaps with a fraction. Throws Failure if it is in real time and there is no period.
[[nodiscard]] double steps_in(const Job& job, double amount, TimeUnit unit);

/// `a = b` or `a != b` in `graph`, within the tolerance if there is one and either is real.
[[nodiscard]] Expr compare_for_equality(Graph& graph, Op op, Expr a, Expr b, double tolerance);

}  // namespace warrant::rendering
