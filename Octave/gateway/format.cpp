#include "format.hpp"

#include "text.hpp"

namespace gateway {
namespace {

// Or 0.
int form_named(const string& name) {
  for (const int form : {GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP, GxB_FULL}) {
    if (name == form_name(form)) return form;
  }
  return name == "hyper" ? GxB_HYPERSPARSE : 0;
}

}  // namespace

std::optional<Format> Format::parse(const string& text) {
  Format format;
  string rest = lower_case(text);
  if (const size_t by = rest.rfind("by "); by != string::npos) {
    const string orientation = rest.substr(by + 3);
    if (orientation != "row" && orientation != "col" && orientation != "column") return std::nullopt;
    format.orientation = orientation == "row" ? GxB_BY_ROW : GxB_BY_COL;
    rest.resize(by);
  }
  std::erase(rest, ' ');
  if (rest.empty()) return format;
  for (const string& name : split(rest, '/')) {
    if (!form_named(name)) return std::nullopt;
    format.sparsity |= form_named(name);
  }
  return format;
}

void Format::apply_to(Matrix& A) const {
  if (orientation != GxB_NO_FORMAT) A.set(GxB_FORMAT, orientation);
  if (sparsity) A.set(GxB_SPARSITY_CONTROL, sparsity);
}

const char* orientation_name(int orientation) { return orientation == GxB_BY_ROW ? "by row" : "by col"; }

const char* form_name(int form) {
  if (form == GxB_HYPERSPARSE) return "hypersparse";
  if (form == GxB_SPARSE) return "sparse";
  return form == GxB_BITMAP ? "bitmap" : "full";
}

}  // namespace gateway
