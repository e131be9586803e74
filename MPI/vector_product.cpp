// Products with a vector, and sums. A rank works on its own block of the matrix, which never moves, even if the call
// transposes it. The partial sums go to the ranks that own them and are added there, in the order of the ranks. So
// there is no MPI_Op, any type will do, and a result is the same in every run.
#include <cstring>

#include "halo.hpp"
#include "operation.hpp"

namespace weft::mpi {
namespace {

// One dimension of a matrix.
struct Side {
  const Team& team;  // the ranks that have its pieces of a vector
  Index size;
  Axis axis;

  Shape vector() const { return {.rows = size, .columns = 1, .is_vector = true}; }
};

Side side_of(const Grid& grid, const Part& a, bool is_rows) {
  if (is_rows) return {grid.row, a.shape.rows, grid.own_rows(a.shape.rows)};
  return {grid.column, a.shape.columns, grid.own_columns(a.shape.columns)};
}

Block add_up(std::span<const Block> parts, GrB_BinaryOp add) {
  Block sum = parts[0];
  for (const Block& part : parts.subspan(1)) {
    check(GrB_Matrix_eWiseAdd_BinaryOp(sum.get(), nullptr, nullptr, add, sum.get(), part.get(), nullptr));
  }
  return sum;
}

Output partial_sums(const Side& side, const Sums& sums) {
  return {new_block(sums.type, side.axis.size(), 1), column_with(side.axis)};
}

void write_team_sum(Operation& own, const Side& side, const Sums& sums, const Block& partial) {
  const Index one[] = {1};
  own.write(add_up(exchange(own.call, side.team, split(partial, side.axis.lengths(), one), sums.type), sums.add));
}

// Writes the sum over the team of what `local` gives along this side.
void write_sums(Operation& own, const Side& side, const Sums& sums, const LocalOperation& local,
                std::span<const Block> inputs, std::span<const Axes> axes = {}) {
  if (side.team.size == 1) return own.write(local, inputs, axes);
  write_team_sum(own, side, sums, run_locally(partial_sums(side, sums), local, inputs, axes));
}

Block multiply_with_halo(const Halo& halo, const Block& fetched, const Block& u, Output output, const Sums& sums,
                         const LocalOperation& local) {
  const Block near[] = {halo.near, u}, far[] = {halo.far, fetched};
  run_locally(output, local, near, {});
  output.how.accumulator = sums.add;
  return fetched ? run_locally(output, local, far, {}) : output.block;
}

// `along_rows`: the result has an entry for each row of A as it is stored. `local` takes the blocks of A and u.
void multiply(Operation& own, GrB_Semiring semiring, Object* matrix, Object* vector, bool along_rows,
              const LocalOperation& local) {
  Call& call = own.call;
  const bool is_positional = needs_global_indices(call, GrB_Semiring_get_INT32, semiring, "the semiring");
  Object& a = call.use(matrix, "A");
  const Part& u = call.use(vector, "u");
  require_matrix(a, "A");
  const Side inner = side_of(call.grid(), a, !along_rows), outer = side_of(call.grid(), a, along_rows);
  if (u.shape != inner.vector())
    fail(GrB_DIMENSION_MISMATCH, "u is {}, but the product needs {}", u.shape.text(), inner.vector().text());
  own.require_shape(outer.vector());
  const Sums sums = sums_of(semiring);

  // One product never pays for a halo.
  VectorProducts products = a.products[along_rows];
  if (call.grid().options.contiguous && inner.team.size > 1 && !is_positional && products.made < 2 &&
      ++products.made == 2) {
    products.halo = Halo::find(call, inner.team, a.block, inner.axis, /*inner_is_rows=*/!along_rows);
  }
  if (products.halo && !is_positional) {
    const Block fetched = products.halo->fetch(call, inner.team, u.block);
    write_team_sum(own, outer, sums,
                   multiply_with_halo(*products.halo, fetched, u.block, partial_sums(outer, sums), sums, local));
  } else {
    const Block inputs[] = {a.block, join(gather_all(call, inner.team, u.block), 1)};
    std::vector<Axes> axes;
    if (is_positional) axes = {axes_of(call.grid(), a.shape), column_with(inner.axis)};
    write_sums(own, outer, sums, local, inputs, axes);
  }
  a.products[along_rows] = std::move(products);
}

}  // namespace
}  // namespace weft::mpi

