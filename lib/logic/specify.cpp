#include <array>

#include <warrant/logic/parse.hpp>
#include <warrant/logic/specify.hpp>

namespace warrant {

Result<Specification> specify(Graph graph, const Pattern& pattern, std::string id, std::string component) {
  return attempt<Specification>([&] {
    validate(graph, pattern).flawless();
    Specification specification{.graph = std::move(graph)};
    for (Expr expr{0}; expr.index < specification.graph.size(); ++expr.index) {
      if (specification.graph[expr].op != Op::variable) continue;
      specification.declarations.push_back({.variable = expr, .component = component, .type_is_declared = true});
    }
    specification.requirements.push_back({.id = std::move(id), .meaning = pattern, .component = std::move(component)});
    return specification;
  });
}

Result<Specification> specify(const PatternForm& form) {
  return attempt<Specification>([&] {
    struct Field {
      const char* name;
      const std::string* text;
      Expr Pattern::* expr;
    };
    const std::array fields{
        Field{"mode", &form.mode, &Pattern::mode}, Field{"trigger", &form.trigger, &Pattern::trigger},
        Field{"stop", &form.stop, &Pattern::stop}, Field{"response", &form.response, &Pattern::response}};
    std::vector<Sentence> sentences;
    for (const auto& [name, text, expr] : fields) {
      if (!text->empty()) sentences.push_back({name, {*text, {name, 1, 1}}, Notation::mtl});
    }
    if (form.response.empty()) fail("invalid-pattern", "the response is missing");
    const Document declarations{Notation::fretish, Source("declarations", form.declarations)};
    Specification specification = parse_specification({&declarations, 1}, sentences).flawless();
    if (specification.requirements.size() != sentences.size()) {
      fail("invalid-pattern", "the declarations hold a requirement", specification.requirements.front().where);
    }

    Pattern pattern{.scope = form.scope, .condition = form.condition, .timing = form.timing, .duration = form.duration};
    auto parsed = specification.requirements.begin();
    for (const auto& [name, text, expr] : fields) {
      if (text->empty()) continue;
      const auto* formula = std::get_if<Formula>(&(parsed++)->meaning);
      if (formula == nullptr) fail("invalid-pattern", std::string("the ") + name + " is not an expression");
      pattern.*expr = formula->body;
    }
    validate(specification.graph, pattern).flawless();
    specification.requirements = {{.id = form.id, .meaning = pattern, .component = form.component}};
    for (Declaration& declaration : specification.declarations) declaration.component = form.component;
    return specification;
  });
}

}  // namespace warrant
