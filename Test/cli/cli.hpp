// Runs the weft program in a scratch folder.
#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include "io/scratch.hpp"

namespace test {

class Cli : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(WEFT_BINARY_DIR "/weft")) GTEST_SKIP() << "the weft program is not built";
    scratch_.write("a", "0 0 1\n0 1 2\n1 0 3\n");
  }

  // Runs a shell command in the scratch folder, with weft on the path, and returns its status.
  int run(const std::string& command) {
    const std::string line =
        "cd '" + scratch_.folder() + "' && PATH='" WEFT_PROGRAM_DIR "':$PATH && { " + command + "; } >stdout 2>stderr";
    const int status = std::system(line.c_str());
    out_ = contents(scratch_.path("stdout"));
    errors_ = contents(scratch_.path("stderr"));
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  // The product's file, from its type on.
  std::string product(const std::string& arguments) {
    EXPECT_EQ(run("weft multiply -o - " + arguments), 0) << errors_;
    return out_.substr(out_.find("type ") + 5);
  }

  std::string output_of(const std::string& command) {
    EXPECT_EQ(run(command), 0) << errors_;
    return out_;
  }

  double printed(const std::string& label) const {
    return std::stod(out_.substr(out_.find(label + ": ") + label.size() + 2));
  }
  bool said(const std::string& text) const { return errors_.find(text) != std::string::npos; }

  Scratch scratch_;
  std::string out_, errors_;
};

}  // namespace test
