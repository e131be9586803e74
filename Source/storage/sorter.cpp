// The steps of sort_entries, whose idea is in sorter.hpp:
//   1. choose_layout sizes the key, row << column_bits | column, and picks the top bits that name a bucket.
//   2. partition counts each thread's entries for each bucket, and then scatters them there.
//   3. list_parts splits any bucket that would hold up the other threads.
//   4. A task for each part sorts it, emits the first entry at each position, and folds the repeats into those.
// Every step is stable, so repeats are folded in the order given.
#include "storage/sorter.hpp"

#include <cstring>
#include <mutex>
#include <vector>

#include "base/error.hpp"
#include "base/gather.hpp"
#include "storage/assemble.hpp"
#include "storage/split_bucket.hpp"

namespace weft {
namespace {

constexpr int kMostBucketBits = 12;
constexpr int64_t kPrefetchDistance = 256;  // in entries
// Two of the 64 bits are spare: one key past the end must fit, and all ones must not be a key.
constexpr int kMostWordKeyBits = 62;

// How keys are made: row << column_bits | column. The bits from `shift` up choose the bucket.
struct Layout {
  int64_t rows, columns;  // bounds on the positions that occur
  int column_bits, total_bits, shift;
  int64_t buckets;
  uint64_t row_step;  // 2^column_bits: a product is quicker than a variable shift
};

template <class Visit>
void each_batch(const Unsorted& input, int64_t first, int64_t last, bool rows_only, const Visit& visit) {
  Batch batch;
  batch.rows_only = rows_only;
  for (; first < last; first += kBatch) {
    const int64_t count = std::min(kBatch, last - first);
    input.read(first, count, batch);
    visit(batch, first, count);
  }
}

// The batch that starts at `first` holds a position outside the matrix.
[[noreturn]] void fail_outside(const Unsorted& input, int64_t first) {
  Batch batch;
  input.read(first, std::min(kBatch, input.count - first), batch);
  int64_t p = 0;
  while (batch.rows[p] < static_cast<uint64_t>(input.rows) && batch.columns[p] < static_cast<uint64_t>(input.columns)) {
    p++;
  }
  const bool row = batch.rows[p] >= static_cast<uint64_t>(input.rows);
  fail(GrB_INDEX_OUT_OF_BOUNDS, "tuple {} has index {}, but that dimension is {}", first + p,
       row ? batch.rows[p] : batch.columns[p], row ? input.rows : input.columns);
}

Layout choose_layout(const Unsorted& input) {
  Layout layout{input.rows, input.columns};
  // Huge dimensions are often mostly unused, and shorter keys repay a pass to find out.
  constexpr int64_t kMostlyUnused = 16;
  if (std::max(input.rows, input.columns) / kMostlyUnused > input.count || input.rows == 0 || input.columns == 0) {
    std::mutex mutex;
    layout.rows = layout.columns = 0;
    parallel_ranges(input.count, [&](int64_t begin, int64_t end) {
      uint64_t row = 0, column = 0;
      each_batch(input, begin, end, /*rows_only=*/false, [&](const Batch& batch, int64_t first, int64_t count) {
        row = std::max(row, *std::max_element(batch.rows, batch.rows + count));
        column = std::max(column, *std::max_element(batch.columns, batch.columns + count));
        if (row >= static_cast<uint64_t>(input.rows) || column >= static_cast<uint64_t>(input.columns)) {
          fail_outside(input, first);
        }
      });
      const std::lock_guard lock(mutex);
      layout.rows = std::max(layout.rows, static_cast<int64_t>(row) + 1);
      layout.columns = std::max(layout.columns, static_cast<int64_t>(column) + 1);
    });
  }
  layout.column_bits = key_width(layout.columns - 1);
  layout.row_step = uint64_t{1} << layout.column_bits;
  layout.total_bits = layout.column_bits + key_width(layout.rows - 1);
  const int wanted = key_width(input.count / task_grain(input.count));
  const int bucket_bits = std::min({wanted, kMostBucketBits, layout.total_bits});
  layout.shift = layout.total_bits - bucket_bits;
  const LongKey last_key = (static_cast<LongKey>(layout.rows) << layout.column_bits) - 1;
  layout.buckets = static_cast<int64_t>(last_key >> layout.shift) + 1;
  return layout;
}

// Key holds the bits below the bucket's. The payload is the value itself if it fits, or else where to find it.
template <class Key, class Payload>
class Sorter {
  using R = Record<Key, Payload>;
  using WholeKey = std::conditional_t<sizeof(Key) <= sizeof(uint64_t), uint64_t, LongKey>;
  static constexpr bool kHasValues = !std::is_same_v<Payload, NoPayload>;

