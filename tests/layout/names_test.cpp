#include <map>
#include <sstream>

#include <warrant/support/files.hpp>
#include <warrant/support/text.hpp>

#include "common/environment.hpp"

namespace warrant::test {

// Two types of one name in two modules break the one-definition rule, and neither compiler nor linker says so.
TEST(Names, NoTypeIsDefinedTwiceInOneNamespace) {
  std::map<std::string, std::string> files;
  for (const char* root : {"include", "lib", "capi", "cli"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_dir() / root)) {
      if (entry.path().extension() != ".hpp" && entry.path().extension() != ".cpp") continue;
      std::istringstream lines(read_file(entry.path()).value());
      std::vector<std::string> namespaces;
      for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line.starts_with("enum class ") ? line.substr(5) : line);
        std::string keyword;
        std::string name;
        words >> keyword >> name;
        if (line.starts_with("namespace ") && line.ends_with('{')) namespaces.push_back(name);
        if (line.starts_with("}  // namespace") && !namespaces.empty()) namespaces.pop_back();
        if (line.starts_with(' ') || (keyword != "struct" && keyword != "class") || line.find('{') == std::string::npos)
          continue;
        const std::string qualified = join(namespaces, "::") + "::" + name;
        if (qualified.find('{') != std::string::npos) continue;  // In an unnamed namespace.
        const auto [first, is_new] = files.emplace(qualified, entry.path().string());
        EXPECT_TRUE(is_new) << qualified << " is in " << first->second << " and " << entry.path().string();
      }
    }
  }
  EXPECT_TRUE(files.contains("warrant::Diagnostic"));
}

}  // namespace warrant::test
