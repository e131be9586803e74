/* Tridiagonal systems, each by a team of neighbouring threads: a whole group, unless the systems are short.
 *
 * A thread takes a run of rows, whose last one is a separator. It sweeps down the others as the Thomas algorithm does,
 * and finds their first and last unknowns in terms of the separators on either side. That leaves one equation for each
 * thread, which parallel cyclic reduction solves in the group's memory. Each thread then sweeps its rows again.
 *
 * Nothing pivots. `doubts` is raised, and the host takes over, if a term is too large or a pivot too small, as in
 * templates/banded_sweep.c, or if the solution does not satisfy a separator's equation. */
#include "../solve/numbers.h"
#include "values.h"

/* Row i of system s is at i * row + s * system. */
struct steps {
  uint32_t row, system;
};

struct systems {
  uint32_t size, count;
  uint32_t team;        /* its threads: a power of two */
  uint32_t interleaved; /* neighbouring threads take different systems */
  struct steps below, diagonal, above, b, x;
  double least, share, tolerance;
};

/* below * (the unknown before) + diagonal * (its own) + above * (the one after) = b */
struct equation {
  weft_z below, diagonal, above, b;
};

/* An unknown, as known + before * (the separator before) - after * (a later unknown). */
struct unknown {
  weft_z known, before, after;
};

#define BY_VALUE(name, OPERATION)          \
  INLINE weft_z name(weft_z x, weft_z y) { \
    weft_z z;                              \
    OPERATION(&z, &x, &y);                 \
    return z;                              \
  }
BY_VALUE(plus, PLUS)
BY_VALUE(minus, MINUS)
BY_VALUE(times, TIMES)
BY_VALUE(quotient, DIVIDE)

INLINE weft_real magnitude(weft_z x) {
  double result = 0;
  MAGNITUDE(&result, &x);
  return (weft_real)result;
}

INLINE weft_real most(weft_real a, weft_real b) { return a > b ? a : b; }
INLINE weft_real norm_of(struct equation e) {
  return most(most(magnitude(e.below), magnitude(e.diagonal)), magnitude(e.above));
}

/* What one thread works on. */
struct place {
  GLOBAL const weft_z *below, *diagonal, *above, *b;
  uint32_t system;
  weft_z zero, one;
  bool is_doubtful;
};

/* Rows beyond the system are those of the identity. A diagonal that is null is zero. */
INLINE struct equation load_row(const struct systems* all, const struct place* own, uint32_t i) {
  struct equation e = {own->zero, own->one, own->zero, own->zero};
  if (i >= all->size || own->system >= all->count) return e;
#define LOAD(name) e.name = own->name[i * all->name.row + own->system * all->name.system]
  if (own->below && i > 0) LOAD(below);
  if (own->above && i + 1 < all->size) LOAD(above);
  LOAD(diagonal);
  LOAD(b);
  return e;
}

/* The inverse of a pivot, from which `term` was subtracted in a row of that norm. */
INLINE weft_z invert(const struct systems* all, struct place* own, weft_z pivot, weft_z term, weft_real norm) {
  const bool is_safe = magnitude(term) <= MOST_GROWTH * norm &&
                       magnitude(pivot) > most((weft_real)all->least, (weft_real)all->share * norm);
  own->is_doubtful |= !is_safe;
  return quotient(own->one, is_safe ? pivot : own->one);
}

/* One step of the Thomas algorithm. */
INLINE struct unknown eliminate(const struct systems* all, struct place* own, struct equation e, struct unknown last) {
  const weft_z term = times(e.below, last.after), inverse = invert(all, own, minus(e.diagonal, term), term, norm_of(e));
  const struct unknown next = {times(inverse, minus(e.b, times(e.below, last.known))),
                               times(inverse, minus(own->zero, times(e.below, last.before))), times(inverse, e.above)};
  return next;
}

/* Divides by the diagonal, from which `term` has yet to be subtracted. */
INLINE struct equation normalised(const struct systems* all, struct place* own, struct equation e, weft_z term,
                                  weft_real norm) {
  const weft_z inverse = invert(all, own, minus(e.diagonal, term), term, norm);
  const struct equation result = {times(inverse, e.below), own->one, times(inverse, e.above), times(inverse, e.b)};
  return result;
}

