#include <algorithm>
#include <cmath>
#include <cstdio>

#include "differential/trace.hpp"
#include "model/operations.hpp"

namespace differential {
namespace {

using namespace model;  // NOLINT(google-build-using-namespace)

constexpr int kCallsPerProgram = 12;
constexpr uint64_t kOneLargeIn = 25;

uint64_t mix(uint64_t hash, uint64_t word) { return Random(hash ^ word).next(); }

// Equal numbers hash alike: adding zero turns -0 into 0.
uint64_t mix(uint64_t hash, const Value& value) {
  Value plain = value;
  if (is_floating(value.type)) plain = Value::number(kFc64, value.complex() + Complex(0, 0));
  for (const uint64_t word : plain.as<std::array<uint64_t, 3>>()) hash = mix(hash, word);
  return hash;
}

// Where ANY has a choice, only the pattern is compared; the model's verdict covers the values.
uint64_t checksum(const std::vector<Matrix>& results, bool with_values) {
  uint64_t hash = 0;
  for (const Matrix& a : results) {
    hash = mix(mix(mix(hash, a.type), a.rows), a.columns);
    for (const auto& [cell, value] : a.cells) {
      hash = mix(mix(hash, cell.row), cell.column);
      if (with_values) hash = mix(hash, value);
    }
  }
  return hash;
}

// What the model finds wrong. It has no opinion on an invalid call.
std::string objections(Program& program, GrB_Info info, const std::vector<Matrix>& results) {
  if (program.mistaken()) return "";
  if (info != GrB_SUCCESS) return "refused";
  std::string text;
  for (size_t k = 0; const Matrix& expected : program.expected()) text += differences(expected, results[k++]);
  return text;
}

}  // namespace

void trace_program(uint64_t seed, bool verbose) {
  Program program(seed, {.small = seed % kOneLargeIn != 0, .portable = true, .mistakes = true});
  for (int call = 0; call < kCallsPerProgram; call++) {
    if (!program.prepare(program.random.one_of(kOperations))) continue;
    if (verbose) std::printf("\n%s", program.description().c_str());
    std::printf("%" PRIu64 ".%d\t%s\t", seed, call, program.summary().c_str());
    std::fflush(stdout);
    const GrB_Info info = program.call();
    std::vector<Matrix> results = program.results();
    const std::string wrong = objections(program, info, results);
    std::printf("%d %016" PRIx64 "\t%s\n", info, checksum(results, !program.has_choice()),
                program.mistaken() ? "invalid"
                : wrong.empty()    ? "right"
                                   : "wrong");
    if (verbose) std::puts(wrong.c_str());
    if (!wrong.empty()) return;
    program.finish(std::move(results));
  }
}

}  // namespace differential
