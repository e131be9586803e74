// An entry's bytes are the object, its source compressed with zstd, its list of headers, and a Footer. Its date is that
// of its last use, which orders eviction. cache.hpp says how entries are named.
#include "jit/cache.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>

#include "jit/files.hpp"
#include "jit/headers.hpp"

namespace weft::jit {
namespace {

// Of a file that holds a missing unit's generic time, in microseconds.
constexpr std::string_view kGenericTimeSuffix = ".heat";
// Of one that says why a user's text did not compile.
constexpr std::string_view kFailureSuffix = ".failed";
constexpr double kMicrosecond = 1e-6;
constexpr uint64_t kBuckets = 256;  // each is named by two hex digits
constexpr int kZstdLevel = 1;

struct Footer {
  uint64_t headers_size;
  uint64_t object_size;
  uint64_t checksum;  // of all that precedes it
};

uint64_t checksum_of(std::string_view file) { return XXH3_64bits(file.data(), file.size() - sizeof(uint64_t)); }

std::string bucket_of(const std::string& cache, uint64_t version) {
  return fmt::format("{}/{:02x}", cache, version % kBuckets);
}

bool is_bucket(std::string_view name) {
  return name.size() == 2 && name.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

// An entry's name, up to the compiler.
std::string stem_of(const Label& label) {
  return fmt::format("{}-{:016x}-", label.name,
                     XXH3_64bits_withSeed(&label.version, sizeof(label.version), label.options_hash));
}

std::string entry_name(const Label& label) {
  return fmt::format("{}{:08x}{}", stem_of(label), static_cast<uint32_t>(label.compiler_hash), label.suffix);
}

// Empty unless the name has the shape of an entry's.
std::string kernel_in(const std::string& name) {
  const std::string_view suffix = name.ends_with(kDeviceSuffix) ? kDeviceSuffix : kHostSuffix;
  const size_t tail = std::string_view("-0123456789abcdef-01234567").size() + suffix.size();
  const bool is_entry = name.size() > tail && name.ends_with(suffix) && name.find('-') == name.size() - tail;
  return is_entry ? name.substr(0, name.size() - tail) : "";
}

std::string note_path(const Config& config, uint64_t hash, std::string_view suffix) {
  return fmt::format("{}/{:016x}{}", bucket_of(config.cache, hash), hash, suffix);
}

std::string generic_time_path(const Config& config, uint64_t version) {
  return note_path(config, version, kGenericTimeSuffix);
}

bool prepare_bucket(const std::string& cache, uint64_t version) {
  return !cache.empty() && make_folders(cache) && is_trusted(cache) && make_folders(bucket_of(cache, version)) &&
         is_trusted(bucket_of(cache, version));
}

// Listing a large cache is slow, so it is done on the first write and then only when this process may have filled it.
void evict(const Config& config, int64_t added_bytes) {
  constexpr double kAbandonedSeconds = 3600;
  constexpr int64_t kKibibyte = 1024;
  static std::atomic<uint32_t> listed_epoch = 0;
  static std::atomic<int64_t> used = 0;
  const int64_t limit = config.cache_limit_kib * kKibibyte;
  if (listed_epoch.exchange(state.epoch) == state.epoch && (used += added_bytes) <= limit) return;

  const std::vector<CacheFile> files = cache_files(config.cache);
  int64_t total = 0;
  for (const CacheFile& file : files) total += file.bytes;
  for (const CacheFile& file : files) {
    const bool temporary = file.path.compare(file.path.rfind('/') + 1, kTemporaryPrefix.size(), kTemporaryPrefix) == 0;
    if (temporary ? file.last_used + kAbandonedSeconds < wall_time() : total > limit) {
      remove_tree(file.path);
      total -= file.bytes;
    }
  }
  used = total;
}

}  // namespace

std::string default_cache() {
  constexpr std::pair<const char*, const char*> kPlaces[] = {
      {"WEFT_CACHE", ""}, {"GRAPHBLAS_CACHE_PATH", ""}, {"XDG_CACHE_HOME", "/weft"}, {"HOME", "/.cache/weft"}};
  for (const auto& [variable, below] : kPlaces) {
    if (const char* folder = std::getenv(variable); folder && *folder) return std::string(folder) + below;
  }
  return fmt::format("/tmp/weft-cache-{}", geteuid());
}

std::string CacheEntry::source() const {
  std::string text(ZSTD_getFrameContentSize(packed_source.data(), packed_source.size()), '\0');
  const size_t size = ZSTD_decompress(text.data(), text.size(), packed_source.data(), packed_source.size());
  return ZSTD_isError(size) ? "" : text;
}

std::optional<CacheEntry> read_entry(const std::string& path) {
  const std::string bucket = parent_of(path);
  if (!is_trusted(path) || !is_trusted(bucket) || !is_trusted(parent_of(bucket))) return std::nullopt;
  const std::string file = read_file(path).value_or("");
  Footer footer{};
  if (file.size() < sizeof(footer)) return std::nullopt;
  const size_t payload = file.size() - sizeof(footer);
  std::memcpy(&footer, &file[payload], sizeof(footer));
  if (footer.checksum != checksum_of(file) || footer.headers_size > payload) return std::nullopt;
  const size_t source_end = payload - footer.headers_size;
  if (footer.object_size > source_end) return std::nullopt;
  return CacheEntry{.path = path,
                    .object = file.substr(0, footer.object_size),
                    .packed_source = file.substr(footer.object_size, source_end - footer.object_size),
                    .headers = file.substr(source_end, footer.headers_size)};
}

std::optional<CacheEntry> find_entry(const Config& config, const Label& label, bool any_compiler) {
  for (const std::string* cache : {&config.cache, &config.prebuilt_cache}) {
    if (cache->empty()) continue;
    const bool prebuilt = cache == &config.prebuilt_cache;
    const std::string bucket = bucket_of(*cache, label.version);
    const std::string stem = stem_of(label);
    Words names = any_compiler || prebuilt ? names_in(bucket) : Words{};
    names.insert(names.begin(), entry_name(label));
    for (const std::string& name : names) {
      auto entry = name.starts_with(stem) ? read_entry(fmt::format("{}/{}", bucket, name)) : std::nullopt;
      if (!entry || !are_current(entry->headers, any_compiler || prebuilt ? Missing::is_fine : Missing::is_stale))
        continue;
      if (!prebuilt) utimensat(AT_FDCWD, entry->path.c_str(), nullptr, 0);  // the date is that of the last use
      return entry;
    }
  }
  return std::nullopt;
}

std::optional<std::string> publish(const Config& config, const Label& label, std::string_view object,
                                   std::string_view source, std::string_view headers) {
  if (!prepare_bucket(config.cache, label.version)) return std::nullopt;
  std::string file(object);
  file.resize(object.size() + ZSTD_compressBound(source.size()));
  const size_t packed =
      ZSTD_compress(&file[object.size()], file.size() - object.size(), source.data(), source.size(), kZstdLevel);
  if (ZSTD_isError(packed)) return std::nullopt;
  file.resize(object.size() + packed);
  Footer footer = {.headers_size = headers.size(), .object_size = object.size()};
  file.append(headers).append(sizeof(footer), '\0');
  char* end = &file[file.size() - sizeof(footer)];
  std::memcpy(end, &footer, sizeof(footer));
  footer.checksum = checksum_of(file);
  std::memcpy(end, &footer, sizeof(footer));

  std::string path = fmt::format("{}/{}", bucket_of(config.cache, label.version), entry_name(label));
  if (!replace_file(path, file)) return std::nullopt;
  unlink(generic_time_path(config, label.version).c_str());
  evict(config, static_cast<int64_t>(file.size()));
  return path;
}

double saved_generic_time(const Config& config, uint64_t version) {
  const std::string text = read_file(generic_time_path(config, version)).value_or("");
  uint32_t microseconds = 0;
  std::from_chars(text.data(), text.data() + text.size(), microseconds);
  return microseconds * kMicrosecond;
}

void save_generic_time(const Config& config, uint64_t version, double seconds) {
  if (!prepare_bucket(config.cache, version)) return;
  const double total = std::min(saved_generic_time(config, version) + seconds, UINT32_MAX * kMicrosecond);
  replace_file(generic_time_path(config, version), fmt::format("{}\n", static_cast<int64_t>(total / kMicrosecond)));
}

void save_text_failure(const Config& config, uint64_t text_hash, const std::string& message) {
  if (!prepare_bucket(config.cache, text_hash)) return;
  if (replace_file(note_path(config, text_hash, kFailureSuffix), message)) evict(config, std::ssize(message));
}

void forget_text_failure(const Config& config, uint64_t text_hash) {
  if (!config.cache.empty()) unlink(note_path(config, text_hash, kFailureSuffix).c_str());
}

std::vector<CacheFile> text_failures(const std::string& folder) {
  std::vector<CacheFile> files = cache_files(folder);
  std::erase_if(files,
                [](const CacheFile& file) { return !file.path.ends_with(kFailureSuffix) || !is_trusted(file.path); });
  return files;
}

std::vector<CacheFile> cache_files(const std::string& folder) {
  std::vector<CacheFile> files;
  const auto add = [&](const std::string& path, std::string kernel) {
    struct stat status {};
    if (lstat(path.c_str(), &status) != 0) return;
    files.push_back(
        {.path = path, .kernel = std::move(kernel), .bytes = status.st_size, .last_used = seconds_of(status.st_mtim)});
  };
  for (const std::string& bucket : names_in(folder)) {
    const std::string path = fmt::format("{}/{}", folder, bucket);
    if (bucket.starts_with(kTemporaryPrefix)) add(path, "");
    for (const std::string& name : is_bucket(bucket) ? names_in(path) : Words{}) {
      std::string kernel = kernel_in(name);
      if (!kernel.empty() || name.ends_with(kGenericTimeSuffix) || name.ends_with(kFailureSuffix) ||
          name.starts_with(kTemporaryPrefix)) {
        add(fmt::format("{}/{}", path, name), std::move(kernel));
      }
    }
  }
  std::sort(files.begin(), files.end(), [](const auto& a, const auto& b) { return a.last_used < b.last_used; });
  return files;
}

}  // namespace weft::jit
