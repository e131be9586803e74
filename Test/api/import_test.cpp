#include "api/exchange.hpp"

namespace test {
namespace {

// The spare room makes each pointer non-null.
struct Copied {
  std::vector<uint64_t> p, i;
  std::vector<double> x;
  int format = GrB_CSR_FORMAT;

  GrB_Info import(Matrix& a, uint64_t rows = 3, uint64_t columns = 4, GrB_Type type = GrB_FP64) {
    reserve();
    return GrB_Matrix_import_FP64(a.out(), type, rows, columns, p.data(), i.data(), x.data(), p.size(), i.size(),
                                  x.size(), format);
  }
  GrB_Info export_from(GrB_Matrix a) {
    uint64_t p_length = 0, i_length = 0, x_length = 0;
    OK(GrB_Matrix_exportSize(&p_length, &i_length, &x_length, format, a));
    p.resize(p_length), i.resize(i_length), x.resize(x_length);
    reserve();
    return GrB_Matrix_export_FP64(p.data(), i.data(), x.data(), &p_length, &i_length, &x_length, format, a);
  }
  void reserve() { p.reserve(1), i.reserve(1), x.reserve(1); }
};

TEST(Import, EveryFormatRoundTripsEvenWhenAllocationsFail) {
  std::vector<Specimen> all = specimens();
  all.push_back({.empty = true});
  all.push_back({.by_column = true, .columns = 1});
  all.push_back({.rows = 0});
  for (const Specimen& specimen : all) {
    for (const int format : {GrB_CSR_FORMAT, GrB_CSC_FORMAT, GrB_COO_FORMAT}) {
      SCOPED_TRACE(testing::Message() << specimen << " in format " << format);
      const Matrix a = specimen.make();
      const Entries before = bytes_of(a);
      Copied arrays = {.format = format};
      until_memory_suffices([&] { return arrays.export_from(a); }, [&] { EXPECT_EQ(bytes_of(a), before); });
      Matrix b;
      until_memory_suffices([&] { return arrays.import(b, specimen.rows, specimen.columns); },
                            [&] { EXPECT_EQ(b.get(), nullptr); });
      arrays = {};
      EXPECT_EQ(bytes_of(b), before);
    }
  }
}

TEST(Import, UnsortedRowsAreSortedInTheCopy) {
  Copied given = {{0, 1, 1, 3}, {1, 3, 0}, {1, 3, 2}}, csc = {.format = GrB_CSC_FORMAT};
  Matrix a;
  OK(given.import(a));
  EXPECT_EQ(bytes_of(a), doubles({{0, 1, 1}, {2, 0, 2}, {2, 3, 3}}));
  EXPECT_EQ(given.i, (std::vector<uint64_t>{1, 3, 0}));
  OK(csc.export_from(a));
  EXPECT_EQ(csc.p, (std::vector<uint64_t>{0, 1, 2, 2, 3}));
  EXPECT_EQ(csc.i, (std::vector<uint64_t>{2, 0, 2}));
  EXPECT_EQ(csc.x, (std::vector<double>{2, 1, 3}));
}

TEST(Import, TheLastOfRepeatedCoordinatesWins) {
  Matrix a;
  OK(Copied{{0, 2, 0}, {1, 3, 1}, {1, 2, 3}, GrB_COO_FORMAT}.import(a));
  EXPECT_EQ(bytes_of(a), doubles({{0, 1, 3}, {2, 3, 2}}));
}

TEST(Import, BadArraysAreRefused) {
  const auto result = [](Copied arrays, GrB_Type type = GrB_FP64) {
    Matrix a;
    const GrB_Info info = arrays.import(a, 3, 4, type);
    EXPECT_EQ(a.get(), nullptr);
    return info;
  };
  EXPECT_EQ(result({{0, 1, 1, 3}, {1, 0, 4}, {1, 2, 3}}), GrB_INVALID_OBJECT);
  EXPECT_EQ(result({{1, 1, 1, 3}, {1, 0, 3}, {1, 2, 3}}), GrB_INVALID_OBJECT);
  EXPECT_EQ(result({{0, 2, 1, 3}, {0, 1, 3}, {1, 2, 3}}), GrB_INVALID_OBJECT);
  EXPECT_EQ(result({{0, 1, 1, 3}, {1, 3, 3}, {1, 2, 3}}), GrB_INDEX_OUT_OF_BOUNDS);
  EXPECT_EQ(result({{0, 1, 1}, {1, 0, 3}, {1, 2, 3}}), GrB_INVALID_VALUE);
  EXPECT_EQ(result({{0, 1, 1, 3}, {1, 0}, {1, 2, 3}}), GrB_INVALID_VALUE);
  EXPECT_EQ(result({{0, 1, 1, 3}, {1, 0, 3}, {1}}), GrB_INVALID_VALUE);
  EXPECT_EQ(result({{0, 1, 1, 3}, {1, 0, 3}, {1, 2, 3}, 7}), GrB_INVALID_VALUE);
  EXPECT_EQ(result({{0, 1, 1, 3}, {1, 0, 3}, {1, 2, 3}}, GrB_INT64), GrB_DOMAIN_MISMATCH);
  EXPECT_EQ(result({{3}, {0}, {1}, GrB_COO_FORMAT}), GrB_INDEX_OUT_OF_BOUNDS);
  EXPECT_EQ(result({{0, 1}, {0}, {1}, GrB_COO_FORMAT}), GrB_INVALID_VALUE);
}

TEST(Import, ExportNeedsRoomAndTheMatrixsOwnType) {
  const Matrix a = Specimen{.form = GxB_FULL, .rows = 2, .columns = 2}.make();
  uint64_t p[4], i[4], p_length = 4, i_length = 3, x_length = 4;
  double x[4];
  EXPECT_EQ(GrB_Matrix_export_FP64(p, i, x, &p_length, &i_length, &x_length, GrB_CSR_FORMAT, a),
            GrB_INSUFFICIENT_SPACE);
  i_length = 4;
  EXPECT_EQ(GrB_Matrix_export_UDT(p, i, x, &p_length, &i_length, &x_length, GrB_CSR_FORMAT, a), GrB_DOMAIN_MISMATCH);
  OK(GrB_Matrix_export_FP64(p, i, x, &p_length, &i_length, &x_length, GrB_CSR_FORMAT, a));
  EXPECT_EQ(p_length, 3);
}

TEST(Import, TheHintFollowsTheStorage) {
  for (const Specimen& specimen : specimens()) {
    int format = -1;
    OK(GrB_Matrix_exportHint(&format, specimen.make()));
    const int compressed = specimen.by_column ? GrB_CSC_FORMAT : GrB_CSR_FORMAT;
    EXPECT_EQ(format, specimen.form == GxB_HYPERSPARSE ? GrB_COO_FORMAT : compressed) << specimen;
  }
}

}  // namespace
}  // namespace test