 public:
  Sorter(const Unsorted& input, const Layout& layout)
      : input_(input),
        layout_(layout),
        listed_(layout.shift >= layout.column_bits && layout.rows > input.count),
        size_(input.type->size),
        records_(input.count) {}

  Matrix run(FoldRepeats fold) {
    list_parts(partition());
    Schedule schedule{.work = input_.count};
    for (size_t k = 0; k + 1 < parts_.size(); k++) {
      schedule.tasks.push_back({.bound = parts_[k + 1].start - parts_[k].start});
      schedule.longest = std::max(schedule.longest, schedule.tasks.back().bound);
    }
    scratch_.resize(schedule.threads());
    const Matrix rows_of = listed_ ? list_rows(schedule) : span_rows(schedule);

    Matrix shape = result_shape(input_.type, rows_of, input_.columns, schedule, input_.iso);
    if (input_.iso) make_iso(shape, input_.type, input_.values);
    const bool wide = shape.wide, shared = schedule.tasks.size() > 1;
    // The result is written over the records, where their sizes agree.
    if (shared && sizeof(Key) == shape.index_size()) shape.indices = std::move(records_.keys);
    if (shared && kHasValues && sizeof(Payload) == size_) shape.values = std::move(records_.payloads);
    return assemble(std::move(shape), schedule, [&](weft_task& task, int thread) {
      const int64_t bucket = bucket_of(task.number);
      const R* sorted = listed_ ? read_part(task.number, thread) : sort_part(task.number, thread);
      with_index_type(wide, [&]<class Index>(Index) { emit<Index>(task, bucket, sorted); });
      if (task.count < task.bound) fold_repeats(task, bucket, sorted, thread, fold);
    });
  }

 private:
  // A bucket or some of one: the records from `start` on, with keys from `least` on, up to those of the next part.
  struct Part {
    int64_t start;
    WholeKey least;
    int bits;  // in which its keys differ
  };

  struct Scratch {
    Buffer records, spare, slots, values;
  };

  // Returns where each bucket starts, and then their end.
  std::vector<int64_t> partition() {
    const int threads = threads_for(input_.count);
    const int64_t buckets = layout_.buckets;
    std::vector<int64_t> cursors(threads * buckets), starts(buckets + 1);
    count_shared(input_.count, threads);
    const auto each_batch_of = [&](int64_t piece, bool rows_only, const auto& visit) {
      each_batch(input_, piece_start(input_.count, threads, piece), piece_start(input_.count, threads, piece + 1),
                 rows_only, visit);
    };
    parallel_tasks(threads, threads, [&](int64_t piece, int) {
      each_batch_of(piece, layout_.shift >= layout_.column_bits, [&](const Batch& batch, int64_t first, int64_t n) {
        count(batch, first, n, &cursors[piece * buckets]);
      });
    });
    for (int64_t b = 0, sum = 0; b < buckets; b++) {
      for (int piece = 0; piece < threads; piece++) sum += std::exchange(cursors[piece * buckets + b], sum);
      starts[b + 1] = sum;
    }
    parallel_tasks(threads, threads, [&](int64_t piece, int) {
      Scatterer<Key, Payload> scatterer(records_, &cursors[piece * buckets], buckets);
      each_batch_of(piece, /*rows_only=*/false,
                    [&](const Batch& batch, int64_t first, int64_t n) { scatter(batch, first, n, scatterer); });
      scatterer.finish();
    });
    return starts;
  }

