// The bytes that a command reads.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

// A file by its name, or all of a pipe, which can be read only once.
class Source {
 public:
  explicit Source(std::string name);
  // What was inside `packed`.
  Source(const Source& packed, std::string bytes)
      : name_(packed.name_), bytes_(std::move(bytes)), size_(packed.size_) {}

  const std::string& name() const { return name_; }
  bool is_in_memory() const { return bytes_.has_value(); }
  std::string_view bytes() const { return bytes_ ? std::string_view(*bytes_) : std::string_view(); }
  // As it is stored.
  uint64_t size() const { return size_; }

  // Refuses if so many of the stored bytes have expanded past the limit.
  void require_within_limit(uint64_t stored, uint64_t expanded) const;
  // By zlib, since libarchive does not verify gzip's checksum.
  std::string gunzipped() const;

 private:
  std::string name_;
  std::optional<std::string> bytes_;
  uint64_t size_ = 0;
};
