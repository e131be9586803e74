// Text that is read or written in shares gives what one process gives. Files are long enough for every rank to have
// lines, and what is unusual in one is near its end.
#include <zlib.h>

#include <fstream>
#include <sstream>

#include "mpi/programs.hpp"
#include "mpi/shared_folder.hpp"
#include "support/allocator.hpp"

namespace test {
namespace {

constexpr int kLines = 3000;
using Text = std::string;

// Those of distinct entries below the diagonal, in a scrambled order, with ids from 1 up to 4,096.
Text edges(const Text& separator = " ", const Text& ending = "\n", bool has_values = true, bool are_reversed = false) {
  std::ostringstream text;
  for (int k = 0; k < kLines; k++) {
    const int row = 2 + k * 1237 % 4095, column = 1 + k * 7919 % (row - 1);
    text << (are_reversed ? column : row) << separator << (are_reversed ? row : column);
    if (has_values) text << separator << k % 19 - 4;
    text << ending;
  }
  return text.str();
}

Text banner(const Text& kind, int lines = kLines) {
  return "%%MatrixMarket matrix coordinate " + kind + "\n% a comment\n4096 4096 " + std::to_string(lines) + "\n";
}

Text repeated(const Text& line, int times) {
  Text text;
  for (int k = 0; k < times; k++) text += line;
  return text;
}

Text numbers(int count) {
  Text text;
  for (int k = 0; k < count; k++) text += std::to_string(k * 31 % 1009 - 500) + "\n";
  return text;
}

Text as_utf16(const Text& ascii, bool is_big_endian) {
  Text text = is_big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char c : ascii) text += is_big_endian ? Text{'\0', c} : Text{c, '\0'};
  return text;
}

Text bytes_of(const std::filesystem::path& path) {
  const gzFile file = gzopen(path.c_str(), "rb");
  Text text;
  for (int c = 0; (c = gzgetc(file)) >= 0;) text += static_cast<char>(c);
  gzclose(file);
  return text;
}

class TextInShares : public InSharedFolder {
 protected:
  // Stored without compression, so that a short gzipped file still has a share for each rank.
  void put(const Text& name, const Text& text) {
    path_ = folder_ / name;
    on_first_rank([&] {
      const gzFile file = gzopen(path_.c_str(), name.ends_with(".gz") ? "wb0" : "wbT");
      gzwrite(file, text.data(), text.size());
      gzclose(file);
    });
  }

  // The entries, their type and the note; or the refusal, from the file's name on.
  Text described(GrB_Info info, const char* error, GrB_Matrix whole, Weft_Vertices& vertices) const {
    if (info != GrB_SUCCESS) return Text(error).substr(Text(error).find(path_));
    char type[GxB_MAX_NAME_LEN];
    OK(GrB_Matrix_get_String(whole, type, GrB_EL_TYPE_STRING));
    Text note = vertices.note;
    note = note.substr(0, note.find(" (--names keeps only"));
    const Text facts = type + (" from " + std::to_string(vertices.first_vertex)) + ", " + note + ", ";
    OK(Weft_Vertices_free(&vertices));
    return facts + contents_of(whole);
  }

  Text read_in_shares(const Weft_ReadOptions& options = {}) const {
    Spread a;
    Matrix whole;
    Weft_Vertices vertices = {};
    const GrB_Info info = Weft_MPI_read(a.out(), &vertices, grid_, path_.c_str(), &options);
    if (info == GrB_SUCCESS) OK(Weft_MPI_gather(whole.out(), a, Weft_MPI_EVERY_RANK));
    return described(info, Weft_MPI_last_error(), whole, vertices);
  }

  // `words` show that the file tests what it is meant to.
  void expect_as_alone(const Text& name, const Text& text, const Text& words, const Weft_ReadOptions& options = {}) {
    put(name, text);
    Matrix whole;
    Weft_Vertices vertices = {};
    const GrB_Info info = Weft_Graph_read(whole.out(), &vertices, path_.c_str(), &options);
    const Text alone = described(info, Weft_last_error(), whole, vertices), shared = read_in_shares(options);
    EXPECT_NE(alone.find(words), Text::npos) << words << " is not in " << alone.substr(0, 300);
    EXPECT_TRUE(shared == alone) << shared.substr(0, 300) << "\n" << alone.substr(0, 300);
  }

