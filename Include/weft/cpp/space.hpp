// Part of weft.hpp: where objects are held, and so which C functions work on them. Expressions, assignments and some
// graph algorithms take a space as a parameter. This header has the usual one, and weft_mpi.hpp has another.
#pragma once

#include "types.hpp"

namespace weft {
inline namespace v1 {

template <class T>
class Matrix;
template <class T>
class Vector;

namespace detail {

inline Index query(GrB_Info (*get)(Index*, GrB_Matrix), GrB_Matrix object) {
  Index answer = 0;
  weft::check(get(&answer, object));
  return answer;
}

struct OneProcess {
  using Handle = GrB_Matrix;
  template <class T>
  using Matrix = weft::Matrix<T>;
  template <class T>
  using Vector = weft::Vector<T>;
  // What it takes to make an object beside another.
  struct Home {};

  static void check(GrB_Info info) { weft::check(info); }
  static Index rows(Handle a) { return query(GrB_Matrix_nrows, a); }
  static Index columns(Handle a) { return query(GrB_Matrix_ncols, a); }
  static Index entries(Handle a) { return query(GrB_Matrix_nvals, a); }
  template <class T, int /*Rank*/>
  static Shared<Handle> make(Home, Index height, Index width) {
    return new_object<T>(height, width);
  }

  static constexpr auto apply = GrB_Matrix_apply;
  static constexpr auto apply_first = GrB_Matrix_apply_BinaryOp1st_Scalar;
  static constexpr auto apply_second = GrB_Matrix_apply_BinaryOp2nd_Scalar;
  static constexpr auto apply_indexed = GrB_Matrix_apply_IndexOp_Scalar;
  static constexpr auto select = GrB_Matrix_select_Scalar;
  static constexpr auto ewise_add = GrB_Matrix_eWiseAdd_BinaryOp;
  static constexpr auto ewise_mult = GrB_Matrix_eWiseMult_BinaryOp;
  static constexpr auto ewise_union = GxB_Matrix_eWiseUnion;
  static constexpr auto mxm = GrB_mxm;

  static GrB_Info mxv(Handle w, Handle mask, GrB_BinaryOp accumulator, GrB_Semiring ring, Handle a, Handle u,
                      GrB_Descriptor flags) {
    return GrB_mxv(as_vector(w), as_vector(mask), accumulator, ring, a, as_vector(u), flags);
  }
  static GrB_Info vxm(Handle w, Handle mask, GrB_BinaryOp accumulator, GrB_Semiring ring, Handle u, Handle a,
                      GrB_Descriptor flags) {
    return GrB_vxm(as_vector(w), as_vector(mask), accumulator, ring, as_vector(u), a, flags);
  }
  static GrB_Info reduce_rows(Handle w, Handle mask, GrB_BinaryOp accumulator, GrB_Monoid add, Handle a,
                              GrB_Descriptor flags) {
    return GrB_Matrix_reduce_Monoid(as_vector(w), as_vector(mask), accumulator, add, a, flags);
  }
  template <class Z>
  static GrB_Info reduce(Z* sum, GrB_BinaryOp accumulator, GrB_Monoid add, Handle a, GrB_Descriptor flags) {
    return Calls<Z>::reduce(detail::c_array(sum), accumulator, add, a, flags);
  }
  static GrB_Info assign(Handle c, Handle mask, GrB_BinaryOp accumulator, Handle a, GrB_Descriptor flags) {
    return GrB_Matrix_assign(c, mask, accumulator, a, GrB_ALL, rows(c), GrB_ALL, columns(c), flags);
  }
  static GrB_Info assign_scalar(Handle c, Handle mask, GrB_BinaryOp accumulator, GrB_Scalar x, GrB_Descriptor flags) {
    return GrB_Matrix_assign_Scalar(c, mask, accumulator, x, GrB_ALL, rows(c), GrB_ALL, columns(c), flags);
  }
};

template <class Space>
constexpr bool kOneProcess = std::is_same_v<Space, OneProcess>;

template <class Space, class T>
using MatrixIn = typename Space::template Matrix<T>;
template <class Space, class T>
using VectorIn = typename Space::template Vector<T>;

}  // namespace detail
}  // namespace v1
}  // namespace weft