LARGE_KERNEL void weft_tridiagonal(GLOBAL const weft_z* below, GLOBAL const weft_z* diagonal,
                                   GLOBAL const weft_z* above, GLOBAL const weft_z* b, GLOBAL weft_z* x,
                                   GLOBAL weft_z* kept, struct systems all, struct constants given,
                                   GLOBAL uint32_t* doubts) {
  SHARED weft_z shared[3][GROUP];
  SHARED weft_real largest[GROUP];
  const uint32_t teams = GROUP / all.team, run = (all.size - 1) / all.team + 1;
  const uint32_t member = all.interleaved ? THREAD / teams : THREAD % all.team, apart = all.interleaved ? teams : 1;
  const uint32_t first = member * run, separator = first + run - 1;
  const bool has_before = member > 0, has_after = member + 1 < all.team;
  struct place own = {below, diagonal, above, b,
                      GROUP_ID * teams + (all.interleaved ? THREAD % teams : THREAD / all.team)};
  LOAD_CONSTANT(own.zero, given.x);
  LOAD_CONSTANT(own.one, given.y);

  /* The run's first unknown, and its latest one. */
  struct unknown top = {own.zero, own.zero, minus(own.zero, own.one)}, last = {own.zero, own.one, own.zero};
  for (uint32_t i = first; i < separator; i++) {
    last = eliminate(&all, &own, load_row(&all, &own, i), last);
    top.known = minus(top.known, times(top.after, last.known));
    top.before = minus(top.before, times(top.after, last.before));
    top.after = minus(own.zero, times(top.after, last.after));
  }
  shared[0][THREAD] = top.known;
  shared[1][THREAD] = top.before;
  shared[2][THREAD] = top.after;
  BARRIER();
  const uint32_t next = has_after ? THREAD + apart : THREAD;
  const struct equation original = load_row(&all, &own, separator);
  struct equation e = {
      times(original.below, last.before), original.diagonal, minus(own.zero, times(original.above, shared[2][next])),
      minus(minus(original.b, times(original.below, last.known)), times(original.above, shared[0][next]))};
  e = normalised(&all, &own, e, minus(times(original.below, last.after), times(original.above, shared[1][next])),
                 norm_of(original));

  /* Each round puts the equations at some distance into this one, which then reaches twice as far. */
  for (uint32_t distance = 1; distance < all.team; distance *= 2) {
    BARRIER();
    shared[0][THREAD] = e.below;
    shared[1][THREAD] = e.above;
    shared[2][THREAD] = e.b;
    BARRIER();
    /* An equation that has no such neighbour has a zero for it. */
    const uint32_t up = member >= distance ? THREAD - distance * apart : THREAD;
    const uint32_t down = member + distance < all.team ? THREAD + distance * apart : THREAD;
    const struct equation wider = {minus(own.zero, times(e.below, shared[0][up])), own.one,
                                   minus(own.zero, times(e.above, shared[1][down])),
                                   minus(minus(e.b, times(e.below, shared[2][up])), times(e.above, shared[2][down]))};
    e = normalised(&all, &own, wider, plus(times(e.below, shared[1][up]), times(e.above, shared[0][down])), norm_of(e));
  }
  BARRIER();
  shared[0][THREAD] = e.b;
  BARRIER();

  /* `kept` has a row of GROUP values for each step, so that neighbours write side by side. */
  const uint32_t rows_end = own.system < all.count ? least(separator + 1, all.size) : 0;
  GLOBAL weft_z* mine = kept + GROUP_ID * GROUP * 2 * (run - 1) + THREAD;
  last.known = has_before ? shared[0][THREAD - apart] : own.zero;
  last.before = last.after = own.zero;
  weft_z before_separator = last.known, solved = e.b;
  for (uint32_t k = 0; k + 1 < run; k++) {
    last = eliminate(&all, &own, load_row(&all, &own, first + k), last);
    mine[2 * k * GROUP] = last.known;
    mine[(2 * k + 1) * GROUP] = last.after;
  }
  weft_real size = 0;
  for (uint32_t k = run; k-- > 0;) {
    if (k + 1 < run) solved = minus(mine[2 * k * GROUP], times(mine[(2 * k + 1) * GROUP], solved));
    if (k + 2 == run) before_separator = solved;
    if (first + k < rows_end) x[(first + k) * all.x.row + own.system * all.x.system] = solved;
    size = most(size, magnitude(solved));
  }

  shared[1][THREAD] = solved;
  largest[THREAD] = size;
  for (uint32_t distance = 1; distance < all.team; distance *= 2) {
    BARRIER();
    size = most(size, largest[THREAD + ((member ^ distance) - member) * apart]);
    BARRIER();
    largest[THREAD] = size;
  }
  BARRIER();
  const weft_z sum = plus(plus(times(original.below, before_separator), times(original.diagonal, e.b)),
                          times(original.above, shared[1][next]));
  own.is_doubtful |= !(magnitude(minus(sum, original.b)) <= (weft_real)all.tolerance * norm_of(original) * size);
  add_to_counter(doubts, own.is_doubtful);
}
