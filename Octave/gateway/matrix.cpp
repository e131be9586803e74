// The thirteen types, and small steps on whole matrices that several commands use.
#include "gateway.hpp"

namespace gateway {
namespace {

const Type kTypes[] = {
    {"logical", "BOOL", "bool", mxLOGICAL_CLASS, Type::logical, 1, &GrB_BOOL},
    {"int64", "INT64", "int64_t", mxINT64_CLASS, Type::signed_integer, 8, &GrB_INT64},
    {"uint64", "UINT64", "uint64_t", mxUINT64_CLASS, Type::unsigned_integer, 8, &GrB_UINT64},
    {"double", "FP64", "double", mxDOUBLE_CLASS, Type::real, 8, &GrB_FP64},
    {"single", "FP32", "float", mxSINGLE_CLASS, Type::real, 4, &GrB_FP32},
    {"int8", "INT8", "int8_t", mxINT8_CLASS, Type::signed_integer, 1, &GrB_INT8},
    {"int16", "INT16", "int16_t", mxINT16_CLASS, Type::signed_integer, 2, &GrB_INT16},
    {"int32", "INT32", "int32_t", mxINT32_CLASS, Type::signed_integer, 4, &GrB_INT32},
    {"uint8", "UINT8", "uint8_t", mxUINT8_CLASS, Type::unsigned_integer, 1, &GrB_UINT8},
    {"uint16", "UINT16", "uint16_t", mxUINT16_CLASS, Type::unsigned_integer, 2, &GrB_UINT16},
    {"uint32", "UINT32", "uint32_t", mxUINT32_CLASS, Type::unsigned_integer, 4, &GrB_UINT32},
    {"single complex", "FC32", "GxB_FC32_t", mxSINGLE_CLASS, Type::complex, 8, &GxB_FC32},
    {"double complex", "FC64", "GxB_FC64_t", mxDOUBLE_CLASS, Type::complex, 16, &GxB_FC64},
};

GrB_Index query(GrB_Info (*function)(GrB_Index*, GrB_Matrix), GrB_Matrix A) {
  GrB_Index value = 0;
  check(function(&value, A));
  return value;
}

}  // namespace

const Type &kLogical = kTypes[0], &kInt64 = kTypes[1], &kUint64 = kTypes[2], &kDouble = kTypes[3];

const Type* find_type(const string& name) {
  const string wanted = lower_case(name);
  for (const Type& type : kTypes) {
    if (wanted == type.name || name == type.c_name) return &type;
  }
  return wanted == "complex" ? &type_of(GxB_FC64) : nullptr;
}

const Type& type_named(const string& name) {
  const Type* type = find_type(name);
  if (!type) fail("unknown type '" + name + "'");
  return *type;
}

const Type& type_of(GrB_Type handle) {
  for (const Type& type : kTypes) {
    if (*type.handle == handle) return type;
  }
  fail("user-defined types are not supported");
}

const Type& type_of(mxClassID host, bool complex) {
  for (const Type& type : kTypes) {
    if (type.host == host && (type.kind == Type::complex) == complex) return type;
  }
  fail("there is no complex integer type");
}

const Type& common_type(const Type& a, const Type& b) {
  const Type::Kind kind = a.kind > b.kind ? a.kind : b.kind;
  if (kind >= Type::real) {
    const bool wide = a.host == mxDOUBLE_CLASS || b.host == mxDOUBLE_CLASS;
    return type_of(wide ? mxDOUBLE_CLASS : mxSINGLE_CLASS, kind == Type::complex);
  }
  for (const Type& type : kTypes) {
    if (type.kind == kind && type.size == (a.size > b.size ? a.size : b.size)) return type;
  }
  return a;
}

Matrix::Matrix(const Type& type, GrB_Index rows, GrB_Index columns, std::initializer_list<const Matrix*> like)
    : Matrix() {
  check(GrB_Matrix_new(&handle_, *type.handle, rows, columns));
  if (is_vector()) return;
  for (const Matrix* model : like) {
    if (model->is_vector()) continue;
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

const Type& Matrix::type() const {
  GrB_Type type = nullptr;
  check(GxB_Matrix_type(&type, handle_));
  return type_of(type);
}

GrB_Index Matrix::rows() const { return query(GrB_Matrix_nrows, handle_); }
GrB_Index Matrix::columns() const { return query(GrB_Matrix_ncols, handle_); }
GrB_Index Matrix::entries() const { return query(GrB_Matrix_nvals, handle_); }
string Matrix::shape() const { return to_string(rows()) + "x" + to_string(columns()); }

bool Matrix::is_full() const {
  GrB_Index cells = 0;
  const bool countable = !__builtin_mul_overflow(rows(), columns(), &cells);
  return (countable && cells == entries()) || get(GxB_SPARSITY_STATUS) == GxB_FULL;
}

int Matrix::get(int field) const {
  int32_t value = 0;
  check(GrB_Matrix_get_INT32(handle_, &value, field));
  return value;
}

void Matrix::set(int field, int value) { check(GrB_Matrix_set_INT32(handle_, value, field)); }

Matrix cast(Matrix A, const Type& type) {
  if (&A.type() == &type) return A;
  Matrix C(type, A.rows(), A.columns());
  C.set(GxB_FORMAT, A.get(GxB_FORMAT));
  check(GrB_Matrix_apply(C, nullptr, nullptr, unary_op("identity", type), A, nullptr));
  return C;
}

Matrix by_column(Matrix A) {
  A.set(GxB_FORMAT, GxB_BY_COL);
  return A;
}

Matrix pruned(const Matrix& A) {
  Matrix C(A.type(), A.rows(), A.columns(), {&A}), zero;
  GrB_IndexUnaryOp op = select_op("nonzero", A.type(), zero);
  check(GrB_Matrix_select_Scalar(C, nullptr, nullptr, op, A, zero.scalar(), nullptr));
  return C;
}

Matrix constant(double value, const Type& type) {
  Matrix C(type, 1, 1);
  check(GrB_Scalar_setElement_FP64(C.scalar(), value));
  return C;
}

Matrix scalar_of(const Matrix& A) {
  if (!A.is_scalar()) fail("expected a scalar, not a " + A.shape() + " matrix");
  return A.entries() ? by_column(A) : constant(0, A.type());
}

Matrix filled(const Matrix& value, GrB_Index rows, GrB_Index columns) {
  Matrix C(value.type(), rows, columns);
  check(GrB_Matrix_assign_Scalar(C, nullptr, nullptr, value.scalar(), GrB_ALL, rows, GrB_ALL, columns, nullptr));
  return C;
}

Matrix densified(Matrix A, const Matrix& fill) {
  if (A.is_full()) return A;
  Matrix C = filled(fill ? cast(scalar_of(fill), A.type()) : constant(0, A.type()), A.rows(), A.columns());
  C.set(GxB_FORMAT, A.get(GxB_FORMAT));
  if (A.entries()) {
    check(
        GrB_Matrix_assign(C, nullptr, binary_op("2nd", A.type()), A, GrB_ALL, A.rows(), GrB_ALL, A.columns(), nullptr));
  }
  return C;
}

Matrix reshaped(const Matrix& A, GrB_Index rows, GrB_Index columns) {
  if (A.rows() == rows && A.columns() == columns) return A;
  Matrix C;
  check(GxB_Matrix_reshapeDup(C.address(), A, true, rows, columns, nullptr));
  if (C.is_vector()) C.set(GxB_FORMAT, columns == 1 ? GxB_BY_COL : GxB_BY_ROW);
  return C;
}

Matrix values_of(const Matrix& A) {
  Matrix values(A.type(), 0, 1);
  check(GxB_Matrix_extractTuples_Vector(nullptr, nullptr, values.vector(), A, nullptr));
  return values;
}

Matrix column_of(const void* data, const Type& type, GrB_Index count) {
  Matrix C(type, count, 1);
  if (count == 0) return C;
  const size_t bytes = count * type.size;
  void* copy = malloc(bytes);
  if (!copy) fail("out of memory");
  memcpy(copy, data, bytes);
  const GrB_Info info = GxB_Matrix_pack_FullC(C, &copy, bytes, false, nullptr);
  free(copy);
  check(info);
  return C;
}

bool parse_format(const string& text, Format& format) {
  string rest = lower_case(text);
  if (const size_t by = rest.rfind("by "); by != string::npos) {
    const string orientation = rest.substr(by + 3);
    if (orientation != "row" && orientation != "col" && orientation != "column") return false;
    format.orientation = orientation == "row" ? GxB_BY_ROW : GxB_BY_COL;
    rest.resize(by);
  }
  std::erase(rest, ' ');
  if (rest.empty()) return true;
  for (const string& form : split(rest, '/')) {
    const int bit = form == "hypersparse" || form == "hyper" ? GxB_HYPERSPARSE
                    : form == "sparse"                       ? GxB_SPARSE
                    : form == "bitmap"                       ? GxB_BITMAP
                    : form == "full"                         ? GxB_FULL
                                                             : 0;
    if (!bit) return false;
    format.sparsity |= bit;
  }
  return true;
}

void apply_format(Matrix& A, const Format& format) {
  if (format.orientation != GxB_NO_FORMAT) A.set(GxB_FORMAT, format.orientation);
  if (format.sparsity) A.set(GxB_SPARSITY_CONTROL, format.sparsity);
}

}  // namespace gateway
