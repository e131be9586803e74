// Part of weft.hpp: banded and triangular systems. weft/solve.h has the details.
#pragma once

#include "functions.hpp"
#include "matrix.hpp"

namespace weft {
inline namespace v1 {

// The arithmetic of a type that is not a floating-point one. See Weft_Arithmetic.
template <class T>
struct FieldOperators {
  BinaryOp<T> plus, minus, times, divide;
  UnaryOp<double, T> magnitude;
  T one;
};

namespace detail {

// The usual arithmetic, or a user's as the C API takes it.
class SolveArithmetic {
 public:
  SolveArithmetic() = default;
  template <class T>
  SolveArithmetic(const FieldOperators<T>& given) {
    struct Held {
      FieldOperators<T> operators;
      Weft_Arithmetic handles;
    };
    const auto held = std::make_shared<Held>(Held{given, {}});
    held->handles = {given.plus.handle(),   given.minus.handle(),     given.times.handle(),
                     given.divide.handle(), given.magnitude.handle(), &held->operators.one};
    handles_ = {held, &held->handles};
  }
  const Weft_Arithmetic* get() const { return handles_.get(); }

 private:
  std::shared_ptr<const Weft_Arithmetic> handles_;
};

// Integers are solved in double, unless they have an arithmetic of their own.
template <class A, class B, class... Own>
using Solved = std::conditional_t<sizeof...(Own) == 0, Floating<Common<A, B>>, Common<A, B>>;

template <class Z, int Rank>
Expression<Z, Rank> solved(std::optional<Weft_Triangle> triangle, const Operand& a, const Operand& b,
                           const SolveArithmetic& arithmetic) {
  return {b.rows(), b.columns(), [=](const Call& c) {
            const GrB_Descriptor descriptor = c.descriptor(a.transposed, b.transposed);
            if (!triangle)
              return Weft_Matrix_solve(c.output, c.mask, c.accumulator, arithmetic.get(), a.get(), b.get(), descriptor);
            return Weft_Matrix_solve_triangular(c.output, c.mask, c.accumulator, arithmetic.get(), *triangle, a.get(),
                                                b.get(), descriptor);
          }};
}

}  // namespace detail

// In all of these, a last argument may give the FieldOperators.

// The x for which A * x = b, where A is triangular or banded.
template <class A, class B, int Rank, class... Own>
auto solve(const Expression<A, 2>& a, const Expression<B, Rank>& b, const FieldOperators<Own>&... field) {
  return detail::solved<detail::Solved<A, B, Own...>, Rank>({}, a.operand(), b.operand(), {field...});
}

// The same for one triangle of any A.
template <class A, class B, int Rank, class... Own>
auto solve(const Expression<A, 2>& a, const Expression<B, Rank>& b, Weft_Triangle triangle,
           const FieldOperators<Own>&... field) {
  return detail::solved<detail::Solved<A, B, Own...>, Rank>(triangle, a.operand(), b.operand(), {field...});
}

// A banded matrix for each column, or row, of the right side. See Weft_Diagonals.
template <class T>
struct BatchDiagonals {
  Index lower;  // how many of the diagonals lie below the main one
  std::vector<Matrix<T>> diagonals;
  bool by_row = false;
  std::vector<int64_t>* status = nullptr;  // without it, a singular system throws
};

template <class T, class B, class... Own>
auto solve(const BatchDiagonals<T>& a, const Expression<B, 2>& b, const FieldOperators<Own>&... field) {
  if (a.lower >= a.diagonals.size()) throw Error(GrB_INVALID_VALUE, "the main diagonal is missing");
  const auto call = [a, sides = b.operand(), arithmetic = detail::SolveArithmetic{field...}](const detail::Call& c) {
    const auto plain = sides.transposed ? Expression<B, 2>(sides).template computed<B>() : sides.object;
    std::vector<GrB_Matrix> handles(a.diagonals.size());
    for (size_t k = 0; k < handles.size(); k++) handles[k] = a.diagonals[k].handle();
    if (a.status) a.status->resize(a.by_row ? sides.rows() : sides.columns());
    const Weft_Diagonals band = {a.lower, handles.size() - 1 - a.lower, handles.data(), a.by_row};
    return Weft_Matrix_solve_batch(c.output, c.mask, c.accumulator, arithmetic.get(), &band, plain.get(),
                                   a.status ? a.status->data() : nullptr, c.descriptor());
  };
  return Expression<detail::Solved<T, B, Own...>, 2>(b.rows(), b.columns(), call);
}

struct BandStrides {
  BandStrides(int64_t to_next_entry, int64_t to_next_system) : entry(to_next_entry), system(to_next_system) {}

  int64_t entry, system;
};

// A banded matrix for each system, in the caller's arrays. See Weft_Band.
template <class T>
struct BandArrays {
  Index lower;  // how many of the diagonals lie below the main one
  std::vector<const T*> diagonals;
  std::optional<BandStrides> strides = {};  // without them, a diagonal lies as a right side does
};

// Systems whose right sides and solutions are in the caller's arrays, with the same strides. x may be b.
template <class T>
class BandedBatch {
 public:
  BandedBatch(Index size, Index systems, Index sides, Weft_Strides strides, detail::SolveArithmetic field = {})
      : type_(detail::type_of<T>()),
        field_(std::move(field)),
        batch_{type_.get(), field_.get(), size, sides, systems},
        strides_(strides) {
    detail::start();
  }
  // One system after another.
  static BandedBatch contiguous(Index size, Index systems = 1, detail::SolveArithmetic field = {}) {
    return {size, systems, 1, {1, 0, static_cast<int64_t>(size)}, std::move(field)};
  }
  // Row 0 of each system, then row 1 of each, and so on.
  static BandedBatch interleaved(Index size, Index systems, detail::SolveArithmetic field = {}) {
    return {size, systems, 1, {static_cast<int64_t>(systems), 0, 1}, std::move(field)};
  }

  // A * x = b. Without `status`, a singular system throws, once the others are solved.
  void solve(const BandArrays<T>& a, const T* b, T* x, std::vector<int64_t>* status = nullptr) const {
    const Band band(a, strides_);
    weft::check(Weft_banded_solve(&batch_, x, strides_, &band.arrays, b, strides_, room_in(status)));
  }

  // x = alpha * B * b + beta * x
  void multiply(const BandArrays<T>& factor, const T* b, T* x, std::optional<T> alpha = {},
                std::optional<T> beta = {}) const {
    const Band band(factor, strides_);
    const Weft_Product product = band.scaled(alpha, beta);
    weft::check(Weft_banded_multiply(&batch_, x, strides_, &product, b, strides_));
  }

  // A * x = alpha * B * b + beta * x
  void multiply_solve(const BandArrays<T>& a, const BandArrays<T>& factor, const T* b, T* x,
                      std::optional<T> alpha = {}, std::optional<T> beta = {},
                      std::vector<int64_t>* status = nullptr) const {
    const Band left(a, strides_), right(factor, strides_);
    const Weft_Product product = right.scaled(alpha, beta);
    weft::check(Weft_banded_multiply_solve(&batch_, x, strides_, &left.arrays, &product, b, strides_, room_in(status)));
  }

 private:
  struct Band {
    Band(const BandArrays<T>& given, Weft_Strides of_sides)
        : diagonals(given.diagonals.begin(), given.diagonals.end()),
          arrays{given.lower, diagonals.size() - 1 - given.lower, diagonals.data(),
                 given.strides ? given.strides->entry : of_sides.row,
                 given.strides ? given.strides->system : of_sides.system} {
      if (given.lower >= diagonals.size()) throw Error(GrB_INVALID_VALUE, "the main diagonal is missing");
    }
    Weft_Product scaled(const std::optional<T>& alpha, const std::optional<T>& beta) const {
      return {arrays, alpha ? &*alpha : nullptr, beta ? &*beta : nullptr};
    }

    std::vector<const void*> diagonals;
    Weft_Band arrays;
  };

  int64_t* room_in(std::vector<int64_t>* status) const {
    if (!status) return nullptr;
    status->resize(batch_.systems);
    return status->data();
  }

  detail::Shared<GrB_Type> type_;
  detail::SolveArithmetic field_;
  Weft_Batch batch_;
  Weft_Strides strides_;
};

}  // namespace v1
}  // namespace weft
