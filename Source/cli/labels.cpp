#include "labels.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_set>

namespace {

constexpr std::string_view kSides[] = {"row:", "column:"};

bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }

// The text is valid UTF-8.
std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') json += '\\';
    json += is_control(c) ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
  }
  return json + '"';
}

bool share_a_name(const Names& rows, const Names& columns) {
  const std::unordered_set<std::string_view> known(rows.list.begin(), rows.list.end());
  return std::any_of(columns.list.begin(), columns.list.end(), [&](const char* name) { return known.contains(name); });
}

}  // namespace

Labels::Labels(Vertices vertices, Shape shape) : vertices_(std::move(vertices)), shape_(shape) {
  shows_sides_ = vertices_.bipartite && (!vertices_.rows || share_a_name(*vertices_.rows, *vertices_.columns));
}

std::optional<GrB_Index> Labels::find_on_side(std::string_view id, bool among_columns, const char* flag) const {
  const GrB_Index offset = among_columns ? shape_.rows : 0, count = among_columns ? shape_.columns : shape_.rows;
  GrB_Index index = 0;
  if (vertices_.rows) {
    const std::vector<const char*>& names = (among_columns ? vertices_.columns : vertices_.rows)->list;
    index = std::find(names.begin(), names.end(), id) - names.begin();
  } else {
    const auto [end, error] = std::from_chars(id.data(), id.data() + id.size(), index);
    if (error != std::errc() || end != id.data() + id.size()) {
      throw UsageError(fmt::format("{}: '{}' is not a whole number from {}", flag, id, vertices_.first));
    }
    index -= vertices_.first;
  }
  return index < count ? std::optional(offset + index) : std::nullopt;
}

GrB_Index Labels::find(const std::optional<std::string>& label, const char* flag) const {
  if (!label) return 0;
  const std::string_view text = *label;
  const bool says_row = shows_sides_ && text.starts_with(kSides[0]),
             says_column = shows_sides_ && text.starts_with(kSides[1]);
  const std::string_view id = says_row || says_column ? text.substr(kSides[says_column].size()) : text;
  std::optional<GrB_Index> vertex = says_column ? std::nullopt : find_on_side(id, /*among_columns=*/false, flag);
  if (!vertex && vertices_.bipartite && !says_row) vertex = find_on_side(id, /*among_columns=*/true, flag);
  if (vertex) return *vertex;
  if (vertices_.rows) refuse("there is no vertex named '{}'", text);
  refuse("there is no vertex {}: they are numbered from {}, and there are {}", text, vertices_.first,
         says_column ? shape_.columns : shape_.rows);
}

std::string Labels::label(GrB_Index vertex) const {
  const GrB_Index index = is_column(vertex) ? vertex - shape_.rows : vertex;
  const Names* names = (is_column(vertex) ? vertices_.columns : vertices_.rows).get();
  std::string id = names ? names->list[index] : std::to_string(index + vertices_.first);
  return shows_sides_ ? std::string(kSides[is_column(vertex)]) + id : id;
}

std::string Labels::as_text(GrB_Index vertex) const {
  std::string text = label(vertex);
  return text.starts_with('"') || std::any_of(text.begin(), text.end(), is_control) ? json_string(text) : text;
}

std::string Labels::as_json_key(GrB_Index vertex) const { return json_string(label(vertex)); }

std::string Labels::as_json_value(GrB_Index vertex) const { return is_number() ? label(vertex) : as_json_key(vertex); }
