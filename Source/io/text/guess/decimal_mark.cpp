// Whether the weights have decimal commas.
#include "io/text/guess/headings.hpp"
#include "io/text/guess/sample.hpp"

namespace weft::text {
namespace {

std::vector<string_view> sample_weights(string_view body, const Layout& layout) {
  constexpr int kSampledLines = 1000;
  const size_t column = layout.column_of(Role::real);
  std::vector<string_view> weights;
  for (int sampled = 0; sampled < kSampledLines && !body.empty(); sampled++) {
    const std::vector<string_view> fields = split(take_line(body), layout.separator, layout.syntax);
    if (column < fields.size() && is_numeric(fields[column])) weights.push_back(fields[column]);
  }
  return weights;
}

// Whether some weight has a `mark` that can only be a decimal one.
bool shows_decimal_mark(const std::vector<string_view>& weights, char mark) {
  return std::any_of(weights.begin(), weights.end(), [mark](string_view weight) {
    return weight.find(mark) != weight.npos && !might_group_thousands(weight, mark);
  });
}

}  // namespace

bool has_decimal_commas(const Document& document, string_view body, const Layout& layout) {
  if (!layout.has(Role::real)) return false;
  const std::vector<string_view> weights = sample_weights(body, layout);
  if (shows_decimal_mark(weights, ',')) return true;
  // Where lists take semicolons, 1.234 among whole numbers usually means 1234.
  const auto is_whole = [](string_view weight) { return weight.find('.') == weight.npos; };
  if (layout.separator == ';' && !shows_decimal_mark(weights, '.') &&
      std::any_of(weights.begin(), weights.end(), is_whole)) {
    const auto unclear = std::find_if_not(weights.begin(), weights.end(), is_whole);
    if (unclear != weights.end()) {
      document.refuse(*unclear, "the point in {} may separate thousands; remove it, or separate the fields with commas",
                      quoted(*unclear));
    }
  }
  return false;
}

}  // namespace weft::text
