#include "matrix.hpp"

#include <cstring>

#include "operators.hpp"

namespace gateway {
namespace {

template <class Result>
Result query(GrB_Info (*function)(Result*, GrB_Matrix), GrB_Matrix A) {
  Result value{};
  check(function(&value, A));
  return value;
}

struct Container {
  GxB_Container parts = nullptr;

  Container() { check(GxB_Container_new(&parts)); }
  Container(const Container&) = delete;
  ~Container() { GxB_Container_free(&parts); }
};

}  // namespace

GrB_Index Shape::cells() const {
  GrB_Index count = 0;
  return __builtin_mul_overflow(rows, columns, &count) ? UINT64_MAX : count;
}

Matrix::Matrix(const Type& type, Shape shape, std::initializer_list<const Matrix*> like) : Matrix() {
  check(GrB_Matrix_new(&handle_, *type.handle, shape.rows, shape.columns));
  if (shape.is_vector()) return;
  for (const Matrix* model : like) {
    if (model->shape().is_vector()) continue;
    set(GxB_FORMAT, model->get(GxB_FORMAT));
    break;
  }
}

Matrix::Matrix(const Matrix& other) {
  if (other) check(GrB_Matrix_dup(&handle_, other));
}

Matrix::~Matrix() {
  if (handle_) GrB_Matrix_free(&handle_);
}

const Type& Matrix::type() const { return type_of(query(GxB_Matrix_type, handle_)); }
GrB_Index Matrix::rows() const { return query(GrB_Matrix_nrows, handle_); }
GrB_Index Matrix::columns() const { return query(GrB_Matrix_ncols, handle_); }
GrB_Index Matrix::entries() const { return query(GrB_Matrix_nvals, handle_); }
size_t Matrix::bytes() const { return query(GxB_Matrix_memoryUsage, handle_); }

bool Matrix::is_full() const {
  const GrB_Index cells = shape().cells(), count = entries();
  // The engine's count stops at INT64_MAX.
  return count == cells || (count >= INT64_MAX && get(GxB_SPARSITY_STATUS) == GxB_FULL);
}

int Matrix::get(int field) const {
  int32_t value = 0;
  check(GrB_Matrix_get_INT32(handle_, &value, field));
  return value;
}

void Matrix::set(int field, int value) { check(GrB_Matrix_set_INT32(handle_, value, field)); }
void Matrix::resize(Shape shape) { check(GrB_Matrix_resize(handle_, shape.rows, shape.columns)); }
void Matrix::wait() const { check(GrB_Matrix_wait(handle_, GrB_MATERIALIZE)); }

Matrix constant(double value, const Type& type) {
  Matrix C(type, {1, 1});
  check(GrB_Scalar_setElement_FP64(C.scalar(), value));
  return C;
}

Matrix from_array(const void* data, const Type& type, Shape shape) {
  Matrix C(type, shape);
  if (shape.is_empty()) return C;
  if (shape.is_scalar()) {
    check(type.set_scalar(C.scalar(), data));
    return C;
  }
  const size_t bytes = shape.cells() * type.size;
  void* copy = malloc(bytes);
  if (!copy) fail("out of memory");
  memcpy(copy, data, bytes);
  const auto pack = shape.is_row() ? GxB_Matrix_pack_FullR : GxB_Matrix_pack_FullC;
  const GrB_Info info = pack(C, &copy, bytes, /*iso=*/false, nullptr);
  free(copy);
  check(info);
  return C;
}

Matrix filled(const Matrix& value, Shape shape) {
  Matrix C(value.type(), shape);
  check(GrB_Matrix_assign_Scalar(C, nullptr, nullptr, value.scalar(), GrB_ALL, shape.rows, GrB_ALL, shape.columns,
                                 nullptr));
  return C;
}

Matrix cast(Matrix A, const Type& type) {
  if (A.type() == type) return A;
  Matrix C(type, A.shape());
  C.set(GxB_FORMAT, A.get(GxB_FORMAT));
  check(GrB_Matrix_apply(C, nullptr, nullptr, unary_op("identity", type), A, nullptr));
  return C;
}

Matrix by_column(Matrix A) {
  A.set(GxB_FORMAT, GxB_BY_COL);
  return A;
}

Matrix in_order_of_columns(Matrix A) { return A.shape().is_vector() ? std::move(A) : by_column(std::move(A)); }

Matrix transposed(const Matrix& A) {
  Matrix C(A.type(), A.shape().transposed(), {&A});
  check(GrB_transpose(C, nullptr, nullptr, A, nullptr));
  return C;
}

Matrix reshaped(const Matrix& A, Shape shape, bool by_row) {
  if (A.shape() == shape) return A;
  Matrix C;
  check(GxB_Matrix_reshapeDup(C.address(), A, !by_row, shape.rows, shape.columns, nullptr));
  return C;
}

Matrix as_column(const Matrix& A) {
  const GrB_Index cells = A.shape().cells();
  if (cells > GxB_INDEX_MAX) fail("this matrix has more than 2^60 elements, which is too many for one column");
  return by_column(A.rows() == 1 ? transposed(A) : reshaped(A, {cells, 1}));
}

Matrix pruned(const Matrix& A) { return selected("nonzero", A); }

Matrix densified(Matrix A, const Matrix& fill) {
  if (A.is_full()) return A;
  Matrix C = filled(fill ? cast(scalar_of(fill), A.type()) : constant(0, A.type()), A.shape());
  C.set(GxB_FORMAT, A.get(GxB_FORMAT));
  if (A.entries() == 0) return C;
  GrB_BinaryOp overwrite = binary_op("2nd", A.type());
  check(GrB_Matrix_assign(C, nullptr, overwrite, A, GrB_ALL, A.rows(), GrB_ALL, A.columns(), nullptr));
  return C;
}

Matrix scalar_of(const Matrix& A) {
  if (!A.is_scalar()) fail("expected a scalar, not a " + A.shape().text() + " matrix");
  return A.entries() ? by_column(A) : constant(0, A.type());
}

Matrix applied(const string& op, const Matrix& A) {
  GrB_UnaryOp handle = unary_op(op, A.type());
  Matrix C(result_type(handle), A.shape(), {&A});
  check(GrB_Matrix_apply(C, nullptr, nullptr, handle, A, nullptr));
  return C;
}

Matrix selected(const string& test, const Matrix& A, Matrix bound) {
  Matrix C(A.type(), A.shape(), {&A});
  const IndexOperator op = select_op(test, A.type(), std::move(bound));
  check(GrB_Matrix_select_Scalar(C, nullptr, nullptr, op.handle, A, op.bound.scalar(), nullptr));
  return C;
}

Matrix selected_by_nan(const Matrix& A, bool is_nan) {
  Matrix C(A.type(), A.shape(), {&A});
  check(GrB_Matrix_apply(C, applied("isnan", A), nullptr, unary_op("identity", A.type()), A,
                         is_nan ? nullptr : GrB_DESC_C));
  return C;
}

Matrix reduced(const string& name, const Matrix& A) {
  GrB_Monoid op = monoid(name, A.type());
  Matrix sum(result_type(op), {1, 1});
  check(A.entries() ? GrB_Matrix_reduce_Monoid_Scalar(sum.scalar(), nullptr, op, A, nullptr)
                    : GrB_Monoid_get_Scalar(op, sum.scalar(), GxB_MONOID_IDENTITY));
  return sum;
}

double number_in(const Matrix& scalar) {
  double value = 0;
  check(GrB_Matrix_extractElement_FP64(&value, scalar, 0, 0));
  return value;
}

Matrix values_of(const Matrix& A) {
  Matrix values(A.type(), {0, 1});
  check(GxB_Matrix_extractTuples_Vector(nullptr, nullptr, values.vector(), A, nullptr));
  return values;
}

Matrix with_values(Matrix A, Matrix values) {
  if (values.shape() != Shape{A.entries(), 1} || !values.is_full()) {
    fail("expected a value for each of " + to_string(A.entries()) + " entries, but got " + values.shape().text());
  }
  if (A.entries() == 0) return {values.type(), A.shape()};
  const Container container;
  A.set(GxB_SPARSITY_CONTROL, GxB_ANY_SPARSITY - GxB_BITMAP);
  check(GxB_unload_Matrix_into_Container(A, container.parts, nullptr));
  values = by_column(std::move(values));
  values.set(GxB_SPARSITY_CONTROL, GxB_ANY_SPARSITY);
  values.set(GxB_ISO, false);
  std::swap(*reinterpret_cast<GrB_Matrix*>(&container.parts->x), *values.address());
  container.parts->iso = false;
  check(GxB_load_Matrix_from_Container(A, container.parts, nullptr));
  A.set(GxB_SPARSITY_CONTROL, GxB_ANY_SPARSITY);
  return A;
}

}  // namespace gateway
