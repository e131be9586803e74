#include "io/text/document.hpp"

#include <algorithm>

#include "base/threads.hpp"
#include "io/encoding.hpp"
#include "io/text/fields.hpp"

namespace weft::text {
namespace {

// Whether some line may end inside quotes. Nearly all files are cleared by this, on all threads.
bool has_odd_quotes(string_view text) {
  constexpr int64_t kPieceBytes = 1 << 18, kWorkPerPiece = kPieceBytes / 16;
  const auto after_line = [&](size_t at) { return at == 0 ? 0 : std::min(text.find('\n', at), text.size()); };
  const auto count_odd_lines = [&](int64_t first, int64_t last) {
    const size_t begin = first * kPieceBytes, end = last * kPieceBytes;
    // A line that began earlier is not this piece's, however long it is.
    if (begin > 0 && text.substr(begin, end - begin).find('\n') == text.npos) return int64_t{0};
    string_view piece = text.substr(after_line(begin), after_line(end) - after_line(begin));
    if (piece.find('"') == piece.npos) return int64_t{0};
    int64_t odd = 0;
    while (!piece.empty()) {
      const string_view line = take_line(piece);
      odd += std::count(line.begin(), line.end(), '"') % 2;
    }
    return odd;
  };
  return parallel_sum(divide_up(std::ssize(text), kPieceBytes), count_odd_lines, kWorkPerPiece) > 0;
}

// The next quote that is not doubled, or npos.
size_t closing_quote(string_view text, size_t start) {
  size_t quote = text.find('"', start + 1);
  while (quote != text.npos && text.substr(quote + 1).starts_with('"')) quote = text.find('"', quote + 2);
  return quote;
}

// Where the quoted field that opens at `start` ends, or npos if that is no well-formed field.
size_t end_of_quoted(string_view text, size_t start) {
  const size_t quote = closing_quote(text, start);
  const bool ends_field = quote != text.npos && (quote + 1 == text.size() || may_separate(text[quote + 1]));
  return ends_field ? quote + 1 : text.npos;
}

// A quote within a field, as in 12" pipe, opens nothing.
bool leaves_a_field_open(string_view line) {
  for (size_t at = line.find('"'); at != line.npos; at = line.find('"', at + 1)) {
    if (at > 0 && !may_separate(line[at - 1])) continue;
    at = closing_quote(line, at);
    if (at == line.npos) return true;
  }
  return false;
}

}  // namespace

Document::Document(std::string path, io::Bytes bytes, const std::string& encoding, const std::optional<Share>& share)
    : path_(std::move(path)),
      bytes_(std::move(bytes)),
      text_(bytes_.view()),
      share_(share.value_or(Share{})),
      is_share_(share.has_value()) {
  constexpr char kDosEndOfFile = '\x1a';
  if (const std::string name = io::is_utf16(text_) && encoding.empty() ? "UTF-16" : encoding; !name.empty()) {
    io::Decoded decoded = io::decode(text_, name);
    bytes_ = std::move(decoded.text);
    text_ = bytes_.view();
    if (!decoded.whole) {
      throw refusal(std::count(text_.begin(), text_.end(), '\n') + 1 + share_.lines_left_out,
                    "the text is not valid " + name);
    }
  }
  if (text_.find('\n') >= text_.size() - 1 && text_.find('\r') != text_.npos) {
    char* data = writable_text();
    std::replace(data, data + text_.size(), '\r', '\n');
  }
  while (text_.starts_with(kByteOrderMark)) text_.remove_prefix(kByteOrderMark.size());
  if (text_.ends_with(kDosEndOfFile)) text_.remove_suffix(1);
}

// The bytes may be the caller's.
char* Document::writable_text() {
  const size_t start = text_.data() - bytes_.buffer.as<char>();
  bytes_.buffer.make_writable(bytes_.size);
  char* data = bytes_.buffer.as<char>() + start;
  text_ = {data, text_.size()};
  return data;
}

// A share could start inside such a field, and its process could not know.
void Document::refuse_open_quotes() const {
  for (string_view rest = text_; !rest.empty();) {
    const string_view line = take_line(rest);
    if (!has_content(line) || !leaves_a_field_open(line)) continue;
    refuse(line, "a quote is left open, and a file that is read in shares cannot have a field that spans lines");
  }
}

std::optional<string_view> Document::join_quoted_lines() {
  if (!has_odd_quotes(text_)) return std::nullopt;
  if (is_share_) {
    refuse_open_quotes();
    return std::nullopt;
  }
  std::optional<string_view> first;
  char* data = writable_text();
  for (size_t at = 0; at < text_.size();) {
    const char before = at == 0 ? '\n' : text_[at - 1];
    const string_view rest = text_.substr(at);
    if ((before == '\n' || is_blank(before)) && starts_spaced_comment(rest)) {
      at = text_.find('\n', at);
    } else if (const size_t end = rest[0] == '"' && may_separate(before) ? end_of_quoted(text_, at) : text_.npos;
               end != text_.npos) {
      if (const string_view field = rest.substr(0, end - at); !first && field.find('\n') != field.npos) first = field;
      std::replace(data + at, data + end, '\n', kQuotedNewline);
      at = end;
    } else {
      at++;
    }
  }
  has_joined_lines_ = first.has_value();
  return first;
}

int64_t Document::line_number(string_view place) const {
  // The end of the text counts as its last line.
  const char* stop = std::min(place.data(), text_.data() + text_.size() - !text_.empty());
  const int64_t left_out = stop >= text_.data() + share_.start ? share_.lines_left_out : 0;
  return left_out + std::count(text_.data(), stop, '\n') +
         (has_joined_lines_ ? std::count(text_.data(), stop, kQuotedNewline) : 0) + 1;
}

Error Document::refusal(int64_t line, const std::string& cause) const {
  return {GrB_INVALID_VALUE, fmt::format("{}, line {}: {}", path_, line, cause)};
}

void Document::refuse_names_in_share(string_view place) const {
  refuse(place,
         "the vertices have names, and only numbered ones can be read in shares; 'weft convert --drop-names' numbers "
         "them");
}

std::string lower_case(string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string quoted(string_view text) {
  constexpr size_t kLongest = 40;
  size_t length = std::min(text.size(), kLongest);
  while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) length--;  // not inside a character
  const std::string start(text.substr(0, length));
  const char* c_string = start.c_str();
  const bool is_utf8 = start.find('\0') == start.npos && io::find_invalid_utf8(&c_string, 1) < 0;
  std::string shown;
  for (const char c : start) {
    const bool prints = c == '\t' || (c >= ' ' && c <= '~') || (is_utf8 && (c & 0x80));
    shown += prints ? std::string(1, c) : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
  }
  return fmt::format("'{}{}'", shown, length < text.size() ? "..." : "");
}

}  // namespace weft::text
