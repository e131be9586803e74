// The user's part of a translation unit. After it, user types and operators go by names of ours.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "algebra/algebra.hpp"
#include "jit/mistakes.hpp"

namespace weft::jit {

// What users' definitions may rely on without an #include. The library's headers are a tenth of a compile's time.
std::string user_headers(bool with_library);

// A signature's parameter list, with pointers to void.
std::string_view parameters(weft_signature signature);

class UserText {
 public:
  explicit UserText(std::string_view preface, bool for_device = false);

  // Defines the type unless that is done, and returns a typedef for it.
  std::string add_type(const Type& type);
  // Defines the operator, and an inline function called `wrapper` that takes parameters(op.signature).
  void add_operator(const Operator& op, std::string_view wrapper);

  // With the checks of jit/mistakes.hpp.
  std::string code() const { return with_checks(code_, operators_, for_device_); }
  std::vector<std::string> names() const;  // the C names of all that is defined
  bool uses_library() const { return uses_library_; }
  // Typedefs for the types that have no text. They need nothing from code().
  const std::string& opaque_types() const { return opaque_types_; }

 private:
  std::string define(const UserData& object);

  struct Defined {
    const UserData* object;
    std::string name;
    size_t begin;  // of its definition in code_
  };
  std::string code_, opaque_types_;
  bool uses_library_, for_device_;
  std::vector<const Type*> types_;
  std::vector<Defined> defined_;
  std::vector<OperatorText> operators_;
};

}  // namespace weft::jit
