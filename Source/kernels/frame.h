/* What the host hands to a kernel: a frame that all tasks of a launch share, and one task. */
#ifndef WEFT_KERNELS_FRAME_H
#define WEFT_KERNELS_FRAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The numbers of GxB_SPARSITY_STATUS. 0 means that there is no such operand. */
enum weft_form { WEFT_ABSENT = 0, WEFT_HYPERSPARSE = 1, WEFT_SPARSE = 2, WEFT_BITMAP = 4, WEFT_FULL = 8 };

/* A matrix stored by row. storage/matrix.hpp has the invariants. */
struct weft_matrix {
  void* offsets;
  void* hyper;
  void* indices;
  int8_t* bitmap;
  char* values;
  int64_t rows, columns, stored_rows, entries;
  size_t size; /* of one value */
  int form;
  bool wide; /* offsets, hyper and indices are 64-bit, not 32-bit */
  bool iso;
};

/* A mask's entry counts as true if it is present and one of `true_bits` is set in its value. */
struct weft_mask {
  struct weft_matrix matrix; /* size 0: structural */
  uint64_t true_bits;        /* of each 64 bits of a value; leaves out the sign of a floating-point number */
  bool complement;
};

enum weft_signature {
  WEFT_UNARY,       /* f(z, x) */
  WEFT_BINARY,      /* f(z, x, y) */
  WEFT_INDEX_UNARY, /* f(z, x, i, j, y) */
  WEFT_INDEX_BINARY /* f(z, x, ix, jx, y, iy, jy, theta) */
};

enum { WEFT_IGNORES_X = 1, WEFT_IGNORES_Y = 2, WEFT_IGNORES_ROW = 4, WEFT_IGNORES_COLUMN = 8 };

typedef void (*weft_function)(void); /* cast to its signature before a call */
typedef void (*weft_cast)(void* z, const void* x, size_t size);

/* Spare bytes after the z that a user's monoid writes. python-graphblas's ANY on an array type copies 40 bytes, and 16
 * for each dimension, whatever the type's size. It counts on z being x. */
enum { WEFT_ROOM_AFTER_SUM = 128 };

/* An operator as the generic kernels call it. x is what comes from A and y what comes from B. */
struct weft_operator {
  weft_function function; /* null: z is a copy of the operator's own first input, or of its second if `copies_second` */
  const void* theta;
  size_t x_size, y_size, z_size; /* at least 1 */
  enum weft_signature signature;
  bool is_users;
  bool copies_second;
  bool swap_operands;               /* B's entry is the operator's first input */
  bool swap_indices;                /* the operands are stored transposed, so a row here is the user's column */
  bool ignores_row, ignores_column; /* the operator is handed 0 for these, in the user's terms */
};

struct weft_frame {
  struct weft_matrix a, b, c;
  struct weft_mask mask;
  int variant;  /* the template's own choice of method */
  int prefetch; /* how many entries ahead to fetch a matrix that is streamed */

  struct weft_operator op;
  bool reads_a, reads_b; /* false: the operator gets zeros */
  weft_cast a_to_x, b_to_y, z_to_c, a_to_c, b_to_c;

  struct weft_operator add; /* the monoid, on op's result type */
  const void* neutral;      /* see neutral_value; may be null */
  const void* terminal;     /* may be null */
  bool add_is_any;

  const struct weft_field* field; /* solve/solve_arguments.h */
  const void* arguments;          /* the template's own arguments */
};

struct weft_task; /* kernels/task.h */
typedef void (*weft_kernel)(const struct weft_frame* frame, struct weft_task* task);

#endif
