/* Holds the header and the library to the reference tables of version 10: signatures, types, values, struct layouts,
 * and which names share a handle. */
#include "check.h"

#define SAME_TYPE(name, type) _Static_assert(__builtin_types_compatible_p(__typeof__(name), type), #name);

#define ROW(name, in_9, type) SAME_TYPE(name, type)
#include "functions.inc"
#undef ROW

#define ROW(name, type, alias) SAME_TYPE(name, type)
#include "objects.inc"
#undef ROW

#define ROW(name, in_9, value) _Static_assert((name) == (value), #name);
#include "constants.inc"
#undef ROW

#define AT(type, field, offset) _Static_assert(offsetof(struct type, field) == (offset), #field)
AT(GB_Iterator_opaque, pmax, 40);
AT(GB_Iterator_opaque, Ap32, 72);
AT(GB_Iterator_opaque, Ab, 120);
AT(GB_Iterator_opaque, A_sparsity, 144);
AT(GB_Iterator_opaque, by_col, 149);
AT(GB_Iterator_opaque, header_arena, 152);
AT(GxB_Container_struct, nvals, 32);
AT(GxB_Container_struct, format, 128);
AT(GxB_Container_struct, header_arena, 136);
AT(GxB_Container_struct, p, 192);
AT(GxB_Container_struct, Y, 320);
AT(GxB_Container_struct, iso, 448);
AT(GxB_Container_struct, void_future, 480);
_Static_assert(sizeof(struct GB_Iterator_opaque) == 224, "iterator");
_Static_assert(sizeof(struct GxB_Container_struct) == 608, "container");

struct object {
  const char* name;
  const void* address;
  const char* group; /* the first name of those that share its handle, or "" */
  bool is_handle;
};

#define ROW(name, type, alias) {#name, &name, #alias, _Generic(name, double : false, int : false, default : true)},
static const struct object objects[] = {
#include "objects.inc"
};

static const char* group_of(const struct object* object) { return *object->group ? object->group : object->name; }

static void* handle_of(const struct object* object) {
  void* handle = NULL;
  memcpy(&handle, object->address, sizeof(handle));
  return handle;
}

/* There is no GrB_init: clients read the handles before it. */
int main(void) {
  const struct object* end = objects + sizeof(objects) / sizeof(*objects);
  for (const struct object* a = objects; a < end; a++) {
    if (!a->is_handle) continue;
    check(handle_of(a) != NULL, a->name, __FILE__, __LINE__);
    for (const struct object* b = objects; b < a; b++) {
      if (!b->is_handle) continue;
      check((handle_of(a) == handle_of(b)) == (strcmp(group_of(a), group_of(b)) == 0), a->name, b->name, __LINE__);
    }
  }
  return EXIT_SUCCESS;
}
