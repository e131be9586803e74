#include "io/text.hpp"

namespace test {
namespace {

using namespace std::string_literals;

TEST(EdgeList, TheWeightsDecideTheType) {
  EXPECT_EQ(read_text("0 3\n2 1\n0 3\n"), "GrB_BOOL 4x4: (0,3)=1 (2,1)=1");
  EXPECT_EQ(read_text("0 1 5\n1 0 -2\n0 1 1\n"), "GrB_INT64 2x2: (0,1)=6 (1,0)=-2");
  EXPECT_EQ(read_text("0 1 5\n1 0 0.5\n"), "GrB_FP64 2x2: (0,1)=5 (1,0)=0.5");
  EXPECT_EQ(read_text("0 1\n", GrB_FP32), "GrB_FP32 2x2: (0,1)=1");
}

TEST(EdgeList, WeightsBeyondInt64StayExact) {
  EXPECT_EQ(read_text("0 1 18446744073709551615\n").substr(0, 10), "GrB_UINT64");
  EXPECT_EQ(read_text("0 1 18446744073709551615\n1 0 -1\n").substr(0, 8), "GrB_FP64");
}

TEST(EdgeList, ALineOfCountsIsNotTakenForAnEdge) {
  const std::string square = "0 1\n1 2\n2 3\n3 0\n0 2\n";
  expect_refusals({{"4 5\n" + square, "line 1: '4 5' may be a line of counts"},
                   {"% no banner\n2 3 4\n1 1 7\n1 3 7\n2 1 7\n2 2 7\n", "line 2: '2 3 4' may be a line of counts"}});
  const std::string with_edge = "GrB_BOOL 6x6: (0,1)=1 (0,2)=1 (1,2)=1 (2,3)=1 (3,0)=1 (4,5)=1";
  EXPECT_EQ(read_text("source target\n4 5\n" + square), with_edge);
  EXPECT_EQ(read_text(square + "4 5\n"), with_edge);
  EXPECT_EQ(read_text("5 4\n4 3\n3 2\n2 1\n1 0\n").substr(0, 12), "GrB_BOOL 6x6");
}

TEST(EdgeList, AStatedSizeIsKeptTo) {
  EXPECT_EQ(read_text("# weft: size 2 9\n1 3\n"), "GrB_BOOL 2x9: (1,3)=1");
  EXPECT_EQ(read_text("# weft: size 2 9\n"), "GrB_BOOL 2x9:");
  expect_refusals({{"# weft: size 2 9\n2 3\n", "line 2: the row index '2' is out of range"},
                   {"# weft: size 2\n1 1\n", "line 1: the size must be two integers"}});
}

TEST(EdgeList, HugeVertexNumbersCostNothing) {
  EXPECT_EQ(read_text("1152921504606846975 0\n"),
            "GrB_BOOL 1152921504606846976x1152921504606846976: (1152921504606846975,0)=1");
}

TEST(EdgeList, FilesAsPeopleSaveThemGiveTheCleanResult) {
  const std::string variants[] = {
      "1\t2\t0.5\n3\t0\t4",
      "1,2,0.5\r\n3,0,4\r\n",
      "1;2;0.5\r3;0;4\r",
      "1 | 2 | 0.5\n3 | 0 | 4\n",
      "1;2;0,5\n3;0;4\n",
      "1,2,\"0,5\"\n3,0,4\n",
      "\xef\xbb\xbf"
      "1, 2, 0.5\n3, 0, 4\n",
      "\xff\xfe"
      "1\0 \0002\0 \0.\0005\0\n\0003\0 \0000\0 \0004\0"s,
      "# comment\n% another\n\n  1  2  5D-1  # why\n\n3 0 4.0\n\n",
      "\"1\",\"2\",\"0.5\"\n'3','0','4'\n",
      "1.0 2.0 0.5\n3e0 0 +4\n",
      "Road network 2024\nExported on Monday,,\n,,\nA,B,Minutes\n1,2,0.5\n,,\n3,0,4\n",
      "sep=;\nSOURCE;TARGET;Minutes\n1;2;0.5;\n3;0;4;\n",
      "Weight (kg)\tTo\tFrom\n0.5\t2\t1\n4\t0\t3\n",
      "label,source,target,weight\n\"a, b\",1,2,0.5\nc,3,0,4\n",
      ",a,b,c\n0,1,2,0.5\n1,3,0,4\n",
      "# FromNodeId\tToNodeId\tWeight\n1\t2\t0.5\n3\t0\t4\n",
      ",1,2,0.5\n,3,0,4\n",
  };
  for (const std::string& text : variants) EXPECT_EQ(read_text(text), "GrB_FP64 4x4: (1,2)=0.5 (3,0)=4") << text;
}

TEST(EdgeList, RowNumbersAndTimesAreNotWeights) {
  EXPECT_EQ(read_text(",source,target\n0,1,2\n1,2,0\n"), "GrB_BOOL 3x3: (1,2)=1 (2,0)=1");
  EXPECT_EQ(read_text("source,target,timestamp\n1,2,1700000000\n"), "GrB_BOOL 3x3: (1,2)=1");
}

TEST(EdgeList, WhatIsUnclearIsRefusedWithLineAndCause) {
  expect_refusals({
      {"", "line 1: the file holds no edges"},
      {"ann bob\nbob cy\n", "line 1: the vertices have names"},
      {"roads\n", "line 1: expected a Matrix Market banner, or an edge"},
      {"ann bob\nbob cy\n1 2\n2 3\n3 4\n", "line 1: 'ann bob' is not an edge of two vertex numbers"},
      {"1 x\n2 3\n", "line 1: '1 x' is not an edge"},
      {"about 0\t1\n2\t3\n", "line 1: 'about 0\t1' is not an edge"},
      {"# id source target\n0 5 6\n", "line 1: this comment names the columns in an unusual order"},
      {"% to,from\n\n5,6\n", "line 1: this comment names the columns in an unusual order"},
      {"0,1\n#N/A,2\n", "line 2: the row index '#N/A' is not a number"},
      {"0;1;5\n1;2;1.234\n", "line 2: the point in '1.234' may separate thousands"},
      {"3\n0 1\n1 2\n", "line 1: '3' is not an edge"},
      {"0 1\n1 2 5\n", "line 2: there is a field too many: '5'"},
      {"0 1 5\n1 2\n", "line 2: the value is missing"},
      {"0,1,5\n1,,5\n", "line 2: the column index is missing"},
      {"0 1\n-1 2\n", "line 2: the row index '-1' is out of range"},
      {"0 1152921504606846976\n", "line 1: the column index '1152921504606846976' is out of range"},
      {"0;1.000\n", "line 1: the column index '1.000' is ambiguous"},
      {"0;1;1,234\n", "line 1: the value '1,234' has a comma"},
      {"0;1;0,5\n1;2;1.234\n", "line 2: the value '1.234' has a point"},
      {"0 1 5 1700000000\n", "line 1: an edge has 2 or 3 fields, not 4"},
      {"source,target,rating,year\n0,1,5,2020\n", "line 1: it is unclear whether the column 'rating'"},
      {"0,1,5\nTotal,,5\n", "line 2: the row index 'Total' is not a number"},
  });
}

}  // namespace
}  // namespace test
