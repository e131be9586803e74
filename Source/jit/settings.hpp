// What the C API sees of the JIT: its life cycle, its settings and its counters.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "algebra/algebra.hpp"
#include "weft.h"

namespace weft::jit {

// The value of an environment variable: a position in `names`, or a number of at least `least`. A bad value is
// reported and ignored, since init has nobody to return a message to.
int from_environment(const char* variable, int fallback, int least, std::span<const char* const> names = {});

// At init: settings take their defaults from the environment, and the counters start from zero.
void start();
// At finalize: ends background compiles and unloads the kernels. start() may follow.
void stop() noexcept;

// Settings go by their field numbers on GrB_GLOBAL.
//   numbers: GxB_JIT_C_CONTROL, GxB_JIT_USE_CMAKE, Weft_COMPILE, Weft_JIT_STRICT, Weft_JIT_TIMEOUT, Weft_CACHE_LIMIT
//   texts:   GxB_JIT_C_{COMPILER_NAME, COMPILER_FLAGS, LINKER_FLAGS, LIBRARIES, CMAKE_LIBS, PREFACE},
//            GxB_JIT_{CUDA_PREFACE, ERROR_LOG, CACHE_PATH}, Weft_CACHE_PREBUILT
bool is_number_setting(int field);
bool is_text_setting(int field);
int number_setting(int field);
// Throws GrB_INVALID_VALUE for a value out of range, except that the control state is clamped.
void set_number_setting(int field, int value);
// Never null. It stays valid until the next init.
const char* text_setting(int field);
void set_text_setting(int field, std::string_view value);

// Called when the user gives a text. If a header has been edited since a kernel that includes it was loaded, kernels
// with text are looked for again.
void notice_edited_headers();

Weft_Launches launches();

// For objects that come as text alone. Both compile and wait, and throw GxB_JIT_ERROR with the compiler's message, or
// GrB_NOT_IMPLEMENTED when the control state forbids compiling and the cache has nothing. The object's `user` must
// have its C name, definition and hash.

// The function that an operator's definition describes. It stays loaded as long as the operator, whatever the control
// state.
weft_function compile_function(Operator& op);
// The sizeof a type's typedef.
size_t compile_size(const Type& type);
// Unloads those that no operator uses.
void forget_functions() noexcept;

}  // namespace weft::jit
