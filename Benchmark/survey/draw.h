/* The random choices of the current case, and its description, which grows as they are made.
 * Make one draw a statement: C does not order a call's arguments, and a seed must mean one case to every compiler. */
#ifndef WEFT_SURVEY_DRAW_H
#define WEFT_SURVEY_DRAW_H

#include "../mix.h"
#include "../support.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define DRAW_FROM(array) ((array)[draw(COUNT(array))])

/* A built-in operator, monoid or semiring. A list of them ends with a null name. */
typedef struct {
  const char* name;
  void* handle;
} Named;
#define NAMED(object) \
  { #object, object }

void start_drawing(uint64_t seed);
/* From 0 to bound - 1. */
uint64_t draw(uint64_t bound);
bool one_in(uint64_t odds);
/* Describes the choice, and returns its handle. */
void* draw_named(const Named* list);

__attribute__((format(printf, 1, 2))) void describe(const char* format, ...);
const char* description(void);

#endif
