#include "links.hpp"

#include <warrant/links/contents.hpp>
#include <warrant/links/diff.hpp>
#include <warrant/links/integrity.hpp>
#include <warrant/links/query.hpp>
#include <warrant/support/files.hpp>

#include "barrier.hpp"

namespace warrant::capi {
namespace {

static_assert(WARRANT_ITEM_JUSTIFICATION == static_cast<int>(ItemKind::justification));
static_assert(WARRANT_LINK_NEST == static_cast<int>(LinkType::nest));

template <class Fields>
Attributes to_attributes(const Fields& fields) {
  Attributes attributes;
  for (const warrant_attribute& attribute : require(fields.attributes, fields.attribute_count, "attributes")) {
    attributes.push_back({text_of(attribute.name, "an attribute's name"), text_or_empty(attribute.value, "value")});
  }
  return attributes;
}

Item to_item(const char* id, warrant_item_kind kind, const warrant_item_fields* given) {
  const warrant_item_fields fields = read_options(given);
  return {.id = text_of(id, "id"),
          .kind = to_enumerator(kind, ItemKind::justification, "kind"),
          .title = text_or_empty(fields.title, "title"),
          .text = text_or_empty(fields.text, "text"),
          .formal = text_or_empty(fields.formal, "formal"),
          .attributes = to_attributes(fields),
          .set = text_or_empty(fields.set, "set"),
          .parent = text_or_empty(fields.parent, "parent"),
          .variant = text_or_empty(fields.variant, "variant"),
          .where = {fields.file != nullptr ? fields.file : "", fields.line, fields.column}};
}

Link to_link(warrant_link_type type, const char* from, const char* to, const warrant_link_fields* given) {
  const warrant_link_fields fields = read_options(given);
  return {.type = to_enumerator(type, LinkType::other, "type"),
          .from = text_of(from, "from"),
          .to = text_of(to, "to"),
          .label = text_or_empty(fields.label, "label"),
          .attributes = to_attributes(fields),
          .where = {fields.file != nullptr ? fields.file : "", fields.line, fields.column}};
}

ReachOptions to_reach_options(const warrant_link_query_options* given, LinkTypes usual = dependency_links) {
  const warrant_link_query_options options = read_options(given);
  if (options.types >> link_type_names.size() != 0) refuse("types", "has a bit that is no link type");
  LinkTypes types;
  for (std::size_t type = 0; type < link_type_names.size(); ++type) {
    if ((options.types >> type & 1U) != 0) types.add(static_cast<LinkType>(type));
  }
  return {types.empty() ? usual : types, options.max_depth};
}

/// A barrier for an edit that returns a count. It works on a copy, so that it happens whole or not at all.
template <class Edit>
warrant_status edit_ledger(warrant_link_ledger* ledger, std::size_t* count, warrant_error** error, Edit edit) {
  std::size_t unwanted = 0;
  return give(count != nullptr ? count : &unwanted, error, [&] {
    LinkLedger edited = require(ledger, "ledger")->ledger;
    const std::size_t changes = edit(edited);
    ledger->ledger = std::move(edited);
    return changes;
  });
}

}  // namespace
}  // namespace warrant::capi

using namespace warrant;
using namespace warrant::capi;

warrant_status warrant_link_graph_create(warrant_link_graph** out, warrant_error** error) {
  return create(out, error, [] { return std::make_shared<LinkGraph>(); });
}

warrant_status warrant_link_graph_copy(const warrant_link_graph* graph, warrant_link_graph** out,
                                       warrant_error** error) {
  return create(out, error, [&] { return std::make_shared<LinkGraph>(graph_of(graph)); });
}

void warrant_link_graph_free(warrant_link_graph* graph) { delete graph; }

warrant_status warrant_link_graph_add_item(warrant_link_graph* graph, const char* id, warrant_item_kind kind,
                                           const warrant_item_fields* fields, warrant_error** error) {
  return barrier(error, [&] { graph_of(graph).add(to_item(id, kind, fields)).value(); });
}

warrant_status warrant_link_graph_update_item(warrant_link_graph* graph, const char* id, warrant_item_kind kind,
                                              const warrant_item_fields* fields, warrant_error** error) {
  return barrier(error, [&] { graph_of(graph).update(to_item(id, kind, fields)).value(); });
}

warrant_status warrant_link_graph_remove_item(warrant_link_graph* graph, const char* id, warrant_error** error) {
  return barrier(error, [&] { graph_of(graph).remove_item(text_of(id, "id")).value(); });
}

warrant_status warrant_link_graph_add_link(warrant_link_graph* graph, warrant_link_type type, const char* from,
                                           const char* to, const warrant_link_fields* fields, warrant_error** error) {
  return barrier(error, [&] { graph_of(graph).add(to_link(type, from, to, fields)).value(); });
}

