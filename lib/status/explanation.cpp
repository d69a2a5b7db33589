#include <fmt/core.h>

#include <warrant/status/report.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

void write_ground(JsonWriter& json, const StatusGround& ground, Aspect aspect) {
  json.field("status", name_of(ground.status, aspect)).field("source", ground.source);
  json.field("reason", ground.reason ? name_of(*ground.reason) : "child");
  json.field("changed_inputs", ground.changed_inputs).field("approver", ground.approver).field("detail", ground.detail);
  if (ground.evidence) json.key("evidence").object([&] { write_fields(json, *ground.evidence); });
}

void write_account(JsonWriter& json, const StatusAccount& account, Aspect aspect) {
  json.field("status", name_of(account.status, aspect)).field("path", account.path);
  json.key("cause").object([&] {
    json.field("at", account.cause.at).field("message", to_string(account.cause));
    write_ground(json, account.origin, aspect);
  });
  json.key("grounds").objects(account.grounds, [&](const StatusGround& ground) { write_ground(json, ground, aspect); });
}

std::string ground_phrase(const StatusGround& ground, const std::string& item) {
  if (!ground.reason) return "its child " + ground.source;
  std::string phrase = to_string(StatusCause{*ground.reason, item, ground.source});
  if (!ground.detail.empty()) phrase += ": " + ground.detail;
  if (!ground.approver.empty()) phrase += fmt::format(" (approved by {})", ground.approver);
  if (!ground.changed_inputs.empty()) phrase += fmt::format(" (changed since: {})", join(ground.changed_inputs));
  return phrase;
}

std::string account_text(const StatusAccount& account, Aspect aspect, const std::string& item) {
  std::vector<std::vector<std::string>> lines;
  if (account.cause.at != item) {
    lines.push_back({"", "cause", ground_phrase(account.origin, account.cause.at)});
    lines.push_back({"", "path", join(account.path, " <- ")});
  }
  for (const StatusGround& ground : account.grounds) {
    lines.push_back({"", std::string(name_of(ground.status, aspect)), ground_phrase(ground, item)});
  }
  return align_columns(lines);
}

}  // namespace

void write_fields(JsonWriter& json, const Explanation& explanation) {
  const Item& item = explanation.item;
  json.field("id", item.id).field("kind", name_of(item.kind)).field("set", item.set);
  json.field("title", item.title).field("text", item.text).field("formal", item.formal);
  json.key("variants").objects(explanation.variants, [&](const Explanation::InVariant& each) {
    json.field("variant", each.variant);
    write_account(json, each.verification, Aspect::verification);
    json.key("implementation").object([&] { write_account(json, each.implementation, Aspect::implementation); });
  });
}

std::string describe(const Explanation& explanation) {
  const Item& item = explanation.item;
  std::vector<std::vector<std::string>> heading = {{item.id, item.title}};
  for (const std::string& line : {item.text, item.formal, to_string(item.where)}) {
    if (!line.empty()) heading.push_back({"", line});
  }
  std::string text = align_columns(heading);
  for (const auto& [variant, verification, implementation] : explanation.variants) {
    const std::string scope = variant.empty() ? "" : " for " + variant;
    text += fmt::format("\nVerification{}: {}\n", scope, name_of(verification.status));
    text += account_text(verification, Aspect::verification, item.id);
    text += fmt::format("Implementation{}: {}\n", scope, name_of(implementation.status, Aspect::implementation));
    text += account_text(implementation, Aspect::implementation, item.id);
  }
  return text;
}

}  // namespace warrant
