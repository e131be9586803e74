// Banded solves and products in the user's own arrays.
#include <algorithm>

#include "api/arithmetic.hpp"
#include "compute/solve/matrices.hpp"

namespace weft {
namespace {

// No address space is larger, so arithmetic on offsets below this cannot overflow.
constexpr int64_t kMostBytes = int64_t{1} << 56;

// Turns the arguments into Equations.
class Arrays {
 public:
  explicit Arrays(const Weft_Batch* given)
      : batch_(required(given, "batch")),
        field_(batch_.arithmetic ? field_of(*batch_.arithmetic) : builtin_field(&live(batch_.type, "type"))),
        equations_{.field = field_,
                   .size = count(batch_.size),
                   .sides = count(batch_.sides),
                   .systems = count(batch_.systems)} {
    if (&live(batch_.type, "type") != field_.type) {
      fail(GrB_DOMAIN_MISMATCH, "the arithmetic works in {}, but the values are {}", display_name(*field_.type),
           display_name(*batch_.type));
    }
    if (saturating_product(equations_.size, saturating_product(equations_.sides, equations_.systems)) > kMostBytes) {
      fail(GrB_INVALID_VALUE, "the batch has more values than memory could hold");
    }
  }
  Arrays(const Arrays&) = delete;
  Arrays& operator=(const Arrays&) = delete;

  void take_vectors(void* x, Weft_Strides x_strides, const void* b, Weft_Strides b_strides) {
    if (is_empty()) return;
    const solve::Strided& to = equations_.x = strided(x, equations_.size, equations_.sides, x_strides, "x");
    const solve::Strided& from = equations_.b = strided(b, equations_.size, equations_.sides, b_strides, "b");
    require_distinct_places();
    const bool lie_alike =
        to.row_step == from.row_step && to.side_step == from.side_step && to.system_step == from.system_step;
    if (equations_.is_in_place() && !lie_alike) fail(GrB_INVALID_VALUE, "x is b, but with other strides");
  }

  void take_matrix(const Weft_Band* a) { equations_.a = band_of(required(a, "A"), "a diagonal of A"); }

  void take_product(const Weft_Product* given) {
    const Weft_Product& product = required(given, "product");
    double beta = 0;
    if (product.beta) field_.calls.magnitude(&beta, product.beta);
    equations_.product = {.band = band_of(product.band, "a diagonal of the product"),
                          .alpha = product.alpha,
                          .beta = beta == 0 ? nullptr : product.beta};
  }

  void multiply() const { solve::multiply_banded(equations_); }
  void solve(int64_t* status) const { solve::report(solve::solve_banded(equations_), equations_.systems, status); }

 private:
  static int64_t count(GrB_Index given) {
    if (given > kMostBytes) fail(GrB_INVALID_VALUE, "a size, count or bandwidth is at most 2^56, not {}", given);
    return static_cast<int64_t>(given);
  }

  bool is_empty() const { return equations_.size == 0 || equations_.sides == 0 || equations_.systems == 0; }

  // A stride that is never taken may be anything.
  solve::Strided strided(const void* start, int64_t rows, int64_t sides, Weft_Strides strides, const char* name) const {
    const auto size = static_cast<int64_t>(field_.type->size);
    const auto step = [&](int64_t stride, int64_t length) -> int64_t {
      if (length <= 1) return 0;
      const int64_t most = kMostBytes / size / (length - 1);
      if (stride > most || stride < -most)
        fail(GrB_INVALID_VALUE, "a stride of {} takes {} outside memory", stride, name);
      return stride * size;
    };
    return {.start = const_cast<char*>(&required(static_cast<const char*>(start), name)),
            .row_step = step(strides.row, rows),
            .side_step = step(strides.side, sides),
            .system_step = step(strides.system, equations_.systems)};
  }

  // Each step must clear all that the smaller ones reach.
  void require_distinct_places() const {
    const solve::Strided& x = equations_.x;
    std::pair<int64_t, int64_t> axes[] = {{std::abs(x.row_step), equations_.size},
                                          {std::abs(x.side_step), equations_.sides},
                                          {std::abs(x.system_step), equations_.systems}};
    std::sort(std::begin(axes), std::end(axes));
    int64_t reach = 0;
    for (const auto& [step, length] : axes) {
      if (length > 1 && step <= reach)
        fail(GrB_INVALID_VALUE, "the strides of x make its rows, sides or systems overlap");
      reach += step * (length - 1);
    }
  }

  // Diagonals that lie outside the matrix are not read. They are dropped, unless a narrow band's kernel expects them.
  solve::Band band_of(const Weft_Band& given, const char* name) const {
    if (is_empty()) return {};
    const int64_t lower = count(given.lower), upper = count(given.upper), size = equations_.size;
    const int64_t widest = std::max<int64_t>(size - 1, WIDEST_NARROW);
    required(given.diagonals, "diagonals");
    solve::Band band{.lower = std::min(lower, widest), .upper = std::min(upper, widest)};
    for (int64_t offset = -band.lower; offset <= band.upper; offset++) {
      const int64_t length = size - std::abs(offset);
      const Weft_Strides strides = {.row = given.entry_stride, .side = 0, .system = given.system_stride};
      band.diagonals.push_back(length > 0 ? strided(given.diagonals[lower + offset], length, 1, strides, name)
                                          : solve::Strided{});
    }
    return band;
  }

  const Weft_Batch& batch_;
  Field field_;
  solve::Equations equations_;
};

}  // namespace
}  // namespace weft

using namespace weft;

GrB_Info Weft_banded_solve(const Weft_Batch* batch, void* x, Weft_Strides x_strides, const Weft_Band* A, const void* b,
                           Weft_Strides b_strides, int64_t* status) {
  return guard(__func__, [&] {
    Arrays arrays(batch);
    arrays.take_vectors(x, x_strides, b, b_strides);
    arrays.take_matrix(A);
    arrays.solve(status);
  });
}

GrB_Info Weft_banded_multiply(const Weft_Batch* batch, void* x, Weft_Strides x_strides, const Weft_Product* product,
                              const void* b, Weft_Strides b_strides) {
  return guard(__func__, [&] {
    Arrays arrays(batch);
    arrays.take_vectors(x, x_strides, b, b_strides);
    arrays.take_product(product);
    arrays.multiply();
  });
}

GrB_Info Weft_banded_multiply_solve(const Weft_Batch* batch, void* x, Weft_Strides x_strides, const Weft_Band* A,
                                    const Weft_Product* product, const void* b, Weft_Strides b_strides,
                                    int64_t* status) {
  return guard(__func__, [&] {
    Arrays arrays(batch);
    arrays.take_vectors(x, x_strides, b, b_strides);
    arrays.take_matrix(A);
    arrays.take_product(product);
    arrays.solve(status);
  });
}
