#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/verdict.hpp>

namespace warrant {

/// Samples in the order of time. A value that is not finite is a gap.
struct Curve {
  std::vector<double> times;  ///< In seconds.
  std::vector<double> values;
  std::uint64_t samples = 0;  ///< How many there were before thinning.
};

/// Thins a signal of any length as it comes, in constant memory. It divides the samples into equal stretches, and
/// keeps of each the first, the last, the lowest, the highest, and the first and last that are missing. So every point
/// is a real sample, and no peak, pulse or gap is lost.
class CurveThinner {
 public:
  /// A long signal ends up in between `stretches` and twice as many.
  explicit CurveThinner(std::size_t stretches = 400);

  void add(double time, double value);

  /// Without the points that lie between two others of the same value.
  [[nodiscard]] Curve curve() const;

 private:
  struct Sample {
    std::uint64_t index = 0;
    double time = 0;
    double value = 0;
  };

  struct Stretch {
    explicit Stretch(const Sample& sample);
    void take(const Sample& sample);
    [[nodiscard]] std::vector<Sample> kept() const;

    Sample first;
    Sample last;
    std::optional<Sample> lowest;
    std::optional<Sample> highest;
    std::optional<Sample> first_missing;
    std::optional<Sample> last_missing;
  };

  void merge_pairs();

  std::size_t most_stretches_;
  std::uint64_t stretch_length_ = 1;
  std::uint64_t count_ = 0;
  std::vector<Stretch> stretches_;
};

/// A constant that a statement compares a signal or a measure with.
struct PlotLimit {
  std::string comparison;  ///< Such as ">=", with the signal on its left.
  double value = 0;
};

struct PlotSignal {
  enum class Kind : std::uint8_t { boolean, integer, real };

  std::string name;
  Kind kind = Kind::real;
  std::vector<PlotLimit> limits;
  Curve whole;
  Curve close_up;  ///< Around the trigger and the violation; empty if there is none.
};

/// A number for the whole run that the statement reads.
struct PlotMeasure {
  std::string name;
  std::string definition;
  std::optional<double> value;
  std::vector<PlotLimit> limits;
};

/// A moment of the run.
struct PlotMark {
  enum class Kind : std::uint8_t { fault, trigger, deadline, violation };

  Kind kind = Kind::fault;
  double time = 0;
  std::string remark;  ///< Such as the name of the fault.
};

inline constexpr std::array<std::string_view, 4> plot_mark_names{"fault", "trigger", "deadline", "violation"};

/// The signals behind the verdict of one statement on one run.
struct ReportPlot {
  std::string source;                     ///< The id of the test or case that ran.
  std::string run;                        ///< Which of its runs, if it has many, such as "scenario 12".
  std::string subject;                    ///< The id of the requirement, or the name of a criterion.
  std::string statement;                  ///< Its formal text.
  std::vector<std::string> requirements;  ///< The ids of those under which the plot is shown.
  Verdict verdict = Verdict::untested;
  std::string explanation;

  std::vector<PlotMeasure> measures;
  std::vector<PlotSignal> signals;
  std::vector<std::string> signals_left_out;
  std::vector<PlotMark> marks;
};

}  // namespace warrant
