// Matrices from NumPy's arrays, and back.
#include <xxhash.h>

#include "extension.hpp"

namespace {

using Array = Output<uint8_t>;
using Container = Shared<GxB_Container>;

void require_length(size_t bytes, Index count, size_t size, const char* name) {
  if (bytes / size == count && bytes % size == 0) return;
  throw std::invalid_argument("there are " + std::to_string(bytes / size) + " " + name + ", not " +
                              std::to_string(count));
}

Shared<GrB_Vector> new_vector() {
  return make(GrB_Vector_free, [](GrB_Vector* made) { return GrB_Vector_new(made, GrB_BOOL, 0); });
}

void lend(GrB_Vector vector, GrB_Type type, const void* items, Index count) {
  void* array = const_cast<void*>(items);
  check(GxB_Vector_load(vector, &array, type, count, count * size_of(type), GxB_IS_READONLY, nullptr));
}

// A full vector's values, which nothing else shares. They go back to the library when Python has done with them.
Array take(GrB_Vector vector) {
  void* items = nullptr;
  GrB_Type type = nullptr;
  uint64_t count = 0, capacity = 0;
  int arena = 0;
  const Shared<GrB_Vector> owner = new_vector();
  check(GxB_Vector_unload(vector, &items, &type, &count, &capacity, &arena, nullptr));
  auto* bytes = static_cast<uint8_t*>(items);
  check(GxB_Vector_load(owner.get(), &items, type, count, capacity, arena, nullptr));
  return shared_array(bytes, count * size_of(type), owner);
}

Matrix from_csr(const Type& type, Index rows, Index columns, size_t index_size, const Bytes& offsets,
                const Bytes& indices, const Bytes& values, const std::optional<BinaryOp>& combine) {
  weft::detail::start();
  require_length(offsets.size(), rows + 1, index_size, "offsets");
  const Weft_CSR arrays = {.offsets = offsets.data(),
                           .indices = indices.data(),
                           .values = values.data(),
                           .index_size = index_size,
                           .capacity = std::min(indices.size() / index_size, values.size() / size_of(type.get()))};
  const auto create = [&](GrB_Matrix* made) {
    return Weft_Matrix_from_CSR(made, type.get(), rows, columns, &arrays, combine ? combine->get() : nullptr);
  };
  return {make(GrB_Matrix_free, create, values)};
}

Matrix from_dense(const Type& type, Index rows, Index columns, bool by_column, const Bytes& values) {
  Matrix matrix = new_matrix(type.get(), rows, columns, by_column, values);
  require_length(values.size(), rows * columns, size_of(type.get()), "values");
  if (values.size() == 0) return matrix;
  const Container container = make(GxB_Container_free, GxB_Container_new);
  container->nrows = rows;
  container->ncols = columns;
  container->nvals = rows * columns;
  container->format = GxB_FULL;
  container->orientation = is_by_column(matrix) ? GrB_COLMAJOR : GrB_ROWMAJOR;
  lend(container->x, type.get(), values.data(), rows * columns);
  check(GxB_load_Matrix_from_Container(matrix.get(), container.get(), nullptr));
  return matrix;
}

// The library reads the indices more than once, so no other thread may have them.
Matrix from_tuples(const Type& type, Index rows, Index columns, const Input<int64_t>& i, const Input<int64_t>& j,
                   const Bytes& values, const std::optional<BinaryOp>& combine) {
  Matrix matrix = new_matrix(type.get(), rows, columns, /*by_column=*/false);
  require_length(j.size(), i.size(), 1, "column indices");
  require_length(values.size(), i.size(), size_of(type.get()), "values");
  if (i.size() == 0) return matrix;
  const Shared<GrB_Vector> lists[] = {new_vector(), new_vector(), new_vector()};
  lend(lists[0].get(), GrB_UINT64, i.data(), i.size());
  lend(lists[1].get(), GrB_UINT64, j.data(), i.size());
  lend(lists[2].get(), type.get(), values.data(), i.size());
  check(GxB_Matrix_build_Vector(matrix.get(), lists[0].get(), lists[1].get(), lists[2].get(),
                                combine ? combine->get() : nullptr, nullptr));
  return finished(matrix);
}

// It shares the arrays that the library owns, and copies those that are lent.
Matrix duplicate(const Matrix& matrix) {
  const auto create = [&](GrB_Matrix* made) { return GrB_Matrix_dup(made, matrix.get()); };
  return finished({make(GrB_Matrix_free, create), matrix.transposed});
}

// The object itself, unless another handle has it too or its arrays are lent.
Matrix to_consume(const Matrix& matrix) {
  const bool is_free = matrix.object.use_count() == 1 && !weft::detail::property(matrix.get(), GxB_IS_READONLY);
  return is_free ? matrix : duplicate(matrix);
}

void set(const Matrix& matrix, int field, int value) { check(GrB_Matrix_set_INT32(matrix.get(), value, field)); }

Container unload(const Matrix& matrix, int format) {
  set(matrix, GxB_SPARSITY_CONTROL, format);
  set(matrix, GxB_ISO, false);
  if (weft::detail::property(matrix.get(), GxB_SPARSITY_STATUS) != format) throw std::bad_alloc();
  Container container = make(GxB_Container_free, GxB_Container_new);
  check(GxB_unload_Matrix_into_Container(matrix.get(), container.get(), nullptr));
  return container;
}

std::tuple<size_t, Array, Array, Array> take_compressed(const Matrix& given) {
  const Matrix matrix = to_consume(given);
  const Index entries = weft::detail::query(GrB_Matrix_nvals, matrix.get());
  const int bits = std::max({matrix.rows(), matrix.columns(), entries}) <= INT32_MAX ? 32 : 64;
  for (const int field : {GxB_OFFSET_INTEGER_HINT, GxB_ROWINDEX_INTEGER_HINT, GxB_COLINDEX_INTEGER_HINT}) {
    set(matrix, field, bits);
  }
  const Container container = unload(matrix, GxB_SPARSE);
  return {bits / 8, take(container->p), take(container->i), take(container->x)};
}

Array take_dense(const Matrix& given, const Matrix& fill) {
  const Matrix matrix = to_consume(given), stored = {matrix.object};
  const Index entries = weft::detail::query(GrB_Matrix_nvals, matrix.get());
  if (entries / stored.rows() < stored.columns()) {
    check(GrB_Matrix_assign_Scalar(matrix.get(), matrix.get(), nullptr, reinterpret_cast<GrB_Scalar>(fill.get()),
                                   GrB_ALL, stored.rows(), GrB_ALL, stored.columns(), GrB_DESC_SC));
  }
  return take(unload(matrix, GxB_FULL)->x);
}

std::tuple<size_t, Array, size_t, Array, Array> to_tuples(const Matrix& matrix) {
  const Shared<GrB_Vector> i = new_vector(), j = new_vector(), x = new_vector();
  check(GxB_Matrix_extractTuples_Vector(i.get(), j.get(), x.get(), matrix.get(), nullptr));
  const auto rows = matrix.transposed ? j : i, columns = matrix.transposed ? i : j;
  const auto item_size = [](const Shared<GrB_Vector>& list) {
    return size_of(type_of({weft::detail::borrow(reinterpret_cast<GrB_Matrix>(list.get()))}));
  };
  return {item_size(rows), take(rows.get()), item_size(columns), take(columns.get()), take(x.get())};
}

std::pair<uint64_t, uint64_t> digest(const Bytes& bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.low64, hash.high64};
}

