/* Part of GraphBLAS.h: moving whole matrices in and out, as arrays or as blobs. */
#ifndef WEFT_GRAPHBLAS_EXCHANGE_H
#define WEFT_GRAPHBLAS_EXCHANGE_H

/* ---- Import and export by copy ----
 * `format` is a GrB_Format. Ap holds offsets, or row indices for COO. Lengths count elements; export takes the room in
 * each array and returns what it used. */

GrB_Info GrB_Matrix_import_BOOL(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const GrB_Index* Ap,
                                const GrB_Index* Ai, const bool* Ax, GrB_Index Ap_len, GrB_Index Ai_len,
                                GrB_Index Ax_len, int format);
GrB_Info GrB_Matrix_import_INT8(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const GrB_Index* Ap,
                                const GrB_Index* Ai, const int8_t* Ax, GrB_Index Ap_len, GrB_Index Ai_len,
                                GrB_Index Ax_len, int format);
GrB_Info GrB_Matrix_import_INT16(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const GrB_Index* Ap,
                                 const GrB_Index* Ai, const int16_t* Ax, GrB_Index Ap_len, GrB_Index Ai_len,
                                 GrB_Index Ax_len, int format);
GrB_Info GrB_Matrix_import_INT32(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const GrB_Index* Ap,
                                 const GrB_Index* Ai, const int32_t* Ax, GrB_Index Ap_len, GrB_Index Ai_len,
                                 GrB_Index Ax_len, int format);
GrB_Info GrB_Matrix_import_INT64(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const GrB_Index* Ap,
                                 const GrB_Index* Ai, const int64_t* Ax, GrB_Index Ap_len, GrB_Index Ai_len,
                                 GrB_Index Ax_len, int format);
GrB_Info GrB_Matrix_import_UINT8(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const GrB_Index* Ap,
                                 const GrB_Index* Ai, const uint8_t* Ax, GrB_Index Ap_len, GrB_Index Ai_len,
                                 GrB_Index Ax_len, int format);
GrB_Info GrB_Matrix_import_UINT16(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const GrB_Index* Ap,
                                  const GrB_Index* Ai, const uint16_t* Ax, GrB_Index Ap_len, GrB_Index Ai_len,
                                  GrB_Index Ax_len, int format);
GrB_Info GrB_Matrix_import_UINT32(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const GrB_Index* Ap,
                                  const GrB_Index* Ai, const uint32_t* Ax, GrB_Index Ap_len, GrB_Index Ai_len,
                                  GrB_Index Ax_len, int format);
GrB_Info GrB_Matrix_import_UINT64(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const GrB_Index* Ap,
                                  const GrB_Index* Ai, const uint64_t* Ax, GrB_Index Ap_len, GrB_Index Ai_len,
                                  GrB_Index Ax_len, int format);
GrB_Info GrB_Matrix_import_FP32(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const GrB_Index* Ap,
                                const GrB_Index* Ai, const float* Ax, GrB_Index Ap_len, GrB_Index Ai_len,
                                GrB_Index Ax_len, int format);
GrB_Info GrB_Matrix_import_FP64(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const GrB_Index* Ap,
                                const GrB_Index* Ai, const double* Ax, GrB_Index Ap_len, GrB_Index Ai_len,
                                GrB_Index Ax_len, int format);
GrB_Info GxB_Matrix_import_FC32(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const GrB_Index* Ap,
                                const GrB_Index* Ai, const GxB_FC32_t* Ax, GrB_Index Ap_len, GrB_Index Ai_len,
                                GrB_Index Ax_len, int format);
GrB_Info GxB_Matrix_import_FC64(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const GrB_Index* Ap,
                                const GrB_Index* Ai, const GxB_FC64_t* Ax, GrB_Index Ap_len, GrB_Index Ai_len,
                                GrB_Index Ax_len, int format);
