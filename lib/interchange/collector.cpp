#include "interchange/collector.hpp"

#include <fmt/core.h>

namespace warrant::interchange {

void Collector::apply_alias(std::string& id) const {
  if (const auto alias = mapping_.aliases.find(id); alias != mapping_.aliases.end()) id = alias->second;
}

void Collector::add(const Item& item) {
  if (mapping_.aliases.empty()) {
    sink_.item(item);
    return;
  }
  Item renamed = item;
  apply_alias(renamed.id);
  apply_alias(renamed.parent);
  sink_.item(renamed);
}

void Collector::add(const Link& link) {
  if (mapping_.aliases.empty()) {
    sink_.link(link);
    return;
  }
  Link renamed = link;
  apply_alias(renamed.from);
  apply_alias(renamed.to);
  sink_.link(renamed);
}

void Collector::add(TestResult result) {
  if (!result.requirements.empty()) mention({.id = result.name, .kind = ItemKind::test, .where = result.where});
  for (std::string& requirement : result.requirements) {
    add(Link{.type = LinkType::verify, .from = result.name, .to = requirement, .where = result.where});
    apply_alias(requirement);
  }
  apply_alias(result.name);
  imported_.results.push_back(std::move(result));
}

void Collector::mention(Item item) {
  apply_alias(item.id);
  if (mentioned_.try_emplace(item.id).second) imported_.mentioned.push_back(std::move(item));
}

LinkMeaning Collector::meaning_of(std::string_view type, const Location& where, Severity if_unknown) {
  auto known = meanings_.find(type);
  if (known == meanings_.end()) {
    std::optional<LinkMeaning> meaning = vocabulary_.link(type);
    if (!meaning && vocabulary_.mapped_link(type) == nullptr) {
      meaning = mapping_.default_link;
      if (!meaning) {
        report({"unknown-link-type",
                fmt::format("links of {} have no known meaning, so they are kept but affect no status",
                            type.empty() ? "no type" : fmt::format("the type '{}'", type)),
                where, R"(say what they mean with the mapping's "links" or "default_link")", if_unknown});
      }
    }
    known = meanings_.emplace(type, meaning.value_or(LinkMeaning{})).first;
  }
  return known->second;
}

void Collector::give_meaning(Link& link, std::string_view type, Severity if_unknown) {
  orient(link, meaning_of(type, link.where, if_unknown));
  link.label = equal_ignoring_case(type, name_of(link.type)) ? std::string_view() : type;
}

void Collector::omit(std::string code, Omission omission, Severity severity, std::string hint) {
  report({.code = std::move(code),
          .message = fmt::format("{} is left out: {}", omission.id.empty() ? "this" : fmt::format("'{}'", omission.id),
                                 omission.reason),
          .where = omission.where,
          .hint = std::move(hint),
          .severity = severity});
  imported_.omitted.push_back(std::move(omission));
}

void Collector::report(Diagnostic diagnostic) {
  if (++diagnostic_counts_[{diagnostic.code, diagnostic.severity}] > max_like_import_diagnostics) return;
  diagnostics_.push_back(std::move(diagnostic));
}

void Collector::warn(std::string code, std::string message, Location where, std::string hint) {
  report({std::move(code), std::move(message), std::move(where), std::move(hint), Severity::warning});
}

Result<Imported> Collector::finish() && {
  for (const auto& [name, meaning] : mapping_.links) {
    if (!meaning || vocabulary_.has_met_link(name)) continue;
    warn("unused-setting", fmt::format("the mapping names the link '{}', which is no column, type or tag here", name),
         {});
  }
  for (const auto& [like, count] : diagnostic_counts_) {
    if (count <= max_like_import_diagnostics) continue;
    diagnostics_.push_back({.code = like.first,
                            .message = fmt::format("{} more like those above", count - max_like_import_diagnostics),
                            .severity = like.second});
  }
  return {std::move(imported_), std::move(diagnostics_)};
}

Diagnostic repeated_id(std::string_view id, const Location& first, const Location& again) {
  return {"duplicate-id", fmt::format("the id '{}' is already taken, at {}", id, to_string(first)), again};
}

}  // namespace warrant::interchange
