#include <fstream>
#include <random>
#include <sstream>

#include "api/exchange.hpp"
#include "support/settings.hpp"

namespace test {
namespace {

// From a block of exactly its size, so that a sanitizer sees any read past the end.
GrB_Info deserialize(Matrix& a, const std::string& blob, GrB_Type type = nullptr) {
  const std::vector<char> exact(blob.begin(), blob.end());
  return GxB_Matrix_deserialize(a.out(), type, blob.empty() ? "" : exact.data(), blob.size(), nullptr);
}

template <class T>
std::string patched(std::string blob, size_t offset, T value) {
  std::memcpy(blob.data() + offset, &value, sizeof(value));
  return blob;
}

void expect_holds(const std::string& blob, const Specimen& specimen) {
  Matrix read;
  OK(deserialize(read, blob, specimen.type));
  const Matrix original = specimen.make();
  for (const int field : {GxB_SPARSITY_STATUS, GxB_SPARSITY_CONTROL, GxB_ISO, GxB_ROWINDEX_INTEGER_HINT, GxB_FORMAT}) {
    EXPECT_EQ(property(read, field), property(original, field)) << "field " << field;
  }
  EXPECT_TRUE(rows_of(read) == specimen.rows && columns_of(read) == specimen.columns);
  EXPECT_EQ(bytes_of(read), bytes_of(original));
}

TEST(Blob, EveryTypeAndFormRoundTrips) {
  const Type triple = triple_type();
  std::vector<GrB_Type> types = builtin_types();
  types.push_back(triple);
  for (GrB_Type type : types) {
    for (const Specimen& specimen : specimens(type)) {
      SCOPED_TRACE(specimen);
      expect_holds(serialized(specimen.make()), specimen);
    }
  }
}

TEST(Blob, EveryCompressionRoundTripsAndShrinks) {
  for (Specimen specimen : specimens()) {
    specimen.rows = 30, specimen.columns = 20;
    const Matrix a = specimen.make();
    const size_t raw = serialized(a, GxB_COMPRESSION_NONE).size();
    for (const int compression : kCompressions) {
      SCOPED_TRACE(testing::Message() << specimen << " compressed by " << compression);
      const std::string blob = serialized(a, compression);
      expect_holds(blob, specimen);
      if (compression != GxB_COMPRESSION_NONE && !specimen.iso) EXPECT_LT(blob.size(), raw);
    }
  }
}

TEST(Blob, MatricesWithNoEntriesRoundTrip) {
  for (const int form : kForms) {
    for (const Specimen& specimen : {Specimen{.form = form, .rows = 0}, Specimen{.form = form, .columns = 0},
                                     Specimen{.form = form, .rows = 300, .empty = true}}) {
      SCOPED_TRACE(specimen);
      expect_holds(serialized(specimen.make()), specimen);
    }
  }
}

TEST(Blob, AHugeIsoMatrixIsAFewBytes) {
  const Matrix a = new_matrix(GxB_INDEX_MAX, GxB_INDEX_MAX);
  OK(Arrays{.form = GxB_FULL, .x = {7}, .iso = true}.pack(a));
  const std::string blob = serialized(a);
  EXPECT_LT(blob.size(), 200);
  Matrix b;
  OK(deserialize(b, blob));
  double value = 0;
  OK(GrB_Matrix_extractElement_FP64(&value, b, GrB_INDEX_MAX, 5));
  EXPECT_EQ(value, 7);
}

TEST(Blob, ManyBlocksGiveTheSameBytesOnAnyNumberOfThreads) {
  constexpr uint64_t kLength = 700'001;
  Arrays arrays = {GxB_FULL};
  arrays.x.bytes = kLength * sizeof(double);
  arrays.x.data = static_cast<double*>(counted_malloc(arrays.x.bytes));
  for (uint64_t k = 0; k < kLength; k++) arrays.x.data[k] = static_cast<double>(k % 1001);
  const std::vector<double> values = arrays.x.first(kLength);
  Matrix a = new_matrix(1, kLength);
  OK(arrays.pack(a));
  for (const int compression : kCompressions) {
    const SmallTasks one(1);
    const std::string blob = serialized(a, compression);
    const SmallTasks three(3);
    EXPECT_TRUE(serialized(a, compression) == blob);
    OK(deserialize(a, blob));
    OK(arrays.unpack(a));
    EXPECT_TRUE(arrays.x.first(kLength) == values);
    OK(arrays.pack(a));
  }
}

TEST(Blob, ABitmapsEmptyCellsLeaveNoTrace) {
  const auto blob_with = [](double stale) {
    const Matrix a = new_matrix(1, 2);
    OK(Arrays{.form = GxB_BITMAP, .b = {1, 0}, .x = {1, stale}, .count = 1}.pack(a));
    return serialized(a);
  };
  EXPECT_EQ(blob_with(2), blob_with(3));
}

TEST(Blob, TheCallersBufferNeedsOnlyTheFinalSize) {
  const Matrix a = Specimen{.rows = 40}.make();
  OK(GrB_Matrix_setElement_FP64(a, 1, 2, 2));  // pending
  GrB_Index size = 0;
  OK(GrB_Matrix_serializeSize(&size, a));
  EXPECT_GE(size, serialized(a, GxB_COMPRESSION_NONE).size());
  std::string blob(size, '\0');
  OK(GrB_Matrix_serialize(blob.data(), &size, a));
  Matrix b;
  OK(GrB_Matrix_deserialize(b.out(), nullptr, blob.data(), size));
  EXPECT_EQ(bytes_of(b), bytes_of(a));
  size--;
  EXPECT_EQ(GrB_Matrix_serialize(blob.data(), &size, a), GrB_INSUFFICIENT_SPACE);
}

TEST(Blob, TheTypeMustMatchInKindSizeAndCName) {
  const Type triple = triple_type();
  Type unnamed, shorter;
  OK(GrB_Type_new(unnamed.out(), 12));
  OK(GxB_Type_new(shorter.out(), 8, "triple", "typedef int64_t triple;"));
  const std::string blob = serialized(Specimen{triple}.make());
  Matrix a;
  for (GrB_Type type : {GrB_Type{}, GrB_FP64, unnamed.get(), shorter.get()}) {
    EXPECT_EQ(deserialize(a, blob, type), GrB_DOMAIN_MISMATCH);
  }
  EXPECT_EQ(deserialize(a, serialized(Specimen{}.make()), GrB_INT64), GrB_DOMAIN_MISMATCH);
}

TEST(Blob, OnlyOneColumnIsAVector) {
  const Matrix column = Specimen{.columns = 1}.make();  // stored by row
  std::string blob = serialized(column);
  Vector v;
  OK(GxB_Vector_deserialize(v.out(), nullptr, blob.data(), blob.size(), nullptr));
  EXPECT_EQ(bytes_of(as_matrix(v)), bytes_of(column));
  EXPECT_EQ(property(as_matrix(v), GxB_FORMAT), GxB_BY_COL);
  blob = serialized(Specimen{}.make());
  EXPECT_EQ(GxB_Vector_deserialize(v.out(), nullptr, blob.data(), blob.size(), nullptr), GrB_INVALID_OBJECT);
}

TEST(Blob, ItsPropertiesAreReadWithoutOpeningIt) {
  const Type triple = triple_type();
  OK(GrB_Type_set_String(triple, const_cast<char*>("Three"), GrB_NAME));
  Matrix a = Specimen{triple, GxB_HYPERSPARSE, true, true, 64}.make();
  OK(GrB_Matrix_set_String(a, const_cast<char*>("roads"), GrB_NAME));
  const std::string blob = serialized(a);
  for (const int field : std::initializer_list<int>{GrB_EL_TYPE_CODE, GrB_STORAGE_ORIENTATION_HINT, GxB_FORMAT, GxB_ISO,
                                                    GxB_SPARSITY_STATUS, GxB_SPARSITY_CONTROL, GxB_OFFSET_INTEGER_BITS,
                                                    GxB_ROWINDEX_INTEGER_BITS, GxB_COLINDEX_INTEGER_HINT}) {
    int32_t value = -1;
    OK(GxB_Serialized_get_INT32(blob.data(), &value, field, blob.size()));
    EXPECT_EQ(value, property(a, field)) << "field " << field;
  }
  char text[GxB_MAX_NAME_LEN];
  size_t size = 0;
  for (const auto& [field, expected] :
       std::map<int, std::string>{{GrB_NAME, "roads"}, {GrB_EL_TYPE_STRING, "Three"}, {GxB_JIT_C_NAME, "triple"}}) {
    OK(GxB_Serialized_get_String(blob.data(), text, field, blob.size()));
    OK(GxB_Serialized_get_SIZE(blob.data(), &size, field, blob.size()));
    EXPECT_TRUE(text == expected && size == expected.size() + 1) << text;
  }
  OK(GxB_deserialize_type_name(text, blob.data(), blob.size()));
  EXPECT_STREQ(text, "triple");
  Scalar scalar;
  OK(GrB_Scalar_new(scalar.out(), GrB_FP64));
  OK(GxB_Serialized_get_Scalar(blob.data(), scalar, GxB_HYPER_SWITCH, blob.size()));
  EXPECT_EQ(bytes_of(reinterpret_cast<GrB_Matrix>(scalar.get())), doubles({{0, 0, 0.0625}}));
  EXPECT_EQ(GxB_Serialized_get_VOID(blob.data(), text, GrB_NAME, blob.size()), GrB_INVALID_VALUE);
  EXPECT_EQ(GxB_Serialized_get_String(blob.data(), text, GrB_NAME, blob.size() - 1), GrB_INVALID_OBJECT);
  OK(deserialize(a, blob, triple));
  EXPECT_EQ(name_of(a), "roads");
}

TEST(Blob, FailedAllocationsLoseNothing) {
  for (Specimen specimen : specimens()) {
    specimen.rows = 30;
    const Matrix a = specimen.make();
    const Entries before = bytes_of(a);
    Block<char> blob;
    Matrix b;
    EXPECT_GT(until_memory_suffices([&] { return GxB_Matrix_serialize(blob.address(), &blob.bytes, a, nullptr); },
                                    [&] { EXPECT_TRUE(!blob.data && bytes_of(a) == before); }),
              0);
    until_memory_suffices([&] { return GrB_Matrix_deserialize(b.out(), nullptr, blob.data, blob.bytes); },
                          [&] { EXPECT_FALSE(b.get()); });
    EXPECT_EQ(bytes_of(b), before);
  }
}

TEST(Blob, EveryTruncationIsRefusedEvenWithItsSizeMended) {
  const Type triple = triple_type();
  const std::string blob = serialized(Specimen{.type = triple, .form = GxB_HYPERSPARSE, .rows = 20}.make());
  Matrix a;
  for (uint64_t size = 0; size < blob.size(); size++) {
    EXPECT_EQ(deserialize(a, blob.substr(0, size), triple), GrB_INVALID_OBJECT) << size;
    EXPECT_EQ(deserialize(a, patched(blob, 0, size).substr(0, size), triple), GrB_INVALID_OBJECT) << size;
  }
  EXPECT_EQ(deserialize(a, patched(blob + '\0', 0, blob.size() + 1), triple), GrB_INVALID_OBJECT);
}

TEST(Blob, ACorruptedOneIsRefusedOrIsAValidMatrix) {
  std::mt19937_64 random(7);
  const int64_t extremes[] = {-1, 0, 1, INT32_MAX, int64_t{1} << 32, int64_t{1} << 60, INT64_MAX, INT64_MIN};
  int refused = 0, accepted = 0;
  for (Specimen specimen : specimens()) {
    specimen.rows = 24;
    for (const int compression : kCompressions) {
      const std::string good = serialized(specimen.make(), compression);
      for (int trial = 0; trial < 150; trial++) {
        std::string blob = good;
        for (int edit = 0; edit <= trial % 2; edit++) {
          const size_t at = random() % (blob.size() - 8);
          blob = trial % 3 ? patched(blob, at, static_cast<char>(blob[at] ^ (1 << random() % 8)))
                           : patched(blob, at % 176 / 8 * 8, extremes[random() % std::size(extremes)]);
        }
        Matrix a;
        const GrB_Info info = deserialize(a, blob);
        if (info == GrB_SUCCESS) {
          accepted++;
          OK(GxB_Matrix_fprint(a, "", GxB_SILENT, nullptr));
        } else {
          refused++;
          ASSERT_TRUE(info == GrB_INVALID_OBJECT && !a.get()) << specimen << " trial " << trial << " gave " << info;
        }
      }
    }
  }
  EXPECT_TRUE(refused > 1000 && accepted > 1000) << refused << " refused, " << accepted << " accepted";
}

TEST(Blob, AnAbsurdSizeIsRefusedBeforeAnyAllocation) {
  constexpr size_t kColumnsAt = 16, kValueBytesAt = 96;
  const Matrix a = Specimen{.form = GxB_FULL, .rows = 1, .columns = 500}.make();
  for (const int compression : kCompressions) {
    for (const int64_t columns : {int64_t{1} << 27, int64_t{1} << 56}) {
      const std::string blob =
          patched(patched(serialized(a, compression), kColumnsAt, columns), kValueBytesAt, columns * 8);
      Matrix b;
      const FailingAllocations none(0, FailingAllocations::kAllTheRest, FailingAllocations::kAllocator);
      EXPECT_EQ(deserialize(b, blob), GrB_INVALID_OBJECT);
      EXPECT_FALSE(none.struck());
    }
  }
}

// Users keep blobs, so every later version must open these: never rewrite one. WEFT_ADD_FIXTURES=1 writes any missing.
TEST(Blob, TheFixturesStillOpen) {
  const Type triple = triple_type();
  const std::pair<Specimen, int> fixtures[] = {
      {{GrB_FP64, GxB_HYPERSPARSE, false, false, 32, 24}, GxB_COMPRESSION_DEFAULT},
      {{GrB_INT16, GxB_HYPERSPARSE, true, true, 64, 24}, GxB_COMPRESSION_LZ4},
      {{GrB_UINT64, GxB_SPARSE, true, false, 32, 24}, GxB_COMPRESSION_LZ4HC},
      {{triple, GxB_SPARSE, false, false, 64}, GxB_COMPRESSION_NONE},
      {{GrB_FP32, GxB_SPARSE, false, false, 32, 300, 5, true}, GxB_COMPRESSION_DEFAULT},
      {{GxB_FC32, GxB_BITMAP, false, false, 32, 24}, GxB_COMPRESSION_ZSTD + 19},
      {{GrB_BOOL, GxB_BITMAP, true, true}, GxB_COMPRESSION_NONE},
      {{GrB_INT32, GxB_FULL, true, false, 32, 80, 1}, GxB_COMPRESSION_LZ4}};
  for (const auto& [specimen, compression] : fixtures) {
    const std::string path = WEFT_SOURCE_DIR "/Test/io/fixtures/" + testing::PrintToString(specimen) + ".blob";
    SCOPED_TRACE(path);
    if (getenv("WEFT_ADD_FIXTURES") && !std::ifstream(path)) {
      std::ofstream(path, std::ios::binary) << serialized(specimen.make(), compression);
    }
    std::ostringstream blob;
    ASSERT_TRUE(blob << std::ifstream(path, std::ios::binary).rdbuf());
    expect_holds(blob.str(), specimen);
  }
}

}  // namespace
}  // namespace test
