// Fixtures for the JIT's tests: a private folder with an empty cache, for this process or for workers.
#pragma once

#include <gtest/gtest.h>
#include <weft.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "support/handle.hpp"
#include "support/settings.hpp"

namespace test {

using Path = std::filesystem::path;

std::string read_text(const Path& path);
void write_text(const Path& path, const std::string& text);
// The files below `folder` with that extension, in order of name.
std::vector<Path> files_in(const Path& folder, const std::string& extension = ".so");
bool has_program(const std::string& name);

class Sandbox : public testing::Test {
 protected:
  Sandbox();
  ~Sandbox() override;

  // Writes a shell script into the sandbox.
  std::string script(const std::string& name, const std::string& body) const;

  const Path folder_;
  const Path cache_ = folder_ / "cache";
};

// Runs worker.c, which lists the steps.
class Workers : public Sandbox {
 protected:
  Workers();

  // What the worker prints, such as "compiled=1 on", or else how it ended.
  std::string run(const std::string& steps, const std::string& program = "jit_worker") const;

  std::map<std::string, std::string> environment_;
};

// Gives this process an empty cache, no loaded kernels and the `now` policy, and restores every setting afterwards.
class Kernels : public Sandbox {
 protected:
  Kernels();
  ~Kernels() override;

  static void set(int field, int32_t value);
  static void set(int field, const std::string& value);
  static int32_t number(int field);
  static std::string text(int field);
  static void unload();

  // Where the kernels launched since the last call came from, such as "compiled" or "memory generic".
  std::string origins();
  static UnaryOp unary(GxB_unary_function function, const std::string& name, const std::string& definition);
  // Applies `op` to the vector [1, 2, 3].
  static std::vector<int64_t> apply(GrB_UnaryOp op);

  using Values = std::vector<int64_t>;

 private:
  std::map<int, std::string> texts_;
  std::map<int, int32_t> numbers_;
  Weft_Launches seen_{};
};

void twice(void* z, const void* x);
inline const std::string kTwice = "void twice(int64_t* z, const int64_t* x) { *z = 2 * *x; }";

}  // namespace test
