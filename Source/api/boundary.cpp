#include "api/boundary.hpp"

#include <new>
#include <stdexcept>

#include "api/identity.hpp"
#include "base/allocator.hpp"
#include "base/thread_text.hpp"
#include "base/trace.hpp"
#include "base/workspace.hpp"

namespace weft {
namespace {

constinit ThreadText last_message;
thread_local const char* last_text = "";  // that, unless there was no memory for it

GrB_Info report(GrB_Info code, const char* function, const char* cause, std::string* log) noexcept {
  try {
    last_text = last_message.keep(std::string(function).append(": ").append(cause));
    if (log) *log = last_text;
  } catch (const std::bad_alloc&) {
    last_text = "out of memory";
  }
  return code == GxB_JIT_ERROR ? static_cast<GrB_Info>(identity().jit_error) : code;
}

}  // namespace

GrB_Info run_call(const char* function, std::string* log, FunctionRef<GrB_Info()> body) noexcept {
  if (lifecycle.load(std::memory_order_relaxed) != Lifecycle::running) {
    return report(GrB_PANIC, function, "GrB_init has not been called, or GrB_finalize has", nullptr);
  }
  if (log) log->clear();
  // A user's operator may call back into the API.
  struct Scope {
    const char*& operation;
    const char* outer;
    ~Scope() { operation = outer; }
  };
  const char*& operation = current_operation();
  const Scope scope{operation, std::exchange(operation, function)};
  try {
    if (!observing()) return body();
    const CallTrace call_trace(function);
    return body();
  } catch (const Error& error) {
    return report(error.code(), function, error.what(), log);
  } catch (const std::bad_alloc&) {
    release_kept_memory();  // so that another try may succeed
    return report(GrB_OUT_OF_MEMORY, function, "out of memory", log);
  } catch (const std::length_error&) {
    return report(GrB_OUT_OF_MEMORY, function, "an array would be too large", log);
  } catch (const std::exception& error) {
    return report(GrB_PANIC, function, error.what(), log);
  } catch (...) {
    return report(GrB_PANIC, function, "a function of the user's has thrown an exception", log);
  }
}

const char* last_error() { return last_text; }

Object& writable(Object* output, const char* parameter) {
  Object& object = live(output, parameter);
  if (object.has_lent_arrays()) fail(GxB_OUTPUT_IS_READONLY, "{} holds read-only arrays", parameter);
  return object;
}

Arenas checked_arenas(int header, int data) {
  for (const int arena : {header, data}) {
    if (arena < 0 || arena >= kArenas || !allocator(arena).malloc)
      fail(GrB_INVALID_VALUE, "arena {} is not set up", arena);
  }
  return {header, data};
}

}  // namespace weft
