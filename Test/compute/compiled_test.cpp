// A sample of the random cases on compiled kernels. Each new kernel costs a run of the compiler.
#include "lazy/support.hpp"
#include "model/run.hpp"

namespace model {
namespace {

using Compiled = PerOperation;

// Operations that always pass values through an operator.
const std::vector<Operation> kArithmetic = {{"mxm", draw_mxm},
                                            {"mxv", draw_mxv},
                                            {"vxm", draw_vxm},
                                            {"reduce_rows", draw_reduce_rows},
                                            {"reduce_all", draw_reduce_all},
                                            {"ewise_add", draw_ewise_add}};

TEST_P(Compiled, AgreesWithTheModel) {
  const test::CompiledKernels compiled;
  const uint64_t before = test::specialised_launches();
  const auto check_a_sample = [] { check_programs({GetParam()}, 2 * GetParam().weight, {.compiler = true}); };
  check_a_sample();
  if (GetParam().weight <= 1) return;
  // A sample that WEFT_TEST_SCALE has made small may have no call that needs a kernel.
  for (int more = 0; more < 20 && test::specialised_launches() == before; more++) check_a_sample();
  EXPECT_GT(test::specialised_launches(), before);
}

INSTANTIATE_TEST_SUITE_P(, Compiled, testing::ValuesIn(kOperations), testing::PrintToStringParamName());

// The bytes of one call's results. Only the call itself runs under `Kernels`.
template <class Kernels>
std::string result_bytes(uint64_t seed, std::string& description) {
  const test::ScopedSetting generic_set_up(GxB_JIT_C_CONTROL, GxB_JIT_PAUSE);
  Program program(seed, {.inexact = true});
  if (!program.prepare(program.random.one_of(kArithmetic)) || program.has_choice()) return "";
  description = program.description();
  {
    const Kernels kernels;
    OK(program.call());
  }
  std::string bytes;
  for (const Matrix& result : program.results()) {
    for (const auto& entry : result.cells) bytes.append(std::begin(entry.second.bytes), std::end(entry.second.bytes));
  }
  return bytes;
}

TEST(CompiledAndGeneric, GiveTheSameBitsWhenSumsRound) {
  const uint64_t before = test::specialised_launches();
  for_each_seed(50, [](uint64_t seed) {
    std::string description;
    const bool same =
        result_bytes<test::GenericKernels>(seed, description) == result_bytes<test::CompiledKernels>(seed, description);
    return same ? "" : description + "the results differ";
  });
  EXPECT_GT(test::specialised_launches(), before);
}

// The random cases are too small to reach the loops that a compiler unrolls and vectorises, and might get wrong.
TEST(CompiledAndGeneric, GiveTheSameBitsOnLongAndOnEqualRows) {
  constexpr GrB_Index kSize = 400, kWidth = 37;
  const std::tuple<GrB_Type, GrB_Monoid, GrB_Semiring> algebras[] = {
      {GrB_INT32, GrB_MAX_MONOID_INT32, GrB_PLUS_TIMES_SEMIRING_INT32},
      {GrB_INT64, GrB_PLUS_MONOID_INT64, GrB_PLUS_TIMES_SEMIRING_INT64},
      {GrB_INT64, GrB_MIN_MONOID_INT64, GrB_MIN_PLUS_SEMIRING_INT64},
      {GrB_FP32, GrB_PLUS_MONOID_FP32, GrB_MIN_PLUS_SEMIRING_FP32},
      {GrB_FP64, GrB_PLUS_MONOID_FP64, GrB_PLUS_TIMES_SEMIRING_FP64}};
  for (const auto& algebra : algebras) {
    const auto results = [&](int control) {
      const auto& [type, monoid, semiring] = algebra;
      const test::ScopedSetting setting(GxB_JIT_C_CONTROL, control), policy(Weft_COMPILE, Weft_COMPILE_NOW);
      Random random(1);
      std::string bytes;
      for (const auto& [fewest, most] : {std::pair(0, 6), {5, 5}, {0, 150}}) {
        const test::Matrix a = test::random_matrix(random, kSize, fewest, most, type);
        for (const GrB_Index width : {GrB_Index{1}, kWidth}) {
          test::MatrixEntries cells;
          for (GrB_Index k = 0; k < kSize * width; k++) cells[{k / width, k % width}] = 9 * random.fraction();
          const test::Matrix c = test::matrix_of(type, kSize, width);
          OK(GrB_mxm(c, nullptr, nullptr, semiring, a, test::matrix_of(type, kSize, width, cells), nullptr));
          bytes += test::snapshot(c) + std::to_string(test::sum_of(a, monoid));
        }
      }
      return bytes;
    };
    EXPECT_TRUE(results(GxB_JIT_ON) == results(GxB_JIT_PAUSE));
  }
}

TEST(Tuned, ProductsAgreeWithTheModel) {
  const test::GenericKernels generic;
  for (const auto& [name, value] :
       {std::pair("gathers", 0), {"gathers", 1}, {"columns_per_product", 1}, {"columns_per_product", 256}}) {
    int32_t before = 0;
    OK(Weft_tuning_get(&before, name));
    OK(Weft_tuning_set(name, value));
    check_programs({kArithmetic[0], kArithmetic[2]}, 100);
    OK(Weft_tuning_set(name, before));
  }
}

}  // namespace
}  // namespace model
