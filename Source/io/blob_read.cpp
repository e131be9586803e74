// Reads a blob in three steps, each trusting only what the last has checked: the header against itself, the block
// tables against the header and the blob's length, and the expanded arrays against the matrix's invariants.
#include <algorithm>
#include <cstring>
#include <numeric>

#include "base/error.hpp"
#include "io/blob.hpp"
#include "storage/convert.hpp"

namespace weft::blob {
namespace {

void expect(bool valid, const char* field) {
  if (!valid) fail(GrB_INVALID_OBJECT, "the blob has an invalid {}", field);
}

bool within(int64_t value, int64_t most) { return value >= 0 && value <= most; }

// The part of the blob that is still unread.
class Rest {
 public:
  Rest(const void* blob, size_t size) : bytes_(static_cast<const char*>(blob), size) {}
  const char* data() const { return bytes_.data(); }
  int64_t size() const { return static_cast<int64_t>(bytes_.size()); }

  const char* take(size_t count, const char* part) {
    if (count > bytes_.size()) fail(GrB_INVALID_OBJECT, "the blob ends within its {}", part);
    return std::exchange(bytes_, bytes_.substr(count)).data();
  }
  std::string_view take_string(const char* part) {
    const size_t length = std::min(bytes_.find('\0'), bytes_.size());
    return {take(length + 1, part), length};
  }

