// Weft_Graph_read and Weft_Graph_write: names, columns, declarations and notes.
#include "io/text.hpp"
#include "support/allocator.hpp"
#include "support/settings.hpp"

namespace test {
namespace {

using namespace std::string_literals;

struct Graph {
  Matrix matrix;
  Weft_Vertices vertices = {};
  std::string error;

  Graph(const std::string& text, Weft_ReadOptions options = {}, const char* name = "g") {
    options.contents = text.data();
    options.size = text.size();
    if (Weft_Graph_read(matrix.out(), &vertices, name, &options) == GrB_SUCCESS) return;
    error = Weft_last_error();
    error.erase(0, error.find(": ") + 2);
  }
  Graph(const Graph&) = delete;
  ~Graph() { Weft_Vertices_free(&vertices); }

  // Such as "a>b=2 b>c=1", by the file's own ids; or the error.
  std::string edges() const {
    if (!error.empty()) return error;
    GrB_Index count = 0;
    OK(GrB_Matrix_nvals(&count, matrix));
    std::vector<GrB_Index> i(count + 1), j(count + 1);
    std::vector<double> x(count + 1);
    OK(GrB_Matrix_extractTuples_FP64(i.data(), j.data(), x.data(), &count, matrix));
    const auto label = [&](const char* const* names, GrB_Index k) {
      return names ? names[k] : std::to_string(k + vertices.first_vertex);
    };
    std::ostringstream text;
    for (size_t k = 0; k < count; k++) {
      text << (k ? " " : "") << label(vertices.row_names, i[k]) << ">" << label(vertices.column_names, j[k]) << "="
           << x[k];
    }
    return text.str();
  }
  std::string shape() const { return describe(matrix).substr(0, describe(matrix).find(':')); }
  bool notes(const std::string& text) const {
    return vertices.note && std::string(vertices.note).find(text) != text.npos;
  }
};

std::string edges(const std::string& text, const Weft_ReadOptions& options = {}) {
  return Graph(text, options).edges();
}

void expect_refusal(const std::string& text, const std::string& cause, const Weft_ReadOptions& options = {},
                    const char* name = "g") {
  const Graph graph(text, options, name);
  EXPECT_NE(graph.error.find(cause), std::string::npos) << text << "\ngave: " << graph.edges();
}

TEST(GraphFiles, NamesAreNumberedAsTheyFirstAppear) {
  const Graph graph("source,target,weight\nZed,Ada,3\n\"Ada\",\"Cy, \"\"Jr\"\"\",1\n");
  EXPECT_EQ(describe(graph.matrix), "GrB_INT64 3x3: (0,1)=3 (1,2)=1");
  EXPECT_EQ(graph.edges(), "Zed>Ada=3 Ada>Cy, \"Jr\"=1");
  EXPECT_EQ(graph.vertices.row_names, graph.vertices.column_names);
}

TEST(GraphFiles, ManyNamesGetTheSameNumbersOnAnyThreads) {
  constexpr int kVertices = 70001;
  std::string text = "from to\n";
  for (int k = 0; k < 2 * kVertices; k++) text += "v" + std::to_string(k % kVertices) + " v0\n";
  const SmallTasks small(3);
  const Graph graph(text);
  GrB_Index rows = 0;
  OK(GrB_Matrix_nrows(&rows, graph.matrix));
  ASSERT_EQ(rows, kVertices);
  for (int k = 0; k < kVertices; k++) ASSERT_EQ(graph.vertices.row_names[k], "v" + std::to_string(k));
}

TEST(GraphFiles, NamedFilesAsPeopleSaveThemGiveTheCleanResult) {
  const std::string variants[] = {
      "Zo\xc3\xab\tAda L\t0.5\nAda L\tBo\t4\n",
      "\xef\xbb\xbfSource;Target;Weight\r\nZo\xc3\xab;Ada L;0,5\r\nAda L;Bo;4\r\n;;\r\n",
      "\xff\xfeZ\0o\0\xeb\0,\0A\0d\0a\0 \0L\0,\0.\0005\0\n\0A\0d\0a\0 \0L\0,\0B\0o\0,\0004\0"s,
      "Friends, as exported\n\nperson , friend , years\n Zo\xc3\xab , Ada L , 0.5\n Ada L , Bo , 4\n",
      "\"\",\"from\",\"to\",\"weight\"\n\"1\",\"Zo\xc3\xab\",\"Ada L\",0.5\n\"2\",\"Ada L\",\"Bo\",4\n",
      "\"a\" \"b\" \"n\"\n\"1\" \"Zo\xc3\xab\" \"Ada L\" 0.5\n\"2\" \"Ada L\" \"Bo\" 4\n",
      ",a,b,c\n0,Zo\xc3\xab,Ada L,0.5\n1,Ada L,Bo,4\n",
      "years,person,friend\n0.5,Zo\xc3\xab,Ada L\n4,Ada L,Bo\n",
      "#node1\tnode2\tscore\nZo\xc3\xab\tAda L\t0.5\n# checked\nAda L\tBo\t4\n",
      "Zo\xc3\xab,Ada L,{'a': \"}, 'weight': 9\", 'weight': np.float64(0.5)}\nAda L,Bo,{'weight': 4}\n",
      "source,target,weight,comment\nZo\xc3\xab,Ada L,0.5,\"two\nlines\"\nAda L,Bo,4,\"say \"\"hi\"\"\"\n",
  };
  for (const std::string& text : variants) EXPECT_EQ(edges(text), "Zo\xc3\xab>Ada L=0.5 Ada L>Bo=4") << text;
  EXPECT_EQ(edges("Zo\xeb,Bo\n", {.encoding = "windows-1252"}), "Zo\xc3\xab>Bo=1");
}

TEST(GraphFiles, WhatLooksLikeSyntaxCanBeAName) {
  EXPECT_EQ(edges("#ai #ml\n#ml 't\n"), "#ai>#ml=1 #ml>'t=1");
  EXPECT_EQ(edges("#ai,bo\nann,Apt # 5\n"), "#ai>bo=1 ann>Apt # 5=1");
  EXPECT_EQ(edges("source,target\n#ai,#ml\n"), "#ai>#ml=1");
  EXPECT_EQ(edges("u v\nv w\n"), "u>v=1 v>w=1");
  EXPECT_EQ(edges("source,target\n1453296473920182272,783214\n783214,12\n"),
            "1453296473920182272>783214=1 783214>12=1");
  EXPECT_EQ(edges("007 7\n", {.names = true}), "007>7=1");
}

TEST(GraphFiles, OnlyCommentsAreSkipped) {
  EXPECT_EQ(edges("the cat\nplay ##ing\n## more\n##ing the\n"), "the>cat=1 play>##ing=1 ##ing>the=1");
  EXPECT_EQ(edges("color,source,target\nred,1,2\n#ff0000,2,3\n\"#a\",3,4\n"), "1>2=1 2>3=1 3>4=1");
  EXPECT_EQ(edges("source,target,color,weight\n1,2,#ff0000,3\n"), "1>2=3");
  EXPECT_EQ(edges("0 1\n1 2 #new\n#5 6\n#old data\n", {.bipartite = true}), "0>1=1 1>2=1");
  EXPECT_EQ(edges("0,1 # first\n'1','2'\n", {.names = true}), "0>1=1 1>2=1");
  EXPECT_EQ(edges("# weft: names\nsource,target\n\" \",\" \"\n\"\",\"\"\n"), " > =1");
  std::string late;
  for (int k = 0; k < 200; k++) late += "0,1\n";
  EXPECT_EQ(edges(late + "'t Hooft,O'Neil # 5\n", {.names = true}), "0>1=1 't Hooft>O'Neil # 5=1");
}

TEST(GraphFiles, AnEdgeIsNotTakenForAHeader) {
  EXPECT_EQ(edges("s a 3\nu v 2\na t 1\n"), "s>a=3 a>t=1 u>v=2");
  EXPECT_EQ(edges("key door 3\ndoor hall 1\n"), "key>door=3 door>hall=1");
  EXPECT_EQ(edges("a b\nb c\ni j\n"), "a>b=1 b>c=1 i>j=1");
  EXPECT_EQ(edges("start a\na end\nstart end\n"), "start>a=1 start>end=1 a>end=1");
  EXPECT_EQ(edges("0 1\n1 2\n", {.names = true}), "0>1=1 1>2=1");
}

TEST(GraphFiles, HeadersOverNamesAreFound) {
  for (const char* text :
       {"0,1,2\nann,bob,1\nbob,cy,5\n", "My friends\nsource target weight\nann bob 1\nbob cy 5\n",
        "#gene1\tgene2\tscore\nann\tbob\t1\nbob\tcy\t5\n", "name,friend,years\nann,bob,1\nbob,cy,5\n",
        "head,relation,tail,weight\nann,likes,bob,1\nbob,likes,cy,5\n", "ann|bob|1,0\nbob|cy|5,0\n"}) {
    EXPECT_EQ(edges(text), "ann>bob=1 bob>cy=5") << text;
  }
  EXPECT_EQ(edges("author,paper\nann,p1\n", {.columns = "author,2"}), "ann>p1=1");
}

TEST(GraphFiles, ExportsWithNumbersAreRead) {
  const std::pair<const char*, const char*> cases[] = {
      {"\"V1\" \"V2\"\n\"1\" 5 6\n\"2\" 6 7\n", "5>6=1 6>7=1"},
      {",0,1\n0,5,6\n1,6,7\n2,7,5\n", "5>6=1 6>7=1 7>5=1"},
      {"sender,recipient,timestamp\n0,1,1260759144\n", "0>1=1"},
      {"a,b,time\n0,1,25\n", "0>1=25"},
      {"source,target,relation\n0,1,friend\n1,2,\"co-worker, ex\"\n", "0>1=1 1>2=1"},
      {"Source,Target,Type,Id,Label,timeset\n1,0,Directed,0,,\n", "1>0=1"},
      {"creationDate|Person1Id|Person2Id\n2010-03-13T07:37:21|933|4139\n", "933>4139=1"},
      {"0 1 {}\n1 2 {}\n", "0>1=1 1>2=1"},
      {"0 1 {}\n1 2 {'weight': 3}\n", "0>1=1 1>2=3"},
      {"\tuser\titem\n0\t5\t6\n1\t6\t7\n", "5>6=1 6>7=1"},
      {"\t0\t1\n0\t5\t6\n1\t6\t7\n", "5>6=1 6>7=1"},
      {"user\titem\tnote\n1\t2\tbig road\n", "1>2=1"},
      {"1|2|0,5\n2|3|1,5\n", "1>2=0.5 2>3=1.5"},
      {"sep=,\nRoad network, 2020\n1 ; 5 ; 0.35 ; \n", "1>5=0.35"},
      {"1::1193::5\n", "1>1193=5"},
      {"c roads\np sp 3 2\na 1 2 7\nc more\na 2 3 9\n", "1>2=7 2>3=9"},
      {"%%MatrixMarket matrix coordinate pattern symmetric\n4 4 1\n2 1 7\n", "0>1=1 1>0=1"},
      {"%%MatrixMarket matrix coordinate real general\n%3 3 2\n2 1 7\n3 1 1\n", "1>0=7 2>0=1"}};
  for (const auto& [text, wanted] : cases) EXPECT_EQ(edges(text), wanted) << text;
}

TEST(GraphFiles, DeclarationsAreObeyed) {
  EXPECT_EQ(edges("% sym unweighted\n% 2 3 3\n1 2\n3 2\n"), "1>2=1 2>1=1 2>3=1 3>2=1");
  EXPECT_EQ(edges("% asym positive\n1 2 5 1260759144\n"), "1>2=5");
  EXPECT_EQ(edges("# Undirected graph: a.txt\n0\t1\n"), "0>1=1 1>0=1");
  EXPECT_EQ(edges("p edge 2 1\ne 2 1\n"), "1>2=1 2>1=1");
  EXPECT_EQ(edges("Source,Target,Type,Weight\n1,0,Undirected,2\n2,0,Directed,8\n1,1,Undirected,3\n"),
            "0>1=2 1>0=2 1>1=3 2>0=8");
  EXPECT_EQ(edges("# Undirected graph: a.txt\n0 1 5\n1 0 5\n"), "0>1=5 1>0=5");
  EXPECT_EQ(edges("# Undirected graph: a.txt\n0 1 5\n1 0 4\n"), "0>1=9 1>0=9");
  EXPECT_EQ(edges("% asym unweighted\n0 1\n"), "0>1=1");
  const Graph sides("% bip unweighted\n% 3 2 4\n1 1\n1 2\n2 3\n");
  EXPECT_TRUE(sides.shape() == "GrB_BOOL 2x4" && sides.vertices.bipartite && sides.vertices.first_vertex == 1);
  EXPECT_EQ(read_text("% sym unweighted\n1 2\n"), "GrB_BOOL 2x2: (0,1)=1 (1,0)=1");
}

TEST(GraphFiles, TheUserCanSay) {
  const std::string papers = "year,author,paper\n2019,0,1\n2020,1,2\n";
  EXPECT_EQ(edges(papers, {.columns = "Author,paper"}), "0>1=1 1>2=1");
  EXPECT_EQ(edges(papers, {.columns = "3,2,year"}), "1>0=2019 2>1=2020");
  EXPECT_EQ(edges("196 242 3 881250949\n", {.columns = "1,2,3"}), "196>242=3");
  EXPECT_EQ(edges("# id src dst\n0 5 6\n", {.columns = "src,dst"}), "5>6=1");
  EXPECT_EQ(edges("a b {'km': 4, 'weight': 9}\n", {.columns = "1,2,km"}), "a>b=4");
  EXPECT_EQ(edges("person,friend\nAda,Bo\n", {.header = Weft_HEADER_YES}), "Ada>Bo=1");
  EXPECT_EQ(edges("from,to\nAda,Bo\n", {.header = Weft_HEADER_NO}), "from>to=1 Ada>Bo=1");
  EXPECT_EQ(edges("3 4 3\n1 2 5\n2 1 7\n3 3 6\n", {.header = Weft_HEADER_YES}), "1>2=5 2>1=7 3>3=6");
  EXPECT_EQ(Graph("2 1\n3 1\n", {.first_vertex = 1}).shape(), "GrB_BOOL 3x3");
  const Graph ratings("userId,movieId,rating,timestamp\n1,31,2.5,126\n1,1029,3,127\n2,31,4,128\n", {.bipartite = true});
  EXPECT_EQ(ratings.shape() + " " + ratings.edges(), "GrB_FP64 2x2 1>31=2.5 1>1029=3 2>31=4");
}

TEST(GraphFiles, DuplicatesFollowTheRule) {
  const std::pair<Weft_Duplicates, std::string> rules[] = {{Weft_DUPLICATES_DEFAULT, "16"},
                                                           {Weft_DUPLICATES_SUM, "16"},
                                                           {Weft_DUPLICATES_MIN, "3"},
                                                           {Weft_DUPLICATES_MAX, "9"},
                                                           {Weft_DUPLICATES_FIRST, "4"}};
  for (const auto& [rule, value] : rules) {
    EXPECT_EQ(edges("0 1 4\n0 1 9\n0 1 3\n", {.duplicates = rule}), "0>1=" + value);
    EXPECT_EQ(edges("% sym positive\n2 1 4\n1 2 9\n2 1 3\n", {.duplicates = rule}),
              ("1>2=" + value).append(" 2>1=") += value);
  }
  EXPECT_EQ(edges("0 1\n0 1\n"), "0>1=1");
  EXPECT_EQ(edges("0 1\n0 1\n", {.duplicates = Weft_DUPLICATES_SUM}), "0>1=2");
  expect_refusal("2 2\n0 1\n0 1\n", "line 2: this entry is listed more than once",
                 {.duplicates = Weft_DUPLICATES_ERROR});
  expect_refusal("0 1 9223372036854775807\n0 1 1\n", "the sum does not fit");
}

TEST(GraphFiles, EveryGuessIsNoted) {
  const std::pair<const char*, const char*> cases[] = {
      {"year,author,paper\n2019,0,1\n", "guessed: source 'year', target 'author', weight 'paper'"},
      {"source,target,kind\n0,1,a\n",
       "took line 1 as the header: source 'source', target 'target', no weights; skipped 'kind'"},
      {"My roads of 2024\n0 1\n", "skipped 1 title line, from 'My roads of 2024'"},
      {"person,friend\nAda,Bo\n", "took line 1 as an edge, from 'person' to 'friend'"},
      {"2 1\n3 1\n", "vertex 0 has no edge"},
      {"0 5000\n", "at least 4999 of them have no edge"},
      {"3 3 2\n1 2 5\n2 1 7\n", "took '3 3 2' as an edge"},
      {"Year\tAuthor Id\tPaper Id\n2001\t2\t3\n", "guessed: source 'Year', target 'Author Id'"},
      {"source,target\na,b\n% change,y\n", "took line 3 as a comment"},
      {"source\ttarget\nthe\t\"\nof\tthe\nsaid\t\"\n", "took lines 2 to 4 as one"},
      {"007 7\n", "took ids such as '007' as numbers"},
      {"% sym positive\n1 2 5\n2 1 4\n", "added the weights"},
      {"0 1 {'km': 4}\n", "skipped the attributes"}};
  for (const auto& [text, note] : cases) EXPECT_TRUE(Graph(text).notes(note)) << text;
  EXPECT_STREQ(Graph("# roads\n0 1 4\n1 2 3\n").vertices.note, "");
}

TEST(GraphFiles, WhatIsUnclearOrDamagedIsRefused) {
  const std::pair<std::string, const char*> cases[] = {
      {"0 1\n1 2\n2 x\n", "line 3: the column index 'x' is not a number; if the ids are names, say --names"},
      {"a,b\nb,c,d\nc,a\n", "line 2: there is a field too many"},
      {"source,target\n\"a\nb\",c\nd\n", "line 4: the target is missing"},
      {"source,target\na,\"b\n", "line 2: the quotes of"},
      {"source,target\na,#N/A\n", "line 2: the target '#N/A' is what a spreadsheet"},
      {"source,target\n1.4533E+17,5\n", "line 2: the row index '1.4533E+17' has been rounded"},
      {"source,target\na,b\nsource,target\nb,c\n", "line 3: this line repeats the header"},
      {"source,target\na,b\n\xef\xbb\xbfsource,target\nb,c\n", "line 3: this line repeats the header"},
      {",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n", "line 1: this is an adjacency matrix"},
      {"source,target" + std::string(1023, ',') + "x\n", "line 1: there are over 1024 columns"},
      {"0704.0001 0704.0002\n", "is not an integer; if the ids are names, say --names"},
      {"source,target\na,b\nZo\xeb,b\n", "line 3: the name 'Zo\\xeb' is not UTF-8"},
      {"source,target\na," + std::string(70000, 'b'), "is longer than 65535 bytes"},
      {"\xff\xfe"
       "0\0 \0\0\xd8 \0"s,
       "line 1: the text is not valid UTF-16"},
      {"source,target,type\n0,1,Undirected\n1,2,Undirectd\n", "line 3: the edge's type is 'Undirectd'"},
      {"3 4 3\n1 2 5\n2 1 7\n3 3 6\n", "line 1: '3 4 3' may be a line of counts"},
      {"p sp 3 2\na 1 2 7\n", "line 1: this line gives 2 edges, but the file has 1"},
      {"p max 3 2\n", "DIMACS problem of the kind 'max'"},
      {"*Vertices 4\n*Arcslist\n1 2 3\n", "Pajek"},
      {"4 6 0\n2 3 4\n1 3 4\n1 2 4\n1 2 3\n", "METIS"},
      {"<?xml version='1.0'?>\n<graphml>\n", "GraphML"},
      {"graph [\n  node [\n", "GML"},
      {"A title\n 3 1 1 1\nRUA 3 3 3 0\n", "Rutherford-Boeing"}};
  for (const auto& [text, cause] : cases) expect_refusal(text, cause);
  expect_refusal("3 2 1\n2 7\n1 7 3 4\n2 4\n", "METIS", {}, "mesh.graph");
  expect_refusal("*Arcs\n1 2\n", "Pajek", {.header = Weft_HEADER_NO});
  expect_refusal("a,b,c\n0,1,2\n", "the headings are 'a', 'b', 'c'", {.columns = "a,x"});
  expect_refusal("0 1\n", "numbered from 1 to 2", {.columns = "0,1"});
  expect_refusal("0 1\n", "SOURCE,TARGET", {.columns = "1"});
  expect_refusal("0 1\n", "no encoding 'klingon'", {.encoding = "klingon"});
  expect_refusal("0 1\n", "must be from 1", {.first_vertex = 1});
}

TEST(GraphFiles, NamesAreWrittenAsText) {
  const Scratch scratch;
  const auto written = [&](const Graph& graph, const std::string& name) {
    OK(Weft_Graph_write(graph.matrix, &graph.vertices, scratch.path(name).c_str(), nullptr));
    return contents(scratch.path(name));
  };
  EXPECT_EQ(written(Graph("Ada;Cy, Jr;2\n"), "a.csv"), "source,target,weight\nAda,\"Cy, Jr\",2\n");
  const Graph risky("from,to\n=cmd(),+1\n@a,-b\n'c,007\n");
  const std::string safe = written(risky, "b.csv");
  EXPECT_EQ(safe, "# weft: names\nsource,target\n\"'=cmd()\",\"'+1\"\n\"'@a\",\"'-b\"\n\"''c\",\"007\"\n");
  EXPECT_EQ(edges(safe), risky.edges());
  EXPECT_EQ(edges("# weft: names,\nsource,target\n'=cmd(),'+1\n'@a,'-b\n''c,007\n"), risky.edges());
  EXPECT_EQ(edges(written(risky, "c.mtx")), risky.edges());
  EXPECT_EQ(read_path(scratch.path("c.mtx")), describe(risky.matrix));

  EXPECT_EQ(Weft_Graph_write(risky.matrix, &risky.vertices, scratch.path("d.grb").c_str(), nullptr), GrB_INVALID_VALUE);
  const char* twins[] = {"a", "b", "c", "d", "e", "a"};
  const Weft_Vertices own = {.row_names = twins, .column_names = twins};
  EXPECT_EQ(Weft_Graph_write(risky.matrix, &own, scratch.path("e.csv").c_str(), nullptr), GrB_INVALID_VALUE);
  EXPECT_EQ(scratch.count_files(), 3);
}

TEST(GraphFiles, TheCallersBytesAreNotChanged) {
  const std::string text = "source,target\n\"a\nb\",c\n", mac = "0 1\r1 2\r";
  EXPECT_EQ(edges(text), "a\nb>c=1");
  EXPECT_EQ(edges(mac), "0>1=1 1>2=1");
  EXPECT_TRUE(text.find('\0') == text.npos && mac.find('\n') == mac.npos);
}

TEST(GraphFiles, RunningOutOfMemoryReturnsNothing) {
  const std::string text = "source,target\n\"a\nb\",c\nc,d\n";
  const Weft_ReadOptions options = {.contents = text.data(), .size = text.size()};
  long successes = 0;
  for (;; successes++) {
    Matrix matrix;
    Weft_Vertices vertices;
    const FailingAllocations failing(successes);
    const GrB_Info info = Weft_Graph_read(matrix.out(), &vertices, "g", &options);
    if (info == GrB_SUCCESS) {
      Weft_Vertices_free(&vertices);
      break;
    }
    ASSERT_TRUE(info == GrB_OUT_OF_MEMORY && !matrix.get() && !vertices.owner);
  }
  EXPECT_GT(successes, 3);
}

}  // namespace
}  // namespace test
