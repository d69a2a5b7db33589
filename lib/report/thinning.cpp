#include <algorithm>
#include <cmath>

#include <warrant/report/plot.hpp>

namespace warrant {

CurveThinner::Stretch::Stretch(const Sample& sample) : first(sample) { take(sample); }

void CurveThinner::Stretch::take(const Sample& sample) {
  last = sample;
  if (!std::isfinite(sample.value)) {
    if (!first_missing) first_missing = sample;
    last_missing = sample;
    return;
  }
  if (!lowest || sample.value < lowest->value) lowest = sample;
  if (!highest || sample.value > highest->value) highest = sample;
}

std::vector<CurveThinner::Sample> CurveThinner::Stretch::kept() const {
  std::vector<Sample> samples{first, last};
  for (const std::optional<Sample>& sample : {lowest, highest, first_missing, last_missing}) {
    if (sample) samples.push_back(*sample);
  }
  std::ranges::sort(samples, {}, &Sample::index);
  samples.erase(std::ranges::unique(samples, {}, &Sample::index).begin(), samples.end());
  return samples;
}

CurveThinner::CurveThinner(std::size_t stretches) : most_stretches_(2 * std::max<std::size_t>(stretches, 1)) {}

void CurveThinner::add(double time, double value) {
  const Sample sample{count_++, time, value};
  if ((sample.index & (stretch_length_ - 1)) != 0) {
    stretches_.back().take(sample);
    return;
  }
  if (stretches_.size() == most_stretches_) merge_pairs();
  stretches_.emplace_back(sample);
}

void CurveThinner::merge_pairs() {
  const std::size_t pairs = stretches_.size() / 2;
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    Stretch merged = stretches_[2 * pair];
    for (const Sample& sample : stretches_[2 * pair + 1].kept()) merged.take(sample);
    stretches_[pair] = merged;
  }
  stretches_.erase(stretches_.begin() + static_cast<std::ptrdiff_t>(pairs), stretches_.end());
  stretch_length_ *= 2;
}

Curve CurveThinner::curve() const {
  const auto look_alike = [](double a, double b) { return a == b || (!std::isfinite(a) && !std::isfinite(b)); };
  Curve curve{.samples = count_};
  for (const Stretch& stretch : stretches_) {
    for (const Sample& sample : stretch.kept()) {
      const std::size_t size = curve.values.size();
      if (size >= 2 && look_alike(curve.values[size - 1], sample.value) &&
          look_alike(curve.values[size - 2], sample.value)) {
        curve.times.pop_back();
        curve.values.pop_back();
      }
      curve.times.push_back(sample.time);
      curve.values.push_back(sample.value);
    }
  }
  return curve;
}

}  // namespace warrant
