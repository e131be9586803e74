// Blobs pass both ways between Weft and SuiteSparse:GraphBLAS, whose library WEFT_PEER_LIBRARY names. It is loaded
// beside Weft, bound to its own symbols.
#include <dlfcn.h>

#include <optional>

#include "api/exchange.hpp"
#include "support/settings.hpp"

namespace test {
namespace {

void* peer_symbol(const char* name) {
  static void* const library = dlopen(getenv("WEFT_PEER_LIBRARY"), RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
  void* symbol = library ? dlsym(library, name) : nullptr;
  if (!symbol) throw std::runtime_error(std::string("WEFT_PEER_LIBRARY does not provide ") + name);
  return symbol;
}
#define PEER(name) (*reinterpret_cast<decltype(&name)>(peer_symbol(#name)))

class PeerBlob : public testing::Test {
 protected:
  void SetUp() override {
    if (!getenv("WEFT_PEER_LIBRARY")) GTEST_SKIP() << "set WEFT_PEER_LIBRARY to the path of a libgraphblas";
    static const GrB_Info started = PEER(GrB_init)(GrB_NONBLOCKING);
    OK(started);
    OK(PEER(GrB_Global_get_INT32)(PEER(GrB_GLOBAL), &major_, GrB_LIBRARY_VER_MAJOR));
    int32_t ours = 0;
    OK(GrB_Global_get_INT32(GrB_GLOBAL, &ours, GrB_LIBRARY_VER_MAJOR));
    if (major_ < ours) wide_.emplace(GxB_ROWINDEX_INTEGER_HINT, 64);
    OK(PEER(GxB_Type_new)(&peer_triple_, 12, "triple", "typedef struct { int32_t a, b, c; } triple;"));
  }

  // The peer opens Weft's blob and checks the matrix. Then Weft opens what the peer writes of it.
  void exchange(GrB_Matrix original, GrB_Type type, int compression, int widened_hint = 0) const {
    const std::string ours = serialized(original, compression);
    GrB_Matrix theirs = nullptr;
    OK(PEER(GrB_Matrix_deserialize)(&theirs, type == triple_ ? peer_triple_ : nullptr, ours.data(), ours.size()));
    OK(PEER(GxB_Matrix_fprint)(theirs, "", GxB_SILENT, nullptr));
    int32_t form = 0;
    OK(PEER(GrB_Matrix_get_INT32)(theirs, &form, GxB_SPARSITY_STATUS));
    EXPECT_EQ(form, property(original, GxB_SPARSITY_STATUS));
    if (widened_hint) OK(PEER(GrB_Matrix_set_INT32)(theirs, 64, widened_hint));

    GrB_Descriptor desc = nullptr;
    OK(PEER(GrB_Descriptor_new)(&desc));
    OK(PEER(GrB_Descriptor_set_INT32)(desc, compression, GxB_COMPRESSION));
    void* blob = nullptr;
    GrB_Index size = 0;
    OK(PEER(GxB_Matrix_serialize)(&blob, &size, theirs, desc));
    Matrix back;
    OK(GrB_Matrix_deserialize(back.out(), type, blob, size));
    EXPECT_TRUE(bytes_of(back) == bytes_of(original));
    EXPECT_EQ(name_of(back), name_of(original));
    free(blob);
    OK(PEER(GrB_Descriptor_free)(&desc));
    OK(PEER(GrB_Matrix_free)(&theirs));
  }

  int32_t major_ = 0;
  std::optional<ScopedSetting> wide_;  // version 9 reads only 64-bit indices
  Type triple_ = triple_type();
  GrB_Type peer_triple_ = nullptr;
};

TEST_F(PeerBlob, EveryTypeFormAndCompressionPassesBothWays) {
  std::vector<GrB_Type> types = builtin_types();
  types.push_back(triple_);
  for (GrB_Type type : types) {
    for (Specimen specimen : specimens(type)) {
      if (wide_ && specimen.bits == 64) continue;  // version 9 cannot read a matrix's own hints
      specimen.rows = 40, specimen.columns = 15;
      const Matrix a = specimen.make();
      OK(GrB_Matrix_set_String(a, const_cast<char*>("specimen"), GrB_NAME));
      for (const int compression : kCompressions) {
        SCOPED_TRACE(testing::Message() << specimen << " compressed by " << compression);
        exchange(a, type, compression);
      }
    }
  }
}

TEST_F(PeerBlob, MatricesWithNoEntriesPassBothWays) {
  for (const int form : kForms) {
    for (const uint64_t rows : {0, 1000}) {
      const Specimen specimen = {.form = form, .rows = rows, .empty = true};
      SCOPED_TRACE(specimen);
      exchange(specimen.make(), GrB_FP64, GxB_COMPRESSION_DEFAULT);
    }
  }
}

TEST_F(PeerBlob, ArraysOfManyBlocksPassBothWays) {
  const Matrix a = Specimen{.type = GxB_FC64, .rows = 701, .columns = 499}.make();
  for (const int compression : {GxB_COMPRESSION_LZ4, GxB_COMPRESSION_ZSTD}) exchange(a, GxB_FC64, compression);
}

TEST_F(PeerBlob, ThePeersMixedWidthsAreRead) {
  if (major_ < 10) GTEST_SKIP() << "version 9 has one width";
  for (const int hint : {GxB_OFFSET_INTEGER_HINT, GxB_ROWINDEX_INTEGER_HINT, GxB_COLINDEX_INTEGER_HINT}) {
    exchange(Specimen{.form = GxB_HYPERSPARSE}.make(), GrB_FP64, GxB_COMPRESSION_NONE, hint);
  }
}

}  // namespace
}  // namespace test
