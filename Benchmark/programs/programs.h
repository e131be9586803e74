/* Whole graph programs, in the calls that LAGraph's algorithms make: they hold vectors in chosen forms, switch between
 * pushing and pulling, and pass lists of indices back in. An edge is removed before each repeat, so nothing that a
 * library has worked out about the graph outlasts a run. */
#ifndef WEFT_BENCH_PROGRAMS_H
#define WEFT_BENCH_PROGRAMS_H

#include "../bench.h"

/* Set-ups. The graph is A, its transpose is B (which is A itself if they are equal), and u has the out-degrees. */
void load_graph(Job* job);
void load_undirected_graph(Job* job);
/* Removes an edge, both ways, from A and B. */
void change_graph(Job* job);

GrB_Index matrix_entries(GrB_Matrix A);
void hold_vector(GrB_Vector v, int forms);
void hold_matrix(GrB_Matrix A, int forms);
/* The full vector 0, 1, 2, ... */
GrB_Vector own_numbers(GrB_Type type, GrB_Index n);
/* Frees the vectors of a list that ends with NULL. */
void free_vectors(GrB_Vector* vectors);
#define FREE_VECTORS(...) free_vectors((GrB_Vector[]){__VA_ARGS__, NULL})

#endif
