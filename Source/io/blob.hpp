// A matrix as one block of bytes, in the format that SuiteSparse:GraphBLAS reads and writes.
#pragma once

#include <string_view>

#include "io/blob_codec.hpp"
#include "io/blob_header.hpp"
#include "storage/object.hpp"

namespace weft::blob {

struct Format {
  int version = 0;      // of SuiteSparse:GraphBLAS, as in GxB_IMPLEMENTATION
  int compression = 0;  // GxB_COMPRESSION
};

// Compresses on construction, so that the exact size is known before the blob has a place.
class Writer {
 public:
  Writer(const Object& object, Format format);
  // At least size(), whatever the compression.
  static size_t bound(const Object& object, int version);

  size_t size() const { return header_.total; }
  void write(void* blob) const;

 private:
  const Object& object_;
  Header header_ = {};
  PerArray<Compressed> arrays_;
};

// Trusts nothing: a blob that is not a valid matrix is GrB_INVALID_OBJECT. Construction checks all that can be checked
// without expanding the arrays, and allocates nothing.
class Reader {
 public:
  Reader(const void* blob, size_t size);

  const Header& header() const { return header_; }
  TypeCode type_code() const { return static_cast<TypeCode>(header_.type); }
  std::string_view type_c_name() const { return type_c_name_; }
  std::string_view type_name() const { return type_name_; }
  std::string_view name() const { return name_; }
  FormControls controls() const;
  int64_t expanded_bytes() const;

  // `type` may be null if the blob's is built in. Throws GrB_DOMAIN_MISMATCH if it is not the blob's.
  ObjectPtr read(const Type* type, Arenas arenas) const;

 private:
  Matrix shape(const Type* type) const;
  void check_header() const;
  const Type* matching(const Type* type) const;

  Header header_ = {};
  PerArray<Packed> arrays_;
  std::string_view type_c_name_, type_name_, name_;
};

}  // namespace weft::blob
