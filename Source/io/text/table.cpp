// Two parallel passes over pieces of whole lines. The first counts each piece's entries, which gives every line its
// place in the arrays; the second parses. Plain digits take a fast path, and any other spelling a slow one.
#include "io/text/table.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>

#include "compute/build.hpp"

namespace weft::text {
namespace {

constexpr int64_t kBytesPerEntry = 16;  // roughly
constexpr int64_t kWorkPerLine = 4;

const char* name_of(Role role) {
  switch (role) {
    case Role::row: return "row index";
    case Role::column: return "column index";
    case Role::imaginary: return "imaginary part";
    default: return "value";
  }
}

class LineParser {
 public:
  LineParser(const Document& document, const Layout& layout, const Entries& entries)
      : document_(document), layout_(layout), entries_(entries), number_(number_type(*entries.type)) {}

  void parse(string_view line, int64_t entry) const {
    Fields fields(line, layout_.separator);
    uint64_t row = 0, column = 0;
    for (const Role role : layout_.roles) {
      switch (role) {
        case Role::row: row = index(fields, role, layout_.rows); break;
        case Role::column: column = index(fields, role, layout_.columns); break;
        case Role::real: real_part(fields, value(entry)); break;
        case Role::imaginary: imaginary_part(fields.next(), value(entry)); break;
        case Role::ignored: fields.next(); break;
        case Role::empty: require_empty(fields.next()); break;
      }
    }
    while (!fields.done()) require_empty(fields.next());
    entries_.rows.as<uint64_t>()[entry] = row;
    entries_.columns.as<uint64_t>()[entry] = column;
  }

 private:
  char* value(int64_t entry) const { return entries_.values.as<char>() + entry * entries_.type->size; }

  uint64_t index(Fields& fields, Role role, uint64_t dimension) const {
    const Fields before = fields;
    uint64_t number = 0;
    if (fields.next_digits(number) && number - layout_.first_index < dimension) return number - layout_.first_index;
    fields = before;
    return unusual_index(fields.next(), role, dimension);
  }

  // Such as "7", 7.0 or 1e+05.
  [[gnu::noinline]] uint64_t unusual_index(string_view field, Role role, uint64_t dimension) const {
    const uint64_t first = layout_.first_index;
    uint64_t number = 0;
    if (might_group_thousands(field, '.') || might_group_thousands(field, ',')) {
      document_.refuse(field, "the {} {} is ambiguous; write it with digits only", name_of(role), quoted(field));
    }
    const NumberStyle style = {.whole = true, .decimal_comma = field.find(',') != field.npos};
    const Fault fault = number_type(*builtin_type(TypeCode::uint64)).parse(field, style, &number);
    if (fault == Fault::out_of_range || (fault == Fault::none && number - first >= dimension)) {
      if (dimension == 0) {
        document_.refuse(field, "the {} {} is out of range: the matrix is empty", name_of(role), quoted(field));
      }
      document_.refuse(field, "the {} {} is out of range: it must be from {} to {}", name_of(role), quoted(field),
                       first, first + dimension - 1);
    }
    check(fault, field, role);
    return number - first;
  }

  void real_part(Fields& fields, char* value) const {
    const auto scan = [&](const char* first, const char* last) {
      return number_.scan(first, last, layout_.style, value);
    };
    if (!fields.next_scanned(scan)) {
      const string_view field = fields.next();
      check(number_.parse(field, layout_.style, value), field, Role::real);
    }
    if (number_.complex) std::memset(value + number_.size, 0, number_.size);
  }

  void imaginary_part(string_view field, char* value) const {
    if (number_.complex) {
      return check(number_.parse(field, layout_.style, value + number_.size), field, Role::imaginary);
    }
    double part = 0;
    check(number_type(*builtin_type(TypeCode::fp64)).parse(field, layout_.style, &part), field, Role::imaginary);
    if (part != 0) check(Fault::out_of_range, field, Role::imaginary);
  }

  void require_empty(string_view field) const {
    if (!field.empty()) document_.refuse(field, "there is a field too many: {}", quoted(field));
  }

  void check(Fault fault, string_view field, Role role) const {
    if (fault == Fault::none) return;
    if (field.empty()) document_.refuse(field, "the {} is missing", name_of(role));
    document_.refuse(field, "the {} {} {}", name_of(role), quoted(field), describe(fault));
  }

  std::string describe(Fault fault) const {
    switch (fault) {
      case Fault::not_whole: return "is not an integer";
      case Fault::out_of_range: return fmt::format("does not fit in {}", c_name(*entries_.type));
      case Fault::unclear_comma: return "has a comma; write numbers with a decimal point and no thousands separator";
      case Fault::unclear_point:
        return "has a point, but other values have decimal commas; remove thousands separators";
      default: return "is not a number";
    }
  }

