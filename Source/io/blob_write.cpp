// Writes a blob: the header, a user type's C name, every array's block table, every array's payload, and two names.
#include <algorithm>
#include <cstring>

#include "io/blob.hpp"
#include "storage/convert.hpp"

namespace weft::blob {
namespace {

std::string_view type_name(const Type& type) { return type.user ? std::string_view(type.user->name) : type.symbol; }

// All but the arrays.
size_t frame_size(const Object& object) {
  const Type& type = *object.type();
  return sizeof(Header) + (type.user ? kTypeNameBytes : 0) + object.name.size() + 1 + type_name(type).size() + 1;
}

// The values of a bitmap's empty cells are whatever was in memory, which must not end up in a file.
Buffer values_with_gaps_zeroed(const Matrix& matrix) {
  const size_t size = matrix.type->size;
  Buffer values = Buffer::zeroed(matrix.cells(), size);
  parallel_ranges(matrix.cells(), [&](int64_t first, int64_t last) {
    for (int64_t cell = first; cell < last; cell++) {
      if (matrix.bitmap.as<int8_t>()[cell]) std::memcpy(values.as<char>() + cell * size, matrix.value(cell), size);
    }
  });
  return values;
}

// The fields of the matrix as it is written. Its arrays are still the object's, and may be narrower.
Matrix written_shape(const Object& object, int version) {
  Matrix matrix = object.settled();
  matrix.wide |= !matrix.dense() && version < kFirstVersionWithWidths;
  matrix.iso &= matrix.entries > 0;
  return matrix;
}

}  // namespace

size_t Writer::bound(const Object& object, int version) {
  const Matrix matrix = written_shape(object, version);
  size_t size = frame_size(object);
  for (const Array array : kArrays) {
    if (has_array(matrix.form, array)) size += Compressed::raw_size(used_bytes(matrix, array));
  }
  return size;
}

Writer::Writer(const Object& object, Format format) : object_(object) {
  Matrix matrix = written_shape(object, format.version);
  if (matrix.wide && !object.settled().wide) {
    matrix.wide = false;
    matrix = to_width(std::move(matrix), true);
  }
  if (matrix.form == Form::bitmap && !matrix.iso) matrix.values = values_with_gaps_zeroed(matrix);

  header_.type = static_cast<int>(matrix.type->code);
  header_.narrow_indices = header_.narrow_hyper = header_.narrow_offsets = !matrix.dense() && !matrix.wide;
  header_.version = format.version;
  header_.columns = matrix.columns;
  header_.rows = matrix.rows;
  header_.stored_rows = matrix.stored_rows;
  header_.nonempty_rows = !matrix.dense() ? count_nonempty_rows(matrix) : matrix.columns > 0 ? matrix.rows : 0;
  header_.entries = matrix.form == Form::full ? 0 : matrix.entries;
  header_.value_size = static_cast<int64_t>(matrix.type->size);
  header_.by_column = object.by_column();
  header_.iso = matrix.iso;
  header_.form = static_cast<int>(matrix.form);

  const FormControls& controls = object.controls;
  header_.hyper_switch = controls.hyper_switch;
  header_.bitmap_switch = controls.bitmap_switch;
  header_.forms = controls.forms;
  if (format.version >= kFirstVersionWithWidths) {
    header_.offsets_hint = controls.widths.offsets / kBitsPerHint;
    header_.hyper_hint = (object.by_column() ? controls.widths.columns : controls.widths.rows) / kBitsPerHint;
    header_.indices_hint = (object.by_column() ? controls.widths.rows : controls.widths.columns) / kBitsPerHint;
  }

  header_.total = frame_size(object);
  for (const Array array : kArrays) {
    header_.bytes[array] = used_bytes(matrix, array);
    // Even an empty array gets a block, if the form has it: version 9 cannot always read one with none.
    if (has_array(matrix.form, array)) {
      arrays_[array] = Compressed(buffer_of(matrix, array), header_.bytes[array], format.compression);
    }
    header_.coding[array] = {arrays_[array].blocks(), arrays_[array].method()};
    header_.total += arrays_[array].size();
  }
}

void Writer::write(void* blob) const {
  const Type& type = *object_.type();
  char* out = std::copy_n(reinterpret_cast<const char*>(&header_), sizeof(header_), static_cast<char*>(blob));
  if (type.user) {
    std::memset(out, 0, kTypeNameBytes);
    c_name(type).copy(out, kTypeNameBytes - 1);
    out += kTypeNameBytes;
  }
  for (const Compressed& array : arrays_) out = array.write_ends(out);
  for (const Compressed& array : arrays_) out = array.write_payload(out);
  for (const std::string_view name : {std::string_view(object_.name), type_name(type)}) {
    out = std::copy(name.begin(), name.end(), out);
    *out++ = '\0';
  }
}

}  // namespace weft::blob
