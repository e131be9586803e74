// A call that fails changes nothing: each allocation of each operation fails in turn, and so do calls of the user's
// operators. main checks that nothing has leaked.
#include "model/run.hpp"
#include "model/user_functions.hpp"
#include "support/allocator.hpp"
#include "support/kernels.hpp"

namespace model {
namespace {

struct Attempt {
  GrB_Info info;
  bool struck;
};

Attempt short_of_memory(Program& program, uint64_t seed, long successes) {
  using Failing = test::FailingAllocations;
  const Failing failing(successes, seed % 2 ? Failing::kOne : Failing::kAllTheRest);
  const GrB_Info info = program.call();
  return {info, failing.struck()};
}

// Calls are many, so later ones are tried more sparsely.
Attempt with_throwing_operator(Program& program, uint64_t /*seed*/, long turn) {
  const ThrowingOperators throwing(turn * turn * turn);
  const GrB_Info info = program.call();
  return {info, throwing.struck()};
}

class Failures : public PerOperation {
 protected:
  using Fault = Attempt (*)(Program&, uint64_t seed, long turn);

  void fail_in_turn(int programs, Fault fault, GrB_Info error) {
    for_each_seed(programs, [&](uint64_t seed) { return fail_in_turn_for(seed, fault, error); });
  }

  int refusals_ = 0;

 private:
  // Of a call with thousands of tasks, only so many turns at each end are tried. Those between repeat them.
  static constexpr long kEndTurns = 250;

  static long count_turns(uint64_t seed, Fault fault) {
    long struck = 0, spared = 1 << 20;
    while (spared - struck > 1) {
      const long turn = (struck + spared) / 2;
      Program program(seed, {.small = true});
      program.prepare(GetParam());
      (fault(program, seed, turn).struck ? struck : spared) = turn;
    }
    return spared;
  }

  // Draws the same case afresh for each turn. The failed call is then made again, and must count once.
  std::string fail_in_turn_for(uint64_t seed, Fault fault, GrB_Info error) {
    for (long turn = 0;; turn++) {
      if (turn == kEndTurns) turn = std::max(turn, count_turns(seed, fault) - kEndTurns);
      Program program(seed, {.small = true});
      if (!program.prepare(GetParam())) return "";
      auto [info, struck] = fault(program, seed, turn);
      std::string failure;
      if (struck && info == error) {
        refusals_++;
        // Looking finishes pending work, so in some programs the retry comes first.
        if (seed / 2 % 3 != 0)
          failure = program.outputs_are_valid() ? program.damage(Program::kAllObjects) : "an output is left invalid";
        if (!failure.empty()) failure = program.description() + failure;
        info = program.call();
      }
      if (failure.empty()) failure = verify(program, info);
      if (!failure.empty()) return "failure " + std::to_string(turn) + " in " + failure;
      if (!struck) return "";
    }
  }
};

TEST_P(Failures, OfEachAllocationChangeNothing) {
  const test::GenericKernels generic;
  fail_in_turn(15 * GetParam().weight, short_of_memory, GrB_OUT_OF_MEMORY);
  const test::SmallTasks small_tasks(3);  // which also makes every call large enough to defer
  fail_in_turn(6, short_of_memory, GrB_OUT_OF_MEMORY);
  EXPECT_GT(refusals_, 0);
}

TEST_P(Failures, WhileAKernelIsLookedForChangeNothing) {
  const test::ScopedSetting control(GxB_JIT_C_CONTROL, GxB_JIT_LOAD);
  fail_in_turn(2, short_of_memory, GrB_OUT_OF_MEMORY);
}

TEST_P(Failures, OfAnOperatorChangeNothing) {
  const test::GenericKernels generic;
  fail_in_turn(120 * GetParam().weight, with_throwing_operator, GrB_PANIC);
  const test::SmallTasks small_tasks(3);
  fail_in_turn(20, with_throwing_operator, GrB_PANIC);
  if (GetParam().weight > 1) EXPECT_GT(refusals_, 0);  // some of the others take no operator
}

INSTANTIATE_TEST_SUITE_P(, Failures, testing::ValuesIn(kOperations), testing::PrintToStringParamName());

}  // namespace
}  // namespace model
