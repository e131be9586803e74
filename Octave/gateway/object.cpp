#include "object.hpp"

namespace gateway {
namespace {

size_t live_objects = 0;

}  // namespace

Object::Counter::Counter() { live_objects++; }
Object::Counter::~Counter() { live_objects--; }
size_t Object::count() { return live_objects; }

Object::Object(Matrix A) : matrix_(std::make_shared<Matrix>(std::move(A))) {
  // So that a failure is reported by the call that caused it, and no result holds on to its operands.
  matrix_->wait();
}

Object Object::without_zeros(Matrix A) {
  Object object(std::move(A));
  object.zeros_ = 0;
  return object;
}

Object Object::snapshot() {
  finish_write();
  return *this;
}

Object Object::transposed() {
  Object result = snapshot();
  result.is_transposed_ = !is_transposed_;
  return result;
}

Object Object::after(Write write, bool stores_no_zero) {
  matrix();
  Object result = *this;
  result.write_ = std::move(write);
  if (zeros_ != 0 || !stores_no_zero) result.zeros_.reset();
  return result;
}

void Object::change(const Write& write, bool stores_no_zero) {
  const bool stays_without_zeros = zeros_ == 0 && stores_no_zero;
  write(writable());
  if (stays_without_zeros) zeros_ = 0;
}

void Object::unshare() {
  if (matrix_.use_count() > 1) matrix_ = std::make_shared<Matrix>(*matrix_);
}

void Object::finish_write() {
  if (!write_) return;
  unshare();
  write_(*matrix_);
  write_ = nullptr;
}

Object::Stored Object::stored() {
  finish_write();
  return {.matrix = *matrix_, .is_transposed = is_transposed_};
}

const Matrix& Object::matrix() {
  finish_write();
  if (is_transposed_) matrix_ = std::make_shared<Matrix>(gateway::transposed(*matrix_));
  is_transposed_ = false;
  return *matrix_;
}

Matrix& Object::writable() {
  matrix();
  unshare();
  zeros_.reset();
  return *matrix_;
}

Shape Object::shape() {
  const Shape shape = stored().matrix.shape();
  return is_transposed_ ? shape.transposed() : shape;
}

GrB_Index Object::nonzeros() {
  if (!zeros_) zeros_ = entries() - gateway::pruned(stored().matrix).entries();
  return entries() - *zeros_;
}

Matrix Object::pruned() {
  if (zeros_ == 0) return matrix();
  Matrix result = gateway::pruned(matrix());
  zeros_ = entries() - result.entries();
  return result;
}

}  // namespace gateway
