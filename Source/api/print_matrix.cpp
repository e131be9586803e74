// Prints a matrix, vector or scalar: a summary line, and then its entries in storage order.
#include "api/printer.hpp"
#include "base/settings.hpp"

namespace weft {
namespace {

constexpr int64_t kShortEntries = 30;

const char* form_name(Form form) {
  switch (form) {
    case Form::hypersparse: return "hypersparse";
    case Form::sparse: return "sparse";
    case Form::bitmap: return "bitmap";
    default: return "full";
  }
}

void check_shape(const Object& object, Shape shape) {
  if (shape == Shape::matrix) return;
  const bool scalar = shape == Shape::scalar;
  if (object.columns() != 1 || !object.by_column() || (scalar && object.rows() != 1)) {
    fail(GrB_INVALID_OBJECT, "a {}-by-{} matrix held by {} is not a {}", object.rows(), object.columns(),
         object.by_column() ? "column" : "row", scalar ? "scalar" : "vector");
  }
}

// Clients' own tests look for this wording, and for that of an entry's line.
std::string shape_text(const Object& object, Shape shape) {
  const std::string_view type = object.type()->user ? display_name(*object.type()) : c_name(*object.type());
  const char* form = form_name(object.settled().form);
  if (shape == Shape::scalar) return fmt::format("{} scalar", type);
  if (shape == Shape::vector) return fmt::format("{} vector of length {}, {}", type, object.rows(), form);
  return fmt::format("{}x{} GraphBLAS {} matrix, {} by {}", object.rows(), object.columns(), type, form,
                     object.by_column() ? "column" : "row");
}

// Calls visit(row, column, slot) for the first `count` entries.
void visit_entries(const Matrix& matrix, int64_t count, FunctionRef<void(int64_t, int64_t, int64_t)> visit) {
  const auto index = [&](const Buffer& array, int64_t k) -> int64_t {
    return matrix.wide ? array.as<int64_t>()[k] : array.as<uint32_t>()[k];
  };
  for (int64_t slot = 0, k = 0; count > 0; slot++) {
    if (matrix.form == Form::bitmap && !matrix.bitmap.as<int8_t>()[slot]) continue;
    count--;
    if (matrix.dense()) {
      visit(slot / matrix.columns, slot % matrix.columns, slot);
    } else {
      while (index(matrix.offsets, k + 1) <= slot) k++;
      visit(matrix.form == Form::hypersparse ? index(matrix.hyper, k) : k, index(matrix.indices, slot), slot);
    }
  }
}

}  // namespace

void print_object(const Printer& out, std::string_view label, const Object& object, Shape shape) {
  check_shape(object, shape);
  const Matrix& matrix = object.settled();
  check_invariants(matrix);
  out.line("{}{}, {} {}{}, {} bytes", label, shape_text(object, shape), matrix.entries,
           matrix.entries == 1 ? "entry" : "entries", matrix.iso ? " (iso)" : "", object.memory_usage());
  if (!out.shows_details()) return;

  const int64_t base = settings.print_one_based ? 1 : 0;
  const int64_t shown = out.shows_everything() ? matrix.entries : std::min(matrix.entries, kShortEntries);
  visit_entries(matrix, shown, [&](int64_t row, int64_t column, int64_t slot) {
    if (object.by_column()) std::swap(row, column);
    out.line("  ({},{})   {}", row + base, column + base, out.value(matrix.value(slot), *matrix.type));
  });
  if (shown < matrix.entries) out.line("  ... and {} more", matrix.entries - shown);
}

}  // namespace weft
