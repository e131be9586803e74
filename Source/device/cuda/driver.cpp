// The CUDA back end, on the driver API. It shares each GPU's primary context, and its default stream, with any use
// that the application makes of CUDA.
#include <fmt/core.h>

#include <map>

#include "device/cuda/api.hpp"
#include "device/cuda/toolkit.hpp"
#include "device/dialect.hpp"

namespace weft::device {
namespace {

#define WEFT_DEFINE_CONSTANT(name, theirs, value) constexpr int name = value;
WEFT_DRIVER_CONSTANTS(WEFT_DEFINE_CONSTANT)

struct Driver {
  Driver(){WEFT_DRIVER_FUNCTIONS(WEFT_FIND_SYMBOL)} Library library{{"libcuda.so.1"}};
  WEFT_DRIVER_FUNCTIONS(WEFT_DECLARE_SYMBOL)
};

const Driver& cu() {
  static const Driver& driver = *new Driver;
  return driver;
}

std::string error_name(int result) {
  const char* name = nullptr;
  return cu().cuGetErrorName(result, &name) == 0 ? name : fmt::format("error {}", result);
}

// After these, every call in the context fails.
bool is_sticky(int result) {
  return result == kUncorrectable || result == kIllegalAddress || result == kTimeout || result == kContextIsGone ||
         (result >= kStackError && result <= kLaunchFailed);
}

void check(int result, const char* what, bool is_vital = false) {
  if (result == kOutOfMemory) throw Decline{kDriverIsFull};
  if (result == 0) return;
  throw Decline{"device-error", fmt::format("CUDA cannot {}: {}", what, error_name(result)),
                is_vital || is_sticky(result)};
}

// Makes a context current for a scope, and then gives the thread back its own. If that fails, so does the next call.
class Within {
 public:
  explicit Within(CUctx_st* context) : pushed_(cu().cuCtxPushCurrent_v2(context) == 0) {}
  Within(const Within&) = delete;
  Within& operator=(const Within&) = delete;
  ~Within() {
    CUctx_st* popped = nullptr;
    if (pushed_) cu().cuCtxPopCurrent_v2(&popped);
  }

 private:
  bool pushed_;
};

class Module : public Program {
 public:
  Module(CUctx_st* context, CUmod_st* handle) : context_(context), module_(handle) {}
  ~Module() override {
    const Within within(context_);
    cu().cuModuleUnload(module_);
  }

  void launch(const char* name, uint32_t groups, uint32_t group_size, std::span<const Argument> arguments) override {
    const Within within(context_);
    CUfunc_st*& kernel = kernels_[name];
    if (!kernel) check(cu().cuModuleGetFunction(&kernel, module_, name), "find a kernel");
    std::vector<void*> values;
    for (const Argument& argument : arguments) values.push_back(const_cast<void*>(argument.value));
    check(cu().cuLaunchKernel(kernel, groups, 1, 1, group_size, 1, 1, 0, nullptr, values.data(), nullptr),
          "launch a kernel");
  }

 private:
  CUctx_st* context_;
  CUmod_st* module_;
  std::map<std::string_view, CUfunc_st*> kernels_;
};

class Gpu : public Backend {
 public:
  explicit Gpu(int ordinal) {
    check(cu().cuDeviceGet(&device_, ordinal), "find a GPU");
    char model[256] = "";
    size_t bytes = 0;
    check(cu().cuDeviceGetName(model, sizeof(model) - 1, device_), "name a GPU");
    check(cu().cuDeviceTotalMem_v2(&bytes, device_), "measure a GPU's memory");
    check(cu().cuDriverGetVersion(&target_.driver_version), "tell its version");
    target_.architecture = 10 * attribute(kMajor) + attribute(kMinor);
    name = fmt::format("{} (sm_{})", static_cast<char*>(model), target_.architecture);
    driver = fmt::format("CUDA {}", target_.driver_version);
    memory = bytes;
    capabilities.largest_group = attribute(kLargestBlock);
  }

  void open() override {
    if (!context_) check(cu().cuDevicePrimaryCtxRetain(&context_, device_), "create a context", /*is_vital=*/true);
  }