GrB_Info GrB_Matrix_import_UDT(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const GrB_Index* Ap,
                               const GrB_Index* Ai, const void* Ax, GrB_Index Ap_len, GrB_Index Ai_len,
                               GrB_Index Ax_len, int format);
GrB_Info GrB_Matrix_export_BOOL(GrB_Index* Ap, GrB_Index* Ai, bool* Ax, GrB_Index* Ap_len, GrB_Index* Ai_len,
                                GrB_Index* Ax_len, int format, GrB_Matrix A);
GrB_Info GrB_Matrix_export_INT8(GrB_Index* Ap, GrB_Index* Ai, int8_t* Ax, GrB_Index* Ap_len, GrB_Index* Ai_len,
                                GrB_Index* Ax_len, int format, GrB_Matrix A);
GrB_Info GrB_Matrix_export_INT16(GrB_Index* Ap, GrB_Index* Ai, int16_t* Ax, GrB_Index* Ap_len, GrB_Index* Ai_len,
                                 GrB_Index* Ax_len, int format, GrB_Matrix A);
GrB_Info GrB_Matrix_export_INT32(GrB_Index* Ap, GrB_Index* Ai, int32_t* Ax, GrB_Index* Ap_len, GrB_Index* Ai_len,
                                 GrB_Index* Ax_len, int format, GrB_Matrix A);
GrB_Info GrB_Matrix_export_INT64(GrB_Index* Ap, GrB_Index* Ai, int64_t* Ax, GrB_Index* Ap_len, GrB_Index* Ai_len,
                                 GrB_Index* Ax_len, int format, GrB_Matrix A);
GrB_Info GrB_Matrix_export_UINT8(GrB_Index* Ap, GrB_Index* Ai, uint8_t* Ax, GrB_Index* Ap_len, GrB_Index* Ai_len,
                                 GrB_Index* Ax_len, int format, GrB_Matrix A);
GrB_Info GrB_Matrix_export_UINT16(GrB_Index* Ap, GrB_Index* Ai, uint16_t* Ax, GrB_Index* Ap_len, GrB_Index* Ai_len,
                                  GrB_Index* Ax_len, int format, GrB_Matrix A);
GrB_Info GrB_Matrix_export_UINT32(GrB_Index* Ap, GrB_Index* Ai, uint32_t* Ax, GrB_Index* Ap_len, GrB_Index* Ai_len,
                                  GrB_Index* Ax_len, int format, GrB_Matrix A);
GrB_Info GrB_Matrix_export_UINT64(GrB_Index* Ap, GrB_Index* Ai, uint64_t* Ax, GrB_Index* Ap_len, GrB_Index* Ai_len,
                                  GrB_Index* Ax_len, int format, GrB_Matrix A);
GrB_Info GrB_Matrix_export_FP32(GrB_Index* Ap, GrB_Index* Ai, float* Ax, GrB_Index* Ap_len, GrB_Index* Ai_len,
                                GrB_Index* Ax_len, int format, GrB_Matrix A);
GrB_Info GrB_Matrix_export_FP64(GrB_Index* Ap, GrB_Index* Ai, double* Ax, GrB_Index* Ap_len, GrB_Index* Ai_len,
                                GrB_Index* Ax_len, int format, GrB_Matrix A);
GrB_Info GxB_Matrix_export_FC32(GrB_Index* Ap, GrB_Index* Ai, GxB_FC32_t* Ax, GrB_Index* Ap_len, GrB_Index* Ai_len,
                                GrB_Index* Ax_len, int format, GrB_Matrix A);
GrB_Info GxB_Matrix_export_FC64(GrB_Index* Ap, GrB_Index* Ai, GxB_FC64_t* Ax, GrB_Index* Ap_len, GrB_Index* Ai_len,
                                GrB_Index* Ax_len, int format, GrB_Matrix A);
GrB_Info GrB_Matrix_export_UDT(GrB_Index* Ap, GrB_Index* Ai, void* Ax, GrB_Index* Ap_len, GrB_Index* Ai_len,
                               GrB_Index* Ax_len, int format, GrB_Matrix A);
