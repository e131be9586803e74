#include "storage/sieve.hpp"

#include <algorithm>
#include <cstring>

#include "base/cells.hpp"
#include "base/simd.hpp"

namespace weft {

uint8_t* Sieve::verdicts(int64_t count) {
  words_ = count / 8 + 2;
  room_.reserve(2 * words_, sizeof(int64_t));
  return reinterpret_cast<uint8_t*>(room_.as<int64_t>() + words_);
}

void Sieve::append(const weft_matrix& a, row slots, const void* indices, const void* values, weft_task& task) const {
  auto* before = room_.as<int64_t>();  // how many passed before each eight
  auto* passed = reinterpret_cast<uint8_t*>(before + words_);
  const int64_t count = slots.end - slots.begin;
  simd().compress(task.indices, indices, passed, count, a.wide ? sizeof(int64_t) : sizeof(uint32_t));
  if (!a.iso) simd().compress(task.values, values, passed, count, a.size);
  if (task.last - task.first == 1) {
    task.count = task.ends[0] = count_cells(reinterpret_cast<const int8_t*>(passed), count);
    return;
  }

  // A loop over each row would mispredict its end. Instead, a multiplication adds up eight bytes at once.
  static constexpr uint8_t kOnes[16] = {1, 1, 1, 1, 1, 1, 1, 1};
  const auto sum_of_first = [&](int64_t word, int64_t bytes) {
    uint64_t eight = 0, chosen = 0;
    std::memcpy(&eight, passed + 8 * word, 8);
    std::memcpy(&chosen, kOnes + 8 - bytes, 8);
    return static_cast<int64_t>((eight & chosen) * 0x0101010101010101 >> 56);
  };
  std::memset(passed + count, 0, 8);
  for (int64_t word = 0, sum = 0; word <= count / 8; sum += sum_of_first(word++, 8)) before[word] = sum;
  for (int64_t k = task.first, last = task.last; k < last; k++) {
    const auto end = static_cast<uint64_t>(std::min(index_at(a.offsets, a.wide, k + 1), slots.end) - slots.begin);
    task.ends[k - task.first] =
        before[end / 8] + sum_of_first(static_cast<int64_t>(end / 8), static_cast<int64_t>(end % 8));
  }
  task.count = task.ends[task.last - task.first - 1];
}

Matrix without_entries(Matrix a) {
  a.indices = {};
  if (!a.iso) a.values = {};
  return a;
}

Matrix sift(const Matrix& a, FunctionRef<void(const weft_task&, uint8_t*)> judge) {
  const Schedule schedule = schedule_slots(a);
  PerThread<Sieve> sieves(schedule);
  Matrix kept = assemble(without_entries(a), schedule, [&, view = a.view()](weft_task& task, int thread) {
    const row slots = task_slots(&view, &task);
    judge(task, sieves[thread].verdicts(task.bound));
    sieves[thread].append(view, slots, index_address(view.indices, view.wide, slots.begin), a.value(slots.begin), task);
  });
  if (kept.entries == a.entries) return a;
  return kept;
}

}  // namespace weft