  void list_parts(const std::vector<int64_t>& starts) {
    constexpr int64_t kPartsPerThread = 2, kLeastGrains = 8;
    const int threads = threads_for(input_.count);
    const int64_t most = std::max(input_.count / (kPartsPerThread * threads), kLeastGrains * task_grain(0));
    for (int64_t b = 0; b < layout_.buckets; b++) {
      const bool splits = threads > 1 && starts[b + 1] - starts[b] > most;
      parts_.push_back({starts[b], whole_key(b, 0), layout_.shift});
      if (splits) split_last_part(b, starts[b + 1], most);
    }
    parts_.push_back({input_.count, whole_key(layout_.buckets, 0), 0});
  }

  // A task has whole rows or a slice of one, so empty parts take the rows between those that are sliced.
  void split_last_part(int64_t bucket, int64_t end, int64_t most) {
    std::vector<BucketPart<Key>> pieces;
    BucketSplitter(records_, most, listed_ ? layout_.column_bits : 0).split(parts_.back().start, end, pieces);
    for (const BucketPart<Key>& piece : pieces) {
      const WholeKey least = whole_key(bucket, piece.least), row_key = least - column_of(least);
      if (parts_.back().least < row_key && row_key < least) parts_.push_back({piece.start, row_key, 0});
      parts_.push_back({piece.start, least, piece.bits});
    }
  }

  void count(const Batch& batch, int64_t first, int64_t n, int64_t* counts) const {
    const uint64_t *rows = batch.rows, *columns = batch.columns, row_limit = input_.rows, column_limit = input_.columns;
    const int column_bits = layout_.column_bits, shift = layout_.shift;
    if (batch.rows_only) {
      for (int64_t p = 0; p < n; p++) {
        __builtin_prefetch(rows + p + kPrefetchDistance);
        if (rows[p] >= row_limit) fail_outside(input_, first);
        counts[rows[p] >> (shift - column_bits)]++;
      }
      return;
    }
    for (int64_t p = 0; p < n; p++) {
      if (rows[p] >= row_limit || columns[p] >= column_limit) fail_outside(input_, first);
      counts[static_cast<int64_t>((static_cast<WholeKey>(rows[p]) << column_bits | columns[p]) >> shift)]++;
    }
  }

  void scatter(const Batch& batch, int64_t first, int64_t n, Scatterer<Key, Payload>& scatterer) const {
    const uint64_t *rows = batch.rows, *columns = batch.columns, column_limit = input_.columns;
    const int shift = layout_.shift;
    const WholeKey low_bits = (WholeKey{1} << shift) - 1, row_step = layout_.row_step;
    [[maybe_unused]] uint64_t room[kBatch];
    [[maybe_unused]] const char* payloads = kHasValues ? read_payloads(first, n, room) : nullptr;
    const auto locate = [=, this](int64_t p) {
      if (columns[p] >= column_limit) fail_outside(input_, first);
      const WholeKey key = rows[p] * row_step + columns[p];
      return std::pair(static_cast<int64_t>(key >> shift), static_cast<Key>(key & low_bits));
    };
    scatterer.add(n, locate, payloads);
  }

  const char* read_payloads(int64_t first, int64_t n, uint64_t* room) const {
    const char* values = static_cast<const char*>(input_.values) + first * size_;
    if (size_ == sizeof(uint64_t)) return values;
    if (size_ > sizeof(uint64_t)) {
      for (int64_t p = 0; p < n; p++) room[p] = first + p;
    } else {
      with_size(size_, [&](auto size) {
        for (int64_t p = 0; p < n; p++) {
          std::memcpy(room + p, values + p * size, std::min<size_t>(size, sizeof(uint64_t)));
        }
      });
    }
    return reinterpret_cast<const char*>(room);
  }

  const char* value_of(const R& record, size_t size) const {
    if constexpr (kHasValues) {
      if (size > sizeof(Payload)) return static_cast<const char*>(input_.values) + record.payload * size;
    }
    return reinterpret_cast<const char*>(&record) + sizeof(Key);
  }

  R* read_part(int64_t k, int thread) {
    const int64_t count = parts_[k + 1].start - parts_[k].start;
    Buffer& records = scratch_[thread].records;
    records.reserve(count, sizeof(R));
    records_.read(parts_[k].start, count, records.as<R>());
    return records.as<R>();
  }

