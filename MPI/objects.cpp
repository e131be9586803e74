// Making, measuring and freeing grids and objects.
#include "call.hpp"

using namespace weft;
using namespace weft::mpi;

namespace {

constexpr uint64_t kGibibyte = uint64_t{1} << 30;

Weft_MPI_Options completed(Weft_MPI_Options options, int ranks) {
  const int64_t given = int64_t{std::max(options.rows, 1)} * std::max(options.columns, 1);
  const bool is_whole = options.rows > 0 && options.columns > 0;
  if (options.rows < 0 || options.columns < 0 || ranks % given != 0 || (is_whole && given != ranks)) {
    fail(GrB_INVALID_VALUE, "{} ranks do not make a grid of {} by {}", ranks, options.rows, options.columns);
  }
  int sizes[] = {options.rows, options.columns};
  MPI_Dims_create(ranks, std::size(sizes), sizes);
  options.rows = sizes[0];
  options.columns = sizes[1];
  if (options.batch_bytes == 0) options.batch_bytes = kGibibyte;
  if (options.message_bytes == 0 || options.message_bytes > kGibibyte) options.message_bytes = kGibibyte;
  return options;
}

void require_mpi(MPI_Comm communicator) {
  int has_started = 0, has_ended = 0;
  MPI_Initialized(&has_started);
  MPI_Finalized(&has_ended);
  if (!has_started || has_ended) fail(GrB_PANIC, "MPI_Init has not been called, or MPI_Finalize has");
  if (communicator == MPI_COMM_NULL) fail(GrB_NULL_POINTER, "the communicator is MPI_COMM_NULL");
}

GrB_Info make_object(const char* function, Weft_MPI_Matrix* handle, Weft_MPI_Grid on, GrB_Type type,
                     const Shape& shape) {
  return run({function, grid_of(on)}, [&](Call& call) {
    required(handle, "the output handle") = nullptr;
    const std::shared_ptr<Grid>& grid = required(on, "grid").grid;
    if (std::max(shape.rows, shape.columns) > GrB_INDEX_MAX + 1) fail(GrB_INVALID_VALUE, "a dimension is at most 2^60");
    for (const uint64_t value : {shape.rows, shape.columns, code_of(type), size_of(type)}) call.note(value);
    const Axes axes = axes_of(*grid, shape);
    publish(call, handle, grid, {shape, new_block(type, axes.rows.size(), axes.columns.size())});
  });
}

}  // namespace

GrB_Info Weft_MPI_Grid_new(Weft_MPI_Grid* grid, MPI_Comm communicator, const Weft_MPI_Options* options) {
  if (grid) *grid = nullptr;
  if (const GrB_Info info = local(__func__, [&] { require_mpi(communicator); })) return info;
  return run({__func__, nullptr, communicator}, [&](Call& call) {
    required(grid, "grid");
    int ranks = 0, rank = 0;
    MPI_Comm_size(communicator, &ranks);
    MPI_Comm_rank(communicator, &rank);
    auto handle = std::make_unique<Weft_MPI_Grid_opaque>(Weft_MPI_Grid_opaque{std::make_shared<Grid>()});
    Grid& made = *handle->grid;
    const Weft_MPI_Options& chosen = made.options = completed(options ? *options : Weft_MPI_Options{}, ranks);
    made.info = {.rows = chosen.rows, .columns = chosen.columns, .rank = rank};
    for (const uint64_t value :
         {static_cast<uint64_t>(chosen.rows), uint64_t{chosen.contiguous}, chosen.batch_bytes, chosen.message_bytes}) {
      call.note(value);
    }
    list_grid(handle->grid);
    call.agree();
    made.all.split(communicator, 0);
    made.row.split(communicator, rank / chosen.columns);
    made.column.split(communicator, rank % chosen.columns);
    *grid = handle.release();
  });
}

GrB_Info Weft_MPI_Grid_free(Weft_MPI_Grid* grid) {
  if (grid) delete std::exchange(*grid, nullptr);
  return GrB_SUCCESS;
}

GrB_Info Weft_MPI_Grid_info(Weft_MPI_GridInfo* info, Weft_MPI_Grid grid) {
  return local(__func__, [&] {
    required(info, "info") = required(grid, "grid").grid->info;
    info->shares_last_error = shares_last_error(*grid->grid);
  });
}

GrB_Info Weft_MPI_agree(Weft_MPI_Grid grid, GrB_Info own, const char* message) {
  Call call(__func__, grid_of(grid));
  // Nothing is thrown, since the failure may be a lack of memory.
  if (own != GrB_SUCCESS) return call.share(own, message ? message : "it gave no message");
  return run(call, [&](Call& agreeing) {
    required(grid, "grid");
    agreeing.agree();
  });
}

GrB_Info Weft_MPI_Matrix_new(Weft_MPI_Matrix* A, Weft_MPI_Grid grid, GrB_Type type, GrB_Index nrows, GrB_Index ncols) {
  return make_object(__func__, A, grid, type, {nrows, ncols});
}

GrB_Info Weft_MPI_Vector_new(Weft_MPI_Vector* v, Weft_MPI_Grid grid, GrB_Type type, GrB_Index size) {
  return make_object(__func__, v, grid, type, {size, 1, /*is_vector=*/true});
}

GrB_Info Weft_MPI_dup(Weft_MPI_Matrix* C, Weft_MPI_Matrix A) {
  return collective(__func__, {A}, [&](Call& call) {
    required(C, "C") = nullptr;
    const Object& a = call.use(A, "A");
    publish(call, C, a.grid, {a.shape, copy_of(a.block)});
  });
}

GrB_Info Weft_MPI_clear(Weft_MPI_Matrix A) {
  return collective(__func__, {A}, [&](Call& call) {
    Object& a = call.use(A, "A");
    call.commit(a, empty_like(a.block));
  });
}

GrB_Info Weft_MPI_nvals(GrB_Index* nvals, Weft_MPI_Matrix A) {
  return collective(__func__, {A}, [&](Call& call) {
    GrB_Index& count = required(nvals, "nvals");
    count = call.sum(entries_of(call.use(A, "A").block));
  });
}

GrB_Info Weft_MPI_free(Weft_MPI_Matrix* A) {
  if (A) delete std::exchange(*A, nullptr);
  return GrB_SUCCESS;
}

GrB_Info Weft_MPI_shape(GrB_Index* nrows, GrB_Index* ncols, Weft_MPI_Matrix A) {
  return local(__func__, [&] {
    const Shape& shape = required(A, "A").shape;
    required(nrows, "nrows") = shape.rows;
    required(ncols, "ncols") = shape.columns;
  });
}

GrB_Info Weft_MPI_is_vector(bool* is_vector, Weft_MPI_Matrix A) {
  return local(__func__, [&] { required(is_vector, "is_vector") = required(A, "A").shape.is_vector; });
}

GrB_Info Weft_MPI_block(GrB_Matrix* block, Weft_MPI_Matrix A) {
  return local(__func__, [&] { required(block, "block") = required(A, "A").block.get(); });
}