  Address allocate(size_t bytes) override {
    const Within within(context_);
    unsigned long long block = 0;
    const int result = cu().cuMemAlloc_v2(&block, bytes);
    if (result == kOutOfMemory) return nullptr;
    check(result, "allocate");
    return reinterpret_cast<Address>(block);
  }
  void release(Address block) noexcept override {
    const Within within(context_);
    cu().cuMemFree_v2(number(block));
  }
  void upload(Address to, const void* from, size_t bytes) override {
    const Within within(context_);
    check(cu().cuMemcpyHtoD_v2(number(to), from, bytes), "upload");
  }
  void download(void* to, Address from, size_t offset, size_t bytes) override {
    const Within within(context_);
    check(cu().cuMemcpyDtoH_v2(to, number(from) + offset, bytes), "download");
  }
  void fill(Address to, uint8_t byte, size_t bytes) override {
    const Within within(context_);
    check(cu().cuMemsetD8_v2(number(to), byte, bytes), "fill memory");
  }
  void finish() override {
    const Within within(context_);
    check(cu().cuStreamSynchronize(nullptr), "finish its work");
  }

  Source source_of(const Formula& formula, const jit::Recipe& recipe, const Geometry& geometry) const override {
    return source_in(kCudaDialect, capabilities, formula, recipe, geometry);
  }

  std::string obstacle() const override { return cuda::lack_of_compiler(target_); }

  // One that was built under this driver, or else any other, such as a precompiled one, that it accepts.
  std::unique_ptr<Program> load(const Source& source) override {
    for (const bool from_anywhere : {false, true}) {
      const auto entry = jit::find_entry(*jit::config(), cuda::label_of(source, target_), from_anywhere);
      if (auto program = entry ? load_binary(entry->object) : nullptr) return program;
    }
    return nullptr;
  }

  std::unique_ptr<Program> build(const Source& source) override {
    const cuda::Compiled compiled = cuda::compile(source, target_);
    const std::string binary = compiled.is_ptx ? link(compiled.code) : compiled.code;
    auto program = load_binary(binary);
    if (!program) throw Decline{"compile-failed", "the driver refuses the binary"};
    jit::publish(*jit::config(), cuda::label_of(source, target_), binary, source.text);
    return program;
  }

 private:
  static unsigned long long number(Address block) { return reinterpret_cast<uintptr_t>(block); }

  int attribute(int which) const {
    int value = 0;
    check(cu().cuDeviceGetAttribute(&value, which, device_), "describe a GPU");
    return value;
  }

  std::unique_ptr<Program> load_binary(const std::string& binary) const {
    const Within within(context_);
    CUmod_st* handle = nullptr;
    const int result = cu().cuModuleLoadData(&handle, binary.data());
    // Those are no fault of the binary's.
    if (result == kOutOfMemory || is_sticky(result)) check(result, "load a kernel");
    return result == 0 ? std::make_unique<Module>(context_, handle) : nullptr;
  }

  // The text ends in a zero byte.
  std::string link(std::string ptx) const {
    const Within within(context_);
    CUlinkState_st* state = nullptr;
    check(cu().cuLinkCreate_v2(0, nullptr, nullptr, &state), "start its linker");
    const std::unique_ptr<CUlinkState_st, int (*)(CUlinkState_st*)> linker(state, cu().cuLinkDestroy);
    check(cu().cuLinkAddData_v2(state, kPtxInput, ptx.data(), ptx.size(), "kernel", 0, nullptr, nullptr), "read PTX");
    void* binary = nullptr;  // the linker's
    size_t size = 0;
    check(cu().cuLinkComplete(state, &binary, &size), "link");
    return {static_cast<char*>(binary), size};
  }

  int device_ = 0;
  cuda::Target target_{};
  CUctx_st* context_ = nullptr;
};

}  // namespace

Found find_cuda() {
  Found found{.problem = cu().library.problem};
  if (!found.problem.empty()) return found;
  found.problem = "the driver sees no GPU";
  try {
    int count = 0;
    check(cu().cuInit(0), "start");
    check(cu().cuDeviceGetCount(&count), "count the GPUs");
    for (int ordinal = 0; ordinal < count; ordinal++) found.devices.push_back(std::make_unique<Gpu>(ordinal));
  } catch (const Decline& decline) {
    found.problem = decline.detail.empty() ? decline.why : decline.detail;
  }
  return found;
}

}  // namespace weft::device
