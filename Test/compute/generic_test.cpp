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

TEST(Programs, PassResultsFromOneOperationToAnother) {
  const test::GenericKernels generic;
  check_programs(kOperations, 1500, {.small = true});
}

}  // namespace
}  // namespace model
