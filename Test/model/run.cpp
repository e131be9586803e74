#include "model/run.hpp"

#include <cmath>
#include <cstdlib>

namespace model {
namespace {

constexpr int kCallsPerProgram = 3;
constexpr int kMostFailures = 3;

const char* chosen_seed() { return std::getenv("WEFT_TEST_SEED"); }

// Each test has seeds of its own, and takes the next `count` of them.
uint64_t take_seeds(int count) {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  uint64_t hash = 0;
  for (const char letter : std::string(test.test_suite_name()) + test.name()) hash = hash * 131 + letter;
  static std::map<uint64_t, uint64_t> taken;
  return hash % 10'000 * 1'000'000 + (taken[hash] += count) - count;
}

std::string run_program(uint64_t seed, const std::vector<Operation>& operations, const Options& options) {
  Program program(seed, options);
  for (int call = 0; call < (program.is_large() ? 1 : kCallsPerProgram); call++) {
    if (!program.prepare(program.random.one_of(operations))) continue;
    if (chosen_seed()) std::fprintf(stderr, "%s", program.description().c_str());
    if (std::string failure = verify(program, program.call()); !failure.empty()) return failure;
  }
  return "";
}

}  // namespace

void for_each_seed(int count, const std::function<std::string(uint64_t)>& body) {
  const char* scale = std::getenv("WEFT_TEST_SCALE");
  if (scale) count = static_cast<int>(std::ceil(count * std::strtod(scale, nullptr)));
  if (chosen_seed()) count = 1;
  const uint64_t first = chosen_seed() ? std::strtoull(chosen_seed(), nullptr, 10) : take_seeds(count);
  int failures = 0;
  for (uint64_t seed = first; seed < first + count && failures < kMostFailures; seed++) {
    if (std::getenv("WEFT_TEST_PROGRESS"))
      std::fprintf(stderr, "WEFT_TEST_SEED=%llu\n", static_cast<unsigned long long>(seed));
    std::string failure;
    try {
      failure = body(seed);
    } catch (const std::exception& error) {
      failure = error.what();
    }
    if (failure.empty()) continue;
    failures++;
    ADD_FAILURE() << "WEFT_TEST_SEED=" << seed << "\n" << failure;
  }
}

std::string verify(Program& program, GrB_Info info) {
  if (info != GrB_SUCCESS) return program.description() + "returned " + std::to_string(info);
  if (!program.outputs_are_valid()) return program.description() + "an output fails its invariant check";
  try {
    std::vector<Matrix> results = program.results();
    const std::vector<Matrix> expected = program.expected();
    std::string failure = program.damage(Program::kAllButOutputs);
    for (size_t k = 0; k < results.size(); k++) {
      const std::string wrong = differences(expected.at(k), results[k]);
      if (!wrong.empty()) failure += "output " + std::to_string(k) + ":" + wrong + "\n";
    }
    if (!failure.empty()) return program.description() + failure;
    program.finish(std::move(results));
    return "";
  } catch (const std::exception& error) {
    return program.description() + error.what();
  }
}

void check_programs(const std::vector<Operation>& operations, int count, const Options& options) {
  for_each_seed(count, [&](uint64_t seed) { return run_program(seed, operations, options); });
}

}  // namespace model
