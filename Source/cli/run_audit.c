/* The part of `weft run` that lives in the program being run: a module for the dynamic loader's LD_AUDIT hooks. It
 * answers every search for a libgraphblas with the stand-in beside it, which LD_LIBRARY_PATH cannot do against an RPATH
 * nor LD_PRELOAD against a wheel's renamed copy, and it stops a program that loads another GraphBLAS all the same. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "run.h"

_Noreturn static void refuse(const char* library, const char* reason) {
  dprintf(STDERR_FILENO, "weft run: stopped, because %s %s\n", library, reason);
  _exit(WEFT_RUN_REFUSED);
}

/* N for libgraphblas.so.N and for a wheel's libgraphblas-HASH.so.N.x.y; else 0. */
static long major_version(const char* path) {
  const char* name = basename(path);
  const char* suffix = strstr(name, ".so.");
  const size_t stem = strlen("libgraphblas");
  if (!suffix || strncmp(name, "libgraphblas", stem) != 0 || (name[stem] != '.' && name[stem] != '-')) return 0;
  return strtol(suffix + strlen(".so."), NULL, 10);
}

static const void* dynamic_table(const struct link_map* map, ElfW(Sxword) tag) {
  for (const ElfW(Dyn)* entry = map->l_ld; entry && entry->d_tag != DT_NULL; entry++) {
    /* The loader has relocated these in most objects, but not in all. */
    const ElfW(Addr) address = entry->d_un.d_ptr;
    if (entry->d_tag == tag) return (const void*)(address < map->l_addr ? address + map->l_addr : address);
  }
  return NULL;
}

/* How many symbols there are to look through. Only the hash tables tell. */
static uint32_t symbol_count(const struct link_map* map) {
  const uint32_t* table = dynamic_table(map, DT_HASH);
  if (table) return table[1];
  if (!(table = dynamic_table(map, DT_GNU_HASH))) return 0;
  const uint32_t bucket_count = table[0], first = table[1], bloom_words = table[2];
  const uint32_t* buckets = (const uint32_t*)((const ElfW(Addr)*)(table + 4) + bloom_words);
  uint32_t last = 0;
  for (uint32_t k = 0; k < bucket_count; k++) last = buckets[k] > last ? buckets[k] : last;
  if (last < first) return 0;
  while (!(buckets[bucket_count + last - first] & 1)) last++; /* to the end of the last chain */
  return last + 1;
}

/* dlsym cannot be used on an object that is still being loaded. */
static bool defines(const struct link_map* map, const char* name) {
  const ElfW(Sym)* symbols = dynamic_table(map, DT_SYMTAB);
  const char* names = dynamic_table(map, DT_STRTAB);
  for (uint32_t k = 0, count = symbols && names ? symbol_count(map) : 0; k < count; k++) {
    if (symbols[k].st_shndx != SHN_UNDEF && strcmp(names + symbols[k].st_name, name) == 0) return true;
  }
  return false;
}

unsigned la_version(unsigned version) { return version < LAV_CURRENT ? version : LAV_CURRENT; }

char* la_objsearch(const char* name, uintptr_t* cookie, unsigned flag) {
  (void)cookie;
  (void)flag;
  static char path[PATH_MAX]; /* the loader holds its lock */
  long version = major_version(name);
  /* A plain libgraphblas.so is a link, whose target tells the version. */
  if (!version && strchr(name, '/') && strcmp(basename(name), "libgraphblas.so") == 0 && realpath(name, path)) {
    version = major_version(path);
  }
  if (!version) return (char*)name;

  Dl_info self;
  if (!dladdr(path, &self)) refuse(name, "cannot be redirected: the stand-ins' folder is unknown");
  const int folder = (int)(basename(self.dli_fname) - self.dli_fname);
  snprintf(path, sizeof(path), "%.*slibgraphblas.so.%ld", folder, self.dli_fname, version);
  if (access(path, R_OK) != 0) refuse(name, "has no stand-in: Weft has them for versions 9 and 10");
  return path;
}

unsigned la_objopen(struct link_map* map, Lmid_t list, uintptr_t* cookie) {
  (void)list;
  (void)cookie;
  if (!defines(map, "GrB_init")) return 0;
  if (!defines(map, "Weft_launches")) {
    refuse(map->l_name[0] ? map->l_name : "the program", "holds a GraphBLAS of its own, which Weft cannot replace");
  }
  const char* marker = getenv(WEFT_RUN_MARKER);
  if (marker) unlink(marker);
  return 0;
}
