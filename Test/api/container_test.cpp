#include "api/exchange.hpp"

namespace test {
namespace {

using Container = Handle<GxB_Container, GxB_Container_free>;

Container new_container() {
  Container container;
  OK(GxB_Container_new(container.out()));
  return container;
}

Vector new_vector(uint64_t size = 0) {
  Vector vector;
  OK(GrB_Vector_new(vector.out(), GrB_BOOL, size));
  return vector;
}

struct Unloaded {
  void* data = nullptr;
  GrB_Type type = nullptr;
  uint64_t length = 0, bytes = 0;
  int handling = -1;

  GrB_Info unload(GrB_Vector v) { return GxB_Vector_unload(v, &data, &type, &length, &bytes, &handling, nullptr); }
  GrB_Info load(GrB_Vector v) { return GxB_Vector_load(v, &data, type, length, bytes, handling, nullptr); }
};

template <class T>
void load(GrB_Vector v, GrB_Type type, Block<T> block) {
  OK(GxB_Vector_load(v, block.address(), type, block.bytes / sizeof(T), block.bytes, GrB_DEFAULT, nullptr));
}

const Entries kSample = doubles({{0, 1, 1}, {2, 0, 2}, {2, 3, 3}});

Container sample() {
  Container container = new_container();
  GxB_Container c = container;
  c->nrows = 3, c->ncols = 4, c->nvals = 3, c->format = GxB_SPARSE, c->orientation = GrB_ROWMAJOR;
  load<uint32_t>(c->p, GrB_UINT32, {0, 1, 1, 3});
  load<int32_t>(c->i, GrB_INT32, {1, 0, 3});
  load<double>(c->x, GrB_FP64, {1, 2, 3});
  return container;
}

TEST(Container, EveryMatrixRoundTripsThroughPlainArrays) {
  const Type triple = triple_type();
  std::vector<Specimen> all = specimens(triple);
  for (const int form : {GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP}) all.push_back({.form = form, .empty = true});
  for (const Specimen& specimen : all) {
    SCOPED_TRACE(specimen);
    const Matrix a = specimen.make(), b = new_matrix(2, 2, GrB_BOOL);
    const Entries before = bytes_of(a);
    Container container;
    until_memory_suffices([&] { return GxB_Container_new(container.out()); }, [&] { EXPECT_FALSE(container.get()); });
    GxB_Container c = container;
    until_memory_suffices([&] { return GxB_unload_Matrix_into_Container(a, c, nullptr); },
                          [&] { EXPECT_EQ(bytes_of(a), before); });
    EXPECT_EQ(rows_of(a) + columns_of(a), 0);
    EXPECT_TRUE(c->nrows == specimen.rows && c->ncols == specimen.columns && c->nvals == before.size());
    EXPECT_TRUE(c->format == specimen.form && c->orientation == specimen.by_column && c->iso == specimen.iso);

    for (GrB_Vector part : {c->p, c->h, c->b, c->i, c->x}) {
      Unloaded array;
      until_memory_suffices([&] { return array.unload(part); }, [&] { EXPECT_FALSE(array.data); });
      if (part == c->p && array.length > 0) EXPECT_EQ(array.type, specimen.bits == 64 ? GrB_UINT64 : GrB_UINT32);
      if (part == c->i && array.length > 0) EXPECT_EQ(array.type, specimen.bits == 64 ? GrB_INT64 : GrB_INT32);
      const void* data = array.data;
      until_memory_suffices([&] { return array.load(part); }, [&] { EXPECT_EQ(array.data, data); });
      EXPECT_EQ(array.data, nullptr);
    }
    until_memory_suffices([&] { return GxB_load_Matrix_from_Container(b, c, nullptr); },
                          [&] { EXPECT_EQ(rows_of(b), 2); });
    EXPECT_EQ(property(b, GxB_SPARSITY_STATUS), specimen.form);
    EXPECT_EQ(bytes_of(b), before);
    EXPECT_EQ(rows_of(as_matrix(c->x)), 0);
  }
}

TEST(Container, ArraysKeepTheirAddresses) {
  const Container container = sample();
  const Matrix a = new_matrix(0, 0);
  for (GrB_Vector part : {container.get()->p, container.get()->i, container.get()->x}) {
    Unloaded array;
    OK(array.unload(part));
    const void* before = array.data;
    OK(array.load(part));
    OK(GxB_load_Matrix_from_Container(a, container, nullptr));
    OK(GxB_unload_Matrix_into_Container(a, container, nullptr));
    OK(array.unload(part));
    EXPECT_EQ(array.data, before);
    OK(array.load(part));
  }
}

TEST(Container, IndexArraysMayDifferInWidth) {
  const Container container = sample();
  load<uint64_t>(container.get()->i, GrB_UINT64, {1, 0, 3});
  const Matrix a = new_matrix(0, 0);
  OK(GxB_load_Matrix_from_Container(a, container, nullptr));
  EXPECT_EQ(bytes_of(a), kSample);
}

TEST(Container, AClientMayAllocateTheStructItself) {
  const Container source = sample();
  Container own;
  GxB_Container c = *own.out() = static_cast<GxB_Container>(counted_malloc(sizeof(*c)));
  *c = *source.get();
  source.get()->p = source.get()->i = source.get()->x = c->h = c->b = nullptr;
  const Matrix a = new_matrix(0, 0);
  OK(GxB_load_Matrix_from_Container(a, c, nullptr));
  EXPECT_EQ(bytes_of(a), kSample);
}

TEST(Container, AnInconsistentOneIsRefusedAndNothingMoves) {
  const auto result = [](const auto& spoil) {
    const Container container = sample();
    spoil(container.get());
    const Matrix a = Specimen{}.make();
    const Entries before = bytes_of(a);
    const GrB_Info info = GxB_load_Matrix_from_Container(a, container, descriptor_with(GxB_IMPORT, GxB_SECURE_IMPORT));
    EXPECT_EQ(bytes_of(a), before);
    EXPECT_EQ(rows_of(as_matrix(container.get()->x)), 3);
    return info;
  };
  EXPECT_EQ(result([](GxB_Container c) { c->nrows = 2; }), GrB_INVALID_VALUE);
  EXPECT_EQ(result([](GxB_Container c) { c->nrows = 9; }), GrB_INVALID_VALUE);
  EXPECT_EQ(result([](GxB_Container c) { c->ncols = UINT64_MAX; }), GrB_INVALID_VALUE);
  EXPECT_EQ(result([](GxB_Container c) { c->nvals = 2; }), GrB_INVALID_VALUE);
  EXPECT_EQ(result([](GxB_Container c) { c->nvals = 4; }), GrB_INVALID_VALUE);
  EXPECT_EQ(result([](GxB_Container c) { c->format = 3; }), GrB_INVALID_VALUE);
  EXPECT_EQ(result([](GxB_Container c) { c->format = GxB_FULL; }), GrB_INVALID_VALUE);
  EXPECT_EQ(result([](GxB_Container c) { GrB_Vector_free(&c->p); }), GrB_INVALID_VALUE);
  EXPECT_EQ(result([](GxB_Container c) { load<float>(c->i, GrB_FP32, {1, 0, 3}); }), GrB_INVALID_VALUE);
  EXPECT_EQ(result([](GxB_Container c) { GrB_Vector_removeElement(c->x, 0); }), GrB_INVALID_OBJECT);
  EXPECT_EQ(result([](GxB_Container c) { c->ncols = 3; }), GrB_INVALID_OBJECT);
  EXPECT_EQ(GxB_load_Vector_from_Container(new_vector(), sample(), nullptr), GrB_INVALID_OBJECT);
}

TEST(Container, AVectorIsLeftWithLengthZero) {
  const Vector v = new_vector(GxB_INDEX_MAX);
  OK(GrB_Vector_setElement_BOOL(v, true, GrB_INDEX_MAX));
  const Entries before = bytes_of(as_matrix(v));
  const Container container = new_container();
  OK(GxB_unload_Vector_into_Container(v, container, nullptr));
  EXPECT_TRUE(rows_of(as_matrix(v)) == 0 && columns_of(as_matrix(v)) == 1);
  OK(GxB_load_Vector_from_Container(v, container, nullptr));
  EXPECT_EQ(bytes_of(as_matrix(v)), before);
}

TEST(Container, ALentArrayIsReadButNeverWrittenOrFreed) {
  static const double kValues[] = {1, 2, 3};  // in read-only memory
  const Container container = sample();
  GxB_Container c = container;
  Unloaded lent = {const_cast<double*>(kValues), GrB_FP64, 3, sizeof(kValues), GxB_IS_READONLY};
  OK(lent.load(c->x));
  EXPECT_EQ(lent.data, kValues);
  const Matrix a = new_matrix(0, 0);
  c->jumbled = true;
  EXPECT_EQ(GxB_load_Matrix_from_Container(a, c, nullptr), GrB_INVALID_VALUE);
  c->jumbled = false;
  OK(GxB_load_Matrix_from_Container(a, c, nullptr));
  EXPECT_TRUE(property(a, GxB_IS_READONLY));
  EXPECT_EQ(bytes_of(a), kSample);
  EXPECT_EQ(GrB_Matrix_setElement_FP64(a, 5, 0, 1), GxB_OUTPUT_IS_READONLY);
  EXPECT_EQ(Arrays{}.unpack(a), GxB_OUTPUT_IS_READONLY);

  OK(GxB_unload_Matrix_into_Container(a, c, nullptr));
  Unloaded back;
  OK(back.unload(c->x));
  EXPECT_TRUE(back.data == kValues && back.handling == GxB_IS_READONLY);
}

TEST(Container, UnloadExpandsIsoAndNeedsEveryEntry) {
  const Vector v = new_vector(3);
  Unloaded array;
  OK(GrB_Vector_setElement_BOOL(v, true, 1));
  EXPECT_EQ(array.unload(v), GrB_INVALID_OBJECT);
  OK(GrB_Vector_assign_BOOL(v, nullptr, nullptr, true, GrB_ALL, 3, nullptr));
  OK(array.unload(v));
  EXPECT_EQ(std::string(static_cast<char*>(array.data), array.length), "\1\1\1");
  EXPECT_EQ(rows_of(as_matrix(v)), 0);

  Unloaded wrong = array;
  wrong.bytes = 2;
  EXPECT_EQ(wrong.load(v), GrB_INVALID_VALUE);
  wrong = array, wrong.handling = GxB_NARENAS;
  EXPECT_EQ(wrong.load(v), GrB_INVALID_VALUE);
  wrong = array, wrong.data = nullptr;
  EXPECT_EQ(wrong.load(v), GrB_NULL_POINTER);
  OK(array.load(v));
}

TEST(Container, AnArrayGoesBackToItsOwnArena) {
  constexpr int kArena = 6;
  static void* last_freed;
  OK(GxB_arena_init(kArena, counted_malloc, nullptr, nullptr, [](void* block) {
    if (block == last_freed) last_freed = nullptr;
    counted_free(block);
  }));
  Vector v = new_vector();
  void* block = last_freed = counted_calloc(2, sizeof(double));
  Unloaded array = {block, GrB_FP64, 2, 2 * sizeof(double), kArena};
  OK(array.load(v));
  OK(array.unload(v));
  EXPECT_TRUE(array.data == block && array.handling == kArena);
  OK(array.load(v));
  v.out();
  EXPECT_EQ(last_freed, nullptr);
}

}  // namespace
}  // namespace test
