#pragma once
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "monitor/arithmetic.hpp"
#include "monitor/look_ahead.hpp"
#include "monitor/margin.hpp"
#include "monitor/time_axis.hpp"

namespace warrant::monitoring {

/// Gathers the evidence of a run for all subjects of a plan, 64 steps to a word. One machine computes all that looks
/// back; each subject that looks ahead is fed from it.
class Ledger {
 public:
  explicit Ledger(const Plan& plan);

  /// Allocates all that appending at most `steps` at a time will need. @pre Each watch passed require_fixed_memory.
  void preallocate(std::size_t steps);

  /// Takes the next steps of the plan's columns. Throws Failure, and changes nothing, if their time stamps are wrong.
  void append(std::span<const double* const> columns, std::size_t steps);

  [[nodiscard]] std::size_t steps() const { return steps_; }

  /// Whether a subject has failed, whatever follows.
  [[nodiscard]] bool has_failed(std::size_t subject);

  /// LookAhead::poll. @pre The subject looks ahead.
  [[nodiscard]] bool poll(std::size_t subject) { return tracks_[subject].look_ahead->poll(); }

  /// What is known of a subject if the run goes on, or if it has ended.
  [[nodiscard]] Evidence evidence(std::size_t subject, bool has_ended);

  /// The findings if the run ends here. Throws Failure if it has no step.
  [[nodiscard]] Result<std::vector<Finding>> findings();

  void restart();

 private:
  struct Meter {
    MarginMeter meter;
    std::size_t distance;
    std::size_t due;
    std::optional<std::size_t> stop;
  };

  /// How one subject is followed: by `look_ahead` from `feeds`, or else by the rest.
  struct Track {
    std::unique_ptr<LookAhead> look_ahead;
    std::vector<std::size_t> feeds;
    std::optional<WatchColumns> columns;
    std::vector<Meter> meters;
    LapseMeter lapses;
    Outcome outcome;
  };

  /// The first value of a column that is not of its type.
  struct Misfit {
    double value;
    std::size_t step;
  };

  [[nodiscard]] static std::vector<Track> make_tracks(const Plan& plan);
  [[nodiscard]] std::vector<Expr> shared_signals() const;
  [[nodiscard]] std::vector<Expr> arithmetic_results();
  void connect(Track& track, const Watch& watch);
  void make_room(std::size_t steps);
  void append_piece(const Stretch& stretch);
  void follow(Track& track, const Subject& subject, const Stretch& stretch);
  [[nodiscard]] std::optional<Misfit> find_misfit(const Plan::TypedColumn& typed, const Stretch& stretch) const;
  [[nodiscard]] Outcome final_outcome(std::size_t subject);

  const Plan* plan_;
  std::vector<Track> tracks_;
  BitMachine machine_;
  BitMachine::Memory memory_;
  std::unordered_map<std::uint32_t, std::size_t> distances_;  ///< Where each gauge's is among the results.
  std::vector<ColumnResult> results_;                         ///< The leaves of the machine, then the distances.
  Arithmetic arithmetic_;
  std::vector<double> distance_values_;
  TimeAxis time_axis_;
  std::vector<std::optional<Misfit>> misfits_;
  std::vector<const double*> piece_;
  std::vector<double> last_row_;
  std::size_t piece_steps_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace warrant::monitoring
