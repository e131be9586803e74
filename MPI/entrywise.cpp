// The operations in which an entry of the result depends only on entries in the same place, and so on one rank.
#include "operation.hpp"

using namespace weft;
using namespace weft::mpi;

namespace {

using Inputs = std::span<const Block>;

void write_in_place(Operation& own, bool is_positional, std::initializer_list<Part> parts,
                    const LocalOperation& local) {
  std::vector<Block> blocks;
  std::vector<Axes> axes;
  for (const Part& part : parts) {
    own.require_shape(part.shape);
    blocks.push_back(part.block);
    if (is_positional) axes.push_back(axes_of(own.call.grid(), part.shape));
  }
  own.write(local, blocks, axes);
}

template <class Function>
GrB_Info with_pair(const char* function, const Target& target, GrB_BinaryOp op, Object* a, Object* b,
                   const Function& combine) {
  return operation(function, target, {a, b}, [&](Operation& own) {
    const bool is_positional = needs_global_indices(own.call, GrB_BinaryOp_get_INT32, op);
    write_in_place(own, is_positional,
                   {own.input(a, "A", own.transposes_first), own.input(b, "B", own.transposes_second)},
                   [&](const LocalCall& to, Inputs in) {
                     return combine(to.output, to.mask, to.accumulator, op, in[0].get(), in[1].get(), to.descriptor());
                   });
  });
}

// For a function that takes an operator, A and a scalar.
template <class Op, class Function>
GrB_Info with_scalar(const char* function, const Target& target, GrB_Info (*get)(Op, int32_t*, int), Op op, Object* a,
                     GrB_Scalar y, const Function& map) {
  return operation(function, target, {a}, [&](Operation& own) {
    const bool is_positional = needs_global_indices(own.call, get, op);
    write_in_place(own, is_positional, {own.input(a, "A", own.transposes_first)}, [&](const LocalCall& to, Inputs in) {
      return map(to.output, to.mask, to.accumulator, op, in[0].get(), y, to.descriptor());
    });
  });
}

void write_copy(Operation& own, const Part& a) {
  own.require_shape(a.shape);
  own.write(a.block);
}

}  // namespace

GrB_Info Weft_MPI_eWiseAdd(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_BinaryOp op, Weft_MPI_Matrix A,
                           Weft_MPI_Matrix B, GrB_Descriptor desc) {
  return with_pair(__func__, {C, M, accum, desc}, op, A, B, GrB_Matrix_eWiseAdd_BinaryOp);
}

GrB_Info Weft_MPI_eWiseMult(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_BinaryOp op,
                            Weft_MPI_Matrix A, Weft_MPI_Matrix B, GrB_Descriptor desc) {
  return with_pair(__func__, {C, M, accum, desc}, op, A, B, GrB_Matrix_eWiseMult_BinaryOp);
}

GrB_Info Weft_MPI_eWiseUnion(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_BinaryOp op,
                             Weft_MPI_Matrix A, GrB_Scalar alpha, Weft_MPI_Matrix B, GrB_Scalar beta,
                             GrB_Descriptor desc) {
  const auto unite = [&](GrB_Matrix c, GrB_Matrix mask, GrB_BinaryOp add, GrB_BinaryOp f, GrB_Matrix a, GrB_Matrix b,
                         GrB_Descriptor flags) {
    return GxB_Matrix_eWiseUnion(c, mask, add, f, a, alpha, b, beta, flags);
  };
  return with_pair(__func__, {C, M, accum, desc}, op, A, B, unite);
}

GrB_Info Weft_MPI_apply(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_UnaryOp op, Weft_MPI_Matrix A,
                        GrB_Descriptor desc) {
  const auto apply = [](GrB_Matrix c, GrB_Matrix mask, GrB_BinaryOp add, GrB_UnaryOp f, GrB_Matrix a,
                        GrB_Scalar /*none*/,
                        GrB_Descriptor flags) { return GrB_Matrix_apply(c, mask, add, f, a, flags); };
  return with_scalar(__func__, {C, M, accum, desc}, GrB_UnaryOp_get_INT32, op, A, nullptr, apply);
}

// Here A is the second input.
GrB_Info Weft_MPI_apply_BinaryOp1st(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_BinaryOp op,
                                    GrB_Scalar x, Weft_MPI_Matrix A, GrB_Descriptor desc) {
  return operation(__func__, {C, M, accum, desc}, {A}, [&](Operation& own) {
    const bool is_positional = needs_global_indices(own.call, GrB_BinaryOp_get_INT32, op);
    write_in_place(own, is_positional, {own.input(A, "A", own.transposes_second)}, [&](const LocalCall& to, Inputs in) {
      return GrB_Matrix_apply_BinaryOp1st_Scalar(to.output, to.mask, to.accumulator, op, x, in[0].get(),
                                                 to.descriptor());
    });
  });
}

GrB_Info Weft_MPI_apply_BinaryOp2nd(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_BinaryOp op,
                                    Weft_MPI_Matrix A, GrB_Scalar y, GrB_Descriptor desc) {
  return with_scalar(__func__, {C, M, accum, desc}, GrB_BinaryOp_get_INT32, op, A, y,
                     GrB_Matrix_apply_BinaryOp2nd_Scalar);
}

GrB_Info Weft_MPI_apply_IndexOp(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                Weft_MPI_Matrix A, GrB_Scalar y, GrB_Descriptor desc) {
  return with_scalar(__func__, {C, M, accum, desc}, GrB_IndexUnaryOp_get_INT32, op, A, y,
                     GrB_Matrix_apply_IndexOp_Scalar);
}

GrB_Info Weft_MPI_select(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                         Weft_MPI_Matrix A, GrB_Scalar y, GrB_Descriptor desc) {
  return with_scalar(__func__, {C, M, accum, desc}, GrB_IndexUnaryOp_get_INT32, op, A, y, GrB_Matrix_select_Scalar);
}

GrB_Info Weft_MPI_transpose(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, Weft_MPI_Matrix A,
                            GrB_Descriptor desc) {
  return operation(__func__, {C, M, accum, desc}, {A}, [&](Operation& own) {
    require_matrix(required(A, "A"), "A");
    write_copy(own, own.input(A, "A", !own.transposes_first));
  });
}

GrB_Info Weft_MPI_assign(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, Weft_MPI_Matrix A,
                         GrB_Descriptor desc) {
  return operation(__func__, {C, M, accum, desc}, {A},
                   [&](Operation& own) { write_copy(own, own.input(A, "A", own.transposes_first)); });
}

GrB_Info Weft_MPI_assign_Scalar(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_Scalar x,
                                GrB_Descriptor desc) {
  return operation(__func__, {C, M, accum, desc}, {}, [&](Operation& own) {
    const auto fill = [&](const LocalCall& to, Inputs /*none*/) {
      return GrB_Matrix_assign_Scalar(to.output, to.mask, to.accumulator, x, GrB_ALL, rows_of(own.c.block), GrB_ALL,
                                      columns_of(own.c.block), to.descriptor());
    };
    own.write(fill, {});
  });
}
