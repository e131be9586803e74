/* Matrices and vectors that are spread over the ranks of an MPI communicator. docs/distributed.md has the details.
 *
 * Start MPI and GraphBLAS first. A function is collective unless it says that it is local: every rank of the grid calls
 * it, in the same order and with the same objects. If it fails on one rank, it returns the same error on all, and every
 * object is as it was. Indices are always those of the whole matrix. */
#ifndef WEFT_MPI_H
#define WEFT_MPI_H

#include <mpi.h>
#include <weft.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct Weft_MPI_Grid_opaque* Weft_MPI_Grid;
typedef struct Weft_MPI_Matrix_opaque* Weft_MPI_Matrix;
/* A vector has one column. Functions that take a Weft_MPI_Matrix take vectors too, unless they multiply or transpose.
 */
typedef Weft_MPI_Matrix Weft_MPI_Vector;

/* Local. The text of this thread's last error, or "". */
const char* Weft_MPI_last_error(void);

/* ---- Grids ---- */

/* Zero every field that you do not set. */
typedef struct {
  int rows, columns; /* of ranks. One that is 0 is worked out; if both are, the grid is as square as can be. */
  bool contiguous;   /* a rank gets neighbouring indices, as suits a mesh; otherwise they are scattered for balance */
  uint64_t batch_bytes;   /* a product runs in batches if it would gather more on a rank (1 GiB) */
  uint64_t message_bytes; /* a longer message is sent in pieces (1 GiB, which is also the most) */
} Weft_MPI_Options;

/* `options` may be NULL. The communicator is duplicated. */
GrB_Info Weft_MPI_Grid_new(Weft_MPI_Grid* grid, MPI_Comm communicator, const Weft_MPI_Options* options);
/* The grid lasts until its objects are freed too. */
GrB_Info Weft_MPI_Grid_free(Weft_MPI_Grid* grid);

typedef struct {
  int rows, columns;
  int rank;                 /* this one's, as in the communicator */
  uint64_t bytes, messages; /* of data that this rank has sent to others */
  uint64_t agreements;      /* small reductions over all ranks, in which errors are shared */
  bool shares_last_error; /* this thread's last failure was of a collective call on this grid, so all its ranks have it
                           */
} Weft_MPI_GridInfo;

/* Local. */
GrB_Info Weft_MPI_Grid_info(Weft_MPI_GridInfo* info, Weft_MPI_Grid grid);

/* For a failure in your own code. With GrB_SUCCESS this is a collective call like any other. With an error, it takes
 * the place of whichever call the other ranks make next, and that fails with this code and message. */
GrB_Info Weft_MPI_agree(Weft_MPI_Grid grid, GrB_Info own, const char* message);

/* ---- Objects ---- */

GrB_Info Weft_MPI_Matrix_new(Weft_MPI_Matrix* A, Weft_MPI_Grid grid, GrB_Type type, GrB_Index nrows, GrB_Index ncols);
GrB_Info Weft_MPI_Vector_new(Weft_MPI_Vector* v, Weft_MPI_Grid grid, GrB_Type type, GrB_Index size);
GrB_Info Weft_MPI_dup(Weft_MPI_Matrix* C, Weft_MPI_Matrix A);
GrB_Info Weft_MPI_clear(Weft_MPI_Matrix A);
GrB_Info Weft_MPI_nvals(GrB_Index* nvals, Weft_MPI_Matrix A);

/* These five are local. */
GrB_Info Weft_MPI_free(Weft_MPI_Matrix* A);
GrB_Info Weft_MPI_shape(GrB_Index* nrows, GrB_Index* ncols, Weft_MPI_Matrix A);
GrB_Info Weft_MPI_is_vector(bool* is_vector, Weft_MPI_Matrix A);
/* This rank's part, with indices of its own. Do not change or free it. It lasts until A changes. */
GrB_Info Weft_MPI_block(GrB_Matrix* block, Weft_MPI_Matrix A);
/* This rank's entries, in no order. *count is the room in each array, and then their number. An array may be NULL. */
GrB_Info Weft_MPI_local_tuples(GrB_Index* rows, GrB_Index* columns, void* values, GrB_Index* count, Weft_MPI_Matrix A);

/* Fills an empty C from the tuples of all ranks, each of which may give any. The values have C's type, and for a vector
 * `columns` is ignored. `dup` combines those in one place by rank, and then in the order given. */
GrB_Info Weft_MPI_build(Weft_MPI_Matrix C, const GrB_Index* rows, const GrB_Index* columns, const void* values,
                        GrB_Index count, GrB_BinaryOp dup);

enum { Weft_MPI_EVERY_RANK = -1 };
/* Makes a copy of all of A on one rank, and sets *whole to NULL on the others. A vector's copy is also a GrB_Vector. */
GrB_Info Weft_MPI_gather(GrB_Matrix* whole, Weft_MPI_Matrix A, int rank);

