// A compiler suits a target if it is no later a major version than the driver, which could not load what it makes, and
// can write for that GPU or an earlier one. The toolkit that the user has named comes first.
#include "device/cuda/toolkit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>

#include "device/cuda/api.hpp"
#include "jit/files.hpp"

namespace weft::device::cuda {
namespace {

constexpr int kDriverVersionsPerMajor = 1000;
constexpr char kUsualFolder[] = "/usr/local/cuda";
// No fused multiply-adds, as on the CPU.
constexpr char kFlags[] = "--fmad=false -std=c++17 -w";

jit::Words named_folders() {
  jit::Words folders;
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH"}) {
    if (const char* folder = std::getenv(variable); folder && *folder) folders.emplace_back(folder);
  }
  return folders;
}

jit::Words nvrtc_names() {
  if (const char* given = std::getenv("WEFT_NVRTC"); given && *given) return {given};
  jit::Words names;
  for (const std::string& folder : named_folders()) names.push_back(folder + "/lib64/libnvrtc.so");
  names.insert(names.end(), {"libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2",
                             fmt::format("{}/lib64/libnvrtc.so", kUsualFolder)});
  return names;
}

std::string find_nvcc() {
  for (const std::string& folder : named_folders()) {
    if (std::string path = jit::find_program(folder + "/bin/nvcc"); !path.empty()) return path;
  }
  const std::string path = jit::find_program("nvcc");
  return path.empty() ? jit::find_program(fmt::format("{}/bin/nvcc", kUsualFolder)) : path;
}

struct Nvrtc {
  explicit Nvrtc(const std::string& name) : library({name}) {
    WEFT_NVRTC_FUNCTIONS(WEFT_FIND_SYMBOL)
    if (!library.problem.empty()) return;
    int count = 0;
    nvrtcVersion(&major, &minor);
    nvrtcGetNumSupportedArchs(&count);
    architectures.resize(count);
    nvrtcGetSupportedArchs(architectures.data());
  }

  // The latest that it can write for and the GPU can run, or 0.
  int nearest_to(int architecture) const {
    int nearest = 0;
    for (const int known : architectures) nearest = std::max(nearest, known <= architecture ? known : 0);
    return nearest;
  }

  std::string misfit(Target target) const {
    if (target.driver_version > 0 && major > target.driver_version / kDriverVersionsPerMajor) {
      return fmt::format("NVRTC {}.{} is newer than the driver's CUDA {}", major, minor,
                         target.driver_version / kDriverVersionsPerMajor);
    }
    return nearest_to(target.architecture)
               ? ""
               : fmt::format("NVRTC {}.{} has dropped sm_{}", major, minor, target.architecture);
  }

