#include <cstring>
#include <random>

#include "fuzz/properties.hpp"
#include "io/specimens.hpp"
#include "io/text.hpp"
#include "support/allocator.hpp"
#include "support/settings.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;

Matrix read(const std::string& path) {
  Matrix matrix;
  OK(Weft_Matrix_read(matrix.out(), nullptr, path.c_str()));
  return matrix;
}

// Values of every magnitude, which the cast saturates for small types.
Matrix random_matrix(GrB_Type type, GrB_Index n) {
  std::mt19937_64 random(n);
  Matrix matrix;
  OK(GrB_Matrix_new(matrix.out(), type, n, n + 1));
  for (int k = 0; k < 300; k++) {
    const auto part = [&] { return std::ldexp(static_cast<int64_t>(random()), -static_cast<int>(random() % 70)); };
    const std::complex<double> value = {part(), part()};
    const GrB_Index i = random() % n, j = random() % n;
    OK(GxB_Matrix_setElement_FC64(matrix, reinterpret_cast<const GxB_FC64_t&>(value), i, j));
  }
  return matrix;
}

bool same_values(GrB_Matrix a, GrB_Matrix b) {
  GrB_Index count = 0;
  OK(GrB_Matrix_nvals(&count, a));
  std::vector<std::complex<double>> values[2];
  for (int k = 0; k < 2; k++) {
    values[k].resize(count);
    OK(GrB_Matrix_set_INT32(k ? b : a, GrB_ROWMAJOR, GrB_STORAGE_ORIENTATION_HINT));
    OK(GxB_Matrix_extractTuples_FC64(nullptr, nullptr, reinterpret_cast<GxB_FC64_t*>(values[k].data()), &count,
                                     k ? b : a));
  }
  return values[0] == values[1];
}

TEST(Files, EveryTypeAndLayoutReadsBackExactly) {
  const Scratch scratch;
  const SmallTasks small(3);
  int round = 0;
  for (GrB_Type type : {GrB_BOOL, GrB_INT8, GrB_UINT8, GrB_INT16, GrB_UINT16, GrB_INT32, GrB_UINT32, GrB_INT64,
                        GrB_UINT64, GrB_FP32, GrB_FP64, GxB_FC32, GxB_FC64}) {
    for (const GrB_Index n : {GrB_Index{4}, GrB_Index{90}, GrB_Index{1} << 50}) {
      const Matrix matrix = random_matrix(type, n);
      if (++round % 2) OK(GrB_Matrix_set_INT32(matrix, GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT));
      const char* names[] = {"a.mtx.gz", "a.mtx", "a.grb", "a", "a.GRB.gz"};
      const std::string path = scratch.path(names[round % std::size(names)]);
      OK(Weft_Matrix_write(matrix, path.c_str()));
      const Matrix copy = read(path);
      ASSERT_EQ(describe(copy), describe(matrix));
      EXPECT_TRUE(same_values(copy, matrix));
    }
  }
}

TEST(Files, TheWriterPrintsPlainMatrixMarket) {
  const Scratch scratch;
  const std::string path = scratch.path("out.mtx");
  OK(Weft_Matrix_write(read(scratch.write("in", "1 0 9007199254740993\n0 1 -3\n")), path.c_str()));
  EXPECT_EQ(contents(path),
            "%%MatrixMarket matrix coordinate integer general\n%%GraphBLAS type int64_t\n"
            "2 2 2\n1 2 -3\n2 1 9007199254740993\n");
}

TEST(Files, AnEdgeListStatesItsSizeOnlyIfItMust) {
  const Scratch scratch;
  const auto written = [&](const std::string& input, const char* format) -> std::string {
    const GrB_Info info = Weft_Matrix_write_as(read(scratch.write("in", input)), scratch.path("out").c_str(), format);
    return info == GrB_SUCCESS ? contents(scratch.path("out")) : Weft_last_error();
  };
  EXPECT_EQ(written("1 0\n0 2\n", "tsv"), "0\t2\n1\t0\n");
  EXPECT_EQ(written("1 0 0.5\n0 1 2\n", "CSV"), "source,target,weight\n0,1,2\n1,0,0.5\n");
  EXPECT_EQ(written("%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n2 1", "tsv"),
            "# weft: size 3 3\n0\t1\n1\t0\n");
  EXPECT_NE(written("0 1", "xlsx").find("'xlsx' names no format"), std::string::npos);
  EXPECT_NE(written("%%MatrixMarket vector array complex general\n1\n1 2", "csv").find("cannot hold complex"),
            std::string::npos);
}

