/* Part of GraphBLAS.h: iterators. One reads an object's arrays in place, so the object must not change while it is
 * attached. Attach, then seek, then step. A move gives GxB_EXHAUSTED past the end. Only attach checks its arguments. */
#ifndef WEFT_GRAPHBLAS_ITERATORS_H
#define WEFT_GRAPHBLAS_ITERATORS_H

/* Complete so that it can live on the stack, and laid out as compiled clients expect. Its fields are not for users. */
struct GB_Iterator_opaque {
  int64_t pstart, pend; /* the positions of the current row or column */
  int64_t p;            /* the current position */
  int64_t k;            /* the current row or column, counted among those stored */
  size_t header_size;
  int64_t pmax;                /* one past the last position */
  int64_t avlen, avdim, anvec; /* the length of a row or column, their number, and the number stored */
  const uint32_t* Ap32;        /* of each pair, at most one is set */
  const uint64_t* Ap64;
  const uint32_t* Ah32;
  const uint64_t* Ah64;
  const uint32_t* Ai32;
  const uint64_t* Ai64;
  const int8_t* Ab;
  const void* Ax;
  size_t type_size;
  int A_sparsity;
  bool iso;
  bool by_col;
  int header_arena;
  uint64_t reserved[8];
};

GrB_Info GxB_Iterator_free(GxB_Iterator* iterator);
GrB_Info GxB_Iterator_new(GxB_Iterator* iterator);
GrB_Info GxB_Iterator_new_arena(GxB_Iterator* iterator, int header_arena);

/* ---- By rows, or by columns ----
 * The matrix must be stored that way, else attach gives GrB_NOT_IMPLEMENTED. A move gives GrB_NO_VALUE at an empty row
 * or column, and at the end of one. kount is how many are stored, and kseek goes to the kth of those. */

GrB_Info GxB_rowIterator_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GxB_rowIterator_seekRow(GxB_Iterator iterator, GrB_Index row);
GrB_Info GxB_rowIterator_kseek(GxB_Iterator iterator, GrB_Index k);
GrB_Index GxB_rowIterator_getColIndex(GxB_Iterator iterator);
GrB_Index GxB_rowIterator_getRowIndex(GxB_Iterator iterator);
GrB_Index GxB_rowIterator_kount(GxB_Iterator iterator);
GrB_Info GxB_rowIterator_nextCol(GxB_Iterator iterator);
GrB_Info GxB_rowIterator_nextRow(GxB_Iterator iterator);

GrB_Info GxB_colIterator_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GxB_colIterator_seekCol(GxB_Iterator iterator, GrB_Index col);
GrB_Info GxB_colIterator_kseek(GxB_Iterator iterator, GrB_Index k);
GrB_Index GxB_colIterator_getColIndex(GxB_Iterator iterator);
GrB_Index GxB_colIterator_getRowIndex(GxB_Iterator iterator);
GrB_Index GxB_colIterator_kount(GxB_Iterator iterator);
GrB_Info GxB_colIterator_nextCol(GxB_Iterator iterator);
GrB_Info GxB_colIterator_nextRow(GxB_Iterator iterator);

/* ---- By entries ----
 * Positions run below getpmax. In a bitmap they count cells, and seek goes on to the next entry. */

GrB_Info GxB_Matrix_Iterator_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GxB_Matrix_Iterator_seek(GxB_Iterator iterator, GrB_Index p);
void GxB_Matrix_Iterator_getIndex(GxB_Iterator iterator, GrB_Index* row, GrB_Index* col);
GrB_Index GxB_Matrix_Iterator_getp(GxB_Iterator iterator);
GrB_Index GxB_Matrix_Iterator_getpmax(GxB_Iterator iterator);
GrB_Info GxB_Matrix_Iterator_next(GxB_Iterator iterator);

GrB_Info GxB_Vector_Iterator_attach(GxB_Iterator iterator, GrB_Vector v, GrB_Descriptor desc);
GrB_Info GxB_Vector_Iterator_seek(GxB_Iterator iterator, GrB_Index p);
GrB_Index GxB_Vector_Iterator_getIndex(GxB_Iterator iterator);
GrB_Index GxB_Vector_Iterator_getp(GxB_Iterator iterator);
GrB_Index GxB_Vector_Iterator_getpmax(GxB_Iterator iterator);
GrB_Info GxB_Vector_Iterator_next(GxB_Iterator iterator);

/* ---- The current value ----
 * Nothing is cast: the suffix must be the object's type. */

#if defined(__clang__) && defined(__cplusplus)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wreturn-type-c-linkage"
#endif
bool GxB_Iterator_get_BOOL(GxB_Iterator iterator);
int8_t GxB_Iterator_get_INT8(GxB_Iterator iterator);
int16_t GxB_Iterator_get_INT16(GxB_Iterator iterator);
int32_t GxB_Iterator_get_INT32(GxB_Iterator iterator);
int64_t GxB_Iterator_get_INT64(GxB_Iterator iterator);
uint8_t GxB_Iterator_get_UINT8(GxB_Iterator iterator);
uint16_t GxB_Iterator_get_UINT16(GxB_Iterator iterator);
uint32_t GxB_Iterator_get_UINT32(GxB_Iterator iterator);
uint64_t GxB_Iterator_get_UINT64(GxB_Iterator iterator);
float GxB_Iterator_get_FP32(GxB_Iterator iterator);
double GxB_Iterator_get_FP64(GxB_Iterator iterator);
GxB_FC32_t GxB_Iterator_get_FC32(GxB_Iterator iterator);
GxB_FC64_t GxB_Iterator_get_FC64(GxB_Iterator iterator);
void GxB_Iterator_get_UDT(GxB_Iterator iterator, void* value);
#if defined(__clang__) && defined(__cplusplus)
#pragma clang diagnostic pop
#endif

/* ---- Called by programs that were compiled with iterator macros ---- */

GrB_Info GB_Iterator_attach(GxB_Iterator iterator, GrB_Matrix A, int format, GrB_Descriptor desc);
GrB_Info GB_Iterator_rc_seek(GxB_Iterator iterator, GrB_Index j, bool jth_vector);
GrB_Info GB_Vector_Iterator_bitmap_seek(GxB_Iterator iterator);
GrB_Info GB_Iterator_rc_bitmap_next(GxB_Iterator iterator);

#endif
