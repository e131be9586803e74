// One template serves CUDA and OpenCL. This file decides whether a device can evaluate a formula at all, sizes its
// groups, and rewrites the little of the CPU's C text that a device's compiler would refuse.
#include "device/source.hpp"

#include <xxhash.h>

#include <algorithm>
#include <bit>

#include "base/error.hpp"
#include "device/settings.hpp"
#include "jit/package.hpp"
#include "jit/source.hpp"
#include "jit/state.hpp"
#include "jit/user_text.hpp"
#include "jit/words.hpp"

namespace weft::device {
namespace {

constexpr uint32_t kDefaultGroup = 128;

// Those that take one real number, two, or a number and an exponent.
constexpr const char* kUnaryFunctions[] = {"acos",  "acosh",  "asin", "asinh", "atan",   "atanh", "cbrt",  "ceil",
                                           "cos",   "cosh",   "erf",  "erfc",  "exp",    "exp2",  "expm1", "fabs",
                                           "floor", "lgamma", "log",  "log10", "log1p",  "log2",  "round", "sin",
                                           "sinh",  "sqrt",   "tan",  "tanh",  "tgamma", "trunc"};
constexpr const char* kBinaryFunctions[] = {"atan2", "copysign", "fmax", "fmin", "fmod", "hypot", "pow", "remainder"};
constexpr const char* kExponentFunctions[] = {"frexp", "ldexp"};

// CUDA has the C library's names. OpenCL has one name for both precisions, and forbids variadic macros.
std::string math_names(bool cuda) {
  std::string text = "#define __builtin_isinf isinf\n#define __builtin_isfinite isfinite\n";
  const auto define = [&](std::span<const char* const> names, const char* parameters, const char* arguments) {
    for (const char* name : names) {
      text += fmt::format("#define __builtin_{0} {0}\n#define __builtin_{0}f {0}f\n", name);
      if (!cuda) text += fmt::format("#define {0}f({1}) {0}({2})\n", name, parameters, arguments);
    }
  };
  define(kUnaryFunctions, "x", "(float)(x)");
  define(kBinaryFunctions, "x, y", "(float)(x), (float)(y)");
  define(kExponentFunctions, "x, e", "(float)(x), e");
  return text;
}

// Where the comment, literal or directive that starts at `at` ends; or `at`, if none does.
size_t past_non_code(std::string_view text, size_t at) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with("/*")) return std::min(text.find("*/", at + 2), text.size() - 2) + 2;
  const bool to_line_end = rest[0] == '#' || rest.starts_with("//");
  if (!to_line_end && rest[0] != '"' && rest[0] != '\'') return at;
  for (at++; at < text.size() && text[at] != (to_line_end ? '\n' : rest[0]);) at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

// CUDA wants __device__ before each function. The dialect has put it into `inline`.
std::string with_device_functions(std::string_view text) {
  std::string marked;
  size_t start = std::string_view::npos, copied = 0;  // of the declaration at file scope, and of what is left to copy
  int depth = 0;
  char previous = ';';
  for (size_t at = 0; at < text.size(); at++) {
    if (const size_t end = past_non_code(text, at); end > at || text[at] <= ' ') {
      at = std::max(end, at + 1) - 1;
      continue;
    }
    if (start == std::string_view::npos) start = at;
    const std::string_view head = text.substr(start, at - start);
    const auto has = [&](const char* word) { return head.find(word) != std::string_view::npos; };
    if (depth == 0 && previous == ')' && (text[at] == '{' || text[at] == ';') && !has("=") && !has("typedef") &&
        !has("inline") && !has("__device__") && !has("_assert")) {
      marked.append(text.substr(copied, start - copied)).append("__device__ ");
      copied = start;
    }
    depth += (text[at] == '{') - (text[at] == '}');
    const bool ends_function = text[at] == '}' && !has("typedef");
    if (depth == 0 && (text[at] == ';' || ends_function)) start = std::string_view::npos;
    previous = text[at];
  }
  return marked.append(text.substr(copied));
}

// The header passes a compound literal for an input that is not read. C++ has none, and the templates pass zeros.
std::string without_literals(std::string header) {
  for (const char* letter : {"x", "y"}) {
    const std::string literal = fmt::format("&(const weft_{}){{0}}", letter);
    if (const size_t at = header.find(literal); at != std::string::npos) header.replace(at, literal.size(), letter);
  }
  return header;
}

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

// CUDA's own atomic sum, where it gives what the monoid would. That of floats drops subnormal numbers.
std::string atomic_sum(const jit::Fields& f) {
  const auto define = [](const char* type) { return fmt::format("#define WEFT_ATOMIC_SUM {}\n", type); };
  if (f.add != Opcode::plus || f.c_iso) return "";
  if (f.z_type == TypeCode::int32 || f.z_type == TypeCode::uint32) return define("unsigned");
  if (f.z_type == TypeCode::int64 || f.z_type == TypeCode::uint64) return define("unsigned long long");
  return f.z_type == TypeCode::fp64 ? define("double") : "";
}

// A group's memory holds three values for each thread.
void require_device_field(const Field& field) {
  if (field.type->size > kLargestType / 2) throw Decline{"type-too-large"};
  const auto has_text = [](const Operator* op) { return op->user && op->user->hash; };
  if (field.is_users() && !std::all_of(field.operators.begin(), field.operators.end(), has_text)) {
    throw Decline{"operator-has-no-text"};
  }
}

}  // namespace

