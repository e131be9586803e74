/* Graph generators. A generated pattern is kept on disk as n, count and the keys, so that later runs only read it. */
#include <unistd.h>

#include "bench.h"

enum { kEdgeFactor = 16, kUniformDegree = 8, kRadixBits = 11, kPathBytes = 4096 };

static Edges reserve(uint64_t n, uint64_t capacity) { return (Edges){n, 0, allocate(capacity, sizeof(uint64_t))}; }

static void add_both_ways(Edges* edges, uint64_t a, uint64_t b) {
  edges->keys[edges->count++] = key_of(a, b);
  edges->keys[edges->count++] = key_of(b, a);
}

static void sort_distinct(Edges* edges) {
  uint64_t* from = edges->keys;
  uint64_t* to = allocate(edges->count, sizeof(uint64_t));
  const uint64_t digit = (1U << kRadixBits) - 1;
  for (int half = 0; half < 64; half += 32) {
    for (int bit = 0; (edges->n - 1) >> bit; bit += kRadixBits) {
      uint64_t next[(1U << kRadixBits) + 1] = {0};
      for (uint64_t p = 0; p < edges->count; p++) next[(from[p] >> (half + bit) & digit) + 1]++;
      for (uint64_t d = 0; d < digit; d++) next[d + 1] += next[d];
      for (uint64_t p = 0; p < edges->count; p++) to[next[from[p] >> (half + bit) & digit]++] = from[p];
      uint64_t* const sorted = to;
      to = from;
      from = sorted;
    }
  }
  free(to);
  uint64_t kept = 0;
  for (uint64_t p = 0; p < edges->count; p++) {
    if (kept == 0 || from[p] != from[kept - 1]) from[kept++] = from[p];
  }
  *edges = (Edges){edges->n, kept, from};
}

/* Graph500's power-law graph: undirected, with shuffled vertices and no loops. */
static Edges kronecker(uint64_t n) {
  enum { kA = 57 * 65536 / 100, kAB = 76 * 65536 / 100, kABC = 95 * 65536 / 100 };
  int levels = 1;
  while (UINT64_C(1) << levels < n) levels++;
  uint64_t* name = allocate((size_t)1 << levels, sizeof(uint64_t));
  for (uint64_t i = 0; i >> levels == 0; i++) {
    const uint64_t other = mix(~i) % (i + 1);
    name[i] = name[other];
    name[other] = i % n;
  }
  Edges edges = reserve(n, n * 2 * kEdgeFactor);
  uint64_t draws = 0;
  for (uint64_t e = 0; e < n * kEdgeFactor; e++) {
    uint64_t row = 0, column = 0, bits = 0;
    for (int level = 0; level < levels; level++) {
      bits = level % 4 ? bits >> 16 : mix(draws++);
      const uint16_t draw = (uint16_t)bits;
      const unsigned quadrant = (draw >= kA) + (draw >= kAB) + (draw >= kABC);
      row = 2 * row + quadrant / 2;
      column = 2 * column + quadrant % 2;
    }
    if (name[row] != name[column]) add_both_ways(&edges, name[row], name[column]);
  }
  free(name);
  return edges;
}

static Edges uniform(uint64_t n) {
  Edges edges = reserve(n, n * kUniformDegree);
  for (uint64_t p = 0; p < n * kUniformDegree; p++) edges.keys[edges.count++] = key_of(p / kUniformDegree, mix(p) % n);
  return edges;
}

/* A square or cubic lattice that keeps `percent` of its links. */
static Edges lattice(uint64_t rows, int dimensions, uint64_t percent) {
  const uint64_t side = (uint64_t)llround(pow((double)rows, 1.0 / dimensions));
  const uint64_t n = dimensions == 2 ? side * side : side * side * side;
  Edges edges = reserve(n, n * (2 * dimensions + 1));
  for (uint64_t stride = 1; stride < n; stride *= side) {
    for (uint64_t i = 0; i < n; i++) {
      const bool inside = i / stride % side + 1 < side;
      if (inside && mix(key_of(i, stride)) % 100 < percent) add_both_ways(&edges, i, i + stride);
    }
  }
  return edges;
}

/* The seven-point stencil. */
static Edges mesh(uint64_t rows) {
  Edges edges = lattice(rows, 3, 100);
  for (uint64_t i = 0; i < edges.n; i++) edges.keys[edges.count++] = key_of(i, i);
  return edges;
}

static Edges generate(Input input) {
  enum { kRoadPercent = 65 }; /* a mean degree of 2.6 and a long diameter, as in road networks */
  if (strcmp(input.shape, "kronecker") == 0) return kronecker(input.rows);
  if (strcmp(input.shape, "uniform") == 0) return uniform(input.rows);
  if (strcmp(input.shape, "mesh") == 0) return mesh(input.rows);
  if (strcmp(input.shape, "grid") == 0) return lattice(input.rows, 2, 100);
  if (strcmp(input.shape, "road") == 0) return lattice(input.rows, 2, kRoadPercent);
  die("unknown shape", input.shape);
}

static Edges move_columns(Input input) {
  const Edges edges = load_edges(input);
  for (uint64_t p = 0; p < edges.count; p++) {
    const uint64_t draw = mix(~edges.keys[p]);
    if (draw % 4) edges.keys[p] = key_of(row_of(edges.keys[p]), draw / 4 % edges.n);
  }
  return edges;
}

static void save(const Edges* edges, const char* path) {
  char partial[kPathBytes + 32];
  snprintf(partial, sizeof partial, "%s.%ld", path, (long)getpid());
  const uint64_t header[2] = {edges->n, edges->count};
  FILE* file = fopen(partial, "wb");
  if (!file || fwrite(header, sizeof header, 1, file) != 1 ||
      fwrite(edges->keys, sizeof(uint64_t), edges->count, file) != edges->count || fclose(file) != 0 ||
      rename(partial, path) != 0) {
    die("cannot write", path);
  }
}

static Edges load_or_make(Input input, const char* suffix, Edges (*make)(Input)) {
  char path[kPathBytes];
  snprintf(path, sizeof path, "%s/%s-%" PRIu64 "%s.edges", input.folder, input.shape, input.rows, suffix);
  FILE* file = fopen(path, "rb");
  if (!file) {
    Edges edges = make(input);
    sort_distinct(&edges);
    save(&edges, path);
    return edges;
  }
  uint64_t header[2];
  if (fread(header, sizeof header, 1, file) != 1) die("cannot read", path);
  Edges edges = reserve(header[0], header[1]);
  edges.count = fread(edges.keys, sizeof(uint64_t), header[1], file);
  if (edges.count != header[1]) die("cannot read", path);
  fclose(file);
  return edges;
}

Edges load_edges(Input input) { return load_or_make(input, "", generate); }
Edges load_moved_edges(Input input) { return load_or_make(input, "-moved", move_columns); }
