// Owning handles: `test::Matrix a; OK(GrB_Matrix_new(a.out(), ...));`, then pass `a` wherever a GrB_Matrix goes.
#pragma once

#include <GraphBLAS.h>

#include <utility>

namespace test {

template <class Raw, GrB_Info (*Free)(Raw*)>
class Handle {
 public:
  Handle() = default;
  Handle(Handle&& other) noexcept : raw_(std::exchange(other.raw_, nullptr)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(raw_, other.raw_);
    return *this;
  }
  ~Handle() { Free(&raw_); }

  operator Raw() const { return raw_; }  // NOLINT(google-explicit-constructor)
  Raw get() const { return raw_; }
  // For a constructor to fill. Frees what was held.
  Raw* out() {
    Free(&raw_);
    raw_ = nullptr;
    return &raw_;
  }

 private:
  Raw raw_ = nullptr;
};

using Matrix = Handle<GrB_Matrix, GrB_Matrix_free>;
using Vector = Handle<GrB_Vector, GrB_Vector_free>;
using Scalar = Handle<GrB_Scalar, GrB_Scalar_free>;
using Type = Handle<GrB_Type, GrB_Type_free>;
using UnaryOp = Handle<GrB_UnaryOp, GrB_UnaryOp_free>;
using BinaryOp = Handle<GrB_BinaryOp, GrB_BinaryOp_free>;
using IndexUnaryOp = Handle<GrB_IndexUnaryOp, GrB_IndexUnaryOp_free>;
using IndexBinaryOp = Handle<GxB_IndexBinaryOp, GxB_IndexBinaryOp_free>;
using Monoid = Handle<GrB_Monoid, GrB_Monoid_free>;
using Semiring = Handle<GrB_Semiring, GrB_Semiring_free>;
using Descriptor = Handle<GrB_Descriptor, GrB_Descriptor_free>;

}  // namespace test
