#include "storage/lease.hpp"

#include <exception>

namespace weft {

Lease::Lease(Object& object) : object_(&object) {
  object.settled();
  object.derived_.forget_values();
}

bool Lease::is_full_and_unshared(const Object& object, const Type* type) {
  if (object.type() != type || object.pending() || !(object.controls.forms & WEFT_FULL)) return false;
  const Matrix& matrix = object.settled();
  return matrix.form == Form::full && !matrix.iso && matrix.values.writable() &&
         matrix.values.arena() == object.arenas.data;
}

std::optional<Lease> Lease::of_full(Object& object, const Type* type) {
  if (!is_full_and_unshared(object, type)) return std::nullopt;
  return Lease(object);
}

Lease::~Lease() {
  if (!object_ || !undo_) return;
  matrix().form = undo_->form;
  matrix().bitmap = std::move(undo_->bitmap);
  matrix().entries = undo_->entries;
}

void Lease::replace_bitmap(Buffer bitmap, int64_t entries) noexcept {
  Matrix& c = matrix();
  if (!undo_) undo_ = Undo{.form = c.form, .bitmap = std::move(c.bitmap), .entries = c.entries};
  c.form = Form::bitmap;
  c.bitmap = std::move(bitmap);
  c.entries = entries;
}

void Lease::commit() noexcept {
  Object& object = *std::exchange(object_, nullptr);
  const Matrix& c = object.matrix_;
  if (c.dense()) {
    object.derived_.forget();
  } else {
    object.derived_.forget_values();
  }
  const bool in_its_arena =
      c.values.arena() == object.arenas.data && (!c.bitmap || c.bitmap.arena() == c.values.arena());
  const std::optional<Form> best = dense_form(c, object.controls);
  if (in_its_arena && (c.dense() ? best == c.form : !best)) return;
  try {
    object.reconform();
  } catch (const std::exception&) {
    // The result is whole, just not in its best form.
  }
}

}  // namespace weft
