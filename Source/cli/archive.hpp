// Archives and compressed files, by libarchive: tar and zip, and bzip2, xz and zstd. The library reads plain gzip
// itself.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "source.hpp"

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