TEST(Files, ABlobIsReadIntoATypeThatHoldsItsValues) {
  const Scratch scratch;
  const std::string blob = serialized(read(scratch.write("in", "0 1 2.5\n1 0 300\n")));
  EXPECT_EQ(read_text(blob, GrB_INT16), "GrB_INT16 2x2: (0,1)=2 (1,0)=300");
  EXPECT_EQ(read_text(blob, GrB_UINT8), "the blob holds a double value that does not fit in uint8_t");
  EXPECT_EQ(read_text(blob.substr(0, 170)).substr(0, 25), "the blob says that it has");
}

TEST(Files, AnyByteInABlobIsAValidBool) {
  Matrix a;
  OK(GrB_Matrix_new(a.out(), GrB_BOOL, 1, 2));
  for (const int j : {0, 1}) OK(GrB_Matrix_setElement_BOOL(a, j, 0, j));
  OK(GrB_Matrix_wait(a, GrB_MATERIALIZE));
  std::string blob = serialized(a);
  blob[blob.rfind('\1')] = 122;
  EXPECT_EQ(read_text(blob, GrB_INT8), "GrB_INT8 1x2: (0,0)=0 (0,1)=1");
}

TEST(Files, ABlobMayNotExpandWithoutLimit) {
  const Scratch scratch;
  Matrix a;
  OK(GrB_Matrix_new(a.out(), GrB_FP64, 3000, 3000));
  OK(GrB_Matrix_assign_FP64(a, nullptr, nullptr, 0, GrB_ALL, 3000, GrB_ALL, 3000, nullptr));
  OK(GrB_Matrix_setElement_FP64(a, 1, 0, 0));
  const std::string blob = serialized(a), path = scratch.write("zeros", blob);
  const auto deserialize = [&] { return GrB_Matrix_deserialize(a.out(), nullptr, blob.data(), blob.size()); };
  {
    const FailingAllocations few(2, FailingAllocations::kAllTheRest,
                                 FailingAllocations::kAllocator);  // enough to hold the file
    EXPECT_EQ(read_path(path).substr(0, 41), "the blob expands past the limit of 64 MiB");
  }
  EXPECT_EQ(deserialize(), GrB_SUCCESS);
  setenv("WEFT_EXPANSION_LIMIT", "70", 1);
  EXPECT_EQ(Weft_Matrix_read(a.out(), nullptr, path.c_str()), GrB_SUCCESS);
  setenv("WEFT_EXPANSION_LIMIT", "60", 1);
  EXPECT_EQ(deserialize(), GrB_OUT_OF_MEMORY);
  setenv("WEFT_EXPANSION_LIMIT", "1G", 1);
  EXPECT_EQ(deserialize(), GrB_INVALID_VALUE);
  unsetenv("WEFT_EXPANSION_LIMIT");
}

TEST(Files, DamagedInputKeepsTheReadersPromises) {
  constexpr int kTrials = 600;
  const Scratch scratch;
  const std::string alphabet = "0123456789 \t\r\n\n%#,;\"+-.eD\xff";
  std::mt19937 random(1);
  for (const Reader reader :
       {Reader::matrix_market, Reader::edge_list, Reader::blob, Reader::graph, Reader::npz, Reader::archive}) {
    const std::vector<std::string> samples = seeds(reader);
    for (const std::string& sample : samples) ASSERT_TRUE(check_reader(reader, sample, scratch.folder(), 2)) << sample;
    int accepted = 0;
    for (int trial = 0; trial < kTrials; trial++) {
      std::string bytes = samples[trial % samples.size()];
      for (unsigned edits = 1 + random() % 2; edits > 0; edits--) {
        const size_t at = random() % bytes.size(), removed = random() % 3, added = random() % 2;
        if (reader == Reader::blob || reader >= Reader::npz) {
          bytes[at] = static_cast<char>(random());
        } else {
          bytes.replace(at, removed, added, alphabet[random() % alphabet.size()]);
        }
      }
      SCOPED_TRACE(testing::PrintToString(bytes));
      accepted += check_reader(reader, bytes, scratch.folder(), 1 + trial % 2);
    }
    EXPECT_TRUE(accepted > kTrials / 20 && accepted < kTrials * 19 / 20) << accepted;
  }
}

