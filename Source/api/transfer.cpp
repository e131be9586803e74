#include "api/transfer.hpp"

#include "base/settings.hpp"
#include "lazy/defer.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

Buffer vector_offsets(int64_t entries, int arena) {
  Buffer offsets(2, sizeof(int64_t), arena);
  offsets.as<int64_t>()[0] = 0;
  offsets.as<int64_t>()[1] = entries;
  return offsets;
}

// python-graphblas packs a bitmap with too few values, and its tests require that to succeed.
bool may_pad(const GivenArrays& given, const Options& options) {
  return given.form == Form::bitmap && !given.iso && !options.secure_import;
}

Matrix with_values_padded(Matrix matrix) {
  if (matrix.values.bytes() >= static_cast<size_t>(used_bytes(matrix, kValues))) return matrix;
  Buffer values = Buffer::zeroed(matrix.cells(), matrix.type->size);
  copy_bytes(values.data(), matrix.values.data(), matrix.values.bytes());
  matrix.values = std::move(values);
  return matrix;
}

// Checks in O(1) that the arrays are long enough, and wraps them without yet owning them.
Matrix offered_matrix(const Object& object, const GivenArrays& given, const Options& options) {
  const int arena = current_context().data_arena;
  Matrix matrix = outline(object.type(), object.rows(), object.columns(), given.form, given.by_column);
  matrix.wide = !matrix.dense();
  matrix.iso = given.iso;
  if (given.vector) require_vector(matrix, /*by_column=*/true);
  if (given.form == Form::hypersparse) {
    set_stored_rows(matrix, given.count);
  } else if (given.counted()) {
    set_entries(matrix, given.count);
  }
  if (given.vector && !matrix.dense()) matrix.offsets = vector_offsets(matrix.entries, arena);

  for (const Array array : kArrays) {
    if (!given.takes(array)) continue;
    const auto [pointer, bytes] = given.slot(array);
    if (void* data = required(pointer, kArrayNames[array])) {
      buffer_of(matrix, array) = Buffer::offer(data, bytes, arena);
    } else if (used_items(matrix, array) > 0) {
      fail(GrB_NULL_POINTER, "the {} array is NULL", kArrayNames[array]);
    }
    if (array != kValues || !may_pad(given, options)) require_room(matrix, array);
    if (array == kOffsets) set_entries(matrix, offset_at(matrix, matrix.stored_rows));
  }
  return matrix;
}

// The object's entries as the user wants them, sharing the arrays that already fit.
Matrix wanted_matrix(const Matrix& stored, bool by_column, const WantedArrays& wanted) {
  if (wanted.form == Form::full && stored.entries != stored.cells()) {
    fail(GrB_INVALID_VALUE, "a full array needs all {} entries, but there are {}", stored.cells(), stored.entries);
  }
  Matrix matrix = to_form(oriented({stored, by_column}, wanted.by_column), wanted.form);
  if (wanted.vector) require_vector(matrix, /*by_column=*/true);
  if (!matrix.dense()) matrix = to_width(std::move(matrix), /*wide=*/true);
  if (matrix.slots() == 0 && !matrix.values) matrix.iso = false;
  return wanted.iso ? matrix : expand_iso(std::move(matrix));
}

}  // namespace

void require_vector(const Matrix& matrix, bool by_column) {
  if (!by_column || matrix.rows != 1) fail(GrB_INVALID_OBJECT, "a vector must be one column, stored by column");
}

void pack(Object& object, const GivenArrays& given, const Options& options) {
  Matrix offered = offered_matrix(object, given, options);
  if (options.secure_import) check_invariants(offered, given.jumbled);
  object.install(without_lone_hyperlist(with_values_padded(offered)), given.by_column, given.jumbled);

  const WidthHints widths = object.controls.widths;
  object.controls = default_controls(object.rows(), object.columns());
  object.controls.widths = widths;
  for (const Array array : kArrays) {
    if (!given.takes(array) || !buffer_of(offered, array)) continue;
    buffer_of(offered, array).adopt();
    *given.slot(array).data = nullptr;
  }
}

void claim_array(Matrix& view, Matrix& stored, Array array, int arena) {
  Buffer& buffer = buffer_of(view, array);
  if (used_items(view, array) == 0) {
    // Clients index an empty hyperlist or bitmap's pointer before looking at its size.
    buffer = array == kHyper || array == kBitmap ? Buffer::zeroed(1, sizeof(int64_t)) : Buffer();
    if (buffer) buffer.make_writable(sizeof(int64_t), arena);
  } else if (buffer.data() == buffer_of(stored, array).data()) {
    buffer = Buffer();
    buffer_of(stored, array).make_writable(used_bytes(stored, array), arena);
  } else {
    buffer.make_writable(used_bytes(view, array), arena);
  }
}

void unpack(Object& object, const WantedArrays& wanted) {
  for (const Array array : kArrays) {
    if (!wanted.takes(array)) continue;
    required(wanted.slot(array).data, kArrayNames[array]);
    required(wanted.slot(array).bytes, "an array's size");
  }
  if (wanted.counted()) required(wanted.count, wanted.form == Form::hypersparse ? "nvec" : "nvals");

  if (!wanted.jumbled || wanted.by_column != object.by_column()) object.settled();
  lazy::release(object);
  bool jumbled = false;
  Matrix& stored = object.unsorted(jumbled);
  Matrix view = wanted_matrix(stored, object.by_column(), wanted);
  for (const Array array : kArrays) {
    if (wanted.takes(array)) claim_array(view, stored, array, current_context().data_arena);
  }

  for (const Array array : kArrays) {
    if (!wanted.takes(array)) continue;
    Buffer& buffer = claimed_array(view, stored, array);
    // An array that was moved keeps its room. Spare room in a new one would only make clients keep a view of it.
    const bool moved = &buffer == &buffer_of(stored, array);
    *wanted.slot(array).bytes = moved ? buffer.bytes() : used_bytes(view, array);
    *wanted.slot(array).data = buffer ? buffer.give_away() : nullptr;
  }
  if (wanted.iso) *wanted.iso = view.iso;
  if (wanted.jumbled) *wanted.jumbled = jumbled;
  if (wanted.counted()) *wanted.count = wanted.form == Form::hypersparse ? view.stored_rows : view.entries;
  object.install(empty_matrix(view.type, view.rows, view.columns), wanted.by_column);
}

}  // namespace weft
