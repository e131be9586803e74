// A file that all ranks open, on a file system that they share. Each reads or writes ranges of its own.
#pragma once

#include "call.hpp"

namespace weft::mpi {

class SharedFile {
 public:
  // Local. Throws GrB_INVALID_VALUE with the name and the cause, as every member does.
  SharedFile(const std::string& path, int flags, std::string shown_as);
  SharedFile(const SharedFile&) = delete;
  SharedFile& operator=(const SharedFile&) = delete;
  ~SharedFile();

  uint64_t size() const;
  void read(void* to, uint64_t offset, size_t bytes) const;
  void write(const void* from, uint64_t offset, size_t bytes) const;
  void append(std::string_view bytes) const;
  void flush() const;

 private:
  [[noreturn]] void refuse(const char* verb) const;

  std::string name_;
  int descriptor_;
};

// Collective. Calls fill(file) on each rank. The file then appears whole under `path`; after a failure, what was there
// stays. It ends with an agreement.
void write_together(Call& call, const std::string& path, const std::function<void(const SharedFile&)>& fill);
// Collective. The same, for a file that is each rank's pieces in the order of the ranks. The path may also be a pipe or
// a device, which the first rank writes to.
void write_in_turn(Call& call, const std::string& path, std::span<const std::string> pieces);

}  // namespace weft::mpi
