#pragma once

namespace warrant {

/// The library's version, as "major.minor.patch".
[[nodiscard]] const char* version() noexcept;

}  // namespace warrant
