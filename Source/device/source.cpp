#include "device/source.hpp"

#include <xxhash.h>

#include <algorithm>
#include <bit>

#include "base/settings.hpp"

namespace weft::device {
namespace {

constexpr uint32_t kDefaultGroup = 128, kLargeGroup = 256;

bool is_complex(TypeCode code) { return code == TypeCode::fc32 || code == TypeCode::fc64; }

// The dialect has only a little complex arithmetic, and no casts to or from it.
bool is_plain_complex(const jit::Fields& f) {
  const auto is_plain = [](Opcode op) {
    using enum Opcode;
    return op == none || op == identity || op == first || op == second || op == any || op == plus || op == minus ||
           op == rminus || op == times;
  };
  const auto casts = [](bool used, TypeCode to, TypeCode from) {
    return used && to != from && (is_complex(to) || is_complex(from));
  };
  return (!(is_complex(f.op_type) || is_complex(f.z_type)) || (is_plain(f.op) && is_plain(f.add))) &&
         !casts(f.reads_a, f.x_type, f.a_type) && !casts(f.reads_b, f.y_type, f.b_type) &&
         !casts(true, f.c_type, f.z_type) && !casts(f.bypass_a, f.c_type, f.a_type) &&
         !casts(f.bypass_b, f.c_type, f.b_type);
}

// A group's memory holds three values for each thread.
void require_device_field(const Field& field) {
  if (field.type->size > kLargestType / 2) throw Decline{"type-too-large"};
  const auto has_text = [](const Operator* op) { return op->user && op->user->hash; };
  if (field.is_users() && !std::all_of(field.operators.begin(), field.operators.end(), has_text)) {
    throw Decline{"operator-has-no-text"};
  }
}

bool uses_type(const jit::Fields& f, std::initializer_list<TypeCode> codes) {
  return std::ranges::any_of(std::array{f.a_type, f.b_type, f.c_type, f.x_type, f.y_type, f.z_type, f.op_type},
                             [&](TypeCode used) { return std::ranges::count(codes, used) > 0; });
}

}  // namespace

Source::Source(std::string kernel_name, std::string code)
    : name(std::move(kernel_name)), text(std::move(code)), version(XXH3_64bits(text.data(), text.size())) {}

jit::Recipe recipe_of(const Formula& formula, const Capabilities& device) {
  const Matrix a{.type = formula.a}, b{.type = formula.b}, c{.type = formula.c, .iso = !formula.c};
  const bool bypass = formula.family == Family::merge && !formula.takes_constants;
  jit::Recipe recipe({.family = formula.family,
                      .variant = formula.takes_constants && formula.c,
                      .a = formula.a ? &a : nullptr,
                      .b = formula.b ? &b : nullptr,
                      .c = formula.field ? nullptr : &c,
                      .op = formula.op,
                      .swap_operands = formula.swap_operands,
                      .swap_indices = formula.swap_indices,
                      .bypass_a = bypass,
                      .bypass_b = bypass,
                      .monoid = formula.monoid,
                      .field = formula.field});
  jit::Fields& f = recipe.fields;
  f.a_layout = f.b_layout = f.c_layout = jit::Layout::absent;
  // A solve measures its pivots in double precision.
  if (!device.has_fp64 && (formula.field || uses_type(f, {TypeCode::fp64, TypeCode::fc64}))) throw Decline{"no-fp64"};
  if (!device.has_int64 && uses_type(f, {TypeCode::int64, TypeCode::uint64})) throw Decline{"no-int64"};
  if (formula.field) {
    require_device_field(*formula.field);
    return recipe;
  }
  if ((f.op == Opcode::user && !f.op_has_text) || (f.add == Opcode::user && !f.add_has_text)) {
    throw Decline{"operator-has-no-text"};
  }
  for (const Type* type : recipe.definitions.types) {
    if (type && type->size > kLargestType) throw Decline{"type-too-large"};
  }
  // An integer's power goes through pow, whose last bit on a device would change the whole number.
  if (!is_plain_complex(f) || (f.op == Opcode::pow && f.op_type < TypeCode::fp32)) throw Decline{"no-device-operator"};
  return recipe;
}

// No kernel takes more than the 32 KiB of a group's memory that OpenCL promises.
Geometry geometry_of(const jit::Recipe& recipe, const Capabilities& device) {
  // The 8-byte words in a value: the wider it is, the fewer of them a group holds.
  const size_t words = recipe.z ? std::bit_ceil((recipe.z->size + 7) / 8) : 1;
  const int tuned = settings.tuning.work_group;
  // Hash tables take so much of a group's memory that few groups fit, so each needs more threads.
  uint32_t wanted = recipe.fields.family == Family::multiply_rows ? kLargeGroup : kDefaultGroup;
  if (tuned > 0) wanted = tuned;
  if (words > 2) wanted = std::min(wanted, kDefaultGroup);
  constexpr uint32_t kOneWordTableBits = 11;
  uint32_t path_items = 1;
  if (words <= 2) path_items = words == 1 ? 7 : 3;
  return {.group = std::min(wanted, std::bit_floor(device.largest_group)),
          .path_items = path_items,
          .table_bits = kOneWordTableBits - std::countr_zero(words)};
}

}  // namespace weft::device
