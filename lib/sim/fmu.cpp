#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

#include <fmt/core.h>
#include <unistd.h>

#include <warrant/archive/zip.hpp>
#include <warrant/support/files.hpp>
#include <warrant/support/folders.hpp>
#include <warrant/support/hash.hpp>
#include <warrant/support/text.hpp>

#include "sim/fmu_instance.hpp"

namespace warrant::fmi {
namespace {

namespace fs = std::filesystem;

#ifdef __aarch64__
constexpr std::string_view platform_3 = "aarch64-linux";
#else
constexpr std::string_view platform_3 = "x86_64-linux";
#endif
constexpr std::string_view platform_2 = "linux64";

/// Where an FMU is unpacked.
class PrivateFolder : public TemporaryFolder {
 public:
  PrivateFolder() : TemporaryFolder("warrant-fmu-") {}

  void write(const fs::path& name, std::string_view bytes) const {
    if (const Result<> written = write_file(path() / name, bytes, Durability::cached); !written.ok()) {
      fail("file", fmt::format("unpacking {}: {}", name.string(), written.diagnostics().front().message));
    }
    std::error_code ignored;
    fs::permissions(path() / name, fs::perms::owner_all, ignored);  // Some FMUs start programs that they carry.
  }
};

class Fmu final : public ExternalModel {
 public:
  Fmu(ZipArchive archive, fmi::Description description)
      : ExternalModel(description.model), archive_(std::move(archive)), fmi_(std::move(description)) {}

  void prepare() const override {
    const std::scoped_lock lock(unpacking_);
    if (folder_) return;
    const std::string binaries = fmt::format("binaries/{}/", fmi_.is_version_3 ? platform_3 : platform_2);
    const std::string binary = binaries + fmi_.identifier + ".so";
    if (std::ranges::count(archive_.members(), binary) == 0) fail_on_platform(binary);
    auto folder = std::make_unique<PrivateFolder>();
    for (const std::string& member : archive_.members()) {
      const bool is_needed =
          member.starts_with(binaries) || member.starts_with("resources/") || member == "modelDescription.xml";
      if (!is_needed || member.ends_with('/')) continue;
      const fs::path name(member);
      if (std::find(name.begin(), name.end(), "..") != name.end())
        fail("bad-fmu", fmt::format("its member '{}' points outside it", member));
      folder->write(name, archive_.read(member));
    }
    binary_ = folder->path() / binary;
    folder_ = std::move(folder);
  }

  [[nodiscard]] std::unique_ptr<ExternalInstance> instantiate(const std::string& name, Log log) const override {
    if (!fmi_.left_out.empty()) log("outputs that are no numbers are not read: " + join(fmi_.left_out));
    return fmi::instantiate(fmi_, fmi_.is_once_per_process ? load_copy() : load_shared(), folder_->path() / "resources",
                            name, std::move(log));
  }

 private:
  [[noreturn]] void fail_on_platform(const std::string& wanted) const {
    std::set<std::string> held;
    for (const std::string& member : archive_.members()) {
      const std::size_t slash = member.find('/', 9);
      if (member.starts_with("binaries/") && slash != std::string::npos)
        held.insert("code for " + member.substr(9, slash - 9));
      if (member.starts_with("sources/")) held.emplace("sources");
    }
    fail("unsupported-fmu",
         fmt::format("it holds {}, but no {}",
                     held.empty() ? "no code" : join(std::vector(held.begin(), held.end()), " and "), wanted),
         {}, "export or compile it for 64-bit Linux");
  }

  [[nodiscard]] std::shared_ptr<const Library> load_shared() const {
    const std::scoped_lock lock(loading_);
    if (!library_) library_ = std::make_shared<const Library>(binary_);
    return library_;
  }

  /// A copy of the file has global variables of its own, which is all that such an FMU needs of a process.
  [[nodiscard]] std::shared_ptr<const Library> load_copy() const {
    const fs::path copy = fmt::format("{}.{}.{}", binary_.string(), ::getpid(), copies_++);
    fs::copy_file(binary_, copy, fs::copy_options::overwrite_existing);
    auto library = std::make_shared<const Library>(copy);
    fs::remove(copy);
    return library;
  }

  mutable ZipArchive archive_;
  fmi::Description fmi_;
  mutable std::mutex unpacking_;
  mutable std::unique_ptr<PrivateFolder> folder_;
  mutable fs::path binary_;
  mutable std::mutex loading_;  ///< Apart from unpacking_, which another thread may hold when a worker is forked.
  mutable std::shared_ptr<const Library> library_;
  mutable std::atomic<std::uint64_t> copies_ = 0;
};

}  // namespace
}  // namespace warrant::fmi

namespace warrant {

Result<std::shared_ptr<const ExternalModel>> parse_fmu(std::string name, std::string bytes) {
  return attempt<std::shared_ptr<const ExternalModel>>([&]() -> std::shared_ptr<const ExternalModel> {
    std::string revision = to_string(hash_of(bytes));
    ZipArchive archive(std::move(name), std::move(bytes));
    if (!archive.contains("modelDescription.xml"))
      fail("bad-fmu", "this archive has no modelDescription.xml at its top", {archive.name()});
    fmi::Description description = fmi::read_description(archive.read_xml("modelDescription.xml"));
    description.model.revision = std::move(revision);
    return std::make_shared<const fmi::Fmu>(std::move(archive), std::move(description));
  });
}

}  // namespace warrant
