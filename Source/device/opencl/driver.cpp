// The OpenCL back end. The driver compiles, and its binaries go into Weft's cache.
#include <fmt/core.h>
#include <xxhash.h>

#include <map>

#include "device/backend.hpp"
#include "device/dialect.hpp"
#include "device/opencl/api.hpp"
#include "jit/cache.hpp"

namespace weft::device {
namespace {

#define WEFT_DEFINE_CONSTANT(name, theirs, value) constexpr auto name = value;
WEFT_OPENCL_CONSTANTS(WEFT_DEFINE_CONSTANT)

constexpr uint32_t kBlocking = 1;  // a copy returns only when it is done

struct Api {
  Api(){WEFT_OPENCL_FUNCTIONS(WEFT_FIND_SYMBOL)} Library library{{"libOpenCL.so.1", "libOpenCL.so"}};
  WEFT_OPENCL_FUNCTIONS(WEFT_DECLARE_SYMBOL)
};

const Api& cl() {
  static const Api& api = *new Api;
  return api;
}

// Many drivers find memory for a buffer only when it is first used.
void check_memory(int status) {
  if (status == kAllocationFailure || status == kOutOfResources) throw Decline{kDriverIsFull};
}

void check(int status, const char* what, bool is_vital = false) {
  check_memory(status);
  if (status != 0)
    throw Decline{"device-error", fmt::format("OpenCL cannot {}: error {}", what, status),
                  is_vital || status == kQueueIsInvalid};
}

template <class T>
T property(_cl_device_id* device, uint32_t name) {
  T value = 0;
  cl().clGetDeviceInfo(device, name, sizeof(value), &value, nullptr);
  return value;
}

std::string text_property(_cl_device_id* device, uint32_t name) {
  char text[1024] = "";
  cl().clGetDeviceInfo(device, name, sizeof(text) - 1, text, nullptr);
  return text;
}

class OpenclProgram : public Program {
 public:
  OpenclProgram(_cl_program* handle, _cl_command_queue* queue) : program_(handle), queue_(queue) {}
  ~OpenclProgram() override {
    for (const auto& [name, kernel] : kernels_) {
      if (kernel) cl().clReleaseKernel(kernel);
    }
    cl().clReleaseProgram(program_);
  }

  void launch(const char* name, uint32_t groups, uint32_t group_size, std::span<const Argument> arguments) override {
    int status = 0;
    _cl_kernel*& kernel = kernels_[name];
    if (!kernel) kernel = cl().clCreateKernel(program_, name, &status);
    check(status, "find a kernel");
    for (uint32_t k = 0; k < arguments.size(); k++) {
      check(cl().clSetKernelArg(kernel, k, arguments[k].size, arguments[k].value), "set an argument");
    }
    const size_t local = group_size, global = groups * local;
    check(cl().clEnqueueNDRangeKernel(queue_, kernel, 1, nullptr, &global, &local, 0, nullptr, nullptr),
          "launch a kernel");
  }

 private:
  _cl_program* program_;
  _cl_command_queue* queue_;
  std::map<std::string_view, _cl_kernel*> kernels_;
};

class Opencl : public Backend {
 public:
  explicit Opencl(_cl_device_id* device) : device_(device) {
    name = text_property(device, kDeviceName);
    driver = text_property(device, kDeviceVersion) + text_property(device, kDriverVersion);
    memory = property<uint64_t>(device, kMemory);
    capabilities = {.largest_group = static_cast<uint32_t>(property<size_t>(device, kLargestGroup)),
                    .has_fp64 = property<uint64_t>(device, kDoubleConfig) != 0};
    if (property<uint64_t>(device, kSingleConfig) & kRoundsDivision) {
      flags_ += " -cl-fp32-correctly-rounded-divide-sqrt";
    }
  }

  void open() override {
    int status = 0;
    if (!context_) context_ = cl().clCreateContext(nullptr, 1, &device_, nullptr, nullptr, &status);
    check(status, "create a context", /*is_vital=*/true);
    if (!queue_) queue_ = cl().clCreateCommandQueue(context_, device_, 0, &status);
    check(status, "create a queue", /*is_vital=*/true);
  }

  Address allocate(size_t bytes) override {
    int status = 0;
    Address block = cl().clCreateBuffer(context_, kReadWrite, bytes, nullptr, &status);
    if (status == kBufferIsTooLarge) throw Decline{"too-large"};  // which no eviction would help
    return block;
  }
  void release(Address block) noexcept override { cl().clReleaseMemObject(buffer(block)); }
  void upload(Address to, const void* from, size_t bytes) override {
    check(cl().clEnqueueWriteBuffer(queue_, buffer(to), kBlocking, 0, bytes, from, 0, nullptr, nullptr), "upload");
  }
  void download(void* to, Address from, size_t offset, size_t bytes) override {
    check(cl().clEnqueueReadBuffer(queue_, buffer(from), kBlocking, offset, bytes, to, 0, nullptr, nullptr),
          "download");
  }
  void fill(Address to, uint8_t byte, size_t bytes) override {
    check(cl().clEnqueueFillBuffer(queue_, buffer(to), &byte, 1, 0, bytes, 0, nullptr, nullptr), "fill a buffer");
  }
  void finish() override { check(cl().clFinish(queue_), "finish its work"); }

