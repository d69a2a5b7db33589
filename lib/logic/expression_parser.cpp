#include <algorithm>
#include <array>
#include <limits>

#include <fmt/core.h>

#include <warrant/logic/parse.hpp>
#include <warrant/support/text.hpp>

#include "logic/syntax.hpp"

namespace warrant::logic {
namespace {

/// How tightly an operator binds, loosest first.
enum class Level : std::uint8_t {
  tail,  // What follows `then`, `else` or `occurrence of p,` runs as far right as it can.
  followed_by,
  iff,
  implies,
  exclusive_or,
  disjunction,
  conjunction,
  temporal,
  negation,
  comparison,
  sum,
  product,
  sign,
  power,
  pre,
};

struct OperatorRow {
  Lexeme lexeme;
  Level level;
  Op op;
  Form form = Form::operation;
};

constexpr auto prefix_operators = std::to_array<OperatorRow>({
    {Lexeme::negation, Level::negation, Op::logical_not},
    {Lexeme::minus, Level::sign, Op::negate},
    {Lexeme::pre, Level::pre, Op::previous, Form::pre},
    {Lexeme::mtl_yesterday, Level::negation, Op::previous, Form::yesterday},
    {Lexeme::mtl_weak_yesterday, Level::negation, Op::previous, Form::weak_yesterday},
    {Lexeme::mtl_next, Level::negation, Op::next},
    {Lexeme::mtl_once, Level::negation, Op::once, Form::bounded},
    {Lexeme::mtl_historically, Level::negation, Op::historically, Form::bounded},
    {Lexeme::mtl_eventually, Level::negation, Op::eventually, Form::bounded},
    {Lexeme::mtl_always, Level::negation, Op::always, Form::bounded},
});

constexpr auto infix_operators = std::to_array<OperatorRow>({
    {Lexeme::conjunction, Level::conjunction, Op::logical_and},
    {Lexeme::disjunction, Level::disjunction, Op::logical_or},
    {Lexeme::xor_word, Level::exclusive_or, Op::logical_xor},
    {Lexeme::implies, Level::implies, Op::implies},
    {Lexeme::iff, Level::iff, Op::iff},
    {Lexeme::less, Level::comparison, Op::less},
    {Lexeme::less_equal, Level::comparison, Op::less_equal},
    {Lexeme::greater, Level::comparison, Op::greater},
    {Lexeme::greater_equal, Level::comparison, Op::greater_equal},
    {Lexeme::equal, Level::comparison, Op::equal},
    {Lexeme::not_equal, Level::comparison, Op::not_equal},
    {Lexeme::plus, Level::sum, Op::add},
    {Lexeme::minus, Level::sum, Op::subtract},
    {Lexeme::times, Level::product, Op::multiply},
    {Lexeme::slash, Level::product, Op::divide},
    {Lexeme::mod, Level::product, Op::modulo},
    {Lexeme::div, Level::product, Op::divide, Form::whole_division},
    {Lexeme::caret, Level::power, Op::power},
    {Lexeme::followed_by, Level::followed_by, Op::select, Form::followed_by},
    {Lexeme::mtl_since, Level::temporal, Op::since, Form::bounded},
    {Lexeme::mtl_triggered, Level::temporal, Op::since, Form::bounded_dual},
    {Lexeme::mtl_until, Level::temporal, Op::until, Form::bounded},
    {Lexeme::mtl_release, Level::temporal, Op::until, Form::bounded_dual},
});

const OperatorRow* find_operator(std::span<const OperatorRow> table, Lexeme lexeme) {
  const auto found = std::ranges::find(table, lexeme, &OperatorRow::lexeme);
  return found == table.end() ? nullptr : &*found;
}

bool groups_right(Level level) {
  return level == Level::power || level == Level::implies || level == Level::followed_by;
}

double number_of(const Token& digits) {
  const auto value = parse_number(digits.text);
  if (!value) digits.place.fail("number-range", fmt::format("{} is too large a number", digits.place.quoted()));
  return *value;
}

std::string hint_for_word(const Token& token) {
  if (token.lexeme == Lexeme::not_word) return "negation is '!'";
  if (token.lexeme == Lexeme::and_word) return "between operands, write '&'";
  if (token.lexeme == Lexeme::or_word) return "between operands, write '|'";
  if (!token.is_word()) return {};
  return fmt::format("'{0}' is a keyword; if you mean a variable, write \"{0}\" in double quotes", token.text);
}

/// Operator-precedence parsing with a stack of its own, so that depth costs no call stack.
class ExpressionParser {
 public:
  ExpressionParser(const Token*& cursor, Expression& out) : cursor_(cursor), out_(out) {}

