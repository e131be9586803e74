// The 160 bytes that open a blob, in the machine's byte order. docs/exchange.md describes the whole format.
#pragma once

#include <string_view>

#include "storage/arrays.hpp"

namespace weft::blob {

constexpr int kFirstVersionWithNames = 8'001'000;
constexpr int kFirstVersionWithWidths = 10'000'000;  // before it, every index has 64 bits
constexpr int kTypeNameBytes = 128;

struct Header {
  uint64_t total;
  uint32_t type : 4, narrow_indices : 4, narrow_hyper : 4, narrow_offsets : 4, spare_type_bits : 16;
  int32_t version;
  int64_t columns, rows, stored_rows;  // as stored: swapped if by column
  int64_t nonempty_rows;
  int64_t entries;  // 0 if full
  int64_t value_size;
  PerArray<int64_t> bytes;
  float hyper_switch, bitmap_switch;
  uint32_t forms : 8, indices_hint : 4, hyper_hint : 4, offsets_hint : 4, spare_control_bits : 12;  // hints: bits / 32
  uint32_t by_column : 1, iso : 1, form : 30;
  struct Coding {
    int32_t blocks, method;
  };
  PerArray<Coding> coding;

  PerArray<bool> wide() const { return {!narrow_offsets, !narrow_hyper, false, !narrow_indices, false}; }
};
static_assert(sizeof(Header) == 160);
static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the bit fields are listed from the lowest");

constexpr int kBitsPerHint = 32;

// A blob has no magic number, so this asks whether the bytes open with a likely header. No text does.
bool starts_blob(std::string_view bytes);

}  // namespace weft::blob