/* ---- Files, on a file system that all ranks share. One that is written appears whole or not at all. ---- */

/* As Weft_Graph_read, for a checkpoint or for text whose vertices are numbered. Each rank reads a share. `vertices` and
 * `options` may be NULL. */
GrB_Info Weft_MPI_read(Weft_MPI_Matrix* A, Weft_Vertices* vertices, Weft_MPI_Grid grid, const char* path,
                       const Weft_ReadOptions* options);
/* The same, for a file of one column. */
GrB_Info Weft_MPI_read_vector(Weft_MPI_Vector* v, Weft_Vertices* vertices, Weft_MPI_Grid grid, const char* path,
                              const Weft_ReadOptions* options);
/* As Weft_Graph_write, with no names, and with "ckpt" for a checkpoint in place of a blob. `vertices` may be NULL. */
GrB_Info Weft_MPI_write(Weft_MPI_Matrix A, const Weft_Vertices* vertices, const char* path, const char* format);

/* Writes a checkpoint. */
GrB_Info Weft_MPI_save(Weft_MPI_Matrix A, const char* path);
/* Opens one on any grid. `type` must be the one that was saved, and may be NULL if that is built in. */
GrB_Info Weft_MPI_load(Weft_MPI_Matrix* A, Weft_MPI_Grid grid, GrB_Type type, const char* path);

/* ---- Operations, each like its namesake in GraphBLAS. All objects must be on one grid. ---- */

GrB_Info Weft_MPI_mxm(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_Semiring semiring,
                      Weft_MPI_Matrix A, Weft_MPI_Matrix B, GrB_Descriptor desc);
GrB_Info Weft_MPI_mxv(Weft_MPI_Vector w, Weft_MPI_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring,
                      Weft_MPI_Matrix A, Weft_MPI_Vector u, GrB_Descriptor desc);
GrB_Info Weft_MPI_vxm(Weft_MPI_Vector w, Weft_MPI_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring,
                      Weft_MPI_Vector u, Weft_MPI_Matrix A, GrB_Descriptor desc);

GrB_Info Weft_MPI_eWiseAdd(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_BinaryOp op, Weft_MPI_Matrix A,
                           Weft_MPI_Matrix B, GrB_Descriptor desc);
GrB_Info Weft_MPI_eWiseMult(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_BinaryOp op,
                            Weft_MPI_Matrix A, Weft_MPI_Matrix B, GrB_Descriptor desc);
GrB_Info Weft_MPI_eWiseUnion(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_BinaryOp op,
                             Weft_MPI_Matrix A, GrB_Scalar alpha, Weft_MPI_Matrix B, GrB_Scalar beta,
                             GrB_Descriptor desc);

GrB_Info Weft_MPI_apply(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_UnaryOp op, Weft_MPI_Matrix A,
                        GrB_Descriptor desc);
GrB_Info Weft_MPI_apply_BinaryOp1st(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_BinaryOp op,
                                    GrB_Scalar x, Weft_MPI_Matrix A, GrB_Descriptor desc);
GrB_Info Weft_MPI_apply_BinaryOp2nd(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_BinaryOp op,
                                    Weft_MPI_Matrix A, GrB_Scalar y, GrB_Descriptor desc);
GrB_Info Weft_MPI_apply_IndexOp(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                Weft_MPI_Matrix A, GrB_Scalar y, GrB_Descriptor desc);
GrB_Info Weft_MPI_select(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                         Weft_MPI_Matrix A, GrB_Scalar y, GrB_Descriptor desc);

/* The sum of each row. */
GrB_Info Weft_MPI_reduce_rows(Weft_MPI_Vector w, Weft_MPI_Vector mask, GrB_BinaryOp accum, GrB_Monoid monoid,
                              Weft_MPI_Matrix A, GrB_Descriptor desc);
/* The sum of all entries, on every rank. *sum has the monoid's type. */
GrB_Info Weft_MPI_reduce(void* sum, GrB_BinaryOp accum, GrB_Monoid monoid, Weft_MPI_Matrix A, GrB_Descriptor desc);

GrB_Info Weft_MPI_transpose(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, Weft_MPI_Matrix A,
                            GrB_Descriptor desc);
/* To all of C. */
GrB_Info Weft_MPI_assign(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, Weft_MPI_Matrix A,
                         GrB_Descriptor desc);
GrB_Info Weft_MPI_assign_Scalar(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_Scalar x,
                                GrB_Descriptor desc);
/* w(k) = u(indices(k)), wherever `indices`, which has an integer type, has an entry. */
GrB_Info Weft_MPI_extract(Weft_MPI_Vector w, Weft_MPI_Vector mask, GrB_BinaryOp accum, Weft_MPI_Vector u,
                          Weft_MPI_Vector indices, GrB_Descriptor desc);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
