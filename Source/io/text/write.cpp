// The text writers. Threads print, and perhaps compress, a batch of blocks, which are then written in order.
#include <algorithm>
#include <charconv>

#include "io/gzip.hpp"
#include "io/text/formats.hpp"
#include "io/text/labels.hpp"
#include "io/text/numbers.hpp"
#include "kernels/rows.h"
#include "storage/convert.hpp"

namespace weft::text {
namespace {

constexpr int64_t kBlocksPerThread = 4;
constexpr int64_t kMostBlockEntries = 16384;
constexpr int64_t kWorkPerEntry = 8;
constexpr size_t kLongestLine = 4 * (kLongestNumber + 1);

// What the header says of the whole matrix.
struct Facts {
  int64_t entries;
  bool is_pattern;
};

Facts facts_of(const Matrix& matrix, const io::Processes& processes) {
  const int64_t entries = processes.sum(matrix.entries);
  const bool is_true =
      matrix.type->code == TypeCode::boolean && (matrix.entries == 0 || (matrix.iso && *matrix.value(0)));
  return {.entries = entries, .is_pattern = processes.all(is_true) && entries > 0};
}

std::string matrix_market_header(const Operand& operand, const Labels& labels, const Facts& facts) {
  const Matrix& matrix = operand.matrix;
  const NumberType number = number_type(*matrix.type);
  const char* field = facts.is_pattern ? "pattern" : number.complex ? "complex" : number.integral ? "integer" : "real";
  return fmt::format("%%MatrixMarket matrix coordinate {} general\n%%GraphBLAS type {}\n{}{} {} {}\n", field,
                     type_line_name(*matrix.type), labels.for_matrix_market(), operand.rows(), operand.columns(),
                     facts.entries);
}

bool implies_its_size(const Matrix& sparse) {
  if (sparse.rows != sparse.columns || sparse.entries == 0) return false;
  const weft_matrix a = sparse.view();
  for (int64_t k = sparse.stored_rows - 1; k >= 0; k--) {
    const row entries = stored_row(&a, k);
    if (entries.begin == entries.end) continue;
    if (std::max(row_number(&a, k), column_at(&a, entries, entries.end - 1)) == sparse.rows - 1) return true;
  }
  return false;
}

std::string edge_list_header(const Operand& sparse, const Labels& labels, const Facts& facts,
                             const Printing& printing) {
  const auto& [style, compresses, path, processes] = printing;
  if (number_type(*sparse.matrix.type).complex) {
    fail(GrB_DOMAIN_MISMATCH, "cannot write {}: an edge list cannot hold complex values; use .mtx or .grb", path);
  }
  std::string header;
  // A lone row, or a list by column, can open with what looks like a line of counts. The comment says that it is not.
  const bool states_size = processes.any(sparse.transposed) || processes.sum(count_nonempty_rows(sparse.matrix)) == 1 ||
                           !processes.any(implies_its_size(sparse.matrix)) || labels.is_bipartite();
  if (states_size && !labels.has_names()) header = fmt::format("# weft: size {} {}\n", sparse.rows(), sparse.columns());
  header += labels.for_edge_list(sparse);
  if (style == Style::commas || labels.has_names()) {
    const char separator = style == Style::commas ? ',' : '\t';
    header +=
        fmt::format(fmt::runtime(facts.is_pattern ? "source{0}target\n" : "source{0}target{0}weight\n"), separator);
  }
  return header;
}

// The lines of entries [first, last) of a sparse matrix.
template <class Index>
io::Bytes print_entries(const Operand& operand, const Labels& labels, const Facts& facts, Style style, int64_t first,
                        int64_t last) {
  const Matrix& matrix = operand.matrix;
  const NumberType number = number_type(*matrix.type);
  const size_t parts = facts.is_pattern ? 0 : 1 + number.complex;
  const Index* offsets = matrix.offsets.as<Index>();
  io::Bytes bytes = {Buffer(last - first, kLongestLine)};
  char* text = bytes.buffer.as<char>();
  const uint64_t base = style == Style::matrix_market ? 1 : labels.first_vertex();
  const char separator = style == Style::matrix_market ? ' ' : style == Style::tabs ? '\t' : ',';
  const bool prints_names = labels.has_names() && style != Style::matrix_market;
  const auto print_vertex = [&](uint64_t index, bool is_column) {
    if (!prints_names) {
      text = std::to_chars(text, text + kLongestNumber, index + base).ptr;
      return;
    }
    const string_view name = labels.field(index, is_column);
    const size_t used = text - bytes.buffer.as<char>(), needed = used + name.size() + kLongestLine;
    if (needed > bytes.buffer.bytes()) bytes.buffer.resize(static_cast<int64_t>(2 * needed), 1);
    text = std::copy(name.begin(), name.end(), bytes.buffer.as<char>() + used);
  };
  int64_t stored = std::upper_bound(offsets, offsets + matrix.stored_rows, static_cast<Index>(first)) - offsets - 1;
  for (int64_t p = first; p < last; p++) {
    while (offsets[stored + 1] <= p) stored++;
    const uint64_t major = matrix.form == Form::hypersparse ? matrix.hyper.as<Index>()[stored] : stored;
    const uint64_t minor = matrix.indices.as<Index>()[p];
    print_vertex(operand.transposed ? minor : major, /*is_column=*/false);
    *text++ = separator;
    print_vertex(operand.transposed ? major : minor, /*is_column=*/true);
    for (size_t part = 0; part < parts; part++) {
      *text++ = separator;
      text = number.print(text, matrix.value(p) + part * number.size);
    }
    *text++ = '\n';
  }
  bytes.size = text - bytes.buffer.as<char>();
  return bytes;
}

}  // namespace

void print_text(const Operand& operand, const Weft_Vertices& vertices, const Printing& printing,
                FunctionRef<void(string_view)> emit) {
  const Matrix& matrix = operand.matrix;
  const Operand sparse = {
      matrix.entries > 0 ? to_sparse_form(matrix) : empty_matrix(matrix.type, matrix.rows, matrix.columns),
      operand.transposed};
  const Labels labels(vertices, sparse.rows(), sparse.columns());
  const Facts facts = facts_of(sparse.matrix, printing.processes);
  const std::string header = printing.style == Style::matrix_market ? matrix_market_header(sparse, labels, facts)
                                                                    : edge_list_header(sparse, labels, facts, printing);
  if (printing.processes.own() == 0) emit(printing.compresses ? io::gzip(header).view() : string_view(header));

  const int64_t entries = sparse.matrix.entries, block = std::min(task_grain(entries), kMostBlockEntries);
  const int threads = threads_for(saturating_product(entries, kWorkPerEntry));
  for (int64_t start = 0; start < entries; start += threads * kBlocksPerThread * block) {
    std::vector<io::Bytes> batch(std::min(threads * kBlocksPerThread, divide_up(entries - start, block)));
    parallel_tasks(std::ssize(batch), threads, [&](int64_t k, int) {
      const int64_t first = start + k * block, last = std::min(first + block, entries);
      batch[k] = with_index_type(sparse.matrix.wide, [&](auto index) {
        return print_entries<decltype(index)>(sparse, labels, facts, printing.style, first, last);
      });
      if (printing.compresses) batch[k] = io::gzip(batch[k].view());
    });
    for (const io::Bytes& bytes : batch) emit(bytes.view());
  }
}

}  // namespace weft::text