  void run() {
    constexpr std::size_t usual_size = 16;
    out_.nodes.reserve(usual_size);
    pending_.reserve(usual_size / 2);
    operands_.reserve(usual_size / 2);
    do {
      while (!read_operand()) {
      }
    } while (read_operator());
    reduce_all();
    if (!pending_.empty()) fail_unclosed();
  }

 private:
  enum class Bracket : std::uint8_t { none, group, list, interval, condition, consequent, occurrence };

  /// An operator or an open bracket, with the node that it will become.
  struct Pending {
    SyntaxNode node;
    Level level = Level::tail;
    Bracket bracket = Bracket::none;
    Lexeme closer = Lexeme::end;
    bool skips_first_step = false;  ///< What is parsed under it is not used at step 0.
  };

  /// Reads a prefix operator or an opening bracket, or else an atom, and then returns true.
  bool read_operand() {
    const Token& token = *cursor_;
    if (token.lexeme == Lexeme::number || starts_negative_number()) return read_number();
    if (token.is_name() || token.lexeme >= Lexeme::mtl_since) return read_name();
    if (const OperatorRow* row = find_operator(prefix_operators, token.lexeme)) {
      if (token.lexeme >= Lexeme::mtl_yesterday) refuse_operator_as_variable();
      push_operator(*row, 1, token.place);
      return false;
    }
    switch (token.lexeme) {
      case Lexeme::true_word: return atom({.form = Form::literal, .number = 1, .type = Type::boolean});
      case Lexeme::false_word: return atom({.form = Form::literal, .number = 0, .type = Type::boolean});
      case Lexeme::first_step: return atom({.form = Form::first_step});
      case Lexeme::last_step: return atom({.form = Form::last_step});
      case Lexeme::open_round: open(Bracket::group, Lexeme::close_round, {.place = token.place}); break;
      case Lexeme::open_square:
        open(Bracket::list, Lexeme::close_square, {.form = Form::vector, .place = token.place});
        break;
      case Lexeme::if_word: open(Bracket::condition, Lexeme::then, {.op = Op::implies, .place = token.place}); break;
      case Lexeme::at: read_occurrence(); break;
      default: fail_at(token, "missing-operand", "a name, a number or '('", hint_for_operand());
    }
    return false;
  }

  std::string hint_for_operand() const {
    const bool ends_field =
        cursor_->lexeme == Lexeme::the || cursor_->lexeme == Lexeme::shall || cursor_->lexeme == Lexeme::satisfy;
    if (cursor_->is_word() && !ends_field) return hint_for_word(*cursor_);
    if (pending_.empty()) return "an expression belongs here, such as 'open & level > 2'";
    return fmt::format("an operand must follow {}", cursor_[-1].place.quoted());
  }

  /// As in FRET, a sign that touches its digits is part of the number: `-2^2` is 4.
  bool starts_negative_number() const {
    return cursor_->lexeme == Lexeme::minus && cursor_[1].lexeme == Lexeme::number &&
           cursor_->place.span.end == cursor_[1].place.span.begin;
  }

