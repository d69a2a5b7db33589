#include <algorithm>
#include <array>

#include <warrant/support/text.hpp>

#include "sim/model_syntax.hpp"

namespace warrant::syntax {
namespace {

class FileParser {
 public:
  explicit FileParser(const Source& source) : source_(source), scanner_(source) {}

  File file() {
    File file;
    while (!scanner_.at_end()) {
      if (scanner_.accept("import")) {
        const Span quote = scanner_.next();
        file.imports.push_back({scanner_.quoted(), quote});
        if (scanner_.accept("as")) file.imports.back().name = scanner_.name("a name for the FMU");
      } else if (scanner_.accept("component")) {
        file.components.push_back(component());
      } else {
        scanner_.expected("'component' or 'import'");
      }
    }
    return file;
  }

 private:
  using Kind = Declaration::Kind;

  Component component() {
    Component component{&source_, scanner_.name("the component's name")};
    if (scanner_.accept("(")) list(")", [&] { component.statements.emplace_back(declaration(Kind::parameter)); });
    if (scanner_.accept("extends")) component.base = scanner_.name("the name of a component");
    block([&] { statement(component.statements); });
    return component;
  }

  void statement(std::vector<Statement>& statements) {
    constexpr std::array<std::string_view, 13> words{"param", "input", "output", "let",   "state",   "discrete", "der",
                                                     "next",  "latch", "delay",  "table", "machine", "part"};
    const std::string_view word = source_.text(scanner_.next());
    const auto index = static_cast<std::size_t>(std::ranges::find(words, word) - words.begin());
    if (index == words.size()) {
      const std::string hint = did_you_mean(word, words);
      scanner_.expected("a statement or '}'",
                        hint.empty()
                            ? "a statement starts with " + join(std::vector<std::string>(words.begin(), words.end()))
                            : hint);
    }
    scanner_.expect(word);
    if (index <= static_cast<std::size_t>(Kind::discrete)) {
      do {
        statements.emplace_back(declaration(static_cast<Kind>(index)));
      } while (scanner_.accept(","));
    }
    if (word == "der" || word == "next") statements.emplace_back(Update{binding(), word == "der"});
    if (word == "latch") statements.emplace_back(latch());
    if (word == "delay") statements.emplace_back(delay());
    if (word == "table") statements.emplace_back(table());
    if (word == "machine") statements.emplace_back(machine());
    if (word == "part") statements.emplace_back(part());
  }

  Declaration declaration(Kind kind) {
    Declaration declared{kind, scanner_.name("a name")};
    if (scanner_.accept(":")) declared.type = type();
    const bool may_lack_value = kind == Kind::parameter || kind == Kind::input;
    declared.value = may_lack_value ? optional_after("=") : after("=");
    if ((kind == Kind::continuous || kind == Kind::discrete) && scanner_.accept("in")) {
      declared.lower = after("[");
      declared.upper = after(",");
      scanner_.expect("]");
    }
    return declared;
  }

  Type type() {
    if (scanner_.accept("bool")) return Type::boolean;
    if (scanner_.accept("int")) return Type::integer;
    if (scanner_.accept("real")) return Type::real;
    scanner_.expected("'bool', 'int' or 'real'");
  }

  Latch latch() {
    Latch latch{scanner_.name("the latch's name")};
    scanner_.expect(":");
    latch.set = after("set");
    scanner_.expect(",");
    latch.reset = after("reset");
    latch.initial = optional_after("initially");
    return latch;
  }

  Delay delay() {
    return {scanner_.name("the delayed signal's name"), after("="), after("by"), optional_after("initially")};
  }

  Table table() {
    Table table{scanner_.name("the table's name")};
    scanner_.expect("=");
    scanner_.expect("[");
    list("]", [&] { table.points.push_back({scanner_.expression(), after(":")}); });
    return table;
  }

  Machine machine() {
    Machine machine{scanner_.name("the machine's name"), optional_after("every"), scanner_.accept("holding")};
    block([&] {
      if (scanner_.accept("output")) {
        do {
          machine.outputs.push_back(binding());
        } while (scanner_.accept(","));
      } else if (scanner_.accept("state")) {
        machine.states.push_back(machine_state());
      } else {
        scanner_.expected("'output', 'state' or '}'");
      }
    });
    return machine;
  }

  Machine::State machine_state() {
    Machine::State state{scanner_.name("the state's name")};
    block([&] {
      if (scanner_.accept("when")) {
        Postfix guard = scanner_.expression();
        scanner_.expect("goto");
        state.exits.push_back({std::move(guard), scanner_.name("the name of a state")});
      } else {
        state.writes.push_back(binding());
      }
      scanner_.accept(",");
    });
    return state;
  }

  Part part() {
    Part part{scanner_.name("the part's name")};
    scanner_.expect("=");
    part.component = scanner_.name("the name of a component");
    scanner_.expect("(");
    list(")", [&] {
      if (scanner_.accept("...")) {
        part.inherits = true;
      } else {
        part.arguments.push_back(
            {scanner_.path("the name of a parameter or an input, as in name = value"), after("=")});
      }
    });
    return part;
  }

  Binding binding() { return {scanner_.name("a name"), after("=")}; }

  Postfix after(std::string_view token) {
    scanner_.expect(token);
    return scanner_.expression();
  }

  std::optional<Postfix> optional_after(std::string_view token) {
    return scanner_.accept(token) ? std::optional(scanner_.expression()) : std::nullopt;
  }

  /// Items with commas between them, and maybe after the last.
  template <class Item>
  void list(std::string_view closer, Item item) {
    while (!scanner_.accept(closer)) {
      item();
      if (scanner_.accept(closer)) return;
      if (!scanner_.accept(",")) scanner_.expected("',' or '" + std::string(closer) + "'");
    }
  }

  template <class Item>
  void block(Item item) {
    const Span opener = scanner_.next();
    scanner_.expect("{");
    while (!scanner_.accept("}")) {
      if (scanner_.at_end()) source_.fail(opener, "unclosed-bracket", "this brace is not closed");
      item();
      scanner_.accept(";");
    }
  }

  const Source& source_;
  Scanner scanner_;
};

}  // namespace

File parse_file(const Source& source) { return FileParser(source).file(); }

}  // namespace warrant::syntax
