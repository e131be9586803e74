// A matrix as a device holds it, and what can be done to one without looking at its values.
#pragma once

#include "compute/binding.hpp"
#include "compute/mask.hpp"
#include "device/session.hpp"

namespace weft::offload {

using device::Block;
using device::Decline;
using device::Formula;
using device::Kernels;
using device::Session;
using device::Work;

constexpr size_t kIndex = sizeof(uint32_t);

// A block, with the host's buffer if it mirrors one, so that a result can share that.
struct Array {
  Block block;
  Buffer host;
};

// Compressed by row with 32-bit indices if it has offsets, else dense. Like a Matrix, it shares its arrays.
struct Grid {
  const Type* type = nullptr;
  int64_t rows = 0, columns = 0, entries = 0;
  bool iso = false;
  Array offsets, indices, bitmap, values;  // the values are left behind where nothing reads them

  bool dense() const { return !offsets.block; }
  bool full() const { return dense() && !bitmap.block; }
  int64_t slots() const { return dense() ? rows * columns : entries; }
  // Of a value that moves with its entry, else 0.
  int64_t moved_size() const { return iso || !values.block ? 0 : static_cast<int64_t>(type->size); }
  void add_to(device::Arguments& arguments) const;
};

// The `struct constants` of kernels/device/values.h.
struct Constants {
  Constants() = default;
  // Each scalar is cast to what the operator takes, if it is given and read.
  explicit Constants(Binding f, Scalar a = {}, Scalar b = {});
  void add_to(device::Arguments& arguments) const { arguments.add_bytes(*this); }

  alignas(8) char x[device::kLargestType] = {}, y[device::kLargestType] = {}, theta[device::kLargestType] = {};
};

// Items grouped by their work: bin b has those with up to three quarters of 2^b. Those with none are left out.
struct Bins {
  Bins(Session& session, const Block& work, int64_t count, int lowest);
  // The last bin that has an item, or 0.
  uint32_t highest() const;

  Block list;
  uint32_t sizes[device::kBins] = {}, starts[device::kBins] = {};
};

// Returns the count, or throws Decline if it is too large for a kernel's 32 bits.
int64_t checked(int64_t count);
// Whether an array of this length is no great waste beside so many entries.
bool is_affordable(int64_t length, int64_t entries);

Grid to_device(Session& session, const Matrix& matrix, bool with_values = true);
// Moves nothing: the arrays are fetched if the host ever reads them.
Matrix to_host(const Grid& grid);
// `shape` with new values: one for each slot, not yet computed, or else the constant.
Grid with_values(Session& session, Grid shape, const Type* type, const std::optional<Value>& constant = {});

// Turns `count` numbers, or flags if given, into the totals before each, and one more for the whole.
void scan(Session& session, const Block& sums, int64_t count, const Block& flags = {});
// The entries of A whose flag is set. Holes in A have none set.
Grid filtered(Session& session, const Grid& a, const Block& flags);
// A flag for each of A's slots: whether it has an entry that the mask allows.
Block allowed(Session& session, const Grid& a, const Grid& mask, bool structural, bool complement);
Block allowed(Session& session, const Grid& a, const Mask& mask);
Grid masked(Session& session, const Grid& a, const Mask& mask);
Grid compressed(Session& session, const Grid& a);
// One row as a bitmap, unless it is dense already.
Grid spread(Session& session, const Grid& u);
// Compressed. It is kept with A's arrays, so it is made only once.
Grid transposed(Session& session, const Grid& a);
// Sorts the indices, and any `sources` with them, in each row of more than `skipped` and at most `longest` entries.
void sort_rows(Session& session, const Grid& a, const Block& sources, int64_t skipped, int64_t longest);

// For a call that makes one pass over so many slots of these.
Work one_pass(int64_t slots, std::initializer_list<const Matrix*> inputs);
// Runs `body` on a device, if that is wanted and possible.
std::optional<Matrix> attempt(const char* method, Work work, FunctionRef<Matrix(Session&)> body);

}  // namespace weft::offload
