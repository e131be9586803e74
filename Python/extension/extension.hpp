// The extension is a thin layer over the public headers. It knows values only as bytes: dtypes, promotion and all that
// a user sees are in the Python package, and _core.pyi describes each function.
//
// No call into the library may hold the GIL. python-graphblas can give the library NumPy's allocator, for which a
// worker thread may need it.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <chrono>
#include <weft.hpp>

namespace nb = nanobind;
using weft::check;
using weft::Index;
using weft::detail::make;
using weft::detail::Shared;

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

template <class Handle>
struct Owned {
  Shared<Handle> handle;
  Handle get() const { return handle.get(); }
};
using Type = Owned<GrB_Type>;
using UnaryOp = Owned<GrB_UnaryOp>;
using BinaryOp = Owned<GrB_BinaryOp>;
using IndexOp = Owned<GrB_IndexUnaryOp>;
using Monoid = Owned<GrB_Monoid>;
using Semiring = Owned<GrB_Semiring>;

// A matrix that never changes, or its transpose. It keeps alive any arrays that it has been lent.
using Matrix = weft::detail::Operand;

template <class T>
using Input = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
template <class T>
using Output = nb::ndarray<nb::numpy, T, nb::ndim<1>>;
using Bytes = Input<uint8_t>;

// `keeps` live as long as it does.
template <class... Keeps>
Matrix new_matrix(GrB_Type type, Index rows, Index columns, bool by_column, const Keeps&... keeps) {
  const auto create = [&](GrB_Matrix* made) { return GrB_Matrix_new(made, type, rows, columns); };
  Matrix matrix{make(GrB_Matrix_free, create, keeps...)};
  // A single row or column is best left as the library has it.
  if (rows > 1 && columns > 1) {
    check(GrB_Matrix_set_INT32(matrix.get(), by_column ? GrB_COLMAJOR : GrB_ROWMAJOR, GrB_STORAGE_ORIENTATION_HINT));
  }
  return matrix;
}

inline GrB_Type type_of(const Matrix& matrix) {
  GrB_Type type = nullptr;
  check(GxB_Matrix_type(&type, matrix.get()));
  return type;
}

inline size_t size_of(GrB_Type type) {
  size_t size = 0;
  check(GxB_Type_size(&size, type));
  return size;
}

inline bool is_by_column(const Matrix& matrix) {
  return (weft::detail::property(matrix.get(), GrB_STORAGE_ORIENTATION_HINT) == GrB_COLMAJOR) != matrix.transposed;
}

// Leaves no deferred work, which might read lent arrays after they have changed.
inline Matrix finished(Matrix matrix) {
  check(GrB_Matrix_wait(matrix.get(), GrB_MATERIALIZE));
  return matrix;
}

// An array for Python, which `owner` keeps alive. It may be called without the GIL.
template <class T>
Output<T> shared_array(T* items, size_t count, std::shared_ptr<void> owner) {
  const nb::gil_scoped_acquire gil;
  const nb::capsule keeper(new std::shared_ptr<void>(std::move(owner)),
                           [](void* kept) noexcept { delete static_cast<std::shared_ptr<void>*>(kept); });
  return Output<T>(items, {count}, keeper);
}

// A function of progress that lets Python's signal handlers run now and then, and throws what they raise.
class Interrupts {
 public:
  template <class... Progress>
  void operator()(Progress...) {
    constexpr std::chrono::milliseconds kInterval(100);
    const auto now = std::chrono::steady_clock::now();
    if (now - last_ < kInterval) return;
    last_ = now;
    const nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

inline GrB_Scalar scalar(const Matrix& one_by_one) { return reinterpret_cast<GrB_Scalar>(one_by_one.get()); }

void bind_algebra(nb::module_& module);
void bind_arrays(nb::module_& module);
void bind_files(nb::module_& module);
void bind_graph(nb::module_& module);
void bind_operations(nb::module_& module);
void bind_solve(nb::module_& module);
