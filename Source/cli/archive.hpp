// Archives and compressed files, by libarchive: tar and zip, and bzip2, xz and zstd. The library reads plain gzip
// itself.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

// A file by its name, or all of a pipe, which can be read only once.
class Source {
 public:
  explicit Source(std::string name);

  const std::string& name() const { return name_; }
  bool is_in_memory() const { return bytes_.has_value(); }
  std::string_view bytes() const { return bytes_ ? std::string_view(*bytes_) : std::string_view(); }
  uint64_t size() const { return size_; }

 private:
  std::string name_;
  std::optional<std::string> bytes_;
  uint64_t size_ = 0;
};

// Members by their names.
using Members = std::map<std::string, std::string>;

struct Unpacked {
  std::string name;  // for messages, and with the extension of what was inside
  std::string contents;
  std::string note;  // which member was chosen, if there was a choice
  Members arrays;    // in place of all those, for NumPy's .npz

  bool is_npz() const { return !arrays.empty(); }
};

// The member with that name or, if it is empty, the one that holds the graph. Nothing if this is no archive.
std::optional<Unpacked> unpack(const Source& source, const std::string& member);

// A zip file.
std::string zipped(const Members& members);
