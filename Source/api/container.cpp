// Containers: a matrix taken apart into full vectors, one for each array. GxB_Vector_load and GxB_Vector_unload turn
// those into plain arrays. Buffers move from object to object as they are, owned, shared or lent.
//
// Clients allocate, fill and save the struct themselves, so it holds nothing but its public fields.
#include "api/transfer.hpp"
#include "base/allocator.hpp"
#include "lazy/defer.hpp"
#include "storage/convert.hpp"

using namespace weft;

namespace {

using Container = GxB_Container_struct;
static_assert(sizeof(Container) == 608 && offsetof(Container, p) == 192 && offsetof(Container, iso) == 448);

constexpr PerArray<GrB_Vector Container::*> kParts = {&Container::p, &Container::h, &Container::b, &Container::i,
                                                      &Container::x};

const Type* part_type(Array array, bool wide, const Type* values) {
  switch (array) {
    case kOffsets: return wide ? GrB_UINT64 : GrB_UINT32;
    case kBitmap: return GrB_INT8;
    case kValues: return values;
    default: return wide ? GrB_INT64 : GrB_INT32;
  }
}

bool suits(Array array, TypeCode code) {
  if (array == kValues) return true;
  if (array == kBitmap) return code >= TypeCode::boolean && code <= TypeCode::uint8;
  return code >= TypeCode::int32 && code <= TypeCode::uint64;
}

Matrix full_vector(const Type* type, uint64_t length, Buffer values = {}) {
  Matrix vector = outline(type, length, 1, Form::full, /*by_column=*/true);
  vector.values = std::move(values);
  return vector;
}

void set_vector(Object& object, Matrix vector) noexcept {
  object.install(std::move(vector), /*by_column=*/true);
  object.controls.forms |= GxB_FULL;
}

// The vector with one value for each index.
Matrix as_array(const Object& object, const char* name) {
  const Matrix& stored = object.settled();
  require_vector(stored, object.by_column());
  if (stored.entries != stored.columns) {
    fail(GrB_INVALID_OBJECT, "{} must have every entry, but has {} of {}", name, stored.entries, stored.columns);
  }
  return expand_iso(to_form(stored, Form::full));
}

template <class Handle>
void free_part(Handle& handle) noexcept {
  Object* object = unwrap(std::exchange(handle, nullptr));
  if (object && object->magic == Magic::live) FreeObject()(object);
}

void describe(Container& container, const Matrix& matrix, bool by_column, bool jumbled) noexcept {
  container.nrows = by_column ? matrix.columns : matrix.rows;
  container.ncols = by_column ? matrix.rows : matrix.columns;
  container.nrows_nonempty = container.ncols_nonempty = -1;
  container.nvals = matrix.entries;
  container.format = static_cast<int>(matrix.form);
  container.orientation = by_column ? GrB_COLMAJOR : GrB_ROWMAJOR;
  container.iso = matrix.iso;
  container.jumbled = jumbled;
  free_part(container.Y);
}

void describe_nothing(Container& container) noexcept {
  const Matrix nothing = outline(nullptr, 0, 0, Form::full, /*by_column=*/false);
  describe(container, nothing, /*by_column=*/false, /*jumbled=*/false);
}

void add_missing_parts(Container& container, Arenas arenas) {
  for (const Array array : kArrays) {
    if (optional(unwrap(container.*kParts[array]), kArrayNames[array])) continue;
    ObjectPtr part = new_object(part_type(array, /*wide=*/false, GrB_BOOL), 0, 1, arenas);
    set_vector(*part, full_vector(part->type(), 0));
    container.*kParts[array] = wrap<GrB_Vector>(std::move(part));
  }
}

void free_container(Container* container) noexcept {
  for (const auto part : kParts) free_part(container->*part);
  free_part(container->Y);
  // A struct that an older client filled in has only reserved bytes here.
  const int arena = container->header_arena;
  const bool known = arena > 0 && arena < kArenas && allocator(arena).malloc;
  allocator(known ? arena : 0).free(container);
}

void new_container(GxB_Container* result, Arenas arenas) {
  Buffer block(1, sizeof(Container), arenas.header);
  Container* container = new (block.give_away()) Container{.header_arena = arenas.header};
  try {
    describe_nothing(*container);
    add_missing_parts(*container, arenas);
  } catch (...) {
    free_container(container);
    throw;
  }
  *result = container;
}

void require_apart(const Object& object, const Container& container) {
  for (const auto part : kParts) {
    if (unwrap(container.*part) == &object) fail(GrB_INVALID_VALUE, "the object is itself a part of the container");
  }
}

void unload(Object& object, Container& container, uint64_t columns_left) {
  require_apart(object, container);
  add_missing_parts(container, default_arenas());
  bool jumbled = false;
  lazy::release(object);
  Matrix matrix = object.unsorted(jumbled);
  if (!matrix.values) matrix.iso = false;

  PerArray<Matrix> parts;
  for (const Array array : kArrays) {
    parts[array] =
        full_vector(part_type(array, matrix.wide, matrix.type), used_items(matrix, array), buffer_of(matrix, array));
  }
  for (const Array array : kArrays) set_vector(*unwrap(container.*kParts[array]), std::move(parts[array]));
  describe(container, matrix, object.by_column(), jumbled);
  object.install(outline(matrix.type, 0, columns_left, Form::full, object.by_column()), object.by_column());
}

// The container's matrix, after the checks that take O(1).
Matrix assemble(const Container& container, bool by_column) {
  if (!is_form(container.format)) {
    fail(GrB_INVALID_VALUE, "the container's format, {}, is not a form", container.format);
  }
  Matrix matrix = outline(nullptr, container.nrows, container.ncols, static_cast<Form>(container.format), by_column);
  matrix.iso = container.iso;
  if (matrix.form != Form::full) set_entries(matrix, container.nvals);

  PerArray<int64_t> lengths = {};
  PerArray<bool> wide = {};
  for (const Array array : kArrays) {
    if (!has_array(matrix.form, array)) continue;
    const Object* part = optional(unwrap(container.*kParts[array]), kArrayNames[array]);
    if (!part || !suits(array, part->type()->code)) {
      fail(GrB_INVALID_VALUE, "the container's {} vector is missing or of the wrong type", kArrayNames[array]);
    }
    buffer_of(matrix, array) = as_array(*part, kArrayNames[array]).values;
    if (container.jumbled && !matrix.dense() && buffer_of(matrix, array).lent()) {
      fail(GrB_INVALID_VALUE, "a jumbled matrix must be sorted, but its {} array is read-only", kArrayNames[array]);
    }
    lengths[array] = part->rows();
    wide[array] = part->type()->size == sizeof(int64_t);
    if (array == kValues) matrix.type = part->type();
  }
  if (matrix.form == Form::hypersparse) set_stored_rows(matrix, lengths[kHyper]);
  if (matrix.entries == 0 && lengths[kValues] == 0) matrix.iso = false;
  for (const Array array : kArrays) {
    const int64_t needed = used_items(matrix, array);
    if (lengths[array] < needed || (array == kOffsets && lengths[array] != needed)) {
      fail(GrB_INVALID_VALUE, "the container has {} {}, but needs {}", lengths[array], kArrayNames[array], needed);
    }
  }
  unify_width(matrix, wide);
  if (!matrix.dense() && offset_at(matrix, matrix.stored_rows) != matrix.entries) {
    fail(GrB_INVALID_VALUE, "the container's nvals is {}, but its offsets end at {}", matrix.entries,
         offset_at(matrix, matrix.stored_rows));
  }
  return matrix;
}

enum class Target { matrix, vector };

GrB_Info load_call(const char* function, Object* output, Container* source, GrB_Descriptor desc, Target target) {
  return guard(function, error_log(output), [&] {
    Object& object = live(output, "the output");
    Container& container = required(source, "container");
    require_apart(object, container);
    const bool by_column = container.orientation == GrB_COLMAJOR;
    Matrix matrix = assemble(container, by_column);
    const bool jumbled = container.jumbled && !matrix.dense();
    if (target == Target::vector) require_vector(matrix, by_column);
    if (options(desc).secure_import) check_invariants(matrix, jumbled);

    object.install(without_lone_hyperlist(std::move(matrix)), by_column, jumbled);
    for (const auto member : kParts) {
      Object* part = unwrap(container.*member);
      if (part && part->magic == Magic::live) set_vector(*part, full_vector(part->type(), 0));
    }
    describe_nothing(container);
  });
}

}  // namespace