  R* sort_part(int64_t k, int thread) {
    const int64_t count = parts_[k + 1].start - parts_[k].start;
    Buffer& spare = scratch_[thread].spare;
    spare.reserve(count, sizeof(R));
    const int sorted_bits = input_.columns_ascend ? std::min(layout_.column_bits, parts_[k].bits) : 0;
    return radix_sort(read_part(k, thread), spare.as<R>(), count, parts_[k].bits, sorted_bits);
  }

  int64_t bucket_of(int64_t part) const { return static_cast<int64_t>(parts_[part].least >> layout_.shift); }
  WholeKey whole_key(int64_t bucket, Key key) const { return static_cast<WholeKey>(bucket) << layout_.shift | key; }
  int64_t row_of(WholeKey key) const { return static_cast<int64_t>(key >> layout_.column_bits); }
  int64_t column_of(WholeKey key) const {
    return static_cast<int64_t>(key & ((WholeKey{1} << layout_.column_bits) - 1));
  }

  Matrix row_list(int64_t stored_rows) const {
    return {.rows = input_.rows, .stored_rows = stored_rows, .wide = needs_wide(input_.rows, input_.columns, 0)};
  }

  // Stores every row up to the last one used. A part is some whole rows, or a slice of one.
  Matrix span_rows(Schedule& schedule) const {
    for (size_t k = 0; k < schedule.tasks.size(); k++) {
      weft_task& task = schedule.tasks[k];
      const WholeKey next = parts_[k + 1].least;
      task.first = row_of(parts_[k].least);
      task.last = std::clamp(row_of(next), task.first + 1, layout_.rows);
      task.continued = row_of(next) == task.first;
    }
    if (layout_.rows == input_.rows) return {.rows = input_.rows, .stored_rows = input_.rows, .form = Form::sparse};
    Matrix list = row_list(layout_.rows);
    list.hyper = multiples(layout_.rows, 1, list.wide);
    return list;
  }

  // Sorts every part in place, and stores the rows that occur.
  Matrix list_rows(Schedule& schedule) {
    const int64_t parts = std::ssize(schedule.tasks);
    std::vector<int64_t> firsts(parts + 1);
    const auto each_row = [&](int64_t k, auto visit) {
      for (int64_t p = parts_[k].start, bucket = bucket_of(k), previous = -1; p < parts_[k + 1].start; p++) {
        Key key;
        std::memcpy(&key, records_.key_at(p), sizeof(Key));
        const int64_t i = row_of(whole_key(bucket, key));
        if (i != std::exchange(previous, i)) visit(i);
      }
    };
    parallel_tasks(parts, schedule.threads(), [&](int64_t k, int thread) {
      records_.write(parts_[k].start, schedule.tasks[k].bound, sort_part(k, thread));
      each_row(k, [&](int64_t) { firsts[k]++; });
    });
    Matrix list = row_list(exclusive_scan(firsts.data(), parts));
    list.hyper = Buffer(list.stored_rows, list.index_size());
    parallel_tasks(parts, schedule.threads(), [&](int64_t k, int) {
      weft_task& task = schedule.tasks[k];
      task.first = task.last = firsts[k];
      each_row(k, [&](int64_t i) { set_index(list.hyper.data(), list.wide, task.last++, i); });
    });
    return list;
  }

  // Writes the first entry at each position. With no branch, a repeat lands in the next slot and is overwritten.
  template <class Index>
  void emit(weft_task& task, int64_t bucket, const R* sorted) const {
    int64_t* ends = task.ends;
    auto* indices = static_cast<Index*>(task.indices);
    char* values = task.values;
    const int64_t n = task.bound, rows = task.last - task.first;
    std::fill_n(ends, rows, 0);
    with_size(kHasValues ? size_ : 1, [&, column_bits = layout_.column_bits, listed = listed_](auto size) {
      const int64_t rows_before = task.first - row_of(whole_key(bucket, 0));
      const WholeKey column_mask = layout_.row_step - 1, top = whole_key(bucket, 0) & column_mask;
      WholeKey previous = ~WholeKey{0};
      int64_t count = 0, k = -1;
      for (int64_t p = 0; p < n; p++) {
        const WholeKey key = sorted[p].key;
        indices[count] = static_cast<Index>(top | (key & column_mask));
        if (kHasValues) std::memcpy(values + count * size, value_of(sorted[p], size), size);
        count += key != previous;
        k = listed ? k + ((key ^ previous) > column_mask) : static_cast<int64_t>(key >> column_bits) - rows_before;
        ends[k] = count;
        previous = key;
      }
      task.count = count;
    });
    for (int64_t k = 0, end = 0; k < rows; k++) ends[k] = end = std::max(end, ends[k]);
  }