TEST(Files, GzipIsRecognisedByContentAndItsDamageIsReported) {
  const Scratch scratch;
  const Matrix matrix = random_matrix(GrB_INT32, 50);
  OK(Weft_Matrix_write(matrix, scratch.path("a.gz").c_str()));
  std::string packed = contents(scratch.path("a.gz"));
  EXPECT_EQ(read_text(packed), describe(matrix));
  EXPECT_EQ(read_text(packed.substr(0, packed.size() - 9)), "the gzip stream is cut short");
  packed[packed.size() - 6] ^= 1;
  EXPECT_EQ(read_text(packed), "the gzip stream is damaged: incorrect data check");
}

TEST(Files, AGzipStreamMayNotExpandWithoutLimit) {
  const Scratch scratch;
  const std::string path = scratch.write("blank", std::string(size_t{1} << 20, '\n'));
  ASSERT_EQ(std::system(("gzip " + path).c_str()), 0);
  std::string gigabyte;
  for (int member = 0; member < 1024; member++) gigabyte += contents(path + ".gz");
  EXPECT_EQ(read_text(gigabyte).substr(0, 38), "the gzip stream expands past the limit");
}

TEST(Files, WhatIsNotATextFileIsRefused) {
  const Scratch scratch;
  EXPECT_EQ(read_path(scratch.path("absent")), "No such file or directory");
  EXPECT_EQ(read_path(scratch.folder()), "Is a directory");
  EXPECT_EQ(read_path("/dev/zero").substr(0, 21), "this is a binary file");
  EXPECT_EQ(Weft_Matrix_read(nullptr, nullptr, "a"), GrB_NULL_POINTER);
  EXPECT_EQ(Weft_Matrix_write(random_matrix(GrB_BOOL, 4), nullptr), GrB_NULL_POINTER);
}

TEST(Files, AUserTypeCannotBeWritten) {
  const Scratch scratch;
  Type type;
  Matrix matrix;
  OK(GrB_Type_new(type.out(), 3));
  OK(GrB_Matrix_new(matrix.out(), type, 2, 2));
  EXPECT_EQ(Weft_Matrix_write(matrix, scratch.path("a").c_str()), GrB_DOMAIN_MISMATCH);
  EXPECT_EQ(scratch.count_files(), 0);
}

TEST(Files, ReplacingAFileKeepsItsLinksAndPermissions) {
  const Scratch scratch;
  const std::string target = scratch.write("target", "old"), link = scratch.path("link");
  fs::permissions(target, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(target, link);
  const Matrix matrix = random_matrix(GrB_INT8, 4);
  OK(Weft_Matrix_write(matrix, link.c_str()));
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(fs::status(target).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(read_path(target), describe(matrix));
}

TEST(Files, RunningOutOfMemoryLeavesTheOldFile) {
  const Scratch scratch;
  const std::string input = scratch.write("in", "%%MatrixMarket matrix array real symmetric\n2 2\n1\n2\n3\n");
  const std::string output = scratch.write("out.gz", "old");
  long successes = 0;
  for (;; successes++) {
    Matrix matrix;
    const FailingAllocations failing(successes);
    GrB_Info info = Weft_Matrix_read(matrix.out(), nullptr, input.c_str());
    if (info == GrB_SUCCESS) info = Weft_Matrix_write(matrix, output.c_str());
    if (info == GrB_SUCCESS) break;
    ASSERT_EQ(info, GrB_OUT_OF_MEMORY);
    ASSERT_EQ(contents(output), "old");
    ASSERT_EQ(scratch.count_files(), 2);
  }
  EXPECT_GT(successes, 3);
  EXPECT_EQ(read_path(output), read_path(input));
}

}  // namespace
}  // namespace test
