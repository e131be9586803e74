#include "draw.h"

static uint64_t counter;
static char text[1024];

void start_drawing(uint64_t seed) {
  counter = mix(seed);
  text[0] = '\0';
}

uint64_t draw(uint64_t bound) { return mix(counter++) % bound; }

bool one_in(uint64_t odds) { return draw(odds) == 0; }

void* draw_named(const Named* list) {
  size_t count = 1;
  while (list[count].name) count++;
  const Named* choice = &list[draw(count)];
  describe(" %s", choice->name);
  return choice->handle;
}

void describe(const char* format, ...) {
  const size_t used = strlen(text);
  va_list values;
  va_start(values, format);
  vsnprintf(text + used, sizeof text - used, format, values);
  va_end(values);
}

const char* description(void) { return text; }