  void expect_refusal(const Text& name, const Text& text, const Text& words, const Weft_ReadOptions& options = {}) {
    put(name, text);
    const Text message = read_in_shares(options).substr(0, 300);
    EXPECT_NE(message.find(words), Text::npos) << message;
  }

  Grid grid_ = random_grid(ranks() + 1);
  std::filesystem::path path_;
};

TEST_F(TextInShares, MatrixMarketOfEveryKindIsReadAsAlone) {
  for (const char* kind : {"real general", "integer symmetric", "integer skew-symmetric"}) {
    expect_as_alone("a.mtx", banner(kind) + edges(), "4096 by 4096");
  }
  expect_as_alone("a.mtx.gz", banner("pattern symmetric") + edges(" ", "\n", false), "GrB_BOOL");
  expect_as_alone("a.mtx", banner("pattern general") + edges(), "skipped the values");
  expect_as_alone("a.mtx", banner("complex hermitian") + edges(" ", " 2\n"), "GxB_FC64");
  expect_as_alone("a.mtx", "%%MatrixMarket matrix coordinate real general\n%4096 4096 3000\n" + edges(),
                  "as the size line");
  expect_as_alone(
      "a.mtx",
      "%%MatrixMarket matrix coordinate real general\n" + repeated("%-----\n", 5000) + "4096 4096 3000\n" + edges(),
      "4096 by");
  expect_as_alone("a.mtx", "%%MatrixMarket matrix array integer general\n130 70\n" + numbers(130 * 70), "130 by 70");
  expect_as_alone("a.mtx", "%%MatrixMarket matrix array integer symmetric\n130 130\n" + numbers(130 * 131 / 2),
                  "130 by");
  expect_as_alone("a.mtx", "%%MatrixMarket matrix array real skew-symmetric\n130 130\n" + numbers(130 * 129 / 2),
                  "130 by");
  expect_as_alone("a.mtx", banner("real general", 0), "4096 by 4096:");
}

TEST_F(TextInShares, EdgeListsAsUsersSaveThemAreReadAsAlone) {
  expect_as_alone("a.txt", edges("\t", "\r\n") + "7 8 9", "GrB_INT64");
  expect_as_alone("a.txt", edges(" ", "\r"), "GrB_INT64");
  expect_as_alone("a.csv.gz", "\xef\xbb\xbfMy graph\nsource;target;weight\n" + edges(";", ",5\n\n"), "GrB_FP64");
  expect_as_alone("a.txt", as_utf16(edges(" ", "\r\n"), false), "GrB_INT64");
  expect_as_alone("a.txt.gz", as_utf16(edges(), true), "GrB_INT64");
  expect_as_alone("a.txt", "# caf\xe9\n" + edges(), "GrB_INT64", {.encoding = "windows-1252"});
  expect_as_alone("a.txt", edges() + "# " + Text(100000, '-') + "\n" + edges(), "GrB_INT64");
  expect_as_alone("a.txt", edges(" ", " {}\n", false) + "1 2 {'weight': 7}\n", "the attribute 'weight'");
  expect_as_alone("a.txt", edges(), "from 1", {.bipartite = true, .has_first_vertex = true, .first_vertex = 1});
  expect_as_alone("a.gr", "c roads\np sp 4096 3000\na " + edges(" ", "\na ").substr(0, edges(" ", "\na ").size() - 2),
                  "from 1");
  expect_as_alone("a.txt", "1 2\n", "3 by 3");
  expect_as_alone("a.csv", "source,target,label\n" + edges(",", ",a\n", false) + "1,2,12\" pipe\n3,4,\"a \"\"b\"\"\"\n",
                  "(1,2)=");
}

TEST_F(TextInShares, ALateLineDecidesTheTypeAndTheSizeOnEveryRank) {
  expect_as_alone("a.txt", edges() + "1 2 2.5\n", "GrB_FP64");
  expect_as_alone("a.txt", edges(" ", " 1\n", false) + "1 2 18446744073709551615\n", "GrB_UINT64");
  expect_as_alone("a.txt", edges() + "1099511627775 2 3\n", "1099511627776 by");
  expect_as_alone("a.txt", edges() + "9000 2 3\n", "of them have no edge");
}

TEST_F(TextInShares, RulesAboutPairsHoldAcrossShares) {
  const Text undirected = "# Undirected graph\n", reversed = edges(" ", "\n", true, true);
  expect_as_alone("a.txt", undirected + edges() + reversed, "(1,2)=-4");
  expect_as_alone("a.txt", undirected + edges() + reversed + "5 4000 1\n", "added the weights");
  expect_as_alone("a.csv", "Source,Target,Weight,Type\n" + edges(",", ",Directed\n") + "1,2,3,Undirected\n",
                  "(2,1)=-1");
  for (const Weft_Duplicates rule : {Weft_DUPLICATES_DEFAULT, Weft_DUPLICATES_MAX, Weft_DUPLICATES_FIRST}) {
    expect_as_alone("a.txt", edges() + edges(" ", " 6\n", false), "GrB_INT64", {.duplicates = rule});
  }
  expect_as_alone("a.txt", edges(" ", "\n", false) + "2 1\n", "(2,1)=2", {.duplicates = Weft_DUPLICATES_SUM});
  expect_as_alone("a.txt", edges() + "2 1 0\n", "line 1: this entry is listed more",
                  {.duplicates = Weft_DUPLICATES_ERROR});
  expect_as_alone("a.txt", edges() + "2 1 -125\n", "line 1: this entry is listed more than once, and the sum",
                  {.type = GrB_INT8});
  expect_as_alone("a.mtx", banner("real symmetric", kLines + 1) + edges() + "1 2 3\n",
                  "line 3004: this entry's mirror");
}

TEST_F(TextInShares, ABadLineIsNamedAsAlone) {
  expect_as_alone("a.txt", edges(" ", "\n\n") + "1 x 2\n" + edges() + "y 1 2\n", "line 6001: the column index 'x'");
  expect_as_alone("a.txt.gz", edges() + edges() + "1 2 3 4\n", "line 6001: there is a field too many");
  expect_as_alone("a.txt", edges() + "1 2 3 # \x81\n", "line 3001: the text is not valid",
                  {.encoding = "windows-1252"});
  expect_as_alone("a.mtx", banner("real general") + edges().substr(7) + "4097 1 1\n", "line 3003: the row index");
  expect_as_alone("a.mtx", banner("real general", 2900) + edges(), "line 2904: there are more entries");
  expect_as_alone("a.mtx", banner("real general", 3001) + edges(), "line 3003: the file ends after 3000");
  expect_as_alone("a.txt", "4096 4096 3000\n" + edges(), "may be a line of counts");
  expect_as_alone("a.txt", "4096 4096 3001\n" + edges() + "4097 1 1\n", "4098 by");
  expect_as_alone("a.txt", "", "holds no edges");
}

TEST_F(TextInShares, WhatCannotBeSharedIsRefusedWithTheCause) {
  expect_refusal("a.txt", "ann bob\nbob cy\n", "the vertices have names");
  expect_refusal("a.txt", edges(), "the vertices have names", {.names = true});
  expect_refusal("a.csv", "source,target,label\n" + edges(",", ",a\n", false) + "1,2,\"b\n3,4,c\"\n",
                 "line 3002: a quote is left open");
  expect_refusal("a.zip", Text("PK\3\4\0\0", 6), "a binary file");
  put("a.gz", edges());
  on_first_rank([&] { std::filesystem::resize_file(path_, std::filesystem::file_size(path_) - 3); });
  EXPECT_NE(read_in_shares().find("cut short"), Text::npos);
  path_ = folder_ / "missing";
  EXPECT_NE(read_in_shares().find("No such file"), Text::npos);
}

TEST_F(TextInShares, NoRankIsGivenMuchMoreThanItsShare) {
  // The lines start as a comment does in DIMACS.
  put("a.csv",
      "kind,source,target,weight\nclick," + edges(",", "\nclick,") + edges(",", "\nclick,", true, true) + "1,1,1\n");
  Weft_MPI_GridInfo before = {}, after = {};
  Spread a;
  OK(Weft_MPI_Grid_info(&before, grid_));
  OK(Weft_MPI_read(a.out(), nullptr, grid_, path_.c_str(), nullptr));
  OK(Weft_MPI_Grid_info(&after, grid_));
  // An entry moves twice, in 32 and in 24 bytes. The first rank also has the file's head, of up to 1,500 lines.
  const uint64_t lines = 2 * kLines / ranks() + (own_rank() == 0 ? 1500 : 0);
  EXPECT_LT(after.bytes - before.bytes, 64 * lines);
  EXPECT_EQ(after.bytes > before.bytes, ranks() > 1);
}

TEST_F(TextInShares, WrittenTextIsThatOfOneProcess) {
  std::mt19937_64 random(1);
  const std::tuple<GrB_Type, GrB_Index, GrB_Index, double> cases[] = {
      {GrB_FP64, 40, 40, 0.5},      {GrB_INT64, GrB_Index{1} << 40, 30, 0.3},
      {GrB_BOOL, 40, 40, 0.3},      {GrB_INT64, 1, 40, 0.5},
      {GrB_FP64, 40, kVector, 0.5}, {GrB_BOOL, 9, 9, 0}};
  const Weft_Vertices from_five = {.first_vertex = 5};
  for (const auto& [type, rows, columns, share] : cases) {
    const Twin a = random_twin(random, grid_, type, rows, columns, share, /*least=*/1);
    for (const Text name : {"a.mtx", "a.tsv", "a.csv.gz"}) {
      OK(Weft_MPI_write(a.spread, &from_five, (folder_ / name).c_str(), nullptr));
      on_first_rank([&] {
        OK(Weft_Graph_write(a.plain, &from_five, (folder_ / ("alone-" + name)).c_str(), nullptr));
        EXPECT_EQ(bytes_of(folder_ / name), bytes_of(folder_ / ("alone-" + name)));
      });
    }
  }
}

TEST_F(TextInShares, AVectorAndACheckpointAreReadBack) {
  std::mt19937_64 random(1);
  const Twin u = random_twin(random, grid_, GrB_INT64, 40, kVector, 0.5);
  for (const Text& name : {Text("u.mtx"), Text(251, 'u') + ".tsv", Text("u.ckpt")}) {
    Spread v;
    OK(Weft_MPI_write(u.spread, nullptr, (folder_ / name).c_str(), nullptr));
    OK(Weft_MPI_read_vector(v.out(), nullptr, grid_, (folder_ / name).c_str(), nullptr));
    OK(Weft_MPI_eWiseMult(v, nullptr, nullptr, GrB_FIRST_INT64, v, u.spread, nullptr));
    EXPECT_EQ(contents_of(v.get()), contents_of(u.plain.get()));
  }
  put("a.txt", "1 2\n");
  Spread v;
  EXPECT_EQ(Weft_MPI_read_vector(v.out(), nullptr, grid_, path_.c_str(), nullptr), GrB_DIMENSION_MISMATCH);
  EXPECT_EQ(Weft_MPI_write(u.spread, nullptr, (folder_ / "u.grb").c_str(), nullptr), GrB_INVALID_VALUE);
}

TEST_F(TextInShares, AReplacedFileKeepsItsLinkAndItsPermissions) {
  namespace files = std::filesystem;
  put("old.mtx", "old");
  on_first_rank([&] {
    files::permissions(path_, files::perms::owner_read | files::perms::owner_write);
    files::create_symlink(path_, folder_ / "link.mtx");
  });
  std::mt19937_64 random(1);
  OK(Weft_MPI_write(random_twin(random, grid_, GrB_INT64, 9, 9, 0.5).spread, nullptr, (folder_ / "link.mtx").c_str(),
                    nullptr));
  EXPECT_TRUE(files::is_symlink(folder_ / "link.mtx") && bytes_of(path_).starts_with("%%"));
  EXPECT_EQ(files::status(path_).permissions(), files::perms::owner_read | files::perms::owner_write);
}

TEST_F(TextInShares, RunningOutOfMemoryOnOneRankFailsOnAll) {
  put("a.txt.gz", "# Undirected graph\n" + edges());
  const Text wanted = read_in_shares(), copy = folder_ / "copy.mtx";
  Spread a;
  const auto until_it_works = [&](const auto& call) {
    for (long successes = 0;; successes += 1 + successes * ranks() / 24) {
      const FailingAllocations failing(own_rank() == ranks() - 1 ? successes : LONG_MAX);
      const GrB_Info info = call();
      if (info != GrB_OUT_OF_MEMORY) return info;
    }
  };
  OK(until_it_works([&] { return Weft_MPI_read(a.out(), nullptr, grid_, path_.c_str(), nullptr); }));
  OK(until_it_works([&] { return Weft_MPI_write(a, nullptr, copy.c_str(), nullptr); }));
  path_ = copy;
  EXPECT_TRUE(read_in_shares().ends_with(wanted.substr(wanted.find("4097 by"))));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_), {}), 2);
}

}  // namespace
}  // namespace test
