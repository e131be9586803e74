// Reduces a Spec to a Recipe. What cannot affect the kernel stays zero, and swapped operands become the mirror-image
// operator where there is one, so that more calls share a kernel. The first field is in the key's highest bits.
#include "jit/key.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "jit/chain.hpp"
#include "kernels/arguments.h"

namespace weft::jit {
namespace {

#define WEFT_ADD_BITS(type, name, bits) +(bits)
constexpr int kKeyDigits = (0 WEFT_KEY_FIELDS(WEFT_ADD_BITS)) / 4;
constexpr int kLowDigits = 16;
static_assert(kKeyDigits > kLowDigits && kKeyDigits <= 2 * kLowDigits);

#define WEFT_NAME(name) #name,
constexpr std::string_view kFamilyNames[] = {WEFT_FAMILIES(WEFT_NAME)};
constexpr std::string_view kLayoutNames[] = {"absent",   "hypersparse", "sparse", "hypersparse64",
                                             "sparse64", "bitmap",      "full"};

Layout layout_of(int form, bool wide) {
  switch (form) {
    case WEFT_HYPERSPARSE: return wide ? Layout::hypersparse64 : Layout::hypersparse;
    case WEFT_SPARSE: return wide ? Layout::sparse64 : Layout::sparse;
    case WEFT_BITMAP: return Layout::bitmap;
    case WEFT_FULL: return Layout::full;
    default: return Layout::absent;
  }
}

Layout layout_of(const Matrix* matrix) {
  return matrix ? layout_of(static_cast<int>(matrix->form), matrix->wide) : Layout::absent;
}

uint64_t text_hash(const AlgebraObject& object) { return object.user ? object.user->hash : 0; }

void mix(Definitions& definitions, uint64_t value) {
  constexpr uint64_t kGolden = 0x9e3779b97f4a7c15;
  const uint64_t product = ((definitions.hash + kGolden) ^ value) * kGolden;
  definitions.hash = product ^ product >> 29;
}

TypeCode note_type(Definitions& definitions, Definitions::Slot slot, const Type* type) {
  if (!type) return TypeCode::none;
  if (type->code == TypeCode::user) {
    definitions.types[slot] = type;
    definitions.has_text |= text_hash(*type) != 0;
    mix(definitions, text_hash(*type));
    mix(definitions, type->size * Definitions::kSlots + slot);
  }
  return type->code;
}

bool note_text(Definitions& definitions, const Operator*& slot, const Operator& op) {
  if (op.opcode != Opcode::user || !text_hash(op)) return false;
  slot = &op;
  definitions.has_text = true;
  mix(definitions, text_hash(op));
  return true;
}

// The built-in operator that gives the same bits as `op` does with its inputs exchanged, or none.
Opcode mirror_of(const Operator& op) {
  switch (op.opcode) {
    case Opcode::first: return Opcode::second;
    case Opcode::second: return Opcode::first;
    case Opcode::min:
    case Opcode::max: return op.z->code < TypeCode::fp32 ? op.opcode : Opcode::none;  // -0 and 0 tie
    case Opcode::oneb:
    case Opcode::plus:
    case Opcode::times:
    case Opcode::lor:
    case Opcode::land: return op.opcode;
    default: return Opcode::none;
  }
}

void describe_operator(Recipe& recipe, const Spec& spec) {
  const Operator& op = *spec.op;
  Fields& fields = recipe.fields;
  const bool by_user = op.opcode == Opcode::user;
  const bool swap = spec.swap_operands;
  const Opcode mirror = swap ? mirror_of(op) : Opcode::none;
  fields.op = mirror == Opcode::none ? op.opcode : mirror;
  fields.swap_operands = swap && mirror == Opcode::none;
  fields.swap_indices = spec.swap_indices && op.positional();
  fields.reads_a = spec.a && (swap ? op.reads_y() : op.reads_x());
  fields.reads_b = spec.b && (swap ? op.reads_x() : op.reads_y());
  // A user's function is handed zeros of the right type even for what it ignores.
  if (fields.reads_a || by_user) recipe.x = swap ? op.y : op.x;
  if (fields.reads_b || by_user) recipe.y = swap ? op.x : op.y;
  recipe.z = op.z;
  if (!by_user) {
    fields.op_type = (op.x ? op.x : op.z)->code;
    return;
  }
  fields.signature = op.signature;
  fields.ignores_row = op.signature >= WEFT_INDEX_UNARY && op.ignores & WEFT_IGNORES_ROW;
  fields.ignores_column = op.signature >= WEFT_INDEX_UNARY && op.ignores & WEFT_IGNORES_COLUMN;
  fields.op_has_text = note_text(recipe.definitions, recipe.definitions.op, op);
  if (fields.op_has_text) note_type(recipe.definitions, Definitions::theta, op.theta_type);
}

void describe_monoid(Recipe& recipe, const Monoid& monoid) {
  recipe.fields.add = monoid.op->opcode;
  recipe.fields.has_neutral = neutral_value(monoid.op) != nullptr;
  recipe.fields.has_terminal = monoid.terminal != nullptr;
  recipe.fields.add_has_text = note_text(recipe.definitions, recipe.definitions.add, *monoid.op);
  recipe.z = monoid.op->z;
}

void describe_chain(Definitions& definitions, const Chain& chain) {
  definitions.chain = &chain;
  const auto note_object = [&](const AlgebraObject& object) {
    definitions.has_text |= text_hash(object) != 0;
    mix(definitions, text_hash(object));
  };
  const auto note = [&](const Type* type) {
    mix(definitions, type ? type->size << 8 | static_cast<size_t>(type->code) : 0);
    if (type) note_object(*type);
  };
  for (const Chain::Step& step : chain.steps) {
    mix(definitions, 2 * static_cast<uint64_t>(step.kind) + step.stored);
    for (const int input : step.inputs) mix(definitions, input);
    note(step.type);
    mix(definitions, step.op ? static_cast<uint64_t>(step.op->opcode) << 8 | step.op->signature : 0);
    if (!step.op) continue;
    note_object(*step.op);
    for (const Type* type : {step.op->x, step.op->y, step.op->z}) note(type);
  }
}

// The key says only that the arithmetic is a user's. An operator with no text is called through the frame.
void describe_field(Recipe& recipe, const Field& field) {
  recipe.z = field.type;
  if (!field.is_users()) return;
  recipe.fields.op = Opcode::user;
  recipe.definitions.field = &field;
  for (const Operator* op : field.operators) {
    recipe.definitions.has_text |= text_hash(*op) != 0;
    mix(recipe.definitions, text_hash(*op));
  }
}

template <size_t count>
std::string_view name_in(const std::string_view (&names)[count], size_t index) {
  return index < count ? names[index] : "unknown";
}

std::string meaning(Family family) { return std::string(family_name(family)); }
std::string meaning(Layout layout) { return std::string(layout_name(layout)); }
std::string meaning(bool flag) { return flag ? "yes" : "no"; }
std::string meaning(uint8_t number) { return std::to_string(number); }
std::string meaning(Opcode opcode) { return std::string(opcode_name(opcode)); }
std::string meaning(TypeCode code) {
  if (code == TypeCode::none) return "none";
  return code >= TypeCode::user ? "user" : std::string(c_name(*builtin_type(code)));
}

}  // namespace

Recipe::Recipe(const Spec& spec) {
  fields.family = spec.family;
  fields.variant = static_cast<uint8_t>(spec.variant);
  fields.a_layout = layout_of(spec.a);
  fields.b_layout = layout_of(spec.b);
  fields.c_layout = layout_of(spec.c);
  if (spec.mask) {
    fields.mask_layout = layout_of(spec.mask->matrix.form, spec.mask->matrix.wide);
    fields.mask_size = static_cast<uint8_t>(spec.mask->matrix.size);
    fields.complement = spec.mask->complement;
  }
  fields.c_iso = spec.c && spec.c->iso;
  if (fields.c_iso) return;

  if (spec.c) z = spec.c->type;
  if (spec.op) describe_operator(*this, spec);
  if (spec.monoid) describe_monoid(*this, *spec.monoid);
  if (spec.field) describe_field(*this, *spec.field);
  fields.bypass_a = spec.bypass_a && spec.a && spec.c;
  fields.bypass_b = spec.bypass_b && spec.b && spec.c;
  if (fields.reads_a || fields.bypass_a) {
    fields.a_iso = spec.a->iso;
    fields.a_type = note_type(definitions, Definitions::a, spec.a->type);
  }
  if (fields.reads_b || fields.bypass_b) {
    fields.b_iso = spec.b->iso;
    fields.b_type = note_type(definitions, Definitions::b, spec.b->type);
  }
  if (spec.c) fields.c_type = note_type(definitions, Definitions::c, spec.c->type);
  fields.x_type = note_type(definitions, Definitions::x, x);
  fields.y_type = note_type(definitions, Definitions::y, y);
  fields.z_type = note_type(definitions, Definitions::z, z);
  if (spec.chain) describe_chain(definitions, *spec.chain);
}

// In two halves, because 128-bit shifts are slow.
Key Fields::pack() const {
  uint64_t high = 0, low = 0;
  const auto put = [&](uint64_t value, int shift) {
    low |= shift < 64 ? value << shift : 0;
    high |= shift >= 64 ? value << (shift - 64) : shift > 56 ? value >> (64 - shift) : 0;
  };
  int shift = 4 * kKeyDigits;
#define WEFT_PACK(type, name, bits) put(static_cast<uint8_t>(name), shift -= (bits));
  WEFT_KEY_FIELDS(WEFT_PACK)
  return Key{high} << 64 | low;
}

Fields Fields::unpack(Key key) {
  Fields fields;
  int shift = 4 * kKeyDigits;
#define WEFT_UNPACK(type, name, bits) fields.name = static_cast<type>(key >> (shift -= (bits)) & ((1U << (bits)) - 1));
  WEFT_KEY_FIELDS(WEFT_UNPACK)
  return fields;
}

int form_of(Layout layout) {
  constexpr int kForms[] = {WEFT_ABSENT, WEFT_HYPERSPARSE, WEFT_SPARSE, WEFT_HYPERSPARSE,
                            WEFT_SPARSE, WEFT_BITMAP,      WEFT_FULL};
  return kForms[static_cast<int>(layout)];
}

bool is_self_contained(const Fields& f) {
  const auto is_known = [](Opcode opcode, TypeCode type) {
    return opcode <= Opcode::user || (static_cast<int>(opcode) < kOpcodes && builtin_operator(opcode, type));
  };
  if (uses_field(f.family) && (f.op != Opcode::none || !is_floating(f.z_type))) return false;
  return static_cast<size_t>(f.family) < std::size(kFamilyNames) && !(f.family == Family::map && f.variant & FUSED) &&
         std::max({f.a_layout, f.b_layout, f.c_layout, f.mask_layout}) <= Layout::full &&
         std::max({f.a_type, f.b_type, f.c_type, f.x_type, f.y_type, f.z_type, f.op_type}) < TypeCode::user &&
         f.signature <= WEFT_INDEX_BINARY && !f.op_has_text && !f.add_has_text && is_known(f.op, f.op_type) &&
         is_known(f.add, f.z_type);
}

std::string_view family_name(Family family) { return name_in(kFamilyNames, static_cast<size_t>(family)); }
std::string_view layout_name(Layout layout) { return name_in(kLayoutNames, static_cast<size_t>(layout)); }

std::string_view opcode_name(Opcode opcode) {
  if (opcode <= Opcode::user) return opcode == Opcode::user ? "user" : "none";
  for (int type = 1; type < static_cast<int>(TypeCode::user) && static_cast<int>(opcode) < kOpcodes; type++) {
    if (const Operator* op = builtin_operator(opcode, static_cast<TypeCode>(type))) return c_name(*op);
  }
  return "unknown";
}

std::string kernel_name(Key key, uint64_t definitions) {
  std::string name = fmt::format("{}_{:0{}x}{:016x}", family_name(Fields::unpack(key).family),
                                 static_cast<uint64_t>(key >> 64), kKeyDigits - kLowDigits, static_cast<uint64_t>(key));
  return definitions ? name + fmt::format("_{:016x}", definitions) : name;
}

std::optional<Key> parse_key(std::string_view name) {
  for (size_t first = 0; first < name.size();) {
    const size_t last = std::min(name.find_first_of("_-", first), name.size());
    if (last - first == kKeyDigits) {
      const char* end = name.data() + last;
      const char* middle = end - kLowDigits;
      uint64_t high = 0;
      uint64_t low = 0;
      if (std::from_chars(name.data() + first, middle, high, 16).ptr == middle &&
          std::from_chars(middle, end, low, 16).ptr == end) {
        return Key{high} << 64 | low;
      }
    }
    first = last + 1;
  }
  return std::nullopt;
}

std::string explain(Key key) {
  const Fields fields = Fields::unpack(key);
  std::string text;
#define WEFT_EXPLAIN(type, name, bits) \
  text += fmt::format("{:<15} {:>2x}  {}\n", #name, static_cast<int>(fields.name), meaning(fields.name));
  WEFT_KEY_FIELDS(WEFT_EXPLAIN)
  return text;
}

}  // namespace weft::jit