GrB_Info GxB_Container_new(GxB_Container* container) {
  return guard(__func__, [&] {
    required(container, "container") = nullptr;
    new_container(container, default_arenas());
  });
}

GrB_Info GxB_Container_new_arena(GxB_Container* container, int header_arena, int data_arena) {
  return guard(__func__, [&] {
    required(container, "container") = nullptr;
    new_container(container, checked_arenas(header_arena, data_arena));
  });
}

GrB_Info GxB_Container_free(GxB_Container* container) {
  if (container && *container) free_container(std::exchange(*container, nullptr));
  return GrB_SUCCESS;
}

GrB_Info GxB_unload_Matrix_into_Container(GrB_Matrix A, GxB_Container container, GrB_Descriptor) {
  return guard(__func__, error_log(unwrap(A)),
               [&] { unload(live(unwrap(A), "A"), required(container, "container"), /*columns_left=*/0); });
}

GrB_Info GxB_unload_Vector_into_Container(GrB_Vector v, GxB_Container container, GrB_Descriptor) {
  return guard(__func__, error_log(unwrap(v)),
               [&] { unload(live(unwrap(v), "v"), required(container, "container"), /*columns_left=*/1); });
}

GrB_Info GxB_load_Matrix_from_Container(GrB_Matrix A, GxB_Container container, GrB_Descriptor desc) {
  return load_call(__func__, unwrap(A), container, desc, Target::matrix);
}

