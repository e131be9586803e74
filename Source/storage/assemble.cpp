#include "storage/assemble.hpp"

#include <algorithm>
#include <cstring>
#include <mutex>

#include "base/bypass.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

using Fill = FunctionRef<void(weft_task&, int)>;

constexpr int64_t kTasksPerSample = 32;
constexpr int64_t kFewTasks = 8;  // all are sampled

// Gives back the unused part of an array that is mostly empty.
void shrink(Buffer& buffer, int64_t count, size_t size) {
  constexpr size_t kTolerated = 512;
  if (buffer.bytes() > 2 * count * size + kTolerated) buffer.resize(count, size);
}

struct Chunk {
  int64_t task = 0;
  Buffer ends, indices, values;
};

class Assembler {
 public:
  Assembler(Matrix& result, const Schedule& schedule, Fill fill)
      : result_(result),
        schedule_(schedule),
        fill_(fill),
        tasks_(std::ssize(schedule.tasks)),
        threads_(schedule.threads()),
        counts_(tasks_, -1),
        starts_(tasks_ + 1),
        waiting_(threads_),
        spare_(threads_) {}

  void run() {
    result_.offsets = Buffer(result_.stored_rows + 1, result_.index_size());
    set_index(result_.offsets.data(), result_.wide, 0, 0);
    const bool in_place = result_.indices || (!result_.iso && result_.values);
    resize(in_place ? schedule_.bound() : estimate_from_sample());
    bypass_ = !in_place && result_.indices.bytes() + result_.values.bytes() >= kUncachedBytes;
    parallel_tasks(tasks_, threads_, [&](int64_t t, int thread) {
      if (counts_[t] < 0) run_task(t, thread);
    });
    result_.entries = starts_[tasks_];
    if (result_.entries > capacity_) resize(result_.entries);
    for (auto& chunks : waiting_) std::move(chunks.begin(), chunks.end(), std::back_inserter(set_aside_));
    parallel_tasks(std::ssize(set_aside_), threads_, [&](int64_t k, int) { place(set_aside_[k]); });
  }

 private:
  void resize(int64_t capacity) {
    const auto grow = [&](Buffer& array, size_t size) {
      if (!array || array.bytes() / size < static_cast<size_t>(capacity)) array.resize(capacity, size);
    };
    grow(result_.indices, result_.index_size());
    if (!result_.iso) grow(result_.values, result_.type->size);
    capacity_ = capacity;
  }

  int64_t estimate_from_sample() {
    const int64_t samples =
        tasks_ <= kFewTasks ? tasks_ : std::min(tasks_, divide_up(tasks_ / kTasksPerSample + 1, threads_) * threads_);
    set_aside_.resize(samples);
    parallel_tasks(samples, threads_, [&](int64_t k, int thread) {
      fill_chunk(set_aside_[k], (2 * k + 1) * tasks_ / (2 * samples), thread);
    });
    double found = 0, bound = 0;
    for (const Chunk& chunk : set_aside_) {
      found += static_cast<double>(counts_[chunk.task]);
      bound += static_cast<double>(schedule_.tasks[chunk.task].bound);
    }
    if (samples == tasks_) return static_cast<int64_t>(found);
    constexpr double kMargin = 1.25;  // pages that are never touched cost nothing
    const double share = kMargin * (found + 1) / (bound + 1);
    return share >= 1 ? schedule_.bound() : static_cast<int64_t>(share * static_cast<double>(schedule_.bound()));
  }

  // Returns how many tasks, from the first on, have reported.
  int64_t fill_chunk(Chunk& chunk, int64_t t, int thread) {
    weft_task task = schedule_.tasks[t];
    task.number = t;
    chunk.ends.reserve(task.last - task.first, sizeof(int64_t));
    chunk.indices.reserve(task.bound + kTaskSlack, result_.index_size());
    if (!result_.iso) chunk.values.reserve(task.bound + kTaskSlack, result_.type->size);
    chunk.task = t;
    task.ends = chunk.ends.as<int64_t>();
    task.indices = chunk.indices.data();
    task.values = chunk.values.as<char>();
    fill_(task, thread);
    const std::lock_guard lock(mutex_);
    counts_[t] = task.count;
    for (; reported_ < tasks_ && counts_[reported_] >= 0; reported_++) {
      starts_[reported_ + 1] = starts_[reported_] + counts_[reported_];
    }
    return reported_;
  }

