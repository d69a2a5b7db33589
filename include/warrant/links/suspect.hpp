#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/links/graph.hpp>
#include <warrant/support/hash.hpp>
#include <warrant/support/json.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/judgement.hpp>

namespace warrant {

/// A hash of some fields of an item: "title", "text", "formal", or the name of an attribute. The order of the fields,
/// empty fields and the kind and amount of white space between words make no difference.
[[nodiscard]] ContentHash fingerprint(const LinkGraph& graph, ItemIndex item, std::span<const std::string> fields);

/// The fingerprint of the title, text and formal text.
[[nodiscard]] ContentHash wording_of(const LinkGraph& graph, ItemIndex item);

/// Marks a link that the tool it came from holds to be out of date. It is suspect until someone clears it.
inline constexpr std::string_view outdated_attribute = "outdated";

/// Which links are watched, and for what.
struct SuspectPolicy {
  std::vector<std::string> fields = {"title", "text", "formal"};

  /// Links from justifications are always watched. Verify is not a default, because evidence has its own fingerprint.
  /// Nesting is watched only where it can make a requirement pass: that of a requirement or a heading under one.
  LinkTypes types = {LinkType::derive, LinkType::refine, LinkType::nest, LinkType::implement, LinkType::allocate};

  /// If set, a link is suspect until someone has cleared it once. Otherwise it is trusted as first seen.
  bool review_new_links = false;
};

/// Reads `{"fields", "types", "review_new_links"}`. Throws Failure.
[[nodiscard]] SuspectPolicy read_suspect_policy(const Json& json);

/// A field that no item has is an error: a misspelt one would watch nothing.
Result<> validate(const SuspectPolicy& policy, const LinkGraph& graph);

struct SuspectLink {
  Link link;
  bool never_reviewed = false;  ///< Suspect for being new, not for a change.
};

/// Which suspect links to clear, and on whose word.
struct Clearance {
  std::string from;  ///< An id, in which `*` stands for any run of characters.
  std::string to;
  std::string by;
  std::string reason;
};

struct ClearReport {
  std::vector<Link> cleared;
};

/// For each link, the fingerprint that its target had when the link was first seen or last cleared. A link is suspect
/// while its target has another, so undoing an edit undoes the suspicion.
class LinkLedger {
 public:
  /// Reads what text() wrote, also after a merge that kept the lines of both sides.
  /// Empty text is an error, since a file that lost its contents must not clear every link.
  [[nodiscard]] static Result<LinkLedger> parse(std::string_view text, std::string_view name = "<ledger>");

  /// A version line, then a line for each link, sorted, and with empty lines between so that git merges neighbours.
  [[nodiscard]] std::string text() const;

  /// Records the watched links that have no record, and returns how many. Until then, edits go unnoticed.
  /// It never changes or drops a record, so removing a link and adding it again does not clear it.
  std::size_t record_new_links(const LinkGraph& graph, const SuspectPolicy& policy = {});

  /// Takes the records of `other` for the links that have none here, and returns how many.
  std::size_t adopt(LinkLedger other);

  /// A missing name or reason is an error, and so is a clearance that matches no suspect link.
  Result<ClearReport> clear(const LinkGraph& graph, const Clearance& clearance, const SuspectPolicy& policy = {});

  /// For each LinkIndex, whether the link is suspect.
  [[nodiscard]] std::vector<bool> suspect_mask(const LinkGraph& graph, const SuspectPolicy& policy = {}) const;

  [[nodiscard]] std::vector<SuspectLink> suspects(const LinkGraph& graph, const SuspectPolicy& policy = {}) const;

  [[nodiscard]] bool empty() const noexcept { return records_.empty(); }

 private:
  enum class Standing : std::uint8_t;

  /// Its texts are numbers in names_, in which the empty text is 0.
  struct Record {
    LinkType type;
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t by;
    std::uint32_t reason;
    ContentHash target;
  };

  /// Calls `visit(record, edge)` for each link of the graph that a record is about.
  template <class Visit>
  void match_records(const LinkGraph& graph, Visit visit) const;

  [[nodiscard]] static std::vector<Standing> standings_without_records(const LinkGraph& graph,
                                                                       const SuspectPolicy& policy);
  [[nodiscard]] std::vector<Standing> standings(const LinkGraph& graph, const SuspectPolicy& policy) const;
  void add(LinkType type, std::string_view from, std::string_view to, ContentHash target, std::string_view by,
           std::string_view reason);

  NameTable names_;
  std::vector<Record> records_;
};

struct SuspectReport {
  std::vector<SuspectLink> links;
};

void write_fields(JsonWriter& json, const SuspectReport& report);  ///< `suspect_links`
void write_fields(JsonWriter& json, const ClearReport& report);    ///< `cleared`
[[nodiscard]] Judgement judge(const SuspectReport& report);
[[nodiscard]] std::string describe(const SuspectReport& report);
[[nodiscard]] std::string describe(const ClearReport& report);

}  // namespace warrant
