// Matrices and vectors to blobs and back.
#include "api/blob_version.hpp"
#include "api/transfer.hpp"
#include "io/blob.hpp"
#include "io/expansion.hpp"

using namespace weft;

namespace {

// `arena` is null for the context's.
GrB_Info serialize_call(const char* function, void** blob, GrB_Index* size, const Object* object, const int* arena,
                        GrB_Descriptor desc) {
  return guard(function, [&] {
    required(blob, "blob") = nullptr;
    required(size, "blob_size") = 0;
    const int where = arena ? checked_arenas(0, *arena).data : default_arenas().data;
    const blob::Writer writer(live(object, "the object"), {written_version(), options(desc).compression});
    Buffer bytes(static_cast<int64_t>(writer.size()), 1, where);
    writer.write(bytes.data());
    *size = writer.size();
    *blob = bytes.give_away();
  });
}

// `arenas` is null for the context's.
template <class Handle>
GrB_Info deserialize_call(const char* function, Handle* result, GrB_Type type, const void* blob, uint64_t size,
                          const Arenas* arenas = nullptr) {
  return guard(function, [&] {
    required(result, "the result") = nullptr;
    const Arenas where = arenas ? checked_arenas(arenas->header, arenas->data) : default_arenas();
    const blob::Reader reader(&required(static_cast<const char*>(blob), "blob"), size);
    if (const int64_t limit = io::memory_expansion_limit(static_cast<int64_t>(size)); reader.expanded_bytes() > limit) {
      fail(GrB_OUT_OF_MEMORY, "the blob {}", io::past_the_limit(limit));
    }
    ObjectPtr object = reader.read(optional(type, "type"), where);
    if constexpr (std::is_same_v<Handle, GrB_Vector>) {
      if (object->columns() == 1 && !object->by_column()) object->set_orientation(true);
      require_vector(object->settled(), object->by_column());
    }
    *result = wrap<Handle>(std::move(object));
  });
}

}  // namespace

GrB_Info GrB_Matrix_serializeSize(GrB_Index* blob_size, GrB_Matrix A) {
  return guard(__func__, [&] {
    required(blob_size, "blob_size") = blob::Writer::bound(live(unwrap(A), "A"), written_version());
  });
}

GrB_Info GrB_Matrix_serialize(void* blob, GrB_Index* blob_size, GrB_Matrix A) {
  return guard(__func__, [&] {
    required(static_cast<char*>(blob), "blob");
    const GrB_Index room = required(blob_size, "blob_size");
    const blob::Writer writer(live(unwrap(A), "A"), {written_version()});
    if (room < writer.size()) fail(GrB_INSUFFICIENT_SPACE, "the blob needs {} bytes, not {}", writer.size(), room);
    writer.write(blob);
    *blob_size = writer.size();
  });
}

GrB_Info GrB_Matrix_deserialize(GrB_Matrix* C, GrB_Type type, const void* blob, GrB_Index blob_size) {
  return deserialize_call(__func__, C, type, blob, blob_size);
}

#define SERIALIZE(Kind)                                                                                             \
  GrB_Info GxB_##Kind##_serialize(void** blob, GrB_Index* blob_size, GrB_##Kind object, GrB_Descriptor desc) {      \
    return serialize_call(__func__, blob, blob_size, unwrap(object), nullptr, desc);                                \
  }                                                                                                                 \
  GrB_Info GxB_##Kind##_serialize_arena(void** blob, GrB_Index* blob_size, GrB_##Kind object, int data_arena,       \
                                        GrB_Descriptor desc) {                                                      \
    return serialize_call(__func__, blob, blob_size, unwrap(object), &data_arena, desc);                            \
  }                                                                                                                 \
  GrB_Info GxB_##Kind##_deserialize(GrB_##Kind* result, GrB_Type type, const void* blob, GrB_Index blob_size,       \
                                    GrB_Descriptor) {                                                               \
    return deserialize_call(__func__, result, type, blob, blob_size);                                               \
  }                                                                                                                 \
  GrB_Info GxB_##Kind##_deserialize_arena(GrB_##Kind* result, GrB_Type type, const void* blob, GrB_Index blob_size, \
                                          int header_arena, int data_arena, GrB_Descriptor) {                       \
    const Arenas arenas = {header_arena, data_arena};                                                               \
    return deserialize_call(__func__, result, type, blob, blob_size, &arenas);                                      \
  }
SERIALIZE(Matrix)
SERIALIZE(Vector)
