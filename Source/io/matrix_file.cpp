// Chooses between the blob and the text formats: by content when reading, and by extension when writing.
#include "io/matrix_file.hpp"

#include "compute/build.hpp"
#include "io/blob.hpp"
#include "io/expansion.hpp"
#include "io/gzip.hpp"
#include "io/text/share.hpp"
#include "storage/convert.hpp"

namespace weft::io {
namespace {

using text::Style;

constexpr size_t kGzipMemberBytes = size_t{1} << 22;
constexpr std::pair<std::string_view, std::optional<Style>> kExtensions[] = {
    {".mtx", Style::matrix_market}, {".mm", Style::matrix_market}, {".csv", Style::commas}, {".tsv", Style::tabs},
    {".txt", Style::tabs},          {".el", Style::tabs},          {".edges", Style::tabs}, {".edgelist", Style::tabs},
    {".grb", std::nullopt},         {".blob", std::nullopt}};

// False if the extension is unknown.
bool find_format(std::string_view path, FileFormat& format) {
  const std::string lower = text::lower_case(path);
  std::string_view name = lower;
  format.gzipped = name.ends_with(".gz");
  if (format.gzipped) name.remove_suffix(sizeof(".gz") - 1);
  for (const auto& [extension, style] : kExtensions) {
    if (!name.ends_with(extension)) continue;
    format.text = style;
    return true;
  }
  return false;
}

// Values pass through their text, so that a blob fits a type exactly when the same matrix in a text file would.
void require_fit(const Matrix& stored, const Type* type) {
  const Matrix matrix = stored.form == Form::bitmap && !stored.iso ? to_sparse_form(stored) : stored;
  const text::NumberType from = text::number_type(*matrix.type), to = text::number_type(*type);
  const text::NumberType real = text::number_type(*builtin_type(TypeCode::fp64));
  const auto print = [&](int64_t slot, size_t part, char* digits) {
    return std::string_view(digits, from.print(digits, matrix.value(slot) + part * from.size) - digits);
  };
  const auto misfits = [&](int64_t slot) {
    char digits[text::kLongestNumber];
    alignas(double) char number[sizeof(double)];
    double imaginary = 0;
    if (to.parse(print(slot, 0, digits), {}, number) != text::Fault::none) return true;
    if (!from.complex) return false;
    if (to.complex) return to.parse(print(slot, 1, digits), {}, number) != text::Fault::none;
    real.parse(print(slot, 1, digits), {}, &imaginary);
    return imaginary != 0;
  };
  if (text::find_first(matrix.iso ? matrix.entries > 0 : matrix.entries, misfits) >= 0) {
    fail(GrB_INVALID_VALUE, "the blob holds a {} value that does not fit in {}", c_name(*matrix.type), c_name(*type));
  }
}

ObjectPtr read_blob(const Input& input, const Type* type) {
  const blob::Reader reader(input.bytes.buffer.data(), input.bytes.size);
  if (const int64_t limit = file_expansion_limit(static_cast<int64_t>(input.stored)); reader.expanded_bytes() > limit) {
    fail(GrB_INVALID_VALUE, "the blob {}", past_the_limit(limit));
  }
  const bool converts = type && !type->user && reader.type_code() != TypeCode::user && reader.type_code() != type->code;
  ObjectPtr object = reader.read(converts ? nullptr : type, default_arenas());
  if (converts) {
    require_fit(object->settled(), type);
    object->take(object->owned(cast(object->settled(), type)), object->by_column());
  }
  return object;
}

void write_blob(const Object& object, const std::string& path, bool gzipped, int version) {
  const blob::Writer writer(object, {version});
  const Bytes blob = {Buffer(static_cast<int64_t>(writer.size()), 1), writer.size()};
  writer.write(blob.buffer.data());
  OutputFile file(path);
  for (size_t first = 0; first < blob.size; first += kGzipMemberBytes) {
    const std::string_view piece = blob.view().substr(first, kGzipMemberBytes);
    file.write(gzipped ? gzip(piece).view() : piece);
  }
  file.commit();
}

// For a format that numbers its rows and columns itself.
void apply_options(const ReadOptions& options, Vertices& vertices, Notes& notes) {
  if (options.first_vertex) vertices.first = *options.first_vertex;
  vertices.bipartite |= options.bipartite;
  if (!options.columns.empty() || options.header != Weft_HEADER_GUESS || (options.names && !vertices.rows)) {
    notes.emplace_back("--columns, --header and --names do not apply, since this is no edge list");
  }
}

Graph read_text(text::Document document, const ReadOptions& options) {
  const bool is_matrix_market = text::is_matrix_market(document);
  if (!is_matrix_market && !text::is_dimacs(document)) {
    text::refuse_foreign_format(document, options);
    return text::read_edge_list(document, options);
  }
  Graph graph = is_matrix_market ? text::read_matrix_market(document, options) : text::read_dimacs(document, options);
  apply_options(options, graph.vertices, graph.notes);
  return graph;
}

MatrixFile as_file(Graph graph) {
  ObjectPtr object = new_object(graph.matrix.type, graph.matrix.rows, graph.matrix.columns);
  object->commit(oriented({std::move(graph.matrix)}, object->by_column()));
  return {.object = std::move(object), .vertices = std::move(graph.vertices), .notes = std::move(graph.notes)};
}

}  // namespace

FileFormat format_of_path(std::string_view path) {
  FileFormat format;
  find_format(path, format);
  return format;
}

FileFormat format_named(std::string_view extension) {
  FileFormat format;
  if (find_format(fmt::format(".{}", extension), format)) return format;
  fail(GrB_INVALID_VALUE,
       "{} names no format; use mtx (Matrix Market), tsv or csv (edge lists) or grb (a blob), and perhaps .gz after it",
       text::quoted(extension));
}

MatrixFile read_matrix(Input input, const std::string& path, const ReadOptions& options) {
  if (blob::starts_blob(input.bytes.view())) {
    try {
      MatrixFile file = {.object = read_blob(input, options.type)};
      apply_options(options, file.vertices, file.notes);
      return file;
    } catch (const Error& error) {
      fail(error.code() == GrB_INVALID_OBJECT ? GrB_INVALID_VALUE : error.code(), "{}: {}", path, error.what());
    }
  }
  Graph graph = read_text(text::Document(path, std::move(input.bytes), options.encoding), options);
  return as_file(std::move(graph));
}

MatrixFile read_share(const std::string& path, const ReadOptions& options, const Processes& processes) {
  Graph graph = read_text(text::read_share(path, options.encoding, processes), options);
  return as_file(std::move(graph));
}

void write_matrix(const Object& object, const Weft_Vertices& vertices, const std::string& path, FileFormat format,
                  int blob_version) {
  if (format.text) {
    // Opened only once there is a header, so that a matrix that is refused leaves a pipe alone.
    std::optional<OutputFile> file;
    text::print_text(object.operand(), vertices, {.style = *format.text, .compresses = format.gzipped, .path = path},
                     [&](std::string_view piece) { (file ? *file : file.emplace(path)).write(piece); });
    return file.value().commit();
  }
  if (vertices.row_names) {
    fail(GrB_INVALID_VALUE,
         "cannot write {}: a blob cannot hold the vertices' names; use another format, or --drop-names", path);
  }
  write_blob(object, path, format.gzipped, blob_version);
}

void print_share(const Object& object, const Weft_Vertices& vertices, const std::string& path, FileFormat format,
                 const Processes& processes, FunctionRef<void(std::string_view)> emit) {
  if (!format.text || vertices.row_names) {
    fail(GrB_INVALID_VALUE, "cannot write {}: {} cannot be written in shares", path, format.text ? "names" : "a blob");
  }
  text::print_text(object.operand(), vertices,
                   {.style = *format.text, .compresses = format.gzipped, .path = path, .processes = processes}, emit);
}

}  // namespace weft::io
