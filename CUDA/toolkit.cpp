#include "toolkit.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <cstdlib>

#include "api.hpp"
#include "jit/files.hpp"

namespace weft::device::cuda {
namespace {

constexpr int kTuring = 75;

// Where a toolkit may be, besides the search paths.
jit::Words toolkit_folders() {
  jit::Words folders;
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH"}) {
    if (const char* folder = std::getenv(variable); folder && *folder) folders.emplace_back(folder);
  }
  folders.emplace_back("/usr/local/cuda");
  return folders;
}

std::string find_tool(const std::string& name) {
  std::string path = jit::find_program(name);
  for (const std::string& folder : toolkit_folders()) {
    if (path.empty()) path = jit::find_program(fmt::format("{}/bin/{}", folder, name));
  }
  return path;
}

uint64_t tool_hash(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return 0;
  const int64_t identity[] = {status.st_size, status.st_mtime};
  return XXH3_64bits(identity, sizeof(identity));
}

jit::Words nvrtc_names() {
  if (const char* given = std::getenv("WEFT_NVRTC"); given && *given) return {given};
  jit::Words names = {"libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12"};
  for (const std::string& folder : toolkit_folders()) names.push_back(folder + "/lib64/libnvrtc.so");
  return names;
}

struct Nvrtc {
  Nvrtc(){WEFT_NVRTC_FUNCTIONS(WEFT_FIND_SYMBOL)} Library library{nvrtc_names()};
  WEFT_NVRTC_FUNCTIONS(WEFT_DECLARE_SYMBOL)
};

// Runs `tool flags -o output input`, and returns the output.
std::string run_tool(const std::string& tool, const jit::Words& flags, const char* input, std::string_view text) {
  const jit::Toolchain toolchain(jit::config());
  for (const std::string& parent : toolchain.scratch_folders) {
    const jit::TemporaryFolder folder(parent);
    if (!folder.write(input, text)) continue;
    const std::string output = folder.path() + "/output", log = folder.path() + "/log";
    jit::Process process{{tool, "-o", output, folder.path() + "/" + input},
                         toolchain.environment,
                         log,
                         toolchain.config->timeout_seconds};
    process.arguments.insert(process.arguments.begin() + 1, flags.begin(), flags.end());
    const jit::Exit exit = jit::run(process);
    if (auto made = jit::read_file(output); made && exit.kind == jit::Exit::succeeded) return std::move(*made);
    throw Decline{"compile-failed", fmt::format("{} {}\n{}", tool, exit.reason, jit::read_file(log).value_or(""))};
  }
  throw Decline{"compile-failed", "there is no folder to build in"};
}

std::string run_nvrtc(const Nvrtc& nvrtc, const Source& source, const jit::Words& flags) {
  _nvrtcProgram* program = nullptr;
  if (nvrtc.nvrtcCreateProgram(&program, source.text.c_str(), "kernel.cu", 0, nullptr, nullptr) != 0) {
    throw Decline{"compile-failed", "NVRTC cannot create a program"};
  }
  std::vector<const char*> options = {"-default-device"};  // for a user's tables at file scope
  for (const std::string& flag : flags) options.push_back(flag.c_str());
  const bool built = nvrtc.nvrtcCompileProgram(program, static_cast<int>(options.size()), options.data()) == 0;
  size_t size = 0;
  (built ? nvrtc.nvrtcGetPTXSize : nvrtc.nvrtcGetProgramLogSize)(program, &size);
  std::string text(size + 1, '\0');
  (built ? nvrtc.nvrtcGetPTX : nvrtc.nvrtcGetProgramLog)(program, text.data());
  nvrtc.nvrtcDestroyProgram(&program);
  text.resize(text.find('\0'));
  if (!built) throw Decline{"compile-failed", "NVRTC failed\n" + text};
  return text;
}

}  // namespace

std::string ptx_of(const Source& source, int architecture) {
  static const Nvrtc& nvrtc = *new Nvrtc;
  const bool has_nvrtc = nvrtc.library.problem.empty();
  const std::string nvcc = has_nvrtc ? "" : find_tool("nvcc");
  int version[2] = {};
  if (has_nvrtc) nvrtc.nvrtcVersion(version, version + 1);

  // No fused multiply-adds, as on the CPU.
  const std::string flags = fmt::format("-arch=compute_{} --fmad=false -std=c++17 -w", std::min(architecture, kTuring));
  const jit::Label label{"ptx_" + source.name, source.version, XXH3_64bits(flags.data(), flags.size()),
                         has_nvrtc ? XXH3_64bits(version, sizeof(version)) : tool_hash(nvcc)};
  const bool can_compile = has_nvrtc || !nvcc.empty();
  if (auto entry = jit::find_entry(*jit::config(), label, !can_compile)) return std::move(entry->object);
  if (!can_compile) throw Decline{"compile-failed", "there is no nvcc, and no NVRTC: " + nvrtc.library.problem};
  std::string ptx = has_nvrtc ? run_nvrtc(nvrtc, source, jit::split_words(flags))
                              : run_tool(nvcc, jit::split_words(flags + " -ptx"), "kernel.cu", source.text);
  jit::publish(*jit::config(), label, ptx, source.text);
  return ptx;
}

uint64_t assembler_hash() { return tool_hash(find_tool("ptxas")); }

std::string assemble(const std::string& ptx, int architecture) {
  const std::string ptxas = find_tool("ptxas");
  if (ptxas.empty()) throw Decline{"compile-failed", "there is no ptxas on the path, nor in CUDA_HOME"};
  return run_tool(ptxas, {fmt::format("-arch=sm_{}", architecture), "--fmad=false"}, "kernel.ptx", ptx);
}

jit::Label binary_label(const Source& source, int architecture, uint64_t assembler) {
  return {"cuda_" + source.name, source.version, static_cast<uint64_t>(architecture), assembler};
}

}  // namespace weft::device::cuda

void weft::device::precompile_cuda(const Source& source, int architecture) {
  const jit::Label label = cuda::binary_label(source, architecture, cuda::assembler_hash());
  if (jit::find_entry(*jit::config(), label, false)) return;
  if (!jit::publish(*jit::config(), label, cuda::assemble(cuda::ptx_of(source, architecture), architecture),
                    source.text)) {
    throw Decline{"compile-failed", "cannot write to the cache, " + jit::config()->cache};
  }
}
