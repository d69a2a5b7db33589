#include "sim/fmu_description.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include <fmt/core.h>

#include <warrant/support/text.hpp>

namespace warrant::fmi {
namespace {

using Role = ExternalVariable::Role;

std::optional<Scalar> scalar_of(std::string_view element, bool is_version_3) {
  if (element == "Real") return Scalar::float64;
  if (element == "Integer") return Scalar::int32;
  if (element == "Enumeration") return is_version_3 ? Scalar::int64 : Scalar::int32;
  const auto index = static_cast<std::size_t>(std::ranges::find(scalar_names, element) - scalar_names.begin());
  return index < scalar_count ? std::optional(static_cast<Scalar>(index)) : std::nullopt;
}

Type type_of(Scalar scalar) {
  if (scalar == Scalar::boolean) return Type::boolean;
  return scalar <= Scalar::float64 ? Type::real : Type::integer;
}

Role role_of(XmlElement variable) {
  const std::string_view causality = variable.attribute("causality");
  if (causality == "parameter")
    return variable.attribute("variability") == "tunable" ? Role::tunable_parameter : Role::parameter;
  if (causality == "input") return Role::input;
  return causality == "output" ? Role::output : Role::local;
}

bool is_true(std::string_view text) { return trim(text) == "true" || trim(text) == "1"; }

/// "[2,3]" for an element of an array in row-major order, counted from 1.
std::string subscript(std::size_t element, const std::vector<std::size_t>& dimensions) {
  std::vector<std::string> indices(dimensions.size());
  for (std::size_t i = dimensions.size(); i-- > 0; element /= dimensions[i])
    indices[i] = std::to_string(element % dimensions[i] + 1);
  return dimensions.empty() ? "" : "[" + join(indices, ",") + "]";
}

class DescriptionReader {
 public:
  explicit DescriptionReader(const XmlDocument& document) : document_(document), root_(document.root()) {}

  Description read() && {
    read_interface();
    read_default_experiment();
    std::vector<XmlElement> elements;
    for (const XmlElement element : root_.child("ModelVariables").children()) {
      if (element.attribute("causality") != "independent") elements.push_back(element);
      if (result_.is_version_3) by_reference_.emplace(whole_number(element, "valueReference"), element);
    }
    // Of the names that FMI 2 gives one value, that which can be set is the variable, and the others are its aliases.
    if (!result_.is_version_3)
      std::stable_sort(elements.begin(), elements.end(),
                       [](XmlElement a, XmlElement b) { return role_of(a) < role_of(b); });
    for (const XmlElement element : elements) read_variable(element);
    return std::move(result_);
  }

 private:
  void read_interface() {
    const std::string_view version = root_.attribute("fmiVersion");
    if (root_.name() != "fmiModelDescription" || (!version.starts_with("2.") && !version.starts_with("3."))) {
      document_.fail(root_, "unsupported-fmu", fmt::format("this FMU is of FMI version '{}'", version),
                     "export it for FMI 2.0 or 3.0, as co-simulation");
    }
    const XmlElement interface = root_.child("CoSimulation");
    if (!interface) {
      std::vector<std::string> kinds;
      if (root_.child("ModelExchange")) kinds.emplace_back("model exchange");
      if (root_.child("ScheduledExecution")) kinds.emplace_back("scheduled execution");
      document_.fail(
          root_, "unsupported-fmu",
          fmt::format("this FMU holds {}, and no co-simulation", kinds.empty() ? "no interface" : join(kinds, " and ")),
          "export it as co-simulation");
    }
    result_.is_version_3 = version.starts_with("3.");
    result_.identifier = interface.attribute("modelIdentifier");
    result_.token = root_.attribute(result_.is_version_3 ? "instantiationToken" : "guid");
    result_.is_once_per_process = is_true(interface.attribute("canBeInstantiatedOnlyOncePerProcess"));
    for (const XmlElement category : root_.child("LogCategories").children("Category")) {
      if (category.attribute("name").starts_with("logStatus"))
        result_.status_categories.emplace_back(category.attribute("name"));
    }
    result_.model.name = result_.identifier;
    result_.model.can_save =
        is_true(interface.attribute(result_.is_version_3 ? "canGetAndSetFMUState" : "canGetAndSetFMUstate"));
    result_.model.step = number(interface, "fixedInternalStepSize");
    if (result_.identifier.empty() || result_.identifier.find('/') != std::string::npos) {
      document_.fail(interface, "bad-fmu", "the modelIdentifier is not a name");
    }
  }

  void read_default_experiment() {
    constexpr double default_steps = 500;
    const XmlElement experiment = root_.child("DefaultExperiment");
    result_.start_time = number(experiment, "startTime").value_or(0);
    result_.tolerance = number(experiment, "tolerance");
    const double stop = number(experiment, "stopTime").value_or(result_.start_time + 1) - result_.start_time;
    result_.model.stop = stop;
    if (const auto step = number(experiment, "stepSize"); step > 0) result_.model.step = step;
    if (!(result_.model.step > 0)) result_.model.step = stop / default_steps;
  }

