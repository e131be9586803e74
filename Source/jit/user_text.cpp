#include "jit/user_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "jit/words.hpp"

namespace weft::jit {

std::string user_headers(bool with_library) {
  constexpr const char* kLibrary = R"(#include <complex.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
)";
  constexpr const char* kGraphBLAS = R"(typedef uint64_t GrB_Index;
typedef float _Complex GxB_FC32_t;
typedef double _Complex GxB_FC64_t;
#define GxB_CMPLXF(re, im) __builtin_complex((float)(re), (float)(im))
#define GxB_CMPLX(re, im) __builtin_complex((double)(re), (double)(im))
#define GrB_INDEX_MAX ((GrB_Index)(1ULL << 60) - 1)
)";
  return std::string(with_library ? kLibrary : "") + kGraphBLAS;
}

std::string_view parameters(weft_signature signature) {
  constexpr std::string_view kLists[] = {
      "void* weft_to, const void* weft_1", "void* weft_to, const void* weft_1, const void* weft_2",
      "void* weft_to, const void* weft_1, uint64_t weft_i1, uint64_t weft_j1, const void* weft_2",
      "void* weft_to, const void* weft_1, uint64_t weft_i1, uint64_t weft_j1, const void* weft_2, uint64_t weft_i2, "
      "uint64_t weft_j2, const void* weft_theta"};
  return kLists[signature];
}

// The casts let a definition leave out const.
static std::string arguments(weft_signature signature, std::string_view cast) {
  constexpr std::string_view kLists[] = {
      "{0}(weft_to), {0}(weft_1)", "{0}(weft_to), {0}(weft_1), {0}(weft_2)",
      "{0}(weft_to), {0}(weft_1), weft_i1, weft_j1, {0}(weft_2)",
      "{0}(weft_to), {0}(weft_1), weft_i1, weft_j1, {0}(weft_2), weft_i2, weft_j2, {0}(weft_theta)"};
  return fmt::format(fmt::runtime(kLists[signature]), cast);
}

UserText::UserText(std::string_view preface, bool for_device)
    : code_(std::string(preface) + "\n"), uses_library_(may_use_library(preface, "")), for_device_(for_device) {}

// Returns the object's name in this unit, which differs from its C name if another text has taken that.
std::string UserText::define(const UserData& object) {
  bool taken = false;
  for (const Defined& earlier : defined_) {
    const bool same_name = earlier.object->c_name == object.c_name;
    if (earlier.object->definition == object.definition) return same_name ? earlier.name : object.c_name;
    taken |= same_name;
  }
  std::string name = taken ? fmt::format("weft_namesake{}", defined_.size()) : object.c_name;
  if (taken) code_ += fmt::format("#define {} {}\n", object.c_name, name);
  const size_t begin = code_.size();
  code_ += object.definition + "\n\n";
  if (taken) code_ += fmt::format("#undef {}\n", object.c_name);
  uses_library_ |= may_use_library(object.definition, object.c_name);
  defined_.push_back({.object = &object, .name = name, .begin = begin});
  return name;
}

std::vector<std::string> UserText::names() const {
  std::vector<std::string> names;
  for (const Defined& defined : defined_) names.push_back(defined.object->c_name);
  return names;
}

std::string UserText::add_type(const Type& type) {
  const auto same = [&](const Type* other) { return other->size == type.size && other->user->hash == type.user->hash; };
  const auto found = std::find_if(types_.begin(), types_.end(), same);
  std::string name = fmt::format("weft_type{}", found - types_.begin());
  if (found != types_.end()) return name;
  types_.push_back(&type);

  if (!type.user->hash) {
    constexpr size_t kWord = 8;
    const size_t alignment = std::min(type.size & -type.size, kWord);
    opaque_types_ +=
        fmt::format("typedef struct {{ _Alignas({}) char weft_bytes[{}]; }} {};\n", alignment, type.size, name);
    return name;
  }
  // In a struct, because the user's type may be an array, which cannot be assigned.
  const std::string theirs = define(*type.user);
  code_ += fmt::format("typedef struct {{ {} weft_value; }} {};\n", theirs, name);
  if (type.size != 0) {
    code_ += fmt::format("_Static_assert(sizeof({0}) == {1}, \"the type was created with a size of {1}\");\n", theirs,
                         type.size);
  }
  return name;
}

void UserText::add_operator(const Operator& op, std::string_view wrapper) {
  const std::string theirs = define(*op.user);
  const std::string& definition = op.user->definition;
  const auto has_its_text = [&](const Defined& defined) { return defined.object->definition == definition; };
  const size_t begin = std::find_if(defined_.begin(), defined_.end(), has_its_text)->begin;
  operators_.push_back({.op = &op, .begin = begin, .end = begin + definition.size()});
  code_ +=
      fmt::format("static inline __attribute__((__flatten__)) void {}({}) {{\n  {}({});\n}}\n", wrapper,
                  parameters(op.signature), theirs, arguments(op.signature, for_device_ ? "WEFT_POINTER" : "(void*)"));
}

}  // namespace weft::jit
