#include "semiring_name.hpp"

#include <dlfcn.h>

#include <algorithm>

Operators::Operators(std::string name) {
  std::replace(name.begin(), name.end(), '.', '_');
  const size_t mark = name.find('_');
  add = upper_case(name.substr(0, mark));
  multiply = mark == name.npos ? "" : upper_case(name.substr(mark + 1));
}

// The library exports its 1,553 semirings under regular names, so the loader can serve as their table.
GrB_Semiring Operators::on(GrB_Type type) const {
  if (!is_among(add, " PLUS TIMES MIN MAX ANY LOR LAND LXOR EQ BOR BAND BXOR BXNOR ")) return nullptr;
  const auto spell = [type](const std::string& op) -> std::string {
    if (type != GrB_BOOL) return op;
    return is_among(op, " PLUS MAX ") ? "LOR" : is_among(op, " TIMES MIN ") ? "LAND" : op;
  };
  const std::string symbol = fmt::format("GxB_{}_{}_{}", spell(add), spell(multiply), upper_case(name_of(type)));
  const auto* handle = static_cast<const GrB_Semiring*>(dlsym(RTLD_DEFAULT, symbol.c_str()));
  return handle ? *handle : nullptr;
}

void require_semiring(const std::string& name, GrB_Type type) {
  const Operators operators(name);
  const bool on_some_type = operators.on(GrB_INT64) || operators.on(GrB_UINT64) || operators.on(GrB_BOOL);
  if (type ? operators.on(type) != nullptr : on_some_type) return;
  refuse(
      "there is no semiring '{}'{}; a name is an addition and a multiplication, such as plus_times, min_plus, "
      "max_min, plus_pair or lor_land",
      name, type ? " on " + name_of(type) : "");
}

GrB_Type result_type(GrB_Semiring semiring) {
  char name[GxB_MAX_NAME_LEN];
  GrB_Type type = nullptr;
  check(GrB_Semiring_get_String(semiring, name, GrB_OUTP_TYPE_STRING));
  check(GxB_Type_from_name(&type, name));
  return type;
}
