// One rank's matrices, and what is done to them without any communication.
#pragma once

#include <fmt/core.h>

#include <span>
#include <vector>
#include <weft/cpp/expression.hpp>

namespace weft::mpi {

using Block = detail::Shared<GrB_Matrix>;

template <class... Arguments>
[[noreturn]] void fail(GrB_Info code, fmt::format_string<const Arguments&...> format, const Arguments&... arguments) {
  throw Error(code, fmt::vformat(format, fmt::make_format_args(arguments...)));
}

template <class T>
T& required(T* pointer, const char* name) {
  if (!pointer) fail(GrB_NULL_POINTER, "{} is NULL", name);
  return *pointer;
}

Block new_block(GrB_Type type, Index rows, Index columns);
Block empty_like(const Block& block);
// In O(1): the two share their arrays until one is written.
Block copy_of(const Block& block);
GrB_Type type_of(const Block& block);
size_t size_of(GrB_Type type);
uint64_t code_of(GrB_Type type);
uint64_t bytes_of(const Block& block);
std::vector<GrB_Type> builtin_types();
inline Index rows_of(const Block& block) { return detail::query(GrB_Matrix_nrows, block.get()); }
inline Index columns_of(const Block& block) { return detail::query(GrB_Matrix_ncols, block.get()); }
inline Index entries_of(const Block& block) { return detail::query(GrB_Matrix_nvals, block.get()); }
inline GrB_Vector as_vector(const Block& block) { return detail::as_vector(block.get()); }

Block transposed(const Block& block);
Block extracted(const Block& block, const Indices& rows, const Indices& columns);
// The tiles are by row, in both.
std::vector<Block> split(const Block& block, std::span<const Index> heights, std::span<const Index> widths);
Block join(std::span<const Block> tiles, size_t across);

struct Bytes {
  std::shared_ptr<char> data;
  uint64_t size = 0;

  static Bytes of_size(uint64_t size) { return {{new char[size], std::default_delete<char[]>()}, size}; }
  // It must outlive them, and they do not write to it.
  static Bytes lent(const void* data, uint64_t size) {
    return {{std::shared_ptr<void>(), static_cast<char*>(const_cast<void*>(data))}, size};
  }
};

// A blob keeps the block's form, so a vector is sparse or dense in it, whichever it is.
Bytes serialized(const Block& block, int compression = GxB_COMPRESSION_NONE);
Block deserialized(const Bytes& blob, GrB_Type type);

// Entries with their values as bytes.
struct Tuples {
  GrB_Type type;
  std::vector<Index> rows, columns;
  std::vector<char> values;

  size_t count() const { return rows.size(); }
  void append(const Tuples& more);
};

// With values that mean nothing.
Tuples pattern_of_column(std::vector<Index> rows);
Tuples tuples_of(const Block& block);
// With no `dup`, two in one place are an error.
Block build(const Tuples& tuples, Index rows, Index columns, GrB_BinaryOp dup = nullptr);

}  // namespace weft::mpi
