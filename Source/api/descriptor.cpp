// Descriptors. A predefined one takes its options from the letters of its name.
#include <string_view>

#include "api/control.hpp"

namespace weft {
namespace {

consteval GB_Descriptor_opaque predefined(const char* symbol, std::string_view letters) {
  const auto has = [&](std::string_view part) { return letters.find(part) != std::string_view::npos; };
  return {{.symbol = symbol},
          {.replace = has("R"),
           .complement = has("C"),
           .structural = has("S"),
           .transpose_first = has("T0"),
           .transpose_second = has("T1")}};
}

}  // namespace

const Options& options(GrB_Descriptor descriptor) {
  static constexpr Options kDefaults;
  return optional(descriptor, "the descriptor") ? descriptor->options : kDefaults;
}

}  // namespace weft

using namespace weft;

#define DESCRIPTOR(letters)                                                                                \
  static constinit GB_Descriptor_opaque descriptor_##letters = predefined("GrB_DESC_" #letters, #letters); \
  constinit GrB_Descriptor GrB_DESC_##letters = &descriptor_##letters;
#define TRANSPOSING(prefix) DESCRIPTOR(prefix##T0) DESCRIPTOR(prefix##T1) DESCRIPTOR(prefix##T0T1)
#define FAMILY(prefix) DESCRIPTOR(prefix) TRANSPOSING(prefix)

TRANSPOSING()
FAMILY(C)
FAMILY(S)
FAMILY(SC)
FAMILY(R)
FAMILY(RC)
FAMILY(RS)
FAMILY(RSC)

extern "C" {

GrB_Info GrB_Descriptor_new(GrB_Descriptor* desc) {
  return guard(__func__, [&] { new_control(desc, default_arenas().header); });
}

GrB_Info GxB_Descriptor_new_arena(GrB_Descriptor* desc, int header_arena) {
  return guard(__func__, [&] { new_control(desc, header_arena); });
}

GrB_Info GrB_Descriptor_free(GrB_Descriptor* desc) { return free_control(desc); }

GrB_Info GrB_Descriptor_wait(GrB_Descriptor desc, int /*waitmode*/) {
  return guard(__func__, [&] { optional(desc, "desc"); });
}

GrB_Info GrB_Descriptor_error(const char** error, GrB_Descriptor desc) {
  return guard(__func__, [&] { required(error, "error") = error_text(&live(desc, "desc")); });
}

}  // extern "C"
