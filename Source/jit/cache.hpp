// The disk cache: FOLDER/BUCKET/NAME-BUILD-COMPILER.so, where BUILD is a hash of the source, the flags and the CPU's
// features. An entry is a shared object followed by its compressed source and a checksum. Entries are published by
// rename, so processes need no locks. A device's entries end in .gpu, and hold PTX or a binary for it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "jit/compiler.hpp"
#include "jit/source.hpp"

namespace weft::jit {

// WEFT_CACHE, else GRAPHBLAS_CACHE_PATH, else the XDG cache folder.
std::string default_cache();

constexpr std::string_view kHostSuffix = ".so", kDeviceSuffix = ".gpu";

// All that an entry's name is made of.
struct Label {
  std::string name;
  uint64_t version;  // a hash of the source
  uint64_t options_hash, compiler_hash;
  std::string_view suffix = kDeviceSuffix;
};

inline Label label_of(const Toolchain& toolchain, const Unit& unit) {
  return {.name = unit.name,
          .version = unit.version,
          .options_hash = toolchain.options_hash,
          .compiler_hash = toolchain.compiler_hash,
          .suffix = kHostSuffix};
}

struct CacheEntry {
  std::string path;
  std::string object;  // the bytes that were checked
  std::string packed_source;
  std::string headers;  // see jit/headers.hpp

  std::string source() const;
};

// Nothing for a file that is damaged or that another user could have written.
std::optional<CacheEntry> read_entry(const std::string& path);
// Searches the cache, then the prebuilt one, for an entry whose headers have not changed. With `any_compiler` it takes
// what another compiler built.
std::optional<CacheEntry> find_entry(const Config& config, const Label& label, bool any_compiler);
// Returns the new entry's path, or nothing if it could not be written. Evicts entries to stay within the limit.
std::optional<std::string> publish(const Config& config, const Label& label, std::string_view object,
                                   std::string_view source, std::string_view headers = "");

// The generic time that earlier processes spent for want of a unit, so that short runs add up to a compile.
double saved_generic_time(const Config& config, uint64_t version);
void save_generic_time(const Config& config, uint64_t version, double seconds);

struct CacheFile {
  std::string path;
  std::string kernel;  // its name; empty for a file that is not an entry
  int64_t bytes = 0;
  double last_used = 0;  // seconds since 1970
};

// The files of ours in a cache, least recently used first. The folder may hold others, which are never touched.
std::vector<CacheFile> cache_files(const std::string& folder);

// Why users' texts did not compile, for the doctor in another process. Each file holds one message.
void save_text_failure(const Config& config, uint64_t text_hash, const std::string& message);
void forget_text_failure(const Config& config, uint64_t text_hash);
std::vector<CacheFile> text_failures(const std::string& folder);

}  // namespace weft::jit
