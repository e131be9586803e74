#include "io/text/assemble.hpp"

#include <cmath>
#include <cstring>

#include "compute/build.hpp"

namespace weft::text {
namespace {

Tuples tuples_of(const Entries& entries) {
  return {.rows = entries.rows.as<uint64_t>(),
          .columns = entries.columns.as<uint64_t>(),
          .values = entries.values.data(),
          .type = entries.type,
          .count = entries.count};
}

Matrix built(const Entries& entries, int64_t rows, int64_t columns, Opcode combine, const Type* type) {
  return build(type, rows, columns, tuples_of(entries), {builtin_operator(combine, type->code)});
}

Matrix pattern_of(const Entries& entries, int64_t rows, int64_t columns) {
  static constexpr bool kTrue = true;
  Tuples tuples = tuples_of(entries);
  tuples.values = &kTrue;
  tuples.type = builtin_type(TypeCode::boolean);
  tuples.iso = true;
  return cast(build(tuples.type, rows, columns, tuples, {.keep_last = true}), entries.type);
}

Entries with_ones(Entries entries, const Type* type) {
  static constexpr bool kTrue = true;
  Value one(type->size);
  cast_value(one.data(), type, &kTrue, builtin_type(TypeCode::boolean));
  entries.type = type;
  entries.values = Buffer(entries.count, type->size);
  fill_items(entries.values.data(), entries.count, one.data(), type->size);
  return entries;
}

// Of an fp64 matrix, at an entry's place.
double value_at(const Matrix& matrix, const Entries& entries, int64_t entry) {
  const int64_t slot = find_entry(matrix, entries.rows.as<int64_t>()[entry], entries.columns.as<int64_t>()[entry]);
  return *reinterpret_cast<const double*>(matrix.value(slot));
}

// Whether no sum of so many 64-bit values can be large enough to wrap around. That settles nearly every file.
bool are_surely_small(const Entries& entries, int64_t terms) {
  if (entries.type->size != sizeof(int64_t)) return false;
  const int64_t most = INT64_MAX / terms, least = entries.type->code == TypeCode::int64 ? -most : 0;
  const auto count_large = [&, values = entries.values.as<int64_t>()](int64_t first, int64_t last) {
    return std::count_if(values + first, values + last, [=](int64_t x) { return x < least || x > most; });
  };
  return parallel_sum(entries.count, count_large) == 0;
}

// A sum that wrapped around is a whole period of the type away from the same sum in floating point.
void require_exact_sums(const Table& table, const Entries& entries, const Matrix& matrix) {
  if (are_surely_small(entries, entries.count - matrix.entries + 1)) return;
  const Type* real = builtin_type(TypeCode::fp64);
  const Matrix wanted = built(entries, matrix.rows, matrix.columns, Opcode::plus, real), found = cast(matrix, real);
  const double half_period = std::ldexp(1, static_cast<int>(8 * entries.type->size - 1));
  const int64_t bad = find_first(entries.listed, [&](int64_t e) {
    return std::fabs(value_at(wanted, entries, e) - value_at(found, entries, e)) > half_period;
  });
  if (bad >= 0) {
    table.refuse(
        entries, bad,
        fmt::format("this entry is listed more than once, and the sum does not fit in {}", c_name(*entries.type)));
  }
}

[[noreturn]] void refuse_duplicate(const Table& table, const Entries& entries, const Matrix& matrix, const char* why) {
  const Type* real = builtin_type(TypeCode::fp64);
  const Matrix counts = built(with_ones(entries, real), matrix.rows, matrix.columns, Opcode::plus, real);
  const int64_t bad = find_first(entries.listed, [&](int64_t e) { return value_at(counts, entries, e) > 1; });
  table.refuse(entries, bad, fmt::format("this entry is listed more than once{}", why));
}

Opcode opcode_for(Weft_Duplicates rule) {
  switch (rule) {
    case Weft_DUPLICATES_MIN: return Opcode::min;
    case Weft_DUPLICATES_MAX: return Opcode::max;
    case Weft_DUPLICATES_FIRST:
    case Weft_DUPLICATES_ERROR: return Opcode::first;
    default: return Opcode::plus;
  }
}

}  // namespace

void mirror(Entries& entries, FunctionRef<void(int64_t, char*)> adjust) {
  const size_t size = entries.values ? entries.type->size : 0;
  uint64_t *rows = entries.rows.as<uint64_t>(), *columns = entries.columns.as<uint64_t>();
  char* values = entries.values.as<char>();
  const bool* undirected = entries.undirected.as<bool>();
  const int64_t count = entries.count, pieces = threads_for(count);
  const auto each_mirrored = [&](int64_t piece, const auto& visit) {
    for (int64_t e = piece_start(count, pieces, piece), last = piece_start(count, pieces, piece + 1); e < last; e++) {
      if (rows[e] != columns[e] && (!undirected || undirected[e])) visit(e);
    }
  };
  std::vector<int64_t> starts(pieces + 1);
  parallel_tasks(pieces, static_cast<int>(pieces), [&](int64_t piece, int) {
    int64_t found = 0;
    each_mirrored(piece, [&](int64_t) { found++; });
    starts[piece] = found;
  });
  entries.count += exclusive_scan(starts.data(), pieces);
  parallel_tasks(pieces, static_cast<int>(pieces), [&](int64_t piece, int) {
    int64_t to = count + starts[piece];
    each_mirrored(piece, [&](int64_t from) {
      rows[to] = columns[from];
      columns[to] = rows[from];
      if (size > 0) {
        std::memcpy(values + to * size, values + from * size, size);
        adjust(from, values + to * size);
      }
      to++;
    });
  });
}

void mirror_edges(Entries& entries) {
  uint64_t *rows = entries.rows.as<uint64_t>(), *columns = entries.columns.as<uint64_t>();
  const bool* undirected = entries.undirected.as<bool>();
  parallel_ranges(entries.count, [&](int64_t first, int64_t last) {
    for (int64_t e = first; e < last; e++) {
      if (rows[e] > columns[e] && (!undirected || undirected[e])) std::swap(rows[e], columns[e]);
    }
  });
  mirror(entries, [](int64_t, char*) {});
}

bool lists_both_ways(const Entries& entries, int64_t vertices) {
  const int64_t *rows = entries.rows.as<int64_t>(), *columns = entries.columns.as<int64_t>();
  const bool* undirected = entries.undirected.as<bool>();
  if (undirected && !std::all_of(undirected, undirected + entries.count, std::identity())) return false;
  const auto surplus_above = [&](int64_t first, int64_t last) {
    int64_t surplus = 0;
    for (int64_t e = first; e < last; e++) surplus += (rows[e] < columns[e]) - (rows[e] > columns[e]);
    return surplus;
  };
  if (parallel_sum(entries.count, surplus_above) != 0) return false;
  const Matrix listed = entries.values ? built(entries, vertices, vertices, Opcode::plus, entries.type)
                                       : pattern_of(entries, vertices, vertices);
  const auto lacks_reverse = [&](int64_t e) {
    const int64_t forth = find_entry(listed, rows[e], columns[e]), back = find_entry(listed, columns[e], rows[e]);
    return back < 0 || std::memcmp(listed.value(forth), listed.value(back), listed.type->size) != 0;
  };
  return find_first(entries.count, lacks_reverse) < 0;
}

Matrix assemble(const Table& table, Entries entries, int64_t rows, int64_t columns, Weft_Duplicates rule,
                const Type* counts) {
  if (!entries.values && rule == Weft_DUPLICATES_SUM) {
    entries = with_ones(std::move(entries), counts ? counts : builtin_type(TypeCode::int64));
  }
  const NumberType number = number_type(*entries.type);
  const Opcode combine = opcode_for(rule);
  const bool lacks_order = entries.values && number.complex && (combine == Opcode::min || combine == Opcode::max);
  Matrix matrix = entries.values ? built(entries, rows, columns, lacks_order ? Opcode::first : combine, entries.type)
                                 : pattern_of(entries, rows, columns);
  if (matrix.entries == entries.count) return matrix;
  if (rule == Weft_DUPLICATES_ERROR) refuse_duplicate(table, entries, matrix, "");
  if (lacks_order) refuse_duplicate(table, entries, matrix, ", and complex values have no least or greatest");
  const bool can_wrap = entries.values && number.integral && entries.type->code != TypeCode::boolean;
  if (can_wrap && combine == Opcode::plus) require_exact_sums(table, entries, matrix);
  return matrix;
}

}  // namespace weft::text