  void fold_repeats(weft_task& task, int64_t bucket, const R* sorted, int thread, FoldRepeats fold) {
    Scratch& scratch = scratch_[thread];
    const int64_t count = task.bound - task.count;
    scratch.slots.reserve(count + 1, sizeof(int64_t));
    auto* slots = scratch.slots.template as<int64_t>();
    for (int64_t p = 1, found = 0; found < count; p++) {
      slots[found] = p;
      found += sorted[p].key == sorted[p - 1].key;
    }
    const WholeKey example = whole_key(bucket, sorted[slots[0]].key);
    if (kHasValues) scratch.values.reserve(count, size_);
    char* values = kHasValues ? scratch.values.template as<char>() : nullptr;
    with_size(size_, [&](auto size) {
      for (int64_t k = 0; k < count; k++) {
        if (kHasValues) std::memcpy(values + k * size, value_of(sorted[slots[k]], size), size);
        slots[k] -= k + 1;
      }
    });
    fold(task,
         {.slots = slots, .values = values, .count = count, .row = row_of(example), .column = column_of(example)});
  }

  const Unsorted& input_;
  const Layout layout_;
  const bool listed_;  // most rows would be empty, so the others are found first
  size_t size_;
  Buckets<Key, Payload> records_;
  std::vector<Part> parts_;       // and one to end the last
  std::vector<Scratch> scratch_;  // for each thread
};

template <class Key>
Matrix sort_with(const Unsorted& input, const Layout& layout, FoldRepeats fold) {
  return input.iso ? Sorter<Key, NoPayload>(input, layout).run(fold) : Sorter<Key, uint64_t>(input, layout).run(fold);
}

}  // namespace

Matrix sort_entries(const Unsorted& entries, FoldRepeats fold) {
  if (entries.count == 0) return empty_matrix(entries.type, entries.rows, entries.columns);
  const Layout layout = choose_layout(entries);
  if (layout.total_bits > kMostWordKeyBits) return sort_with<LongKey>(entries, layout, fold);
  return layout.shift > 32 ? sort_with<uint64_t>(entries, layout, fold) : sort_with<uint32_t>(entries, layout, fold);
}

void keep_last(weft_task& task, const Repeats& repeats, size_t size) {
  for (int64_t k = 0; repeats.values && k < repeats.count; k++) {
    std::memcpy(task.values + repeats.slots[k] * size, repeats.values + k * size, size);
  }
}

void read_entries(const weft_matrix& a, int64_t first, int64_t count, Batch& batch) {
  uint64_t* rows = batch.row_room;
  with_index_type(a.wide, [&]<class Index>(Index) {
    const auto* offsets = static_cast<const Index*>(a.offsets);
    std::copy_n(static_cast<const Index*>(a.indices) + first, count, batch.column_room);
    // Mark where each row starts, then spread the marks: short rows cost no mispredicted branch.
    std::fill_n(rows, count, 0);
    int64_t k = search(a.offsets, a.wide, 0, a.stored_rows, first + 1) - 1;
    rows[0] = row_number(&a, k);
    for (k++; static_cast<int64_t>(offsets[k]) < first + count; k++) rows[offsets[k] - first] = row_number(&a, k);
    uint64_t current = 0;
    for (int64_t p = 0; p < count; p++) rows[p] = current = std::max(current, rows[p]);
  });
  read_arrays(rows, batch.column_room, 0, batch);
}

void read_arrays(const uint64_t* rows, const uint64_t* columns, int64_t first, Batch& batch) {
  static constexpr uint64_t kZeros[kBatch] = {};
  batch.rows = rows ? rows + first : kZeros;
  batch.columns = columns ? columns + first : kZeros;
}

}  // namespace weft
