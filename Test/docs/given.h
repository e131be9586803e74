/* What the manual's C examples may use without declaring it. */
#include <weft.h>

extern GrB_Matrix A, B, C, M;
extern GrB_Vector u, v, w;
extern GrB_Type point;
extern GrB_UnaryOp is_nonzero;
extern GrB_BinaryOp add;
extern GrB_IndexUnaryOp in_band;

typedef struct {
  double x, y;
} point_t;
void add_points(void* z, const void* a, const void* b);
