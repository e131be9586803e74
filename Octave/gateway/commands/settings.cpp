// Starting, stopping and controlling the engine.
#include "../call.hpp"
#include "../format.hpp"
#include "../operators.hpp"

namespace gateway {
namespace {

bool started = false;
int first_threads = 1;

void set_global(int field, int value) { check(GrB_Global_set_INT32(GrB_GLOBAL, value, field)); }

int get_global(int field) {
  int32_t value = 0;
  check(GrB_Global_get_INT32(GrB_GLOBAL, &value, field));
  return value;
}

void reset(Call&) {
  set_global(GxB_FORMAT, GxB_BY_COL);
  set_global(GxB_NTHREADS, first_threads);
  set_global(GxB_BURBLE, false);
  check(GxB_Global_Option_set_FP64(GxB_CHUNK, 0));
}

void finalize(Call& call) {
  reset(call);
  forget_operators();
  if (Object::count()) return;
  check(GrB_finalize());
  started = false;
}

// Each setting takes () or (value), and gives the value that is then in force.

int64_t new_value(const Call& call, const string& name, int least, int most) {
  call.allow_at_most(1);
  const int64_t value = to_integer(call.at(0), name.c_str());
  if (value < least || value > most) fail(name + " cannot be " + to_string(value));
  return value;
}

int integer_setting(const Call& call, int field, const string& name, int least, int most) {
  if (call.has(0)) set_global(field, static_cast<int>(new_value(call, name, least, most)));
  return get_global(field);
}

void threads(Call& call) { call.give(number_value(integer_setting(call, GxB_NTHREADS, "threads", 1, 1024))); }
void burble(Call& call) { call.give(logical_value(integer_setting(call, GxB_BURBLE, "burble", 0, INT32_MAX))); }
void jit(Call& call) { call.give(number_value(integer_setting(call, GxB_JIT_C_CONTROL, "jit", 0, GxB_JIT_ON))); }

void chunk(Call& call) {
  if (call.has(0)) {
    check(GxB_Global_Option_set_FP64(GxB_CHUNK, static_cast<double>(new_value(call, "chunk", 1, INT32_MAX))));
  }
  double value = 0;
  check(GxB_Global_Option_get_FP64(GxB_CHUNK, &value));
  call.give(number_value(value));
}

void cache(Call& call) {
  if (call.has(0)) check(GxB_Global_Option_set_CHAR(GxB_JIT_CACHE_PATH, call.text(0).c_str()));
  const char* path = nullptr;
  check(GxB_Global_Option_get_CHAR(GxB_JIT_CACHE_PATH, &path));
  call.give(text_value(path));
}

void orientation(Call& call) {
  if (call.has(0)) {
    const Format wanted = Format::parse(call.text(0)).value_or(Format());
    if (wanted.sparsity || !wanted.is_given()) {
      fail("the default format is 'by row' or 'by col', not '" + call.text(0) + "'");
    }
    set_global(GxB_FORMAT, wanted.orientation);
  }
  call.give(text_value(orientation_name(get_global(GxB_FORMAT))));
}

}  // namespace

void start_engine() {
  if (started) return;
  check(GrB_init(GrB_NONBLOCKING));
  started = true;
  first_threads = get_global(GxB_NTHREADS);
  set_global(GxB_FORMAT, GxB_BY_COL);
  set_global(GxB_PRINT_1BASED, true);
  check(GxB_Global_Option_set_FUNCTION(GxB_PRINTF, reinterpret_cast<void*>(&host::print)));
}

Commands setting_commands() {
  return {{"reset", reset}, {"finalize", finalize}, {"threads", threads}, {"burble", burble},
          {"jit", jit},     {"chunk", chunk},       {"cache", cache},     {"orientation", orientation}};
}

}  // namespace gateway
