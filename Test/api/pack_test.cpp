#include "api/exchange.hpp"

namespace test {
namespace {

const Entries kSample = doubles({{0, 1, 1}, {2, 0, 2}, {2, 3, 3}});
Arrays sample_csr() { return {.p = {0, 1, 1, 3}, .i = {1, 0, 3}, .x = {1, 2, 3}}; }

template <class Body>
void for_each_conversion(const Body& body) {
  for (const Specimen& specimen : specimens()) {
    for (const int form : kForms) {
      for (const bool by_column : {false, true}) {
        if (form == GxB_FULL && specimen.form != GxB_FULL) continue;
        SCOPED_TRACE(testing::Message() << specimen << " as form " << form << ", by column " << by_column);
        Arrays arrays = {form, by_column};
        body(specimen, specimen.make(), arrays);
      }
    }
  }
}

TEST(Pack, EveryLayoutRoundTripsFromEveryOther) {
  for_each_conversion([](const Specimen& specimen, const Matrix& a, Arrays& arrays) {
    const Entries before = bytes_of(a);
    OK(arrays.unpack(a));
    EXPECT_TRUE(bytes_of(a).empty());
    EXPECT_EQ(rows_of(a), specimen.rows);
    EXPECT_EQ(arrays.iso, specimen.iso);
    OK(arrays.pack(a, descriptor_with(GxB_IMPORT, GxB_SECURE_IMPORT)));
    EXPECT_EQ(arrays.pointers(), std::vector<void*>(5));
    EXPECT_EQ(property(a, GxB_SPARSITY_STATUS), arrays.form);
    EXPECT_EQ(property(a, GxB_SPARSITY_CONTROL), GxB_AUTO_SPARSITY);
    EXPECT_EQ(property(a, GrB_STORAGE_ORIENTATION_HINT), arrays.by_column);
    EXPECT_EQ(bytes_of(a), before);
  });
}

TEST(Pack, ALoopOfPackAndUnpackMovesOnlyPointers) {
  for_each_conversion([](const Specimen&, const Matrix& a, Arrays& arrays) {
    OK(arrays.unpack(a));
    const auto pointers = arrays.pointers();
    OK(arrays.pack(a));
    OK(GrB_Matrix_wait(a, GrB_COMPLETE));
    OK(arrays.unpack(a));
    EXPECT_EQ(arrays.pointers(), pointers);
  });
}

TEST(Pack, FailedAllocationsTakeAndLoseNothing) {
  int failures = 0;
  for_each_conversion([&](const Specimen&, const Matrix& a, Arrays& arrays) {
    const Entries before = bytes_of(a);
    failures += until_memory_suffices([&] { return arrays.unpack(a); },
                                      [&] {
                                        EXPECT_EQ(bytes_of(a), before);
                                        EXPECT_EQ(arrays.pointers(), std::vector<void*>(5));
                                      });
    const auto pointers = arrays.pointers();
    failures += until_memory_suffices([&] { return arrays.pack(a); }, [&] { EXPECT_EQ(arrays.pointers(), pointers); });
    EXPECT_EQ(bytes_of(a), before);
  });
  EXPECT_GT(failures, 0);
}

TEST(Pack, UnpackingByColumnGivesTheTransposedArrays) {
  const Matrix a = new_matrix(3, 4);
  OK(sample_csr().pack(a));
  Arrays csc = {GxB_HYPERSPARSE, true};
  OK(csc.unpack(a));
  ASSERT_EQ(csc.count, 3);
  EXPECT_EQ(csc.p.first(4), (std::vector<uint64_t>{0, 1, 2, 3}));
  EXPECT_EQ(csc.h.first(3), (std::vector<uint64_t>{0, 1, 3}));
  EXPECT_EQ(csc.i.first(3), (std::vector<uint64_t>{2, 0, 2}));
  EXPECT_EQ(csc.x.first(3), (std::vector<double>{2, 1, 3}));
}

TEST(Pack, ArraysSharedWithADuplicateAreCopiedOut) {
  const Matrix a = new_matrix(3, 4);
  OK(sample_csr().pack(a));
  Matrix copy;
  OK(GrB_Matrix_dup(copy.out(), a));
  Arrays first, second;
  OK(first.unpack(a));
  first.p.data[1] = first.i.data[0] = 0;
  first.x.data[0] = -1;
  EXPECT_EQ(bytes_of(copy), kSample);
  OK(second.unpack(copy));
  EXPECT_NE(first.i.data, second.i.data);
}

TEST(Pack, AnEmptyMatrixGivesOffsetsOfItsOwnAndNoEntries) {
  Arrays first, second;
  OK(first.unpack(new_matrix(1, 4)));
  OK(second.unpack(new_matrix(1, 4)));
  EXPECT_NE(first.p.data, second.p.data);
  EXPECT_EQ(first.p.first(2), (std::vector<uint64_t>{0, 0}));
  EXPECT_TRUE(!first.i.data && !first.x.data && first.i.bytes == 0 && first.x.bytes == 0);
  OK(first.pack(new_matrix(1, 4)));
}

TEST(Pack, ShapesWithNoCellsRoundTrip) {
  for (const auto& [rows, columns] : {std::pair{0, 0}, {0, 3}, {3, 0}}) {
    for (const int form : kForms) {
      const Matrix a = new_matrix(rows, columns);
      Arrays arrays = {form};
      OK(arrays.unpack(a));
      OK(arrays.pack(a, descriptor_with(GxB_IMPORT, GxB_SECURE_IMPORT)));
      EXPECT_EQ(columns_of(a), columns);
    }
  }
}

TEST(Pack, JumbledRowsStayJumbledUnlessAskedForSorted) {
  const Matrix a = new_matrix(3, 4);
  Arrays arrays = {.p = {0, 1, 1, 3}, .i = {1, 3, 0}, .x = {1, 3, 2}, .jumbled = true};
  OK(arrays.pack(a));
  OK(arrays.unpack(a));
  EXPECT_TRUE(arrays.jumbled);
  EXPECT_EQ(arrays.i.first(3), (std::vector<uint64_t>{1, 3, 0}));
  OK(arrays.pack(a));
  OK(GxB_Matrix_unpack_CSR(a, &arrays.p.data, &arrays.i.data, arrays.x.address(), &arrays.p.bytes, &arrays.i.bytes,
                           &arrays.x.bytes, nullptr, nullptr, nullptr));
  EXPECT_EQ(arrays.i.first(3), (std::vector<uint64_t>{1, 0, 3}));
  EXPECT_EQ(arrays.x.first(3), (std::vector<double>{1, 2, 3}));
}

TEST(Pack, PendingEditsAreUnpackedToo) {
  const Matrix a = new_matrix(3, 4);
  OK(sample_csr().pack(a));
  OK(GrB_Matrix_setElement_FP64(a, 9, 1, 2));
  OK(GrB_Matrix_removeElement(a, 2, 0));
  Arrays arrays;
  OK(arrays.unpack(a));
  EXPECT_EQ(arrays.p.first(4), (std::vector<uint64_t>{0, 1, 2, 3}));
  EXPECT_EQ(arrays.x.first(3), (std::vector<double>{1, 9, 3}));
}

TEST(Pack, ANullIsoFlagAsksForEveryValue) {
  const Matrix a = new_matrix(2, 2);
  Arrays arrays = {.form = GxB_FULL, .x = {7}, .iso = true};
  OK(arrays.pack(a));
  OK(GxB_Matrix_unpack_FullR(a, arrays.x.address(), &arrays.x.bytes, nullptr, nullptr));
  EXPECT_EQ(arrays.x.first(4), std::vector<double>(4, 7));
}

TEST(Pack, BadArraysAreRefusedAndBothSidesKeepWhatTheyHad) {
  const auto refused = [](Arrays arrays, GrB_Descriptor desc = nullptr) {
    const Matrix a = new_matrix(3, 4);
    OK(sample_csr().pack(a));
    const auto pointers = arrays.pointers();
    const GrB_Info info = arrays.pack(a, desc);
    EXPECT_EQ(arrays.pointers(), pointers);
    EXPECT_EQ(bytes_of(a), kSample);
    return info;
  };
  EXPECT_EQ(refused({.p = {0, 1, 1}, .i = {1}, .x = {1}}), GrB_INVALID_VALUE);
  EXPECT_EQ(refused({.p = {0, 1, 1, 3}, .i = {1, 0}, .x = {1, 2, 3}}), GrB_INVALID_VALUE);
  EXPECT_EQ(refused({.p = {0, 1, 1, 3}, .i = {1, 0, 3}, .x = {1, 2}}), GrB_INVALID_VALUE);
  EXPECT_EQ(refused({.p = {0, 1, 1, UINT64_MAX}, .i = {1}, .x = {1}}), GrB_INVALID_VALUE);
  EXPECT_EQ(refused({.p = {0, 1, 1, 1}, .x = {1}}), GrB_NULL_POINTER);
  EXPECT_EQ(refused({.form = GxB_HYPERSPARSE, .p = {0, 0, 0, 0, 0}, .h = {0, 1, 2, 3}, .count = 4}), GrB_INVALID_VALUE);
  EXPECT_EQ(refused({.form = GxB_FULL, .x = {1, 2}}), GrB_INVALID_VALUE);

  const Descriptor secure = descriptor_with(GxB_IMPORT, GxB_SECURE_IMPORT);
  EXPECT_EQ(refused({.p = {0, 1, 1, 3}, .i = {1, 0, 4}, .x = {1, 2, 3}}, secure), GrB_INVALID_OBJECT);
  EXPECT_EQ(refused({.p = {0, 9, 1, 3}, .i = {1, 0, 3}, .x = {1, 2, 3}}, secure), GrB_INVALID_OBJECT);
  EXPECT_EQ(refused({.p = {0, 1, 1, 3}, .i = {1, 3, 0}, .x = {1, 2, 3}}, secure), GrB_INDEX_OUT_OF_BOUNDS);
}

TEST(Pack, ABitmapsMissingValuesAreZeroUnlessTheImportIsSecure) {
  const Matrix a = new_matrix(1, 3);
  Arrays arrays = {.form = GxB_BITMAP, .b = {1, 0, 1}, .x = {5}, .count = 2};
  EXPECT_EQ(arrays.pack(a, descriptor_with(GxB_IMPORT, GxB_SECURE_IMPORT)), GrB_INVALID_VALUE);
  OK(arrays.pack(a));
  EXPECT_EQ(bytes_of(a), doubles({{0, 0, 5}, {0, 2, 0}}));
}

TEST(Pack, ALayoutThatCannotHoldTheMatrixIsRefused) {
  const Matrix a = new_matrix(GxB_INDEX_MAX, GxB_INDEX_MAX);
  OK(GrB_Matrix_setElement_FP64(a, 1, GrB_INDEX_MAX, 2));
  EXPECT_EQ(Arrays{GxB_FULL}.unpack(a), GrB_INVALID_VALUE);
  EXPECT_EQ(Arrays{GxB_BITMAP}.unpack(a), GrB_OUT_OF_MEMORY);
  EXPECT_EQ(Arrays{GxB_SPARSE}.unpack(a), GrB_OUT_OF_MEMORY);
  Arrays hyper = {GxB_HYPERSPARSE};
  OK(hyper.unpack(a));
  EXPECT_EQ(hyper.h.data[0], GrB_INDEX_MAX);
}

TEST(Pack, ImportCreatesAndExportFreesAMatrix) {
  Arrays arrays = sample_csr();
  GrB_Matrix a = nullptr;
  const auto import = [&] {
    return GxB_Matrix_import_CSR(&a, GrB_FP64, 3, 4, &arrays.p.data, &arrays.i.data, arrays.x.address(), arrays.p.bytes,
                                 arrays.i.bytes, arrays.x.bytes, false, false, nullptr);
  };
  EXPECT_GT(until_memory_suffices(import, [&] { EXPECT_TRUE(!a && arrays.p.data && arrays.x.data); }), 0);
  EXPECT_EQ(bytes_of(a), kSample);

  GrB_Type type = nullptr;
  uint64_t rows = 0, columns = 0;
  const auto export_bitmap = [&] {
    return GxB_Matrix_export_BitmapC(&a, &type, &rows, &columns, &arrays.b.data, arrays.x.address(), &arrays.b.bytes,
                                     &arrays.x.bytes, nullptr, &arrays.count, nullptr);
  };
  EXPECT_GT(until_memory_suffices(export_bitmap, [&] { EXPECT_EQ(bytes_of(a), kSample); }), 0);
  EXPECT_TRUE(!a && type == GrB_FP64 && rows == 3 && columns == 4 && arrays.count == 3);
  EXPECT_EQ(arrays.b.first(12), (std::vector<int8_t>{0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 1}));
  EXPECT_EQ(arrays.x.data[11], 3);
}

TEST(Pack, AVectorPassesThroughItsThreeLayouts) {
  Arrays s = {.i = {2, 0, 1}, .x = {30, 10, 20}};
  Vector v;
  OK(GxB_Vector_import_CSC(v.out(), GrB_FP64, 3, &s.i.data, s.x.address(), s.i.bytes, s.x.bytes, false, 3, true,
                           nullptr));
  OK(GxB_Vector_unpack_Bitmap(v, &s.b.data, s.x.address(), &s.b.bytes, &s.x.bytes, &s.iso, &s.count, nullptr));
  OK(GxB_Vector_pack_Bitmap(v, &s.b.data, s.x.address(), s.b.bytes, s.x.bytes, s.iso, s.count, nullptr));
  OK(GxB_Vector_unpack_Full(v, s.x.address(), &s.x.bytes, &s.iso, nullptr));
  EXPECT_EQ(s.x.first(3), (std::vector<double>{10, 20, 30}));
  OK(GxB_Vector_pack_Full(v, s.x.address(), s.x.bytes, s.iso, nullptr));
  OK(GrB_Vector_removeElement(v, 1));
  OK(GxB_Vector_unpack_CSC(v, &s.i.data, s.x.address(), &s.i.bytes, &s.x.bytes, &s.iso, &s.count, nullptr, nullptr));
  EXPECT_EQ(s.i.first(s.count), (std::vector<uint64_t>{0, 2}));
  EXPECT_EQ(s.x.first(s.count), (std::vector<double>{10, 30}));
}

TEST(Pack, TheHyperHashIsAbsentAndAStrangeOneIsRefused) {
  const Matrix a = Specimen{.form = GxB_HYPERSPARSE}.make();
  const Matrix other = new_matrix(3, 4);
  GrB_Matrix hash = other;
  EXPECT_EQ(GxB_pack_HyperHash(a, &hash, nullptr), GrB_INVALID_OBJECT);
  EXPECT_EQ(hash, other);
  OK(GxB_unpack_HyperHash(a, &hash, nullptr));
  EXPECT_EQ(hash, nullptr);
  OK(GxB_pack_HyperHash(a, &hash, nullptr));
}

TEST(Pack, WhatAnEmptyVectorUnpacksToCanBeBuiltFrom) {
  Vector v;
  void* values = nullptr;
  GrB_Index bytes = 0;
  OK(GrB_Vector_new(v.out(), GrB_UINT64, 0));
  OK(GxB_Vector_unpack_Full(v, &values, &bytes, nullptr, nullptr));
  const auto* array = static_cast<const uint64_t*>(values);
  const Matrix a = new_matrix(4, 5, GrB_UINT64);
  EXPECT_EQ(GrB_Matrix_build_UINT64(a, array, array, array, 0, GrB_PLUS_UINT64), GrB_SUCCESS);
  EXPECT_EQ(GrB_Matrix_build_UINT64(a, nullptr, nullptr, nullptr, 1, GrB_PLUS_UINT64), GrB_NULL_POINTER);
  EXPECT_EQ(GrB_Matrix_assign_UINT64(a, nullptr, nullptr, 1, array, 0, GrB_ALL, 5, nullptr), GrB_SUCCESS);
  EXPECT_EQ(GrB_Vector_extract(v, nullptr, nullptr, v, array, 0, nullptr), GrB_SUCCESS);
  const uint64_t offsets[] = {0, 0};
  Matrix b;
  EXPECT_EQ(GrB_Matrix_import_UINT64(b.out(), GrB_UINT64, 1, 5, offsets, array, array, 2, 0, 0, GrB_CSR_FORMAT),
            GrB_SUCCESS);
  EXPECT_EQ(GrB_Matrix_import_UINT64(b.out(), GrB_UINT64, 1, 5, array, array, array, 0, 0, 0, GrB_COO_FORMAT),
            GrB_SUCCESS);
  counted_free(values);
}

}  // namespace
}  // namespace test