  bool read_number() {
    const Token& first = *cursor_;
    const bool is_negative = first.lexeme == Lexeme::minus;
    const Token& digits = is_negative ? *++cursor_ : first;
    const double value = number_of(digits);
    const bool is_whole = digits.text.find_first_of(".eE") == std::string_view::npos && value <= 0x1p53;
    atom(
        {.form = Form::literal, .number = is_negative ? -value : value, .type = is_whole ? Type::integer : Type::real});
    out_.nodes.back().place = operands_.back() = first.place.through(digits.place);
    return true;
  }

  bool read_name() {
    const Token& name = *cursor_;
    if (name.text.empty()) name.place.fail("empty-name", "a name cannot be empty");
    if (name.lexeme == Lexeme::name && equal_ignoring_case(name.text, "inf") && is_inside(Bracket::interval)) {
      return atom({.form = Form::literal, .number = std::numeric_limits<double>::infinity()});
    }
    const Lexeme next = cursor_[1].lexeme;
    if (next != Lexeme::open_round && next != Lexeme::open_square) return atom({.form = Form::name, .name = name.text});
    ++cursor_;
    const bool is_call = next == Lexeme::open_round;
    if (is_call && cursor_[1].lexeme == Lexeme::close_round) {
      ++cursor_;
      emit({.form = Form::call, .place = name.place, .name = name.text}, cursor_++->place);
      return true;
    }
    open(
        Bracket::list, is_call ? Lexeme::close_round : Lexeme::close_square,
        {.form = is_call ? Form::call : Form::element, .place = name.place.through(cursor_->place), .name = name.text});
    return false;
  }

  /// `X - 1 > 0` could be read as `X (-1 > 0)`, which nobody means.
  void refuse_operator_as_variable() const {
    const Lexeme next = cursor_[1].lexeme;
    const bool is_sign = next == Lexeme::minus && cursor_[1].place.span.end == cursor_[2].place.span.begin &&
                         cursor_->place.span.end != cursor_[1].place.span.begin;
    const bool is_infix = next < Lexeme::mtl_since && find_operator(infix_operators, next) != nullptr;
    if (is_infix && !is_sign) {
      fail_at(cursor_[1], "missing-operand", fmt::format("the operand of '{}'", cursor_->text),
              hint_for_word(*cursor_));
    }
  }

  void read_occurrence() {
    const Token& at = *cursor_;
    const auto step = [&](Lexeme one, Lexeme other) {
      ++cursor_;
      if (cursor_->lexeme == one || cursor_->lexeme == other) return;
      fail_at(*cursor_, "unexpected-token", "'at the previous occurrence of' or 'at the next occurrence of'");
    };
    step(Lexeme::the, Lexeme::the);
    step(Lexeme::previous, Lexeme::next);
    const Op op = cursor_->lexeme == Lexeme::next ? Op::next_occurrence : Op::previous_occurrence;
    step(Lexeme::occurrence, Lexeme::occurrence);
    step(Lexeme::of, Lexeme::of);
    open(Bracket::occurrence, Lexeme::comma, {.op = op, .place = at.place});
  }

  /// Reads what follows an operand. Returns whether another operand is due.
  bool read_operator() {
    while (true) {
      const Token& token = *cursor_;
      if (const OperatorRow* row = find_operator(infix_operators, token.lexeme)) {
        read_infix(*row);
        return true;
      }
      if (token.lexeme == Lexeme::open_square) {
        open(Bracket::list, Lexeme::close_square, {.form = Form::index, .arity = 1, .place = token.place});
        return true;
      }
      if (read_unit()) continue;
      reduce_all();
      if (pending_.empty()) return false;
      if (token.lexeme == Lexeme::comma && (is_inside(Bracket::list) || is_inside(Bracket::interval))) {
        ++pending_.back().node.arity;
        ++cursor_;
        return true;
      }
      if (token.lexeme != pending_.back().closer) return false;
      if (close()) return true;
    }
  }

