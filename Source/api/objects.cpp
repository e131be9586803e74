// Making, copying, freeing and asking about matrices, vectors and scalars.
#include "api/boundary.hpp"
#include "api/names.hpp"
#include "base/trace.hpp"
#include "compute/rearrange.hpp"
#include "lazy/defer.hpp"

namespace weft {
namespace {

// An arena of the caller's choice, or else the context's.
struct Where {
  bool chosen = false;
  Arenas arenas;
  Arenas get() const { return chosen ? checked_arenas(arenas.header, arenas.data) : default_arenas(); }
};

template <class Handle>
GrB_Info make(const char* function, Handle* result, GrB_Type type, GrB_Index rows, GrB_Index columns,
              Where where = {}) {
  return guard(function, [&] {
    required(result, "the result") = nullptr;
    *result = wrap<Handle>(new_object(&live(type, "the type"), rows, columns, where.get()));
  });
}

ObjectPtr copy_of(const Object& original, Arenas arenas) {
  ObjectPtr copy = new_object(original.type(), original.rows(), original.columns(), arenas);
  copy->controls = original.controls;
  copy->hyper_hash = original.hyper_hash;
  copy->name = original.name;
  copy->take(copy->owned(original.settled()), original.by_column());
  return copy;
}

template <class Handle>
GrB_Info duplicate(const char* function, Handle* result, Handle original, Where where = {}) {
  return guard(function, [&] {
    required(result, "the result") = nullptr;
    *result = wrap<Handle>(copy_of(live(unwrap(original), "the original"), where.get()));
  });
}

template <class Handle>
GrB_Info move_to_arenas(const char* function, Handle* handle, int header, int data) {
  return guard(function, [&] {
    Object& object = live(unwrap(required(handle, "the handle")), "the object");
    *handle = wrap<Handle>(copy_of(object, checked_arenas(header, data)));
    FreeObject()(&object);
  });
}

template <class Handle>
GrB_Info release(Handle* handle) {
  if (!handle || !*handle || unwrap(*handle)->magic != Magic::live) return GrB_SUCCESS;
  std::optional<CallTrace> timing;  // not through guard, since freeing is allowed after finalize
  if (settings.profile) timing.emplace("GrB_free");
  FreeObject()(unwrap(std::exchange(*handle, nullptr)));
  if (lifecycle.load(std::memory_order_relaxed) == Lifecycle::running) lazy::limit_memory();
  return GrB_SUCCESS;
}

template <class Result, class Question>
GrB_Info ask(const char* function, Result* result, const Object* object, const Question& question) {
  return guard(function,
               [&] { required(result, "the result") = static_cast<Result>(question(live(object, "the object"))); });
}

GrB_Info error_text(const char** text, const Object* object) {
  return guard("GrB_error",
               [&] { required(text, "the result") = optional(object, "the object") ? object->error.c_str() : ""; });
}

// Every reader can merge edits safely, so GrB_COMPLETE leaves those for later.
GrB_Info finish(const char* function, Object* object, int mode) {
  return guard(function, error_log(object), [&] {
    const Object& target = live(object, "the object");
    if (mode == GrB_COMPLETE) return target.complete();
    target.settled();
  });
}

GrB_Info clear(const char* function, Object* object) {
  return guard(function, error_log(object), [&] {
    live(object, "the object").clear();
    lazy::limit_memory();
  });
}

GrB_Info change_shape(const char* function, Object* object, GrB_Index rows, GrB_Index columns) {
  return guard(function, error_log(object), [&] {
    Object& target = writable(object, "the object");
    check_dimensions(rows, columns);
    if (target.by_column()) std::swap(rows, columns);
    const auto height = static_cast<int64_t>(rows), width = static_cast<int64_t>(columns);
    if (!target.grow(height, width)) target.commit(resize(target.settled(), height, width));
    lazy::limit_memory();
  });
}

}  // namespace
}  // namespace weft

using namespace weft;

#define QUESTION(name, Kind, Result, answer)                                              \
  GrB_Info name(Result* result, GrB_##Kind A) {                                           \
    return ask(__func__, result, unwrap(A), [](const Object& object) { return answer; }); \
  }

