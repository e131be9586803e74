// Contexts: each thread runs under the one that it has engaged, or else under the world's.
#include "api/control.hpp"
#include "device/settings.hpp"

using namespace weft;

static constinit GB_Context_opaque world = {{.symbol = "GxB_CONTEXT_WORLD"}};
static constinit GB_Global_opaque global;

constinit GxB_Context GxB_CONTEXT_WORLD = &world;
constinit const GrB_Global GrB_GLOBAL = &global;

void weft::reset_world() {
  global = {};
  world.gpu_ids = {};
  world_context = &world.context;
  reset_settings();
}

static void new_context(GxB_Context* handle, int arena) {
  Context& context = new_control(handle, arena).context;
  context = {.threads = world.context.threads, .chunk = world.context.chunk, .gpu_id = world.context.gpu_id};
  (*handle)->gpu_ids = world.gpu_ids;
  device::ask(context, world.context.gpus > 0);
}

extern "C" {

GrB_Info GxB_Context_new(GxB_Context* context) {
  return guard(__func__, [&] { new_context(context, default_arenas().header); });
}

GrB_Info GxB_Context_new_arena(GxB_Context* context, int header_arena) {
  return guard(__func__, [&] { new_context(context, header_arena); });
}

GrB_Info GxB_Context_free(GxB_Context* context) {
  if (context && *context && engaged_context() == &(*context)->context) engaged_context() = nullptr;
  if (context && error_log(*context)) device::ask((*context)->context, false);
  return free_control(context);
}

GrB_Info GxB_Context_engage(GxB_Context context) {
  return guard(__func__, [&] {
    contexts_are_used = true;
    engaged_context() = &live(context, "context") == &world ? nullptr : &context->context;
  });
}

GrB_Info GxB_Context_disengage(GxB_Context context) {
  return guard(__func__, [&] {
    const bool names_one = optional(context, "context") && context != &world;
    if (names_one && engaged_context() && engaged_context() != &context->context) {
      fail(GrB_INVALID_VALUE, "this thread has engaged a different context");
    }
    engaged_context() = nullptr;
  });
}

GrB_Info GxB_Context_wait(GxB_Context context, int /*waitmode*/) {
  return guard(__func__, [&] { live(context, "context"); });
}

GrB_Info GxB_Context_error(const char** error, GxB_Context context) {
  return guard(__func__, [&] { required(error, "error") = error_text(context); });
}

}  // extern "C"
