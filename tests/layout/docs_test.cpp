#include <warrant/support/files.hpp>

#include "common/environment.hpp"

namespace warrant::test {

TEST(Docs, EveryLinkToAFileHasItsTarget) {
  std::vector<std::filesystem::path> pages{source_dir() / "README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(source_dir() / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  int links = 0;
  for (const std::filesystem::path& page : pages) {
    const std::string text = read_text_file(page).value();
    for (auto at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
      const std::string target = text.substr(at + 2, text.find_first_of(")#", at) - at - 2);
      if (target.find('.') == std::string::npos || target.find_first_of(": ") != std::string::npos) continue;
      EXPECT_TRUE(std::filesystem::exists(page.parent_path() / target)) << page << " links to " << target;
      ++links;
    }
  }
  EXPECT_GT(links, 0);
}

}  // namespace warrant::test
