#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <warrant/archive/xml.hpp>
#include <warrant/sim/external.hpp>

namespace warrant::fmi {

/// The C types in which values cross the interface. FMI 2 has float64, int32 and boolean only.
enum class Scalar : std::uint8_t {
  float32,
  float64,
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
  int64,
  uint64,
  boolean
};
inline constexpr std::size_t scalar_count = 11;
inline constexpr std::array<std::string_view, scalar_count> scalar_names{
    "Float32", "Float64", "Int8", "UInt8", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64", "Boolean"};

/// A scalar or an array of the FMU: the ExternalVariables from `first` on.
struct Variable {
  std::uint32_t reference;
  Scalar scalar;
  std::size_t first;
  std::size_t size = 1;
};

/// What modelDescription.xml says.
struct Description {
  ExternalModel::Description model;
  bool is_version_3 = false;
  std::string identifier;  ///< The name of the shared library.
  std::string token;
  bool is_once_per_process = false;
  std::vector<std::string> status_categories;  ///< The log categories for warnings and errors that it has.
  double start_time = 0;
  std::optional<double> tolerance;
  std::vector<Variable> variables;
  std::vector<std::size_t> owners;    ///< For each of model.variables, its index in `variables`.
  std::vector<std::string> left_out;  ///< Outputs that are no numbers: strings, binary data and clocks.
};

/// Throws Failure.
[[nodiscard]] Description read_description(const XmlDocument& document);

}  // namespace warrant::fmi