  void run_task(int64_t t, int thread) {
    auto &waiting = waiting_[thread], &spare = spare_[thread];
    if (spare.empty()) spare.emplace_back();
    waiting.push_back(std::move(spare.back()));
    spare.pop_back();
    const int64_t reported = fill_chunk(waiting.back(), t, thread);
    auto ready = waiting.begin();
    for (; ready != waiting.end() && ready->task < reported; ++ready) {
      if (starts_[ready->task + 1] <= capacity_) {
        place(*ready);
        spare.push_back(std::move(*ready));
      } else {
        set_aside(std::move(*ready));
      }
    }
    waiting.erase(waiting.begin(), ready);
  }

  // The estimate was too low: the chunk waits for the end, when the result has its true size.
  void set_aside(Chunk chunk) {
    shrink(chunk.indices, counts_[chunk.task], result_.index_size());
    shrink(chunk.values, counts_[chunk.task], result_.type->size);
    const std::lock_guard lock(mutex_);
    set_aside_.push_back(std::move(chunk));
  }

  void place(const Chunk& chunk) const {
    const weft_task& task = schedule_.tasks[chunk.task];
    const int64_t start = starts_[chunk.task], count = counts_[chunk.task];
    const size_t width = result_.index_size();
    const auto copy = [&](char* to, const Buffer& from, size_t bytes) {
      if (bypass_) {
        copy_bypassing(to, from.as<char>(), bytes);
      } else {
        std::memcpy(to, from.data(), bytes);
      }
    };
    copy(result_.indices.as<char>() + start * width, chunk.indices, count * width);
    if (!result_.iso) copy(result_.value(start), chunk.values, count * result_.type->size);
    if (task.continued) return;  // the row's last slice writes its end
    with_index_type(result_.wide, [&]<class Index>(Index) {
      Index* offsets = result_.offsets.as<Index>() + task.first + 1;
      const int64_t* ends = chunk.ends.as<int64_t>();
      for (int64_t k = 0, rows = task.last - task.first; k < rows; k++)
        offsets[k] = static_cast<Index>(start + ends[k]);
    });
  }

  Matrix& result_;
  const Schedule& schedule_;
  Fill fill_;
  int64_t tasks_;
  int threads_;
  int64_t capacity_ = 0;
  bool bypass_ = false;

  std::mutex mutex_;
  std::vector<int64_t> counts_;  // -1 until reported
  std::vector<int64_t> starts_;  // known up to and including reported_
  int64_t reported_ = 0;
  std::vector<std::vector<Chunk>> waiting_, spare_;  // for each thread
  std::vector<Chunk> set_aside_;
};

// One task needs no copy: it writes the result's own arrays.
void assemble_alone(Matrix& result, weft_task task, Fill fill) {
  Buffer offsets(result.stored_rows + 1, sizeof(int64_t));
  result.indices = Buffer(task.bound + kTaskSlack, result.index_size());
  if (!result.iso) result.values = Buffer(task.bound + kTaskSlack, result.type->size);
  offsets.as<int64_t>()[0] = 0;
  task.ends = offsets.as<int64_t>() + 1;
  task.indices = result.indices.data();
  task.values = result.iso ? nullptr : result.values.as<char>();
  fill(task, 0);
  for (int64_t k = 1; !result.wide && k <= result.stored_rows; k++) {
    const auto end = static_cast<uint32_t>(task.ends[k - 1]);
    std::memcpy(offsets.as<uint32_t>() + k, &end, sizeof(end));
  }
  result.offsets = std::move(offsets);
  result.entries = task.count;
}

}  // namespace

Matrix result_shape(const Type* type, const Matrix& rows_of, int64_t columns, const Schedule& schedule, bool iso) {
  Matrix shape{.type = type,
               .rows = rows_of.rows,
               .columns = columns,
               .stored_rows = rows_of.stored_rows,
               .form = rows_of.form == Form::hypersparse ? Form::hypersparse : Form::sparse,
               .wide = needs_wide(rows_of.rows, columns, schedule.bound()),
               .iso = iso};
  if (shape.form == Form::hypersparse)
    shape.hyper = to_width(rows_of.hyper, shape.stored_rows, rows_of.wide, shape.wide);
  return shape;
}

Matrix assemble(Matrix shape, const Schedule& schedule, Fill fill) {
  schedule.count();
  if (schedule.tasks.size() == 1) {
    assemble_alone(shape, schedule.tasks[0], fill);
  } else {
    Assembler(shape, schedule, fill).run();
  }
  shrink(shape.indices, shape.entries, shape.index_size());
  if (!shape.iso) shrink(shape.values, shape.entries, shape.type->size);
  return shape;
}

}  // namespace weft
