#include <warrant/c/links.h>
#include <warrant/links/contents.hpp>
#include <warrant/links/diff.hpp>
#include <warrant/links/integrity.hpp>
#include <warrant/links/query.hpp>
#include <warrant/support/files.hpp>

#include "links_handles.hpp"

namespace warrant::capi::links {
namespace {

static_assert(WARRANT_ITEM_JUSTIFICATION == static_cast<int>(ItemKind::justification));
static_assert(WARRANT_LINK_NEST == static_cast<int>(LinkType::nest));

template <class Fields>
Attributes to_attributes(const Fields& fields) {
  Attributes attributes;
  for (const warrant_attribute& attribute : require(fields.attributes, fields.attribute_count, "attributes")) {
    attributes.push_back({require(attribute.name, "an attribute's name"), text_or_empty(attribute.value)});
  }
  return attributes;
}

Item to_item(const char* id, int kind, const warrant_item_fields* given) {
  const warrant_item_fields fields = read_options(given);
  return {.id = require(id, "id"),
          .kind = to_enumerator(kind, ItemKind::justification, "kind"),
          .title = text_or_empty(fields.title),
          .text = text_or_empty(fields.text),
          .formal = text_or_empty(fields.formal),
          .attributes = to_attributes(fields),
          .set = text_or_empty(fields.set),
          .parent = text_or_empty(fields.parent),
          .variant = text_or_empty(fields.variant),
          .where = {text_or_empty(fields.file), fields.line, fields.column}};
}

Link to_link(int type, const char* from, const char* to, const warrant_link_fields* given) {
  const warrant_link_fields fields = read_options(given);
  return {.type = to_enumerator(type, LinkType::other, "type"),
          .from = require(from, "from"),
          .to = require(to, "to"),
          .label = text_or_empty(fields.label),
          .attributes = to_attributes(fields),
          .where = {text_or_empty(fields.file), fields.line, fields.column}};
}

ReachOptions to_reach_options(const warrant_link_query_options* given, LinkTypes usual = dependency_links) {
  const warrant_link_query_options options = read_options(given);
  if (options.types >> link_type_names.size() != 0) throw Misuse("types has a bit that is no link type");
  LinkTypes types;
  for (std::size_t type = 0; type < link_type_names.size(); ++type) {
    if ((options.types >> type & 1U) != 0) types.add(static_cast<LinkType>(type));
  }
  return {types.empty() ? usual : types, options.max_depth};
}

}  // namespace

// GCC does not carry the visibility of a declaration over to a definition in a namespace.
extern "C" {

WARRANT_API warrant_status warrant_link_graph_create(warrant_link_graph** out, warrant_error** error) {
  return create(out, error, [] { return std::make_shared<LinkGraph>(); });
}

WARRANT_API void warrant_link_graph_free(warrant_link_graph* graph) { delete graph; }

WARRANT_API warrant_status warrant_link_graph_add_item(warrant_link_graph* graph, const char* id, int kind,
                                                       const warrant_item_fields* fields, warrant_error** error) {
  return barrier(error, [&] { graph_of(graph).add(to_item(id, kind, fields)).value(); });
}

WARRANT_API warrant_status warrant_link_graph_update_item(warrant_link_graph* graph, const char* id, int kind,
                                                          const warrant_item_fields* fields, warrant_error** error) {
  return barrier(error, [&] { graph_of(graph).update(to_item(id, kind, fields)).value(); });
}

WARRANT_API warrant_status warrant_link_graph_remove_item(warrant_link_graph* graph, const char* id,
                                                          warrant_error** error) {
  return barrier(error, [&] { graph_of(graph).remove_item(require(id, "id")).value(); });
}

WARRANT_API warrant_status warrant_link_graph_add_link(warrant_link_graph* graph, int type, const char* from,
                                                       const char* to, const warrant_link_fields* fields,
                                                       warrant_error** error) {
  return barrier(error, [&] { graph_of(graph).add(to_link(type, from, to, fields)).value(); });
}

WARRANT_API warrant_status warrant_link_graph_update_link(warrant_link_graph* graph, int type, const char* from,
                                                          const char* to, const warrant_link_fields* fields,
                                                          warrant_error** error) {
  return barrier(error, [&] { graph_of(graph).update(to_link(type, from, to, fields)).value(); });
}

WARRANT_API warrant_status warrant_link_graph_remove_link(warrant_link_graph* graph, int type, const char* from,
                                                          const char* to, const warrant_link_fields* fields,
                                                          warrant_error** error) {
  return barrier(error, [&] { graph_of(graph).remove_link(to_link(type, from, to, fields)).value(); });
}

WARRANT_API warrant_status warrant_link_graph_contents(const warrant_link_graph* graph, warrant_report** out,
                                                       warrant_error** error) {
  return create(out, error, [&] { return to_report(Result(contents_of(graph_of(graph)))); });
}

WARRANT_API warrant_status warrant_link_graph_upstream(const warrant_link_graph* graph, const char* id,
                                                       const warrant_link_query_options* options, warrant_report** out,
                                                       warrant_error** error) {
  return create(out, error,
                [&] { return to_report(upstream(graph_of(graph), require(id, "id"), to_reach_options(options))); });
}

WARRANT_API warrant_status warrant_link_graph_downstream(const warrant_link_graph* graph, const char* id,
                                                         const warrant_link_query_options* options,
                                                         warrant_report** out, warrant_error** error) {
  return create(out, error,
                [&] { return to_report(downstream(graph_of(graph), require(id, "id"), to_reach_options(options))); });
}

WARRANT_API warrant_status warrant_link_graph_impact(const warrant_link_graph* graph, const char* const* changed,
                                                     size_t count, warrant_report** out, warrant_error** error) {
  return create(out, error,
                [&] { return to_report(impact_of(graph_of(graph), to_strings(changed, count, "changed"))); });
}

WARRANT_API warrant_status warrant_link_graph_matrix(const warrant_link_graph* graph, const char* rows,
                                                     const char* columns, const warrant_link_query_options* options,
                                                     warrant_report** out, warrant_error** error) {
  return create(out, error, [&] {
    return to_report(link_matrix(graph_of(graph), read_item_selector(parse_argument(rows, "rows")),
                                 read_item_selector(parse_argument(columns, "columns")),
                                 to_reach_options(options, stated_links).types));
  });
}

WARRANT_API warrant_status warrant_link_graph_diff(const warrant_link_graph* before, const warrant_link_graph* after,
                                                   warrant_report** out, warrant_error** error) {
  return create(out, error, [&] { return to_report(Result(diff(graph_of(before), graph_of(after)))); });
}

WARRANT_API warrant_status warrant_link_graph_check(const warrant_link_graph* graph, const char* checks,
                                                    warrant_report** out, warrant_error** error) {
  return create(out, error, [&] {
    const Json json = parse_argument(checks, "checks");
    std::vector<IntegrityCheck> list;
    for (const Json& check : json.elements()) list.push_back(read_integrity_check(check));
    return to_report(check_integrity(graph_of(graph), list));
  });
}

WARRANT_API warrant_status warrant_link_ledger_create(const char* text, const char* policy, warrant_link_ledger** out,
                                                      warrant_error** error) {
  return create(out, error, [&] {
    return warrant_link_ledger{
        text != nullptr ? LinkLedger::parse(decode_text(text, "<ledger>").value()).value() : LinkLedger{},
        policy != nullptr ? read_suspect_policy(parse_argument(policy, "policy")) : SuspectPolicy{}};
  });
}

WARRANT_API void warrant_link_ledger_free(warrant_link_ledger* ledger) { delete ledger; }

WARRANT_API warrant_status warrant_link_ledger_text(warrant_link_ledger* ledger, const char** out,
                                                    warrant_error** error) {
  return barrier(error, [&] {
    *require(out, "out") = nullptr;
    require(ledger, "ledger");
    ledger->text = ledger->ledger.text();
    *out = ledger->text.c_str();
  });
}

WARRANT_API warrant_status warrant_link_ledger_record(warrant_link_ledger* ledger, const warrant_link_graph* graph,
                                                      size_t* recorded, warrant_error** error) {
  return barrier(error, [&] {
    validate(require(ledger, "ledger")->policy, graph_of(graph)).value();
    const std::size_t count = ledger->ledger.record_new_links(graph_of(graph), ledger->policy);
    if (recorded != nullptr) *recorded = count;
  });
}

WARRANT_API warrant_status warrant_link_ledger_suspects(const warrant_link_ledger* ledger,
                                                        const warrant_link_graph* graph, warrant_report** out,
                                                        warrant_error** error) {
  return create(out, error, [&] {
    validate(require(ledger, "ledger")->policy, graph_of(graph)).value();
    return to_report(Result(SuspectReport{ledger->ledger.suspects(graph_of(graph), ledger->policy)}));
  });
}

WARRANT_API warrant_status warrant_link_ledger_clear(warrant_link_ledger* ledger, const warrant_link_graph* graph,
                                                     const char* from, const char* to, const char* by,
                                                     const char* reason, size_t* cleared, warrant_error** error) {
  return barrier(error, [&] {
    require(ledger, "ledger");
    const Clearance clearance{require(from, "from"), require(to, "to"), require(by, "by"), require(reason, "reason")};
    const std::size_t count = ledger->ledger.clear(graph_of(graph), clearance, ledger->policy)->cleared.size();
    if (cleared != nullptr) *cleared = count;
  });
}

}  // extern "C"
}  // namespace warrant::capi::links
