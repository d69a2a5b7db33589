#include <cmath>
#include <map>

#include <warrant/support/files.hpp>

#include "barrier.hpp"
#include "sim.hpp"

namespace warrant::capi {
namespace {

/// Calls the host's code, whose exceptions may be of any type.
template <class Callback, class... Arguments>
auto call_host(const char* name, Callback callback, Arguments... arguments) {
  try {
    return callback(arguments...);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& thrown) {
    fail("model-error", std::string(name) + " threw: " + thrown.what());
  } catch (...) {
    fail("model-error", std::string(name) + " threw an exception");
  }
}

class HostInstance final : public ExternalInstance {
 public:
  explicit HostInstance(const warrant_host_model& table)
      : table_(table), instance_(call_host("create", table.create, table.context)) {
    if (instance_ == nullptr) fail("model-error", "create returned NULL");
  }
  HostInstance(const HostInstance&) = delete;
  HostInstance& operator=(const HostInstance&) = delete;
  ~HostInstance() override {
    try {
      table_.destroy(instance_);
    } catch (...) {  // NOLINT(bugprone-empty-catch): the run has its result, and nobody is left to tell.
    }
  }

  void watch(std::span<const std::size_t> variables) override { watched_.assign(variables.begin(), variables.end()); }
  void set(std::size_t variable, double value) override {
    check(call_host("set", table_.set, instance_, variable, value), "set");
  }
  void save() override { check(call_host("save", table_.save, instance_), "save"); }
  void restore() override { check(call_host("restore", table_.restore, instance_), "restore"); }

  void read(double* values) override {
    if (!watched_.empty())
      check(call_host("get", table_.get, instance_, watched_.data(), watched_.size(), values), "get");
  }

  Progress step(double time, double seconds) override {
    const int status = call_host("step", table_.step, instance_, time, seconds);
    if (status == WARRANT_HOST_ENDED) return Progress::has_ended;
    check(status, "step");
    return Progress::goes_on;
  }

 private:
  static void check(int status, const char* callback) {
    if (status != 0) fail("model-error", std::string(callback) + " returned " + std::to_string(status));
  }

  const warrant_host_model& table_;
  void* instance_;
  std::vector<std::size_t> watched_;
};

ExternalModel::Description describe_host(const warrant_host_model& table) {
  if (!table.create || !table.set || !table.get || !table.step || !table.destroy || !table.save != !table.restore) {
    throw Misuse("a host model needs create, set, get, step and destroy, and both or neither of save and restore");
  }
  constexpr std::array types{Type::real, Type::integer, Type::boolean};
  ExternalModel::Description description{
      text_of(table.name, "name"), {}, text_or_empty(table.revision, "revision"), table.save != nullptr};
  for (const warrant_host_variable& variable : require(table.variables, table.variable_count, "variables")) {
    const auto role = to_enumerator(variable.role, ExternalVariable::Role::output, "a variable's role");
    const std::size_t type = to_enumerator(variable.type, types.size() - 1, "a variable's type");
    const bool has_start = variable.role != WARRANT_HOST_OUTPUT && !std::isnan(variable.start);
    description.variables.push_back({text_of(variable.name, "a variable's name"), role, types.at(type),
                                     has_start ? std::optional(variable.start) : std::nullopt});
  }
  return description;
}

class HostModel final : public ExternalModel {
 public:
  explicit HostModel(const warrant_host_model& table) : ExternalModel(describe_host(table)), table_(table) {}

  [[nodiscard]] std::unique_ptr<ExternalInstance> instantiate(const std::string&, Log) const override {
    return std::make_unique<HostInstance>(table_);
  }

 private:
  warrant_host_model table_;
};

std::shared_ptr<const ExternalModel> to_external(const warrant_host_model* host) {
  return std::make_shared<const HostModel>(read_options(require(host, "host")));
}

/// Reads the files in memory and no others. It borrows their bytes.
auto reader_of(std::span<const warrant_file> files) {
  std::map<std::filesystem::path, std::string_view> by_path;
  for (const auto& [path, bytes, length] : files) {
    if (!by_path.emplace(path_of(path, "a file's path").lexically_normal(), bytes_of(bytes, length, "a file's bytes"))
             .second) {
      refuse(path, "is given twice");
    }
  }
  return [by_path = std::move(by_path)](const std::filesystem::path& path) -> Result<std::string> {
    const auto found = by_path.find(path.lexically_normal());
    if (found != by_path.end()) return std::string(found->second);
    return Failure(Diagnostic{"file", "this file is not among those given", {path.string()}});
  };
}

ModelOptions to_model_options(const warrant_model_options& given) {
  if (std::isnan(given.timeout) || given.timeout < 0) refuse("timeout", "is not 0 or more");
  ModelOptions options{.component = text_or_empty(given.component, "component"), .containment = {given.contain != 0}};
  if (given.timeout > 0) options.containment.timeout = given.timeout;
  if (given.file_count > 0) options.read = reader_of(require(given.files, given.file_count, "files"));
  for (const warrant_host_model* host : require(given.hosts, given.host_count, "hosts")) {
    options.hosts.push_back(to_external(host));
  }
  return options;
}

}  // namespace
}  // namespace warrant::capi

using namespace warrant;
using namespace warrant::capi;

warrant_status warrant_model_parse(const char* text, size_t length, const warrant_model_options* options,
                                   warrant_model** out, warrant_error** error) {
  return create(out, error, [&] {
    const warrant_model_options given = read_options(options);
    const std::string name = given.source_name != nullptr ? given.source_name : "<model>";
    std::string decoded = decode_text(std::string(bytes_of(text, length, "text")), name).value();
    return with_value(parse_model({name, std::move(decoded)}, to_model_options(given)));
  });
}

warrant_status warrant_model_load(const char* path, const warrant_model_options* options, warrant_model** out,
                                  warrant_error** error) {
  return create(out, error,
                [&] { return with_value(load_model(path_of(path, "path"), to_model_options(read_options(options)))); });
}

warrant_status warrant_model_from_host(const warrant_host_model* host, const warrant_model_options* options,
                                       warrant_model** out, warrant_error** error) {
  return create(out, error, [&] {
    return with_value(make_model(to_external(host), to_model_options(read_options(options)).containment));
  });
}

warrant_status warrant_model_report(const warrant_model* model, warrant_report** out, warrant_error** error) {
  return create(out, error, [&] { return to_report(require(model, "model")->model); });
}

void warrant_model_free(warrant_model* model) { delete model; }
