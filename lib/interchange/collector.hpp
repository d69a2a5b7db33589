#pragma once
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include <warrant/interchange/import.hpp>

#include "interchange/vocabulary.hpp"

namespace warrant::interchange {

/// Receives what the readers of one import find.
class Collector {
 public:
  /// Both must outlive it.
  Collector(const Mapping& mapping, const ImportSink& sink) : mapping_(mapping), vocabulary_(mapping), sink_(sink) {}

  [[nodiscard]] const Mapping& mapping() const { return mapping_; }
  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }

  void add(const Item& item);
  void add(const Link& link);
  void add(TestResult result);
  void mention(Item item);
  void note_file(const std::filesystem::path& path) {
    if (noted_files_.insert(path).second) imported_.files.push_back(path);
  }

  /// What the other tool's `type` of link means. A name that is not known means `other`, and is reported once.
  LinkMeaning meaning_of(std::string_view type, const Location& where, Severity if_unknown = Severity::warning);

  /// Gives `link` the meaning of `type`, turns it round if need be, and keeps the name as its label.
  void give_meaning(Link& link, std::string_view type, Severity if_unknown = Severity::warning);

  /// Lists and reports something that is left out.
  void omit(std::string code, Omission omission, Severity severity = Severity::warning, std::string hint = {});

  void report(Diagnostic diagnostic);
  void warn(std::string code, std::string message, Location where, std::string hint = {});

  [[nodiscard]] Result<Imported> finish() &&;

 private:
  void apply_alias(std::string& id) const;

  const Mapping& mapping_;
  Vocabulary vocabulary_;
  const ImportSink& sink_;
  Imported imported_;
  Diagnostics diagnostics_;
  std::map<std::pair<std::string, Severity>, std::size_t> diagnostic_counts_;
  NameMap<LinkMeaning> meanings_;
  NameMap<Done> mentioned_;
  std::set<std::filesystem::path> noted_files_;
};

/// Sets the type of a link that runs as its tool has it, and turns it round if that is not our way.
inline void orient(Link& link, LinkMeaning meaning) {
  link.type = meaning.type;
  if (meaning.reversed) std::swap(link.from, link.to);
}

/// The error for an id that `again` has after `first`.
[[nodiscard]] Diagnostic repeated_id(std::string_view id, const Location& first, const Location& again);

}  // namespace warrant::interchange
