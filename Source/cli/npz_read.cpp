#include <algorithm>
#include <cstring>

#include "npy.hpp"
#include "npz.hpp"
#include "tuples.hpp"

namespace {

class NpzReader {
 public:
  NpzReader(const Members& arrays, const std::string& path) : arrays_(arrays), path_(path), data_(array("data")) {
    const std::vector<int64_t> shape = array("shape").integers();
    require(shape.size() == 1 || shape.size() == 2, "has neither one dimension nor two");
    // SciPy stores a vector as one row.
    rows_ = shape.size() == 1 ? 1 : shape[0];
    columns_ = shape.back();
    require(std::max(rows_, columns_) <= GxB_INDEX_MAX, "has a dimension over 2^60");
  }

  Matrix matrix(Weft_Duplicates duplicates) {
    tuples_.type = data_.type();
    const std::string format = array("format").word();
    if (format == "csr" || format == "csc" || format == "bsr") {
      read_compressed(format);
    } else if (format == "coo") {
      read_coordinates();
    } else {
      require(format == "dia", "has an unknown format");
      read_diagonals();
    }
    if (tuples_.type == GrB_BOOL) {
      for (char& value : tuples_.values) value = static_cast<char>(value != 0);
    }
    try {
      return build(tuples_, rows_, columns_, duplicates);
    } catch (const std::runtime_error& error) {
      refuse("{}: {}", path_, error.what());
    }
  }

  Vertices vertices() const {
    const bool has_sides = number("bipartite") != 0;
    if (!arrays_.contains("row_names")) return {.first = number("first_vertex"), .bipartite = has_sides};
    const bool bipartite = arrays_.contains("column_names");
    require(bipartite || rows_ == columns_, "has no names for its columns");
    const std::shared_ptr<const Names> rows = names("row_names", rows_);
    return {.rows = rows,
            .columns = bipartite ? names("column_names", columns_) : rows,
            .bipartite = bipartite || has_sides};
  }

 private:
  void require(bool holds, const char* otherwise) const {
    if (!holds) refuse("{}: the matrix {}", path_, otherwise);
  }

  NpyArray array(const std::string& name) const {
    const auto found = arrays_.find(name);
    if (found == arrays_.end()) refuse("{} has no array '{}', so it is not from SciPy's save_npz", path_, name);
    return {found->second, fmt::format("{}: the array '{}'", path_, name)};
  }

  // Or 0, if there is no such array.
  uint64_t number(const std::string& name) const {
    if (!arrays_.contains(name)) return 0;
    const std::vector<int64_t> numbers = array(name).integers();
    if (numbers.size() != 1 || static_cast<uint64_t>(numbers[0]) > GxB_INDEX_MAX) {
      refuse("{}: the array '{}' is not one number from 0 to 2^60", path_, name);
    }
    return numbers[0];
  }

  void add(uint64_t row, uint64_t column, uint64_t item) {
    require(row < rows_ && column < columns_, "has an index that is out of range");
    tuples_.rows.push_back(row);
    tuples_.columns.push_back(column);
    tuples_.values.append(data_.data().substr(item * data_.item_size(), data_.item_size()));
  }

  // csr is bsr with blocks of one cell.
  void read_compressed(const std::string& format) {
    const std::vector<int64_t> starts = array("indptr").integers(), indices = array("indices").integers();
    const std::vector<uint64_t>& shape = data_.shape();
    require(shape.size() == (format == "bsr" ? 3 : 1) && shape[0] == indices.size(),
            "has not one value for each index");
    const uint64_t height = format == "bsr" ? shape[1] : 1, width = format == "bsr" ? shape[2] : 1;
    const bool by_column = format == "csc";
    require(height > 0 && width > 0 && starts.size() == (by_column ? columns_ : rows_ / height) + 1 && starts[0] == 0 &&
                std::is_sorted(starts.begin(), starts.end()) && starts.back() <= std::ssize(indices),
            "has a damaged indptr");
    for (uint64_t line = 0, item = 0; line + 1 < starts.size(); line++) {
      for (int64_t p = starts[line]; p < starts[line + 1]; p++) {
        require(static_cast<uint64_t>(indices[p]) <= GxB_INDEX_MAX / width, "has an index that is out of range");
        for (uint64_t cell = 0; cell < height * width; cell++) {
          const uint64_t major = line * height + cell / width, minor = indices[p] * width + cell % width;
          add(by_column ? minor : major, by_column ? major : minor, item++);
        }
      }
    }
  }

  void read_coordinates() {
    const uint64_t count = data_.count();
    std::vector<int64_t> rows, columns;
    if (arrays_.contains("coords")) {
      columns = array("coords").integers();
      rows.assign(columns.begin(), columns.end() - static_cast<ptrdiff_t>(std::min<uint64_t>(count, columns.size())));
      columns.erase(columns.begin(), columns.begin() + std::ssize(rows));
      if (rows.empty()) rows.resize(columns.size());
    } else {
      rows = array("row").integers();
      columns = array("col").integers();
    }
    require(rows.size() == count && columns.size() == count, "has not one value for each index");
    for (uint64_t k = 0; k < count; k++) add(rows[k], columns[k], k);
  }

  // Row d of the data is diagonal offsets[d], by column. As in SciPy, its zeros are padding.
  void read_diagonals() {
    const std::vector<int64_t> offsets = array("offsets").integers();
    require(data_.shape().size() == 2 && data_.shape()[0] == offsets.size(),
            "has not one row of values for each diagonal");
    const uint64_t length = data_.shape()[1];
    for (uint64_t d = 0; d < offsets.size(); d++) {
      for (uint64_t column = 0; column < std::min(length, columns_); column++) {
        const uint64_t row = column - static_cast<uint64_t>(offsets[d]), item = d * length + column;
        const std::string_view value = data_.data().substr(item * data_.item_size(), data_.item_size());
        if (row < rows_ && value.find_first_not_of('\0') != value.npos) add(row, column, item);
      }
    }
  }

  std::shared_ptr<const Names> names(const std::string& name, uint64_t count) const {
    const auto text = std::make_shared<const std::string>(array(name).data());
    Names table = {.owners = {text}};
    for (size_t at = 0; at < text->size(); at += std::strlen(text->c_str() + at) + 1) {
      table.list.push_back(text->c_str() + at);
    }
    require(table.list.size() == count, "has not one name for each vertex");
    // The library checks names as it writes them.
    const Weft_Vertices check_only = {.row_names = table.list.data(), .column_names = table.list.data()};
    if (Weft_Graph_write(new_matrix(GrB_BOOL, count, count).get(), &check_only, "/dev/null", "tsv") != GrB_SUCCESS) {
      refuse("{}: {}", path_, without_function(Weft_last_error()));
    }
    return std::make_shared<const Names>(std::move(table));
  }

  const Members& arrays_;
  const std::string& path_;
  NpyArray data_;
  uint64_t rows_ = 0, columns_ = 0;
  Tuples tuples_;
};

}  // namespace

GraphFile read_npz(const Members& arrays, const std::string& path, const InputOptions& options) {
  NpzReader reader(arrays, path);
  GraphFile file = {.matrix = reader.matrix(options.duplicates), .vertices = reader.vertices()};
  if (!options.columns.empty() || options.header != Weft_HEADER_GUESS || (options.names && !file.vertices.rows)) {
    file.note = "--columns, --header and --names do not apply, since this is no edge list";
  }
  file.vertices.first = options.first_vertex.value_or(file.vertices.first);
  file.vertices.bipartite |= options.bipartite;
  return file;
}
