#include "io/text.hpp"
#include "support/settings.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;

std::string market(const std::string& kind, const std::string& body) { return "%%MatrixMarket " + kind + "\n" + body; }
std::string real(const std::string& body) { return market("matrix coordinate real general", body); }

TEST(MatrixMarket, EachFieldHasItsType) {
  EXPECT_EQ(read_text(real("2 3 2\n2 3 -1.5\n1 1 2\n")), "GrB_FP64 2x3: (0,0)=2 (1,2)=-1.5");
  EXPECT_EQ(read_text(market("matrix coordinate integer general", "2 2 1\n1 2 -7")), "GrB_INT64 2x2: (0,1)=-7");
  EXPECT_EQ(read_text(market("matrix coordinate complex general", "2 2 1\n1 2 1 -2")), "GxB_FC64 2x2: (0,1)=1-2i");
  EXPECT_EQ(read_text(market("matrix coordinate pattern general", "2 2 1\n1 2")), "GrB_BOOL 2x2: (0,1)=1");
  EXPECT_EQ(read_text(real("%%GraphBLAS type uint8_t\n2 2 1\n1 2 200")), "GrB_UINT8 2x2: (0,1)=200");
  EXPECT_EQ(read_text(real("%%GraphBLAS GrB_FP32\n0 0 0")), "GrB_FP32 0x0:");
}

TEST(MatrixMarket, SymmetriesAreExpanded) {
  EXPECT_EQ(read_text(market("matrix coordinate real symmetric", "3 3 3\n1 1 5\n2 1 3\n2 3 4")),
            "GrB_FP64 3x3: (0,0)=5 (0,1)=3 (1,0)=3 (1,2)=4 (2,1)=4");
  EXPECT_EQ(read_text(market("matrix coordinate complex skew-symmetric", "2 2 1\n2 1 3 4")),
            "GxB_FC64 2x2: (0,1)=-3-4i (1,0)=3+4i");
  EXPECT_EQ(read_text(market("matrix coordinate complex hermitian", "2 2 1\n2 1 3 4")),
            "GxB_FC64 2x2: (0,1)=3-4i (1,0)=3+4i");
}

TEST(MatrixMarket, ArraysAreByColumnAndKeepTheirZeros) {
  EXPECT_EQ(read_text(market("matrix array real general", "2 2\n1\n0\n3\n4")),
            "GrB_FP64 2x2: (0,0)=1 (0,1)=3 (1,0)=0 (1,1)=4");
  EXPECT_EQ(read_text(market("matrix array integer symmetric", "2 2\n1\n2\n3")),
            "GrB_INT64 2x2: (0,0)=1 (0,1)=2 (1,0)=2 (1,1)=3");
  EXPECT_EQ(read_text(market("matrix array real skew-symmetric", "2 2\n7")),
            "GrB_FP64 2x2: (0,0)=0 (0,1)=-7 (1,0)=7 (1,1)=0");
  EXPECT_EQ(read_text(market("vector array real general", "2\n5\n6")), "GrB_FP64 2x1: (0,0)=5 (1,0)=6");
}

TEST(MatrixMarket, RepeatedValuesAddUpButAPatternStaysOne) {
  EXPECT_EQ(read_text(market("vector coordinate real general", "4 2\n3 1.5\n3 2")), "GrB_FP64 4x1: (2,0)=3.5");
  EXPECT_EQ(read_text(market("matrix coordinate pattern general", "2 2 2\n1 2\n1 2"), GrB_INT16),
            "GrB_INT16 2x2: (0,1)=1");
}

TEST(MatrixMarket, NumbersMayBeSpelledInManyWays) {
  for (const char* number : {"+25", "25.", "2.5E1", "2.5D+01", ".25d2", "2.5+001", "\"25\"", "025", "25 % why"}) {
    EXPECT_EQ(read_text(real(std::string("2 2 1\n1 2 ") + number)), "GrB_FP64 2x2: (0,1)=25") << number;
  }
  EXPECT_EQ(read_text(real("2 2 3\n1 1 -Inf\n1 2 NaN\n2 2 1e-9999")), "GrB_FP64 2x2: (0,0)=-inf (0,1)=nan (1,1)=0");
}

TEST(MatrixMarket, AChosenTypeDropsFractionsButMustHoldTheValues) {
  EXPECT_EQ(read_text(real("2 2 1\n1 2 -2.75"), GrB_INT16), "GrB_INT16 2x2: (0,1)=-2");
  EXPECT_EQ(read_text(real("2 2 1\n1 2 2"), GxB_FC32), "GxB_FC32 2x2: (0,1)=2");
  EXPECT_EQ(read_text(real("2 2 1\n1 2 128"), GrB_INT8), "line 3: the value '128' does not fit in int8_t");
  EXPECT_EQ(read_text(real("2 2 1\n1 2 1e39"), GrB_FP32), "line 3: the value '1e39' does not fit in float");
  EXPECT_EQ(read_text(market("matrix coordinate complex general", "2 2 1\n1 2 1 2"), GrB_FP64),
            "line 3: the imaginary part '2' does not fit in double");
  EXPECT_EQ(read_text(market("matrix coordinate real skew-symmetric", "2 2 1\n2 1 3"), GrB_UINT8),
            "line 3: the negated value does not fit in uint8_t");
  EXPECT_EQ(read_text(real("2 2 3\n1 1 1\n1 2 100\n1 2 100"), GrB_INT8),
            "line 4: this entry is listed more than once, and the sum does not fit in int8_t");
}