  Library library;
  WEFT_NVRTC_FUNCTIONS(WEFT_DECLARE_SYMBOL)
  int major = 0, minor = 0;
  std::vector<int> architectures;
};

struct Choice {
  const Nvrtc* nvrtc = nullptr;
  std::string nvcc;  // only where there is no NVRTC at all, since nvcc would be of the same toolkit
  std::string problem;
};

// A library is opened only if those before it do not suit.
Choice choose(Target target) {
  static std::mutex mutex;
  static auto& opened = *new std::map<std::string, Nvrtc>;
  const std::lock_guard lock(mutex);
  jit::Words misfits;
  for (const std::string& name : nvrtc_names()) {
    const Nvrtc& nvrtc = opened.try_emplace(name, name).first->second;
    if (!nvrtc.library.problem.empty()) continue;
    const std::string misfit = nvrtc.misfit(target);
    if (misfit.empty()) return {.nvrtc = &nvrtc};
    if (std::ranges::count(misfits, misfit) == 0) misfits.push_back(misfit);
  }
  if (!misfits.empty())
    return {.problem = fmt::format("{}; name another toolkit in CUDA_HOME", fmt::join(misfits, ", and "))};
  std::string nvcc = find_nvcc();
  if (nvcc.empty()) return {.problem = "there is no NVRTC or nvcc; name a CUDA toolkit in CUDA_HOME"};
  return {.nvcc = std::move(nvcc)};
}

Compiled run_nvcc(const std::string& nvcc, const Source& source, int architecture) {
  const jit::Words flags = jit::split_words(fmt::format("-cubin -arch=sm_{} {}", architecture, kFlags));
  const jit::Toolchain toolchain(jit::config());
  for (const std::string& parent : toolchain.scratch_folders) {
    const jit::TemporaryFolder folder(parent);
    if (!folder.write("kernel.cu", source.text)) continue;
    const std::string output = folder.path() + "/output", log = folder.path() + "/log";
    jit::Process process{{nvcc, "-o", output, folder.path() + "/kernel.cu"},
                         toolchain.environment,
                         log,
                         toolchain.config->timeout_seconds};
    process.arguments.insert(process.arguments.begin() + 1, flags.begin(), flags.end());
    const jit::Exit exit = jit::run(process);
    if (auto made = jit::read_file(output); made && exit.kind == jit::Exit::succeeded) {
      return {.code = std::move(*made), .is_ptx = false};
    }
    throw Decline{"compile-failed", fmt::format("{} {}\n{}", nvcc, exit.reason, jit::read_file(log).value_or(""))};
  }
  throw Decline{"compile-failed", "there is no folder to build in"};
}

Compiled run_nvrtc(const Nvrtc& nvrtc, const Source& source, int architecture) {
  _nvrtcProgram* program = nullptr;
  if (nvrtc.nvrtcCreateProgram(&program, source.text.c_str(), "kernel.cu", 0, nullptr, nullptr) != 0) {
    throw Decline{"compile-failed", "NVRTC cannot create a program"};
  }
  const std::unique_ptr<_nvrtcProgram*, int (*)(_nvrtcProgram**)> owner(&program, nvrtc.nvrtcDestroyProgram);
  const auto output = [&](auto get_size, auto get) {
    size_t size = 0;
    get_size(program, &size);
    std::string bytes(size, '\0');
    get(program, bytes.data());
    return bytes;
  };
  const int nearest = nvrtc.nearest_to(architecture);
  const bool is_ptx = nearest != architecture;
  // -default-device is for a user's tables at file scope.
  const jit::Words flags =
      jit::split_words(fmt::format("-arch={}_{} -default-device {}", is_ptx ? "compute" : "sm", nearest, kFlags));
  std::vector<const char*> options;
  for (const std::string& flag : flags) options.push_back(flag.c_str());
  if (nvrtc.nvrtcCompileProgram(program, static_cast<int>(options.size()), options.data()) != 0) {
    const std::string log = output(nvrtc.nvrtcGetProgramLogSize, nvrtc.nvrtcGetProgramLog);
    throw Decline{"compile-failed", "NVRTC failed\n" + log.substr(0, log.find('\0'))};
  }
  if (is_ptx) return {.code = output(nvrtc.nvrtcGetPTXSize, nvrtc.nvrtcGetPTX), .is_ptx = true};
  return {.code = output(nvrtc.nvrtcGetCUBINSize, nvrtc.nvrtcGetCUBIN), .is_ptx = false};
}

}  // namespace

Compiled compile(const Source& source, Target target) {
  const Choice choice = choose(target);
  if (!choice.problem.empty()) throw Decline{"no-compiler", choice.problem};
  if (choice.nvrtc) return run_nvrtc(*choice.nvrtc, source, target.architecture);
  return run_nvcc(choice.nvcc, source, target.architecture);
}

std::string lack_of_compiler(Target target) { return choose(target).problem; }

jit::Label label_of(const Source& source, Target target) {
  return {"cuda_" + source.name, source.version, static_cast<uint64_t>(target.architecture),
          static_cast<uint64_t>(target.driver_version)};
}

}  // namespace weft::device::cuda

void weft::device::precompile_cuda(const Source& source, int architecture) {
  const jit::Label label = cuda::label_of(source, {architecture});
  if (jit::find_entry(*jit::config(), label, /*any_compiler=*/false)) return;
  const cuda::Compiled compiled = cuda::compile(source, {architecture});
  if (compiled.is_ptx) throw Decline{"compile-failed", "this toolkit does not know that architecture"};
  if (!jit::publish(*jit::config(), label, compiled.code, source.text)) {
    throw Decline{"compile-failed", "cannot write to the cache, " + jit::config()->cache};
  }
}