  const Document& document_;
  const Layout& layout_;
  const Entries& entries_;
  const NumberType number_;
};

Tuples tuples_of(const Entries& entries) {
  return {.rows = entries.rows.as<uint64_t>(),
          .columns = entries.columns.as<uint64_t>(),
          .values = entries.values.data(),
          .type = entries.type,
          .count = entries.count};
}

Duplicates added(TypeCode type) { return {builtin_operator(Opcode::plus, type)}; }

}  // namespace

int64_t find_first(int64_t count, FunctionRef<bool(int64_t)> holds, int64_t weight) {
  std::atomic<int64_t> found = count;
  const auto search = [&](int64_t k, int64_t last) {
    while (k < std::min(last, found.load()) && !holds(k)) k++;
    int64_t seen = found;
    while (k < std::min(last, seen) && !found.compare_exchange_weak(seen, k)) continue;
  };
  parallel_ranges(count, search, weight);
  return found < count ? found.load() : -1;
}

bool Layout::has(Role role) const { return std::find(roles.begin(), roles.end(), role) != roles.end(); }

Table::Table(const Document& document, string_view body) : document_(document) {
  const int64_t work = std::ssize(body) / kBytesPerEntry;
  const size_t piece_bytes = task_grain(work) * kBytesPerEntry;
  for (; !body.empty(); body.remove_prefix(pieces_.back().size())) {
    pieces_.push_back(body.substr(0, std::min(body.find('\n', piece_bytes), body.size()) + 1));
  }
  starts_.resize(pieces_.size() + 1);
  parallel_tasks(std::ssize(pieces_), threads_for(work), [&](int64_t piece, int) {
    int64_t count = 0;
    for (string_view rest = pieces_[piece]; !rest.empty();) count += has_content(take_line(rest));
    starts_[piece] = count;
  });
  exclusive_scan(starts_.data(), std::ssize(pieces_));
}

string_view Table::line(int64_t entry) const {
  const auto piece = std::upper_bound(starts_.begin(), starts_.end(), entry) - starts_.begin() - 1;
  string_view rest = pieces_.at(piece), found;
  for (int64_t next = starts_[piece]; next <= entry;) next += has_content(found = take_line(rest));
  return found;
}

Entries Table::parse(const Layout& layout, const Type* type, int64_t capacity) const {
  Entries entries = {.type = type,
                     .count = lines(),
                     .rows = Buffer(capacity, sizeof(uint64_t)),
                     .columns = Buffer(capacity, sizeof(uint64_t))};
  if (layout.has(Role::real)) entries.values = Buffer(capacity, type->size);
  const LineParser parser(document_, layout, entries);
  const auto parse_piece = [&](int64_t piece) {
    int64_t entry = starts_[piece];
    for (string_view rest = pieces_[piece]; !rest.empty();) {
      const string_view text = take_line(rest);
      if (has_content(text)) parser.parse(text, entry++);
    }
  };
  // The error to report is the file's first, whichever thread meets one first.
  const auto is_bad = [&](int64_t piece) {
    try {
      parse_piece(piece);
      return false;
    } catch (const Error&) {
      return true;
    }
  };
  const int64_t pieces = std::ssize(pieces_);
  const int64_t bad = find_first(pieces, is_bad, kWorkPerLine * lines() / (pieces + 1) + 1);
  if (bad >= 0) parse_piece(bad);  // again, to throw its error
  return entries;
}

Matrix Table::assemble(const Entries& entries, int64_t rows, int64_t columns) const {
  Tuples tuples = tuples_of(entries);
  if (!entries.values) {
    static constexpr bool kTrue = true;
    tuples.values = &kTrue;
    tuples.type = builtin_type(TypeCode::boolean);
    tuples.iso = true;
    return cast(build(tuples.type, rows, columns, tuples, {.keep_last = true}), entries.type);
  }
  Matrix matrix = build(entries.type, rows, columns, tuples, added(entries.type->code));
  const bool can_wrap = number_type(*entries.type).integral && entries.type->code != TypeCode::boolean;
  if (can_wrap && matrix.entries < entries.count) require_exact_sums(entries, matrix);
  return matrix;
}

// A sum that wrapped around is a whole period of the type away from the same sum in floating point.
void Table::require_exact_sums(const Entries& entries, const Matrix& matrix) const {
  const Type* real = builtin_type(TypeCode::fp64);
  const Matrix wanted = build(real, matrix.rows, matrix.columns, tuples_of(entries), added(real->code));
  const Matrix found = cast(matrix, real);
  const double half_period = std::ldexp(1, static_cast<int>(8 * entries.type->size - 1));
  const auto at = [&](const Matrix& sums, int64_t entry) {
    const int64_t slot = find_entry(sums, entries.rows.as<int64_t>()[entry], entries.columns.as<int64_t>()[entry]);
    return *reinterpret_cast<const double*>(sums.value(slot));
  };
  const int64_t bad =
      find_first(lines(), [&](int64_t e) { return std::fabs(at(wanted, e) - at(found, e)) > half_period; });
  if (bad >= 0) {
    document_.refuse(line(bad), "this entry is listed more than once, and the sum does not fit in {}",
                     c_name(*entries.type));
  }
}

}  // namespace weft::text
