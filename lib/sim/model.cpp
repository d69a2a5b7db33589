#include <algorithm>
#include <deque>
#include <map>

#include <fmt/core.h>

#include <warrant/sim/model.hpp>
#include <warrant/support/files.hpp>

#include "sim/flatten.hpp"

namespace warrant {
namespace {

constexpr const char* library_name = "<library>";
constexpr std::string_view library_text =
#include "embedded/library.model.inc"
    ;

const char* type_word(Type type) {
  constexpr std::array words{"bool", "int", "real"};
  return words.at(static_cast<std::size_t>(type));
}

bool is_fmu(const std::filesystem::path& path) { return equal_ignoring_case(path.extension().string(), ".fmu"); }

Result<std::string> bytes_of(const std::filesystem::path& path, const ModelOptions& options) {
  return options.read ? options.read(path) : read_file(path);
}

/// The components of a text, of all that it imports and of the built-in library.
class ModelReader {
 public:
  explicit ModelReader(const ModelOptions& options) : options_(options) {
    for (const auto& host : options.hosts) add_external(host->description().name, host, {host->description().name});
  }

  Model read(Source source) && {
    const syntax::File& file = add_file(std::move(source), 0);
    const syntax::Component& top = find_top(file);
    if (count_signals(top, 0) > max_model_signals) {
      top.source->fail(top.name, "too-large", fmt::format("this model has more than {} signals", max_model_signals));
    }
    auto equations = std::make_shared<const Equations>(flatten_component(top));
    static_cast<void>(evaluation_order(*equations));  // Reports an algebraic loop now, not at the first run.
    return {std::move(equations), std::move(fingerprints_), options_.containment};
  }

 private:
  const syntax::File& add_file(Source text, std::size_t depth) {
    const Source& source = sources_.emplace_back(std::move(text));
    fingerprints_.push_back({source.name(), hash_of(source.text())});
    const syntax::File& file = files_.emplace_back(syntax::parse_file(source));
    for (const syntax::Component& component : file.components) {
      const auto [first, is_new] = components_.emplace(source.text(component.name), &component);
      if (is_new) continue;
      source.fail(component.name, "duplicate-name", fmt::format("the component '{}' is defined twice", first->first),
                  "it is also at " + to_string(first->second->source->locate(first->second->name.begin)));
    }
    for (const syntax::Import& imported : file.imports) add_import(source, imported, depth + 1);
    return file;
  }

  void add_import(const Source& importer, const syntax::Import& imported, std::size_t depth) {
    namespace fs = std::filesystem;
    const fs::path path = (fs::path(importer.name()).parent_path() / imported.path).lexically_normal();
    if (std::ranges::any_of(sources_,
                            [&](const Source& known) { return fs::path(known.name()).lexically_normal() == path; }))
      return;
    require_depth(depth, importer, imported.span);
    if (imported.name && !is_fmu(path)) importer.fail(*imported.name, "syntax", "only an FMU is imported under a name");
    Result<std::string> text = bytes_of(path, options_);
    if (!text.has_value()) {
      importer.fail(imported.span, "bad-import",
                    fmt::format("cannot import {}: {}", path.string(), text.diagnostics().front().message));
    }
    if (!is_fmu(path)) {
      add_file(Source(path.string(), decode_text(std::move(text).value(), path.string()).value()), depth);
      return;
    }
    fingerprints_.push_back({path.string(), hash_of(text.value())});
    add_external(imported.name ? std::string(importer.text(*imported.name)) : path.stem().string(),
                 parse_fmu(path.string(), std::move(text).value()).value(), importer.locate(imported.span.begin));
  }

  void add_external(const std::string& name, const std::shared_ptr<const ExternalModel>& model, const Location& where) {
    const auto known = externals_.emplace(name, equations_of(model, where)).first;
    if (known->second.externals.front().model->description().revision != model->description().revision) {
      fail("duplicate-name", fmt::format("the component '{}' is defined twice", name), where);
    }
  }

  /// An external model, unless the text has a component of that name, which is an error.
  const Equations* find_external(const Source& source, Span name) const {
    const auto found = externals_.find(source.text(name));
    if (found == externals_.end()) return nullptr;
    const auto own = components_.find(found->first);
    if (own != components_.end() && own->second->source->name() != library_name) {
      source.fail(name, "duplicate-name", fmt::format("'{}' is both a component and an external model", found->first));
    }
    return &found->second;
  }

  static void require_depth(std::size_t depth, const Source& source, Span span) {
    if (depth <= max_model_depth) return;
    source.fail(span, "too-deep",
                fmt::format("this nests more than {} levels deep, or contains itself", max_model_depth));
  }

  const syntax::Component* find(std::string_view name) {
    if (!components_.contains(name) && !has_library_) {
      has_library_ = true;
      const Source& source = sources_.emplace_back(library_name, std::string(library_text));
      for (const syntax::Component& component : files_.emplace_back(syntax::parse_file(source)).components) {
        components_.emplace(source.text(component.name), &component);
      }
    }
    const auto found = components_.find(name);
    return found == components_.end() ? nullptr : found->second;
  }

  [[nodiscard]] std::string suggest(std::string_view name) const {
    return did_you_mean(name, components_, [](const auto& entry) { return std::string_view(entry.first); });
  }

