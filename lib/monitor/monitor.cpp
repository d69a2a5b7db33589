#include <warrant/monitor/monitor.hpp>

#include "monitor/alarm.hpp"
#include "monitor/ledger.hpp"
#include "monitor/realise.hpp"
#include "monitor/tabled_alarm.hpp"

namespace warrant {

using namespace monitoring;

/// The observers run on the engine at every step, and raise the alarm. All else that a finding needs can wait, so the
/// steps are kept until a few words of them are full, or somebody asks, and then go to a ledger.
class Monitor::State {
 public:
  State(const Specification& specification, std::span<const std::size_t> selection, const MonitorOptions& options)
      : plan_(specification, selection, options, std::nullopt, require_fixed_memory),
        ledger_(plan_),
        width_(plan_.columns().size()),
        time_index_(plan_.time_index()),
        kept_values_(std::max<std::size_t>(width_, 1) * stride) {  // step() points into it even with no signals.
    const std::vector<Expr> violations = sort_out_selection();
    tabled_alarm_ = TabledAlarm::create(plan_, violations);
    if (!tabled_alarm_) alarm_.emplace(plan_, violations);
    if (!late_subjects_.empty()) batch_steps_ = word_bits;
    ledger_.preallocate(batch_steps_);
    for (std::size_t i = 0; i < width_; ++i) kept_columns_.push_back(&kept_values_[i * stride]);
  }

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] std::size_t steps() const { return ledger_.steps() + kept_steps_; }

  bool step(const double* values) {
    if (time_index_) {
      const double now = values[*time_index_];
      if (!TimeAxis::may_follow(last_time_, now)) TimeAxis::refuse(last_time_, now, steps());
      last_time_ = now;
    }
    double* kept = kept_values_.data() + kept_steps_;
    for (std::size_t i = 0; i < width_; ++i) kept[i * stride] = values[i];
    if (tabled_alarm_ ? tabled_alarm_->step(values) : alarm_->step(values)) has_failed_ = true;
    if (++kept_steps_ == batch_steps_) catch_up();
    return has_failed_;
  }

  Standing standing(std::size_t index) {
    const std::size_t requirement = plan_.selection()[index];
    const std::optional<std::size_t> subject = plan_.subject_of(requirement);
    if (!subject || is_probabilistic(plan_.specification().requirements[requirement])) return Standing::idle;
    catch_up();
    if (ledger_.has_failed(*subject)) return Standing::failed;
    const Evidence evidence = ledger_.evidence(*subject, false);
    // With look-ahead, a step may be in doubt only until later ones are seen.
    const bool awaits_steps = plan_.subjects()[*subject].watch.looks_ahead && evidence.first(Signal::maybe_violated);
    if (evidence.latest(Signal::open) || awaits_steps) return Standing::open;
    return verdict(index) == Verdict::passed ? Standing::met : Standing::idle;
  }

  Verdict verdict(std::size_t index) {
    const std::size_t requirement = plan_.selection()[index];
    const std::optional<std::size_t> subject = plan_.subject_of(requirement);
    if (!subject || is_probabilistic(plan_.specification().requirements[requirement])) return Verdict::untested;
    catch_up();
    const Verdict own = verdict_in(ledger_.evidence(*subject, true));
    const auto holds = [&](std::size_t assumption) {
      const std::optional<std::size_t> watched = plan_.subject_of(assumption);
      return watched && !is_in_doubt(ledger_.evidence(*watched, true));
    };
    const bool is_void = own == Verdict::passed && !std::ranges::all_of(plan_.assumptions_on(requirement), holds);
    return is_void ? Verdict::untested : own;
  }

  Result<std::vector<Finding>> findings() {
    catch_up();
    return ledger_.findings();
  }

  void restart() {
    ledger_.restart();
    if (tabled_alarm_) tabled_alarm_->restart();
    if (alarm_) alarm_->restart();
    kept_steps_ = 0;
    last_time_ = TimeAxis::beginning;
    has_failed_ = false;
  }

 private:
  static constexpr std::size_t most_kept_steps = 1024;
  static constexpr std::size_t stride = most_kept_steps + 8;  // Keeps the columns out of each other's cache sets.

  static void require_fixed_memory(const Circuit& circuit, Watch& watch) {
    require_bounded_memory(circuit, watch.signals);
    if (watch.looks_ahead) LookAhead(circuit, watch, false).require_bound();
    if (!std::ranges::all_of(watch.gauges, MarginMeter::is_bounded)) watch.gauges.clear();
  }

  /// Notes the subjects that look ahead, and returns the violations of the others.
  std::vector<Expr> sort_out_selection() {
    std::vector<Expr> violations;
    for (const std::size_t requirement : plan_.selection()) {
      const std::optional<std::size_t> subject = plan_.subject_of(requirement);
      if (!subject || is_probabilistic(plan_.specification().requirements[requirement])) continue;
      const Watch& watch = plan_.subjects()[*subject].watch;
      if (watch.looks_ahead) {
        late_subjects_.push_back(*subject);
      } else {
        violations.push_back(watch.signals(Signal::violated));
      }
    }
    return violations;
  }

  [[gnu::noinline]] void catch_up() {
    if (kept_steps_ == 0) return;
    ledger_.append(kept_columns_, std::exchange(kept_steps_, 0));
    has_failed_ = has_failed_ || std::ranges::any_of(late_subjects_, [&](std::size_t i) { return ledger_.poll(i); });
  }

  Plan plan_;
  Ledger ledger_;
  std::vector<std::size_t> late_subjects_;  ///< Those of the selection that look ahead, and so have no alarm.
  std::optional<TabledAlarm> tabled_alarm_;
  std::optional<Alarm> alarm_;  ///< If there is no tabled one.
  std::size_t width_;
  std::optional<std::size_t> time_index_;
  std::size_t batch_steps_ = most_kept_steps;
  std::vector<double> kept_values_;
  std::vector<const double*> kept_columns_;
  std::size_t kept_steps_ = 0;
  double last_time_ = TimeAxis::beginning;
  bool has_failed_ = false;
};

std::string_view name_of(Standing standing) {
  constexpr std::array names{"idle", "open", "met", "failed"};
  return names.at(static_cast<std::size_t>(standing));
}

Monitor::Monitor(std::unique_ptr<State> state) : state_(std::move(state)) {}
Monitor::Monitor(Monitor&& other) noexcept = default;
Monitor& Monitor::operator=(Monitor&& other) noexcept = default;
Monitor::~Monitor() = default;

Result<Monitor> Monitor::create(const Specification& specification, std::span<const std::size_t> selection,
                                const MonitorOptions& options) {
  return attempt<Monitor>([&] {
    auto state = std::make_unique<State>(specification, selection, options);
    Diagnostics diagnostics = state->plan().diagnostics();
    return Result<Monitor>(Monitor(std::move(state)), std::move(diagnostics));
  });
}

std::span<const std::string> Monitor::signals() const { return state_->plan().columns(); }
bool Monitor::step(const double* values) { return state_->step(values); }
std::size_t Monitor::steps() const { return state_->steps(); }
Standing Monitor::standing(std::size_t index) { return state_->standing(index); }
Verdict Monitor::verdict(std::size_t index) { return state_->verdict(index); }
void Monitor::restart() { state_->restart(); }

Result<std::vector<Finding>> Monitor::findings() {
  return attempt<std::vector<Finding>>([&] { return state_->findings(); });
}

}  // namespace warrant
