// The fields of matrices. A vector has fewer of them, and a scalar's are read-only but for its name.
#include "api/settings/field.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

// Changes one member and then rebuilds the storage to suit. If that fails, the member is as it was.
template <class T>
void change(Object& object, T& member, std::type_identity_t<T> value) {
  const T before = std::exchange(member, value);
  try {
    object.reconform();
  } catch (...) {
    member = before;
    throw;
  }
}

template <int8_t WidthHints::*kMember>
constexpr Property<Object> width_property(int field) {
  return {field, [](const Object& a) { return Setting::integer(a.controls.widths.*kMember); },
          [](Object& a, const Setting& value) {
            change(a, a.controls.widths.*kMember, static_cast<int8_t>(value.one_of({0, 32, 64})));
          }};
}

template <float FormControls::*kMember>
constexpr Property<Object> switch_property(int field) {
  return {field, [](const Object& a) { return Setting::real(a.controls.*kMember); },
          [](Object& a, const Setting& value) { change(a, a.controls.*kMember, static_cast<float>(value.number)); }};
}

// Offsets and indices share one width.
Setting index_bits(const Object& a) { return Setting::integer(a.settled().wide || a.settled().dense() ? 64 : 32); }

Setting orientation(const Object& a) { return Setting::integer(a.by_column()); }

void set_forms(Object& a, const Setting& value) {
  const int forms = value.as_integer() & kAnyForm;
  change(a, a.controls.forms, forms != 0 ? forms : kAnyForm);
}

constexpr Property<Object> kMatrix[] = {
    {GrB_NAME, [](auto& a) { return Setting::text(a.name); }, [](auto& a, auto& value) { a.name = value.bytes; },
     kCurrent},
    {GrB_EL_TYPE_CODE, [](auto& a) { return Setting::code_of(a.type()); }},
    {GrB_EL_TYPE_STRING, [](auto& a) { return Setting::name_of(a.type()); }, nullptr, kCurrent},
    {GxB_JIT_C_NAME, [](auto& a) { return Setting::text(c_name(*a.type())); }, nullptr, kCurrent},
    {GrB_STORAGE_ORIENTATION_HINT, orientation,
     [](auto& a, auto& value) { a.set_orientation(value.as_integer() == GrB_COLMAJOR); }},
    {GxB_FORMAT, orientation,
     [](auto& a, auto& value) {
       a.set_orientation(value.one_of({GxB_BY_ROW, GxB_BY_COL}) == GxB_BY_COL);
     }},
    {GxB_SPARSITY_CONTROL, [](auto& a) { return Setting::integer(a.controls.forms); }, set_forms},
    {GxB_SPARSITY_STATUS, [](auto& a) { return Setting::integer(static_cast<int>(a.settled().form)); }},
    {GxB_IS_HYPER, [](auto& a) { return Setting::flag(a.settled().form == Form::hypersparse); }, nullptr, kVariadic},
    switch_property<&FormControls::hyper_switch>(GxB_HYPER_SWITCH),
    switch_property<&FormControls::bitmap_switch>(GxB_BITMAP_SWITCH),
    {GxB_HYPER_HASH, [](auto& a) { return Setting::integer(a.hyper_hash); },
     [](auto& a, auto& value) { a.hyper_hash = value.as_flag(); }},
    {GxB_ISO, [](auto& a) { return Setting::integer(a.settled().iso); },
     [](auto& a, auto& value) { a.commit(value.as_flag() ? detect_iso(a.settled()) : expand_iso(a.settled())); }},
    width_property<&WidthHints::rows>(GxB_ROWINDEX_INTEGER_HINT),
    width_property<&WidthHints::columns>(GxB_COLINDEX_INTEGER_HINT),
    width_property<&WidthHints::offsets>(GxB_OFFSET_INTEGER_HINT),
    {GxB_ROWINDEX_INTEGER_BITS, index_bits},
    {GxB_COLINDEX_INTEGER_BITS, index_bits},
    {GxB_OFFSET_INTEGER_BITS, index_bits},
    {GxB_WILL_WAIT, [](auto& a) { return Setting::integer(a.pending()); }},
    {GxB_IS_READONLY, [](auto& a) { return Setting::integer(a.has_lent_arrays()); }},
    {GxB_ARENA_HEADER, [](auto& a) { return Setting::integer(a.arenas.header); }},
    {GxB_ARENA_DATA, [](auto& a) { return Setting::integer(a.arenas.data); },
     [](auto& a, auto& value) { change(a, a.arenas.data, checked_arenas(0, value.as_integer()).data); }},
};

Field object_field(Object* object, int field) {
  Field found = look_up(kMatrix, live(object, "the object"), field);
  found.mixes_numbers = true;
  return found;
}

}  // namespace

Field find_field(GrB_Matrix matrix, int field) { return object_field(unwrap(matrix), field); }

Field find_field(GrB_Vector vector, int field) {
  Field found = object_field(unwrap(vector), field);
  // A vector is always held by column and is never hypersparse.
  if (field == GxB_FORMAT || field == GrB_STORAGE_ORIENTATION_HINT) found.set = [](const Setting&) {};
  return field == GxB_HYPER_SWITCH ? Field{} : found;
}

Field find_field(GrB_Scalar scalar, int field) {
  Field found = find_field(reinterpret_cast<GrB_Vector>(scalar), field);
  if (field != GrB_NAME && field != GrB_STORAGE_ORIENTATION_HINT) found.set = nullptr;
  return field == GxB_BITMAP_SWITCH ? Field{} : found;
}

}  // namespace weft