  const syntax::Component& find(const Source& source, Span span) {
    const std::string_view name = source.text(span);
    if (const syntax::Component* found = find(name)) return *found;
    source.fail(span, "unknown-name", fmt::format("there is no component '{}'", name), suggest(name));
  }

  const syntax::Component& find_top(const syntax::File& file) {
    const Location where{sources_.front().name(), 1, 1};
    if (options_.component.empty()) {
      if (file.components.empty()) fail("no-component", "this model has no component", where);
      return file.components.back();
    }
    if (const syntax::Component* found = find(options_.component)) return *found;
    fail("unknown-name", fmt::format("there is no component '{}'", options_.component), where,
         suggest(options_.component));
  }

  /// Counts without flattening, so that a model past the limits costs no time.
  std::size_t count_signals(const syntax::Component& component, std::size_t depth) {
    if (const auto known = sizes_.find(&component); known != sizes_.end()) return known->second;
    require_depth(depth, *component.source, component.name);
    const auto count_named = [&](Span name) {
      if (const Equations* external = find_external(*component.source, name)) return external->signals.size();
      return count_signals(find(*component.source, name), depth + 1);
    };
    std::size_t count = component.base ? count_named(*component.base) : 0;
    for (const syntax::Statement& statement : component.statements) {
      ++count;
      if (const auto* part = std::get_if<syntax::Part>(&statement)) count += count_named(part->component);
      if (const auto* machine = std::get_if<syntax::Machine>(&statement)) {
        count += 2 * (machine->states.size() + machine->outputs.size());
      }
    }
    return sizes_[&component] = std::min(count, max_model_signals + 1);
  }

  Equations flatten_component(const syntax::Component& component) {
    std::vector lineage{&component};
    while (lineage.back()->base) lineage.push_back(&find(*lineage.back()->source, *lineage.back()->base));
    std::ranges::reverse(lineage);
    return flatten(lineage, [&](const Source& source, Span name) -> const Equations& {
      if (const Equations* external = find_external(source, name)) return *external;
      const syntax::Component& part = find(source, name);
      const auto known = flattened_.find(&part);
      return (known != flattened_.end() ? known : flattened_.emplace(&part, flatten_component(part)).first)->second;
    });
  }

  const ModelOptions& options_;
  std::deque<Source> sources_;
  std::deque<syntax::File> files_;
  std::vector<ModelSource> fingerprints_;
  NameMap<const syntax::Component*> components_;
  NameMap<Equations> externals_;
  bool has_library_ = false;
  std::map<const syntax::Component*, std::size_t> sizes_;
  std::map<const syntax::Component*, Equations> flattened_;
};

}  // namespace

std::string_view name_of(SignalInfo::Role role) {
  constexpr std::array names{"parameter", "input", "output", "state", "local"};
  return names.at(static_cast<std::size_t>(role));
}

const std::string& Model::name() const { return equations_->name; }

std::vector<SignalInfo> Model::signals() const {
  std::vector<SignalInfo> visible;
  for (const bool nested : {false, true}) {
    for (const Signal& signal : equations_->signals) {
      if (signal.role && signal.is_nested == nested)
        visible.push_back({signal.path, *signal.role, equations_->graph.type(signal.variable), signal.where});
    }
  }
  return visible;
}

ContentHash Model::hash() const {
  Hasher hasher;
  hasher.add(name()).add(library_text);
  for (const ModelSource& source : sources_) hasher.add(source.hash);
  for (const ExternalPart& part : equations_->externals) hasher.add(part.model->description().revision);
  return hasher.hash();
}

Containment Model::containment() const { return equations_->externals.empty() ? Containment{} : containment_; }

void write_fields(JsonWriter& json, const Model& model) {
  json.field("model", model.name()).key("signals").objects(model.signals(), [&](const SignalInfo& signal) {
    json.field("path", signal.path).field("role", name_of(signal.role)).field("type", type_word(signal.type));
  });
}

std::string describe(const Model& model) {
  std::vector<std::vector<std::string>> rows{{"Path in " + model.name(), "Role", "Type"}};
  for (const SignalInfo& signal : model.signals())
    rows.push_back({signal.path, std::string(name_of(signal.role)), type_word(signal.type)});
  return align_columns(rows);
}

Result<Model> parse_model(Source source, const ModelOptions& options) {
  return attempt<Model>([&] { return ModelReader(options).read(std::move(source)); });
}

Result<Model> load_model(const std::filesystem::path& path, const ModelOptions& options) {
  return attempt<Model>([&]() -> Result<Model> {
    const std::string name = path.string();
    std::string bytes = bytes_of(path, options).value();
    if (!is_fmu(path)) return parse_model(Source(name, decode_text(std::move(bytes), name).value()), options);
    if (!options.component.empty()) fail("unknown-name", "an FMU has no components to choose from", {name});
    const ModelSource source{name, hash_of(bytes)};
    return Model(std::make_shared<const Equations>(equations_of(parse_fmu(name, std::move(bytes)).value(), {name})),
                 {source}, options.containment);
  });
}

Result<Model> make_model(std::shared_ptr<const ExternalModel> external, Containment containment) {
  return attempt<Model>([&] {
    const Location where{external->description().name};
    return Model(std::make_shared<const Equations>(equations_of(std::move(external), where)), {}, containment);
  });
}

}  // namespace warrant
