// What each back end provides. Their libraries are opened at run time, so none is needed to build or run.
#pragma once

#include <dlfcn.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "device/source.hpp"

namespace weft::device {

using Address = void*;  // of a whole block of device memory

// Part of one, which is how a shader is given an array. It starts at a multiple of kSpanAlignment.
struct Span {
  Address block;
  size_t offset, bytes;
};
constexpr size_t kSpanAlignment = 256;

// A kernel's argument: the address of a value, and its size.
struct Argument {
  const void* value;
  size_t size;
  bool is_span;
};

class Program {
 public:
  virtual ~Program() = default;
  virtual void launch(const char* kernel, uint32_t groups, uint32_t group_size,
                      std::span<const Argument> arguments) = 0;
};

// One device. Work is done in the order given, and any failure throws Decline. download and release may be called by
// any thread at any time; the rest by one thread at a time, after open.
class Backend {
 public:
  virtual ~Backend() = default;
  virtual void open() = 0;

  virtual Address allocate(size_t bytes) = 0;  // null if there is no room
  virtual void release(Address block) noexcept = 0;
  virtual void upload(Address to, const void* from, size_t bytes) = 0;
  virtual void download(void* to, Address from, size_t offset, size_t bytes) = 0;
  virtual void fill(Address to, uint8_t byte, size_t bytes) = 0;
  virtual void finish() = 0;

  // In this back end's dialect.
  virtual Source source_of(const Formula& formula, const jit::Recipe& recipe, const Geometry& geometry) const = 0;
  // Why it can build nothing that is not in the cache already; or empty.
  virtual std::string obstacle() const { return ""; }
  // Null unless the cache has it.
  virtual std::unique_ptr<Program> load(const Source& source) = 0;
  // Also puts it in the cache.
  virtual std::unique_ptr<Program> build(const Source& source) = 0;

  std::string name, driver;
  uint64_t memory = kUnknownMemory;
  Capabilities capabilities;

  static constexpr uint64_t kUnknownMemory = UINT64_MAX;
};

struct Found {
  std::vector<std::unique_ptr<Backend>> devices;
  std::vector<std::string> unfit;  // each device that cannot be used, and why
  std::string problem;             // why there are none at all
};

Found find_cuda();
Found find_opencl();
Found find_opengl();

struct BackendKind {
  const char* name;
  Found (*find)();
};
// The first is the one that is meant if none is named.
constexpr BackendKind kBackends[] = {{"cuda", find_cuda}, {"opencl", find_opencl}, {"opengl", find_opengl}};

// Puts the binary for an architecture such as 90 in the cache.
void precompile_cuda(const Source& source, int architecture);

// A library that stays open for good, and the first thing that it was found to lack.
class Library {
 public:
  explicit Library(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      if ((handle_ = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL))) return;
    }
    problem = "cannot open " + names[0];
  }

  template <class Function>
  void find(Function*& function, const char* symbol) {
    function = handle_ ? reinterpret_cast<Function*>(dlsym(handle_, symbol)) : nullptr;
    if (!function && problem.empty()) problem = std::string("the library has no ") + symbol;
  }

  std::string problem;

 private:
  void* handle_ = nullptr;
};

// For a list of X(symbol, result, parameters...), within a struct that has a Library called `library`.
#define WEFT_DECLARE_SYMBOL(symbol, result, ...) result (*symbol)(__VA_ARGS__) = nullptr;
#define WEFT_FIND_SYMBOL(symbol, ...) library.find(symbol, #symbol);

}  // namespace weft::device
