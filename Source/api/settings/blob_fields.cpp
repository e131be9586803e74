// The fields of a serialized matrix, which are read from its header and names without expanding an array.
#include "api/settings/access.hpp"
#include "io/blob.hpp"

using namespace weft;

namespace {

Setting type_code(const blob::Reader& blob) {
  const bool user = blob.type_code() == TypeCode::user;
  return user ? Setting::integer(GrB_UDT_CODE) : Setting::code_of(builtin_type(blob.type_code()));
}

Setting orientation(const blob::Reader& blob) { return Setting::integer(blob.header().by_column); }

// The width of the array that plays this part when the matrix is stored by row, or by column.
template <Array kByRow, Array kByColumn>
Setting bits(const blob::Reader& blob) {
  return Setting::integer(blob.header().wide()[blob.header().by_column ? kByColumn : kByRow] ? 64 : 32);
}

constexpr Property<blob::Reader> kBlob[] = {
    {GrB_NAME, [](auto& blob) { return Setting::text(blob.name()); }},
    {GrB_EL_TYPE_CODE, type_code},
    {GrB_EL_TYPE_STRING, [](auto& blob) { return Setting::text(blob.type_name()); }},
    {GxB_JIT_C_NAME, [](auto& blob) { return Setting::text(blob.type_c_name()); }},
    {GrB_STORAGE_ORIENTATION_HINT, orientation},
    {GxB_FORMAT, orientation},
    {GxB_SPARSITY_CONTROL, [](auto& blob) { return Setting::integer(blob.controls().forms); }},
    {GxB_SPARSITY_STATUS, [](auto& blob) { return Setting::integer(blob.header().form); }},
    {GxB_HYPER_SWITCH, [](auto& blob) { return Setting::real(blob.controls().hyper_switch); }},
    {GxB_BITMAP_SWITCH, [](auto& blob) { return Setting::real(blob.controls().bitmap_switch); }},
    {GxB_ISO, [](auto& blob) { return Setting::integer(blob.header().iso); }},
    {GxB_ROWINDEX_INTEGER_HINT, [](auto& blob) { return Setting::integer(blob.controls().widths.rows); }},
    {GxB_COLINDEX_INTEGER_HINT, [](auto& blob) { return Setting::integer(blob.controls().widths.columns); }},
    {GxB_OFFSET_INTEGER_HINT, [](auto& blob) { return Setting::integer(blob.controls().widths.offsets); }},
    {GxB_ROWINDEX_INTEGER_BITS, bits<kHyper, kIndices>},
    {GxB_COLINDEX_INTEGER_BITS, bits<kIndices, kHyper>},
    {GxB_OFFSET_INTEGER_BITS, bits<kOffsets, kOffsets>},
};

template <class Argument>
GrB_Info get_blob_field(const char* function, const void* blob, size_t size, int field, Argument value) {
  return guard(function, [&] {
    blob::Reader reader(&required(static_cast<const char*>(blob), "blob"), size);
    return Access(look_up(kBlob, reader, field), field, kCurrent).get(value);
  });
}

}  // namespace

#define GET(suffix, T)                                                                           \
  GrB_Info GxB_Serialized_get_##suffix(const void* blob, T value, int field, size_t blob_size) { \
    return get_blob_field(__func__, blob, blob_size, field, value);                              \
  }
GET(INT32, int32_t*)
GET(Scalar, GrB_Scalar)
GET(SIZE, size_t*)
GET(String, char*)
GET(VOID, void*)

GrB_Info GxB_deserialize_type_name(char* name, const void* blob, uint64_t blob_size) {
  return get_blob_field(__func__, blob, blob_size, GxB_JIT_C_NAME, name);
}