  Source source_of(const Formula& formula, const jit::Recipe& recipe, const Geometry& geometry) const override {
    return source_in(kOpenclDialect, capabilities, formula, recipe, geometry);
  }

  std::unique_ptr<Program> load(const Source& source) override {
    const auto entry = jit::find_entry(*jit::config(), label(source), /*any_compiler=*/false);
    if (!entry) return nullptr;
    const auto* bytes = reinterpret_cast<const unsigned char*>(entry->object.data());
    const size_t size = entry->object.size();
    _cl_program* handle = cl().clCreateProgramWithBinary(context_, 1, &device_, &size, &bytes, nullptr, nullptr);
    if (!handle) return nullptr;
    auto program = std::make_unique<OpenclProgram>(handle, queue_);
    return compile(handle) ? std::move(program) : nullptr;
  }

  std::unique_ptr<Program> build(const Source& source) override {
    int status = 0;
    const char* text = source.text.c_str();
    _cl_program* handle = cl().clCreateProgramWithSource(context_, 1, &text, nullptr, &status);
    check(status, "create a program");
    auto program = std::make_unique<OpenclProgram>(handle, queue_);
    size_t size = 0;
    if (!compile(handle)) {
      cl().clGetProgramBuildInfo(handle, device_, kBuildLog, 0, nullptr, &size);
      std::string log(size, '\0');
      cl().clGetProgramBuildInfo(handle, device_, kBuildLog, size, log.data(), nullptr);
      throw Decline{"compile-failed", log.substr(0, log.find('\0'))};
    }
    cl().clGetProgramInfo(handle, kBinarySizes, sizeof(size), &size, nullptr);
    std::string binary(size, '\0');
    char* place = binary.data();
    if (size > 0 && cl().clGetProgramInfo(handle, kBinaries, sizeof(place), &place, nullptr) == 0) {
      jit::publish(*jit::config(), label(source), binary, source.text);
    }
    return program;
  }

 private:
  static _cl_mem* buffer(Address block) { return static_cast<_cl_mem*>(block); }

  bool compile(_cl_program* program) const {
    const int status = cl().clBuildProgram(program, 1, &device_, flags_.c_str(), nullptr, nullptr);
    check_memory(status);
    return status == 0;
  }

  jit::Label label(const Source& source) const {
    const std::string options = name + flags_;
    return {.name = "opencl_" + source.name,
            .version = source.version,
            .options_hash = XXH3_64bits(options.data(), options.size()),
            .compiler_hash = XXH3_64bits(driver.data(), driver.size())};
  }

  _cl_device_id* device_;
  _cl_context* context_ = nullptr;
  _cl_command_queue* queue_ = nullptr;
  std::string flags_ = "-cl-std=CL1.2 -w";
};

const char* lack_of(_cl_device_id* device) {
  constexpr size_t kSmallestGroup = 64;
  if (!property<uint32_t>(device, kLittleEndian)) return "is big-endian";
  if (property<size_t>(device, kLargestGroup) < kSmallestGroup) return "has no groups of 64 threads";
  const std::string version = text_property(device, kDeviceVersion);
  return version.starts_with("OpenCL 1.0") || version.starts_with("OpenCL 1.1") ? "lacks OpenCL 1.2" : nullptr;
}

}  // namespace

Found find_opencl() {
  Found found{.problem = cl().library.problem};
  if (!found.problem.empty()) return found;
  constexpr uint32_t kMost = 16;
  _cl_platform_id* platforms[kMost] = {};
  cl().clGetPlatformIDs(kMost, platforms, nullptr);
  found.problem = "no driver offers a device";
  // CPUs come last, so that device 0 is a GPU if there is one.
  for (const bool cpus : {false, true}) {
    for (_cl_platform_id* platform : platforms) {
      _cl_device_id* devices[kMost] = {};
      if (platform) cl().clGetDeviceIDs(platform, kAllTypes, kMost, devices, nullptr);
      for (_cl_device_id* device : devices) {
        if (!device || ((property<uint64_t>(device, kDeviceType) & kCpu) != 0) != cpus) continue;
        if (const char* lack = lack_of(device)) {
          found.unfit.push_back(fmt::format("{} {}", text_property(device, kDeviceName), lack));
        } else {
          found.devices.push_back(std::make_unique<Opencl>(device));
        }
      }
    }
  }
  return found;
}

}  // namespace weft::device
