#include "io/text/document.hpp"

#include <algorithm>

namespace weft::text {
namespace {

// In place. Only comments and titles can hold anything but ASCII, so the rest becomes '?'.
string_view narrow_utf16(char* data, size_t size) {
  const size_t low = data[0] == '\xff' ? 0 : 1;
  size_t length = 0;
  for (size_t unit = 2; unit + 1 < size; unit += 2) {
    const bool ascii = data[unit + 1 - low] == 0 && static_cast<unsigned char>(data[unit + low]) < 0x80;
    data[length++] = ascii ? data[unit + low] : '?';
  }
  return {data, length};
}

}  // namespace

Document::Document(std::string path, io::Bytes bytes)
    : path_(std::move(path)), bytes_(std::move(bytes)), text_(bytes_.view()) {
  constexpr string_view kByteOrderMark = "\xef\xbb\xbf";
  constexpr char kDosEndOfFile = '\x1a';
  char* data = bytes_.buffer.as<char>();
  if (io::is_utf16(text_)) text_ = narrow_utf16(data, bytes_.size);
  if (text_.find('\n') >= text_.size() - 1) std::replace(data, data + text_.size(), '\r', '\n');
  while (text_.starts_with(kByteOrderMark)) text_.remove_prefix(kByteOrderMark.size());
  if (text_.ends_with(kDosEndOfFile)) text_.remove_suffix(1);
}

void Document::refuse_because(string_view place, const std::string& cause) const {
  // The end of the text counts as its last line.
  const char* stop = std::min(place.data(), text_.data() + text_.size() - !text_.empty());
  fail(GrB_INVALID_VALUE, "{}, line {}: {}", path_, std::count(text_.data(), stop, '\n') + 1, cause);
}

bool starts_spreadsheet_error(string_view text) {
  constexpr string_view kErrors[] = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"};
  return std::any_of(std::begin(kErrors), std::end(kErrors),
                     [&](string_view error) { return text.starts_with(error); });
}

bool has_unusual_content(string_view line) {
  const size_t first = line.find_first_not_of(" \t\r\f,;|\"");
  return first != line.npos && !starts_comment(line.substr(first));
}

std::string lower_case(string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string quoted(string_view text) {
  constexpr size_t kLongest = 40;
  std::string shown;
  for (const char c : text.substr(0, kLongest)) {
    shown += c == '\t' || (c >= ' ' && c <= '~') ? std::string(1, c)
                                                 : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
  }
  return fmt::format("'{}{}'", shown, text.size() > kLongest ? "..." : "");
}

string_view Fields::next() {
  const char* first = at_;
  const char quote = at_ != end_ && (*at_ == '"' || *at_ == '\'') ? *at_ : '\0';
  for (bool inside = false; at_ != end_ && (inside || !separates(*at_)); at_++) {
    if (quote && *at_ == quote) inside = !inside;
    if (!inside && at_comment() && at_ != first && is_blank(at_[-1])) break;
  }
  const char* last = at_;
  const auto trim = [&] {
    while (first != last && is_blank(*first)) first++;
    while (first != last && is_blank(last[-1])) last--;
  };
  trim();
  if (quote && last - first >= 2 && last[-1] == quote) {
    first++;
    last--;
    trim();
  }
  skip_separator();
  return {first, static_cast<size_t>(last - first)};
}

std::vector<string_view> split(string_view line, char separator) {
  constexpr size_t kMostFields = 1024;  // a line of any length takes little memory
  std::vector<string_view> all;
  for (Fields fields(line, separator); !fields.done() && all.size() < kMostFields;) all.push_back(fields.next());
  while (!all.empty() && all.back().empty()) all.pop_back();
  return all;
}

}  // namespace weft::text
