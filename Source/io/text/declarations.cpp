#include "io/text/declarations.hpp"

#include <charconv>

#include "io/names.hpp"
#include "io/text/fields.hpp"
#include "io/text/numbers.hpp"
#include "storage/matrix.hpp"

namespace weft::text {
namespace {

std::string percent_decoded(const Document& document, string_view word) {
  std::string name;
  for (size_t at = 0; at < word.size(); at++) {
    unsigned char byte = word[at];
    if (byte == '%') {
      const string_view digits = word.substr(at + 1, 2);
      const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16);
      if (error != std::errc() || end != digits.data() + 2) byte = 0;
      at += 2;
    }
    if (byte == 0) document.refuse(word, "the name {} is damaged", quoted(word));
    name += static_cast<char>(byte);
  }
  if (name.empty() || name.size() > io::Names::kLongest) document.refuse(word, "this name is missing or too long");
  return name;
}

// What follows the mark of a comment, without what a spreadsheet has put around it.
string_view comment_text(string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t\"#%"), line.size()));
  return line.substr(0, line.find_last_not_of(" \t\r\",;|") + 1);
}

void read_own_line(const Document& document, string_view line, Declarations& declared) {
  Fields words(line, kBlanks, Syntax::text);
  const string_view key = words.next();
  const auto number = [&](const char* cause) {
    const std::optional<int64_t> value = to_count(words.next());
    if (!value) document.refuse(line, "{} from 0 to 2^60", cause);
    return *value;
  };
  if (key == "size") {
    const char* cause = "the size must be two integers";
    declared.size = Size{number(cause), number(cause)};
  } else if (key == "first-vertex") {
    declared.first_vertex = number("the first vertex must be an integer");
  } else if (key == "vertex" || key == "column") {
    (key == "vertex" ? declared.row_names : declared.column_names).push_back(percent_decoded(document, words.rest()));
  }
  declared.names |= key == "names";
  declared.bipartite |= key == "bipartite";
}

bool read_konect_format(string_view comment, Declarations& declared) {
  constexpr string_view kWeights =
      " unweighted positive posweighted signed multisigned weighted multiweighted multiposweighted dynamic ";
  const std::vector<string_view> words = split(comment, kBlanks);
  if (words.size() != 2 || (words[0] != "sym" && words[0] != "asym" && words[0] != "bip")) return false;
  if (kWeights.find(fmt::format(" {} ", words[1])) == kWeights.npos) return false;
  declared.undirected = words[0] == "sym";
  declared.bipartite = words[0] == "bip";
  declared.first_vertex = 1;
  return true;
}

void read_konect_counts(string_view comment, Declarations& declared) {
  const std::vector<string_view> words = split(comment, kBlanks);
  if (words.size() != 3 || !to_count(words[0])) return;
  declared.least_size = {to_count(words[1]).value_or(0), to_count(words[2]).value_or(0)};
}

}  // namespace

Declarations read_declarations(const Document& document) {
  constexpr string_view kOwnLine = "weft: ";
  Declarations declared;
  int comments = 0;
  for (string_view rest = document.text(); !rest.empty();) {
    const string_view line = take_line(rest), comment = comment_text(line);
    if (has_content(line)) break;
    if (comment.empty()) continue;
    comments++;
    if (comment.starts_with(kOwnLine)) read_own_line(document, comment.substr(kOwnLine.size()), declared);
    if (comments == 1) declared.konect = read_konect_format(comment, declared);
    if (comments == 2 && declared.konect) read_konect_counts(comment, declared);
    declared.undirected |= comment.starts_with("Undirected graph");
  }
  return declared;
}

std::string percent_encoded(string_view name) {
  std::string word;
  for (const char c : name) {
    const bool plain = (c & 0x80) || (c > ' ' && c < '\x7f' && string_view("%#\",;|").find(c) == string_view::npos);
    word += plain ? std::string(1, c) : fmt::format("%{:02X}", c);
  }
  return word;
}

}  // namespace weft::text
