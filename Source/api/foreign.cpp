// Weft_Matrix_from_CSR.
#include "storage/foreign.hpp"

#include "api/call.hpp"
#include "base/allocator.hpp"
#include "compute/build.hpp"
#include "storage/arrays.hpp"
#include "storage/convert.hpp"
#include "weft.h"

namespace weft {
namespace {

Matrix with_repeats_combined(const Matrix& jumbled, const Operator* combine) {
  const Buffer rows(jumbled.entries, sizeof(uint64_t)),
      columns = to_width(jumbled.indices, jumbled.entries, jumbled.wide, true);
  const auto number_rows = [&](int64_t first, int64_t last) {
    for (int64_t k = first; k < last; k++) {
      std::fill(rows.as<int64_t>() + offset_at(jumbled, k), rows.as<int64_t>() + offset_at(jumbled, k + 1), k);
    }
  };
  parallel_ranges(jumbled.rows, number_rows, 1 + jumbled.entries / jumbled.rows);
  const Tuples tuples{.rows = rows.as<uint64_t>(),
                      .columns = columns.as<uint64_t>(),
                      .values = jumbled.values.data(),
                      .type = jumbled.type,
                      .count = jumbled.entries};
  return build(jumbled.type, jumbled.rows, jumbled.columns, tuples, {.combine = combine});
}

// Repeats are rare, and show only in sorting.
Matrix put_in_order(const Matrix& jumbled, const Operator* combine) try {
  return sort_rows(jumbled);
} catch (const Error& error) {
  if (error.code() != GrB_INVALID_OBJECT) throw;
  return with_repeats_combined(jumbled, combine);
}

}  // namespace
}  // namespace weft

using namespace weft;

GrB_Info Weft_Matrix_from_CSR(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const Weft_CSR* arrays,
                              GrB_BinaryOp dup) {
  return guard(__func__, [&] {
    required(A, "A") = nullptr;
    const Weft_CSR& given = required(arrays, "arrays");
    ObjectPtr object = new_object(&live(type, "type"), nrows, ncols);
    if (dup && (accumulator(dup).x != type || dup->y != type || dup->z != type)) {
      fail(GrB_DOMAIN_MISMATCH, "{} must work in the matrix's type, {}", display_name(*dup), display_name(*type));
    }
    if (given.index_size != sizeof(int32_t) && given.index_size != sizeof(int64_t)) {
      fail(GrB_INVALID_VALUE, "an index has 4 or 8 bytes, not {}", given.index_size);
    }
    if (given.capacity > kMaxDimension) fail(GrB_INVALID_VALUE, "an array's length is at most 2^60");
    if (!given.offsets || (given.capacity > 0 && !(given.indices && given.values)))
      fail(GrB_NULL_POINTER, "an array is NULL");

    auto [matrix, ascends] = copy_pattern(outline(type, nrows, ncols, Form::sparse, /*by_column=*/false),
                                          {.offsets = given.offsets,
                                           .indices = given.indices,
                                           .wide = given.index_size == sizeof(int64_t),
                                           .capacity = static_cast<int64_t>(given.capacity)});
    if (matrix.entries > 0) matrix.values = Buffer::lend(given.values, array_bytes(matrix.entries, type->size));
    if (ascends) {
      object->install(std::move(matrix), /*by_column=*/false);
    } else {
      object->commit(put_in_order(matrix, dup), /*by_column=*/false);
    }
    *A = wrap<GrB_Matrix>(std::move(object));
  });
}
