#pragma once
#include <filesystem>
#include <memory>
#include <string>

#include "sim/fmu_description.hpp"

namespace warrant::fmi {

/// A loaded shared library. Its members throw Failure.
class Library {
 public:
  explicit Library(const std::filesystem::path& path);
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library();

  template <class Function>
  [[nodiscard]] Function* function(const std::string& name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  [[nodiscard]] void* address_of(const std::string& name) const;

  void* handle_;
};

/// Makes an instance through the C interface of the standard. `description` must outlive it.
[[nodiscard]] std::unique_ptr<ExternalInstance> instantiate(const Description& description,
                                                            std::shared_ptr<const Library> library,
                                                            const std::filesystem::path& resources,
                                                            const std::string& name, ExternalModel::Log log);

}  // namespace warrant::fmi
