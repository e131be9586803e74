// Every operation against the model, on the generic kernels.
#include "model/run.hpp"
#include "support/kernels.hpp"

namespace model {
namespace {

class Generic : public PerOperation {
  test::GenericKernels generic_;
};

TEST_P(Generic, AgreesWithTheModel) { check_programs({GetParam()}, 100 * GetParam().weight); }

TEST_P(Generic, AgreesWithTheModelWhenTasksAreSmall) {
  for (const int threads : {1, 2, 7, 64}) {
    SCOPED_TRACE(std::to_string(threads) + " threads");
    const test::SmallTasks small_tasks(threads);
    check_programs({GetParam()}, (threads == 64 ? 3 : 12) * GetParam().weight);
  }
}

INSTANTIATE_TEST_SUITE_P(, Generic, testing::ValuesIn(kOperations), testing::PrintToStringParamName());

// A repeat finds its operands' transposes kept, and an entry in the output wherever it writes one.
std::string repeat_call(uint64_t seed, int& repeats) {
  constexpr int kCalls = 4;
  Program program(seed, {});
  if (!program.prepare(program.random.one_of(kOperations)) || !program.writes_back()) return "";
  for (int call = 1;; call++, repeats++) {
    const std::string failure = verify(program, program.call());
    if (!failure.empty()) return "call " + std::to_string(call) + " of " + failure;
    if (call == kCalls || !program.may_repeat()) return "";
  }
}

TEST(Programs, PassResultsFromOneOperationToAnother) {
  const test::GenericKernels generic;
  check_programs(kOperations, 1500, {.small = true});
}

TEST(Programs, AgreeWithTheModelWhenACallIsRepeated) {
  const test::GenericKernels generic;
  int repeats = 0;
  for_each_seed(600, [&](uint64_t seed) { return repeat_call(seed, repeats); });
  EXPECT_GT(repeats, 0);
}

}  // namespace
}  // namespace model
