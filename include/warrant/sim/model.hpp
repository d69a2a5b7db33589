#pragma once
#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/expr/op.hpp>
#include <warrant/sim/external.hpp>
#include <warrant/support/hash.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/result.hpp>
#include <warrant/support/source.hpp>

namespace warrant {

inline constexpr std::size_t max_model_signals = 2'000'000;  ///< After flattening, parameters included.
inline constexpr std::size_t max_model_depth = 200;          ///< Of parts in parts, of `extends` and of imports.

/// Something in a model that has a value, by its path from the top component, such as `cell1.vat.temperature`.
struct SignalInfo {
  enum class Role { parameter, input, output, state, local };

  std::string path;
  Role role;
  Type type;
  Location where;
};

[[nodiscard]] std::string_view name_of(SignalInfo::Role role);

/// A text that a model was read from.
struct ModelSource {
  std::string name;  ///< The path of the file, as it was opened.
  ContentHash hash;
};

struct Equations;

/// A component with all its parts flattened. Immutable: copies share it, and threads may use it at once.
class Model {
 public:
  Model(std::shared_ptr<const Equations> equations, std::vector<ModelSource> sources, Containment containment)
      : equations_(std::move(equations)), sources_(std::move(sources)), containment_(containment) {}

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] std::vector<SignalInfo> signals() const;

  /// Its own text, then all that it imports.
  [[nodiscard]] const std::vector<ModelSource>& sources() const noexcept { return sources_; }

  /// Changes with the component's name, with any of the sources and with the built-in library.
  [[nodiscard]] ContentHash hash() const;

  /// Off if the model has no external part.
  [[nodiscard]] Containment containment() const;

  [[nodiscard]] const Equations& equations() const noexcept { return *equations_; }

 private:
  std::shared_ptr<const Equations> equations_;
  std::vector<ModelSource> sources_;
  Containment containment_;
};

/// `model` and `signals: [{path, role, type}]`.
void write_fields(JsonWriter& json, const Model& model);

/// The same, for people.
[[nodiscard]] std::string describe(const Model& model);

struct ModelOptions {
  std::string component;  ///< The top component. By default, the last in the text.

  /// Gives the bytes of a file. The path of an import is relative to the importing file's name. By default, read_file.
  std::function<Result<std::string>(const std::filesystem::path&)> read;

  /// The host's own models, which the text can use as components by their names.
  std::vector<std::shared_ptr<const ExternalModel>> hosts;
  Containment containment;
};

/// Reads `.model` text. See docs/models.md.
[[nodiscard]] Result<Model> parse_model(Source source, const ModelOptions& options = {});

/// Reads a `.model` file or an `.fmu`.
[[nodiscard]] Result<Model> load_model(const std::filesystem::path& path, const ModelOptions& options = {});

/// An external model by itself.
[[nodiscard]] Result<Model> make_model(std::shared_ptr<const ExternalModel> external, Containment containment = {});

}  // namespace warrant
