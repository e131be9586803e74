// There is no back end yet, so the host does everything.
#include "compute/offload/offload.hpp"

namespace weft::offload {

std::optional<Matrix> multiply(const Problem&, const Operand&, const Operand&, const Mask&) { return {}; }
std::optional<Value> reduce(const Monoid&, const Matrix&) { return {}; }
std::optional<Matrix> apply(Binding, const Matrix&, Scalar, const Type*) { return {}; }
std::optional<Matrix> select(Binding, const Matrix&, Scalar) { return {}; }
std::optional<Matrix> intersect(Binding, const Matrix&, const Matrix&, const Type*, const std::optional<Value>&) {
  return {};
}
std::optional<Matrix> unite(Binding, const Matrix&, const Matrix&, const Type*, const Fills*,
                            const std::optional<Value>&) {
  return {};
}
std::optional<Matrix> apply_mask(const Matrix&, const Mask&) { return {}; }
std::optional<Matrix> write_back(const Matrix&, const Matrix&, bool, const Mask&, const Operator*, bool) { return {}; }

}  // namespace weft::offload
