/* Part of weft.h: matrices and graphs in files. docs/files.md describes the formats. */
#ifndef WEFT_FILES_H
#define WEFT_FILES_H

#include "../GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* ---- A matrix alone ---- */

/* Reads a Matrix Market file, an edge list or a blob, gzipped or not. A NULL type takes the file's own. Pattern entries
 * become 1. On failure *A is NULL, and Weft_last_error gives the file's name, the line and the cause. An edge list
 * whose vertices have names is refused, since they would be lost: see Weft_Graph_read. */
GrB_Info Weft_Matrix_read(GrB_Matrix* A, GrB_Type type, const char* path);

/* Writes the format that the path's extension names, or else Matrix Market. The file appears whole or not at all. */
GrB_Info Weft_Matrix_write(GrB_Matrix A, const char* path);

/* Likewise, in a format given as an extension: "mtx", "tsv" or "csv" (edge lists) or "grb" (a blob), and perhaps ".gz"
 * after it. Any other is GrB_INVALID_VALUE. */
GrB_Info Weft_Matrix_write_as(GrB_Matrix A, const char* path, const char* format);

/* ---- A matrix and its vertices ---- */

/* What becomes of an edge that a text file lists more than once. */
typedef enum {
  Weft_DUPLICATES_DEFAULT = 0, /* weights are added, and an edge with no weight stays 1 */
  Weft_DUPLICATES_SUM = 1,     /* the same, but edges with no weight are counted */
  Weft_DUPLICATES_MIN = 2,
  Weft_DUPLICATES_MAX = 3,
  Weft_DUPLICATES_FIRST = 4,
  Weft_DUPLICATES_ERROR = 5
} Weft_Duplicates;

/* Whether an edge list's first line, after any titles, is a header. */
typedef enum { Weft_HEADER_GUESS = 0, Weft_HEADER_YES = 1, Weft_HEADER_NO = 2 } Weft_Header;

/* Zero every field that you do not set. Messages call these by the weft program's flags, such as --first-vertex. */
typedef struct {
  GrB_Type type;       /* NULL for the file's own */
  const char* columns; /* "SOURCE,TARGET" or "SOURCE,TARGET,WEIGHT", each a heading or a number from 1 */
  Weft_Header header;
  bool names;     /* ids are names, even if they look like numbers */
  bool bipartite; /* sources and targets are two sets of vertices, and in an edge list their ids are names */
  bool has_first_vertex;
  uint64_t first_vertex; /* the number of row 0; without it, what the file declares, or 0 */
  Weft_Duplicates duplicates;
  const char* encoding; /* as iconv names it; NULL for UTF-8, or UTF-16 with a byte-order mark */

  /* If `contents` is not NULL, it is read in place of the file, and the path serves only as its name. */
  const void* contents;
  size_t size;
  size_t stored_size; /* if the contents were themselves unpacked, from how many bytes: for the limit on expansion */
} Weft_ReadOptions;

/* What the rows and columns of a matrix stand for. To write one of your own, zero it and set the first four fields. */
typedef struct {
  const char* const* row_names;    /* one in UTF-8 for each row, in order of first appearance; NULL if numbered */
  const char* const* column_names; /* likewise; the same array unless the graph is bipartite */
  uint64_t first_vertex;           /* without names: the number of row 0, and of column 0 */
  bool bipartite;                  /* rows and columns are two sets of vertices */
  const char* note;                /* one line that says what the reader assumed, or "" */
  void* owner;                     /* of all that memory */
} Weft_Vertices;

/* Weft_Matrix_read, with options, which may be NULL, and with names. Free the vertices, unless the call fails. */
GrB_Info Weft_Graph_read(GrB_Matrix* A, Weft_Vertices* vertices, const char* path, const Weft_ReadOptions* options);
GrB_Info Weft_Vertices_free(Weft_Vertices* vertices);

/* Weft_Matrix_write_as, with the vertices. A NULL format goes by the path. Names must be distinct, not empty and valid
 * UTF-8, and a blob cannot hold them. */
GrB_Info Weft_Graph_write(GrB_Matrix A, const Weft_Vertices* vertices, const char* path, const char* format);

/* For a program that unpacks files itself: GrB_INVALID_VALUE, with a message that says how to raise the limit, if
 * Weft would not let `stored` bytes of a file expand to `expanded` bytes. */
GrB_Info Weft_check_expansion(uint64_t stored, uint64_t expanded);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
