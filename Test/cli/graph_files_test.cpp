// The commands on graphs as they are published: with names, in archives, and as SciPy saves them.
#include <sys/socket.h>
#include <unistd.h>

#include "cli/cli.hpp"

namespace test {
namespace {

TEST_F(Cli, CommandsTakeAndPrintNames) {
  scratch_.write("g", "source,target,weight\nAda,Bob,3\n\"Bob\",\"Cy, Jr\",1\n\"a\"\"\tb\",7,1\n");
  EXPECT_EQ(output_of("weft sssp g -s Bob"), "Bob\t0\nCy, Jr\t1\n");
  EXPECT_EQ(errors_, "weft: g: took line 1 as the header: source 'source', target 'target', weight 'weight'\n");
  EXPECT_EQ(output_of("weft bfs g -s 7 -u"), "\"a\\\"\\u0009b\"\t1\n7\t0\n");
  EXPECT_EQ(output_of("weft bfs g -s 7 --json"), R"({"source": "7", "reached": 1, "levels": {"7": 0}})"
                                                 "\n");
  EXPECT_EQ(output_of("echo a b | weft components - --json"), R"({"count": 1, "components": {"a": "a", "b": "a"}})"
                                                              "\n");
  EXPECT_EQ(output_of("weft pagerank g --top 1").substr(0, 7), "Cy, Jr\t");
  EXPECT_EQ(run("weft bfs g -s Di"), 1);
  EXPECT_TRUE(said("there is no vertex named 'Di'")) << errors_;
}

TEST_F(Cli, NamesSurviveEveryFormatThatCanHoldThem) {
  const std::string text =
      "# weft: names\n# weft: vertex lone%2C\nsource,target,weight\nAda,\"'=b\",3\n\"'=b\",\"12\",0.5\n";
  scratch_.write("g.csv", text);
  EXPECT_EQ(output_of("weft convert g.csv b.mtx.gz && weft convert b.mtx.gz c.npz && weft convert c.npz d.tsv && "
                      "weft convert d.tsv - --to npz | weft convert - - --to csv"),
            text);
  EXPECT_EQ(run("weft convert g.csv e.grb"), 1);
  EXPECT_TRUE(said("--drop-names")) << errors_;
  EXPECT_EQ(output_of("weft convert g.csv e.grb --drop-names && weft convert e.grb - --to tsv"),
            "# weft: size 4 4\n0\t1\t3\n1\t2\t0.5\n");
}

TEST_F(Cli, VerticesKeepTheFilesNumbersAndSides) {
  scratch_.write("sym", "% sym unweighted\n% 3 4 4\n1 2\n3 2\n3 4\n");
  scratch_.write("bip", "% bip unweighted\n% 3 2 3\n1 1\n1 2\n2 3\n");
  EXPECT_EQ(output_of("weft convert sym s.mtx && weft bfs s.mtx -s 1"), "1\t0\n2\t1\n3\t2\n4\t3\n");
  EXPECT_EQ(output_of("weft components bip --count; weft bfs bip -s column:2"),
            "2\nrow:1\t1\ncolumn:1\t2\ncolumn:2\t0\n");
  EXPECT_EQ(output_of("weft convert bip b.npz && weft convert b.npz - --to tsv"),
            output_of("weft convert bip - --to tsv"));
  EXPECT_EQ(run("weft convert bip b.grb"), 0);
  EXPECT_TRUE(said("read it with --first-vertex 1 --bipartite")) << errors_;
  EXPECT_EQ(output_of("echo 2 4 >m; weft multiply sym sym --mask m -o c.tsv && grep -v '#' c.tsv"), "2\t4\t1\n");
  EXPECT_EQ(run("echo 3 0 >z; weft multiply sym z -o c.tsv"), 0);
  EXPECT_TRUE(said("sym counts from 1 and z from 0")) << errors_;
  EXPECT_EQ(output_of("printf 'Ada,Up\\nBo,Up\\n' | weft bfs - --bipartite"), "Ada\t0\nBo\t2\nUp\t1\n");
  EXPECT_EQ(
      output_of(
          "printf '2 1\\n3 1\\n' >one; weft components one --count; weft components one --count --first-vertex 1"),
      "2\n1\n");
}

TEST_F(Cli, ShortestPathsTakeTheLeastOfParallelEdges) {
  scratch_.write("g", "0 1 4\n0 1 9\n1 2 1\n");
  EXPECT_EQ(output_of("weft sssp g"), "0\t0\n1\t4\n2\t5\n");
  EXPECT_EQ(output_of("weft sssp g --duplicates sum"), "0\t0\n1\t13\n2\t14\n");
  EXPECT_EQ(run("weft sssp g --duplicates last"), 2);
}

TEST_F(Cli, MultiplyTransposesAndMatchesNames) {
  EXPECT_EQ(product("a a --transpose-a"), "int64_t\n2 2 4\n1 1 10\n1 2 2\n2 1 2\n2 2 4\n");
  scratch_.write("likes", "source,target,weight\nAda,Up,2\nAda,Big,3\nBo,Big,5\n");
  scratch_.write("stars", "source,target,weight\nBig,Tom,10\nCars,Owen,7\nUp,Ed,100\n");
  scratch_.write("mask", "source,target\nCy,Ada\nBo,Ada\n");
  const auto rows = [&](const std::string& arguments) {
    return output_of("weft multiply -o c.csv " + arguments + " && grep -v '^#' c.csv | tail -n +2 | sort");
  };
  EXPECT_EQ(rows("likes stars"), "Ada,Ed,200\nAda,Tom,30\nBo,Tom,50\n");
  EXPECT_EQ(rows("likes stars --bipartite"), "Ada,Ed,200\nAda,Tom,30\nBo,Tom,50\n");
  EXPECT_EQ(rows("likes likes --bipartite --transpose-b"), "Ada,Ada,13\nAda,Bo,15\nBo,Ada,15\nBo,Bo,25\n");
  EXPECT_EQ(rows("likes likes --bipartite --transpose-b --mask mask"), "Bo,Ada,15\n");
  EXPECT_EQ(run("weft multiply likes a -o c"), 1);
  EXPECT_TRUE(said("cannot match named vertices with numbered ones")) << errors_;
}

TEST_F(Cli, AnOpenDescriptorIsReadFromWhereItStands) {
  int ends[2];
  ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
  ASSERT_EQ(write(ends[0], "0 1\n", 4), 4);
  close(ends[0]);
  EXPECT_EQ(output_of("weft bfs /dev/fd/" + std::to_string(ends[1])), "0\t0\n1\t1\n");
  close(ends[1]);
  EXPECT_EQ(output_of("echo 0 1 >b; tar cf c b; cat b c >d; { read title <&3; weft bfs /dev/fd/3; } 3<d"),
            "0\t0\n1\t1\n");
}

TEST_F(Cli, ArchivesAreOpened) {
  const std::string wanted = output_of("weft info a");
  for (const char* command :
       {"xz -k a; weft info a.xz", "bzip2 <a | weft info -", "zstd -q a; weft info a.zst",
        "mkdir m; weft convert a m/m.mtx; echo 9 9 >m/a_b.mtx; tar czf m.tar.gz m/a_b.mtx m/m.mtx; "
        "weft info m.tar.gz",
        "cp a out.k; echo hi >README.k; tar cjf k.tar.bz2 README.k out.k; weft info k.tar.bz2",
        "cp a license_edges; echo >f.npy; tar c license_edges f.npy | gzip | weft info -",
        "gzip -k a; echo 9 9 >b; tar cf two.tar b a.gz; weft info two.tar --member a.gz"}) {
    EXPECT_EQ(output_of(command), wanted) << command;
  }
  const std::pair<const char*, const char*> refusals[] = {
      {"weft info two.tar", "two.tar holds several files; choose with --member from b, a.gz"},
      {"weft info two.tar --member c", "has no member 'c'"},
      {"cp a in.csv; cp a out.csv; tar c in.csv out.csv | weft info -", "from in.csv, out.csv"},
      {"mkdir x y; cp a x; cp a y; tar c x y | weft info - --member a", "from x/a, y/a"},
      {"(head -c -8 m.tar.gz; printf xxxx; tail -c 4 m.tar.gz) >sum.tgz; weft info sum.tgz", "gzip stream is damaged"},
      {"weft info a --member c", "a is no archive"},
      {"head -c 40 a.xz >cut.xz; weft info cut.xz", "cut.xz: cannot unpack it"},
      {"echo 1 x y z >out.bad; tar cf bad.tar out.bad; weft info bad.tar", "bad.tar/out.bad, line 1"}};
  for (const auto& [command, cause] : refusals) {
    EXPECT_EQ(run(command), 1) << command;
    EXPECT_TRUE(said(cause)) << errors_;
  }
}

// SciPy 1.17 saved one matrix, [[0, 1.5, 0, 0], [2, 0, 0, -3]], in each of its formats.
TEST_F(Cli, SciPysFilesAreRead) {
  for (const char* format : {"csr", "csc", "coo", "bsr", "dia"}) {
    const std::string path = std::string(WEFT_SOURCE_DIR "/Test/cli/fixtures/") + format + ".npz";
    EXPECT_EQ(output_of("weft convert '" + path + "' - --to tsv"), "# weft: size 2 4\n0\t1\t1.5\n1\t0\t2\n1\t3\t-3\n")
        << format;
    EXPECT_EQ(run("weft info --type uint8 '" + path + "'"), 1);
    EXPECT_TRUE(said("does not fit in uint8_t")) << errors_;
  }
}

// A sanitizer needs far more address space than the cap.
#ifndef __SANITIZE_ADDRESS__
TEST_F(Cli, ArchiveBombsAreRefusedUnderAMemoryCap) {
  const std::string doubled = "; for k in $(seq 12); do cat bad bad >two; mv two bad; done";
  const std::string makers[] = {
      "yes '1 1' | head -c 4000000 | zstd -q >bad" + doubled, "yes '1 1' | head -c 4000000 | xz -1 >bad" + doubled,
      "truncate -s 20G hole; tar cSf bad hole",
      // Neither layer passes the limit alone.
      "yes '1 1' | head -c 4000000 | gzip >bad" + doubled + "; mv bad g.gz; tar cJf bad g.gz"};
  for (const std::string& maker : makers) {
    EXPECT_EQ(run(maker + "; (ulimit -v 900000; OMP_NUM_THREADS=2 weft info bad)"), 1) << maker;
    EXPECT_TRUE(said("expands past the limit of 64 MiB")) << errors_;
  }
}
#endif

}  // namespace
}  // namespace test
