// For the tests of moving arrays: blocks that the test owns, every layout behind one pair of calls, and a driver that
// fails each allocation in turn.
#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <initializer_list>

#include "io/specimens.hpp"
#include "support/allocator.hpp"
#include "support/check.hpp"

namespace test {

template <class T>
struct Block {
  T* data = nullptr;
  uint64_t bytes = 0;

  Block() = default;
  Block(std::initializer_list<T> items) : bytes(items.size() * sizeof(T)) {
    data = static_cast<T*>(std::memcpy(counted_malloc(bytes), items.begin(), bytes));
  }
  Block(Block&& other) noexcept : data(std::exchange(other.data, nullptr)), bytes(other.bytes) {}
  ~Block() { counted_free(data); }

  void** address() { return reinterpret_cast<void**>(&data); }
  std::vector<T> first(size_t count) const { return {data, data + count}; }
};

struct Arrays {
  int form = GxB_SPARSE;
  bool by_column = false;
  Block<uint64_t> p, h, i;
  Block<int8_t> b;
  Block<double> x;
  bool iso = false, jumbled = false;
  uint64_t count = 0;

  std::vector<void*> pointers() const { return {p.data, h.data, i.data, b.data, x.data}; }

  GrB_Info unpack(GrB_Matrix a) {
    switch (form) {
      case GxB_HYPERSPARSE:
        return (by_column ? GxB_Matrix_unpack_HyperCSC : GxB_Matrix_unpack_HyperCSR)(
            a, &p.data, &h.data, &i.data, x.address(), &p.bytes, &h.bytes, &i.bytes, &x.bytes, &iso, &count, &jumbled,
            nullptr);
      case GxB_SPARSE:
        return (by_column ? GxB_Matrix_unpack_CSC : GxB_Matrix_unpack_CSR)(a, &p.data, &i.data, x.address(), &p.bytes,
                                                                           &i.bytes, &x.bytes, &iso, &jumbled, nullptr);
      case GxB_BITMAP:
        return (by_column ? GxB_Matrix_unpack_BitmapC : GxB_Matrix_unpack_BitmapR)(a, &b.data, x.address(), &b.bytes,
                                                                                   &x.bytes, &iso, &count, nullptr);
      default:
        return (by_column ? GxB_Matrix_unpack_FullC : GxB_Matrix_unpack_FullR)(a, x.address(), &x.bytes, &iso, nullptr);
    }
  }

  GrB_Info pack(GrB_Matrix a, GrB_Descriptor desc = nullptr) {
    switch (form) {
      case GxB_HYPERSPARSE:
        return (by_column ? GxB_Matrix_pack_HyperCSC : GxB_Matrix_pack_HyperCSR)(
            a, &p.data, &h.data, &i.data, x.address(), p.bytes, h.bytes, i.bytes, x.bytes, iso, count, jumbled, desc);
      case GxB_SPARSE:
        return (by_column ? GxB_Matrix_pack_CSC : GxB_Matrix_pack_CSR)(a, &p.data, &i.data, x.address(), p.bytes,
                                                                       i.bytes, x.bytes, iso, jumbled, desc);
      case GxB_BITMAP:
        return (by_column ? GxB_Matrix_pack_BitmapC : GxB_Matrix_pack_BitmapR)(a, &b.data, x.address(), b.bytes,
                                                                               x.bytes, iso, count, desc);
      default: return (by_column ? GxB_Matrix_pack_FullC : GxB_Matrix_pack_FullR)(a, x.address(), x.bytes, iso, desc);
    }
  }
};

struct Entry {
  uint64_t row, column;
  double value;
};

inline Entries doubles(std::initializer_list<Entry> list) {
  Entries entries;
  for (const Entry& e : list) entries[{e.row, e.column}] = {reinterpret_cast<const char*>(&e.value), sizeof(double)};
  return entries;
}

inline Matrix new_matrix(uint64_t rows, uint64_t columns, GrB_Type type = GrB_FP64) {
  Matrix matrix;
  OK(GrB_Matrix_new(matrix.out(), type, rows, columns));
  return matrix;
}

// Repeats the call with one more allocation allowed each time, until it succeeds. Returns how often it failed.
template <class Call, class Check>
int until_memory_suffices(const Call& call, const Check& check_intact) {
  for (int allowed = 0;; allowed++) {
    GrB_Info info;
    {
      const FailingAllocations failing(allowed);
      info = call();
    }
    if (info != GrB_OUT_OF_MEMORY) {
      EXPECT_EQ(info, GrB_SUCCESS);
      return allowed;
    }
    check_intact();
  }
}

}  // namespace test
