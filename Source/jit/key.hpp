// A kernel's key: all that its text depends on, apart from users' definitions, in 128 bits. One list of fields drives
// the packing, the hex name and the decoding.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "jit/launch.hpp"

namespace weft::jit {

// A form together with its index width.
enum class Layout : uint8_t { absent, hypersparse, sparse, hypersparse64, sparse64, bitmap, full };

// X(type, name, bits), in the order of the hex name. No field straddles a hex digit that it does not fill.
// clang-format off
#define WEFT_KEY_FIELDS(X)                                                                                  \
  X(Family, family, 8) X(uint8_t, variant, 8)                                                               \
  X(bool, a_iso, 1) X(Layout, a_layout, 3) X(bool, b_iso, 1) X(Layout, b_layout, 3)                         \
  X(bool, c_iso, 1) X(Layout, c_layout, 3) X(bool, complement, 1) X(Layout, mask_layout, 3)                 \
  X(uint8_t, mask_size, 8)                                                                                  \
  X(TypeCode, a_type, 4) X(TypeCode, b_type, 4) X(TypeCode, c_type, 4)                                      \
  X(TypeCode, x_type, 4) X(TypeCode, y_type, 4) X(TypeCode, z_type, 4)                                      \
  X(Opcode, op, 8) X(TypeCode, op_type, 4) X(uint8_t, signature, 4)                                         \
  X(bool, reads_a, 1) X(bool, reads_b, 1) X(bool, ignores_row, 1) X(bool, ignores_column, 1)                \
  X(bool, swap_operands, 1) X(bool, swap_indices, 1) X(bool, bypass_a, 1) X(bool, bypass_b, 1)              \
  X(Opcode, add, 8)                                                                                         \
  X(bool, has_neutral, 1) X(bool, has_terminal, 1) X(bool, op_has_text, 1) X(bool, add_has_text, 1)
// clang-format on

__extension__ using Key = unsigned __int128;

struct Fields {
#define WEFT_DECLARE(type, name, bits) type name{};
  WEFT_KEY_FIELDS(WEFT_DECLARE)
#undef WEFT_DECLARE

  Key pack() const;
  static Fields unpack(Key key);
};

// The user's objects that a key's `user` codes stand for; null wherever the key says something else.
struct Definitions {
  enum Slot : uint8_t { x, y, z, theta, a, b, c, kSlots };
  std::array<const Type*, kSlots> types{};
  const Operator* op = nullptr;  // only if it has text
  const Operator* add = nullptr;
  const Chain* chain = nullptr;
  const Field* field = nullptr;  // only a user's
  uint64_t hash = 0;             // of all of the above; 0 if there are none
  bool has_text = false;
};

// What selects a kernel, in canonical form: whatever cannot affect the kernel is left at zero.
struct Recipe {
  explicit Recipe(const Spec& spec);
  explicit Recipe(Key key) : fields(Fields::unpack(key)) {}

  Fields fields;
  Definitions definitions;
  const Type *x = nullptr, *y = nullptr, *z = nullptr;  // what A and B are cast to, and the result; may be null
};

// Which input a moving_operator copies.
inline bool copies_second(Opcode opcode) { return opcode == Opcode::second || opcode == Opcode::any; }
inline bool uses_field(Family family) { return family >= Family::banded_sweep; }
int form_of(Layout layout);  // an enum weft_form
inline bool is_wide(Layout layout) { return layout == Layout::hypersparse64 || layout == Layout::sparse64; }

// Whether the key alone describes a kernel: it is well formed and needs no definitions.
bool is_self_contained(const Fields& fields);

std::string_view family_name(Family family);
std::string_view layout_name(Layout layout);
std::string_view opcode_name(Opcode opcode);
// The family and the key in hex, then the hash of any definitions: "map_0000222000...".
std::string kernel_name(Key key, uint64_t definitions);
// The key in a kernel's name, or in its hex digits alone.
std::optional<Key> parse_key(std::string_view name);
// A line for each field.
std::string explain(Key key);

}  // namespace weft::jit
