// The built-in operators, by number.
#pragma once

#include <cstdint>

namespace weft {

enum class Opcode : uint8_t {
  none,
  user,
  identity,
  one,
  first,
  second,
  any,
  oneb,
  plus,
  times,
  min,
  max,
  lor,
  land,
  lt,
  gt,
  tril,
  triu,
  diag,
  offdiag,
  colle,
  colgt,
  rowle,
  rowgt,
  valueeq,
  valuene,
  valuegt,
  valuege,
  valuelt,
  valuele
};

}  // namespace weft
