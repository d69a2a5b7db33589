#include <warrant/support/version.hpp>

namespace warrant {

const char* version() noexcept { return WARRANT_VERSION; }

}  // namespace warrant
