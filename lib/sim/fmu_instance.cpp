#include "sim/fmu_instance.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <map>

#include <fmt/core.h>

#include <warrant/support/text.hpp>

#include "sim/fmu_calls.hpp"

namespace warrant::fmi {
namespace {

/// Calls `use` with a value of the C type of `scalar`. FMI 2 passes a Boolean as an int.
template <class Use>
void with_c_type(Scalar scalar, bool is_version_3, Use use) {
  switch (scalar) {
    case Scalar::float32: return use(float{});
    case Scalar::float64: return use(double{});
    case Scalar::int8: return use(std::int8_t{});
    case Scalar::uint8: return use(std::uint8_t{});
    case Scalar::int16: return use(std::int16_t{});
    case Scalar::uint16: return use(std::uint16_t{});
    case Scalar::int32: return use(std::int32_t{});
    case Scalar::uint32: return use(std::uint32_t{});
    case Scalar::int64: return use(std::int64_t{});
    case Scalar::uint64: return use(std::uint64_t{});
    case Scalar::boolean: return is_version_3 ? use(std::uint8_t{}) : use(int{});
  }
}

/// Turns doubles, one variable at a time, into the typed calls of the standard, one type or one array at a time.
class Instance final : public ExternalInstance {
 public:
  Instance(const Description& description, std::shared_ptr<const Library> library,
           const std::filesystem::path& resources, const std::string& name, ExternalModel::Log log)
      : description_(description), calls_(description, std::move(library), resources, name, std::move(log)) {
    for (const ExternalVariable& variable : description.model.variables) {
      given_.push_back(variable.start.value_or(std::numeric_limits<double>::quiet_NaN()));
    }
    is_changed_.resize(description.variables.size());
  }

  void watch(std::span<const std::size_t> variables) override {
    std::map<std::size_t, std::size_t> offsets;
    for (std::size_t place = 0; place < variables.size(); ++place) {
      const std::size_t owner = description_.owners[variables[place]];
      const Variable& variable = description_.variables[owner];
      auto batch = std::ranges::find(batches_, variable.scalar, &Batch::scalar);
      if (batch == batches_.end()) batch = batches_.insert(batch, {variable.scalar});
      const auto [offset, is_new] = offsets.emplace(owner, batch->buffer.size());
      if (is_new) {
        batch->references.push_back(variable.reference);
        batch->buffer.resize(batch->buffer.size() + variable.size);
      }
      batch->copies.push_back({offset->second + variables[place] - variable.first, place});
    }
    reads_in_place_ = batches_.size() == 1 && batches_[0].scalar == Scalar::float64 &&
                      batches_[0].buffer.size() == variables.size() &&
                      std::ranges::all_of(batches_[0].copies, [](Copy copy) { return copy.from == copy.to; });
  }

  void read(double* values) override {
    if (!changed_.empty()) send_changes();
    if (reads_in_place_) {
      calls_.transfer(Calls::Direction::get, Scalar::float64, batches_[0].references, values,
                      batches_[0].buffer.size());
    } else {
      for (Batch& batch : batches_) read_batch(batch, values);
    }
  }

  void set(std::size_t variable, double value) override {
    if (std::bit_cast<std::uint64_t>(value) == std::bit_cast<std::uint64_t>(given_[variable])) return;
    given_[variable] = value;
    const std::size_t owner = description_.owners[variable];
    if (!is_changed_[owner]) changed_.push_back(owner);
    is_changed_[owner] = true;
  }

  Progress step(double time, double seconds) override {
    if (!changed_.empty()) send_changes();
    return calls_.step(time, seconds);
  }

  [[gnu::flatten]] Stretch step_and_read(std::span<const double> times, double seconds, double* rows, std::size_t width,
                                         std::atomic<std::uint64_t>& pulse) override {
    return step_and_read_on(*this, times, seconds, rows, width, pulse);
  }

  void begin_initialisation(double stop) override {
    send_changes();
    calls_.begin_initialisation(stop);
  }

  void end_initialisation() override {
    send_changes();
    calls_.end_initialisation();
  }

  void finish() override { calls_.terminate(); }

  void save() override {
    send_changes();
    calls_.save();
    saved_given_ = given_;
  }

  void restore() override {
    for (const std::size_t owner : changed_) is_changed_[owner] = false;
    changed_.clear();
    calls_.restore();
    given_ = saved_given_;
  }

 private:
  struct Copy {
    std::size_t from;
    std::size_t to;
  };

  /// The watched variables of one type.
  struct Batch {
    Scalar scalar;
    std::vector<std::uint32_t> references;
    std::vector<std::uint64_t> buffer;  ///< Room for their values, of any type.
    std::vector<Copy> copies;
  };

  [[gnu::noinline]] void read_batch(Batch& batch, double* values) {
    calls_.transfer(Calls::Direction::get, batch.scalar, batch.references, batch.buffer.data(), batch.buffer.size());
    with_c_type(batch.scalar, description_.is_version_3, [&](auto value) {
      for (const Copy copy : batch.copies) {
        std::memcpy(&value, reinterpret_cast<const char*>(batch.buffer.data()) + copy.from * sizeof value,
                    sizeof value);
        values[copy.to] =
            batch.scalar == Scalar::boolean ? static_cast<double>(value != 0) : static_cast<double>(value);
      }
    });
  }

  [[gnu::noinline]] void send_changes() {
    for (const std::size_t owner : changed_) {
      const Variable& variable = description_.variables[owner];
      buffer_.resize(variable.size);
      with_c_type(variable.scalar, description_.is_version_3, [&]<class Value>(Value value) {
        for (std::size_t i = 0; i < variable.size; ++i) {
          value = converted<Value>(variable.first + i);
          std::memcpy(reinterpret_cast<char*>(buffer_.data()) + i * sizeof value, &value, sizeof value);
        }
      });
      calls_.transfer(Calls::Direction::set, variable.scalar, {&variable.reference, 1}, buffer_.data(), variable.size);
      is_changed_[owner] = false;
    }
    changed_.clear();
  }

  template <class Value>
  [[nodiscard]] Value converted(std::size_t variable) const {
    const double value = given_[variable];
    if constexpr (std::is_integral_v<Value>) {
      using Limits = std::numeric_limits<Value>;
      if (value != std::floor(value) || value < static_cast<double>(Limits::min()) ||
          value >= std::ldexp(1, Limits::digits)) {
        fail("fmu-error",
             fmt::format("'{}' cannot hold {}", description_.model.variables[variable].name, format_number(value)));
      }
    }
    return static_cast<Value>(value);
  }

  const Description& description_;
  Calls calls_;
  std::vector<Batch> batches_;
  bool reads_in_place_ = false;
  std::vector<double> given_;  ///< By variable: what the FMU was last given, or starts with.
  std::vector<double> saved_given_;
  std::vector<std::size_t> changed_;
  std::vector<bool> is_changed_;
  std::vector<std::uint64_t> buffer_;
};

}  // namespace

std::unique_ptr<ExternalInstance> instantiate(const Description& description, std::shared_ptr<const Library> library,
                                              const std::filesystem::path& resources, const std::string& name,
                                              ExternalModel::Log log) {
  return std::make_unique<Instance>(description, std::move(library), resources, name, std::move(log));
}

}  // namespace warrant::fmi
