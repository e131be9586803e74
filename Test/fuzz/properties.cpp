#include "fuzz/properties.hpp"

#include <weft.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <tuple>

#include "support/handle.hpp"
#include "support/settings.hpp"

namespace test {
namespace {

using namespace std::string_literals;

constexpr GrB_Index kMostCompared = 2000;  // a few bytes of blob can hold any number of equal entries

// Numbers are held as bits, with one zero and one NaN.
struct Contents {
  std::string error;
  GrB_Type type = nullptr;
  GrB_Index rows = 0, columns = 0, count = 0;
  std::vector<std::tuple<GrB_Index, GrB_Index, uint64_t, uint64_t>> entries;

  bool operator==(const Contents&) const = default;
};

uint64_t bits_of(double x) {
  uint64_t bits = x != x;
  if (x == x && x != 0) std::memcpy(&bits, &x, sizeof(x));
  return bits;
}

Contents contents_of(GrB_Matrix matrix) {
  Contents found;
  OK(GxB_Matrix_fprint(matrix, "", GxB_SILENT, nullptr));
  OK(GxB_Matrix_type(&found.type, matrix));
  OK(GrB_Matrix_nrows(&found.rows, matrix));
  OK(GrB_Matrix_ncols(&found.columns, matrix));
  OK(GrB_Matrix_nvals(&found.count, matrix));
  GrB_Index count = found.count;
  if (count == 0 || count > kMostCompared) return found;
  std::vector<GrB_Index> i(count), j(count);
  std::vector<GxB_FC64_t> x(count);
  OK(GxB_Matrix_extractTuples_FC64(i.data(), j.data(), x.data(), &count, matrix));
  for (size_t p = 0; p < count; p++) found.entries.emplace_back(i[p], j[p], bits_of(x[p].real()), bits_of(x[p].imag()));
  std::sort(found.entries.begin(), found.entries.end());
  return found;
}

Contents read(Matrix& matrix, const std::string& path, GrB_Type type) {
  const GrB_Info info = Weft_Matrix_read(matrix.out(), type, path.c_str());
  if (info == GrB_SUCCESS) return contents_of(matrix);
  require(info == GrB_INVALID_VALUE || info == GrB_DOMAIN_MISMATCH, "the error's code is a documented one");
  require(!matrix.get(), "a refusal returns no matrix");
  return {.error = Weft_last_error()};
}

void check_refusal(const std::string& error, const std::string& path, std::string_view bytes) {
  const size_t name = error.find(path);
  require(name != error.npos, "a refusal names the file");
  const std::string_view rest = std::string_view(error).substr(name + path.size());
  if (!rest.starts_with(", line ")) {
    require(bytes.find('\0') != bytes.npos || bytes.starts_with("\x1f\x8b"), "a refusal of text names a line");
  } else if (!bytes.starts_with("\x1f\x8b")) {
    const long line = std::atol(rest.data() + std::strlen(", line "));
    const long ends = std::count_if(bytes.begin(), bytes.end(), [](char c) { return c == '\n' || c == '\r'; });
    require(line >= 1 && line <= ends + 1, "the line of a refusal exists");
  }
}

void check_round_trips(const Matrix& matrix, const Contents& original, const std::string& folder) {
  const bool complex = original.type == GxB_FC32 || original.type == GxB_FC64;
  for (const std::string extension : {"mtx", "grb", "tsv", "csv"}) {
    const bool list = extension.ends_with("sv");
    if (list && complex) continue;
    const std::string path = (folder + "/copy.").append(extension);
    OK(Weft_Matrix_write(matrix, path.c_str()));
    Matrix copy;
    require(read(copy, path, list ? original.type : nullptr) == original, "a matrix reads back from " + extension);
  }
}

std::vector<std::string> blob_seeds() {
  std::vector<std::string> blobs;
  int round = 0;
  for (const int form : {GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP, GxB_FULL}) {
    for (const int compression : {GxB_COMPRESSION_NONE, GxB_COMPRESSION_LZ4, GxB_COMPRESSION_ZSTD}) {
      const GrB_Type types[] = {GrB_FP64, GrB_BOOL, GrB_INT16, GxB_FC32, GrB_UINT64};
      Matrix a;
      Descriptor descriptor;
      OK(GrB_Matrix_new(a.out(), types[++round % std::size(types)], 9, 6));
      for (int cell = 0; cell < 54; cell += form == GxB_FULL ? 1 : 1 + cell % 2) {
        OK(GrB_Matrix_setElement_INT32(a, round % 4 ? cell % 3 : 1, cell / 6, cell % 6));
      }
      OK(GrB_Matrix_set_INT32(a, round % 2 ? GrB_ROWMAJOR : GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT));
      OK(GrB_Matrix_set_INT32(a, round % 3 == 1 ? 32 : 64, GxB_ROWINDEX_INTEGER_HINT));
      OK(GrB_Matrix_set_INT32(a, form, GxB_SPARSITY_CONTROL));
      OK(GrB_Descriptor_new(descriptor.out()));
      OK(GrB_Descriptor_set_INT32(descriptor, compression, GxB_COMPRESSION));
      void *blob = nullptr, (*release)(void*) = nullptr;
      GrB_Index size = 0;
      OK(GrB_Global_get_VOID(GrB_GLOBAL, &release, GxB_FREE_FUNCTION));
      OK(GxB_Matrix_serialize(&blob, &size, a, descriptor));
      blobs.emplace_back(static_cast<char*>(blob), size);
      release(blob);
    }
  }
  return blobs;
}

}  // namespace

void require(bool holds, const std::string& property) {
  if (!holds) throw std::runtime_error("a reader broke its promise: " + property + " [" + Weft_last_error() + "]");
}

void put(const std::string& path, std::string_view bytes) {
  FILE* file = std::fopen(path.c_str(), "wb");
  require(file && (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file) == 1) && std::fclose(file) == 0,
          "the input can be saved");
}

