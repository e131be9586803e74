/* Part of GraphBLAS.h: starting and stopping, allocators, descriptors, contexts and printing. */
#ifndef WEFT_GRAPHBLAS_LIFECYCLE_H
#define WEFT_GRAPHBLAS_LIFECYCLE_H

/* ---- Start and stop ----
 * Init takes a GrB_Mode; a second init without a finalize between gives GrB_INVALID_VALUE. GxB_init also sets the
 * functions of arena 0, of which calloc and realloc may be NULL. The three queries work at any time. */

GrB_Info GrB_init(int mode);
GrB_Info GxB_init(int mode, void* (*user_malloc)(size_t), void* (*user_calloc)(size_t, size_t),
                  void* (*user_realloc)(void*, size_t), void (*user_free)(void*));
GrB_Info GrB_finalize(void);
GrB_Info GrB_getVersion(unsigned int* version, unsigned int* subversion);
GrB_Info GxB_finalized(int* flag);
GrB_Info GxB_initialized(int* flag);

/* ---- Arenas ----
 * Further allocators, numbered below GxB_NARENAS and each set once. A function whose name has _arena in it is the twin
 * of the one without, and says where the new object's header and data go. */

GrB_Info GxB_arena_init(int arena, void* (*user_malloc)(size_t), void* (*user_calloc)(size_t, size_t),
                        void* (*user_realloc)(void*, size_t), void (*user_free)(void*));
GrB_Info GxB_arena_initialized(int* flag, int arena);

/* ---- Fork ----
 * Handlers for pthread_atfork. Weft installs its own, so a program need not call these. */

void GxB_atfork_child(void);
void GxB_atfork_parent(void);
void GxB_atfork_prepare(void);

/* ---- Descriptors ----
 * Options for one call; NULL stands for the defaults. See options.h for their fields. */

GrB_Info GrB_Descriptor_new(GrB_Descriptor* desc);
GrB_Info GxB_Descriptor_new_arena(GrB_Descriptor* desc, int header_arena);
GrB_Info GrB_Descriptor_free(GrB_Descriptor* desc);
GrB_Info GrB_Descriptor_wait(GrB_Descriptor desc, int waitmode);
GrB_Info GrB_Descriptor_error(const char** error, GrB_Descriptor desc);

/* ---- Contexts ----
 * A context holds a thread count and a chunk size, and governs the calls of each thread that has engaged it.
 * Disengaging NULL returns the thread to GxB_CONTEXT_WORLD; naming a context that is not engaged is an error. */

GrB_Info GxB_Context_new(GxB_Context* context);
GrB_Info GxB_Context_new_arena(GxB_Context* context, int header_arena);
GrB_Info GxB_Context_disengage(GxB_Context context);
GrB_Info GxB_Context_engage(GxB_Context context);
GrB_Info GxB_Context_free(GxB_Context* context);
GrB_Info GxB_Context_wait(GxB_Context context, int waitmode);
GrB_Info GxB_Context_error(const char** error, GxB_Context context);

/* ---- Printing ----
 * Checks an object, and prints it under `name` at a GxB_Print_Level. A NULL file means GxB_PRINTF, or else stdout. */

GrB_Info GxB_Type_fprint(GrB_Type type, const char* name, int level, FILE* file);
GrB_Info GxB_BinaryOp_fprint(GrB_BinaryOp op, const char* name, int level, FILE* file);
GrB_Info GxB_IndexBinaryOp_fprint(GxB_IndexBinaryOp op, const char* name, int level, FILE* file);
GrB_Info GxB_IndexUnaryOp_fprint(GrB_IndexUnaryOp op, const char* name, int level, FILE* file);
GrB_Info GxB_SelectOp_fprint(GxB_SelectOp op, const char* name, int level, FILE* file);
GrB_Info GxB_UnaryOp_fprint(GrB_UnaryOp op, const char* name, int level, FILE* file);
GrB_Info GxB_Monoid_fprint(GrB_Monoid monoid, const char* name, int level, FILE* file);
GrB_Info GxB_Semiring_fprint(GrB_Semiring semiring, const char* name, int level, FILE* file);
GrB_Info GxB_Descriptor_fprint(GrB_Descriptor desc, const char* name, int level, FILE* file);
GrB_Info GxB_Context_fprint(GxB_Context context, const char* name, int level, FILE* file);
GrB_Info GxB_Scalar_fprint(GrB_Scalar s, const char* name, int level, FILE* file);
GrB_Info GxB_Vector_fprint(GrB_Vector v, const char* name, int level, FILE* file);
GrB_Info GxB_Matrix_fprint(GrB_Matrix A, const char* name, int level, FILE* file);

#endif
