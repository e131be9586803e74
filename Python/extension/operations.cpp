// The operations. Each makes a new matrix of the given type, stored the way that its operands are.
#include "extension.hpp"

namespace {

using weft::detail::Call;

struct Mask {
  Matrix matrix;
  bool structural, complement;
};

GrB_Descriptor reading(const Matrix& a, const Matrix& b = {}) { return Call{}.descriptor(a.transposed, b.transposed); }

// Fills a matrix of a's shape by write(its handle).
template <class Write>
Matrix like(const Matrix& a, const Type& type, const Write& write) {
  const Matrix c = new_matrix(type.get(), a.rows(), a.columns(), is_by_column(a));
  check(write(c.get()));
  return finished(c);
}

Matrix convert(const Type& type, const Matrix& a, bool by_column) {
  const Matrix c = new_matrix(type.get(), a.rows(), a.columns(), by_column);
  check(a.assign_to({c.get()}, weft::all, weft::all));
  return finished(c);
}

// Fills `c` by write(the mask's handle, the descriptor). A descriptor cannot transpose a mask.
template <class Write>
Matrix masked(const Matrix& c, std::optional<Mask> mask, const Matrix& a, const Matrix& b, const Write& write) {
  Call call;
  if (mask) {
    const Type type = {weft::detail::borrow(type_of(mask->matrix))};
    if (mask->matrix.transposed) mask->matrix = convert(type, mask->matrix, is_by_column(mask->matrix));
    call = {.mask = mask->matrix.get(), .structural = mask->structural, .complement = mask->complement};
  }
  check(write(call.mask, call.descriptor(a.transposed, b.transposed)));
  return finished(c);
}

Matrix multiply(const Type& type, const Semiring& semiring, const Matrix& a, const Matrix& b,
                const std::optional<Mask>& mask) {
  const Matrix c = new_matrix(type.get(), a.rows(), b.columns(), is_by_column(a) && is_by_column(b));
  return masked(c, mask, a, b, [&](GrB_Matrix allowed, GrB_Descriptor descriptor) {
    return GrB_mxm(c.get(), allowed, nullptr, semiring.get(), a.get(), b.get(), descriptor);
  });
}

weft::TopOptions interruptible(weft::TopOptions top) {
  top.progress = Interrupts();
  return top;
}

Matrix multiply_top(const Type& type, const Semiring& semiring, const Matrix& a, const Matrix& b,
                    const std::optional<Mask>& mask, const weft::TopOptions& top) {
  const Matrix c = new_matrix(type.get(), a.rows(), b.columns(), /*by_column=*/false);
  return masked(c, mask, a, b, [&](GrB_Matrix allowed, GrB_Descriptor descriptor) {
    return weft::detail::with_top(interruptible(top), [&](const Weft_Top* given) {
      return Weft_mxm_top(c.get(), allowed, nullptr, semiring.get(), a.get(), b.get(), given, descriptor);
    });
  });
}

Matrix similar(const Type& type, bool jaccard, const Matrix& a, const std::optional<Matrix>& other,
               const std::optional<Mask>& mask, const weft::TopOptions& top) {
  const Matrix b = other.value_or(Matrix{});
  const Matrix c = new_matrix(type.get(), a.rows(), (other ? b : a).rows(), /*by_column=*/false);
  return masked(c, mask, a, b, [&](GrB_Matrix allowed, GrB_Descriptor descriptor) {
    return weft::detail::with_top(interruptible(top), [&](const Weft_Top* given) {
      return Weft_Matrix_similar(c.get(), allowed, nullptr, jaccard ? Weft_JACCARD : Weft_COSINE, a.get(), b.get(),
                                 given, descriptor);
    });
  });
}

Matrix intersect(const Type& type, const BinaryOp& op, const Matrix& a, const Matrix& b) {
  return like(a, type, [&](GrB_Matrix c) {
    return GrB_Matrix_eWiseMult_BinaryOp(c, nullptr, nullptr, op.get(), a.get(), b.get(), reading(a, b));
  });
}

Matrix unite(const Type& type, const BinaryOp& op, const Matrix& a, const Matrix& b,
             const std::optional<std::pair<Matrix, Matrix>>& fills) {
  return like(a, type, [&](GrB_Matrix c) {
    if (!fills) return GrB_Matrix_eWiseAdd_BinaryOp(c, nullptr, nullptr, op.get(), a.get(), b.get(), reading(a, b));
    return GxB_Matrix_eWiseUnion(c, nullptr, nullptr, op.get(), a.get(), scalar(fills->first), b.get(),
                                 scalar(fills->second), reading(a, b));
  });
}

Matrix apply_unary(const Type& type, const UnaryOp& op, const Matrix& a) {
  return like(a, type,
              [&](GrB_Matrix c) { return GrB_Matrix_apply(c, nullptr, nullptr, op.get(), a.get(), reading(a)); });
}

// Of op(an entry, y), in the C API's three forms of it.
template <class Op, auto Function>
Matrix with_scalar(const Type& type, const Op& op, const Matrix& a, const Matrix& y) {
  return like(a, type,
              [&](GrB_Matrix c) { return Function(c, nullptr, nullptr, op.get(), a.get(), scalar(y), reading(a)); });
}

Matrix reduce_rows(const Type& type, const Monoid& add, const Matrix& a) {
  const Matrix sums = new_matrix(type.get(), a.rows(), 1, /*by_column=*/true);
  check(
      GrB_Matrix_reduce_Monoid(weft::detail::as_vector(sums.get()), nullptr, nullptr, add.get(), a.get(), reading(a)));
  return finished(sums);
}

Matrix reduce_all(const Type& type, const Monoid& add, const Matrix& a) {
  const Matrix sum = new_matrix(type.get(), 1, 1, /*by_column=*/true);
  check(GrB_Matrix_reduce_Monoid_Scalar(scalar(sum), nullptr, add.get(), a.get(), nullptr));
  return finished(sum);
}

Matrix diagonal_of(const Matrix& column) {
  const Matrix c = new_matrix(type_of(column), column.rows(), column.rows(), /*by_column=*/false);
  check(GxB_Matrix_diag(c.get(), weft::detail::as_vector(column.get()), 0, nullptr));
  return finished(c);
}

// A range from first up to last, or a list, which is copied so that no other thread can change it.
weft::Indices indices_of(nb::handle given) {
  std::pair<Index, Index> range;
  if (nb::isinstance<nb::tuple>(given) && nb::try_cast(given, range)) return weft::Range{range.first, range.second};
  const auto list = nb::cast<Input<int64_t>>(given);
  return std::vector<Index>(list.data(), list.data() + list.size());
}

Matrix extract(const Matrix& a, nb::handle rows, nb::handle columns) {
  const weft::Indices i = indices_of(rows), j = indices_of(columns);
  const nb::gil_scoped_release released;
  const Matrix c = new_matrix(type_of(a), i.count(a.rows()), j.count(a.columns()), is_by_column(a));
  check(GrB_Matrix_extract(c.get(), nullptr, nullptr, a.get(), i.c_list(), i.c_length(a.rows()), j.c_list(),
                           j.c_length(a.columns()), reading(a)));
  return finished(c);
}

}  // namespace

void bind_operations(nb::module_& module) {
  nb::class_<Mask>(module, "Mask").def(nb::init<Matrix, bool, bool>());
  nb::class_<weft::TopOptions>(module, "Top").def(nb::init<Index, bool, std::optional<double>>());
  module.def("convert", convert, WithoutGil());
  module.def("multiply", multiply, WithoutGil());
  module.def("multiply_top", multiply_top, WithoutGil());
  module.def("similar", similar, WithoutGil());
  module.def("intersect", intersect, WithoutGil());
  module.def("unite", unite, WithoutGil());
  module.def("apply_unary", apply_unary, WithoutGil());
  module.def("apply_binary", with_scalar<BinaryOp, GrB_Matrix_apply_BinaryOp2nd_Scalar>, WithoutGil());
  module.def("apply_indexed", with_scalar<IndexOp, GrB_Matrix_apply_IndexOp_Scalar>, WithoutGil());
  module.def("select", with_scalar<IndexOp, GrB_Matrix_select_Scalar>, WithoutGil());
  module.def("reduce_rows", reduce_rows, WithoutGil());
  module.def("reduce_all", reduce_all, WithoutGil());
  module.def("diagonal_of", diagonal_of, WithoutGil());
  module.def("extract", extract);
}
