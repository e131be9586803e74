/* What the benchmark and the survey share: errors, memory, the clock and the peer's compiler. */
#ifndef WEFT_BENCH_SUPPORT_H
#define WEFT_BENCH_SUPPORT_H

#include <GraphBLAS.h>

/* Ends the process unless a GraphBLAS call succeeds or finds no value. */
#define OK(call) check((call), #call)
GrB_Info check(GrB_Info info, const char* call);
_Noreturn void die(const char* what, const char* detail);
void* allocate(size_t count, size_t size);

double now_ms(void);
void set_global(int field, int32_t value);
/* SuiteSparse:GraphBLAS's packages name a compiler that does not exist. */
void give_peer_a_compiler(void);

#endif
