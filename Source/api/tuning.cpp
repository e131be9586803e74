// The tuning choices of weft.h.
#include "jit/tuning.hpp"

#include "api/boundary.hpp"
#include "weft.h"

using namespace weft;

GrB_Info Weft_tuning_get(int32_t* value, const char* name) {
  return guard(__func__, [&] { required(value, "value") = jit::tuning_choice(&required(name, "name")); });
}

GrB_Info Weft_tuning_set(const char* name, int32_t value) {
  return guard(__func__, [&] { jit::set_tuning_choice(&required(name, "name"), value); });
}

GrB_Info Weft_tuning_save(bool defaults) {
  return guard(__func__, [&] { jit::save_tuning(defaults); });
}
