#pragma once
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/links/suspect.hpp>
#include <warrant/project/project.hpp>
#include <warrant/support/json_writer.hpp>

namespace warrant {

/// Files in the project's folder, meant for version control. Only the calls here write them.
inline constexpr std::string_view link_record_name = "warrant.links";
inline constexpr std::string_view result_record_name = "warrant.results";

struct RecordReport {
  std::size_t new_links = 0;
  std::size_t new_results = 0;       ///< Files of results, reviews and analyses.
  std::vector<Link> cleared;         ///< Links that were suspect.
  std::vector<std::string> renewed;  ///< Outside results that were stale.
};

/// Writes into the project which text each link and each outside result was first seen with, so that every clone
/// knows. It clears nothing.
[[nodiscard]] Result<RecordReport> record(const Project& project);

/// As record(), and clears the suspect links that `clearance` matches.
[[nodiscard]] Result<RecordReport> clear_links(const Project& project, const Clearance& clearance);

/// Says that stale outside results still hold for the requirements and inputs as they are now.
struct Renewal {
  std::string name;  ///< An OutsideResults::name, in which `*` matches anything.
  std::string by;
  std::string reason;
};

/// As record(), and ties the results anew. A missing name or reason is an error, and so is matching nothing stale.
[[nodiscard]] Result<RecordReport> renew_results(const Project& project, const Renewal& renewal);

void write_fields(JsonWriter& json, const RecordReport& report);
[[nodiscard]] std::string describe(const RecordReport& report);

}  // namespace warrant