GrB_Info GxB_load_Vector_from_Container(GrB_Vector v, GxB_Container container, GrB_Descriptor desc) {
  return load_call(__func__, unwrap(v), container, desc, Target::vector);
}

GrB_Info GxB_Vector_load(GrB_Vector v, void** X, GrB_Type type, uint64_t n, uint64_t X_size, int handling,
                         GrB_Descriptor) {
  return guard(__func__, error_log(unwrap(v)), [&] {
    Object& object = live(unwrap(v), "v");
    const bool lent = handling >= GxB_IS_READONLY;
    const int arena = checked_arenas(0, lent ? handling - GxB_IS_READONLY : handling).data;
    Matrix vector = full_vector(&live(type, "type"), n);
    if (required(X, "X")) {
      vector.values = lent ? Buffer::lend(*X, X_size) : Buffer::offer(*X, X_size, arena);
    } else if (n > 0) {
      fail(GrB_NULL_POINTER, "*X is NULL");
    }
    require_room(vector, kValues);
    if (*X && !lent) {
      vector.values.adopt();
      *X = nullptr;
    }
    set_vector(object, std::move(vector));
  });
}

GrB_Info GxB_Vector_unload(GrB_Vector v, void** X, GrB_Type* type, uint64_t* n, uint64_t* X_size, int* handling,
                           GrB_Descriptor) {
  return guard(__func__, error_log(unwrap(v)), [&] {
    Object& object = live(unwrap(v), "v");
    required(X, "X");
    required(type, "type");
    required(n, "n");
    required(X_size, "X_size");
    required(handling, "handling");
    Matrix view = as_array(object, "v");
    const bool lent = view.values.lent();
    bool jumbled = false;
    lazy::release(object);
    Matrix& stored = object.unsorted(jumbled);
    if (!lent) claim_array(view, stored, kValues, view.values.arena());

    Buffer& values = claimed_array(view, stored, kValues);
    *type = handle_of(view.type);
    *n = view.columns;
    *X_size = values.bytes();
    *handling = lent ? GxB_IS_READONLY : values.arena();
    *X = values ? values.give_away() : nullptr;
    set_vector(object, full_vector(view.type, 0));
  });
}
