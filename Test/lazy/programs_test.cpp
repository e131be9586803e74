// Seeded random programs give the same bits whether or not their calls are deferred and fused.
#include "lazy/support.hpp"
#include "model/run.hpp"
#include "support/allocator.hpp"

namespace test {
namespace {

class Program {
 public:
  // `narrow` keeps to few types and operators, so that few kernels but the fused ones need compiling.
  Program(uint64_t seed, bool narrow) : random_(seed), narrow_(narrow) {
    on_vectors_ = random_.percent(70);
    a_ = random_matrix(random_, kLength, random_.one_of({0, 1, 1}), random_.one_of({2, 9, 9, 90}));
    const int form = random_.one_of({GxB_SPARSE, GxB_HYPERSPARSE, GxB_BITMAP});
    if (!on_vectors_) a_ = random_matrix(random_, 200, 0, 12);
    if (!on_vectors_) OK(GrB_Matrix_set_INT32(a_, form, GxB_SPARSITY_CONTROL));
    for (Matrix& object : objects_) renew(object);
  }

  // Returns all that the program has read.
  std::string run(int calls) {
    for (int call = 0; call < calls; call++) step();
    for (const Matrix& object : objects_) retry([&] { seen_ += snapshot(object); });
    return seen_;
  }

  bool fails_allocations = false;  // in each call, until it has had enough
  int refusals = 0;

 private:
  GrB_Matrix any() { return objects_[random_.below(std::size(objects_))]; }
  double scalar() { return random_.one_of({0.0, 0.5, -1.25, 3.0}); }
  GrB_BinaryOp binary() {
    if (narrow_ || random_.percent(70))
      return random_.one_of({GrB_PLUS_FP64, GrB_TIMES_FP64, GrB_MINUS_FP64, GrB_MIN_FP64});
    return random_.one_of(
        {GrB_DIV_FP32, GrB_LT_FP64, GrB_FIRST_FP64, GrB_SECOND_FP64, GrB_ONEB_FP64, GrB_PLUS_INT32, GrB_LOR});
  }

  void renew(Matrix& object) {
    GrB_Type type = narrow_ ? GrB_FP64 : random_.one_of({GrB_FP64, GrB_FP64, GrB_FP32, GrB_INT32, GrB_BOOL});
    if (on_vectors_) {
      OK(GrB_Matrix_dup(object.out(), as_matrix(random_vector(random_, type))));
      return;
    }
    object = matrix_of(type, 200, 200);
    if (random_.percent(80)) OK(GrB_Matrix_set_INT32(object, property(a_, GxB_SPARSITY_STATUS), GxB_SPARSITY_CONTROL));
    OK(GrB_Matrix_apply_BinaryOp2nd_FP64(object, nullptr, nullptr, GrB_PLUS_FP64, a_, random_.fraction(), nullptr));
  }

  // A call that is refused memory is made again, and must count once.
  void retry(const std::function<void()>& body) {
    for (long successes = 0; fails_allocations; successes++) {
      try {
        const FailingAllocations failing(successes);
        return body();
      } catch (const std::runtime_error& error) {
        if (!std::string(error.what()).ends_with(std::to_string(GrB_OUT_OF_MEMORY))) throw;
        refusals++;
      }
    }
    body();
  }

