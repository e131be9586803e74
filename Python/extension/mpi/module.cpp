// Grids, and getting entries in and out of objects.
#include "distributed.hpp"

namespace {

using Text = std::optional<std::string>;

// It is never released, since a translator may need it until exit.
PyObject* shared_error = nullptr;

void raise_shared(const std::exception_ptr& thrown, void*) try {
  std::rethrow_exception(thrown);
} catch (const mpi::SharedError& error) {
  PyErr_SetObject(shared_error, nb::make_tuple(static_cast<int>(error.code()), nb::bytes(error.what())).ptr());
}

// A communicator comes as its Fortran handle, so that building this needs nothing of mpi4py.
mpi::Grid new_grid(int communicator, int rows, int columns, bool contiguous, uint64_t batch_bytes) {
  int has_started = 0;
  MPI_Initialized(&has_started);
  if (!has_started) throw std::runtime_error("MPI has not started, or mpi4py uses another than this was built with");
  return mpi::Grid(MPI_Comm_f2c(communicator),
                   {.rows = rows, .columns = columns, .contiguous = contiguous, .batch_bytes = batch_bytes});
}

void agree(const mpi::Grid& grid, int code, const std::string& message) {
  mpi::check(Weft_MPI_agree(grid.handle(), static_cast<GrB_Info>(code), message.c_str()));
}

// With no columns it is a vector.
Spread new_spread(const mpi::Grid& grid, const Type& type, Index rows, std::optional<Index> columns) {
  return made_on(grid, [&](Weft_MPI_Matrix* made) {
    return columns ? Weft_MPI_Matrix_new(made, grid.handle(), type.get(), rows, *columns)
                   : Weft_MPI_Vector_new(made, grid.handle(), type.get(), rows);
  });
}

Matrix block_of(const Spread& a) {
  GrB_Matrix block = nullptr;
  mpi::check(Weft_MPI_block(&block, a.get()));
  return {Shared<GrB_Matrix>(a.object, block)};
}

void build(const Spread& c, const Input<uint64_t>& rows, const Input<uint64_t>& columns, const Bytes& values,
           const std::optional<BinaryOp>& combine) {
  if (columns.size() != rows.size() || values.size() != rows.size() * size_of(type_of(block_of(c)))) {
    throw std::invalid_argument("the lists of indices and values differ in length");
  }
  mpi::check(Weft_MPI_build(c.get(), rows.data(), columns.data(), values.data(), rows.size(),
                            combine ? combine->get() : nullptr));
}

// It ignores a transpose.
std::tuple<Output<Index>, Output<Index>, Output<uint8_t>> local_tuples(const Spread& a) {
  const Matrix block = block_of(a);
  Index count = weft::detail::query(GrB_Matrix_nvals, block.get());
  const size_t bytes = count * size_of(type_of(block));
  const std::shared_ptr<Index[]> rows(new Index[count]), columns(new Index[count]);
  const std::shared_ptr<uint8_t[]> values(new uint8_t[bytes]);
  if (Weft_MPI_local_tuples(rows.get(), columns.get(), values.get(), &count, a.get()) != GrB_SUCCESS)
    throw std::bad_alloc();
  return {shared_array(rows.get(), count, rows), shared_array(columns.get(), count, columns),
          shared_array(values.get(), bytes, values)};
}

std::optional<Matrix> gather(const Spread& a, int rank) {
  const Matrix whole = {
      make(GrB_Matrix_free, [&](GrB_Matrix* made) { return mpi::check(Weft_MPI_gather(made, a.get(), rank)); }),
      a.transposed};
  return whole.get() ? std::optional(finished(whole)) : std::nullopt;
}

std::pair<Spread, std::string> read_file(const mpi::Grid& grid, const nb::bytes& path, bool as_vector,
                                         const std::optional<Type>& type, const Text& columns,
                                         std::optional<bool> header, bool bipartite, std::optional<Index> first_vertex,
                                         int duplicates, const Text& encoding) {
  const std::string name(path.c_str(), path.size());
  const nb::gil_scoped_release released;
  const weft::ReadOptions options = {.columns = columns.value_or(""),
                                     .header = header,
                                     .bipartite = bipartite,
                                     .first_vertex = first_vertex,
                                     .duplicates = static_cast<weft::Duplicates>(duplicates),
                                     .encoding = encoding.value_or("")};
  const Weft_ReadOptions given = weft::detail::c_options(options, type ? type->get() : nullptr);
  Weft_Vertices found = {};
  const std::unique_ptr<Weft_Vertices, decltype(&Weft_Vertices_free)> owner(&found, Weft_Vertices_free);
  const Spread a = made_on(grid, [&](Weft_MPI_Matrix* made) {
    return (as_vector ? Weft_MPI_read_vector : Weft_MPI_read)(made, &found, grid.handle(), name.c_str(), &given);
  });
  return {a, found.note};
}

// The matrix is not transposed.
void write_file(const Spread& a, const nb::bytes& path, const Text& format) {
  const std::string name(path.c_str(), path.size());
  const nb::gil_scoped_release released;
  mpi::check(Weft_MPI_write(a.get(), nullptr, name.c_str(), format ? format->c_str() : nullptr));
}

}  // namespace

NB_MODULE(_mpi, module) {
  nb::module_::import_("weft_graphblas._core");
  shared_error = PyErr_NewException("weft_graphblas._mpi.SharedError", nullptr, nullptr);
  module.attr("SharedError") = nb::handle(shared_error);
  nb::register_exception_translator(raise_shared);
  nb::class_<mpi::Grid>(module, "Grid")
      .def_static("on", new_grid, WithoutGil())
      .def("agree", agree, WithoutGil())
      .def_prop_ro("shares_last_error", [](const mpi::Grid& grid) { return grid.info().shares_last_error; })
      .def_prop_ro("rank", &mpi::Grid::rank)
      .def_prop_ro("shape", [](const mpi::Grid& grid) { return std::pair(grid.info().rows, grid.info().columns); });
  nb::class_<Spread>(module, "Spread")
      .def_static("new", new_spread, WithoutGil())
      .def_static("read", read_file)
      .def_ro("transposed", &Spread::transposed)
      .def_prop_ro("shape", [](const Spread& a) { return std::pair(a.rows(), a.columns()); })
      .def("turned",
           [](const Spread& a) {
             return Spread{a.object, !a.transposed, a.home};
           })
      .def(
          "entries", [](const Spread& a) { return mpi::Space::entries(a.get()); }, WithoutGil())
      .def("block", block_of, WithoutGil())
      .def("build", build, WithoutGil())
      .def("local_tuples", local_tuples, WithoutGil())
      .def("gather", gather, WithoutGil())
      .def("write", write_file);
  bind_spread_operations(module);
  bind_spread_graph(module);
}
