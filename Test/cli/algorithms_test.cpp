// The commands for paths, scores, groups and similar rows. The Python tests compare their algorithms with NetworkX.
#include "cli/cli.hpp"

namespace test {
namespace {

// A triangle a, b, c that goes round, with a tail from c to d.
constexpr char kKite[] = "source,target,weight\na,b,1\nb,c,1\nc,a,8\nc,d,2\n";

TEST_F(Cli, PathPrintsEachStep) {
  scratch_.write("g.csv", kKite);
  EXPECT_EQ(output_of("weft path g.csv -t d"), "a\t0\nb\t1\nc\t2\nd\t4\n");
  EXPECT_EQ(output_of("weft path g.csv -s d -t a -u --unweighted --json"),
            R"({"source": "d", "target": "a", "length": 2, "path": {"d": 0, "c": 1, "a": 2}})"
            "\n");
  EXPECT_EQ(output_of("printf '5 900000 3\\n5 70 4\\n70 900000 -2' | weft path - -s 5 -t 900000"),
            "5\t0\n70\t4\n900000\t2\n");
  EXPECT_EQ(output_of("printf '0 1 0.1\\n1 2 0.7\\n2 1 -0.7\\n2 3 1' | weft path - -t 3 | cut -f1"), "0\n1\n2\n3\n");
  EXPECT_TRUE(run("weft path g.csv -s d -t a") == 1 && said("there is no path from d to a"));
  EXPECT_TRUE(run("weft path a -t x") == 2 && said("--target: 'x'"));
}

TEST_F(Cli, EachVertexGetsAScoreOrAGroup) {
  scratch_.write("g.csv", kKite);
  EXPECT_EQ(output_of("weft triangles g.csv --per-vertex"), "a\t1\nb\t1\nc\t1\nd\t0\n");
  EXPECT_EQ(output_of("weft clustering g.csv"), "a\t1\nb\t1\nc\t0.3333333333333333\nd\t0\n");
  EXPECT_NEAR(std::stod(output_of("weft clustering g.csv --directed --weighted --top 1 | cut -f2")), 0.125, 1e-12);
  EXPECT_EQ(output_of("weft cores g.csv --json"), R"({"vertices": 4, "cores": {"a": 2, "b": 2, "c": 2, "d": 1}})"
                                                  "\n");
  EXPECT_EQ(output_of("weft betweenness g.csv --top 1"), "c\t0.5\n");
  EXPECT_EQ(output_of("weft betweenness g.csv -u | grep b"), "b\t0\n");
  EXPECT_EQ(output_of("weft betweenness g.csv -u --weighted --samples 9 | grep b"), "b\t0.6666666666666666\n");
  EXPECT_EQ(output_of("weft components g.csv --strong"), "a\ta\nb\ta\nc\ta\nd\td\n");
  EXPECT_EQ(output_of("printf '0 1\\n1 2\\n2 0\\n3 4\\n4 5\\n5 3\\n' | weft communities -"),
            "0\t0\n1\t0\n2\t0\n3\t3\n4\t3\n5\t3\n");
  EXPECT_TRUE(run("echo 0 1 -1 | weft clustering - --weighted") == 1 && said("negative weight"));
  EXPECT_TRUE(run("echo 0 1 0 | weft betweenness - --weighted") == 1 && said("above 0"));
}

TEST_F(Cli, TrianglesAreCountedInBandsOnALargeGraph) {
  // Each vertex of a ring is joined to the next three, which makes three triangles for each.
  scratch_.write("ring.sh",
                 "awk 'BEGIN { n = 800000; for (v = 0; v < 3 * n; v++) print v % n, (v + 1 + int(v / n)) % n }'");
  EXPECT_EQ(output_of("sh ring.sh >g; weft triangles g; weft triangles g --per-vertex | cut -f2 | uniq"),
            "2400000\n9\n");
}

TEST_F(Cli, SimilarListsTheBestMatchesFirst) {
  scratch_.write("r.csv", "user,film,stars\nann,up,3\nann,it,4\nbob,up,5\ncy,it,2\n");
  const std::string similar = "weft similar r.csv --bipartite --columns user,film,stars ";
  EXPECT_EQ(output_of(similar + "| cut -c1-10"), "ann\tcy\t0.8\nann\tbob\t0.\nbob\tann\t0.\ncy\tann\t0.8\n");
  EXPECT_EQ(output_of(similar + "--jaccard --vertex ann -k 1"), "ann\tbob\t0.5\n");
  EXPECT_EQ(output_of(similar + "--jaccard --targets --json"),
            R"({"measure": "jaccard", "similar": {"up": {"it": 0.3333333333333333}, "it": {"up": 0.3333333333333333}}})"
            "\n");
  EXPECT_EQ(output_of(similar + "--threshold 0.7 -o out.csv && grep -v '^#' out.csv"),
            "source,target,weight\nann,cy,0.8\ncy,ann,0.8\n");
  EXPECT_TRUE(run(similar + "--vertex up") == 1 && said("no vertex named 'up' among the sources"));
  EXPECT_EQ(output_of("printf '0 2\\n0 3\\n1 2\\n1 3' | weft similar - --threshold 1"), "0\t1\t1\n1\t0\t1\n");
  EXPECT_TRUE(run("printf '0 1 nan\\n1 0 1' | weft similar - -u") == 1 && said("not a finite number"));
}

}  // namespace
}  // namespace test