GrB_Info GrB_Matrix_exportSize(GrB_Index* Ap_len, GrB_Index* Ai_len, GrB_Index* Ax_len, int format, GrB_Matrix A);
GrB_Info GrB_Matrix_exportHint(int* format, GrB_Matrix A);

/* ---- Blobs ----
 * The GrB_ form writes to the caller's buffer, for which serializeSize is enough. The GxB_ forms allocate the blob,
 * which the caller frees, and compress as the descriptor says. `type` may be NULL for a built-in type. */

GrB_Info GrB_Matrix_serializeSize(GrB_Index* blob_size, GrB_Matrix A);
GrB_Info GrB_Matrix_serialize(void* blob, GrB_Index* blob_size, GrB_Matrix A);
GrB_Info GxB_Matrix_serialize(void** blob, GrB_Index* blob_size, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GxB_Matrix_serialize_arena(void** blob, GrB_Index* blob_size, GrB_Matrix A, int data_arena,
                                    GrB_Descriptor desc);
GrB_Info GxB_Vector_serialize(void** blob, GrB_Index* blob_size, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GxB_Vector_serialize_arena(void** blob, GrB_Index* blob_size, GrB_Vector u, int data_arena,
                                    GrB_Descriptor desc);
GrB_Info GrB_Matrix_deserialize(GrB_Matrix* C, GrB_Type type, const void* blob, GrB_Index blob_size);
GrB_Info GxB_Matrix_deserialize(GrB_Matrix* C, GrB_Type type, const void* blob, GrB_Index blob_size,
                                GrB_Descriptor desc);
GrB_Info GxB_Matrix_deserialize_arena(GrB_Matrix* C, GrB_Type type, const void* blob, uint64_t blob_size,
                                      int header_arena, int data_arena, GrB_Descriptor desc);
GrB_Info GxB_Vector_deserialize(GrB_Vector* w, GrB_Type type, const void* blob, GrB_Index blob_size,
                                GrB_Descriptor desc);
GrB_Info GxB_Vector_deserialize_arena(GrB_Vector* w, GrB_Type type, const void* blob, GrB_Index blob_size,
                                      int header_arena, int data_arena, GrB_Descriptor desc);
GrB_Info GxB_deserialize_type_name(char* name, const void* blob, uint64_t blob_size);
GrB_Info GxB_Serialized_get_INT32(const void* blob, int32_t* value, int field, size_t blob_size);
GrB_Info GxB_Serialized_get_Scalar(const void* blob, GrB_Scalar value, int field, size_t blob_size);
GrB_Info GxB_Serialized_get_SIZE(const void* blob, size_t* value, int field, size_t blob_size);
GrB_Info GxB_Serialized_get_String(const void* blob, char* value, int field, size_t blob_size);
GrB_Info GxB_Serialized_get_VOID(const void* blob, void* value, int field, size_t blob_size);

/* ---- Containers ----
 * Unloading moves an object's arrays into a container's vectors and leaves the object with no dimensions. Loading moves
 * them back, and gives the object the container's type, shape and orientation. */

struct GxB_Container_struct {
  uint64_t nrows, ncols;
  int64_t nrows_nonempty, ncols_nonempty; /* -1 if unknown */
  uint64_t nvals;
  uint64_t u64_future[11];

  int32_t format;      /* GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP or GxB_FULL */
  int32_t orientation; /* GrB_ROWMAJOR or GrB_COLMAJOR */
  int32_t header_arena;
  uint32_t u32_future[13];

  GrB_Vector p; /* offsets */
  GrB_Vector h; /* the rows or columns that a hypersparse matrix stores */
  GrB_Vector b; /* a bitmap's presence flags */
  GrB_Vector i; /* indices */
  GrB_Vector x; /* values */
  GrB_Vector vector_future[11];

  GrB_Matrix Y; /* a hash of h, or NULL */
  GrB_Matrix matrix_future[15];

  bool iso;     /* x holds one value for all entries */
  bool jumbled; /* indices may be out of order within a row or column */
  bool bool_future[30];

  void* void_future[16];
};

GrB_Info GxB_Container_free(GxB_Container* container);
GrB_Info GxB_Container_new(GxB_Container* container);
GrB_Info GxB_Container_new_arena(GxB_Container* container, int header_arena, int data_arena);
GrB_Info GxB_load_Matrix_from_Container(GrB_Matrix A, GxB_Container container, GrB_Descriptor desc);
GrB_Info GxB_unload_Matrix_into_Container(GrB_Matrix A, GxB_Container container, GrB_Descriptor desc);
GrB_Info GxB_load_Vector_from_Container(GrB_Vector v, GxB_Container container, GrB_Descriptor desc);
GrB_Info GxB_unload_Vector_into_Container(GrB_Vector v, GxB_Container container, GrB_Descriptor desc);

/* Moves an array of n values into or out of a full vector. `handling` is the array's arena, plus GxB_IS_READONLY for an
 * array that is only lent. X_size is in bytes. */
GrB_Info GxB_Vector_load(GrB_Vector v, void** X, GrB_Type type, uint64_t n, uint64_t X_size, int handling,
                         GrB_Descriptor desc);
GrB_Info GxB_Vector_unload(GrB_Vector v, void** X, GrB_Type* type, uint64_t* n, uint64_t* X_size, int* handling,
                           GrB_Descriptor desc);

/* ---- Pack and unpack ----
 * These move arrays, with 64-bit indices, without copying where the layout allows. pack takes blocks from the
 * allocator given to init and sets the caller's pointers to NULL; unpack hands blocks over and leaves the object with
 * no entries. Sizes are in bytes. A NULL `iso` asks for every value, and a NULL `jumbled` for sorted indices. */

GrB_Info GxB_Matrix_pack_CSC(GrB_Matrix A, uint64_t** Ap, uint64_t** Ai, void** Ax, uint64_t Ap_size, uint64_t Ai_size,
                             uint64_t Ax_size, bool iso, bool jumbled, GrB_Descriptor desc);
GrB_Info GxB_Matrix_pack_CSR(GrB_Matrix A, uint64_t** Ap, uint64_t** Ai, void** Ax, uint64_t Ap_size, uint64_t Ai_size,
                             uint64_t Ax_size, bool iso, bool jumbled, GrB_Descriptor desc);
GrB_Info GxB_Matrix_unpack_CSC(GrB_Matrix A, uint64_t** Ap, uint64_t** Ai, void** Ax, uint64_t* Ap_size,
                               uint64_t* Ai_size, uint64_t* Ax_size, bool* iso, bool* jumbled, GrB_Descriptor desc);
GrB_Info GxB_Matrix_unpack_CSR(GrB_Matrix A, uint64_t** Ap, uint64_t** Ai, void** Ax, uint64_t* Ap_size,
                               uint64_t* Ai_size, uint64_t* Ax_size, bool* iso, bool* jumbled, GrB_Descriptor desc);
GrB_Info GxB_Matrix_pack_HyperCSC(GrB_Matrix A, uint64_t** Ap, uint64_t** Ah, uint64_t** Ai, void** Ax,
                                  uint64_t Ap_size, uint64_t Ah_size, uint64_t Ai_size, uint64_t Ax_size, bool iso,
                                  uint64_t nvec, bool jumbled, GrB_Descriptor desc);
GrB_Info GxB_Matrix_pack_HyperCSR(GrB_Matrix A, uint64_t** Ap, uint64_t** Ah, uint64_t** Ai, void** Ax,
                                  uint64_t Ap_size, uint64_t Ah_size, uint64_t Ai_size, uint64_t Ax_size, bool iso,
                                  uint64_t nvec, bool jumbled, GrB_Descriptor desc);
GrB_Info GxB_Matrix_unpack_HyperCSC(GrB_Matrix A, uint64_t** Ap, uint64_t** Ah, uint64_t** Ai, void** Ax,
                                    uint64_t* Ap_size, uint64_t* Ah_size, uint64_t* Ai_size, uint64_t* Ax_size,
                                    bool* iso, uint64_t* nvec, bool* jumbled, GrB_Descriptor desc);
GrB_Info GxB_Matrix_unpack_HyperCSR(GrB_Matrix A, uint64_t** Ap, uint64_t** Ah, uint64_t** Ai, void** Ax,
                                    uint64_t* Ap_size, uint64_t* Ah_size, uint64_t* Ai_size, uint64_t* Ax_size,
                                    bool* iso, uint64_t* nvec, bool* jumbled, GrB_Descriptor desc);
GrB_Info GxB_Matrix_pack_BitmapC(GrB_Matrix A, int8_t** Ab, void** Ax, uint64_t Ab_size, uint64_t Ax_size, bool iso,
                                 uint64_t nvals, GrB_Descriptor desc);
GrB_Info GxB_Matrix_pack_BitmapR(GrB_Matrix A, int8_t** Ab, void** Ax, uint64_t Ab_size, uint64_t Ax_size, bool iso,
                                 uint64_t nvals, GrB_Descriptor desc);
GrB_Info GxB_Matrix_unpack_BitmapC(GrB_Matrix A, int8_t** Ab, void** Ax, uint64_t* Ab_size, uint64_t* Ax_size,
                                   bool* iso, uint64_t* nvals, GrB_Descriptor desc);
GrB_Info GxB_Matrix_unpack_BitmapR(GrB_Matrix A, int8_t** Ab, void** Ax, uint64_t* Ab_size, uint64_t* Ax_size,
                                   bool* iso, uint64_t* nvals, GrB_Descriptor desc);
GrB_Info GxB_Matrix_pack_FullC(GrB_Matrix A, void** Ax, uint64_t Ax_size, bool iso, GrB_Descriptor desc);
GrB_Info GxB_Matrix_pack_FullR(GrB_Matrix A, void** Ax, uint64_t Ax_size, bool iso, GrB_Descriptor desc);
GrB_Info GxB_Matrix_unpack_FullC(GrB_Matrix A, void** Ax, uint64_t* Ax_size, bool* iso, GrB_Descriptor desc);
GrB_Info GxB_Matrix_unpack_FullR(GrB_Matrix A, void** Ax, uint64_t* Ax_size, bool* iso, GrB_Descriptor desc);
GrB_Info GxB_pack_HyperHash(GrB_Matrix A, GrB_Matrix* Y, GrB_Descriptor desc);
GrB_Info GxB_unpack_HyperHash(GrB_Matrix A, GrB_Matrix* Y, GrB_Descriptor desc);
GrB_Info GxB_Vector_pack_CSC(GrB_Vector v, uint64_t** vi, void** vx, uint64_t vi_size, uint64_t vx_size, bool iso,
                             uint64_t nvals, bool jumbled, GrB_Descriptor desc);
GrB_Info GxB_Vector_unpack_CSC(GrB_Vector v, uint64_t** vi, void** vx, uint64_t* vi_size, uint64_t* vx_size, bool* iso,
                               uint64_t* nvals, bool* jumbled, GrB_Descriptor desc);
GrB_Info GxB_Vector_pack_Bitmap(GrB_Vector v, int8_t** vb, void** vx, uint64_t vb_size, uint64_t vx_size, bool iso,
                                uint64_t nvals, GrB_Descriptor desc);
GrB_Info GxB_Vector_unpack_Bitmap(GrB_Vector v, int8_t** vb, void** vx, uint64_t* vb_size, uint64_t* vx_size, bool* iso,
                                  uint64_t* nvals, GrB_Descriptor desc);
GrB_Info GxB_Vector_pack_Full(GrB_Vector v, void** vx, uint64_t vx_size, bool iso, GrB_Descriptor desc);
GrB_Info GxB_Vector_unpack_Full(GrB_Vector v, void** vx, uint64_t* vx_size, bool* iso, GrB_Descriptor desc);

/* ---- Import and export by move ----
 * import is new and then pack; export is unpack and then free. */

GrB_Info GxB_Matrix_export_CSC(GrB_Matrix* A, GrB_Type* type, uint64_t* nrows, uint64_t* ncols, uint64_t** Ap,
                               uint64_t** Ai, void** Ax, uint64_t* Ap_size, uint64_t* Ai_size, uint64_t* Ax_size,
                               bool* iso, bool* jumbled, GrB_Descriptor desc);
GrB_Info GxB_Matrix_export_CSR(GrB_Matrix* A, GrB_Type* type, uint64_t* nrows, uint64_t* ncols, uint64_t** Ap,
                               uint64_t** Ai, void** Ax, uint64_t* Ap_size, uint64_t* Ai_size, uint64_t* Ax_size,
                               bool* iso, bool* jumbled, GrB_Descriptor desc);
GrB_Info GxB_Matrix_import_CSC(GrB_Matrix* A, GrB_Type type, uint64_t nrows, uint64_t ncols, uint64_t** Ap,
                               uint64_t** Ai, void** Ax, uint64_t Ap_size, uint64_t Ai_size, uint64_t Ax_size, bool iso,
                               bool jumbled, GrB_Descriptor desc);
GrB_Info GxB_Matrix_import_CSR(GrB_Matrix* A, GrB_Type type, uint64_t nrows, uint64_t ncols, uint64_t** Ap,
                               uint64_t** Ai, void** Ax, uint64_t Ap_size, uint64_t Ai_size, uint64_t Ax_size, bool iso,
                               bool jumbled, GrB_Descriptor desc);
GrB_Info GxB_Matrix_export_HyperCSC(GrB_Matrix* A, GrB_Type* type, uint64_t* nrows, uint64_t* ncols, uint64_t** Ap,
                                    uint64_t** Ah, uint64_t** Ai, void** Ax, uint64_t* Ap_size, uint64_t* Ah_size,
                                    uint64_t* Ai_size, uint64_t* Ax_size, bool* iso, uint64_t* nvec, bool* jumbled,
                                    GrB_Descriptor desc);
GrB_Info GxB_Matrix_export_HyperCSR(GrB_Matrix* A, GrB_Type* type, uint64_t* nrows, uint64_t* ncols, uint64_t** Ap,
                                    uint64_t** Ah, uint64_t** Ai, void** Ax, uint64_t* Ap_size, uint64_t* Ah_size,
                                    uint64_t* Ai_size, uint64_t* Ax_size, bool* iso, uint64_t* nvec, bool* jumbled,
                                    GrB_Descriptor desc);
GrB_Info GxB_Matrix_import_HyperCSC(GrB_Matrix* A, GrB_Type type, uint64_t nrows, uint64_t ncols, uint64_t** Ap,
                                    uint64_t** Ah, uint64_t** Ai, void** Ax, uint64_t Ap_size, uint64_t Ah_size,
                                    uint64_t Ai_size, uint64_t Ax_size, bool iso, uint64_t nvec, bool jumbled,
                                    GrB_Descriptor desc);
GrB_Info GxB_Matrix_import_HyperCSR(GrB_Matrix* A, GrB_Type type, uint64_t nrows, uint64_t ncols, uint64_t** Ap,
                                    uint64_t** Ah, uint64_t** Ai, void** Ax, uint64_t Ap_size, uint64_t Ah_size,
                                    uint64_t Ai_size, uint64_t Ax_size, bool iso, uint64_t nvec, bool jumbled,
                                    GrB_Descriptor desc);
GrB_Info GxB_Matrix_export_BitmapC(GrB_Matrix* A, GrB_Type* type, uint64_t* nrows, uint64_t* ncols, int8_t** Ab,
                                   void** Ax, uint64_t* Ab_size, uint64_t* Ax_size, bool* iso, uint64_t* nvals,
                                   GrB_Descriptor desc);
GrB_Info GxB_Matrix_export_BitmapR(GrB_Matrix* A, GrB_Type* type, uint64_t* nrows, uint64_t* ncols, int8_t** Ab,
                                   void** Ax, uint64_t* Ab_size, uint64_t* Ax_size, bool* iso, uint64_t* nvals,
                                   GrB_Descriptor desc);
GrB_Info GxB_Matrix_import_BitmapC(GrB_Matrix* A, GrB_Type type, uint64_t nrows, uint64_t ncols, int8_t** Ab, void** Ax,
                                   uint64_t Ab_size, uint64_t Ax_size, bool iso, uint64_t nvals, GrB_Descriptor desc);
GrB_Info GxB_Matrix_import_BitmapR(GrB_Matrix* A, GrB_Type type, uint64_t nrows, uint64_t ncols, int8_t** Ab, void** Ax,
                                   uint64_t Ab_size, uint64_t Ax_size, bool iso, uint64_t nvals, GrB_Descriptor desc);
GrB_Info GxB_Matrix_export_FullC(GrB_Matrix* A, GrB_Type* type, uint64_t* nrows, uint64_t* ncols, void** Ax,
                                 uint64_t* Ax_size, bool* iso, GrB_Descriptor desc);
GrB_Info GxB_Matrix_export_FullR(GrB_Matrix* A, GrB_Type* type, uint64_t* nrows, uint64_t* ncols, void** Ax,
                                 uint64_t* Ax_size, bool* iso, GrB_Descriptor desc);
GrB_Info GxB_Matrix_import_FullC(GrB_Matrix* A, GrB_Type type, uint64_t nrows, uint64_t ncols, void** Ax,
                                 uint64_t Ax_size, bool iso, GrB_Descriptor desc);
GrB_Info GxB_Matrix_import_FullR(GrB_Matrix* A, GrB_Type type, uint64_t nrows, uint64_t ncols, void** Ax,
                                 uint64_t Ax_size, bool iso, GrB_Descriptor desc);
GrB_Info GxB_Vector_export_CSC(GrB_Vector* v, GrB_Type* type, uint64_t* n, uint64_t** vi, void** vx, uint64_t* vi_size,
                               uint64_t* vx_size, bool* iso, uint64_t* nvals, bool* jumbled, GrB_Descriptor desc);
GrB_Info GxB_Vector_import_CSC(GrB_Vector* v, GrB_Type type, uint64_t n, uint64_t** vi, void** vx, uint64_t vi_size,
                               uint64_t vx_size, bool iso, uint64_t nvals, bool jumbled, GrB_Descriptor desc);
GrB_Info GxB_Vector_export_Bitmap(GrB_Vector* v, GrB_Type* type, uint64_t* n, int8_t** vb, void** vx, uint64_t* vb_size,
                                  uint64_t* vx_size, bool* iso, uint64_t* nvals, GrB_Descriptor desc);
GrB_Info GxB_Vector_import_Bitmap(GrB_Vector* v, GrB_Type type, uint64_t n, int8_t** vb, void** vx, uint64_t vb_size,
                                  uint64_t vx_size, bool iso, uint64_t nvals, GrB_Descriptor desc);
GrB_Info GxB_Vector_export_Full(GrB_Vector* v, GrB_Type* type, uint64_t* n, void** vx, uint64_t* vx_size, bool* iso,
                                GrB_Descriptor desc);
GrB_Info GxB_Vector_import_Full(GrB_Vector* v, GrB_Type type, uint64_t n, void** vx, uint64_t vx_size, bool iso,
                                GrB_Descriptor desc);

#endif
