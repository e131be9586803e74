#include <gtest/gtest.h>

#include <weft.hpp>

#include "io/scratch.hpp"

namespace test {
namespace {

TEST(CppFiles, AGraphKeepsItsNamesAndItsOptions) {
  const Scratch scratch;
  const std::string path = scratch.write("in.csv", "film,user,stars\nUp,Ada,4\nUp,Bo,2\nUp,Bo,5\n");
  const auto [A, vertices, note] = weft::read_graph<float>(
      path, {.columns = "user,film,stars", .bipartite = true, .duplicates = weft::Duplicates::max});
  EXPECT_EQ(vertices.names, (std::vector<std::string>{"Ada", "Bo"}));
  EXPECT_EQ(A.at(vertices.find("Bo").value(), 0), 5);
  EXPECT_FALSE(vertices.find("Up"));
  EXPECT_EQ(note, "took line 1 as the header");

  weft::write_graph(scratch.path("out.csv"), A, vertices);
  EXPECT_EQ(contents(scratch.path("out.csv")), "# weft: bipartite\nsource,target,weight\nAda,Up,4\nBo,Up,5\n");
  EXPECT_THROW(weft::write_graph(scratch.path("bad.csv"), weft::Matrix<float>(3, 1), vertices), weft::Error);
  EXPECT_THROW(weft::read_graph<float>(path, {.columns = "a,b"}), weft::Error);
}

}  // namespace
}  // namespace test
