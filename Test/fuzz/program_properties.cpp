#include <algorithm>
#include <cstring>
#include <tuple>

#include "../../Source/cli/npy.hpp"
#include "../../Source/cli/npz.hpp"
#include "../../Source/cli/tuples.hpp"
#include "fuzz/properties.hpp"
#include "support/settings.hpp"

namespace test {
namespace {

using namespace std::string_literals;

constexpr GrB_Index kMostCompared = 2000;
constexpr std::string_view kMark = "\n== ";

// A graph apart from the order of its vertices.
struct Contents {
  std::string error;
  GrB_Index rows = 0, columns = 0;
  std::vector<std::string> row_names, column_names;
  std::vector<std::tuple<std::string, std::string, std::string>> edges;

  bool operator==(const Contents&) const = default;
};

Contents contents_of(const GraphFile& file) {
  const Shape shape = shape_of(file.matrix);
  Contents found = {.rows = shape.rows, .columns = shape.columns};
  if (shape.entries > kMostCompared) return found;
  const Vertices& vertices = file.vertices;
  if (vertices.rows) {
    found.row_names.assign(vertices.rows->list.begin(), vertices.rows->list.end());
    found.column_names.assign(vertices.columns->list.begin(), vertices.columns->list.end());
  }
  const auto label = [&](const std::vector<std::string>& names, GrB_Index index) {
    return vertices.rows ? names.at(index) : std::to_string(index + vertices.first);
  };
  std::vector<GrB_Index> rows(shape.entries + 1), columns(shape.entries + 1);
  std::vector<GxB_FC64_t> values(shape.entries + 1);
  GrB_Index count = shape.entries;
  ::check(GxB_Matrix_extractTuples_FC64(rows.data(), columns.data(), values.data(), &count, file.matrix.get()));
  const auto text = [](double x) { return x != x ? "nan" : fmt::format("{}", x + 0.0); };
  for (size_t k = 0; k < count; k++) {
    found.edges.emplace_back(label(found.row_names, rows[k]), label(found.column_names, columns[k]),
                             text(values[k].real()) + " " + text(values[k].imag()));
  }
  std::sort(found.edges.begin(), found.edges.end());
  std::sort(found.row_names.begin(), found.row_names.end());
  std::sort(found.column_names.begin(), found.column_names.end());
  return found;
}

InputOptions options_in(unsigned char bits) {
  InputOptions options = {.names = (bits & 1) != 0, .bipartite = (bits & 2) != 0};
  constexpr const char* kColumns[] = {"", "2,1", "from,to,w", "1,3,2"};
  options.columns = kColumns[bits >> 2 & 3];
  options.header = static_cast<Weft_Header>((bits >> 4) % 3);
  options.duplicates = static_cast<Weft_Duplicates>(bits / 48);
  return options;
}

Members arrays_in(std::string_view bytes) {
  Members arrays;
  for (size_t at = bytes.find(kMark); at != bytes.npos;) {
    const size_t name = at + kMark.size(), start = bytes.find('\n', name);
    if (start == bytes.npos) break;
    at = bytes.find(kMark, start + 1);
    arrays[std::string(bytes.substr(name, start - name))] = bytes.substr(start + 1, at - std::min(at, start + 1));
  }
  return arrays;
}

void check_round_trips(const GraphFile& file, const std::string& folder) {
  GrB_Type type = type_of(file.matrix);
  for (const std::string extension : {"mtx", "tsv", "csv", "npz"}) {
    const bool list = extension.ends_with("sv");
    if (list && is_complex(type)) continue;
    const std::string path = (folder + "/copy.").append(extension);
    write_graph(file.matrix, file.vertices, path);
    const GraphFile copy = load_graph(path, list ? type : nullptr, {});
    require(contents_of(copy) == contents_of(file), "a graph reads back from " + extension);
  }
}

template <class T>
std::string array_of(const char* descriptor, const std::vector<T>& items, const std::string& shape = "") {
  std::string bytes =
      npy_bytes(descriptor, items.size(), {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)});
  if (shape.empty()) return bytes;
  const size_t open = bytes.find('('), close = bytes.find("), }");
  // The padding has room.
  return bytes.replace(open + 1, close + 3 - open + shape.size(), shape + "), }" + std::string(close - open - 1, ' '));
}

std::vector<Members> npz_samples() {
  using Ints = std::vector<int32_t>;
  const auto matrix = [](const char* format, Members arrays) {
    arrays["format"] = npy_bytes("|S3", std::nullopt, format);
    arrays["shape"] = array_of<int64_t>("<i8", {2, 2});
    return arrays;
  };
  const std::string three = array_of<double>("<f8", {1.5, 0, -3});
  return {matrix("csr", {{"data", three},
                         {"indptr", array_of("<i4", Ints{0, 1, 3})},
                         {"indices", array_of("<i4", Ints{1, 1, 0})},
                         {"row_names", npy_bytes("|u1", 7, "Ada\0=b\0"s)}}),
          matrix("csc", {{"data", array_of<uint8_t>("|b1", {1, 1})},
                         {"indptr", array_of<int64_t>("<i8", {0, 0, 2})},
                         {"indices", array_of<int64_t>("<i8", {0, 1})}}),
          matrix("coo",
                 {{"data", three}, {"row", array_of("<i4", Ints{0, 0, 1})}, {"col", array_of("<i4", Ints{1, 1, 0})}}),
          matrix("coo", {{"data", three}, {"coords", array_of("<i4", Ints{0, 0, 1, 1, 1, 0}, "2, 3")}}),
          matrix("bsr", {{"data", array_of("<i4", Ints{7, 8}, "1, 1, 2")},
                         {"indptr", array_of("<i4", Ints{0, 0, 1})},
                         {"indices", array_of("<i4", Ints{0})}}),
          matrix("dia",
                 {{"data", array_of<float>("<f4", {1, 2, 3, 4}, "2, 2")}, {"offsets", array_of("<i4", Ints{0, -1})}})};
}

// Made by the usual programs, with nothing in them that varies.
std::vector<std::string> archive_samples() {
  std::vector<std::string> samples = {zipped({{"g/readme.txt", "Roads"}, {"g/g.edges", "a,b,2\nb,c,3\n"}})};
  Members arrays;
  const Members first = npz_samples()[0];
  for (const auto& [name, bytes] : first) arrays[name + ".npy"] = bytes;
  samples.push_back(zipped(arrays));
  for (const char* command : {"xz", "bzip2", "zstd -q", "cat >out.g; tar -b 1 --mtime=@0 -czf - out.g"}) {
    const std::string line = "cd $(mktemp -d) && printf '1 2\\n2 3\\n' | { "s + command + "; }; rm -r $PWD";
    FILE* pipe = popen(line.c_str(), "r");
    std::string& bytes = samples.emplace_back(4096, '\0');
    bytes.resize(pipe ? std::fread(bytes.data(), 1, bytes.size(), pipe) : 0);
    require(pipe && pclose(pipe) == 0 && !bytes.empty(), "a sample can be made by "s + command);
  }
  return samples;
}

}  // namespace

