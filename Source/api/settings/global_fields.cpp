// The fields of GrB_GLOBAL: facts about the library, defaults for new matrices, printing, allocators, the JIT and
// devices.
#include <algorithm>
#include <cstring>

#include "api/control.hpp"
#include "api/identity.hpp"
#include "api/settings/field.hpp"
#include "base/profile.hpp"
#include "base/workspace.hpp"
#include "device/settings.hpp"
#include "jit/settings.hpp"

namespace weft {
namespace {

#ifdef __clang__
constexpr Version kCompilerVersion = {__clang_major__, __clang_minor__, __clang_patchlevel__};
constexpr const char* kCompilerName = __VERSION__;
#else
constexpr Version kCompilerVersion = {__GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__};
constexpr const char* kCompilerName = "GNU gcc " __VERSION__;
#endif
constexpr Version kSpecVersion = {GxB_SPEC_MAJOR, GxB_SPEC_MINOR, GxB_SPEC_SUB};
constexpr std::array<int64_t, 64> kNoPool = {};  // GxB_MEMORY_POOL is accepted, and has no effect

constexpr Property<const Identity> kFacts[] = {
    {GrB_NAME, [](auto& library) { return Setting::lasting_text(library.name); }, nullptr, kCurrent},
    {GxB_LIBRARY_NAME, [](auto& library) { return Setting::lasting_text(library.name); }},
    {GxB_LIBRARY_DATE, [](auto& library) { return Setting::lasting_text(library.date); }},
    {GxB_LIBRARY_ABOUT, [](auto& library) { return Setting::lasting_text(library.about); }},
    {GxB_LIBRARY_URL, [](auto& library) { return Setting::lasting_text(library.url); }},
    {GxB_LIBRARY_LICENSE, [](auto& library) { return Setting::lasting_text(library.license); }},
    {GxB_LIBRARY_VERSION, [](auto& library) { return Setting::array(library.version, GrB_INT32); }, nullptr, kOlder},
    {GrB_LIBRARY_VER_MAJOR, [](auto& library) { return Setting::integer(library.version[0]); }, nullptr, kCurrent},
    {GrB_LIBRARY_VER_MINOR, [](auto& library) { return Setting::integer(library.version[1]); }, nullptr, kCurrent},
    {GrB_LIBRARY_VER_PATCH, [](auto& library) { return Setting::integer(library.version[2]); }, nullptr, kCurrent},
    {GxB_LIBRARY_COMPILE_DATE, [](auto&) { return Setting::lasting_text(__DATE__); }},
    {GxB_LIBRARY_COMPILE_TIME, [](auto&) { return Setting::lasting_text(__TIME__); }},
    {GxB_LIBRARY_OPENMP, [](auto&) { return Setting::flag(true); }},
    {GxB_COMPILER_NAME, [](auto&) { return Setting::lasting_text(kCompilerName); }},
    {GxB_COMPILER_VERSION, [](auto&) { return Setting::array(kCompilerVersion, GrB_INT32); }},
    {GxB_API_VERSION, [](auto&) { return Setting::array(kSpecVersion, GrB_INT32); }, nullptr, kOlder},
    {GrB_API_VER_MAJOR, [](auto&) { return Setting::integer(GxB_SPEC_MAJOR); }, nullptr, kCurrent},
    {GrB_API_VER_MINOR, [](auto&) { return Setting::integer(GxB_SPEC_MINOR); }, nullptr, kCurrent},
    {GrB_API_VER_PATCH, [](auto&) { return Setting::integer(GxB_SPEC_SUB); }, nullptr, kCurrent},
    {GxB_API_DATE, [](auto&) { return Setting::lasting_text(GxB_SPEC_DATE); }},
    {GxB_API_ABOUT, [](auto&) { return Setting::lasting_text(GxB_SPEC_ABOUT); }},
    {GxB_API_URL, [](auto&) { return Setting::lasting_text("http://graphblas.org"); }},
};

template <bool Settings::*kMember>
constexpr Property<Settings> flag_property(int field, int spellings = kAnySpelling) {
  return {field, [](const Settings& s) { return Setting::flag(s.*kMember); },
          [](Settings& s, const Setting& value) { s.*kMember = value.as_flag(); }, spellings};
}

template <int8_t WidthHints::*kMember>
constexpr Property<Settings> width_property(int field) {
  return {field, [](const Settings& s) { return Setting::integer(s.widths.*kMember); },
          [](Settings& s, const Setting& value) {
            s.widths.*kMember = static_cast<int8_t>(value.one_of({32, 64}));
          },
          kCurrent};
}

template <int Settings::*kMember>
constexpr Property<Settings> budget_property(int field) {
  return {field, [](const Settings& s) { return Setting::integer(s.*kMember); },
          [](Settings& s, const Setting& value) {
            if (value.as_integer() < 0) fail(GrB_INVALID_VALUE, "a limit cannot be negative");
            s.*kMember = value.as_integer();
            trim_kept();
            obey_pool_limit();
          }};
}

using Switches = std::array<double, GxB_NBITMAP_SWITCH>;

Setting bitmap_switches(const Settings& s) {
  Switches switches;
  std::copy(s.bitmap_switch.begin(), s.bitmap_switch.end(), switches.begin());
  return Setting::array(switches, GrB_FP64);
}

void set_bitmap_switches(Settings& s, const Setting& value) {
  if (value.bytes.empty()) {
    s.bitmap_switch = kDefaultBitmapSwitch;
    return;
  }
  Switches switches;
  if (value.bytes.size() < sizeof(switches)) {
    fail(GrB_INVALID_VALUE, "the bitmap switches take {} bytes, not {}", sizeof(switches), value.bytes.size());
  }
  std::memcpy(switches.data(), value.bytes.data(), sizeof(switches));
  std::copy(switches.begin(), switches.end(), s.bitmap_switch.begin());
}

constexpr Property<Settings> kSettings[] = {
    {GxB_MODE, [](auto& s) { return Setting::integer(s.mode); }},
    {GrB_BLOCKING_MODE, [](auto& s) { return Setting::integer(s.mode); }, nullptr, kCurrent},
    {GxB_FORMAT, [](auto& s) { return Setting::integer(s.by_column); },
     [](auto& s, auto& value) {
       s.by_column = value.one_of({GxB_BY_ROW, GxB_BY_COL}) == GxB_BY_COL;
     }},
    {GrB_STORAGE_ORIENTATION_HINT, [](auto& s) { return Setting::integer(s.by_column); },
     [](auto& s, auto& value) {
       s.by_column = value.one_of({GrB_ROWMAJOR, GrB_COLMAJOR, GrB_BOTH, GrB_UNKNOWN}) == GrB_COLMAJOR;
     },
     kCurrent},
    {GxB_HYPER_SWITCH, [](auto& s) { return Setting::real(s.hyper_switch); },
     [](auto& s, auto& value) { s.hyper_switch = static_cast<float>(value.number); }},
    {GxB_BITMAP_SWITCH, bitmap_switches, set_bitmap_switches},
    {GxB_HYPER_HASH, [](auto&) { return Setting::real(static_cast<double>(GrB_GLOBAL->hyper_hash)); },
     [](auto&, auto& value) { cast_value(&GrB_GLOBAL->hyper_hash, GrB_INT64, &value.number, GrB_FP64); }, kCurrent},
    width_property<&WidthHints::rows>(GxB_ROWINDEX_INTEGER_HINT),
    width_property<&WidthHints::columns>(GxB_COLINDEX_INTEGER_HINT),
    width_property<&WidthHints::offsets>(GxB_OFFSET_INTEGER_HINT),
    flag_property<&Settings::burble>(GxB_BURBLE),
    flag_property<&Settings::fuse>(Weft_FUSE),
    budget_property<&Settings::fuse_limit>(Weft_FUSE_LIMIT),
    budget_property<&Settings::reuse_limit>(Weft_REUSE_LIMIT),
    budget_property<&Settings::pool_limit>(Weft_POOL_LIMIT),
    {Weft_PROFILE, [](auto& s) { return Setting::integer(s.profile); },
     [](auto& s, auto& value) {
       s.profile = value.as_integer() != 0;
       if (s.profile) profile::clear();
     }},
    flag_property<&Settings::print_one_based>(GxB_PRINT_1BASED),
    flag_property<&Settings::include_readonly_statistics>(GxB_INCLUDE_READONLY_STATISTICS, kCurrent),
    {GxB_PRINTF, [](auto& s) { return Setting::pointer(s.printf); },
     [](auto& s, auto& value) { value.to_function(s.printf); }},
    {GxB_FLUSH, [](auto& s) { return Setting::pointer(s.flush); },
     [](auto& s, auto& value) { value.to_function(s.flush); }},
    {GxB_MEMORY_POOL, [](auto&) { return Setting::array(kNoPool, GrB_INT64); }, [](auto&, auto&) {}, kOlder},
};

constexpr Property<Allocator> kAllocator[] = {
    {GxB_MALLOC_FUNCTION, [](auto& functions) { return Setting::pointer(functions.malloc); }},
    {GxB_CALLOC_FUNCTION, [](auto& functions) { return Setting::pointer(functions.calloc); }},
    {GxB_REALLOC_FUNCTION, [](auto& functions) { return Setting::pointer(functions.realloc); }},
    {GxB_FREE_FUNCTION, [](auto& functions) { return Setting::pointer(functions.free); }},
};

template <std::atomic<int> device::Limits::*kMember>
constexpr Property<device::Limits> limit_property(int field) {
  return {field, [](const device::Limits& limits) { return Setting::integer(limits.*kMember); },
          [](device::Limits& limits, const Setting& value) {
            if (value.as_integer() < 0) fail(GrB_INVALID_VALUE, "a device's limit cannot be {}", value.as_integer());
            limits.*kMember = value.as_integer();
          }};
}

constexpr Property<device::Limits> kDevices[] = {
    {GxB_NGPUS_MAX, [](auto&) { return Setting::integer(device::count()); }, nullptr, kCurrent},
    {Weft_DEVICE, [](auto&) { return Setting::lasting_text(device::chosen()); },
     [](auto&, auto& value) { device::choose(value.bytes); }},
    limit_property<&device::Limits::min_work>(Weft_DEVICE_MIN_WORK),
    limit_property<&device::Limits::memory_kib>(Weft_DEVICE_MEMORY),
};

// The field is a multiple of GxB_ARENA_MALLOC that picks the function, plus the arena's number.
Field arena_field(int field) {
  const int arena = field % GxB_ARENA_MALLOC;
  Allocator& functions = allocator(checked_arenas(arena, arena).data);
  Field found = look_up(kAllocator, functions, kAllocator[field / GxB_ARENA_MALLOC - 1].field);
  found.spellings = kCurrent;
  return found;
}

Field jit_field(int field) {
  if (jit::is_text_setting(field)) {
    return {[=] { return Setting::lasting_text(jit::text_setting(field)); },
            [=](const Setting& value) { jit::set_text_setting(field, value.bytes); }};
  }
  if (field == GxB_JIT_USE_CMAKE) {
    return {[=] { return Setting::flag(jit::number_setting(field) != 0); },
            [=](const Setting& value) { jit::set_number_setting(field, value.as_flag()); }};
  }
  if (!jit::is_number_setting(field)) return {};
  return {[=] { return Setting::integer(jit::number_setting(field)); },
          [=](const Setting& value) { jit::set_number_setting(field, value.as_integer()); }};
}

}  // namespace

Field find_field(GrB_Global global, int field) {
  live(global, "global");
  if (field >= GxB_ARENA_MALLOC && field < GxB_ARENA_FREE + GxB_NARENAS) return arena_field(field);
  if (Field found = look_up(kSettings, settings, field)) return found;
  if (Field found = look_up(kFacts, identity(), field)) return found;
  if (Field found = look_up(kAllocator, allocator(0), field)) return found;
  if (Field found = look_up(kDevices, device::limits, field)) return found;
  if (Field found = jit_field(field)) return found;
  return find_field(GxB_CONTEXT_WORLD, field);
}

}  // namespace weft
