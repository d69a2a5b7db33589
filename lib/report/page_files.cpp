#include "report/page_files.hpp"

#include <boost/algorithm/hex.hpp>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include <warrant/support/text.hpp>

namespace warrant::reporting {
namespace {

PageFile page_file(std::string_view text, std::string_view hexadecimal_sha256) {
  namespace iterators = boost::archive::iterators;
  using Base64 = iterators::base64_from_binary<iterators::transform_width<std::string::const_iterator, 6, 8>>;
  const std::string digest = boost::algorithm::unhex(std::string(trim(hexadecimal_sha256)));
  return {text, "'sha256-" + std::string(Base64(digest.begin()), Base64(digest.end())) + "='"};
}

}  // namespace

PageFile page_style() {
  return page_file(
#include "embedded/page.css.inc"
      ,
#include "embedded/page.css.sha256.inc"
  );
}

PageFile page_script() {
  return page_file(
#include "embedded/page.js.inc"
      ,
#include "embedded/page.js.sha256.inc"
  );
}

}  // namespace warrant::reporting
