#include "block.hpp"

#include <algorithm>

namespace weft::mpi {
namespace {

// The C API's functions for one type, with the values as bytes.
struct TypedCalls {
  GrB_Type* type;  // null for users' types
  GrB_Info (*tuples)(Index*, Index*, void*, Index*, GrB_Matrix);
  GrB_Info (*build)(GrB_Matrix, const Index*, const Index*, const void*, Index, GrB_BinaryOp);
};

template <class T>
constexpr TypedCalls calls_for(GrB_Type* type) {
  using Calls = detail::Calls<T>;
  return {type,
          [](Index* i, Index* j, void* x, Index* count, GrB_Matrix a) {
            return Calls::tuples(i, j, static_cast<typename Calls::Value*>(x), count, a);
          },
          [](GrB_Matrix c, const Index* i, const Index* j, const void* x, Index count, GrB_BinaryOp dup) {
            return Calls::build(c, i, j, static_cast<const typename Calls::Value*>(x), count, dup);
          }};
}

constexpr TypedCalls kBuiltin[] = {
    calls_for<bool>(&GrB_BOOL),       calls_for<int8_t>(&GrB_INT8),     calls_for<int16_t>(&GrB_INT16),
    calls_for<int32_t>(&GrB_INT32),   calls_for<int64_t>(&GrB_INT64),   calls_for<uint8_t>(&GrB_UINT8),
    calls_for<uint16_t>(&GrB_UINT16), calls_for<uint32_t>(&GrB_UINT32), calls_for<uint64_t>(&GrB_UINT64),
    calls_for<float>(&GrB_FP32),      calls_for<double>(&GrB_FP64),     calls_for<GxB_FC32_t>(&GxB_FC32),
    calls_for<GxB_FC64_t>(&GxB_FC64)};

const TypedCalls& calls_of(GrB_Type type) {
  struct UsersType {};
  static constexpr TypedCalls kForUsers = calls_for<UsersType>(nullptr);
  const auto* found = std::ranges::find(kBuiltin, type, [](const TypedCalls& calls) { return *calls.type; });
  return found == std::end(kBuiltin) ? kForUsers : *found;
}

}  // namespace

Block new_block(GrB_Type type, Index rows, Index columns) {
  return detail::make(GrB_Matrix_free, [&](GrB_Matrix* made) { return GrB_Matrix_new(made, type, rows, columns); });
}

Block empty_like(const Block& block) { return new_block(type_of(block), rows_of(block), columns_of(block)); }

Block copy_of(const Block& block) {
  return detail::make(GrB_Matrix_free, [&](GrB_Matrix* made) { return GrB_Matrix_dup(made, block.get()); });
}

GrB_Type type_of(const Block& block) {
  GrB_Type type = nullptr;
  check(GxB_Matrix_type(&type, block.get()));
  return type;
}

size_t size_of(GrB_Type type) {
  size_t size = 0;
  check(GxB_Type_size(&size, type));
  return size;
}

uint64_t code_of(GrB_Type type) {
  int32_t code = 0;
  check(GrB_Type_get_INT32(type, &code, GrB_EL_TYPE_CODE));
  return code;
}

uint64_t bytes_of(const Block& block) {
  size_t used = 0;
  check(GxB_Matrix_memoryUsage(&used, block.get()));
  return used;
}

std::vector<GrB_Type> builtin_types() {
  std::vector<GrB_Type> types;
  for (const TypedCalls& calls : kBuiltin) types.push_back(*calls.type);
  return types;
}

Block transposed(const Block& block) {
  Block result = new_block(type_of(block), columns_of(block), rows_of(block));
  check(GrB_transpose(result.get(), nullptr, nullptr, block.get(), nullptr));
  return result;
}

Block extracted(const Block& block, const Indices& rows, const Indices& columns) {
  const Index height = rows_of(block), width = columns_of(block);
  Block part = new_block(type_of(block), rows.count(height), columns.count(width));
  check(GrB_Matrix_extract(part.get(), nullptr, nullptr, block.get(), rows.c_list(), rows.c_length(height),
                           columns.c_list(), columns.c_length(width), nullptr));
  return part;
}

std::vector<Block> split(const Block& block, std::span<const Index> heights, std::span<const Index> widths) {
  const size_t count = heights.size() * widths.size();
  if (count == 1) return {block};
  // The tiles have their owner before they exist, so that none can leak.
  const auto free_all = [count](GrB_Matrix* all) {
    for (size_t k = 0; k < count; k++) GrB_Matrix_free(all + k);
    delete[] all;
  };
  const std::shared_ptr<GrB_Matrix> handles(new GrB_Matrix[count](), free_all);
  check(GxB_Matrix_split(handles.get(), heights.size(), widths.size(), heights.data(), widths.data(), block.get(),
                         nullptr));
  std::vector<Block> tiles;
  tiles.reserve(count);
  for (size_t k = 0; k < count; k++) {
    tiles.emplace_back(std::exchange(handles.get()[k], nullptr), [](GrB_Matrix tile) { GrB_Matrix_free(&tile); });
  }
  return tiles;
}

Block join(std::span<const Block> tiles, size_t across) {
  if (tiles.size() == 1) return tiles[0];
  Index rows = 0, columns = 0;
  std::vector<GrB_Matrix> handles(tiles.size());
  for (size_t k = 0; k < tiles.size(); k++) {
    rows += k % across == 0 ? rows_of(tiles[k]) : 0;
    columns += k < across ? columns_of(tiles[k]) : 0;
    handles[k] = tiles[k].get();
  }
  Block whole = new_block(type_of(tiles[0]), rows, columns);
  check(GxB_Matrix_concat(whole.get(), handles.data(), tiles.size() / across, across, nullptr));
  return whole;
}

Bytes serialized(const Block& block, int compression) {
  const auto settings = detail::make(GrB_Descriptor_free, GrB_Descriptor_new);
  check(GrB_Descriptor_set_INT32(settings.get(), compression, GxB_COMPRESSION));
  void (*release)(void*) = nullptr;
  check(GrB_Global_get_VOID(GrB_GLOBAL, static_cast<void*>(&release), GxB_FREE_FUNCTION));
  void* blob = nullptr;
  Index size = 0;
  check(GxB_Matrix_serialize(&blob, &size, block.get(), settings.get()));
  return {{static_cast<char*>(blob), release}, size};
}

Block deserialized(const Bytes& blob, GrB_Type type) {
  const auto read = [&](GrB_Matrix* made) {
    return GxB_Matrix_deserialize(made, type, blob.data.get(), blob.size, nullptr);
  };
  return detail::make(GrB_Matrix_free, read);
}

void Tuples::append(const Tuples& more) {
  rows.insert(rows.end(), more.rows.begin(), more.rows.end());
  columns.insert(columns.end(), more.columns.begin(), more.columns.end());
  values.insert(values.end(), more.values.begin(), more.values.end());
}

Tuples pattern_of_column(std::vector<Index> rows) {
  const size_t count = rows.size();
  return {.type = GrB_BOOL,
          .rows = std::move(rows),
          .columns = std::vector<Index>(count),
          .values = std::vector<char>(count)};
}

Tuples tuples_of(const Block& block) {
  Index count = entries_of(block);
  Tuples tuples{.type = type_of(block), .rows = std::vector<Index>(count), .columns = std::vector<Index>(count)};
  tuples.values.resize(count * size_of(tuples.type));
  check(calls_of(tuples.type)
            .tuples(tuples.rows.data(), tuples.columns.data(), tuples.values.data(), &count, block.get()));
  return tuples;
}

Block build(const Tuples& tuples, Index rows, Index columns, GrB_BinaryOp dup) {
  Block block = new_block(tuples.type, rows, columns);
  if (tuples.count() == 0) return block;
  check(calls_of(tuples.type)
            .build(block.get(), tuples.rows.data(), tuples.columns.data(), tuples.values.data(), tuples.count(), dup));
  return block;
}

}  // namespace weft::mpi