  void write() {
    GrB_Matrix c = any(), x = random_.percent(50) ? c : any(), y = any(), mask = random_.percent(12) ? any() : nullptr;
    GrB_BinaryOp accum = random_.percent(25) ? binary() : nullptr,
                 op = !narrow_ && random_.percent(4) ? GxB_FIRSTI_INT64 : binary();
    GrB_Descriptor desc =
        mask ? random_.one_of<GrB_Descriptor>({nullptr, nullptr, GrB_DESC_C, GrB_DESC_S, GrB_DESC_R}) : nullptr;
    const GrB_Index rows = on_vectors_ ? kLength : 200, columns = on_vectors_ ? 1 : 200;
    const double s = scalar();
    GrB_UnaryOp unary = random_.one_of({GrB_ABS_FP64, GrB_AINV_FP64, GrB_IDENTITY_FP64});
    GrB_IndexUnaryOp selector = random_.percent(30) ? random_.one_of({GrB_VALUEGT_FP64, GrB_ROWLE}) : nullptr;
    const double thunk = s * 50 * random_.below(2);
    const uint64_t kind = random_.below(on_vectors_ ? 16 : 13);
    retry([&] {
      switch (kind) {
        case 0:
        case 1:
        case 2: return OK(GrB_Matrix_eWiseMult_BinaryOp(c, mask, accum, op, x, y, desc));
        case 3:
        case 4:
        case 5: return OK(GrB_Matrix_eWiseAdd_BinaryOp(c, mask, accum, op, x, y, desc));
        case 6:
        case 7: return OK(GrB_Matrix_apply_BinaryOp2nd_FP64(c, mask, accum, op, x, s, desc));
        case 8: return OK(GrB_Matrix_apply_BinaryOp1st_FP64(c, mask, accum, op, s, x, desc));
        case 9:
        case 10: return OK(GrB_Matrix_apply(c, mask, accum, unary, x, desc));
        case 11: return OK(GrB_Matrix_assign(c, mask, accum, y, GrB_ALL, rows, GrB_ALL, columns, desc));
        case 12:
          if (!selector) return OK(GrB_Matrix_apply_BinaryOp1st_FP64(c, mask, accum, op, s, y, desc));
          return OK(GrB_Matrix_select_FP64(c, mask, accum, selector, x, thunk, desc));
        case 13: return OK(GrB_Matrix_assign_FP64(c, mask, accum, s, GrB_ALL, rows, GrB_ALL, columns, desc));
        default: return OK(GrB_mxm(c, nullptr, accum, GrB_PLUS_TIMES_SEMIRING_FP64, a_, y, nullptr));
      }
    });
    // A call that lacks only the memory for C's best form succeeds without it.
    if (!is_deferred(c)) OK(GrB_Matrix_set_INT32(c, property(c, GxB_SPARSITY_CONTROL), GxB_SPARSITY_CONTROL));
  }

  void step() {
    if (random_.percent(78)) return write();
    Matrix& object = objects_[random_.below(std::size(objects_))];
    double value = 0;
    switch (random_.below(8)) {
      case 0: return renew(object);
      case 1: return OK(GrB_Matrix_setElement_FP64(object, scalar(), random_.below(200), 0));
      case 2: return retry([&] { seen_ += snapshot(object); });
      case 3: return retry([&] { seen_ += std::to_string(count_of(object)); });
      default: {
        GrB_Monoid monoid = random_.percent(80) ? GrB_PLUS_MONOID_FP64 : GrB_MAX_MONOID_FP64;
        retry([&] { value = sum_of(object, monoid); });
        value = std::isnan(value) ? NAN : value;
        seen_.append(reinterpret_cast<const char*>(&value), sizeof value);
      }
    }
  }

  model::Random random_;
  bool narrow_, on_vectors_;
  Matrix a_, objects_[4];
  std::string seen_;
};

constexpr int kCalls = 30;

std::string unfused(uint64_t seed, bool narrow) {
  const ScopedSetting fuse(Weft_FUSE, 0), control(GxB_JIT_C_CONTROL, GxB_JIT_PAUSE);
  const uint64_t before = launches().fused;
  std::string seen = Program(seed, narrow).run(kCalls);
  EXPECT_EQ(launches().fused, before);
  return seen;
}

// Returns how many calls were refused memory.
int compare(int programs, bool narrow, int percent_failing) {
  int refusals = 0;
  model::for_each_seed(programs, [&](uint64_t seed) {
    const LargeCalls large(std::array{1, 2, 7, 64}[seed % 16 == 0 ? 3 : seed % 3]);
    Program program(seed, narrow);
    program.fails_allocations = model::Random(~seed).percent(percent_failing);
    const std::string expected = unfused(seed, narrow);
    // The first run loads the kernels, which one that is short of memory would do without.
    const bool same = Program(seed, narrow).run(kCalls) == expected &&
                      (!program.fails_allocations || program.run(kCalls) == expected);
    refusals += program.refusals;
    return same ? "" : "the results differ";
  });
  return refusals;
}

TEST(DeferredPrograms, GiveTheSameBitsWithNoCompiler) {
  const GenericKernels generic;
  const Trace trace;
  EXPECT_GT(compare(240, false, 25), 0);
  EXPECT_TRUE(Trace::has("cut=control-off"));
}

TEST(FusedPrograms, GiveTheSameBits) {
  const ScopedSetting policy(Weft_COMPILE, Weft_COMPILE_NOW);
  const uint64_t before = launches().fused;
  EXPECT_GT(compare(10, true, 100), 0);
  EXPECT_GT(launches().fused, before + 4);
}

TEST(FusedPrograms, GiveTheSameBitsThroughCasts) {
  const ScopedSetting policy(Weft_COMPILE, Weft_COMPILE_NOW);
  const uint64_t before = launches().fused;
  compare(5, false, 0);
  EXPECT_GT(launches().fused, before);
}

}  // namespace
}  // namespace test
