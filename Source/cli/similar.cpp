// weft similar: for each row of a file, the rows that are most like it.
#include <algorithm>
#include <weft.hpp>

#include "activity.hpp"
#include "align.hpp"
#include "commands.hpp"
#include "labels.hpp"
#include "typed.hpp"

namespace {

using weft::Index;
using Match = weft::Entry<double, 2>;

weft::Matrix<double> best_matches(const weft::Matrix<double>& A, std::optional<Index> only,
                                  const SimilarOptions& options) {
  const auto measure = options.jaccard ? weft::Similarity::jaccard : weft::Similarity::cosine;
  Activity activity("comparing");
  const weft::TopOptions top{.k = options.top, .threshold = options.threshold, .progress = [&](double share) {
                               activity.report(fmt::format("{:.0f}%", 100 * share));
                             }};
  if (!only) return weft::similar(A, measure, top);
  const weft::Matrix<double> itself(A.rows(), A.rows(), {{*only, *only, 1.0}});
  weft::Matrix<double> matches(A.rows(), A.rows());
  matches(!weft::structure(itself)) = weft::similar(itself * A, A, measure, top);
  return matches;
}

// Calls visit(a row's matches, the best first) for each row that has any.
template <class Visit>
void each_row(const weft::Matrix<double>& matches, const Visit& visit) {
  weft::check(GrB_Matrix_set_INT32(matches.handle(), GrB_ROWMAJOR, GrB_STORAGE_ORIENTATION_HINT));
  std::vector<Match> row;
  for (auto at = matches.begin(); at != matches.end();) {
    row.assign(1, *at);
    while (++at != matches.end() && at->row == row[0].row) row.push_back(*at);
    std::stable_sort(row.begin(), row.end(), [](const Match& x, const Match& y) { return x.value > y.value; });
    visit(row);
  }
}

void print_lines(const weft::Matrix<double>& matches, const Labels& labels) {
  each_row(matches, [&](const std::vector<Match>& row) {
    for (const auto& [i, j, value] : row) fmt::print("{}\t{}\t{}\n", labels.as_text(i), labels.as_text(j), value);
  });
}

void print_json(const weft::Matrix<double>& matches, const Labels& labels, const char* measure) {
  fmt::print(R"({{"measure": "{}", "similar": {{)", measure);
  const char* between_rows = "";
  each_row(matches, [&](const std::vector<Match>& row) {
    fmt::print("{}{}: {{", std::exchange(between_rows, ", "), labels.as_json_key(row[0].row));
    const char* separator = "";
    for (const auto& [i, j, value] : row)
      fmt::print("{}{}: {}", std::exchange(separator, ", "), labels.as_json_key(j), value);
    fmt::print("}}");
  });
  fmt::print("}}}}\n");
}

}  // namespace

void print_similar(const SimilarOptions& options) {
  GraphFile file = read_graph(options.path, nullptr, options.input);
  if (!options.jaccard && is_complex(type_of(file.matrix)))
    refuse("{} has complex values, but a cosine needs real ones", options.path);
  if (options.targets) file = transposed(file);
  weft::Matrix<double> A =
      options.jaccard ? weft::Matrix<double>(stored_entries<bool>(file)) : stored_entries<double>(file);
  if (!A.apply(weft::UnaryOp<bool, double>(GxB_ISFINITE_FP64)).reduce(weft::op::land)) {
    refuse("{} has a value that is not a finite number, so it has no cosines", options.path);
  }
  if (options.undirected) {
    if (A.rows() != A.columns() || file.vertices.bipartite)
      throw UsageError("--undirected needs one set of vertices, and so a square matrix");
    A = weft::ewise_add(A, A.t(), weft::op::min);
  }
  const Vertices rows{.rows = file.vertices.rows, .columns = file.vertices.rows, .first = file.vertices.first};
  const Labels labels(rows, {.rows = A.rows(), .columns = A.rows()});
  std::optional<Index> only;
  try {
    if (options.vertex) only = labels.find(options.vertex, "--vertex");
  } catch (const std::runtime_error& error) {
    if (!file.vertices.bipartite) throw;
    refuse("{} among the {}; see --targets", error.what(), options.targets ? "targets" : "sources");
  }
  const weft::Matrix<double> matches = best_matches(A, only, options);
  if (!options.output.empty()) return write_graph(weft::detail::borrow(matches.handle()), rows, options.output);
  if (options.json) return print_json(matches, labels, options.jaccard ? "jaccard" : "cosine");
  print_lines(matches, labels);
}
