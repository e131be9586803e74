// Values that cross between the host and the engine. A GrB object holds only a number, which names a matrix here.
#include <unordered_map>

#include "gateway.hpp"

namespace gateway {
namespace {

static_assert(sizeof(mwIndex) == sizeof(GrB_Index), "the host must have 64-bit indices");

constexpr GrB_Index kLargestExactDouble = GrB_Index{1} << 53;

// Octave 7 gives an interleaved complex array only the memory of a real one, so twice as much is asked for.
constexpr GrB_Index kComplexRoom = 2;

// Never destroyed, because the host may drop its variables after the destructors of statics have run.
auto& objects = *new std::unordered_map<uint64_t, Matrix>;
uint64_t last_id = 0;

uint64_t id_in(const mxArray* id) {
  return id && mxIsUint64(id) && mxGetNumberOfElements(id) == 1 ? *static_cast<uint64_t*>(mxGetData(id)) : 0;
}

const Matrix& matrix_behind(const mxArray* object) {
  // The property of a classdef object, or else the field of an old-style one.
  mxArray* owner = mxGetProperty(object, 0, "id");
  const mxArray* id = owner;
  if (!id) {
    mxArray* arguments[] = {mxCreateString("struct"), const_cast<mxArray*>(object)};
    mexCallMATLAB(1, &owner, 2, arguments, "builtin");
    id = mxGetNumberOfElements(owner) == 1 ? mxGetField(owner, 0, "id") : nullptr;
  }
  const auto found = objects.find(id_in(id));
  if (found == objects.end()) fail("this GrB object holds no matrix");
  return found->second;
}

template <class Value, class Function>
Matrix import_sparse(const mxArray* array, const Type& type, Function import) {
  const GrB_Index rows = mxGetM(array), columns = mxGetN(array);
  const auto* offsets = reinterpret_cast<const GrB_Index*>(mxGetJc(array));
  const GrB_Index entries = offsets[columns];
  if (entries == 0) return {type, rows, columns};
  Matrix A;
  check(import(A.address(), *type.handle, rows, columns, offsets, reinterpret_cast<const GrB_Index*>(mxGetIr(array)),
               static_cast<const Value*>(mxGetData(array)), columns + 1, entries, entries, GrB_CSC_FORMAT));
  if (&type == &kLogical) A.set(GxB_ISO, true);
  return A;
}

template <class Value, class Function>
mxArray* export_sparse(mxArray* array, const Matrix& A, Function export_to) {
  GrB_Index offsets = A.columns() + 1, indices = A.entries(), values = indices;
  if (values == 0) return array;
  check(export_to(reinterpret_cast<GrB_Index*>(mxGetJc(array)), reinterpret_cast<GrB_Index*>(mxGetIr(array)),
                  static_cast<Value*>(mxGetData(array)), &offsets, &indices, &values, GrB_CSC_FORMAT, A));
  return array;
}

// The host's constructors do not survive a size that overflows or cannot be had.
void require_room(const Matrix& A, double bytes) {
  void* volatile trial = bytes < 0x1p60 ? malloc(static_cast<size_t>(bytes) + 1) : nullptr;
  if (!trial) fail("this " + A.shape() + " matrix is too large for a built-in one");
  free(trial);
}

mxArray* to_sparse(const Matrix& source) {
  require_room(source, 8.0 * source.columns() + 24.0 * source.entries());
  const Type::Kind kind = source.type().kind;
  const Matrix A =
      pruned(kind == Type::logical ? source : cast(source, type_of(mxDOUBLE_CLASS, kind == Type::complex)));
  const GrB_Index rows = A.rows(), columns = A.columns(), room = A.entries() ? A.entries() : 1;
  if (kind == Type::logical) {
    return export_sparse<bool>(mxCreateSparseLogicalMatrix(rows, columns, room), A, GrB_Matrix_export_BOOL);
  }
  if (kind == Type::complex) {
    mxArray* array = mxCreateSparse(rows, columns, kComplexRoom * room, mxCOMPLEX);
    mxSetNzmax(array, room);
    return export_sparse<GxB_FC64_t>(array, A, GxB_Matrix_export_FC64);
  }
  return export_sparse<double>(mxCreateSparse(rows, columns, room, mxREAL), A, GrB_Matrix_export_FP64);
}

mxArray* to_full(Matrix A) {
  const Type& type = A.type();
  const GrB_Index rows = A.rows(), columns = A.columns();
  require_room(A, 1.0 * rows * columns * type.size);
  mxArray* array = type.kind == Type::logical ? mxCreateLogicalMatrix(rows, columns)
                   : type.kind == Type::complex
                       ? mxCreateNumericMatrix(kComplexRoom * rows, columns, type.host, mxCOMPLEX)
                       : mxCreateNumericMatrix(rows, columns, type.host, mxREAL);
  mxSetM(array, rows);
  if (A.entries() == 0) return array;
  A = densified(std::move(A));
  void* values = nullptr;
  GrB_Index bytes = 0;
  check(GxB_Matrix_unpack_FullC(A, &values, &bytes, nullptr, nullptr));
  memcpy(mxGetData(array), values, rows * columns * type.size);
  free(values);
  return array;
}

void require_numbers(const mxArray* array, const string& what) {
  if (!mxIsNumeric(array) && !mxIsLogical(array)) fail("expected " + what + ", not a " + mxGetClassName(array));
}

// The numbers of any real matrix, in a full array of double, int64 or uint64.
const mxArray* plain_numbers(const mxArray* array, const char* what) {
  if (!is_object(array)) {
    require_numbers(array, what);
    const bool plain = mxIsDouble(array) || mxIsInt64(array) || mxIsUint64(array);
    if (plain && !mxIsSparse(array) && !mxIsComplex(array)) return array;
  }
  const Matrix A = to_matrix(array);
  if (A.type().kind == Type::complex) fail(string(what) + " cannot be complex");
  return to_full(cast(A, A.type().kind == Type::real ? kDouble : kInt64));
}

template <class Number>
void convert_indices(const void* data, std::vector<GrB_Index>& indices, GrB_Index least, const char* what) {
  for (size_t k = 0; k < indices.size(); k++) {
    const Number x = static_cast<const Number*>(data)[k];
    const bool in_range = x >= static_cast<Number>(least) && x <= static_cast<Number>(GxB_INDEX_MAX);
    if (!in_range || x != static_cast<Number>(static_cast<GrB_Index>(x))) {
      char text[32];
      snprintf(text, sizeof text, "%g", static_cast<double>(x));
      fail(string(what) + " must be a whole number from " + to_string(least) + " to 2^60, not " + text);
    }
    indices[k] = static_cast<GrB_Index>(x) - least;
  }
}

}  // namespace

bool is_object(const mxArray* array) { return mxIsClass(array, "GrB"); }

Matrix to_matrix(const mxArray* array) {
  if (is_object(array)) return matrix_behind(array);
  require_numbers(array, "a matrix");
  if (mxGetNumberOfDimensions(array) > 2) fail("a matrix has two dimensions, and this array has more");
  const Type& type = type_of(mxGetClassID(array), mxIsComplex(array));
  if (mxIsSparse(array)) {
    if (type.kind == Type::logical) return import_sparse<bool>(array, type, GrB_Matrix_import_BOOL);
    if (type.host != mxDOUBLE_CLASS) fail("a built-in sparse matrix must be double or logical");
    if (type.kind == Type::complex) return import_sparse<GxB_FC64_t>(array, type, GxB_Matrix_import_FC64);
    return import_sparse<double>(array, type, GrB_Matrix_import_FP64);
  }
  const GrB_Index rows = mxGetM(array), columns = mxGetN(array);
  if (rows == 0 || columns == 0) return {type, rows, columns};
  return reshaped(column_of(mxGetData(array), type, rows * columns), rows, columns);
}

string to_text(const mxArray* array) {
  if (!mxIsChar(array) || mxGetM(array) > 1)
    fail(string("expected a string, not a ") + mxGetClassName(array) + " array");
  char* characters = mxArrayToString(array);
  string text = characters ? characters : "";
  mxFree(characters);
  return text;
}

std::vector<GrB_Index> to_indices(const mxArray* array, GrB_Index least, const char* what) {
  array = plain_numbers(array, what);
  std::vector<GrB_Index> indices(mxGetNumberOfElements(array));
  const auto convert = mxIsDouble(array)  ? convert_indices<double>
                       : mxIsInt64(array) ? convert_indices<int64_t>
                                          : convert_indices<uint64_t>;
  if (!indices.empty()) convert(mxGetData(array), indices, least, what);
  return indices;
}

GrB_Index to_dimension(const mxArray* array) {
  const std::vector<GrB_Index> values = to_indices(array, 0, "a dimension");
  if (values.size() != 1) fail("a dimension must be a scalar");
  return values[0];
}

int64_t to_integer(const mxArray* array, const char* what) {
  array = plain_numbers(array, what);
  const double value = mxGetNumberOfElements(array) == 1 ? mxGetScalar(array) : NAN;
  if (value != floor(value) || fabs(value) > 0x1p62) fail(string(what) + " must be one whole number");
  return mxIsDouble(array) ? static_cast<int64_t>(value) : *static_cast<const int64_t*>(mxGetData(array));
}

mxArray* to_object(Matrix A) {
  check(GrB_Matrix_wait(A, GrB_MATERIALIZE));
  mxArray* id = mxCreateNumericMatrix(1, 1, mxUINT64_CLASS, mxREAL);
  const uint64_t number = *static_cast<uint64_t*>(mxGetData(id)) = ++last_id;
  mxArray *arguments[] = {mxCreateString("adopt"), id}, *object = nullptr;
  mexCallMATLAB(1, &object, 2, arguments, "GrB");
  objects.emplace(number, std::move(A));
  return object;
}

mxArray* to_host(Matrix A, const string& kind) {
  if (kind == "grb") return to_object(std::move(A));
  const bool can_be_sparse = A.type().host == mxDOUBLE_CLASS || A.type().kind == Type::logical;
  if (kind == "sparse" || (kind == "builtin" && can_be_sparse && !A.is_full())) return to_sparse(A);
  return to_full(std::move(A));
}

mxArray* to_count(GrB_Index count) {
  if (count <= kLargestExactDouble) return mxCreateDoubleScalar(static_cast<double>(count));
  return to_full(column_of(&count, kInt64, 1));
}

void release_object(const mxArray* id) { objects.erase(id_in(id)); }
size_t live_objects() { return objects.size(); }

}  // namespace gateway
