// The libFuzzer targets. The variable WEFT_READER chooses one, which writes its files in the current folder.
#include <weft.h>

#include <cstdio>
#include <cstring>

#include "fuzz/properties.hpp"
#include "support/check.hpp"

namespace {

test::Reader chosen_reader() {
  const char* variable = std::getenv("WEFT_READER");
  const std::string_view name = variable ? variable : "";
  if (name == "matrix_market") return test::Reader::matrix_market;
  if (name == "edge_list") return test::Reader::edge_list;
  if (name == "blob") return test::Reader::blob;
  if (name == "graph") return test::Reader::graph;
  if (name == "npz") return test::Reader::npz;
  if (name == "archive") return test::Reader::archive;
  std::fputs("WEFT_READER must be matrix_market, edge_list, blob, graph, npz or archive\n", stderr);
  std::exit(EXIT_FAILURE);
}

const test::Reader kReader = chosen_reader();

}  // namespace

extern "C" int LLVMFuzzerInitialize(int*, char***) {
  OK(GrB_init(GrB_BLOCKING));
  OK(GrB_Global_set_INT32(GrB_GLOBAL, GxB_JIT_OFF, GxB_JIT_C_CONTROL));
  OK(GrB_Global_set_INT32(GrB_GLOBAL, 1, GxB_NTHREADS));
  int number = 0;
  for (const std::string& seed : test::seeds(kReader)) {
    if (FILE* file = std::fopen(("corpus/seed-" + std::to_string(number++)).c_str(), "wb")) {
      std::fwrite(seed.data(), 1, seed.size(), file);
      std::fclose(file);
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::vector<char> bytes(data, data + size);
  // A blob that misstates its length is refused before anything else is looked at.
  const uint64_t length = size;
  if (kReader == test::Reader::blob && size >= sizeof(length)) std::memcpy(bytes.data(), &length, sizeof(length));
  test::check_reader(kReader, {bytes.data(), size}, ".", 1);
  return 0;
}
