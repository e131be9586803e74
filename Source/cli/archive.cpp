#include "archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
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
  // Unless it `opens_members`, it only decompresses.
  explicit Reader(const Source& source, bool opens_members = true)
      : source_(source), archive_(archive_read_new(), archive_read_free) {
    if (!archive_) throw std::bad_alloc();
    for (const auto support :
         {archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
          archive_read_support_filter_zstd, archive_read_support_format_raw}) {
      support(get());
    }
    if (opens_members) {
      archive_read_support_format_tar(get());
      archive_read_support_format_zip(get());
    }
    const std::string_view bytes = source.bytes();
    status_ = source.is_in_memory() ? archive_read_open_memory(get(), bytes.data(), bytes.size())
                                    : archive_read_open_filename(get(), source.name().c_str(), kBlock);
    // Failing frees the filters.
    if (const int filters = archive_filter_count(get()); filters > 1)
      outer_filter_ = archive_filter_code(get(), filters - 2);
    if (status_ >= ARCHIVE_WARN) status_ = archive_read_next_header(get(), &entry_);
  }

  bool is_compressed() const { return outer_filter_ != ARCHIVE_FILTER_NONE; }
  bool is_gzipped() const { return outer_filter_ == ARCHIVE_FILTER_GZIP; }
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
    const uint64_t expanded = std::max<uint64_t>(expanded_, is_zip() ? 0 : archive_filter_bytes(get(), 0));
    source_.require_within_limit(archive_filter_bytes(get(), -1), expanded);
  }

  [[noreturn]] void fail() const {
    const char* cause = archive_error_string(get());
    refuse("{}: cannot unpack it: {}", source_.name(), cause ? printable(cause) : "it is damaged or cut short");
  }

  const Source& source_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  archive_entry* entry_ = nullptr;
  int status_ = ARCHIVE_OK;
  int outer_filter_ = ARCHIVE_FILTER_NONE;
  uint64_t expanded_ = 0;
  std::vector<char> block_ = std::vector<char>(kBlock);
};

bool is_one_of(const std::string& text, std::initializer_list<std::string_view> list) {
  return std::find(list.begin(), list.end(), upper_case(text)) != list.end();
}

// What comes with a graph, and is not one.
bool is_paperwork(const fs::path& path) {
  const std::string name = path.filename();
  return is_one_of(name.substr(0, name.find('.')), {"", "README", "LICENSE", "LICENCE", "META", "ENT"}) ||
         is_one_of(path.extension(), {".HTML", ".MD", ".PDF", ".PNG", ".JPG", ".BIB"});
}

// The SuiteSparse collection has NAME/NAME.mtx beside others such as NAME_b.mtx, and KONECT has out.NAME.
bool is_main_member(const fs::path& path) {
  const bool has_format = is_one_of(path.extension(), {".MTX", ".CSV", ".TSV", ".TXT", ".EL", ".EDGES", ".GZ", ".LOG"});
  return (path.filename().string().starts_with("out.") && !has_format) ||
         (path.extension() == ".mtx" && path.stem() == path.parent_path().filename());
}

// How well a member fits what is wanted. The best is read, unless several share its rank.
enum class Rank { none, possible, likely, exact };

Rank rank_of(const fs::path& path, const std::string& wanted) {
  if (wanted.empty()) return is_paperwork(path) ? Rank::none : is_main_member(path) ? Rank::likely : Rank::possible;
  return path == fs::path(wanted).lexically_normal() ? Rank::exact
         : path.filename() == wanted                 ? Rank::likely
                                                     : Rank::none;
}

std::string listed(const std::vector<std::string>& names) {
  constexpr ptrdiff_t kMostListed = 12;
  return fmt::format("{}{}", fmt::join(names.begin(), names.begin() + std::min(std::ssize(names), kMostListed), ", "),
                     std::ssize(names) > kMostListed ? ", ..." : "");
}

Unpacked choose_member(Reader& reader, const std::string& name, const std::string& wanted) {
  Unpacked result;
  Rank best = Rank::none;
  std::vector<std::string> all, best_ranked;
  for (; !reader.at_end(); reader.next()) {
    const fs::path path = reader.path();
    if (path == "[Content_Types].xml" || path == "xl/workbook.xml" || path == "mimetype") {
      refuse("{} is an office document; save its sheet as CSV", name);
    }
    if (!reader.is_file()) continue;
    if (wanted.empty() && path.extension() == ".npy") {
      result.arrays[path.stem()] = reader.contents();
      continue;
    }
    if (!is_paperwork(path)) all.push_back(path);
    const Rank rank = rank_of(path, wanted);
    if (rank == Rank::none || rank < best) continue;
    if (rank > best) {
      best = rank;
      best_ranked.clear();
      result.contents = reader.contents();
    }
    best_ranked.push_back(path);
  }
  if (result.is_npz() && (best == Rank::none || result.arrays.contains("format"))) return result;
  if (best_ranked.size() > 1) refuse("{} holds several files; choose with --member from {}", name, listed(best_ranked));
  if (all.empty() && best == Rank::none) refuse("{} holds no file that could be a graph", name);
  if (best == Rank::none) refuse("{} has no member '{}'; it has {}", name, wanted, listed(all));
  return {.name = fmt::format("{}/{}", name, best_ranked[0]),
          .contents = std::move(result.contents),
          .note = wanted.empty() ? fmt::format("read its member {}", best_ranked[0]) : ""};
}

// libarchive does not say why it could not open what it took for a compressed file.
bool is_named_as_compressed(const std::string& name) {
  const std::string extension = upper_case(fs::path(name).extension());
  return extension == ".BZ2" || extension == ".XZ" || extension == ".ZST";
}

}  // namespace

std::optional<Unpacked> unpack(const Source& source, const std::string& member) {
  if (source.size() == 0) return std::nullopt;
  Reader reader(source);
  if (reader.is_archive() && reader.is_compressed()) {
    // The checksum follows the last member, so only decompressing all of it finds damage.
    const Source plain(source,
                       reader.is_gzipped() ? source.gunzipped() : Reader(source, /*opens_members=*/false).contents());
    Reader members(plain);
    return choose_member(members, source.name(), member);
  }
  if (reader.is_archive()) return choose_member(reader, source.name(), member);
  const bool is_damaged = reader.has_failed() && is_named_as_compressed(source.name());
  if (reader.is_gzipped() || (!reader.is_compressed() && !is_damaged)) return std::nullopt;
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