std::vector<std::string> program_seeds(Reader reader) {
  if (reader == Reader::archive) return archive_samples();
  if (reader == Reader::graph) {
    return {
        "\0source,target,weight\nAda,\"Cy, \"\"Jr\"\"\",3\n=x,\"two\nlines\",1\n#tag,Zo\xc3\xab,2\n"s,
        "\0ann bob\nbob cy\n# note\ncy ann\n"s,
        "\2userId,movieId,rating,timestamp\n1,31,2.5,1260759144\n2,1,4,1260759182\n",
        "\x08id;to;from;w\n0;a;b;0,5\n1;b;c;2\n",
        "\0Source,Target,Type,Weight\n1,0,Undirected,1\n2,0,Directed,8\n"s,
        "\0\"V1\" \"V2\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n"s,
        "\0% bip unweighted\n% 3 2 3\n1 1\n1 2\n2 3\n"s,
        "\0p edge 3 2\ne 1 2\ne 2 3\n"s,
        "\0# weft: names\n# weft: vertex a%20b\nsource\ttarget\n\"'-1\"\t\"7\"\n"s,
        "\0%%MatrixMarket matrix coordinate pattern general\n% weft: names\n% weft: vertex a\n% weft: vertex b\n2 2 1\n1 2\n"s,
        "\0source,target\n1453296473920182272,783214\n783214,12\n"s,
        "\x30"
        "a,b\nx y {'weight': 2}\ny z {}\n"};
  }
  std::vector<std::string> samples;
  for (const Members& arrays : npz_samples()) {
    std::string& bytes = samples.emplace_back();
    for (const auto& [name, array] : arrays) bytes.append(kMark).append(name).append("\n").append(array);
  }
  return samples;
}

bool check_program_reader(Reader reader, std::string_view bytes, const std::string& folder, int threads) {
  const std::string path = folder + "/input";
  const bool has_options = reader == Reader::graph && !bytes.empty();
  const InputOptions options = has_options ? options_in(bytes[0]) : InputOptions{};
  put(path, bytes.substr(has_options));
  GraphFile file;
  const auto read = [&]() -> Contents {
    try {
      file = reader == Reader::npz ? read_npz(arrays_in(bytes), path, options) : load_graph(path, nullptr, options);
    } catch (const std::runtime_error& error) {
      require(std::strstr(error.what(), path.c_str()) != nullptr, "a refusal names the file: "s + error.what());
      return {.error = error.what()};
    }
    require(file.note.find('\n') == std::string::npos, "the note is one line");
    ::check(GxB_Matrix_fprint(file.matrix.get(), "", GxB_SILENT, nullptr));
    return contents_of(file);
  };
  const Contents found = read();
  {
    const SmallTasks small(threads);
    require(read() == found, "the outcome does not depend on the tasks");
  }
  if (found.error.empty() && shape_of(file.matrix).entries <= kMostCompared) check_round_trips(file, folder);
  return found.error.empty();
}

}  // namespace test
