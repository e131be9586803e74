#include "tuples.hpp"

namespace {

struct TypedCalls {
  GrB_Type* type;
  size_t size;
  GrB_BinaryOp *plus, *first, *min, *max;  // the last two are null for a complex type
  GrB_Info (*extract)(GrB_Index*, GrB_Index*, void*, GrB_Index*, GrB_Matrix);
  GrB_Info (*build)(GrB_Matrix, const GrB_Index*, const GrB_Index*, const void*, GrB_Index, GrB_BinaryOp);
};

// clang-format off
#define CALLS(P, S, T, min, max)                                                                                   \
  {&P##_##S, sizeof(T), &P##_PLUS_##S, &P##_FIRST_##S, min, max,                                                   \
   [](GrB_Index* i, GrB_Index* j, void* x, GrB_Index* n, GrB_Matrix A) {                                           \
     return P##_Matrix_extractTuples_##S(i, j, static_cast<T*>(x), n, A);                                          \
   },                                                                                                              \
   [](GrB_Matrix C, const GrB_Index* i, const GrB_Index* j, const void* x, GrB_Index n, GrB_BinaryOp dup) {        \
     return P##_Matrix_build_##S(C, i, j, static_cast<const T*>(x), n, dup);                                       \
   }}
#define REAL(S, T) CALLS(GrB, S, T, &GrB_MIN_##S, &GrB_MAX_##S)

const TypedCalls kCalls[] = {
    REAL(BOOL, bool), REAL(INT8, int8_t), REAL(INT16, int16_t), REAL(INT32, int32_t), REAL(INT64, int64_t),
    REAL(UINT8, uint8_t), REAL(UINT16, uint16_t), REAL(UINT32, uint32_t), REAL(UINT64, uint64_t),
    REAL(FP32, float), REAL(FP64, double),
    CALLS(GxB, FC32, GxB_FC32_t, nullptr, nullptr), CALLS(GxB, FC64, GxB_FC64_t, nullptr, nullptr)};
// clang-format on

const TypedCalls& calls_for(GrB_Type type) {
  for (const TypedCalls& calls : kCalls) {
    if (*calls.type == type) return calls;
  }
  refuse("the matrix has a user's type");
}

// Null where duplicates are to be refused.
GrB_BinaryOp* combining(const TypedCalls& calls, Weft_Duplicates duplicates) {
  switch (duplicates) {
    case Weft_DUPLICATES_MIN: return calls.min;
    case Weft_DUPLICATES_MAX: return calls.max;
    case Weft_DUPLICATES_FIRST: return calls.first;
    case Weft_DUPLICATES_ERROR: return nullptr;
    default: return calls.plus;
  }
}

}  // namespace

Tuples tuples_by_row(const Matrix& matrix) {
  GrB_Matrix copy = nullptr;
  check(GrB_Matrix_dup(&copy, matrix.get()));
  const Matrix by_row = own(copy);
  check(GrB_Matrix_set_INT32(copy, GrB_ROWMAJOR, GrB_STORAGE_ORIENTATION_HINT));
  const TypedCalls& calls = calls_for(type_of(matrix));
  GrB_Index count = shape_of(matrix).entries;
  Tuples tuples = {.type = *calls.type,
                   .rows = std::vector<GrB_Index>(count),
                   .columns = std::vector<GrB_Index>(count),
                   .values = std::string(count * calls.size, '\0')};
  if (count > 0) check(calls.extract(tuples.rows.data(), tuples.columns.data(), tuples.values.data(), &count, copy));
  return tuples;
}

Matrix build(const Tuples& tuples, GrB_Index rows, GrB_Index columns, Weft_Duplicates duplicates) {
  const TypedCalls& calls = calls_for(tuples.type);
  const GrB_BinaryOp* op = combining(calls, duplicates);
  Matrix matrix = new_matrix(tuples.type, rows, columns);
  if (tuples.rows.empty()) return matrix;
  const GrB_Info info = calls.build(matrix.get(), tuples.rows.data(), tuples.columns.data(), tuples.values.data(),
                                    tuples.rows.size(), op ? *op : nullptr);
  if (info == GrB_INVALID_VALUE) refuse("an entry is listed more than once");
  check(info);
  return matrix;
}
