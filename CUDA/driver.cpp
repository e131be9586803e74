// The CUDA back end, on the driver API. It shares each GPU's primary context, and its default stream, with any use
// that the application makes of CUDA.
#include <fmt/core.h>

#include <map>

#include "api.hpp"
#include "toolkit.hpp"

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

void check(int result, const char* what) {
  if (result == kOutOfMemory) throw Decline{"out-of-memory"};
  if (result != 0) throw Decline{"device-error", fmt::format("CUDA cannot {}: {}", what, error_name(result))};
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
    check(cu().cuDriverGetVersion(&driver_version_), "tell its version");
    architecture_ = 10 * attribute(kMajor) + attribute(kMinor);
    name = fmt::format("{} (sm_{})", static_cast<char*>(model), architecture_);
    driver = fmt::format("CUDA {}", driver_version_);
    memory = bytes;
    largest_group = attribute(kLargestBlock);
  }

  void open() override {
    if (!context_) check(cu().cuDevicePrimaryCtxRetain(&context_, device_), "create a context");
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

  // A binary that the driver refuses counts as missing.
  std::unique_ptr<Program> load(const Source& source) override {
    const uint64_t ptxas = cuda::assembler_hash();
    for (const uint64_t assembler : {static_cast<uint64_t>(driver_version_), ptxas}) {
      const auto entry =
          jit::find_entry(*jit::config(), cuda::binary_label(source, architecture_, assembler), assembler == 0);
      if (auto program = entry ? load_binary(entry->object) : nullptr) return program;
    }
    return nullptr;
  }

  // A driver cannot read PTX from a later toolkit, and ptxas cannot write for a later GPU. So both are tried.
  std::unique_ptr<Program> build(const Source& source) override {
    const std::string ptx = cuda::ptx_of(source, architecture_);
    std::string problems;
    for (const bool by_driver : {false, true}) {
      try {
        const std::string binary = by_driver ? link(ptx) : cuda::assemble(ptx, architecture_);
        auto program = load_binary(binary);
        if (!program) throw Decline{"compile-failed", "the driver refuses the binary"};
        const uint64_t assembler = by_driver ? driver_version_ : cuda::assembler_hash();
        jit::publish(*jit::config(), cuda::binary_label(source, architecture_, assembler), binary, source.text);
        return program;
      } catch (const Decline& decline) {
        problems += decline.detail + "\n";
      }
    }
    throw Decline{"compile-failed", problems};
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
    if (cu().cuModuleLoadData(&handle, binary.data()) != 0) return nullptr;
    return std::make_unique<Module>(context_, handle);
  }

  std::string link(std::string ptx) const {
    const Within within(context_);
    CUlinkState_st* state = nullptr;
    check(cu().cuLinkCreate_v2(0, nullptr, nullptr, &state), "start its linker");
    const std::unique_ptr<CUlinkState_st, int (*)(CUlinkState_st*)> linker(state, cu().cuLinkDestroy);
    check(cu().cuLinkAddData_v2(state, kPtxInput, ptx.data(), ptx.size() + 1, "kernel", 0, nullptr, nullptr),
          "read PTX");
    void* binary = nullptr;  // the linker's
    size_t size = 0;
    check(cu().cuLinkComplete(state, &binary, &size), "link");
    return {static_cast<char*>(binary), size};
  }

  int device_ = 0, architecture_ = 0, driver_version_ = 0;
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