std::string type_name(const Matrix& matrix) {
  char name[GxB_MAX_NAME_LEN] = "";
  check(GxB_Matrix_type_name(name, matrix.get()));
  return name;
}

}  // namespace

void bind_arrays(nb::module_& module) {
  nb::class_<Matrix>(module, "Matrix")
      .def_prop_ro("shape", [](const Matrix& matrix) { return std::pair(matrix.rows(), matrix.columns()); })
      .def_prop_ro("by_column", is_by_column)
      .def_prop_ro("is_lent",
                   [](const Matrix& matrix) { return weft::detail::property(matrix.get(), GxB_IS_READONLY) != 0; })
      .def_prop_ro("type_name", type_name)
      .def(
          "entries", [](const Matrix& matrix) { return weft::detail::query(GrB_Matrix_nvals, matrix.get()); },
          WithoutGil())
      .def("handle",
           [](const Matrix& matrix, bool transposed) {
             return Matrix{matrix.object, matrix.transposed != transposed};
           })
      .def("duplicate", duplicate, WithoutGil())
      .def("take_compressed", take_compressed, WithoutGil())
      .def("take_dense", take_dense, WithoutGil())
      .def("to_tuples", to_tuples, WithoutGil());
  module.def("from_csr", from_csr, WithoutGil());
  module.def("from_dense", from_dense, WithoutGil());
  module.def("from_tuples", from_tuples, WithoutGil());
  module.def("digest", digest, WithoutGil());
}
