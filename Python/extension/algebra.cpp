// Types, operators, monoids and semirings: built-in ones by their symbols, and others from C text.
#include <dlfcn.h>

#include "extension.hpp"

namespace {

// The library itself, and not whichever one in the process has the symbol first.
void* library() {
  static void* const handle = [] {
    Dl_info found{};
    dladdr(reinterpret_cast<void*>(&Weft_last_error), &found);
    return dlopen(found.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  }();
  return handle;
}

// The caller vouches for the symbol's kind.
template <class Handle>
std::optional<Owned<Handle>> builtin(const std::string& symbol) {
  const auto* found = static_cast<const Handle*>(dlsym(library(), symbol.c_str()));
  if (!found) return {};
  return Owned<Handle>{weft::detail::borrow(*found)};
}

template <class Handle>
auto bind_kind(nb::module_& module, const char* name) {
  return nb::class_<Owned<Handle>>(module, name).def_static("builtin", builtin<Handle>);
}

// It is never freed: at exit, Python ends matrices and their types in any order.
Type new_type(const std::string& name, const std::string& text, size_t size) {
  weft::detail::start();
  GrB_Type made = nullptr;
  check(GxB_Type_new(&made, size, name.c_str(), text.c_str()));
  return {weft::detail::borrow(made)};
}

template <class Handle, auto Create, auto Free>
Owned<Handle> new_operator(const std::string& name, const std::string& text, const Type& z, const Type& x,
                           const Type& y) {
  const auto create = [&](Handle* made) {
    return Create(made, nullptr, z.get(), x.get(), y.get(), name.c_str(), text.c_str());
  };
  return {make(Free, create, z, x, y)};
}

// Each built-in type has a function of its own, which takes the identity by value.
template <class T, class... Others>
GrB_Info create_monoid(GrB_Monoid* made, GrB_BinaryOp op, GrB_Type type, const void* identity) {
  if (type == weft::detail::type_of<T>().get()) {
    T value{};
    std::memcpy(&value, identity, sizeof value);
    return weft::detail::Calls<T>::monoid(made, op, value);
  }
  if constexpr (sizeof...(Others) > 0) return create_monoid<Others...>(made, op, type, identity);
  return GrB_Monoid_new_UDT(made, op, const_cast<void*>(identity));
}

Monoid new_monoid(const BinaryOp& op, const Type& type, const Bytes& identity) {
  if (identity.size() != size_of(type.get())) throw std::invalid_argument("the identity must be one value");
  const auto create = [&](GrB_Monoid* made) {
    return create_monoid<bool, int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t, float, double,
                         GxB_FC32_t, GxB_FC64_t>(made, op.get(), type.get(), identity.data());
  };
  return {make(GrB_Monoid_free, create, op)};
}

Semiring new_semiring(const Monoid& add, const BinaryOp& multiply) {
  const auto create = [&](GrB_Semiring* made) { return GrB_Semiring_new(made, add.get(), multiply.get()); };
  return {make(GrB_Semiring_free, create, add, multiply)};
}

}  // namespace

void bind_algebra(nb::module_& module) {
  bind_kind<GrB_Type>(module, "Type").def_static("define", new_type, WithoutGil());
  bind_kind<GrB_UnaryOp>(module, "UnaryOp");
  bind_kind<GrB_BinaryOp>(module, "BinaryOp")
      .def_static("define", new_operator<GrB_BinaryOp, GxB_BinaryOp_new, GrB_BinaryOp_free>, WithoutGil());
  bind_kind<GrB_IndexUnaryOp>(module, "IndexOp")
      .def_static("define", new_operator<GrB_IndexUnaryOp, GxB_IndexUnaryOp_new, GrB_IndexUnaryOp_free>, WithoutGil());
  bind_kind<GrB_Monoid>(module, "Monoid").def_static("define", new_monoid, WithoutGil());
  nb::class_<Semiring>(module, "Semiring").def_static("define", new_semiring, WithoutGil());
}
