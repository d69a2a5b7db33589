#include <warrant/archive/zip.hpp>

#include "common/environment.hpp"

namespace warrant::test {
namespace {

std::string unpack_problem(const std::string& bytes, std::size_t limit = max_unpacked_bytes) {
  return first_problem(attempt([&] {
    ZipArchive archive("x.zip", bytes, limit);
    for (const std::string& member : archive.members()) std::ignore = archive.read(member);
  }));
}

}  // namespace

TEST(Zip, ReadsWhatWasPacked) {
  const ZipMember members[] = {{"dir\\A.xml", "<a>1</a>"}, {"../outside", ""}};
  ZipArchive archive("x.zip", pack_zip(members));
  EXPECT_EQ(archive.members(), (std::vector<std::string>{"dir/A.xml", "../outside"}));
  EXPECT_EQ(archive.read("../outside"), "");
  const XmlDocument document = archive.read_xml("dir/a.xml");
  EXPECT_EQ(document.root().text(), "1");
  EXPECT_EQ(document.source().name(), "x.zip:dir/a.xml");
  EXPECT_EQ(first_problem(attempt([&] { std::ignore = archive.read("b"); })), "missing-member@0:0");
}

TEST(Zip, LimitsTheSumOfWhatIsUnpacked) {
  const ZipMember members[] = {{"a", std::string(600, 'a')}, {"b", std::string(400, 'b')}};
  EXPECT_EQ(unpack_problem(pack_zip(members), 1000), "none");
  EXPECT_EQ(unpack_problem(pack_zip(members), 999), "too-large@0:0");
}

TEST(Zip, DoesNotTrustTheStatedSize) {
  const ZipMember members[] = {{"a", std::string(1'000'000, 'a')}};
  std::string bytes = pack_zip(members);
  constexpr std::size_t size_in_directory_entry = 24;
  bytes.replace(bytes.find("PK\1\2") + size_in_directory_entry, 4, std::string("\1\0\0\0", 4));
  EXPECT_EQ(unpack_problem(bytes, 1000), "too-large@0:0");
  EXPECT_EQ(unpack_problem(bytes), "bad-archive@0:0");
}

TEST(Zip, RefusesDamage) {
  const ZipMember members[] = {{"a", "stored as is"}};
  std::string bytes = pack_zip(members);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_EQ(unpack_problem(bytes.substr(0, size)), "bad-archive@0:0") << size;
  }
  bytes[bytes.find("PK\1\2") - 4] ^= 1;
  EXPECT_EQ(unpack_problem(bytes), "bad-archive@0:0");
}

}  // namespace warrant::test