TEST(MatrixMarket, BadFilesAreRefusedWithLineAndCause) {
  expect_refusals({
      {"%%Matrix Market matrix coordinate real general\n1 1 1\n1 1 1", "line 1: the banner is wrong or missing"},
      {market("matrix coordinate quaternion general", "1 1 0"), "line 1: the banner's field is 'quaternion'"},
      {market("matrix coordinate real", "1 1 0"), "line 1: the banner's symmetry is missing"},
      {real("% only a comment\n"), "line 2: the file ends before the line that gives its size"},
      {real("-1 2 0"), "line 2: the number of rows, '-1', is not"},
      {real("2 2 1000000000000\n1 1 1\n"), "line 3: the file ends after 1 of the 1000000000000 entries"},
      {market("matrix array real general", "4000000000 4000000000\n1"), "line 3: the file ends after 1 of"},
      {real("2 2 1\n1 1 1\n\n2 2 2"), "line 5: there are more entries than the 1"},
      {real("2 2 1\n0 1 1"), "line 3: the row index '0' is out of range: it must be from 1 to 2"},
      {real("2 2 1\n1 99999999999999999999 1"), "line 3: the column index '99999999999999999999' is out of range"},
      {real("2 2 1\n1 1.5 1"), "line 3: the column index '1.5' is not an integer"},
      {real("2 2 1\n1 1\n"), "line 3: the value is missing"},
      {real("2 2 1\n1 1 1 1"), "line 3: there is a field too many"},
      {real("2 2 1\n1 1 1,5"), "line 3: the value '1,5' has a comma"},
      {real("2 2 1\n1 1 0x10"), "line 3: the value '0x10' is not a number"},
      {real("2 2 1\n1 1 1e310"), "line 3: the value '1e310' does not fit in double"},
      {market("matrix coordinate integer general", "2 2 1\n1 1 1.5"), "line 3: the value '1.5' is not an integer"},
      {market("matrix coordinate real symmetric", "2 3 0"), "line 2: a matrix with a symmetry must be square"},
      {market("matrix coordinate real symmetric", "2 2 2\n2 1 3\n1 2 3"), "line 4: this entry's mirror image"},
      {market("matrix coordinate real skew-symmetric", "2 2 1\n1 1 3"), "line 3: the diagonal of a skew"},
  });
  EXPECT_EQ(read_path(Scratch().write("headless.mtx", "2 2 1\n1 1 1\n")).substr(0, 27), "line 1: the banner is wrong");
}

TEST(MatrixMarket, ThreadsReportTheFirstBadLine) {
  const SmallTasks small(7);
  std::string body = "9 9 500\n";
  for (int line = 3; line < 503; line++) body += line >= 240 && line % 2 == 0 ? "1 x 1\n" : "1 1 1\n";
  EXPECT_EQ(read_text(real(body)), "line 240: the column index 'x' is not a number");
}

TEST(MatrixMarket, ThePublicFixturesAreReadOrRefused) {
  const fs::path root = WEFT_SHARED_DIR "/data/matrix_market";
  if (!fs::exists(root)) GTEST_SKIP() << root << " is absent";
  const auto entries = [](const std::string& outcome) { return outcome.substr(outcome.find(' ')); };
  int files = 0;
  for (const fs::path& path : fs::recursive_directory_iterator(root)) {
    if (path.extension() != ".mtx") continue;
    files++;
    const std::string name = path.stem(), folder = path.parent_path().filename(), outcome = read_path(path);
    const bool fits = name == "overflow_index_gt_int8" || name == "overflow_value_gt_int32";
    EXPECT_EQ(outcome.starts_with("line "), folder == "invalid" || (folder == "overflow" && !fits)) << path << outcome;
    const fs::path general = path.parent_path() / (name + "_general.mtx");
    if (fs::exists(general)) {
      EXPECT_EQ(entries(outcome), entries(read_path(general))) << path;
    }
    if (name.find("nist_ex1") != name.npos) {
      EXPECT_EQ(outcome, read_path(root / "nist_ex1.mtx")) << path;
    }
    if (name.ends_with("eye3")) {
      EXPECT_EQ(outcome, "GrB_FP64 3x3: (0,0)=1 (1,1)=1 (2,2)=1") << path;
    }
  }
  EXPECT_GT(files, 90);
}

}  // namespace
}  // namespace test
