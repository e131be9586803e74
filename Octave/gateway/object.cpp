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
  object.nonzeros_ = object.entries();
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

Object Object::after(Write write) {
  matrix();
  Object result = *this;
  result.write_ = std::move(write);
  result.nonzeros_.reset();
  return result;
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
  nonzeros_.reset();
  return *matrix_;
}

Shape Object::shape() {
  const Shape shape = stored().matrix.shape();
  return is_transposed_ ? shape.transposed() : shape;
}

GrB_Index Object::nonzeros() {
  if (!nonzeros_) nonzeros_ = gateway::pruned(stored().matrix).entries();
  return *nonzeros_;
}

Matrix Object::pruned() {
  if (nonzeros_ == entries()) return matrix();
  Matrix result = gateway::pruned(matrix());
  nonzeros_ = result.entries();
  return result;
}

}  // namespace gateway
