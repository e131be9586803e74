#include "jit/sandbox.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace test {

namespace fs = std::filesystem;

namespace {

Path new_folder() {
  std::string path = fs::temp_directory_path() / "weft-test-XXXXXX";
  if (!mkdtemp(path.data())) throw std::runtime_error("cannot create " + path);
  return fs::canonical(path);
}

}  // namespace

std::string read_text(const Path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

void write_text(const Path& path, const std::string& text) { std::ofstream(path, std::ios::binary) << text; }

std::vector<Path> files_in(const Path& folder, const std::string& extension) {
  std::vector<Path> paths;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, missing)) {
    if (entry.is_regular_file() && entry.path().extension() == extension) paths.push_back(entry.path());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

bool has_program(const std::string& name) { return std::system(("command -v " + name + " >/dev/null").c_str()) == 0; }

void twice(void* z, const void* x) { *static_cast<int64_t*>(z) = 2 * *static_cast<const int64_t*>(x); }

Sandbox::Sandbox() : folder_(new_folder()) {}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Sandbox::script(const std::string& name, const std::string& body) const {
  const Path path = folder_ / name;
  write_text(path, "#!/bin/sh\n" + body + "\n");
  fs::permissions(path, fs::perms::owner_all);
  return path;
}

Workers::Workers() {
  fs::create_directory(folder_ / "tmp");
  environment_ = {{"WEFT_CACHE", cache_}, {"TMPDIR", folder_ / "tmp"}, {"WEFT_COMPILE", "now"}, {"WEFT_JIT", "on"},
                  {"WEFT_TRACE", ""},     {"WEFT_JIT_STRICT", ""},     {"WEFT_CPU", ""}};
}

std::string Workers::run(const std::string& steps, const std::string& program) const {
  std::string command = "exec env";
  for (const auto& [name, value] : environment_) command += " " + name + "='" + value + "'";
  command += " '" WEFT_PROGRAM_DIR "/" + program + "' " + steps + " 2>&1";
  FILE* stream = popen(command.c_str(), "re");
  if (!stream) return "cannot start the worker";
  std::string output;
  for (int c = 0; (c = std::fgetc(stream)) != EOF;) output += static_cast<char>(c);
  const int status = pclose(stream);
  return status == 0 ? output : output + "ended with status " + std::to_string(status);
}

Kernels::Kernels() {
  for (const int field : std::vector<int>{GxB_JIT_C_COMPILER_NAME, GxB_JIT_C_COMPILER_FLAGS, GxB_JIT_C_LINKER_FLAGS,
                                          GxB_JIT_C_LIBRARIES, GxB_JIT_C_CMAKE_LIBS, GxB_JIT_C_PREFACE,
                                          GxB_JIT_ERROR_LOG, GxB_JIT_CACHE_PATH, Weft_CACHE_PREBUILT}) {
    texts_[field] = text(field);
  }
  for (const int field : std::vector<int>{GxB_JIT_C_CONTROL, GxB_JIT_USE_CMAKE, Weft_COMPILE, Weft_JIT_STRICT,
                                          Weft_JIT_TIMEOUT, Weft_CACHE_LIMIT}) {
    numbers_[field] = number(field);
  }
  set(GxB_JIT_CACHE_PATH, cache_);
  set(Weft_COMPILE, Weft_COMPILE_NOW);
  set(Weft_JIT_STRICT, 0);
  unload();
  origins();
}

Kernels::~Kernels() {
  unload();
  for (const auto& [field, value] : texts_) set(field, value);
  for (const auto& [field, value] : numbers_) set(field, value);
}

void Kernels::set(int field, int32_t value) { OK(GrB_Global_set_INT32(GrB_GLOBAL, value, field)); }

void Kernels::set(int field, const std::string& value) {
  OK(GrB_Global_set_String(GrB_GLOBAL, const_cast<char*>(value.c_str()), field));
}

int32_t Kernels::number(int field) {
  int32_t value = 0;
  OK(GrB_Global_get_INT32(GrB_GLOBAL, &value, field));
  return value;
}

std::string Kernels::text(int field) {
  size_t size = 0;
  OK(GrB_Global_get_SIZE(GrB_GLOBAL, &size, field));
  std::vector<char> value(size);
  OK(GrB_Global_get_String(GrB_GLOBAL, value.data(), field));
  return value.data();
}

void Kernels::unload() {
  set(GxB_JIT_C_CONTROL, GxB_JIT_OFF);
  set(GxB_JIT_C_CONTROL, GxB_JIT_ON);
}

std::string Kernels::origins() {
  const Weft_Launches before = seen_;
  OK(Weft_launches(&seen_));
  std::string names;
  const auto note = [&](const char* name, uint64_t Weft_Launches::*count) {
    if (seen_.*count != before.*count) names.append(names.empty() ? "" : " ").append(name);
  };
  note("prejit", &Weft_Launches::prejit);
  note("memory", &Weft_Launches::memory);
  note("disk", &Weft_Launches::disk);
  note("compiled", &Weft_Launches::compiled);
  note("generic", &Weft_Launches::generic);
  note("switched", &Weft_Launches::switched);
  return names;
}

UnaryOp Kernels::unary(GxB_unary_function function, const std::string& name, const std::string& definition) {
  UnaryOp op;
  OK(GxB_UnaryOp_new(op.out(), function, GrB_INT64, GrB_INT64, name.c_str(), definition.c_str()));
  return op;
}

std::vector<int64_t> Kernels::apply(GrB_UnaryOp op) {
  const GrB_Index indices[] = {0, 1, 2};
  Values values = {1, 2, 3};
  GrB_Index count = values.size();
  Vector u;
  OK(GrB_Vector_new(u.out(), GrB_INT64, count));
  OK(GrB_Vector_build_INT64(u, indices, values.data(), count, nullptr));
  OK(GrB_Vector_apply(u, nullptr, nullptr, op, u, nullptr));
  OK(GrB_Vector_extractTuples_INT64(nullptr, values.data(), &count, u));
  return values;
}

}  // namespace test
