#include <clocale>
#include <cstdlib>
#include <locale>
#include <sstream>

#include "jobs.hpp"

namespace warrant::test::c_locale {
namespace {

/// Makes the whole process German, for C and for C++.
class GermanLocale {
 public:
  GermanLocale() {
    setenv("LOCPATH", WARRANT_LOCALE_DIR, 1);
    std::locale::global(std::locale(name));
    std::setlocale(LC_ALL, name);
  }
  GermanLocale(const GermanLocale&) = delete;
  GermanLocale& operator=(const GermanLocale&) = delete;
  ~GermanLocale() {
    std::locale::global(std::locale::classic());
    unsetenv("LOCPATH");
  }

 private:
  static constexpr const char* name = "de_DE.ISO-8859-1";  // In it, bytes of UTF-8 are letters and have a case.
};

void expect_decimal_commas() {
  EXPECT_EQ(std::strtod("1,5", nullptr), 1.5);
  std::ostringstream stream;
  stream << 1234.5;
  EXPECT_EQ(stream.str(), "1.234,5");
}

class CLocale : public testing::TestWithParam<Job> {};

}  // namespace

TEST_P(CLocale, ADecimalCommaChangesNoByte) {
  const auto transcript = [] {
    Host host;
    return transcript_of(GetParam(), JobInputs(host));
  };
  std::string in_german;
  {
    const GermanLocale german;
    expect_decimal_commas();
    in_german = transcript();
    expect_decimal_commas();
  }
  EXPECT_EQ(in_german, transcript());
}

INSTANTIATE_TEST_SUITE_P(Each, CLocale, testing::ValuesIn(all_jobs().begin(), all_jobs().end()),
                         testing::PrintToStringParamName());

}  // namespace warrant::test::c_locale