using namespace weft;
using namespace weft::mpi;

GrB_Info Weft_MPI_mxv(Weft_MPI_Vector w, Weft_MPI_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring,
                      Weft_MPI_Matrix A, Weft_MPI_Vector u, GrB_Descriptor desc) {
  return operation(__func__, {w, mask, accum, desc}, {A, u}, [&](Operation& own) {
    multiply(own, semiring, A, u, !own.transposes_first, [&](const LocalCall& to, std::span<const Block> in) {
      return GrB_mxv(detail::as_vector(to.output), detail::as_vector(to.mask), to.accumulator, semiring, in[0].get(),
                     as_vector(in[1]), to.descriptor(own.transposes_first));
    });
  });
}

GrB_Info Weft_MPI_vxm(Weft_MPI_Vector w, Weft_MPI_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring,
                      Weft_MPI_Vector u, Weft_MPI_Matrix A, GrB_Descriptor desc) {
  return operation(__func__, {w, mask, accum, desc}, {A, u}, [&](Operation& own) {
    multiply(own, semiring, A, u, own.transposes_second, [&](const LocalCall& to, std::span<const Block> in) {
      return GrB_vxm(detail::as_vector(to.output), detail::as_vector(to.mask), to.accumulator, semiring,
                     as_vector(in[1]), in[0].get(), to.descriptor(false, own.transposes_second));
    });
  });
}

GrB_Info Weft_MPI_reduce_rows(Weft_MPI_Vector w, Weft_MPI_Vector mask, GrB_BinaryOp accum, GrB_Monoid monoid,
                              Weft_MPI_Matrix A, GrB_Descriptor desc) {
  return operation(__func__, {w, mask, accum, desc}, {A}, [&](Operation& own) {
    const Part& a = own.call.use(A, "A");
    require_matrix(a, "A");
    const auto reduce = [&](const LocalCall& to, std::span<const Block> in) {
      return GrB_Matrix_reduce_Monoid(detail::as_vector(to.output), detail::as_vector(to.mask), to.accumulator, monoid,
                                      in[0].get(), to.descriptor(own.transposes_first));
    };
    const Side side = side_of(own.call.grid(), a, !own.transposes_first);
    own.require_shape(side.vector());
    write_sums(own, side, sums_of(monoid), reduce, {&a.block, 1});
  });
}

GrB_Info Weft_MPI_reduce(void* sum, GrB_BinaryOp accum, GrB_Monoid monoid, Weft_MPI_Matrix A, GrB_Descriptor /*desc*/) {
  return collective(__func__, {A}, [&](Call& call) {
    const Part& a = call.use(A, "A");
    const Sums sums = sums_of(monoid);
    char* result = &required(static_cast<char*>(sum), "sum");
    const size_t size = size_of(sums.type);
    const Block own = new_block(sums.type, 1, 1);
    check(GrB_Matrix_reduce_Monoid_Scalar(reinterpret_cast<GrB_Scalar>(own.get()), nullptr, monoid, a.block.get(),
                                          nullptr));
    Block total = add_up(gather_all(call, call.grid().all, own), sums.add);

    Tuples one{.type = sums.type, .rows = {0}, .columns = {0}, .values = std::vector<char>(size)};
    if (entries_of(total) == 0) {
      check(GxB_Monoid_identity(one.values.data(), monoid));
      total = build(one, 1, 1);
    }
    if (accum) std::memcpy(one.values.data(), result, size);
    const Block written = build(one, 1, 1);
    check(GrB_transpose(written.get(), nullptr, accum, total.get(), nullptr));
    one = tuples_of(written);
    call.agree();
    std::memcpy(result, one.values.data(), size);
  });
}
