#include <png.h>
#include <weft.h>

#include "cli/cli.hpp"

namespace test {
namespace {

TEST_F(Cli, InfoPrintsFiveLines) {
  EXPECT_EQ(run("weft info a"), 0);
  EXPECT_EQ(out_, "rows: 2\ncolumns: 2\nentries: 3\ntype: int64\nsum: 6\n");
  EXPECT_EQ(run("printf '%%%%MatrixMarket vector array complex general\\n2\\n1 2\\n.5 -5' | weft info -"), 0);
  EXPECT_EQ(out_, "rows: 2\ncolumns: 1\nentries: 2\ntype: fc64\nsum: 1.5-3i\n");
}

TEST_F(Cli, AnIntegerSumIsExactBeyond64Bits) {
  scratch_.write("big", "0 0 9223372036854775807\n0 1 9223372036854775807\n1 1 3\n");
  EXPECT_EQ(run("weft info big"), 0);
  EXPECT_TRUE(out_.ends_with("sum: 18446744073709551617\n")) << out_;
}

TEST_F(Cli, MultiplyTakesASemiringATypeAndAMask) {
  scratch_.write("mask", "0 1 1\n1 1 0\n");
  EXPECT_EQ(product("a a"), "int64_t\n2 2 4\n1 1 7\n1 2 2\n2 1 3\n2 2 6\n");
  EXPECT_EQ(product("a a --semiring min_plus --type fp32"), "float\n2 2 4\n1 1 2\n1 2 3\n2 1 4\n2 2 5\n");
  EXPECT_EQ(product("a a --semiring lor_land --mask mask").substr(0, 14), "bool\n2 2 1\n1 2");
  EXPECT_EQ(product("a a --semiring plus_div --mask mask"), "double\n2 2 1\n1 2 0.5\n");
}

TEST_F(Cli, TheDefaultTypeHoldsTheResult) {
  scratch_.write("small", "%%MatrixMarket matrix coordinate integer general\n%%GraphBLAS type int8_t\n1 1 1\n1 1 100");
  EXPECT_EQ(product("small small"), "int64_t\n1 1 1\n1 1 10000\n");
  scratch_.write("apart", "0 1 4000000001\n1 0 4000001\n");
  EXPECT_EQ(product("apart apart"), "int64_t\n2 2 2\n1 1 16000004004000001\n2 2 16000004004000001\n");
  scratch_.write("large", "0 0 4000000000\n");
  EXPECT_EQ(product("large large"), "double\n1 1 1\n1 1 1.6e+19\n");
  EXPECT_TRUE(said("might not fit in int64"));
}

TEST_F(Cli, AKernelIsCompiledOnceAndThenFoundOnDisk) {
  const std::string command = "WEFT_CACHE=$PWD/cache WEFT_COMPILE=now WEFT_TRACE=1 weft multiply a a -o c --type int16";
  EXPECT_EQ(run(command), 0);
  EXPECT_TRUE(said("origin=compiled") && !said("origin=disk")) << errors_;
  EXPECT_EQ(run(command), 0);
  EXPECT_TRUE(said("origin=disk") && !said("origin=compiled")) << errors_;
}

TEST_F(Cli, AFailureNamesItsCauseAndLeavesNoOutput) {
  scratch_.write("bad", "0 1\n1 x\n");
  scratch_.write("three", "2 2\n");
  const std::pair<const char*, const char*> cases[] = {
      {"a bad", "weft: bad, line 2: the column index 'x' is not a number"},
      {"absent a", "absent: No such file"},
      {"a three", "a has 2 columns, but three has 3 rows"},
      {"a a --mask three", "the mask three is 3 by 3, but the product is 2 by 2"},
      {"a a --semiring plus_banana", "there is no semiring 'plus_banana'"},
      {"a a --semiring min_plus --type fc64", "there is no semiring 'min_plus' on fc64"},
      {"a a --type int7", "there is no type 'int7'"},
  };
  for (const auto& [arguments, cause] : cases) {
    EXPECT_EQ(run(std::string("weft multiply -o c ") + arguments), 1);
    EXPECT_TRUE(said(cause)) << errors_;
    EXPECT_FALSE(std::filesystem::exists(scratch_.path("c")));
  }
  EXPECT_EQ(run("weft multiply a a"), 2);
  EXPECT_EQ(run("weft"), 2);
  EXPECT_EQ(run("weft info a >/dev/full"), 1);
}

TEST_F(Cli, AFailedWriteKeepsTheOldFile) {
  scratch_.write("c", "old");
  std::string star;
  for (int leaf = 1; leaf < 50; leaf++) star += "0 " + std::to_string(leaf) + "\n" + std::to_string(leaf) + " 0\n";
  scratch_.write("star", star);
  EXPECT_EQ(run("trap '' XFSZ; ulimit -f 2; WEFT_JIT=off weft multiply star star -o c"), 1);
  EXPECT_TRUE(said("cannot write c: File too large")) << errors_;
  EXPECT_EQ(contents(scratch_.path("c")), "old");
  EXPECT_EQ(scratch_.count_files(), 5);
}

TEST_F(Cli, GraphCommandsPrintLinesOrJson) {
  scratch_.write("g", "0 1 4\n0 2 1\n2 1 0\n1 1 3\n5 4 2\n");
  EXPECT_EQ(output_of("weft bfs g"), "0\t0\n1\t1\n2\t1\n");
  EXPECT_EQ(output_of("weft bfs g -s 04 -u --json"), R"({"source": 4, "reached": 2, "levels": {"4": 0, "5": 1}})"
                                                     "\n");
  EXPECT_EQ(output_of("weft sssp g"), "0\t0\n1\t1\n2\t1\n");
  EXPECT_EQ(output_of("echo 0 1 0.25 | weft sssp - --json"),
            R"({"source": 0, "reached": 2, "distances": {"0": 0, "1": 0.25}})"
            "\n");
  EXPECT_EQ(output_of("echo 0 1 9007199254740993 | weft sssp -"), "0\t0\n1\t9007199254740993\n");
  EXPECT_EQ(output_of("printf '7 90000 2\\n90000 800 3' >far; weft sssp far -s 90000; weft bfs far -s 5"),
            "800\t3\n90000\t0\n5\t0\n");
  EXPECT_EQ(output_of("weft triangles g; weft triangles g --json"), "1\n{\"triangles\": 1}\n");
  EXPECT_EQ(output_of("weft components g"), "0\t0\n1\t0\n2\t0\n3\t3\n4\t4\n5\t4\n");
  EXPECT_EQ(output_of("weft components g --count; weft components g --count --skip-isolated"), "3\n2\n");
  EXPECT_EQ(output_of("echo 7 9000000000000 | weft components - --skip-isolated --json"),
            R"({"count": 1, "components": {"7": 7, "9000000000000": 7}})"
            "\n");
  EXPECT_EQ(output_of("echo 3 8 | weft pagerank - --skip-isolated --damping 0.5 --top 1").substr(0, 3), "8\t0");
  EXPECT_NEAR(std::stod(out_.substr(2)), 0.6, 1e-9);
  EXPECT_EQ(output_of("weft info g --json"), R"({"rows": 6, "columns": 6, "entries": 5, "type": "int64", "sum": 10})"
                                             "\n");
}

TEST_F(Cli, TheZerosOfAnArrayAreNotEdges) {
  scratch_.write("g", "%%MatrixMarket matrix array real general\n3 3\n0\n0\n0\n2\n0\n0\n0\n0\n0\n");
  EXPECT_EQ(output_of("weft sssp g; weft triangles g"), "0\t0\n1\t2\n0\n");
}

TEST_F(Cli, WhatIsNoGraphIsRefusedWithItsCause) {
  const std::tuple<const char*, int, const char*> cases[] = {
      {"printf '# weft: size 2 3' | weft bfs -", 1, "- is 2 by 3, but a graph is a square matrix"},
      {"weft bfs a -s 2", 1, "weft: there is no vertex 2"},
      {"weft bfs a -s -1", 2, "'-1' is not a whole number"},
      {"echo 0 1 -1 | weft sssp - -u", 1, "a cycle of negative length"},
      {"printf '0 1 nan\\n1 0 1' | weft sssp - -u", 1, "a weight that is not a number"},
      {"weft pagerank a --damping 2", 1, "must be from 0 to 1"},
      {"echo 0 9000000000000 | weft pagerank -", 1, "--skip-isolated"},
      {"weft convert absent out.xlsx", 1, "'xlsx' names no format"},
      {"weft spy a -o out.jpg", 1, "the picture is a PNG"},
      {"weft spy a -o absent/out.png", 1, "cannot write absent/out.png: No such file"},
      {"weft bfs a >/dev/full", 1, "cannot write"}};
  for (const auto& [command, status, cause] : cases) {
    EXPECT_EQ(run(command), status) << command;
    EXPECT_TRUE(said(cause) && out_.empty()) << errors_;
  }
  EXPECT_EQ(scratch_.count_files(), 3);
}

TEST_F(Cli, ConvertPassesThroughEveryFormat) {
  EXPECT_EQ(
      output_of("weft convert a b.grb && weft convert b.grb c.csv.gz && weft convert c.csv.gz - --to grb | "
                "weft convert - d.mtx --type fp32 && weft convert d.mtx d.tsv && zcat c.csv.gz && cat d.mtx d.tsv"),
      "source,target,weight\n0,0,1\n0,1,2\n1,0,3\n"
      "%%MatrixMarket matrix coordinate real general\n%%GraphBLAS type float\n2 2 3\n1 1 1\n1 2 2\n2 1 3\n"
      "0\t0\t1\n0\t1\t2\n1\t0\t3\n");
}

TEST_F(Cli, TheStandardStreamsKeepTheirPlaceInAFile) {
  EXPECT_EQ(output_of("{ read -r first; echo before; weft convert - - --to tsv; echo after; } <a"),
            "before\n0\t1\t2\n1\t0\t3\nafter\n");
}

TEST_F(Cli, TuneResetDeletesWhatWasMeasured) {
  const std::string cache = scratch_.path("cache");
  ASSERT_EQ(GrB_Global_set_String(GrB_GLOBAL, const_cast<char*>(cache.c_str()), GxB_JIT_CACHE_PATH), GrB_SUCCESS);
  EXPECT_EQ(Weft_tuning_save(false), GrB_SUCCESS);
  ASSERT_EQ(GrB_Global_set_String(GrB_GLOBAL, std::getenv("WEFT_CACHE"), GxB_JIT_CACHE_PATH), GrB_SUCCESS);
  const std::string count = "ls cache | grep -c tuning-cpu || true";
  EXPECT_EQ(output_of(count + "; WEFT_CACHE=$PWD/cache weft tune --reset; " + count), "1\n0\n");
}

TEST_F(Cli, SpyDrawsEntriesDarkerWhereTheyAreDenser) {
  const auto picture = [&](const std::string& arguments) {
    const std::string bytes = output_of("weft spy -o p.png " + arguments + " && cat p.png");
    png_image image = {.version = PNG_IMAGE_VERSION};
    std::string text;
    if (!png_image_begin_read_from_memory(&image, bytes.data(), bytes.size())) return text;
    std::vector<uint8_t> pixels(PNG_IMAGE_SIZE(image));
    png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr);
    for (size_t y = 1; y + 1 < image.height; y++, text += '/') {
      for (size_t x = 1; x + 1 < image.width; x++) {
        const uint8_t shade = pixels[y * image.width + x];
        text += shade == 0 ? '#' : shade == UINT8_MAX ? '.' : '+';
      }
    }
    return text;
  };
  EXPECT_EQ(picture("a --size 4"), "####/####/##../##../");
  scratch_.write("far", "0 0\n1 1\n0 999999999999\n");
  EXPECT_EQ(picture("far --size 3"), "#.+/.../.../");
}

TEST_F(Cli, LongWorkShowsProgressOnlyOnATerminal) {
  // The input does not end until the progress has been seen.
  const std::string slow =
      "{ echo 0 1; for k in \\$(seq 100); do grep -q reading log && break; sleep 0.1; done; } | weft triangles -";
  EXPECT_EQ(run("TERM=xterm script -qefc \"" + slow + "\" log </dev/null"), 0);
  EXPECT_TRUE(out_.find(" s, reading -") != out_.npos && out_.ends_with("\r\033[K0\r\n")) << out_;
  EXPECT_EQ(output_of("{ echo 0 1; sleep 0.5; } | weft triangles -"), "0\n");
  EXPECT_EQ(errors_, "");
}

// A sanitizer needs far more address space than the cap.
#ifndef __SANITIZE_ADDRESS__
TEST_F(Cli, FalseClaimsAndBombsAreRefusedUnderAMemoryCap) {
  const std::string capped = "(ulimit -v 600000; OMP_NUM_THREADS=2 weft info bad)";
  scratch_.write("bad", "%%MatrixMarket matrix coordinate real general\n9999999999 9999999999 99999999999\n1 1 1\n");
  EXPECT_EQ(run(capped), 1);
  EXPECT_TRUE(said("the file ends after 1 of the 99999999999 entries")) << errors_;
  EXPECT_EQ(run("yes '1 1' | head -c 4000000 | gzip >bad; for k in $(seq 10); do cat bad bad >two; mv two bad; done; " +
                capped),
            1);
  EXPECT_TRUE(said("expands past the limit of 64 MiB")) << errors_;
}
#endif

// The expected values are SciPy's.
TEST_F(Cli, RealMatricesGiveKnownCountsAndSums) {
  const std::string folder = WEFT_SHARED_DIR "/data/matrices/";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << folder << " is absent";
  const struct {
    const char* file;
    double rows, entries, square_entries, square_sum;
    const char* triangles;
  } matrices[] = {
      {"west0067.mtx", 67, 294, 1061, 29.5251236, "120\n"},
      {"jagmesh7.mtx", 1138, 7450, 19078, 49582, "2016\n"},
      {"cryg2500.mtx", 2500, 12349, 31650, 6471165.51, "50\n"},
      {"bcsstk13.mtx", 2003, 83883, 396773, 5.63454746e24, "342300\n"},
      {"wiki-Vote.txt.gz", 8298, 103689, 1831112, 4542805, "608389\n"},
#ifndef __SANITIZE_ADDRESS__  // minutes, for no path that the others miss
      {"cnr-2000.mtx.gz", 325557, 3216152, 34174066, 96065788, "20977629\n"},
#endif
  };
  for (const auto& matrix : matrices) {
    const std::string set = "A='" + folder + matrix.file + "'; ";
    ASSERT_EQ(run(set + R"(weft info "$A")"), 0) << errors_;
    EXPECT_EQ(printed("rows"), matrix.rows);
    EXPECT_EQ(printed("entries"), matrix.entries);
    EXPECT_EQ(output_of(set + R"(weft triangles "$A")"), matrix.triangles);
    ASSERT_EQ(run(set + R"(weft multiply "$A" "$A" -o c.mtx && weft info c.mtx)"), 0) << errors_;
    EXPECT_EQ(printed("entries"), matrix.square_entries);
    EXPECT_NEAR(printed("sum") / matrix.square_sum, 1, 2e-9) << matrix.file;
  }
}

}  // namespace
}  // namespace test
