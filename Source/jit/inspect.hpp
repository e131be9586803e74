// Seeing the JIT: kernels' sources, the cache's contents, and why compiling does or does not work.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "jit/cache.hpp"

namespace weft::jit {

// `name` is a kernel's name or hex key. Both throw GrB_INVALID_VALUE for any other.
std::string kernel_source(std::string_view name);
std::string explain_kernel(std::string_view name);

// The cache's entries, then the prebuilt cache's.
std::vector<CacheFile> cached_kernels();
// Both return how many kernels.
uint64_t clear_cache();
uint64_t export_kernels(const std::string& folder);

struct Checkup {
  std::string report;
  bool healthy = true;
};

Checkup doctor();

}  // namespace weft::jit
