/* Part of GraphBLAS.h: the handle types, and the predefined types, descriptors and other single objects. */
#ifndef WEFT_GRAPHBLAS_HANDLES_H
#define WEFT_GRAPHBLAS_HANDLES_H

typedef struct GB_Type_opaque* GrB_Type;
typedef struct GB_UnaryOp_opaque* GrB_UnaryOp;
typedef struct GB_BinaryOp_opaque* GrB_BinaryOp;
typedef struct GB_IndexUnaryOp_opaque* GrB_IndexUnaryOp;
typedef struct GB_IndexBinaryOp_opaque* GxB_IndexBinaryOp;
typedef struct GB_SelectOp_opaque* GxB_SelectOp;
typedef struct GB_Monoid_opaque* GrB_Monoid;
typedef struct GB_Semiring_opaque* GrB_Semiring;
typedef struct GB_Scalar_opaque* GrB_Scalar;
typedef struct GB_Scalar_opaque* GxB_Scalar;
typedef struct GB_Vector_opaque* GrB_Vector;
typedef struct GB_Matrix_opaque* GrB_Matrix;
typedef struct GB_Descriptor_opaque* GrB_Descriptor;
typedef struct GB_Context_opaque* GxB_Context;
typedef struct GB_Global_opaque* GrB_Global;
typedef struct GB_Iterator_opaque* GxB_Iterator;
typedef struct GxB_Container_struct* GxB_Container;

/* Predefined objects may be read before GrB_init. They cannot be changed, and freeing one does nothing. */

/* clang-format off */
extern GrB_Type GrB_BOOL, GrB_INT8, GrB_INT16, GrB_INT32, GrB_INT64, GrB_UINT8, GrB_UINT16, GrB_UINT32, GrB_UINT64;
extern GrB_Type GrB_FP32, GrB_FP64, GxB_FC32, GxB_FC64;

/* R: replace. S: structural mask. C: complemented mask. T0, T1: transpose the first or second input. */
extern GrB_Descriptor GrB_DESC_C, GrB_DESC_CT0, GrB_DESC_CT0T1, GrB_DESC_CT1, GrB_DESC_R, GrB_DESC_RC, GrB_DESC_RCT0;
extern GrB_Descriptor GrB_DESC_RCT0T1, GrB_DESC_RCT1, GrB_DESC_RS, GrB_DESC_RSC, GrB_DESC_RSCT0, GrB_DESC_RSCT0T1;
extern GrB_Descriptor GrB_DESC_RSCT1, GrB_DESC_RST0, GrB_DESC_RST0T1, GrB_DESC_RST1, GrB_DESC_RT0, GrB_DESC_RT0T1;
extern GrB_Descriptor GrB_DESC_RT1, GrB_DESC_S, GrB_DESC_SC, GrB_DESC_SCT0, GrB_DESC_SCT0T1, GrB_DESC_SCT1;
extern GrB_Descriptor GrB_DESC_ST0, GrB_DESC_ST0T1, GrB_DESC_ST1, GrB_DESC_T0, GrB_DESC_T0T1, GrB_DESC_T1;
/* clang-format on */

/* As an index list: 0, 1, 2 and so on, to the end of the dimension. */
extern const uint64_t* GrB_ALL;

/* Stands for the library in GrB_get and GrB_set. */
extern const GrB_Global GrB_GLOBAL;

/* The context of every thread that has not engaged another. */
extern GxB_Context GxB_CONTEXT_WORLD;

/* Values of GxB_HYPER_SWITCH, and the initial GxB_FORMAT. */
extern const double GxB_HYPER_DEFAULT, GxB_ALWAYS_HYPER, GxB_NEVER_HYPER;
extern const int GxB_FORMAT_DEFAULT;

#endif
