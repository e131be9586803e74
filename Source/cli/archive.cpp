#include "archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <vector>

#include "library.hpp"

namespace {

namespace fs = std::filesystem;

constexpr size_t kBlock = 1 << 16;

std::string printable(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == '\x7f'; }, '?');
  return text;
}

class Reader {
 public:
  explicit Reader(const Source& source) : source_(source), archive_(archive_read_new(), archive_read_free) {
    if (!archive_) throw std::bad_alloc();
    for (const auto support :
         {archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
          archive_read_support_filter_zstd, archive_read_support_format_tar, archive_read_support_format_zip,
          archive_read_support_format_raw}) {
      support(get());
    }
    const std::string_view bytes = source.bytes();
    status_ = source.is_in_memory() ? archive_read_open_memory(get(), bytes.data(), bytes.size())
                                    : archive_read_open_filename(get(), source.name().c_str(), kBlock);
    // Failing frees the filters.
    is_compressed_ = archive_filter_count(get()) > 1 && archive_filter_code(get(), 0) != ARCHIVE_FILTER_GZIP;
    if (status_ >= ARCHIVE_WARN) status_ = archive_read_next_header(get(), &entry_);
  }

  bool is_compressed() const { return is_compressed_; }
  bool is_archive() const {
    return is_zip() || (archive_format(get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
  }
  bool has_failed() const { return status_ < ARCHIVE_WARN; }

  bool at_end() const {
    if (has_failed()) fail();
    return status_ == ARCHIVE_EOF;
  }

  void next() {
    // Only a zip file can be skipped through without unpacking it.
    if (!is_zip()) pour(nullptr);
    status_ = archive_read_next_header(get(), &entry_);
    count(0);
  }

  bool is_file() const { return archive_entry_filetype(entry_) == AE_IFREG; }

  fs::path path() const {
    const char* name = archive_entry_pathname_utf8(entry_);
    if (!name) name = archive_entry_pathname(entry_);
    return fs::path(printable(name ? name : "?")).lexically_normal();
  }

  std::string contents() {
    std::string bytes;
    pour(&bytes);
    return bytes;
  }

 private:
  archive* get() const { return archive_.get(); }
  bool is_zip() const { return (archive_format(get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP; }

  void pour(std::string* bytes) {
    for (la_ssize_t size = 0; (size = archive_read_data(get(), block_.data(), block_.size())) != 0;) {
      if (size < 0) fail();
      count(size);
      if (bytes) bytes->append(block_.data(), size);
    }
  }

  // Headers count too, and against only as much of the file as has been read.
  void count(uint64_t more) {
    expanded_ += more;
    const uint64_t stored = std::min<uint64_t>(archive_filter_bytes(get(), -1), source_.size());
    const uint64_t expanded = std::max<uint64_t>(expanded_, is_zip() ? 0 : archive_filter_bytes(get(), 0));
    if (Weft_check_expansion(stored, expanded) != GrB_SUCCESS) {
      refuse("{}: {}", source_.name(), without_function(Weft_last_error()));
    }
  }

  [[noreturn]] void fail() const {
    const char* cause = archive_error_string(get());
    refuse("{}: cannot unpack it: {}", source_.name(), cause ? printable(cause) : "it is damaged or cut short");
  }

  const Source& source_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  archive_entry* entry_ = nullptr;
  int status_ = ARCHIVE_OK;
  bool is_compressed_ = false;
  uint64_t expanded_ = 0;
  std::vector<char> block_ = std::vector<char>(kBlock);
};

// What comes with a graph, and is not one.
bool is_paperwork(const fs::path& path) {
  const std::string name = upper_case(path.filename());
  for (const char* start : {".", "README", "LICEN", "META.", "ENT."}) {
    if (name.starts_with(start)) return true;
  }
  for (const char* end : {".HTML", ".MD", ".PDF", ".PNG", ".JPG", ".BIB"}) {
    if (name.ends_with(end)) return true;
  }
  return false;
}

// The SuiteSparse collection has NAME/NAME.mtx beside others such as NAME_b.mtx, and KONECT has out.NAME.
bool is_main_member(const fs::path& path) {
  return path.filename().string().starts_with("out.") ||
         (path.extension() == ".mtx" && path.stem() == path.parent_path().filename());
}

Unpacked choose_member(Reader& reader, const std::string& name, const std::string& wanted) {
  constexpr size_t kMostListed = 12;
  Unpacked result;
  std::string list;
  size_t candidates = 0;
  for (; !reader.at_end(); reader.next()) {
    const fs::path path = reader.path();
    if (path == "[Content_Types].xml" || path == "xl/workbook.xml" || path == "mimetype") {
      refuse("{} is an office document; save its sheet as CSV", name);
    }
    const bool is_wanted =
        !wanted.empty() && (path == fs::path(wanted).lexically_normal() || path.filename() == wanted);
    if (!reader.is_file() || (is_paperwork(path) && !is_wanted)) continue;
    if (wanted.empty() && path.extension() == ".npy") {
      result.arrays[path.stem()] = reader.contents();
      continue;
    }
    const bool is_chosen = is_wanted || (wanted.empty() && is_main_member(path));
    if (is_chosen || (wanted.empty() && candidates == 0)) {
      result = {.name = fmt::format("{}/{}", name, path.string()),
                .contents = reader.contents(),
                .note = is_wanted ? "" : fmt::format("read its member {}", path.string())};
    }
    if (is_chosen) return result;
    if (++candidates <= kMostListed) list.append(list.empty() ? "" : ", ").append(path);
  }
  if (wanted.empty() && (result.is_npz() || candidates == 1)) return result;
  if (candidates > kMostListed) list += ", ...";
  if (candidates == 0) refuse("{} holds no file that could be a graph", name);
  if (!wanted.empty()) refuse("{} has no member '{}'; it has {}", name, wanted, list);
  refuse("{} holds several files; choose with --member from {}", name, list);
}

// The standard input if `name` is its, whose place in a file would be lost by opening that name.
std::string read_stream(const std::string& name) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(
      name == "/dev/stdin" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(name.c_str(), "rb"), std::fclose);
  std::string bytes;
  std::vector<char> block(kBlock);
  while (file && !std::feof(file.get()) && !std::ferror(file.get())) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    // No format starts so, and /dev/zero would never end.
    if (bytes.size() == kBlock && bytes.find_first_not_of('\0') == bytes.npos) break;
  }
  if (!file || std::ferror(file.get())) throw std::system_error(errno, std::generic_category(), name);
  return bytes;
}

// libarchive does not say why it could not open what it took for a compressed file.
bool is_named_as_compressed(const std::string& name) {
  const std::string extension = upper_case(fs::path(name).extension());
  return extension == ".BZ2" || extension == ".XZ" || extension == ".ZST";
}

}  // namespace

Source::Source(std::string name) : name_(std::move(name)) {
  struct stat status = {};
  if (stat(name_.c_str(), &status) != 0) throw std::system_error(errno, std::generic_category(), name_);
  const bool is_stream = name_ == "/dev/stdin" || S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode);
  if (is_stream) bytes_ = read_stream(name_);
  size_ = bytes_ ? bytes_->size() : S_ISREG(status.st_mode) ? status.st_size : 0;
}

