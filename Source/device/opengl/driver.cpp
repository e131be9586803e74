// The OpenGL back end: compute shaders in a context of Weft's own, which EGL makes without any window. An address is a
// buffer's number.
#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>

#include "device/backend.hpp"
#include "device/opengl/api.hpp"
#include "device/opengl/context_thread.hpp"
#include "device/opengl/shader_text.hpp"
#include "jit/cache.hpp"

namespace weft::device {
namespace {

#define WEFT_DEFINE_CONSTANT(name, theirs, value) constexpr int name = value;
WEFT_OPENGL_CONSTANTS(WEFT_DEFINE_CONSTANT)

constexpr int64_t kArraysNeeded = 12;  // by multiply_dense.glsl

// EGL gives out all functions but the one that does so.
struct Api {
  Api() {
    Library egl({"libEGL.so.1"});
    void* (*address_of)(const char*) = nullptr;
    egl.find(address_of, "eglGetProcAddress");
    if (problem = egl.problem; !problem.empty()) return;
#define WEFT_ASK_FOR(symbol, ...)                                   \
  symbol = reinterpret_cast<decltype(symbol)>(address_of(#symbol)); \
  if (!symbol) problem = "EGL has no " #symbol;
    WEFT_OPENGL_FUNCTIONS(WEFT_ASK_FOR)
    WEFT_EGL_FUNCTIONS(WEFT_ASK_FOR)
  }

  std::string problem;
  WEFT_EGL_FUNCTIONS(WEFT_DECLARE_SYMBOL)
  WEFT_OPENGL_FUNCTIONS(WEFT_DECLARE_SYMBOL)
};

const Api& gl() {
  static const Api& api = *new Api;
  return api;
}

// Runs a job on the context's thread, and throws if OpenGL has found fault with it.
void call(ContextThread& thread, const char* what, FunctionRef<void()> job) {
  thread.run([&] {
    job();
    const unsigned error = gl().glGetError();
    if (error == kOutOfMemory) throw Decline{kDriverIsFull};
    if (error != 0)
      throw Decline{"device-error", fmt::format("OpenGL cannot {}: error {:#x}", what, error), error == kContextLost};
  });
}

unsigned number_of(Address block) { return static_cast<unsigned>(reinterpret_cast<uintptr_t>(block)); }

int64_t limit(unsigned name) {
  int64_t value = 0;
  gl().glGetInteger64v(name, &value);
  return value;
}

std::string as_text(const unsigned char* text) { return text ? reinterpret_cast<const char*>(text) : ""; }

bool has_extension(std::string_view name) {
  for (int64_t k = limit(kExtensionCount); k-- > 0;) {
    if (as_text(gl().glGetStringi(kExtensions, k)) == name) return true;
  }
  return false;
}

// It has one entry point, so a launch's name does not matter. Spans are bound in their order, and all else goes into
// the array `numbers`.
class Shader : public Program {
 public:
  Shader(ContextThread& thread, Address spare) : thread_(thread), spare_(spare) {
    call(thread_, "create a program", [&] { program_ = gl().glCreateProgram(); });
  }
  ~Shader() override {
    thread_.run([&] { gl().glDeleteProgram(program_); });
  }

  // Returns the compiler's complaints, if it fails.
  std::optional<std::string> compile(const std::string& source) {
    std::optional<std::string> complaints;
    call(thread_, "compile", [&] {
      const unsigned shader = gl().glCreateShader(kComputeShader);
      const char* text = source.c_str();
      gl().glShaderSource(shader, 1, &text, nullptr);
      gl().glCompileShader(shader);
      gl().glAttachShader(program_, shader);
      gl().glDeleteShader(shader);  // it lasts as long as the program
      gl().glProgramParameteri(program_, kKeepsBinary, 1);
      gl().glLinkProgram(program_);
      if (property(kIsLinked)) return;
      char of_shader[4096] = "", of_program[4096] = "";
      gl().glGetShaderInfoLog(shader, sizeof of_shader, nullptr, of_shader);
      gl().glGetProgramInfoLog(program_, sizeof of_program, nullptr, of_program);
      complaints = std::string(of_shader) + of_program;
    });
    return complaints;
  }

  // The number of its format, and then the driver's bytes, if that gives any.
  std::string binary() {
    std::string bytes;
    call(thread_, "fetch a program", [&] {
      unsigned format = 0;
      const int length = property(kBinaryLength);
      bytes.resize(sizeof format + length);
      if (length > 0) gl().glGetProgramBinary(program_, length, nullptr, &format, bytes.data() + sizeof format);
      std::memcpy(bytes.data(), &format, sizeof format);
    });
    return bytes;
  }

  // False if the driver refuses it.
  bool load(std::string_view bytes) {
    unsigned format = 0;
    bool is_linked = false;
    if (bytes.size() <= sizeof format) return false;
    std::memcpy(&format, bytes.data(), sizeof format);
    thread_.run([&] {
      gl().glProgramBinary(program_, format, bytes.data() + sizeof format,
                           static_cast<int>(bytes.size() - sizeof format));
      is_linked = gl().glGetError() == 0 && property(kIsLinked);
    });
    return is_linked;
  }

  void launch(const char* /*kernel*/, uint32_t groups, uint32_t /*group_size*/,
              std::span<const Argument> arguments) override {
    call(thread_, "run a shader", [&] {
      std::vector<unsigned> numbers;
      unsigned binding = 0;
      for (const Argument& argument : arguments) {
        if (argument.is_span) {
          bind(binding++, *static_cast<const Span*>(argument.value));
        } else {
          numbers.resize(numbers.size() + argument.size / sizeof(unsigned));
          std::memcpy(&*(numbers.end() - argument.size / sizeof(unsigned)), argument.value, argument.size);
        }
      }
      gl().glUseProgram(program_);
      gl().glUniform1uiv(0, static_cast<int>(numbers.size()), numbers.data());
      gl().glDispatchCompute(groups, 1, 1);
      gl().glMemoryBarrier(kBeforeShaders | kBeforeCopies);
      // A buffer that stayed bound would outlive its deletion.
      while (binding > 0) bind(--binding, {});
    });
  }

 private:
  int property(unsigned name) const {
    int value = 0;
    gl().glGetProgramiv(program_, name, &value);
    return value;
  }

  // A shader reads bytes as words, and every block has room for the last one.
  void bind(unsigned binding, Span span) const {
    if (!span.block || span.bytes == 0) span = {spare_, 0, kSpanAlignment};
    const size_t bytes = (span.bytes + sizeof(unsigned) - 1) / sizeof(unsigned) * sizeof(unsigned);
    gl().glBindBufferRange(kStorage, binding, number_of(span.block), static_cast<ptrdiff_t>(span.offset),
                           static_cast<ptrdiff_t>(bytes));
  }

  ContextThread& thread_;
  Address spare_;  // stands for an array that is not there
  unsigned program_ = 0;
};

class Opengl : public Backend {
 public:
  // Returns why the device will not do, or else "".
  std::string start(void* device) {
    std::string lack;
    thread_.run([&] { lack = make_context(device); });
    return lack;
  }

  void open() override {
    if (!spare_) spare_ = allocate(kSpanAlignment);
    if (!spare_) throw Decline{kDriverIsFull};
  }

  Address allocate(size_t bytes) override {
    unsigned buffer = 0;
    thread_.run([&] {
      gl().glGenBuffers(1, &buffer);
      gl().glBindBuffer(kStorage, buffer);
      gl().glBufferData(kStorage, static_cast<ptrdiff_t>(bytes), nullptr, kMadeByDevice);
      if (gl().glGetError() == 0) return;
      gl().glDeleteBuffers(1, &buffer);
      buffer = 0;
    });
    return reinterpret_cast<Address>(uintptr_t{buffer});
  }
  void release(Address block) noexcept override {
    const unsigned buffer = number_of(block);
    thread_.run([&] { gl().glDeleteBuffers(1, &buffer); });
  }
  void upload(Address to, const void* from, size_t bytes) override {
    with_buffer(to, "upload", [&] { gl().glBufferSubData(kStorage, 0, static_cast<ptrdiff_t>(bytes), from); });
  }
  void download(void* to, Address from, size_t offset, size_t bytes) override {
    with_buffer(from, "download", [&] {
      gl().glGetBufferSubData(kStorage, static_cast<ptrdiff_t>(offset), static_cast<ptrdiff_t>(bytes), to);
    });
  }
  void fill(Address to, uint8_t byte, size_t bytes) override {
    with_buffer(to, "fill a buffer", [&] {
      gl().glClearBufferSubData(kStorage, kByteFormat, 0, static_cast<ptrdiff_t>(bytes), kOneInteger, kByte, &byte);
    });
  }
  void finish() override {
    call(thread_, "finish its work", [] { gl().glFinish(); });
  }

  Source source_of(const Formula& formula, const jit::Recipe& recipe, const Geometry& geometry) const override {
    return shader_source(formula, recipe, geometry);
  }

  std::unique_ptr<Program> load(const Source& source) override {
    const auto entry = jit::find_entry(*jit::config(), label(source), /*any_compiler=*/false);
    if (!entry) return nullptr;
    auto shader = std::make_unique<Shader>(thread_, spare_);
    return shader->load(entry->object) ? std::move(shader) : nullptr;
  }

  std::unique_ptr<Program> build(const Source& source) override {
    auto shader = std::make_unique<Shader>(thread_, spare_);
    if (const auto complaints = shader->compile(source.text)) throw Decline{"compile-failed", *complaints};
    jit::publish(*jit::config(), label(source), shader->binary(), source.text);
    return shader;
  }

 private:
  std::string make_context(void* device) {
    // Without the first, a GPU that has been reset may give garbage and no error.
    constexpr int32_t kWanted[] = {kMajorVersion, 4, kMinorVersion, 3, kOnReset, kLoseContext, kEndOfList},
                      kNeeded[] = {kMajorVersion, 4, kMinorVersion, 3, kEndOfList};
    void* display = gl().eglGetPlatformDisplayEXT(kDevicePlatform, device, nullptr);
    if (!display || !gl().eglInitialize(display, nullptr, nullptr)) return "EGL cannot open a device; is it readable?";
    if (!gl().eglBindAPI(kOpenglApi)) return "a device has no desktop OpenGL";
    void* context = gl().eglCreateContext(display, nullptr, nullptr, kWanted);
    if (!context) context = gl().eglCreateContext(display, nullptr, nullptr, kNeeded);
    if (!context || !gl().eglMakeCurrent(display, nullptr, nullptr, context)) return "a device lacks OpenGL 4.3";
    name = as_text(gl().glGetString(kRenderer));
    driver = as_text(gl().glGetString(kVersion));
    capabilities = {.largest_group = static_cast<uint32_t>(limit(kLargestGroup)),
                    .has_int64 = has_extension("GL_ARB_gpu_shader_int64"),
                    .runs_shaders = true,
                    .largest_span = static_cast<size_t>(limit(kLargestArray))};
    const int64_t arrays = limit(kMostArrays);
    return arrays >= kArraysNeeded ? ""
                                   : fmt::format("{} gives a shader {} buffers, not {}", name, arrays, kArraysNeeded);
  }

  void with_buffer(Address block, const char* what, FunctionRef<void()> job) {
    call(thread_, what, [&] {
      gl().glBindBuffer(kStorage, number_of(block));
      job();
    });
  }

  jit::Label label(const Source& source) const {
    return {.name = "opengl_" + source.name,
            .version = source.version,
            .options_hash = XXH3_64bits(name.data(), name.size()),
            .compiler_hash = XXH3_64bits(driver.data(), driver.size())};
  }

  ContextThread thread_;
  Address spare_ = nullptr;
};

}  // namespace

// EGL lists GPUs before its software driver.
Found find_opengl() {
  Found found{.problem = gl().problem};
  if (!found.problem.empty()) return found;
  constexpr int32_t kMost = 16;
  void* devices[kMost] = {};
  int32_t count = 0;
  gl().eglQueryDevicesEXT(kMost, devices, &count);
  found.problem = "no driver offers a device";
  for (void* device : std::span(devices, count)) {
    auto backend = std::make_unique<Opengl>();
    if (std::string lack = backend->start(device); !lack.empty()) {
      found.unfit.push_back(std::move(lack));
    } else {
      found.devices.push_back(std::move(backend));
    }
  }
  return found;
}

}  // namespace weft::device
