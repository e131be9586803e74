// The Matrix Market writer. Threads print, and perhaps compress, a batch of blocks, which are then written in order.
#include <algorithm>
#include <charconv>

#include "io/text/formats.hpp"
#include "io/text/numbers.hpp"
#include "storage/convert.hpp"

namespace weft::text {
namespace {

constexpr int64_t kBlocksPerThread = 4;
constexpr int64_t kMostBlockEntries = 16384;
constexpr int64_t kWorkPerEntry = 8;
constexpr size_t kLongestLine = 4 * (kLongestNumber + 1);

bool is_pattern(const Matrix& matrix) {
  return matrix.type->code == TypeCode::boolean && matrix.iso && matrix.entries > 0 && *matrix.value(0);
}

std::string header_of(const Operand& operand) {
  const Matrix& matrix = operand.matrix;
  const NumberType number = number_type(*matrix.type);
  const char* field = is_pattern(matrix) ? "pattern"
                      : number.complex   ? "complex"
                      : number.integral  ? "integer"
                                         : "real";
  return fmt::format("%%MatrixMarket matrix coordinate {} general\n%%GraphBLAS type {}\n{} {} {}\n", field,
                     type_line_name(*matrix.type), operand.rows(), operand.columns(), matrix.entries);
}

// The lines of entries [first, last) of a sparse matrix.
template <class Index>
Bytes print_entries(const Operand& operand, int64_t first, int64_t last) {
  const Matrix& matrix = operand.matrix;
  const NumberType number = number_type(*matrix.type);
  const size_t parts = is_pattern(matrix) ? 0 : 1 + number.complex;
  const Index* offsets = matrix.offsets.as<Index>();
  Buffer buffer(last - first, kLongestLine);
  char* text = buffer.as<char>();
  const auto print_index = [&](uint64_t index) { text = std::to_chars(text, text + kLongestNumber, index + 1).ptr; };
  int64_t stored = std::upper_bound(offsets, offsets + matrix.stored_rows, static_cast<Index>(first)) - offsets - 1;
  for (int64_t p = first; p < last; p++) {
    while (offsets[stored + 1] <= p) stored++;
    const uint64_t major = matrix.form == Form::hypersparse ? matrix.hyper.as<Index>()[stored] : stored;
    const uint64_t minor = matrix.indices.as<Index>()[p];
    print_index(operand.transposed ? minor : major);
    *text++ = ' ';
    print_index(operand.transposed ? major : minor);
    for (size_t part = 0; part < parts; part++) {
      *text++ = ' ';
      text = number.print(text, matrix.value(p) + part * number.size);
    }
    *text++ = '\n';
  }
  const auto size = static_cast<size_t>(text - buffer.as<char>());
  return {std::move(buffer), size};
}

}  // namespace

void write_matrix_market(const Operand& operand, const std::string& path) {
  const std::string header = header_of(operand);
  const Operand sparse = {to_sparse_form(operand.matrix), operand.transposed};
  const bool compress = lower_case(path).ends_with(".gz");
  OutputFile file(path);
  file.write(compress ? gzip(header).view() : string_view(header));

  const int64_t entries = sparse.matrix.entries, block = std::min(task_grain(entries), kMostBlockEntries);
  const int threads = threads_for(saturating_product(entries, kWorkPerEntry));
  for (int64_t start = 0; start < entries; start += threads * kBlocksPerThread * block) {
    std::vector<Bytes> batch(std::min(threads * kBlocksPerThread, divide_up(entries - start, block)));
    parallel_tasks(std::ssize(batch), threads, [&](int64_t k, int) {
      const int64_t first = start + k * block, last = std::min(first + block, entries);
      batch[k] = with_index_type(sparse.matrix.wide,
                                 [&](auto index) { return print_entries<decltype(index)>(sparse, first, last); });
      if (compress) batch[k] = gzip(batch[k].view());
    });
    for (const Bytes& bytes : batch) file.write(bytes.view());
  }
  file.commit();
}

}  // namespace weft::text
