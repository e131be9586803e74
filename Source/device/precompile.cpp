// Fills the cache with the common CUDA kernels ahead of time, which needs no GPU.
#include <charconv>

#include "base/error.hpp"
#include "device/backend.hpp"
#include "device/dialect.hpp"
#include "device/settings.hpp"

namespace weft::device {
namespace {

constexpr Capabilities kAnyGpu = {.largest_group = 1024};

// Every template, for what PageRank, searches, triangle counting and plain linear algebra use.
std::vector<Formula> common_formulas() {
  std::vector<Formula> formulas = {kPatternKernels, kPlanningKernels, kLongRowKernels};
  for (const Family family : {Family::multiply_pull, Family::multiply_dot, Family::multiply_rows}) {
    formulas.push_back({family});
  }
  const auto add_product = [&](Family family, GrB_Semiring semiring) {
    const Type* type = semiring->multiply->z;
    formulas.push_back(
        {.family = family, .a = type, .b = type, .c = type, .op = semiring->multiply, .monoid = semiring->add});
  };
  const auto add_sum = [&](GrB_Monoid add) {
    const Type* type = add->op->z;
    formulas.push_back({.family = Family::reduce,
                        .a = type,
                        .c = type,
                        .op = builtin_operator(Opcode::identity, type->code),
                        .monoid = add});
  };
  for (GrB_Semiring semiring : {GrB_PLUS_TIMES_SEMIRING_FP32, GrB_PLUS_TIMES_SEMIRING_FP64}) {
    for (const Family family :
         {Family::multiply_pull, Family::multiply_dense, Family::multiply_dot, Family::multiply_rows}) {
      add_product(family, semiring);
    }
  }
  add_product(Family::multiply_pull, GrB_MIN_PLUS_SEMIRING_FP64);
  add_product(Family::multiply_dot, GxB_PLUS_PAIR_INT64);
  add_sum(GrB_PLUS_MONOID_FP64);
  add_sum(GrB_PLUS_MONOID_INT64);
  const Type* real = GrB_FP64;
  formulas.push_back({.family = Family::merge, .a = real, .b = real, .c = real, .op = GrB_PLUS_FP64});
  formulas.push_back({.family = Family::intersect, .a = real, .b = real, .c = real, .op = GrB_TIMES_FP64});
  formulas.push_back(
      {.family = Family::map, .a = real, .b = real, .c = real, .op = GrB_TIMES_FP64, .takes_constants = true});
  formulas.push_back(
      {.family = Family::map, .a = real, .b = GrB_INT64, .c = GrB_BOOL, .op = GrB_TRIL, .takes_constants = true});
  static const Field kFields[] = {builtin_field(GrB_FP32), builtin_field(GrB_FP64), builtin_field(GxB_FC64)};
  for (const Field& field : kFields) formulas.push_back({.family = Family::banded_sweep, .field = &field});
  return formulas;
}

}  // namespace

uint64_t precompile(std::string_view architecture) {
  constexpr std::string_view kPrefix = "sm_";
  int number = 0;
  const char* end = architecture.data() + architecture.size();
  if (!architecture.starts_with(kPrefix) ||
      std::from_chars(architecture.data() + kPrefix.size(), end, number).ptr != end || number < 10) {
    fail(GrB_INVALID_VALUE, "'{}' is not an architecture such as sm_90", architecture);
  }

  const std::vector<Formula> formulas = common_formulas();
  try {
    for (const Formula& formula : formulas) {
      const jit::Recipe recipe = recipe_of(formula, kAnyGpu);
      precompile_cuda(source_in(kCudaDialect, kAnyGpu, formula, recipe, geometry_of(recipe, kAnyGpu)), number);
    }
  } catch (const Decline& decline) {
    fail(GxB_JIT_ERROR, "cannot compile for {}: {}", architecture, decline.detail);
  }
  return formulas.size();
}

}  // namespace weft::device
