// A sample of the random cases on compiled kernels. Each new kernel costs a run of the compiler.
#include "model/run.hpp"
#include "support/kernels.hpp"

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
  check_programs({GetParam()}, 2 * GetParam().weight, {.compiler = true});
  if (GetParam().weight > 1) {
    EXPECT_GT(test::specialised_launches(), before);
  }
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

}  // namespace
}  // namespace model
