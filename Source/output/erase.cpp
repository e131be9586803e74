#include "output/erase.hpp"

#include "compute/extract.hpp"
#include "storage/convert.hpp"
#include "storage/filter.hpp"

namespace weft {

// Which entries survive, in the shape that filter_entries takes.
class Eraser::Test {
 public:
  Test(const Eraser& eraser, int64_t questions)
      : eraser_(eraser),
        mask_(eraser.output_.mask.view()),
        blocks_all_(eraser.output_.mask.allows_none()),
        region_(eraser.output_.region, questions),
        scope_(eraser.output_.scope, questions) {}

  auto operator()() const {
    return [this, cursor = int64_t{0}](int64_t i) mutable {
      const bool in_region = eraser_.where_true_ && region_.rows.has(i),
                 in_scope = eraser_.where_false_ && scope_.rows.has(i);
      return [this, in_region, in_scope, allowed = mask_row(&mask_, i, &cursor)](int64_t j) mutable {
        if (!in_region && !in_scope) return true;
        if (!blocks_all_ && mask_allows(&mask_, &allowed, j)) return !(in_region && region_.columns.has(j));
        return !(in_scope && scope_.columns.has(j));
      };
    };
  }

 private:
  const Eraser& eraser_;
  weft_mask mask_;
  bool blocks_all_;
  RegionMembers region_, scope_;
};

Eraser::Eraser(const Output& output, Known known)
    : output_(output),
      where_true_(!output.accum && !known.covers && !output.mask.allows_none()),
      where_false_(output.replace && !output.mask.allows_all()) {}

Matrix Eraser::erased(const Matrix& c) const {
  if (!has_work()) return c;
  if (!output_.region && !output_.scope) {
    return apply_mask(c, where_true_ ? (where_false_ ? Mask(true) : output_.mask.complemented()) : output_.mask);
  }
  return filter_entries(c, Test(*this, c.entries));
}

std::optional<Matrix> Eraser::candidates(int64_t budget) const {
  if (!where_false_ && output_.mask.is_list() && output_.mask.matrix().entries <= budget) return output_.mask.pattern();
  const Region* area = where_false_ ? output_.scope : output_.region;
  if (!area) return std::nullopt;
  const Object& c = output_.c;
  const auto in_place = [&](Matrix part) {
    return to_sparse_form(scatter(std::move(part), area->rows, area->columns, c.stored_height(), c.stored_width()));
  };
  // Looking at C's entries means merging its pending edits, which a few cells are not worth.
  constexpr int64_t kFewCells = 64;
  if (area->cells() <= (c.pending() ? budget : kFewCells)) {
    return in_place(constant_matrix(builtin_type(TypeCode::boolean), area->rows.size(), area->columns.size(), "\1"));
  }
  if (area->rows.size() > budget || (c.settled().dense() && area->cells() > budget)) return std::nullopt;
  Matrix pattern = c.settled();
  pattern.iso = true;  // so that no values move
  pattern = extract(pattern, area->rows, area->columns);
  return pattern.entries <= budget ? std::optional(in_place(std::move(pattern))) : std::nullopt;
}

std::optional<Eraser::Places> Eraser::places(const Matrix& t, int64_t budget) const {
  Places places;
  if (!has_work()) return places;
  const std::optional<Matrix> found = candidates(budget);
  if (!found) return std::nullopt;
  const Test test(*this, found->entries);
  auto for_row = test();
  const weft_matrix list = found->view();
  for (int64_t k = 0; k < list.stored_rows; k++) {
    const int64_t i = row_number(&list, k);
    const row entries = stored_row(&list, k);
    auto survives = for_row(i);
    for (int64_t p = entries.begin; p < entries.end; p++) {
      const int64_t j = column_at(&list, entries, p);
      if (!survives(j) && find_entry(t, i, j) < 0) places.emplace_back(i, j);
    }
  }
  return places;
}

}  // namespace weft