  void read_variable(XmlElement element) {
    const XmlElement typed = result_.is_version_3 ? element : element.child();
    const std::string name(element.attribute("name"));
    const Role role = role_of(element);
    const std::optional<Scalar> scalar = scalar_of(typed.name(), result_.is_version_3);
    if (!scalar || element.find_attribute("clocks")) {
      if (role == Role::output) result_.left_out.push_back(name);
      return;
    }
    const auto reference = static_cast<std::uint32_t>(whole_number(element, "valueReference"));
    std::vector<ExternalVariable>& variables = result_.model.variables;
    const auto [first, is_new] = first_of_reference_.emplace(std::pair(*scalar, reference), variables.size());
    // Tools give the reference "undefined" to variables that they have optimised away.
    if (reference == std::numeric_limits<std::uint32_t>::max()) return;
    if (!is_new && role != Role::output && !result_.is_version_3) {
      variables[first->second].aliases.push_back(name);
      return;
    }

    const std::vector<std::size_t> dimensions = dimensions_of(element);
    std::size_t size = 1;
    for (const std::size_t dimension : dimensions) size = std::min(size * dimension, max_fmu_variables + 1);
    if (variables.size() + size > max_fmu_variables) {
      document_.fail(element, "too-large", fmt::format("this FMU has more than {} variables", max_fmu_variables));
    }
    const bool is_fixed =
        element.attribute("variability") == "constant" || element.attribute("causality") == "structuralParameter";
    const std::vector<double> starts = is_fixed ? std::vector<double>{} : start_values(typed, size);
    result_.variables.push_back({reference, *scalar, variables.size(), size});
    for (std::size_t i = 0; i < size; ++i) {
      const std::string index = subscript(i, dimensions);
      ExternalVariable& variable = variables.emplace_back(ExternalVariable{name + index, role, type_of(*scalar)});
      if (!starts.empty()) variable.start = starts[i % starts.size()];
      for (const XmlElement alias : element.children("Alias"))
        variable.aliases.push_back(std::string(alias.attribute("name")) + index);
      result_.owners.push_back(result_.variables.size() - 1);
    }
  }

  [[nodiscard]] std::vector<std::size_t> dimensions_of(XmlElement variable) const {
    std::vector<std::size_t> dimensions;
    for (XmlElement dimension : variable.children("Dimension")) {
      if (dimension.find_attribute("valueReference")) {
        const auto given = by_reference_.find(whole_number(dimension, "valueReference"));
        if (given == by_reference_.end()) document_.fail(dimension, "bad-fmu", "no variable has this valueReference");
        dimension = given->second;
      }
      dimensions.push_back(whole_number(dimension, "start"));
    }
    return dimensions;
  }

  /// None, one for all elements, or one for each.
  [[nodiscard]] std::vector<double> start_values(XmlElement element, std::size_t size) const {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    std::vector<double> values;
    for (std::string_view rest = trim(element.attribute("start")); !rest.empty();) {
      const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n"));
      rest = trim(rest.substr(word.size()));
      std::optional<double> value = parse_number(word);
      if (word == "true" || word == "false") value = word == "true" ? 1 : 0;
      if (equal_ignoring_case(word, "INF") || equal_ignoring_case(word, "-INF"))
        value = word[0] == '-' ? -infinity : infinity;
      if (equal_ignoring_case(word, "NaN")) return {};
      if (!value) document_.fail(element, "bad-fmu", fmt::format("the start value '{}' is not a number", word));
      values.push_back(*value);
    }
    if (values.size() > 1 && values.size() != size) {
      document_.fail(
          element, "bad-fmu",
          fmt::format("this has {} for {}", counted(values.size(), "start value"), counted(size, "element")));
    }
    return values;
  }

  [[nodiscard]] std::optional<double> number(XmlElement element, std::string_view attribute) const {
    const auto text = element.find_attribute(attribute);
    if (!text) return std::nullopt;
    const auto value = parse_number(trim(*text));
    if (!value) document_.fail(element, "bad-fmu", fmt::format("{} is not a number", attribute));
    return value;
  }

  [[nodiscard]] std::size_t whole_number(XmlElement element, std::string_view attribute) const {
    const double value = number(element, attribute).value_or(-1);
    if (value < 0 || value > std::numeric_limits<std::uint32_t>::max() || value != std::floor(value)) {
      document_.fail(element, "bad-fmu", fmt::format("this needs a whole number as its {}", attribute));
    }
    return static_cast<std::size_t>(value);
  }

  const XmlDocument& document_;
  XmlElement root_;
  Description result_;
  std::map<std::size_t, XmlElement> by_reference_;
  std::map<std::pair<Scalar, std::uint32_t>, std::size_t> first_of_reference_;
};

}  // namespace

Description read_description(const XmlDocument& document) { return DescriptionReader(document).read(); }

}  // namespace warrant::fmi