  void read_infix(OperatorRow row) {
    if (row.op == Op::logical_xor && out_.dialect == Dialect::lustre) row.level = Level::disjunction;
    reduce_above(row.level);
    if (!groups_right(row.level) && is_inside(Bracket::none) && pending_.back().level == row.level) {
      if (row.level == Level::comparison) {
        cursor_->place.fail("chained-comparison", "comparisons do not chain", "write a < b < c as a < b & b < c");
      }
      reduce();
    }
    push_operator(row, 2, cursor_->place);
  }

  bool read_unit() {
    std::optional<TimeUnit> unit;
    if (cursor_->lexeme == Lexeme::unit || (out_.dialect == Dialect::mtl && cursor_->lexeme == Lexeme::name)) {
      unit = find_unit(cursor_->text);
      if (!unit) unit = find_unit_symbol(cursor_->text);
    }
    if (!unit) return false;
    reduce_above(Level::comparison);
    emit({.form = Form::duration, .arity = 1, .place = cursor_->place, .unit = *unit}, cursor_->place);
    ++cursor_;
    return true;
  }

  void push_operator(const OperatorRow& row, std::uint32_t arity, const Place& place) {
    Pending pending{{.form = row.form, .op = row.op, .arity = arity, .place = place}, row.level};
    if (row.form == Form::pre && !skips_first_step()) pending.node.form = Form::unguarded_pre;
    pending.skips_first_step = row.form == Form::followed_by || (row.form != Form::pre && skips_first_step());
    pending_.push_back(pending);
    ++cursor_;
    if (cursor_->lexeme == Lexeme::open_square && (row.form == Form::bounded || row.form == Form::bounded_dual)) {
      if (!read_single_bound()) open(Bracket::interval, Lexeme::close_square, {.place = cursor_->place});
    }
  }

  /// The formulas in FRET's exports also have `[<=n]`, `[<n]` and `[=n]`, in steps.
  bool read_single_bound() {
    const Lexeme relation = cursor_[1].lexeme;
    if (relation != Lexeme::less_equal && relation != Lexeme::less && relation != Lexeme::equal) return false;
    if (cursor_[2].lexeme != Lexeme::number) fail_at(cursor_[2], "bad-interval", "a number of steps");
    if (cursor_[3].lexeme != Lexeme::close_square) {
      fail_at(cursor_[3], "bad-interval", "']'", "for any other bound, write [a,b]");
    }
    const Place place = cursor_->place.through(cursor_[3].place);
    const double steps = number_of(cursor_[2]);
    for (const double bound : {relation == Lexeme::equal ? steps : 0, relation == Lexeme::less ? steps - 1 : steps}) {
      emit({.form = Form::literal, .place = place, .number = bound}, place);
    }
    pending_.back().node.arity += 2;
    cursor_ += 4;
    return true;
  }

  void open(Bracket bracket, Lexeme closer, const SyntaxNode& node) {
    if (++open_brackets_ > max_expression_nesting) {
      cursor_->place.fail("too-deep", fmt::format("brackets are nested more than {} deep", max_expression_nesting),
                          "name a part of the expression in a declaration");
    }
    pending_.push_back({node, Level::tail, bracket, closer, skips_first_step()});
    ++cursor_;
  }

  /// Takes the closer of the innermost bracket. Returns whether an operand is due.
  bool close() {
    const Place closer = cursor_++->place;
    Pending& top = pending_.back();
    ++top.node.arity;
    if (top.bracket == Bracket::condition && out_.dialect == Dialect::lustre) {
      top.bracket = Bracket::consequent;
      top.closer = Lexeme::else_word;
      top.node.op = Op::select;
      return true;
    }
    --open_brackets_;
    if (top.bracket >= Bracket::condition) {
      top.bracket = Bracket::none;
      ++top.node.arity;
      return true;
    }
    const Pending closed = top;
    pending_.pop_back();
    const Place whole = closed.node.place.through(closer);
    if (closed.bracket == Bracket::group) operands_.back() = out_.nodes.back().place = whole;
    if (closed.bracket == Bracket::list) emit(closed.node, closer);
    if (closed.bracket != Bracket::interval) return false;
    if (closed.node.arity != 2) whole.fail("bad-interval", "an interval has two bounds", "write [a,b] or [a,inf]");
    pending_.back().node.arity += 2;
    return true;
  }