std::optional<Unpacked> unpack(const Source& source, const std::string& member) {
  if (source.size() == 0) return std::nullopt;
  Reader reader(source);
  if (reader.is_archive()) return choose_member(reader, source.name(), member);
  const bool is_damaged = reader.has_failed() && is_named_as_compressed(source.name());
  if (!reader.is_compressed() && !is_damaged) return std::nullopt;
  const std::string& name = source.name();
  return Unpacked{.name = is_named_as_compressed(name) ? name.substr(0, name.rfind('.')) : name,
                  .contents = reader.at_end() ? "" : reader.contents()};
}

std::string zipped(const Members& members) {
  std::string bytes;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const auto require = [&](bool succeeded) {
    if (!succeeded)
      refuse("cannot make the zip file: {}", writer ? archive_error_string(writer.get()) : "out of memory");
  };
  const auto append = [](archive* from, void* text, const void* block, size_t size) noexcept -> la_ssize_t {
    try {
      static_cast<std::string*>(text)->append(static_cast<const char*>(block), size);
      return static_cast<la_ssize_t>(size);
    } catch (const std::bad_alloc&) {
      archive_set_error(from, ENOMEM, "out of memory");
      return -1;
    }
  };
  require(writer && archive_write_set_format_zip(writer.get()) == ARCHIVE_OK &&
          archive_write_set_options(writer.get(), "zip:compression=store") == ARCHIVE_OK &&
          archive_write_set_bytes_in_last_block(writer.get(), 1) == ARCHIVE_OK &&
          archive_write_open(writer.get(), &bytes, nullptr, append, nullptr) == ARCHIVE_OK);
  for (const auto& [name, contents] : members) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
    if (!entry) throw std::bad_alloc();
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | DEFFILEMODE);
    archive_entry_set_size(entry.get(), std::ssize(contents));
    require(archive_write_header(writer.get(), entry.get()) == ARCHIVE_OK);
    for (size_t done = 0; done < contents.size(); done += kBlock) {
      require(archive_write_data(writer.get(), contents.data() + done, std::min(kBlock, contents.size() - done)) >= 0);
    }
  }
  require(archive_write_close(writer.get()) == ARCHIVE_OK);
  return bytes;
}