warrant_status warrant_link_graph_update_link(warrant_link_graph* graph, warrant_link_type type, const char* from,
                                              const char* to, const warrant_link_fields* fields,
                                              warrant_error** error) {
  return barrier(error, [&] { graph_of(graph).update(to_link(type, from, to, fields)).value(); });
}

warrant_status warrant_link_graph_remove_link(warrant_link_graph* graph, warrant_link_type type, const char* from,
                                              const char* to, const warrant_link_fields* fields,
                                              warrant_error** error) {
  return barrier(error, [&] { graph_of(graph).remove_link(to_link(type, from, to, fields)).value(); });
}

warrant_status warrant_link_graph_contents(const warrant_link_graph* graph, warrant_report** out,
                                           warrant_error** error) {
  return answer(out, error, [&] { return Result(contents_of(graph_of(graph))); });
}

warrant_status warrant_link_graph_upstream(const warrant_link_graph* graph, const char* id,
                                           const warrant_link_query_options* options, warrant_report** out,
                                           warrant_error** error) {
  return answer(out, error, [&] { return upstream(graph_of(graph), text_of(id, "id"), to_reach_options(options)); });
}

warrant_status warrant_link_graph_downstream(const warrant_link_graph* graph, const char* id,
                                             const warrant_link_query_options* options, warrant_report** out,
                                             warrant_error** error) {
  return answer(out, error, [&] { return downstream(graph_of(graph), text_of(id, "id"), to_reach_options(options)); });
}

warrant_status warrant_link_graph_impact(const warrant_link_graph* graph, const char* const* changed,
                                         size_t changed_count, warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return impact_of(graph_of(graph), to_strings(changed, changed_count, "changed")); });
}

warrant_status warrant_link_graph_matrix(const warrant_link_graph* graph, const char* rows, const char* columns,
                                         const warrant_link_query_options* options, warrant_report** out,
                                         warrant_error** error) {
  return answer(out, error, [&] {
    return link_matrix(graph_of(graph), read_item_selector(parse_argument(rows, "rows")),
                       read_item_selector(parse_argument(columns, "columns")),
                       to_reach_options(options, stated_links).types);
  });
}

warrant_status warrant_link_graph_diff(const warrant_link_graph* before, const warrant_link_graph* after,
                                       warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return Result(diff(graph_of(before), graph_of(after))); });
}

warrant_status warrant_link_graph_check(const warrant_link_graph* graph, const char* checks, warrant_report** out,
                                        warrant_error** error) {
  return create(out, error, [&] {
    const Json json = parse_argument(checks, "checks");
    std::vector<IntegrityCheck> list;
    for (const Json& check : json.elements()) list.push_back(read_integrity_check(check));
    return to_report(check_integrity(graph_of(graph), list));
  });
}

warrant_status warrant_link_ledger_create(const char* text, const char* policy, warrant_link_ledger** out,
                                          warrant_error** error) {
  return create(out, error, [&] {
    return warrant_link_ledger{
        text != nullptr ? LinkLedger::parse(decode_text(text, "<ledger>").value()).value() : LinkLedger{},
        policy != nullptr ? read_suspect_policy(parse_argument(policy, "policy")) : SuspectPolicy{}};
  });
}

void warrant_link_ledger_free(warrant_link_ledger* ledger) { delete ledger; }

warrant_status warrant_link_ledger_text(const warrant_link_ledger* ledger, warrant_buffer** out,
                                        warrant_error** error) {
  return create(out, error, [&] { return require(ledger, "ledger")->ledger.text(); });
}

warrant_status warrant_link_ledger_record(warrant_link_ledger* ledger, const warrant_link_graph* graph,
                                          size_t* recorded, warrant_error** error) {
  return edit_ledger(ledger, recorded, error, [&](LinkLedger& edited) {
    validate(ledger->policy, graph_of(graph)).value();
    return edited.record_new_links(graph_of(graph), ledger->policy);
  });
}

warrant_status warrant_link_ledger_suspects(const warrant_link_ledger* ledger, const warrant_link_graph* graph,
                                            warrant_report** out, warrant_error** error) {
  return create(out, error, [&] {
    validate(require(ledger, "ledger")->policy, graph_of(graph)).value();
    return to_report(Result(SuspectReport{ledger->ledger.suspects(graph_of(graph), ledger->policy)}));
  });
}

warrant_status warrant_link_ledger_clear(warrant_link_ledger* ledger, const warrant_link_graph* graph, const char* from,
                                         const char* to, const char* by, const char* reason, size_t* cleared,
                                         warrant_error** error) {
  return edit_ledger(ledger, cleared, error, [&](LinkLedger& edited) {
    const Clearance clearance{text_of(from, "from"), text_of(to, "to"), text_of(by, "by"), text_of(reason, "reason")};
    return edited.clear(graph_of(graph), clearance, ledger->policy)->cleared.size();
  });
}
