#include "api/exchange.hpp"

namespace test {
namespace {

// On the stack and full of rubbish, as clients have it.
struct StackIterator {
  GB_Iterator_opaque fields;
  StackIterator() { std::memset(&fields, 0xA5, sizeof(fields)); }
  operator GxB_Iterator() { return &fields; }  // NOLINT(google-explicit-constructor)
};

void record(Entries& entries, GxB_Iterator it, uint64_t row, uint64_t column) {
  const double value = GxB_Iterator_get_FP64(it);
  std::string bytes(sizeof(value), '\0');
  GxB_Iterator_get_UDT(it, bytes.data());
  EXPECT_EQ(bytes, std::string(reinterpret_cast<const char*>(&value), sizeof(value)));
  EXPECT_TRUE(entries.emplace(std::pair{row, column}, bytes).second);
}

std::vector<Specimen> with_edge_cases() {
  std::vector<Specimen> all = specimens();
  for (const int form : {GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP}) all.push_back({.form = form, .empty = true});
  all.push_back({.form = GxB_FULL, .columns = 0});
  all.push_back({.rows = 0});
  return all;
}

TEST(Iterator, RowsOrColumnsVisitEveryEntryOnce) {
  for (const Specimen& specimen : with_edge_cases()) {
    SCOPED_TRACE(specimen);
    const Matrix a = specimen.make();
    StackIterator it;
    Entries seen;
    if (specimen.by_column) {
      EXPECT_EQ(GxB_rowIterator_attach(it, a, nullptr), GrB_NOT_IMPLEMENTED);
      OK(GxB_colIterator_attach(it, a, nullptr));
      for (GrB_Info info = GxB_colIterator_seekCol(it, 0); info != GxB_EXHAUSTED; info = GxB_colIterator_nextCol(it)) {
        for (; info == GrB_SUCCESS; info = GxB_colIterator_nextRow(it)) {
          record(seen, it, GxB_colIterator_getRowIndex(it), GxB_colIterator_getColIndex(it));
        }
      }
    } else {
      EXPECT_EQ(GxB_colIterator_attach(it, a, nullptr), GrB_NOT_IMPLEMENTED);
      OK(GxB_rowIterator_attach(it, a, nullptr));
      for (GrB_Info info = GxB_rowIterator_kseek(it, 0); info != GxB_EXHAUSTED; info = GxB_rowIterator_nextRow(it)) {
        for (; info == GrB_SUCCESS; info = GxB_rowIterator_nextCol(it)) {
          record(seen, it, GxB_rowIterator_getRowIndex(it), GxB_rowIterator_getColIndex(it));
        }
      }
      EXPECT_EQ(GxB_rowIterator_getRowIndex(it), specimen.rows);
    }
    EXPECT_EQ(seen, bytes_of(a));
  }
}

TEST(Iterator, SeekingBackwardsFindsWhatAWalkFound) {
  for (const Specimen& specimen : with_edge_cases()) {
    SCOPED_TRACE(specimen);
    const Matrix a = specimen.make();
    StackIterator it;
    OK(GxB_Matrix_Iterator_attach(it, a, nullptr));
    const auto record_current = [&](Entries& entries) {
      GrB_Index row = 0, column = 0;
      GxB_Matrix_Iterator_getIndex(it, &row, &column);
      record(entries, it, row, column);
    };
    Entries walked, sought;
    std::vector<uint64_t> positions;
    for (GrB_Info info = GxB_Matrix_Iterator_seek(it, 0); info == GrB_SUCCESS; info = GxB_Matrix_Iterator_next(it)) {
      positions.insert(positions.begin(), GxB_Matrix_Iterator_getp(it));
      record_current(walked);
    }
    EXPECT_EQ(GxB_Matrix_Iterator_getp(it), GxB_Matrix_Iterator_getpmax(it));
    for (const uint64_t position : positions) {
      OK(GxB_Matrix_Iterator_seek(it, position));
      record_current(sought);
    }
    EXPECT_EQ(walked, bytes_of(a));
    EXPECT_EQ(sought, walked);
    EXPECT_EQ(GxB_Matrix_Iterator_seek(it, UINT64_MAX), GxB_EXHAUSTED);
  }
}

TEST(Iterator, SeekingAnEmptyRowStopsThereUnlessItIsNotStored) {
  for (const int form : {GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP}) {
    const Matrix a = Specimen{.form = form}.make();  // rows 2 and 5 of 7 are empty
    const bool skips = form == GxB_HYPERSPARSE;
    StackIterator it;
    OK(GxB_rowIterator_attach(it, a, nullptr));
    EXPECT_EQ(GxB_rowIterator_kount(it), skips ? 5 : 7);
    EXPECT_EQ(GxB_rowIterator_seekRow(it, 2), skips ? GrB_SUCCESS : GrB_NO_VALUE);
    EXPECT_EQ(GxB_rowIterator_getRowIndex(it), skips ? 3 : 2);
    EXPECT_EQ(GxB_rowIterator_seekRow(it, 7), GxB_EXHAUSTED);
    EXPECT_EQ(GxB_rowIterator_seekRow(it, UINT64_MAX), GxB_EXHAUSTED);
  }
}

TEST(Iterator, AVectorsPositionsAreCellsOnlyInABitmap) {
  for (const int form : {GxB_SPARSE, GxB_BITMAP}) {
    Vector v;
    OK(GrB_Vector_new(v.out(), GrB_INT16, 9));
    OK(GrB_Vector_set_INT32(v, form, GxB_SPARSITY_CONTROL));
    OK(GrB_Vector_setElement_INT16(v, 70, 7));  // still pending at attach
    OK(GrB_Vector_setElement_INT16(v, 30, 3));
    Handle<GxB_Iterator, GxB_Iterator_free> it;
    until_memory_suffices([&] { return GxB_Iterator_new(it.out()); }, [&] { EXPECT_FALSE(it.get()); });
    OK(GxB_Vector_Iterator_attach(it, v, nullptr));
    EXPECT_EQ(GxB_Vector_Iterator_getpmax(it), form == GxB_BITMAP ? 9 : 2);
    OK(GxB_Vector_Iterator_seek(it, 0));
    EXPECT_EQ(GxB_Vector_Iterator_getp(it), form == GxB_BITMAP ? 3 : 0);
    OK(GxB_Vector_Iterator_next(it));
    EXPECT_EQ(GxB_Vector_Iterator_getIndex(it), 7);
    EXPECT_EQ(GxB_Iterator_get_INT16(it), 70);
    EXPECT_EQ(GxB_Vector_Iterator_next(it), GxB_EXHAUSTED);
    EXPECT_EQ(GxB_Vector_Iterator_next(it), GxB_EXHAUSTED);
  }
}

TEST(Iterator, AttachWritesOnlyTheFieldsThatEveryClientHasRoomFor) {
  constexpr size_t kSmallestStruct = 152;
  for (const Specimen& specimen : specimens()) {
    const Matrix a = specimen.make();
    StackIterator it, untouched;
    OK(GB_Iterator_attach(it, a, GxB_NO_FORMAT, nullptr));
    const auto tail = [](const StackIterator& s) {
      return std::string(reinterpret_cast<const char*>(&s.fields), sizeof(s.fields)).substr(kSmallestStruct);
    };
    EXPECT_EQ(tail(it), tail(untouched));
    EXPECT_EQ(it.fields.Ai32 != nullptr, specimen.form <= GxB_SPARSE && specimen.bits == 32) << specimen;
    EXPECT_EQ(it.fields.Ai64 != nullptr, specimen.form <= GxB_SPARSE && specimen.bits == 64) << specimen;
    EXPECT_EQ(it.fields.Ab != nullptr, specimen.form == GxB_BITMAP) << specimen;
  }
}

}  // namespace
}  // namespace test
