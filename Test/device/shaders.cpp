// The shaders against the dense model, and each of their operators and casts against the CPU's.
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <span>
#include <sstream>

#include "device/trial.hpp"

namespace model {
namespace {

constexpr Type kTypes[] = {kBool, kInt32, kUint32, kInt64, kUint64, kFp32, kFp64};

void with_semirings(int count, void (*body)(Trial&, const Semiring&)) {
  for (int seed = 0; seed < scaled(count); seed++) {
    Trial t(seed);
    const auto of = [&](const char* add, const char* multiply, Type type) {
      return t.semiring(builtin_monoid(add, type), builtin_binary(multiply, type));
    };
    switch (seed % 6) {
      case 0: body(t, of("PLUS", "TIMES", kFp64)); break;
      case 1: body(t, of("MIN", "MINUS", kInt64)); break;
      case 2: body(t, of("LOR", "LAND", kBool)); break;
      case 3: body(t, of("MAX", "SECOND", kFp32)); break;
      case 4: body(t, of("ANY", "PAIR", kUint32)); break;
      default:
        body(t, t.semiring(builtin_monoid("PLUS", kInt32),
                           positional(t.random.one_of({"FIRSTI", "SECONDI1", "SECONDJ"}), kInt32, kFp64)));
    }
  }
}

void products_with_a_vector() {
  with_semirings(36, [](Trial& t, const Semiring& s) {
    mxv(t, s, some_matrix(t, s.multiply.x, 10 * some_size(t), some_size(t)), t.random.one_of({0.05, 0.7, 1.0}));
    vxm(t, s, transpose(some_matrix(t, s.multiply.y, some_size(t), 5 * some_size(t))),
        t.random.one_of({GxB_SPARSE, GxB_BITMAP}));
  });
}

void sparse_times_dense() {
  with_semirings(18, [](Trial& t, const Semiring& s) {
    const uint64_t inner = t.random.one_of({5, 70, 9000}), columns = inner > 100 ? 3 : t.random.one_of({2, 7, 40});
    const Matrix a = t.draw(s.multiply.x, some_size(t), inner, 3, true),
                 b = t.draw(s.multiply.y, inner, columns, t.random.one_of({1.5, 40.0}));
    const bool flipped = t.random.percent(50);
    const Argument left = Trial::in_form(t.object(a), GxB_SPARSE | GxB_HYPERSPARSE),
                   right = Trial::in_form(t.object(flipped ? transpose(b) : b), GxB_FULL | GxB_BITMAP);
    t.expect(multiply(s, a, b), Trial::kAny, accumulator_for(s.multiply.z));
    if (flipped) t.describe(GrB_INP1, GrB_TRAN);
    t.verify(GrB_mxm(t.c, t.mask, t.accum, s.handle, left, right, t.descriptor), {"dense"});
  });
}

void reductions() {
  for (int seed = 0; seed < scaled(14); seed++) {
    Trial t(seed);
    const Type type = kTypes[seed % std::size(kTypes)];
    const Monoid add = builtin_monoid(type == kBool ? "LXOR" : seed % 2 ? "PLUS" : "MIN", type);
    const Matrix a = some_matrix(t, type, 3 * some_size(t), some_size(t));
    const Argument matrix = t.object(a, false);
    t.expect(reduce_all(add, a));
    t.verify(GrB_Matrix_reduce_Monoid_Scalar(t.c, nullptr, add.handle, matrix, nullptr), {"reduce"});
  }
}

void dense_element_wise() {
  for (int seed = 0; seed < scaled(28); seed++) {
    Trial t(seed);
    const Type type = kTypes[seed % std::size(kTypes)];
    const Operator op = builtin_binary("MINUS", type);
    const uint64_t rows = some_size(t), columns = some_size(t);
    const Matrix a = some_matrix(t, type, rows, columns), b = some_matrix(t, type, rows, columns);
    const Argument x = Trial::in_form(t.object(a), GxB_FULL | GxB_BITMAP),
                   y = Trial::in_form(t.object(b), GxB_FULL | GxB_BITMAP);
    t.expect(unite(op, a, b), Trial::kNone, accumulator_for(type));
    t.verify(GrB_Matrix_eWiseAdd_BinaryOp(t.c, nullptr, t.accum, op, x, y, nullptr), {"merge", "intersect"});
    t.expect(intersect(op, a, b));
    t.verify(GrB_Matrix_eWiseMult_BinaryOp(t.c, nullptr, nullptr, op, x, y, nullptr), {"intersect"});
  }
}

GrB_Type handle_of(Type type) { return static_cast<GrB_Type>(predefined(name_of(type))); }

constexpr int kEdgeValues = 13;

// Every pair of these, as each type has them.
test::Vector edge_values(Type type, bool as_second) {
  const OnHost host;
  const double values[kEdgeValues] = {0, 1, -1, -0.5, 2.5, -7, 3e9, -3e9, 1e19, -1e19, INFINITY, -INFINITY, NAN};
  std::vector<double> all;
  for (const double x : values) {
    for (const double y : values) all.push_back(as_second ? y : x);
  }
  test::Vector u = test::vector_of(handle_of(type), all.size());
  OK(GrB_Vector_assign(u, nullptr, nullptr, test::full_vector_of(GrB_FP64, all), GrB_ALL, all.size(), nullptr));
  return u;
}

// `call` fills a vector of that type. Its values are read in two ways, since neither holds all of every type.
void expect_as_on_cpu(const std::string& name, Type type, const std::function<GrB_Info(GrB_Vector)>& call) {
  const auto results = [&] {
    GrB_Index count = GrB_Index{kEdgeValues} * kEdgeValues;
    const test::Vector w = test::vector_of(handle_of(type), count);
    OK(call(w));
    const OnHost host;
    std::vector<uint64_t> whole(count);
    OK(GrB_Vector_extractTuples_UINT64(nullptr, whole.data(), &count, w));
    return std::pair(test::values_of(w), whole);
  };
  take_trace();
  const auto [reals, wholes] = results();
  if (const std::string trace = take_trace(); !has(trace, "device=opengl") || has(trace, "fallback=")) {
    throw std::runtime_error(name + " did not run:\n" + trace);
  }
  const OnHost host;
  const auto [right_reals, right_wholes] = results();
  for (size_t k = 0; k < reals.size(); k++) {
    const bool is_same = reals[k] == right_reals[k] && std::signbit(reals[k]) == std::signbit(right_reals[k]);
    if (wholes[k] == right_wholes[k] && (is_same || (std::isnan(reals[k]) && std::isnan(right_reals[k])))) continue;
    throw std::runtime_error(name + " gives " + std::to_string(reals[k]) + " for pair " + std::to_string(k) + ", not " +
                             std::to_string(right_reals[k]));
  }
}

void operators() {
  const auto check = [&](const char* names, std::span<const Type> types, bool is_binary) {
    std::istringstream list(names);
    for (std::string name; list >> name;) {
      for (const Type type : types) {
        void* op = predefined(name + "_" + name_of(type));
        const test::Vector x = edge_values(type, false), y = edge_values(type, true);
        const bool is_test = name.size() == 2 || name == "ISNAN" || name == "ISINF" || name == "ISFINITE";
        expect_as_on_cpu(name + " on " + name_of(type), is_test ? kBool : type, [&](GrB_Vector w) {
          return is_binary
                     ? GrB_Vector_eWiseMult_BinaryOp(w, nullptr, nullptr, static_cast<GrB_BinaryOp>(op), x, y, nullptr)
                     : GrB_Vector_apply(w, nullptr, nullptr, static_cast<GrB_UnaryOp>(op), x, nullptr);
        });
      }
    }
  };
  const std::span<const Type> all(kTypes), numbers = all.subspan(1), integers = all.subspan(1, 4),
                                           reals = all.subspan(5);
  check("PLUS MINUS RMINUS TIMES MIN MAX EQ NE LT GT LE GE ISEQ ISLT LOR LAND LXOR", all, true);
  check("DIV RDIV", numbers, true);
  check("BOR BAND BXOR BXNOR", integers, true);
  check("AINV ABS MINV LNOT", numbers, false);
  check("BNOT", integers, false);
  check("SQRT FLOOR CEIL TRUNC ISNAN ISINF ISFINITE", reals, false);
}

void casts() {
  for (const Type from : kTypes) {
    for (const Type to : kTypes) {
      if (from == to) continue;
      const test::Vector x = edge_values(from, false);
      auto* identity = static_cast<GrB_UnaryOp>(predefined("IDENTITY_" + name_of(to)));
      expect_as_on_cpu("a cast from " + name_of(from) + " to " + name_of(to), to,
                       [&](GrB_Vector w) { return GrB_Vector_apply(w, nullptr, nullptr, identity, x, nullptr); });
    }
  }
}

// The values take more than the 128 MiB that Mesa lets a shader see, and the first row has a million of them.
void a_huge_row_in_a_huge_matrix() {
  constexpr GrB_Index kColumns = 1'000'000, kRows = 2'000'001, kPerRow = 8, kEntries = kColumns + (kRows - 1) * kPerRow;
  std::vector<GrB_Index> offsets(kRows + 1), columns(kEntries);
  std::vector<double> values(kEntries), x(kColumns), sums(kRows);
  double total = 0;
  for (GrB_Index j = 0; j < kColumns; j++) x[j] = static_cast<double>(j % 5);
  for (GrB_Index i = 0, p = 0; i < kRows; offsets[++i] = p) {
    for (GrB_Index n = 0; n < (i == 0 ? kColumns : kPerRow); n++, p++) {
      columns[p] = i == 0 ? n : i % 1000 + n * 100'000;
      values[p] = static_cast<double>(p % 11);
      sums[i] += (values[p] - 3) * static_cast<double>(columns[p] % 5);
      total += values[p] - 3;
    }
  }
  test::Matrix a;
  OK(GrB_Matrix_import_FP64(a.out(), GrB_FP64, kRows, kColumns, offsets.data(), columns.data(), values.data(),
                            kRows + 1, kEntries, kEntries, GrB_CSR_FORMAT));
  const test::Vector u = test::full_vector_of(GrB_FP64, x), w = test::vector_of(GrB_FP64, kRows);
  double sum = 0;
  take_trace();
  OK(GrB_Matrix_apply_BinaryOp2nd_FP64(a, nullptr, nullptr, GrB_MINUS_FP64, a, 3, nullptr));
  OK(GrB_mxv(w, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, a, u, nullptr));
  OK(GrB_Matrix_reduce_FP64(&sum, nullptr, GrB_PLUS_MONOID_FP64, a, nullptr));
  const std::string trace = take_trace();
  REQUIRE(ran(trace, "apply") && ran(trace, "pull") && ran(trace, "reduce"));
  REQUIRE(sum == total && test::values_of(w) == sums);
}

void the_rest_is_declined_with_the_reason() {
  const test::Matrix a = test::matrix_of(GrB_FP64, 40, 40, {{{0, 1}, 2}, {{1, 0}, 3}}),
                     c = test::matrix_of(GrB_FP64, 40, 40);
  OK(GrB_Matrix_set_INT32(a, GxB_SPARSE, GxB_SPARSITY_CONTROL));
  const auto expect = [&](GrB_Info info, const std::string& why, double sum) {
    OK(info);
    REQUIRE(has(take_trace(), "fallback=cpu why=" + why + "\n"));
    double found = 0;
    OK(GrB_Matrix_reduce_FP64(&found, nullptr, GrB_PLUS_MONOID_FP64, c, nullptr));
    REQUIRE(found == sum);
  };
  expect(GrB_mxm(c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, a, a, nullptr), "no-shader", 12);
  expect(GrB_Matrix_select_FP64(c, nullptr, nullptr, GrB_VALUEGT_FP64, a, 2, nullptr), "no-shader", 3);
  expect(GrB_Matrix_apply(c, nullptr, nullptr, GxB_EXP2_FP64, a, nullptr), "no-device-operator", 12);
  expect(GrB_Matrix_apply(c, nullptr, nullptr, GrB_AINV_INT8, a, nullptr), "no-shader-type", -5);
}

void a_few_cells_of_a_dense_product_are_left_to_the_cpu() {
  constexpr GrB_Index kRows = 2000, kColumns = 500;
  const test::Matrix a = test::matrix_of(GrB_FP64, kRows, 3), b = test::matrix_of(GrB_FP64, 3, kColumns),
                     c = test::matrix_of(GrB_FP64, kRows, kColumns);
  for (GrB_Index i = 0; i < kRows; i++) {
    OK(GrB_Matrix_setElement_FP64(a, 2, i, i % 3));
    OK(GrB_Matrix_setElement_FP64(c, 1, i, i % kColumns));
  }
  OK(GrB_Matrix_set_INT32(a, GxB_SPARSE, GxB_SPARSITY_CONTROL));
  OK(GrB_Matrix_assign_FP64(b, nullptr, nullptr, 3, GrB_ALL, 3, GrB_ALL, kColumns, nullptr));
  OK(GrB_Matrix_setElement_FP64(b, 5, 1, 7));
  take_trace();
  OK(GrB_mxm(c, c, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, a, b, GrB_DESC_S));
  double cell = 0;
  OK(GrB_Matrix_extractElement_FP64(&cell, c, 7, 7));
  const std::string trace = take_trace();
  REQUIRE(has(trace, "why=no-shader\n") && !ran(trace, "dense") && cell == 10);
}

void no_thread_takes_the_hosts_signals() {
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    if (task.path().filename() == std::to_string(getpid())) continue;
    std::ifstream status(task.path() / "status");
    for (std::string word; status >> word && word != "SigBlk:";) continue;
    uint64_t blocked = 0;
    // A thread may have ended meanwhile.
    REQUIRE(!(status >> std::hex >> blocked) || blocked >> (SIGTERM - 1) & 1);
  }
}

}  // namespace

std::vector<Case> shader_cases() {
  return {{"products with a vector, with masks and empty rows", products_with_a_vector},
          {"sparse times dense", sparse_times_dense},
          {"reduce", reductions},
          {"dense eWiseAdd and eWiseMult", dense_element_wise},
          {"operators on edge values", operators},
          {"casts of edge values", casts},
          {"a row of a million entries, in more than one buffer's worth", a_huge_row_in_a_huge_matrix},
          {"the rest is declined, with the reason", the_rest_is_declined_with_the_reason},
          {"a few cells of a dense product are left to the CPU", a_few_cells_of_a_dense_product_are_left_to_the_cpu},
          {"no thread takes the host's signals", no_thread_takes_the_hosts_signals},
          {"random programs", random_programs}};
}

}  // namespace model
