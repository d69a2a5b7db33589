#include "model.hpp"

#include <cmath>

#include <warrant/support/files.hpp>

#include "barrier.hpp"

namespace warrant::capi::model {
namespace {

class HostInstance final : public ExternalInstance {
 public:
  explicit HostInstance(const warrant_host_model& table) : table_(table), instance_(table.create(table.context)) {
    if (instance_ == nullptr) fail("model-error", "create returned NULL");
  }
  HostInstance(const HostInstance&) = delete;
  HostInstance& operator=(const HostInstance&) = delete;
  ~HostInstance() override { table_.destroy(instance_); }

  void watch(std::span<const std::size_t> variables) override { watched_.assign(variables.begin(), variables.end()); }
  void set(std::size_t variable, double value) override { check(table_.set(instance_, variable, value), "set"); }
  void save() override { check(table_.save(instance_), "save"); }
  void restore() override { check(table_.restore(instance_), "restore"); }

  void read(double* values) override {
    if (!watched_.empty()) check(table_.get(instance_, watched_.data(), watched_.size(), values), "get");
  }

  Progress step(double time, double seconds) override {
    const int status = table_.step(instance_, time, seconds);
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
      require(table.name, "name"), {}, text_or_empty(table.revision), table.save != nullptr};
  for (const warrant_host_variable& variable : require(table.variables, table.variable_count, "variables")) {
    if (variable.role < 0 || variable.role > WARRANT_HOST_OUTPUT || variable.type < 0 ||
        variable.type > WARRANT_HOST_BOOLEAN) {
      throw Misuse("a variable's role or type is out of range");
    }
    const bool has_start = variable.role != WARRANT_HOST_OUTPUT && !std::isnan(variable.start);
    description.variables.push_back(
        {require(variable.name, "a variable's name"), static_cast<ExternalVariable::Role>(variable.role),
         types.at(static_cast<std::size_t>(variable.type)), has_start ? std::optional(variable.start) : std::nullopt});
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

ModelOptions to_options(const warrant_model_options& given) {
  if (std::isnan(given.timeout) || given.timeout < 0) throw Misuse("timeout is not 0 or more");
  ModelOptions options{.component = text_or_empty(given.component), .containment = {given.contain != 0}};
  if (given.timeout > 0) options.containment.timeout = given.timeout;
  for (const warrant_host_model* host : require(given.hosts, given.host_count, "hosts"))
    options.hosts.push_back(to_external(host));
  return options;
}

}  // namespace
}  // namespace warrant::capi::model

warrant_status warrant_model_parse(const char* text, size_t length, const warrant_model_options* options,
                                   warrant_model** out, warrant_error** error) {
  using namespace warrant::capi;
  return create(out, error, [&] {
    const warrant_model_options given = read_options(options);
    const std::string name = given.source_name != nullptr ? given.source_name : "<model>";
    const auto bytes = require(text, length, "text");
    return warrant::parse_model({name, warrant::decode_text({bytes.begin(), bytes.end()}, name).value()},
                                model::to_options(given))
        .value();
  });
}

warrant_status warrant_model_load(const char* path, const warrant_model_options* options, warrant_model** out,
                                  warrant_error** error) {
  using namespace warrant::capi;
  return create(out, error, [&] {
    return warrant::load_model(require(path, "path"), model::to_options(read_options(options))).value();
  });
}

warrant_status warrant_model_from_host(const warrant_host_model* host, const warrant_model_options* options,
                                       warrant_model** out, warrant_error** error) {
  using namespace warrant::capi;
  return create(out, error, [&] {
    return make_model(model::to_external(host), model::to_options(read_options(options)).containment).value();
  });
}

warrant_status warrant_model_signals(const warrant_model* model, warrant_report** out, warrant_error** error) {
  using namespace warrant::capi;
  return create(out, error, [&] { return to_report(warrant::Result(require(model, "model")->model)); });
}

void warrant_model_free(warrant_model* model) { delete model; }
