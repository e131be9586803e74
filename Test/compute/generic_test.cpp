// Every operation against the model, on the generic kernels.
#include "model/run.hpp"
#include "support/kernels.hpp"

namespace model {
namespace {

class Generic : public PerOperation {
  test::GenericKernels generic_;
};

TEST_P(Generic, AgreesWithTheModel) {
  const std::string name = GetParam().name;
  const bool has_many_methods = name == "mxm" || name == "mxv" || name == "vxm" || name.starts_with("assign");
  check_programs({GetParam()}, has_many_methods ? 600 : 150);
}

TEST_P(Generic, AgreesWithTheModelWhenTasksAreSmall) {
  for (const int threads : {1, 2, 7, 64}) {
    SCOPED_TRACE(std::to_string(threads) + " threads");
    const test::SmallTasks small_tasks(threads);
    check_programs({GetParam()}, threads == 64 ? 6 : 30);
  }
}

INSTANTIATE_TEST_SUITE_P(, Generic, testing::ValuesIn(kOperations), testing::PrintToStringParamName());

TEST(Programs, PassResultsFromOneOperationToAnother) {
  const test::GenericKernels generic;
  check_programs(kOperations, 3000, {.small = true});
}

}  // namespace
}  // namespace model
