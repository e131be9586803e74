#include "mpi/programs.hpp"

namespace test {

// The arguments that every call has, for each of its two forms.
#define SPREAD c_->spread, mask_->spread, accum_
#define PLAIN c_->plain, mask_->plain, accum_
#define PLAIN_VECTORS c_->vector(), mask_->vector(), accum_

Program::Program(Weft_MPI_Grid grid, const PairAlgebra& pairs, uint64_t seed, bool small)
    : grid_(grid),
      pairs_(pairs),
      random_(seed),
      small_(small),
      on_pairs_(chance(4)),
      first_turned_(chance(3)),
      second_turned_(chance(3)) {
  const int kind = static_cast<int>(seed % kKinds);
  if (kind < 4) {
    draw_product(kind);
  } else if (kind < 7) {
    draw_pair(kind - 4);
  } else if (kind < 11) {
    draw_map(kind - 7);
  } else {
    draw_other(kind - 11);
  }
}

GrB_Index Program::dimension() {
  return small_ ? 7 : pick<GrB_Index>({0, 1, 2, 5, 9, 9, 23, 23, 40, GrB_Index{1} << 40, (GrB_Index{1} << 40) + 5});
}

GrB_Type Program::some_type() { return on_pairs_ ? pairs_.type : pick({GrB_INT64, GrB_INT64, GrB_FP64, GrB_BOOL}); }

Twin& Program::input(GrB_Index rows, GrB_Index columns, bool transposed) {
  if (transposed && columns != kVector) std::swap(rows, columns);
  if (rows == rows_ && columns == columns_ && chance(5)) return *c_;
  const GrB_Type type = some_type();
  return twins.emplace_back(random_twin(random_, grid_, type, rows, columns, pick({0.0, 0.03, 0.3, 0.3, 1.0})));
}

void Program::draw_output(GrB_Index rows, GrB_Index columns) {
  rows_ = rows;
  columns_ = columns;
  const GrB_Type type = some_type();
  c_ = &twins.emplace_back(random_twin(random_, grid_, type, rows, columns, pick({0.0, 0.3, 1.0})));
  mask_ = chance(2) ? &no_mask_ : &twins.emplace_back(random_twin(random_, grid_, GrB_INT64, rows, columns, 0.5));
  if (chance(2)) accum_ = on_pairs_ ? pairs_.times : GrB_MINUS_INT64;
  OK(GrB_Descriptor_new(descriptor_.out()));
  const auto set = [&](bool wanted, int field, int value) {
    if (wanted) OK(GrB_Descriptor_set_INT32(descriptor_, value, field));
  };
  set(first_turned_, GrB_INP0, GrB_TRAN);
  set(second_turned_, GrB_INP1, GrB_TRAN);
  set(chance(3), GrB_OUTP, GrB_REPLACE);
  set(chance(3), GrB_MASK, GrB_STRUCTURE);
  set(chance(mask_ == &no_mask_ ? 20 : 3), GrB_MASK, GrB_COMP);
}

GrB_Scalar Program::scalar() {
  Scalar& made = scalars_.emplace_back();
  Pair value = {static_cast<int64_t>(random_() % 4), 2};
  OK(GrB_Scalar_new(made.out(), on_pairs_ ? pairs_.type : GrB_INT64));
  OK(on_pairs_ ? GrB_Scalar_setElement_UDT(made, &value) : GrB_Scalar_setElement_INT64(made, value.first));
  return made;
}

GrB_BinaryOp Program::binary() {
  return on_pairs_ ? pairs_.times : pick({GrB_MINUS_INT64, GrB_TIMES_FP64, GxB_FIRSTI_INT64, GxB_SECONDJ1_INT64});
}

GrB_Semiring Program::semiring() {
  if (on_pairs_) return pairs_.ring;
  return pick({GrB_PLUS_TIMES_SEMIRING_FP64, GxB_PLUS_MINUS_INT64, GrB_LOR_LAND_SEMIRING_BOOL, GxB_MIN_SECONDI_INT64,
               GxB_PLUS_FIRSTI_INT64, GxB_MAX_SECONDJ_INT64});
}

GrB_Monoid Program::monoid() { return on_pairs_ ? pairs_.sum : pick({GrB_PLUS_MONOID_INT64, GrB_MIN_MONOID_INT64}); }

void Program::draw_product(int kind) {
  const GrB_Index m = dimension(), inner = dimension(), n = dimension();
  const GrB_Semiring ring = semiring();
  draw_output(m, kind < 2 ? n : kVector);
  if (kind < 2) {
    name = "mxm";
    const Twin &a = input(m, inner, first_turned_), &b = input(inner, n, second_turned_);
    spread = [this, ring, &a, &b] { return Weft_MPI_mxm(SPREAD, ring, a.spread, b.spread, descriptor_); };
    plain = [this, ring, &a, &b] { return GrB_mxm(PLAIN, ring, a.plain, b.plain, descriptor_); };
  } else if (kind == 2) {
    name = "mxv";
    const Twin &a = input(m, inner, first_turned_), &u = input(inner, kVector);
    spread = [this, ring, &a, &u] { return Weft_MPI_mxv(SPREAD, ring, a.spread, u.spread, descriptor_); };
    plain = [this, ring, &a, &u] { return GrB_mxv(PLAIN_VECTORS, ring, a.plain, u.vector(), descriptor_); };
  } else {
    name = "vxm";
    const Twin &a = input(inner, m, second_turned_), &u = input(inner, kVector);
    spread = [this, ring, &a, &u] { return Weft_MPI_vxm(SPREAD, ring, u.spread, a.spread, descriptor_); };
    plain = [this, ring, &a, &u] { return GrB_vxm(PLAIN_VECTORS, ring, u.vector(), a.plain, descriptor_); };
  }
}

void Program::draw_pair(int kind) {
  const GrB_Index m = dimension(), n = chance(3) ? kVector : dimension();
  if (n == kVector) first_turned_ = second_turned_ = false;
  draw_output(m, n);
  const Twin &a = input(m, n, first_turned_), &b = input(m, n, second_turned_);
  const GrB_BinaryOp op = binary();
  const GrB_Scalar x = scalar(), y = scalar();
  name = "element-wise " + std::to_string(kind);
  spread = [=, this, &a, &b] {
    if (kind == 2) return Weft_MPI_eWiseUnion(SPREAD, op, a.spread, x, b.spread, y, descriptor_);
    return (kind ? Weft_MPI_eWiseMult : Weft_MPI_eWiseAdd)(SPREAD, op, a.spread, b.spread, descriptor_);
  };
  plain = [=, this, &a, &b] {
    if (kind == 2) return GxB_Matrix_eWiseUnion(PLAIN, op, a.plain, x, b.plain, y, descriptor_);
    return (kind ? GrB_Matrix_eWiseMult_BinaryOp : GrB_Matrix_eWiseAdd_BinaryOp)(PLAIN, op, a.plain, b.plain,
                                                                                 descriptor_);
  };
}

void Program::draw_map(int kind) {
  const GrB_Index m = dimension(), n = chance(3) ? kVector : dimension();
  if (n == kVector) first_turned_ = second_turned_ = false;
  on_pairs_ &= kind == 1;
  draw_output(m, n);
  const bool binds_first = kind == 1 && chance(2);
  const Twin& a = input(m, n, binds_first ? second_turned_ : first_turned_);
  const GrB_Scalar y = scalar();
  const GrB_BinaryOp op = binary();
  const GrB_UnaryOp unary = pick({GrB_AINV_INT64, GxB_POSITIONI_INT64, GxB_POSITIONJ1_INT64});
  const GrB_IndexUnaryOp indexed = kind == 2 ? pick({GrB_ROWINDEX_INT64, GrB_DIAGINDEX_INT64, GrB_VALUEGT_INT64})
                                             : pick({GrB_TRIL, GrB_OFFDIAG, GrB_ROWGT, GrB_VALUEGE_INT64});
  name = "apply or select " + std::to_string(kind);
  spread = [=, this, &a] {
    if (kind == 0) return Weft_MPI_apply(SPREAD, unary, a.spread, descriptor_);
    if (binds_first) return Weft_MPI_apply_BinaryOp1st(SPREAD, op, y, a.spread, descriptor_);
    if (kind == 1) return Weft_MPI_apply_BinaryOp2nd(SPREAD, op, a.spread, y, descriptor_);
    return (kind == 2 ? Weft_MPI_apply_IndexOp : Weft_MPI_select)(SPREAD, indexed, a.spread, y, descriptor_);
  };
  plain = [=, this, &a] {
    if (kind == 0) return GrB_Matrix_apply(PLAIN, unary, a.plain, descriptor_);
    if (binds_first) return GrB_Matrix_apply_BinaryOp1st_Scalar(PLAIN, op, y, a.plain, descriptor_);
    if (kind == 1) return GrB_Matrix_apply_BinaryOp2nd_Scalar(PLAIN, op, a.plain, y, descriptor_);
    return (kind == 2 ? GrB_Matrix_apply_IndexOp_Scalar : GrB_Matrix_select_Scalar)(PLAIN, indexed, a.plain, y,
                                                                                    descriptor_);
  };
}

void Program::draw_other(int kind) {
  GrB_Index m = dimension(), n = dimension();
  if (kind == 0) {
    name = "reduce rows";
    draw_output(m, kVector);
    const Twin& a = input(m, n, first_turned_);
    const GrB_Monoid add = monoid();
    spread = [this, add, &a] { return Weft_MPI_reduce_rows(SPREAD, add, a.spread, descriptor_); };
    plain = [this, add, &a] { return GrB_Matrix_reduce_Monoid(PLAIN_VECTORS, add, a.plain, descriptor_); };
  } else if (kind == 1) {
    const bool turns = chance(2);
    name = turns ? "transpose" : "assign";
    draw_output(m, n);
    const Twin& a = input(m, n, turns != first_turned_);
    spread = [=, this, &a] { return (turns ? Weft_MPI_transpose : Weft_MPI_assign)(SPREAD, a.spread, descriptor_); };
    plain = [=, this, &a] {
      return turns ? GrB_transpose(PLAIN, a.plain, descriptor_)
                   : GrB_Matrix_assign(PLAIN, a.plain, GrB_ALL, m, GrB_ALL, n, descriptor_);
    };
  } else if (kind == 2) {
    name = "assign a scalar";
    m %= 50;
    n %= 50;
    draw_output(m, n == 1 ? kVector : n);
    const GrB_Scalar x = scalar();
    spread = [=, this] { return Weft_MPI_assign_Scalar(SPREAD, x, descriptor_); };
    plain = [=, this] { return GrB_Matrix_assign_Scalar(PLAIN, x, GrB_ALL, m, GrB_ALL, n, descriptor_); };
  } else {
    name = "extract";
    m %= 50;
    n = std::max<GrB_Index>(n, 1);
    draw_output(m, kVector);
    const Twin& u = input(n, kVector);
    const Twin& list = twins.emplace_back(
        random_twin(random_, grid_, GrB_INT64, m, kVector, 1, n > 50 ? int64_t(n) - 2 : 0, n > 50 ? 2 : n));
    spread = [this, &u, &list] { return Weft_MPI_extract(SPREAD, u.spread, list.spread, descriptor_); };
    plain = [this, m, &u, &list] {
      std::vector<GrB_Index> indices(m + 1);
      GrB_Index count = m;
      OK(GrB_Vector_extractTuples_UINT64(nullptr, indices.data(), &count, list.vector()));
      return GrB_Vector_extract(PLAIN_VECTORS, u.vector(), indices.data(), m, descriptor_);
    };
  }
}

Grid random_grid(uint64_t seed) {
  std::mt19937_64 random(seed);
  Weft_MPI_Options options = {.rows = static_cast<int>(random() % (ranks() + 1)), .contiguous = random() % 2 == 0};
  while (options.rows > 0 && ranks() % options.rows != 0) options.rows--;
  if (random() % 2) options.batch_bytes = 3000;
  if (random() % 2) options.message_bytes = 200;
  Grid grid;
  OK(Weft_MPI_Grid_new(grid.out(), MPI_COMM_WORLD, &options));
  return grid;
}

}  // namespace test