 private:
  std::string_view bytes_;
};

// Kernels count on a bool being 0 or 1. Other bytes are no proof of damage: a bitmap's empty cells may hold anything.
void make_bools(const Buffer& values, int64_t count) {
  parallel_ranges(count, [bytes = values.as<uint8_t>()](int64_t first, int64_t last) {
    std::transform(bytes + first, bytes + last, bytes + first, [](uint8_t byte) { return byte != 0; });
  });
}

}  // namespace

bool starts_blob(std::string_view bytes) {
  constexpr uint64_t kLongest = uint64_t{1} << 48;
  constexpr int kVersionsAhead = 100'000'000;
  Header header = {};
  if (bytes.size() < sizeof(header)) return false;
  std::memcpy(&header, bytes.data(), sizeof(header));
  return header.total < kLongest && header.type != 0 && !header.spare_type_bits && header.version > 0 &&
         header.version < kVersionsAhead && is_form(header.form);
}

Reader::Reader(const void* blob, size_t size) {
  Rest rest(blob, size);
  std::memcpy(&header_, rest.take(sizeof(header_), "header"), sizeof(header_));
  if (header_.total != size) {
    fail(GrB_INVALID_OBJECT, "the blob says that it has {} bytes, but {} were given", header_.total, size);
  }
  check_header();
  if (type_code() == TypeCode::user) {
    const char* name = rest.take(kTypeNameBytes, "type name");
    type_c_name_ = {name, strnlen(name, kTypeNameBytes - 1)};
  } else {
    type_c_name_ = c_name(*builtin_type(type_code()));
  }
  for (const Array array : kArrays) {
    const auto [blocks, method] = header_.coding[array];
    expect(blocks >= 0, "block count");
    arrays_[array] = {.bytes = header_.bytes[array],
                      .blocks = blocks,
                      .method = method,
                      .ends = rest.take(blocks * sizeof(int64_t), "block tables")};
  }
  for (const Array array : kArrays) {
    Packed& packed = arrays_[array];
    packed.payload = rest.data();
    check_blocks(packed, rest.size(), kArrayNames[array]);
    rest.take(packed.end(packed.blocks - 1), kArrayNames[array]);
  }
  if (header_.version >= kFirstVersionWithNames) {
    name_ = rest.take_string("name");
    type_name_ = rest.take_string("type's name");
  }
  if (rest.size() > 0) fail(GrB_INVALID_OBJECT, "the blob has {} bytes left over", rest.size());
}

Matrix Reader::shape(const Type* type) const {
  Matrix matrix = outline(type, header_.rows, header_.columns, static_cast<Form>(header_.form), /*by_column=*/false);
  matrix.stored_rows = header_.stored_rows;
  if (matrix.form == Form::bitmap) matrix.entries = header_.entries;
  // Early writers left a sparse matrix's count at 0.
  if (!matrix.dense()) matrix.entries = header_.bytes[kIndices] / (header_.narrow_indices ? 4 : 8);
  // A matrix that was iso until it was emptied may have no value.
  matrix.iso = header_.iso && (matrix.slots() > 0 || header_.bytes[kValues] > 0);
  return matrix;
}

void Reader::check_header() const {
  const Header& h = header_;
  expect(type_code() != TypeCode::none && type_code() <= TypeCode::user, "type");
  expect(type_code() == TypeCode::user ? h.value_size > 0
                                       : static_cast<size_t>(h.value_size) == builtin_type(type_code())->size,
         "value size");
  expect(h.narrow_indices <= 1 && h.narrow_hyper <= 1 && h.narrow_offsets <= 1 && !h.spare_type_bits, "index width");
  expect(h.indices_hint <= 2 && h.hyper_hint <= 2 && h.offsets_hint <= 2, "width hint");
  expect(is_form(h.form), "form");
  expect(within(h.rows, kMaxDimension) && within(h.columns, kMaxDimension), "dimension");
  expect(h.form == GxB_HYPERSPARSE ? within(h.stored_rows, h.rows) : h.stored_rows == h.rows, "count of stored rows");

  Type sized;
  sized.size = h.value_size;
  Matrix matrix = shape(&sized);
  expect(within(matrix.entries, matrix.cells()) && (matrix.dense() || h.entries == 0 || h.entries == matrix.entries),
         "count of entries");
  for (const Array array : kArrays) {
    matrix.wide = h.wide()[array];
    if (h.bytes[array] != used_bytes(matrix, array) || h.bytes[array] == INT64_MAX) {
      fail(GrB_INVALID_OBJECT, "the blob has {} bytes of {}, but its shape needs {}", h.bytes[array],
           kArrayNames[array], used_bytes(matrix, array));
    }
  }
}

FormControls Reader::controls() const {
  const auto bits = [](unsigned hint) { return static_cast<int8_t>(hint * kBitsPerHint); };
  const int forms = header_.forms & kAnyForm;
  return {.hyper_switch = header_.hyper_switch,
          .bitmap_switch = header_.bitmap_switch,
          .forms = forms == 0 ? kAnyForm : forms,
          .widths = {.offsets = bits(header_.offsets_hint),
                     .rows = bits(header_.by_column ? header_.indices_hint : header_.hyper_hint),
                     .columns = bits(header_.by_column ? header_.hyper_hint : header_.indices_hint)}};
}

int64_t Reader::expanded_bytes() const {
  return std::accumulate(header_.bytes.begin(), header_.bytes.end(), int64_t{0}, saturating_sum);
}

const Type* Reader::matching(const Type* type) const {
  if (!type && type_code() != TypeCode::user) return builtin_type(type_code());
  if (!type) fail(GrB_DOMAIN_MISMATCH, "the blob holds the user type '{}', which must be passed in", type_c_name_);
  if (type->code != type_code() || type->size != static_cast<size_t>(header_.value_size) ||
      c_name(*type).substr(0, kTypeNameBytes - 1) != type_c_name_) {
    fail(GrB_DOMAIN_MISMATCH, "the blob holds '{}' of {} bytes, not '{}' of {}", type_c_name_, header_.value_size,
         c_name(*type), type->size);
  }
  return type;
}

ObjectPtr Reader::read(const Type* type, Arenas arenas) const {
  Matrix matrix = shape(matching(type));
  for (const Array array : kArrays) buffer_of(matrix, array) = expand(arrays_[array], arenas.data, kArrayNames[array]);
  if (type_code() == TypeCode::boolean) make_bools(matrix.values, header_.bytes[kValues]);
  unify_width(matrix, header_.wide());
  try {
    check_invariants(matrix);
  } catch (const Error& error) {
    if (error.code() == GrB_OUT_OF_MEMORY) throw;
    fail(GrB_INVALID_OBJECT, "the blob does not hold a valid matrix: {}", error.what());
  }
  ObjectPtr object = new_object(matrix.type, 0, 0, arenas);
  object->install(without_lone_hyperlist(std::move(matrix)), header_.by_column);
  object->controls = controls();
  object->name = name_;
  return object;
}

}  // namespace weft::blob
