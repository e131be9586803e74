// A pull through the slices (storage/slices.hpp) of a matrix that many products use.
#include "base/error.hpp"
#include "base/gather.hpp"
#include "base/trace.hpp"
#include "compute/backup.hpp"
#include "compute/multiply/methods.hpp"
#include "storage/costs.hpp"
#include "storage/slices.hpp"

namespace weft {
namespace {

// The kernel takes terms in any order, and never stops early.
bool suits_slices(BoundSemiring semiring, const Matrix& u, const Matrix& b) {
  const Operator& add = *semiring.add->op;
  return neutral_value(&add) && add.opcode != Opcode::any && add.z->size > 1 && !semiring.multiply.op->positional() &&
         !ProductAlgebra(semiring, u, b).product;
}

// Whether U has an entry for each of a few of B's.
bool seems_to_cover(const Matrix& u, const Matrix& b) {
  constexpr int64_t kSamples = 256;
  for (int64_t k = 0; u.form == Form::bitmap && k < kSamples; k++) {
    const int64_t p = std::min(piece_start(b.entries, kSamples, k), b.entries - 1);
    if (!u.bitmap.as<int8_t>()[b.indices.as<uint32_t>()[p]]) return false;
  }
  return true;
}

// The same for all. PageRank's vector has holes, but only for vertices that no edge leaves.
bool covers(const Matrix& u, const Slices& slices) {
  if (u.form == Form::full) return true;
  const auto lacks_any = [&](int64_t first, int64_t last) {
    const int8_t *used = slices.used_columns.as<int8_t>(), *present = u.bitmap.as<int8_t>();
    int8_t lacks = 0;
    for (int64_t j = first; j < last; j++) lacks = static_cast<int8_t>(lacks | (used[j] & ~present[j]));
    return int64_t{lacks};
  };
  return parallel_sum(u.columns, lacks_any) == 0;
}

// Null if there is no memory for them: the call can do without.
std::shared_ptr<const Slices> make_and_keep(Kept<Slices>& kept, const Matrix& b, bool with_values) {
  kept.forget();
  std::shared_ptr<const Slices> slices;
  if (!if_memory_allows([&] { slices = std::make_shared<const Slices>(make_slices(b, with_values)); })) return nullptr;
  kept.keep(slices, slices->bytes());
  trace_step("slices", slices->windows.empty() ? "refused" : "kept",
             slices->windows.empty() ? "the matrix would gain nothing" : "doing without has cost their price");
  return slices;
}

Buffer hot_values(const Matrix& u, const Slices& slices) {
  Buffer values(slices.hot_count, u.type->size);
  parallel_ranges(
      slices.hot_count,
      [&](int64_t first, int64_t last) {
        gather(values.as<char>() + first * u.type->size, u.values.data(), slices.hot_columns.as<uint32_t>() + first,
               last - first, u.type->size);
      },
      2);
  return values;
}

}  // namespace

std::shared_ptr<const Slices> slices_for(BoundSemiring semiring, const Matrix& u, const Matrix& b, Derived& derived,
                                         bool of_transpose) {
  constexpr double kLeastChunks = 4;
  constexpr size_t kCachedVectorBytes = size_t{4} << 20;  // not the machine's own, which would then change the rounding
  const auto entries = static_cast<double>(b.entries);
  if (entries < kLeastChunks * current_context().chunk || b.form != Form::sparse || b.wide) return nullptr;
  if (b.columns > b.entries || !u.dense() || !suits_slices(semiring, u, b) || !seems_to_cover(u, b)) return nullptr;

  const bool with_values = !b.iso && semiring.multiply.reads_b();
  Kept<Slices>& kept = derived.slices(of_transpose);
  std::shared_ptr<const Slices> slices = kept.find();
  if (!slices || (with_values && !slices->values && !slices->windows.empty())) {
    const bool in_cache = u.columns * u.type->size < kCachedVectorBytes;
    const bool earned = kept.is_earned((in_cache ? cost::kSlicedSaving : cost::kSlicedSavingOfMisses) * entries,
                                       cost::kSliceEntry * entries);
    slices = earned && slices_bytes(b, with_values) <= kept_budget() ? make_and_keep(kept, b, with_values) : nullptr;
  }
  return slices && !slices->windows.empty() && covers(u, *slices) ? slices : nullptr;
}

Result multiply_sliced(const ProductAlgebra& algebra, const Matrix& u, const Matrix& b_transposed, const Slices& slices,
                       Matrix* sink) {
  trace_step("pull", "sliced", "the matrix has not changed");
  Matrix b = b_transposed, vector = u, own;
  if (slices.values) b.values = slices.values;
  vector.form = Form::full;  // its holes are never read
  const Buffer hot = !u.iso && algebra.semiring.multiply.reads_a() ? hot_values(u, slices) : u.values;
  if (!sink) {
    own = dense_matrix(algebra.type(), 1, b.rows, Form::full, false);
    own.form = Form::bitmap;
    own.bitmap = Buffer(b.rows, 1);
  }

  // The kernel takes the matrix first.
  Spec spec =
      algebra.semiring.multiply.transposed().spec(Family::multiply_sliced, "sliced", &b, &vector, sink ? sink : &own);
  spec.variant = sink ? INTO_C : 0;
  spec.monoid = algebra.semiring.add;
  spec.work = b.entries;
  Launch launch(spec);
  launch.frame.arguments = hot.data();

  Schedule schedule{.work = b.entries + b.rows};
  for (const weft_matrix rows = b.view(); const Slices::Window& window : slices.windows) {
    schedule.tasks.push_back({.first = window.first, .last = window.last});
    schedule.longest = std::max(schedule.longest, row_start(&rows, window.last) - row_start(&rows, window.first));
  }
  const Backup backup(sink && launch.may_throw(), sink ? *sink : own);
  own.entries = run_schedule(schedule, [&](weft_task& task, int) {
    const Slices::Window& window = slices.windows[task.number];
    const sliced_task arrays{.runs = window.runs.data(),
                             .run_count = std::ssize(window.runs),
                             .rows = window.rows.as<uint16_t>(),
                             .hot = window.hot.as<uint16_t>(),
                             .cold = window.cold.as<uint32_t>()};
    task.own = &arrays;
    launch.run(task);
  });
  return sink ? Result::written_in_place() : Result::already_masked(at_stored_rows(std::move(own), b));
}

}  // namespace weft
