// Weft's functions for looking at kernels, the cache and devices.
#include "api/boundary.hpp"
#include "base/thread_text.hpp"
#include "device/settings.hpp"
#include "jit/inspect.hpp"
#include "weft.h"

using namespace weft;

namespace {

constinit ThreadText inspected, devices;

}  // namespace

GrB_Info Weft_kernel_source(const char** text, const char* key) {
  return guard(__func__, [&] { required(text, "text") = inspected.keep(jit::kernel_source(&required(key, "key"))); });
}

GrB_Info Weft_kernel_explain(const char** text, const char* key) {
  return guard(__func__, [&] { required(text, "text") = inspected.keep(jit::explain_kernel(&required(key, "key"))); });
}

GrB_Info Weft_jit_doctor(const char** text, bool* healthy) {
  return guard(__func__, [&] {
    required(text, "text");
    required(healthy, "healthy");
    const jit::Checkup checkup = jit::doctor();
    *text = inspected.keep(checkup.report);
    *healthy = checkup.healthy;
  });
}

GrB_Info Weft_cache_list(void (*visit)(const Weft_CachedKernel* kernel, void* context), void* context) {
  return guard(__func__, [&] {
    required(visit, "visit");
    for (const jit::CacheFile& file : jit::cached_kernels()) {
      const Weft_CachedKernel kernel = {.name = file.kernel.c_str(),
                                        .path = file.path.c_str(),
                                        .bytes = static_cast<uint64_t>(file.bytes),
                                        .last_used = file.last_used};
      visit(&kernel, context);
    }
  });
}

GrB_Info Weft_cache_clear(uint64_t* count) {
  return guard(__func__, [&] {
    const uint64_t cleared = jit::clear_cache();
    if (count) *count = cleared;
  });
}

GrB_Info Weft_kernels_export(uint64_t* count, const char* folder) {
  return guard(__func__, [&] {
    const uint64_t written = jit::export_kernels(&required(folder, "folder"));
    if (count) *count = written;
  });
}

GrB_Info Weft_device_list(const char** text) {
  return guard(__func__, [&] { required(text, "text") = devices.keep(device::listing()); });
}

GrB_Info Weft_device_counts(Weft_DeviceCounts* counts) {
  return guard(__func__, [&] { required(counts, "counts") = device::counts(); });
}

GrB_Info Weft_device_precompile(uint64_t* count, const char* architecture) {
  return guard(__func__, [&] {
    const uint64_t built = device::precompile(&required(architecture, "architecture"));
    if (count) *count = built;
  });
}
