// The operations. Each fills a new object `c`, which the package has made.
#include "distributed.hpp"

namespace {

using Call = weft::detail::CallIn<mpi::Space>;

GrB_Descriptor reading(const Spread& a, const Spread& b = {}) { return Call{}.descriptor(a.transposed, b.transposed); }

bool is_vector(const Spread& a) {
  bool answer = false;
  mpi::check(Weft_MPI_is_vector(&answer, a.get()));
  return answer;
}

// The mask is not transposed.
void multiply(const Spread& c, const Semiring& semiring, const Spread& a, const Spread& b,
              const std::optional<Spread>& mask, bool structural, bool complement) {
  const Call call = {.mask = mask ? mask->get() : nullptr, .structural = structural, .complement = complement};
  const auto product = is_vector(a) ? Weft_MPI_vxm : is_vector(b) ? Weft_MPI_mxv : Weft_MPI_mxm;
  mpi::check(product(c.get(), call.mask, nullptr, semiring.get(), a.get(), b.get(),
                     call.descriptor(a.transposed, b.transposed)));
}

template <auto Function>
void with_pair(const Spread& c, const BinaryOp& op, const Spread& a, const Spread& b) {
  mpi::check(Function(c.get(), nullptr, nullptr, op.get(), a.get(), b.get(), reading(a, b)));
}

void unite_filled(const Spread& c, const BinaryOp& op, const Spread& a, const Matrix& alpha, const Spread& b,
                  const Matrix& beta) {
  mpi::check(Weft_MPI_eWiseUnion(c.get(), nullptr, nullptr, op.get(), a.get(), scalar(alpha), b.get(), scalar(beta),
                                 reading(a, b)));
}

template <class Op, auto Function>
void with_scalar(const Spread& c, const Op& op, const Spread& a, const Matrix& y) {
  mpi::check(Function(c.get(), nullptr, nullptr, op.get(), a.get(), scalar(y), reading(a)));
}

void apply_unary(const Spread& c, const UnaryOp& op, const Spread& a) {
  mpi::check(Weft_MPI_apply(c.get(), nullptr, nullptr, op.get(), a.get(), reading(a)));
}

void assign(const Spread& c, const Spread& a) {
  mpi::check(Weft_MPI_assign(c.get(), nullptr, nullptr, a.get(), reading(a)));
}

void fill(const Spread& c, const Matrix& x) {
  mpi::check(Weft_MPI_assign_Scalar(c.get(), nullptr, nullptr, scalar(x), nullptr));
}

void extract(const Spread& c, const Spread& u, const Spread& indices) {
  mpi::check(Weft_MPI_extract(c.get(), nullptr, nullptr, u.get(), indices.get(), nullptr));
}

void reduce_rows(const Spread& c, const Monoid& add, const Spread& a) {
  mpi::check(Weft_MPI_reduce_rows(c.get(), nullptr, nullptr, add.get(), a.get(), reading(a)));
}

// `type` is the monoid's.
Output<uint8_t> reduce_all(const Type& type, const Monoid& add, const Spread& a) {
  const std::shared_ptr<uint8_t[]> sum(new uint8_t[size_of(type.get())]);
  mpi::check(Weft_MPI_reduce(sum.get(), nullptr, add.get(), a.get(), nullptr));
  return shared_array(sum.get(), size_of(type.get()), sum);
}

}  // namespace

void bind_spread_operations(nb::module_& module) {
  module.def("multiply", multiply, WithoutGil());
  module.def("intersect", with_pair<Weft_MPI_eWiseMult>, WithoutGil());
  module.def("unite", with_pair<Weft_MPI_eWiseAdd>, WithoutGil());
  module.def("unite_filled", unite_filled, WithoutGil());
  module.def("apply_unary", apply_unary, WithoutGil());
  module.def("apply_binary", with_scalar<BinaryOp, Weft_MPI_apply_BinaryOp2nd>, WithoutGil());
  module.def("apply_indexed", with_scalar<IndexOp, Weft_MPI_apply_IndexOp>, WithoutGil());
  module.def("select", with_scalar<IndexOp, Weft_MPI_select>, WithoutGil());
  module.def("assign", assign, WithoutGil());
  module.def("fill", fill, WithoutGil());
  module.def("extract", extract, WithoutGil());
  module.def("reduce_rows", reduce_rows, WithoutGil());
  module.def("reduce_all", reduce_all, WithoutGil());
}