jit::Recipe recipe_of(const Formula& formula) {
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
Geometry geometry_of(const jit::Recipe& recipe, uint32_t largest_group) {
  // The 8-byte words in a value: the wider it is, the fewer of them a group holds.
  const size_t words = recipe.z ? std::bit_ceil((recipe.z->size + 7) / 8) : 1;
  const int tuned = settings.tuning.work_group;
  const uint32_t wanted = tuned == 64 || (tuned == 256 && words <= 2) ? tuned : kDefaultGroup;
  constexpr uint32_t kOneWordTableBits = 11;
  uint32_t path_items = 1;
  if (words <= 2) path_items = words == 1 ? 7 : 3;
  return {.group = std::min(wanted, std::bit_floor(largest_group)),
          .path_items = path_items,
          .table_bits = kOneWordTableBits - std::countr_zero(words)};
}

Source source_of(const Formula& formula, const jit::Recipe& recipe, const Geometry& geometry, bool cuda) {
  const std::string file(formula.file ? formula.file : jit::family_name(formula.family));
  jit::UserText user(recipe.definitions.has_text ? jit::config()->cuda_preface : "", /*for_device=*/true);
  const bool positional = formula.c && formula.op->positional();
  const std::string ours = fmt::format(
      "#define WEFT_GROUP {}\n#define WEFT_PATH_ITEMS {}\n#define WEFT_TABLE {}\n#define WEFT_TILE_ITEMS {}\n"
      "#define WEFT_BINS {}\n#define WEFT_LARGEST_TYPE {}\n#define WEFT_Z_BYTES {}\n#define WEFT_POSITIONAL {:d}\n"
      "#define WEFT_TAKES_CONSTANTS VARIANT\n{}{}{}",
      geometry.group, geometry.path_items, 1U << geometry.table_bits, kTileItems, kBins, kLargestType,
      recipe.z ? recipe.z->size : 1, positional, cuda ? atomic_sum(recipe.fields) : "",
      formula.file ? "" : without_literals(jit::macro_header(recipe, user)), jit::packed_text(file + ".cl").code);

  Source source{formula.file ? file : jit::kernel_name(recipe.fields.pack(), recipe.definitions.hash)};
  source.text = fmt::format("#define {} 1\n{}{}{}{}{}{}", cuda ? "WEFT_CUDA" : "WEFT_OPENCL", math_names(cuda),
                            jit::packed_text("dialect.h").code, jit::scalar_text().code, user.opaque_types(),
                            recipe.definitions.has_text
                                ? jit::isolate_names(cuda ? with_device_functions(user.code()) : user.code(), ours)
                                : "",
                            ours);
  source.version = XXH3_64bits(source.text.data(), source.text.size());
  return source;
}

}  // namespace weft::device