#define LIFE_CYCLE(prefix, Kind)                                                                            \
  GrB_Info prefix##_##Kind##_dup(GrB_##Kind* C, GrB_##Kind A) { return duplicate(__func__, C, A); }         \
  GrB_Info prefix##_##Kind##_free(GrB_##Kind* A) { return release(A); }                                     \
  GrB_Info prefix##_##Kind##_error(const char** text, GrB_##Kind A) { return error_text(text, unwrap(A)); } \
  GrB_Info prefix##_##Kind##_clear(GrB_##Kind A) { return clear(__func__, unwrap(A)); }                     \
  QUESTION(prefix##_##Kind##_nvals, Kind, GrB_Index, object.entries())

#define EVERY_KIND(Kind)                                                                           \
  LIFE_CYCLE(GrB, Kind)                                                                            \
  GrB_Info GrB_##Kind##_wait(GrB_##Kind A, int mode) { return finish(__func__, unwrap(A), mode); } \
  GrB_Info GxB_##Kind##_dup_arena(GrB_##Kind* C, GrB_##Kind A, int header, int data) {             \
    return duplicate(__func__, C, A, {true, {header, data}});                                      \
  }                                                                                                \
  GrB_Info GxB_##Kind##_set_arenas(GrB_##Kind* A, int header, int data) {                          \
    return move_to_arenas(__func__, A, header, data);                                              \
  }                                                                                                \
  GrB_Info GxB_##Kind##_type_name(char* name, GrB_##Kind A) {                                      \
    return guard(__func__, [&] { copy_name(name, live(unwrap(A), "the object").type()); });        \
  }                                                                                                \
  QUESTION(GxB_##Kind##_type, Kind, GrB_Type, handle_of(object.type()))                            \
  QUESTION(GxB_##Kind##_memoryUsage, Kind, size_t, object.memory_usage())

EVERY_KIND(Matrix)
EVERY_KIND(Vector)
EVERY_KIND(Scalar)
LIFE_CYCLE(GxB, Scalar)
QUESTION(GrB_Matrix_nrows, Matrix, GrB_Index, object.rows())
QUESTION(GrB_Matrix_ncols, Matrix, GrB_Index, object.columns())
QUESTION(GrB_Vector_size, Vector, GrB_Index, object.rows())
QUESTION(GxB_Matrix_iso, Matrix, bool, object.settled().iso)
QUESTION(GxB_Vector_iso, Vector, bool, object.settled().iso)

GrB_Info GrB_Matrix_new(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols) {
  return make(__func__, A, type, nrows, ncols);
}
GrB_Info GrB_Vector_new(GrB_Vector* v, GrB_Type type, GrB_Index n) { return make(__func__, v, type, n, 1); }
GrB_Info GrB_Scalar_new(GrB_Scalar* s, GrB_Type type) { return make(__func__, s, type, 1, 1); }
GrB_Info GxB_Scalar_new(GrB_Scalar* s, GrB_Type type) { return make(__func__, s, type, 1, 1); }

GrB_Info GxB_Matrix_new_arena(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, int header, int data) {
  return make(__func__, A, type, nrows, ncols, {true, {header, data}});
}
GrB_Info GxB_Vector_new_arena(GrB_Vector* v, GrB_Type type, GrB_Index n, int header, int data) {
  return make(__func__, v, type, n, 1, {true, {header, data}});
}
GrB_Info GxB_Scalar_new_arena(GrB_Scalar* s, GrB_Type type, int header, int data) {
  return make(__func__, s, type, 1, 1, {true, {header, data}});
}

GrB_Info GxB_Scalar_wait(GrB_Scalar* s) { return finish(__func__, s ? unwrap(*s) : nullptr, GrB_MATERIALIZE); }

GrB_Info GrB_Matrix_resize(GrB_Matrix C, GrB_Index nrows, GrB_Index ncols) {
  return change_shape(__func__, unwrap(C), nrows, ncols);
}
GrB_Info GxB_Matrix_resize(GrB_Matrix C, GrB_Index nrows, GrB_Index ncols) {
  return change_shape(__func__, unwrap(C), nrows, ncols);
}
GrB_Info GrB_Vector_resize(GrB_Vector w, GrB_Index n) { return change_shape(__func__, unwrap(w), n, 1); }
GrB_Info GxB_Vector_resize(GrB_Vector w, GrB_Index n) { return change_shape(__func__, unwrap(w), n, 1); }
