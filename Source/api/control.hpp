// The objects that control calls rather than hold data: descriptors, contexts and GrB_GLOBAL.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "api/boundary.hpp"
#include "base/allocator.hpp"
#include "base/settings.hpp"

namespace weft {

struct ControlObject {
  Magic magic = Magic::live;
  const char* symbol = nullptr;  // null for one that the user made
  int arena = 0;

  // Only for a user's object. A predefined one is constant-initialised and has no destructor to run at exit.
  struct Texts {
    std::string name, error;
  };
  Texts* texts = nullptr;

  std::string_view name() const { return texts ? std::string_view(texts->name) : symbol; }
};

inline std::string* error_log(ControlObject* object) {
  return object && object->magic == Magic::live && object->texts ? &object->texts->error : nullptr;
}

inline const char* error_text(ControlObject* object) {
  optional(object, "the object");
  return error_log(object) ? error_log(object)->c_str() : "";
}

// A user's object shares one block with its texts.
template <class Control>
struct UserControl : Control {
  ControlObject::Texts own_texts;
};

template <class Control>
Control& new_control(Control** handle, int arena) {
  required(handle, "the output handle") = nullptr;
  checked_arenas(arena, arena);
  auto* object = create<UserControl<Control>>(arena);
  object->arena = arena;
  object->texts = &object->own_texts;
  *handle = object;
  return *object;
}

template <class Control>
GrB_Info free_control(Control** handle) {
  if (handle && error_log(*handle)) {
    auto* object = static_cast<UserControl<Control>*>(std::exchange(*handle, nullptr));
    object->magic = Magic::freed;
    destroy(object->arena, object);
  }
  return GrB_SUCCESS;
}

// Puts GrB_GLOBAL, GxB_CONTEXT_WORLD and the settings behind them back to their defaults.
void reset_world();

}  // namespace weft

struct GB_Descriptor_opaque : weft::ControlObject {
  weft::Options options;
};

struct GB_Context_opaque : weft::ControlObject {
  weft::Context context;
  std::array<int32_t, 64> gpu_ids = {};  // only the first is used
};

struct GB_Global_opaque {
  weft::Magic magic = weft::Magic::live;
  int64_t hyper_hash = 1024;  // only remembered
};
