// One operation on a device: its arrays, its launches, and its line in the trace.
#pragma once

#include <type_traits>

#include "base/buffer.hpp"
#include "base/function_ref.hpp"
#include "device/device.hpp"

namespace weft::device {

// One launch's arguments, in the order of the kernel's parameters.
class Arguments {
 public:
  // Every number is a uint32_t, and an empty block is a null pointer.
  void add(int64_t number) { add_bytes(static_cast<uint32_t>(number)); }
  void add(const Block& block) { add_bytes(block ? block->address : nullptr); }
  void add(const Span& span) { append(&span, sizeof span, /*is_span=*/true); }
  template <class T>
  requires requires(const T& item, Arguments& list) { item.add_to(list); }
  void add(const T& item) { item.add_to(*this); }

  template <class T>
  void add_bytes(const T& value) {
    append(&value, sizeof(value), /*is_span=*/false);
  }
  std::span<const Argument> all() const { return {list_, count_}; }

 private:
  void append(const void* value, size_t size, bool is_span);

  static constexpr size_t kMostArguments = 40, kMostBytes = 512, kAlignment = 8;
  Argument list_[kMostArguments];
  alignas(kAlignment) char bytes_[kMostBytes];
  size_t count_ = 0, used_ = 0;
};

// The kernels of one template.
struct Kernels : Geometry {
  template <class... Items>
  void launch(const char* kernel, int64_t groups, const Items&... items) const {
    Arguments arguments;
    (arguments.add(items), ...);
    if (groups > 0) program->launch(kernel, static_cast<uint32_t>(groups), group, arguments.all());
  }
  // The groups that it takes to give each of `count` items a thread, or a place in a tile.
  int64_t for_each(int64_t count) const { return divide_up(count, group); }
  int64_t for_tiles(int64_t count) const { return divide_up(count, group * kTileItems); }

  Program* program;
};

struct Work {
  // Moving data costs more than one pass over it does on the CPU. So for such a call it matters where its inputs are.
  enum class Inputs { anywhere, on_host, on_device };

  Work(int64_t size, Inputs where = Inputs::anywhere) : amount(size), inputs(where) {}

  int64_t amount;  // entries or products
  Inputs inputs;
};

// Whether this thread's context names a device that has only shaders.
bool runs_shaders();

class Session {
 public:
  // Runs `body` if this thread's context asks for a device and the work is enough. False if it did not, or if it threw
  // Decline; the trace then says why. A body that runs out of memory may be run again.
  static bool attempt(const char* method, Work work, FunctionRef<void(Session&)> body);

  // From the table, the cache or the compiler, as far as the control state allows. It waits for a compile.
  // The first is for the templates of kernels/device, and the second for those of kernels/shaders.
  Kernels kernels(const Formula& formula);
  Kernels shader(const Formula& formula);
  size_t largest_span() const { return device_.backend->capabilities.largest_span; }
  void set_method(const char* method) { method_ = method; }

  Block allocate(int64_t count, size_t item_size) { return device_.allocate(count * item_size); }
  Block filled(int64_t count, size_t item_size, uint8_t byte = 0);
  void fill(const Block& block, size_t bytes, uint8_t byte);
  Block upload(const void* data, size_t bytes);
  void download(void* to, const Block& from, size_t offset, size_t bytes);
  // Item k of an array of uint32_t.
  int64_t read(const Block& block, int64_t k);

  // The first `count` items of a buffer, which stay on the device until the host changes or frees it. With `narrow`
  // they are 64-bit indices, and become 32-bit ones.
  Block mirror(const Buffer& buffer, int64_t count, size_t item_size, bool narrow = false);
  // What `make` gives for two blocks and a number. The first block keeps it, until it is asked for something else.
  Derived remembered(const Block& block, const Block& partner, uint64_t number, FunctionRef<Derived()> make);
  // A buffer that stays on the device until the host reads it.
  static Buffer publish(const Block& block, size_t bytes);

 private:
  Session(Device& device, const char* method) : device_(device), method_(method) {}
  void run(FunctionRef<void(Session&)> body);
  Kernels program_for(const Formula& formula);
  std::unique_ptr<Program> obtain(const Source& source);

  Device& device_;
  // For the trace.
  const char* method_;
  std::string kernel_;
  jit::Origin origin_ = jit::Origin::memory;
  uint64_t uploaded_ = 0;
};

}  // namespace weft::device
