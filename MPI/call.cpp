#include "call.hpp"

#include <algorithm>
#include <cstdio>
#include <mutex>

namespace weft::mpi {
namespace {

// Of a fixed size, so that sharing it needs no memory.
struct Failure {
  int code;
  char text[1020];
};
thread_local Failure last_failure;
thread_local const Grid* last_failed_grid = nullptr;

std::mutex grids_mutex;
std::vector<std::weak_ptr<Grid>> grids;

Grid* only_grid() {
  const std::lock_guard lock(grids_mutex);
  std::erase_if(grids, [](const std::weak_ptr<Grid>& grid) { return grid.expired(); });
  return grids.size() == 1 ? grids[0].lock().get() : nullptr;
}

}  // namespace

Call::Call(const char* function, Grid* on, MPI_Comm ranks)
    : function_(function), grid_(on), ranks_(on ? on->all.communicator : ranks) {
  note_text(function);
}

void Call::note_text(const char* text) {
  for (; text && *text; text++) note(static_cast<unsigned char>(*text));
  note(0);
}

void Call::note(uint64_t value) {
  constexpr uint64_t kGolden = 0x9e3779b97f4a7c15;
  signature_ = (signature_ ^ value) * kGolden + 1;
  signature_ ^= signature_ >> 29;
}

Object& Call::use(Object* handle, const char* name) {
  Object& object = required(handle, name);
  if (object.grid.get() != grid_) fail(GrB_INVALID_VALUE, "{} is on another grid", name);
  note(object.number);
  return object;
}

// One maximum finds the first rank that has failed, and shows whether the signatures are all equal.
GrB_Info Call::compare(GrB_Info own, uint64_t& most) noexcept {
  if (ranks_ == MPI_COMM_NULL || (grid_ && is_alone())) return own;
  int size = 0, rank = 0;
  MPI_Comm_size(ranks_, &size);
  MPI_Comm_rank(ranks_, &rank);
  const auto hash = static_cast<int64_t>(signature_ >> 1);
  int64_t all[] = {own == GrB_SUCCESS ? 0 : size - rank, hash, -hash, static_cast<int64_t>(most)};
  MPI_Allreduce(MPI_IN_PLACE, all, std::size(all), MPI_INT64_T, MPI_MAX, ranks_);
  if (grid_) grid_->info.agreements++;
  const auto [from_last, highest, negated_lowest, value] = all;
  most = value;
  if (from_last == 0 && highest == -negated_lowest) return GrB_SUCCESS;
  last_failed_grid = grid_;
  if (from_last > 0) {
    MPI_Bcast(&last_failure, sizeof last_failure, MPI_BYTE, size - static_cast<int>(from_last), ranks_);
    return static_cast<GrB_Info>(last_failure.code);
  }
  last_failure = {GrB_INVALID_VALUE,
                  "the ranks have made different calls, or have passed different objects, sizes, types or options"};
  return GrB_INVALID_VALUE;
}

uint64_t Call::largest(uint64_t value) {
  value = std::min<uint64_t>(value, INT64_MAX);
  if (const GrB_Info code = compare(GrB_SUCCESS, value)) throw Agreed{code};
  return value;
}

void Call::agree() { largest(0); }

// It saturates, as the count of a huge full matrix does.
uint64_t Call::sum(uint64_t value) {
  agree();
  uint64_t halves[] = {value >> 32, value & UINT32_MAX};
  MPI_Allreduce(MPI_IN_PLACE, halves, std::size(halves), MPI_UINT64_T, MPI_SUM, ranks_);
  return halves[0] + (halves[1] >> 32) > INT32_MAX ? INT64_MAX : (halves[0] << 32) + halves[1];
}

uint64_t Call::sum_before(uint64_t value) {
  agree();
  uint64_t through_own = 0;
  MPI_Scan(&value, &through_own, 1, MPI_UINT64_T, MPI_SUM, ranks_);
  return through_own - value;
}

void Call::commit(Object& output, Block block) {
  // Deferred work could fail later, on this rank alone.
  if (!is_alone()) check(GrB_Matrix_wait(block.get(), GrB_MATERIALIZE));
  agree();
  output.block = std::move(block);
  output.products[0] = output.products[1] = {};
}

GrB_Info Call::share(GrB_Info code, const char* message) noexcept {
  last_failure.code = code;
  last_failed_grid = grid_;
  if (ranks_ == MPI_COMM_NULL) {
    std::snprintf(last_failure.text, sizeof last_failure.text, "%s: %s", function_, message);
    return code;
  }
  int rank = 0;
  MPI_Comm_rank(ranks_, &rank);
  // The message may be the last one.
  Failure failure = {code};
  std::snprintf(failure.text, sizeof failure.text, "%s, on rank %d: %s", function_, rank, message);
  last_failure = failure;
  uint64_t unused = 0;
  return compare(code, unused);
}

GrB_Info Call::share_exception() noexcept try { throw; } catch (const Agreed& agreed) {
  return agreed.code;
} catch (const Error& error) {
  return share(error.code(), error.what());
} catch (const std::bad_alloc&) {
  return share(GrB_OUT_OF_MEMORY, "out of memory");
} catch (const std::length_error&) {
  return share(GrB_OUT_OF_MEMORY, "an array would be too large");
} catch (const std::exception& error) {
  return share(GrB_PANIC, error.what());
}

bool shares_last_error(const Grid& grid) { return last_failed_grid == &grid; }

void publish(Call& call, Weft_MPI_Matrix* handle, const std::shared_ptr<Grid>& grid, Part part) {
  auto object = std::make_unique<Object>(Object{std::move(part), grid, grid->objects_made + 1});
  call.agree();
  grid->objects_made++;
  *handle = object.release();
}

Grid* grid_of(std::initializer_list<const Object*> objects) noexcept {
  for (const Object* object : objects) {
    if (object) return object->grid.get();
  }
  return only_grid();
}

Grid* grid_of(Weft_MPI_Grid handle) noexcept { return handle ? handle->grid.get() : only_grid(); }

void list_grid(const std::shared_ptr<Grid>& grid) {
  const std::lock_guard lock(grids_mutex);
  std::erase_if(grids, [](const std::weak_ptr<Grid>& known) { return known.expired(); });
  grids.push_back(grid);
}

}  // namespace weft::mpi

const char* Weft_MPI_last_error() { return weft::mpi::last_failure.text; }
