// The fields of descriptors and contexts.
#include "api/control.hpp"
#include "api/settings/field.hpp"
#include "device/settings.hpp"

namespace weft {
namespace {

constexpr Property<ControlObject> kCommon[] = {
    {GrB_NAME, [](auto& object) { return Setting::text(object.name()); },
     [](auto& object, auto& value) {
       if (!object.texts) fail(GrB_INVALID_VALUE, "{} cannot be renamed", object.symbol);
       object.texts->name = value.bytes;
     },
     kCurrent},
};

template <bool Options::*kMember, int kOn>
constexpr Property<Options> switch_property(int field) {
  return {field, [](const Options& o) { return Setting::integer(o.*kMember ? kOn : 0); },
          [](Options& o, const Setting& value) {
            o.*kMember = value.one_of({GrB_DEFAULT, kOn}) == kOn;
          }};
}

template <int Options::*kMember, int... kAllowed>
constexpr Property<Options> choice_property(int field) {
  return {field, [](const Options& o) { return Setting::integer(o.*kMember); },
          [](Options& o, const Setting& value) {
            o.*kMember = value.one_of({GrB_DEFAULT, kAllowed...});
          }};
}

// GrB_COMP and GrB_STRUCTURE add up, until GrB_DEFAULT clears both.
void set_mask_kind(Options& o, const Setting& value) {
  const int kind = value.one_of({GrB_DEFAULT, GrB_COMP, GrB_STRUCTURE, GrB_COMP_STRUCTURE});
  o.complement = kind != GrB_DEFAULT && (o.complement || (kind & GrB_COMP));
  o.structural = kind != GrB_DEFAULT && (o.structural || (kind & GrB_STRUCTURE));
}

constexpr Property<Options> kDescriptor[] = {
    switch_property<&Options::replace, GrB_REPLACE>(GrB_OUTP),
    switch_property<&Options::transpose_first, GrB_TRAN>(GrB_INP0),
    switch_property<&Options::transpose_second, GrB_TRAN>(GrB_INP1),
    {GrB_MASK, [](auto& o) { return Setting::integer(o.complement * GrB_COMP + o.structural * GrB_STRUCTURE); },
     set_mask_kind},
    choice_property<&Options::method, GxB_AxB_GUSTAVSON, GxB_AxB_DOT, GxB_AxB_HASH, GxB_AxB_SAXPY>(GxB_AxB_METHOD),
    choice_property<&Options::row_list, GxB_USE_INDICES, GxB_IS_STRIDE>(GxB_ROWINDEX_LIST),
    choice_property<&Options::column_list, GxB_USE_INDICES, GxB_IS_STRIDE>(GxB_COLINDEX_LIST),
    choice_property<&Options::value_list, GxB_USE_INDICES>(GxB_VALUE_LIST),
    {GxB_SORT, [](auto& o) { return Setting::integer(o.sort); },
     [](auto& o, auto& value) { o.sort = value.as_flag(); }},
    {GxB_COMPRESSION, [](auto& o) { return Setting::integer(o.compression); },
     [](auto& o, auto& value) { o.compression = value.as_integer(); }},
    {GxB_IMPORT, [](auto& o) { return Setting::integer(o.secure_import ? GxB_SECURE_IMPORT : GxB_FAST_IMPORT); },
     [](auto& o, auto& value) { o.secure_import = value.as_flag(); }},
};

template <int Context::*kMember>
constexpr Property<GB_Context_opaque> arena_property(int field) {
  return {field, [](const GB_Context_opaque& c) { return Setting::integer(c.context.*kMember); },
          [](GB_Context_opaque& c, const Setting& value) {
            c.context.*kMember = checked_arenas(0, value.as_integer()).data;
          },
          kCurrent};
}

// GxB_GPU_ID of version 9 and early 10, which their compiled clients still ask for. -1 means no GPU.
constexpr int kFormerGpuId = 7088;

constexpr Property<GB_Context_opaque> kContext[] = {
    {kFormerGpuId, [](auto& c) { return Setting::integer(c.context.gpus ? c.context.gpu_id : -1); },
     [](auto& c, auto& value) {
       const bool exists = value.as_integer() >= 0 && value.as_integer() < device::count();
       if (exists) c.gpu_ids[0] = c.context.gpu_id = value.as_integer();
       device::ask(c.context, exists);
     }},
    {GxB_NTHREADS, [](auto& c) { return Setting::integer(c.context.threads); },
     [](auto& c, auto& value) { c.context.threads = std::max(value.as_integer(), 1); }},
    {GxB_CHUNK, [](auto& c) { return Setting::real(c.context.chunk); },
     [](auto& c, auto& value) { c.context.chunk = value.number >= 1 ? value.number : kDefaultChunk; }},
    arena_property<&Context::header_arena>(GxB_ARENA_HEADER),
    arena_property<&Context::data_arena>(GxB_ARENA_DATA),
    {GxB_NGPUS, [](auto& c) { return Setting::integer(c.context.gpus); },
     [](auto& c, auto& value) {
       if (value.as_integer() > 0) device::require(c.context.gpu_id);
       device::ask(c.context, value.as_integer() > 0);
     },
     kCurrent},
    {GxB_GPU_IDS, [](auto& c) { return Setting::array(c.gpu_ids, GrB_INT32); },
     [](auto& c, auto& value) {
       decltype(c.gpu_ids) ids = {};
       value.bytes.copy(reinterpret_cast<char*>(ids.data()), sizeof(ids));
       if (c.context.gpus) device::require(ids[0]);
       c.gpu_ids = ids;
       c.context.gpu_id = ids[0];
     },
     kCurrent},
};

}  // namespace

Field find_field(GrB_Descriptor descriptor, int field) {
  static constinit GB_Descriptor_opaque defaults = {{.symbol = "GrB_NULL"}};
  GB_Descriptor_opaque& object = optional(descriptor, "desc") ? *descriptor : defaults;
  if (field == GxB_ARENA_HEADER) return {[&] { return Setting::integer(object.arena); }};
  Field found = field == GrB_NAME ? look_up(kCommon, object, field) : look_up(kDescriptor, object.options, field);
  if (object.symbol) found.set = nullptr;
  return found;
}

Field find_field(GxB_Context context, int field) {
  live(context, "context");
  return field == GrB_NAME ? look_up(kCommon, *context, field) : look_up(kContext, *context, field);
}

}  // namespace weft