  [[noreturn]] void fail_unclosed() const {
    const Pending& top = pending_.back();
    if (top.bracket == Bracket::condition) fail_at(*cursor_, "unexpected-token", "'then'", hint_for_word(*cursor_));
    if (top.bracket == Bracket::consequent) fail_at(*cursor_, "unexpected-token", "'else'");
    if (top.bracket == Bracket::occurrence)
      fail_at(*cursor_, "unexpected-token", "',' and what holds at the occurrence");
    const char closer = top.closer == Lexeme::close_round ? ')' : ']';
    const Lexeme found = cursor_->lexeme;
    if (found != Lexeme::end && found != Lexeme::the && found != Lexeme::shall && found != Lexeme::satisfy) {
      fail_at(*cursor_, "unexpected-token", fmt::format("an operator or '{}'", closer), hint_for_word(*cursor_));
    }
    top.node.place.fail("unclosed-bracket", "this bracket is never closed",
                        fmt::format("add the missing '{}'", closer));
  }

  bool is_inside(Bracket bracket) const { return !pending_.empty() && pending_.back().bracket == bracket; }
  bool skips_first_step() const { return !pending_.empty() && pending_.back().skips_first_step; }

  void reduce() {
    emit(pending_.back().node, operands_.back());
    pending_.pop_back();
  }

  void reduce_above(Level level) {
    while (is_inside(Bracket::none) && pending_.back().level > level) reduce();
  }

  void reduce_all() {
    while (is_inside(Bracket::none)) reduce();
  }

  bool atom(SyntaxNode node) {
    node.place = cursor_++->place;
    emit(node, node.place);
    return true;
  }

  /// Appends a node, which reaches from its own token or its first operand to `last`.
  void emit(SyntaxNode node, Place last) {
    const std::size_t first = operands_.size() - node.arity;
    if (node.arity > 0) node.place.span.begin = std::min(node.place.span.begin, operands_[first].span.begin);
    node.place = node.place.through(last);
    operands_.resize(first);
    operands_.push_back(node.place);
    out_.nodes.push_back(node);
  }

  const Token*& cursor_;
  Expression& out_;
  std::vector<Pending> pending_;
  std::vector<Place> operands_;  ///< Of the operands that no node has taken yet.
  std::size_t open_brackets_ = 0;
};

std::string hint_for_leftover(const Token& next) {
  switch (next.lexeme) {
    case Lexeme::close_round:
    case Lexeme::close_square: return "this bracket closes nothing";
    case Lexeme::colon: return "put a name with unusual characters in double quotes";
    case Lexeme::and_word:
    case Lexeme::or_word: return hint_for_word(next);
    case Lexeme::is: return "only a condition takes 'is true' or 'is false'; write p or !p";
    default: break;
  }
  if (equal_ignoring_case(next.text, "else")) return "there is no 'else'; write ite(condition, a, b)";
  if (next.is_word()) return sentence_order;
  return "an operator such as '&' may be missing before it";
}

}  // namespace

void parse_expression(const Token*& cursor, Expression& out) { ExpressionParser(cursor, out).run(); }

void require_end(const Token& next) {
  if (next.lexeme != Lexeme::end) fail_at(next, "leftover-text", "an operator or the end", hint_for_leftover(next));
}

Expression parse_whole_expression(const Passage& passage, Dialect dialect, StringPool& pool) {
  const std::vector<Token> tokens = tokenize(passage, dialect, pool);
  const Token* cursor = tokens.data();
  Expression expression{dialect};
  parse_expression(cursor, expression);
  require_end(*cursor);
  return expression;
}

std::optional<Op> find_comparison(Lexeme lexeme) {
  const OperatorRow* row = find_operator(infix_operators, lexeme);
  return row != nullptr && row->level == Level::comparison ? std::optional(row->op) : std::nullopt;
}

}  // namespace warrant::logic
