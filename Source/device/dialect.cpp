#include "device/dialect.hpp"

#include <algorithm>
#include <span>

#include "base/error.hpp"
#include "jit/package.hpp"
#include "jit/source.hpp"
#include "jit/state.hpp"
#include "jit/user_text.hpp"
#include "jit/words.hpp"

namespace weft::device {
namespace {

// Those that take one real number, two, or a number and an exponent.
constexpr const char* kUnaryFunctions[] = {"acos",  "acosh",  "asin", "asinh", "atan",   "atanh", "cbrt",  "ceil",
                                           "cos",   "cosh",   "erf",  "erfc",  "exp",    "exp2",  "expm1", "fabs",
                                           "floor", "lgamma", "log",  "log10", "log1p",  "log2",  "round", "sin",
                                           "sinh",  "sqrt",   "tan",  "tanh",  "tgamma", "trunc"};
constexpr const char* kBinaryFunctions[] = {"atan2", "copysign", "fmax", "fmin", "fmod", "hypot", "pow", "remainder"};
constexpr const char* kExponentFunctions[] = {"frexp", "ldexp"};

// OpenCL forbids variadic macros.
std::string math_names(bool are_overloaded) {
  std::string text = "#define __builtin_isinf isinf\n#define __builtin_isfinite isfinite\n";
  const auto define = [&](std::span<const char* const> names, const char* parameters, const char* arguments) {
    for (const char* name : names) {
      text += fmt::format("#define __builtin_{0} {0}\n#define __builtin_{0}f {0}f\n", name);
      if (are_overloaded) text += fmt::format("#define {0}f({1}) {0}({2})\n", name, parameters, arguments);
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

// CUDA's own atomic sum, where it gives what the monoid would. That of floats drops subnormal numbers.
std::string atomic_sum(const jit::Fields& f) {
  const auto define = [](const char* type) { return fmt::format("#define WEFT_ATOMIC_SUM {}\n", type); };
  if (f.add != Opcode::plus || f.c_iso) return "";
  if (f.z_type == TypeCode::int32 || f.z_type == TypeCode::uint32) return define("unsigned");
  if (f.z_type == TypeCode::int64 || f.z_type == TypeCode::uint64) return define("unsigned long long");
  return f.z_type == TypeCode::fp64 ? define("double") : "";
}

}  // namespace

Source source_in(const Dialect& dialect, const Capabilities& device, const Formula& formula, const jit::Recipe& recipe,
                 const Geometry& geometry) {
  const std::string file(formula.file ? formula.file : jit::family_name(formula.family));
  jit::UserText user(recipe.definitions.has_text ? jit::config()->cuda_preface : "", /*for_device=*/true);
  const bool positional = formula.c && formula.op->positional();
  const std::string ours = fmt::format(
      "#define WEFT_GROUP {}\n#define WEFT_PATH_ITEMS {}\n#define WEFT_TABLE {}\n#define WEFT_TILE_ITEMS {}\n"
      "#define WEFT_BINS {}\n#define WEFT_LARGEST_TYPE {}\n#define WEFT_Z_BYTES {}\n#define WEFT_POSITIONAL {:d}\n"
      "#define WEFT_TAKES_CONSTANTS VARIANT\n{}{}{}",
      geometry.group, geometry.path_items, 1U << geometry.table_bits, kTileItems, kBins, kLargestType,
      recipe.z ? recipe.z->size : 1, positional, dialect.has_atomic_sums ? atomic_sum(recipe.fields) : "",
      formula.file ? "" : without_literals(jit::macro_header(recipe, user)), jit::packed_text(file + ".cl").code);

  std::string users;
  if (recipe.definitions.has_text) {
    if (!device.has_fp64 && user.code().find("double") != std::string::npos) throw Decline{"no-fp64"};
    users = jit::isolate_names(dialect.marks_functions ? with_device_functions(user.code()) : user.code(), ours);
  }
  return {formula.file ? file : jit::kernel_name(recipe.fields.pack(), recipe.definitions.hash),
          fmt::format("#define {} 1\n{}{}{}{}{}{}{}", dialect.macro, device.has_fp64 ? "" : "#define WEFT_NO_FP64 1\n",
                      math_names(dialect.overloads_math), jit::packed_text("dialect.h").code, jit::scalar_text().code,
                      user.opaque_types(), users, ours)};
}

}  // namespace weft::device