std::vector<std::string> seeds(Reader reader) {
  const std::string banner = "%%MatrixMarket ";
  switch (reader) {
    case Reader::matrix_market:
      return {banner + "matrix coordinate complex hermitian\n3 3 3\n3 1 10 1\n3 2 2e1 2\n3 3 3 0\n",
              banner + "matrix array integer skew-symmetric\n3 3\n1\n-2\n3\n",
              banner + "matrix coordinate pattern symmetric\r\n% note\r\n\r\n4 4 3\r\n2 1\r\n4 4\r\n1 3\r\n",
              banner + "matrix coordinate real general\n%%GraphBLAS type float\n2 9 3\n1 9 1.5D+3\n2 1 -inf\n1 9 +.5\n",
              banner + "vector coordinate integer general\n%%GraphBLAS GrB_INT8\n9 3\n1 100\n1 27\n\"9\" -128\n",
              banner + "vector array unsigned-integer general\n2\n18446744073709551615\n0\n",
              banner + "matrix array double symmetric\n2 2\n1.5-100\nnan\n3\n"};
    case Reader::edge_list:
      return {"\"to\";from;weight\r\n1;2;0,5\r\n# note\r\n3;1;-4\r\n",
              "Title\n# from to\n0 1\n2\t3\n4 0\n1 1\n0 1\n",
              "\xef\xbb\xbf,a,b,c\n0,1,2,0.5\n1,3,0,4e2\n",
              "label|source|target|Cost (kg)\n'a|b'|1|1152921504606846975|true\n",
              "c roads\np sp 3 2\na 1 2 7\nc more\na 2 3 9\n",
              "% sym positive\n% 2 4 4\n1 2 5 1260759144\n3 2 1 1260759179\n",
              "0 1 {}\n1 2 {'weight': 2.5, 'a': [1, '}']}\n",
              "# weft: size 3 7\n2 6 9223372036854775807\n0 0 -1 % why\n",
              "\xff\xfe"
              "1\0 \0002\0\r\0003\0 \0000\0"s};
    case Reader::blob: return blob_seeds();
    default: return program_seeds(reader);
  }
}

bool check_reader(Reader reader, std::string_view bytes, const std::string& folder, int threads) {
  if (reader > Reader::blob) return check_program_reader(reader, bytes, folder, threads);
  const std::string path = folder + (reader == Reader::matrix_market ? "/input.mtx" : "/input");
  put(path, bytes);
  Matrix matrix, other;
  const Contents found = read(matrix, path, nullptr);
  const bool accepted = found.error.empty();
  if (!accepted) check_refusal(found.error, path, bytes);
  if (reader == Reader::blob && !bytes.empty()) {
    const GrB_Info info = GxB_Matrix_deserialize(other.out(), nullptr, bytes.data(), bytes.size(), nullptr);
    require(info != GrB_PANIC, "deserializing never panics");
    if (info == GrB_SUCCESS) require(contents_of(other) == found || !accepted, "a blob is the same in memory");
  } else {
    const SmallTasks small(threads);
    require(read(other, path, nullptr) == found, "the outcome does not depend on the tasks");
  }
  if (!accepted) return false;

  const GrB_Type types[] = {GrB_BOOL, GrB_INT8, GrB_UINT32, GrB_INT64, GrB_UINT64, GrB_FP32, GxB_FC32, GxB_FC64};
  const Contents cast = read(other, path, types[bytes.size() % std::size(types)]);
  require(!cast.error.empty() || cast.count == found.count, "a type does not change the pattern");
  if (found.count <= kMostCompared) check_round_trips(matrix, found, folder);
  return true;
}

}  // namespace test
