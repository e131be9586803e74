/* Part of weft.h: one text file, of which each of several processes reads or writes a share. libweft_mpi is built on
 * these, and is easier to use.
 *
 * Every process makes the same call. If it fails on one, the caller must see to it that the others' next exchange fails
 * too. */
#ifndef WEFT_SHARES_H
#define WEFT_SHARES_H

#include "files.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct {
  const void* data;
  size_t size;
} Weft_Bytes;

typedef struct {
  int count, own; /* the number of processes, and which one this is, from 0 */
  void* context;
  /* Sends outgoing[k] to process k, and sets incoming[k] to what that has sent here. Those last until the next
   * exchange, but the process's own need not be copied. An error ends the call. */
  GrB_Info (*exchange)(void* context, const Weft_Bytes* outgoing, Weft_Bytes* incoming);
} Weft_Processes;

/* As Weft_Graph_read, for a plain or gzipped text file whose vertices are numbered. Each process gets a matrix of the
 * whole shape, and each entry is in just one of them. */
GrB_Info Weft_Graph_read_share(GrB_Matrix* A, Weft_Vertices* vertices, const char* path,
                               const Weft_ReadOptions* options, const Weft_Processes* processes);

/* Passes to emit(processes->context, ...), in order, this process's part of what Weft_Graph_write would write as text.
 * The parts make the file if they are joined in the order of the processes. Each A has the whole shape, and rows that
 * no other has. The vertices have no names. */
GrB_Info Weft_Graph_print_share(GrB_Matrix A, const Weft_Vertices* vertices, const char* path, const char* format,
                                const Weft_Processes* processes, GrB_Info (*emit)(void* context, Weft_Bytes text));

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
