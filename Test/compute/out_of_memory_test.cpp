// Fails each allocation of each operation in turn. main checks that nothing has leaked.
#include "model/run.hpp"
#include "support/allocator.hpp"
#include "support/kernels.hpp"

namespace model {
namespace {

using OutOfMemory = PerOperation;

// Draws the same case afresh for each allocation, since a failed call may have changed its output.
std::string fail_each_allocation(const Operation& operation, uint64_t seed, int& refusals) {
  using Failing = test::FailingAllocations;
  for (long successes = 0;; successes++) {
    Program program(seed, {.small = true});
    if (!program.prepare(operation)) return "";
    GrB_Info info = GrB_SUCCESS;
    bool struck = false;
    {
      const Failing failing(successes, seed % 2 ? Failing::kOne : Failing::kAllTheRest);
      info = program.call();
      struck = failing.struck();
    }
    std::string failure;
    if (struck && info == GrB_OUT_OF_MEMORY) {
      refusals++;
      // C<M> = accum(C, T) also leaves C's entries as they were.
      const Program::Objects intact = program.writes_back() ? Program::kAllObjects : Program::kInputs;
      failure = program.outputs_are_valid() ? program.damage(intact) : "an output is left invalid";
      if (!failure.empty()) failure = program.description() + failure;
    } else {
      failure = verify(program, info);
    }
    if (!failure.empty()) return "failing allocation " + std::to_string(successes) + " in " + failure;
    if (!struck) return "";
  }
}

TEST_P(OutOfMemory, LeavesInputsIntactAndOutputsUnchangedOrValid) {
  const test::GenericKernels generic;
  int refusals = 0;
  const auto body = [&](uint64_t seed) { return fail_each_allocation(GetParam(), seed, refusals); };
  for_each_seed(15 * GetParam().weight, body);
  const test::SmallTasks small_tasks(3);
  for_each_seed(3, body);
  EXPECT_GT(refusals, 0);
}

INSTANTIATE_TEST_SUITE_P(, OutOfMemory, testing::ValuesIn(kOperations), testing::PrintToStringParamName());

}  // namespace
}  // namespace model
