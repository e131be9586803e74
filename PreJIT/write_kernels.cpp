// A build tool: writes FOLDER/listedN.c for line N of FOLDER/list.txt, which is kernels.txt with its choices expanded.
// Each line becomes the Spec that an operation would launch, so it gets the same key and the same text.
#include <fmt/core.h>

#include <map>
#include <set>
#include <sstream>

#include "base/error.hpp"
#include "jit/files.hpp"
#include "jit/process.hpp"
#include "jit/source.hpp"

namespace weft::jit {
namespace {

constexpr std::string_view kTypeNames[] = {"none",   "bool",  "int8",   "uint8", "int16", "uint16", "int32",
                                           "uint32", "int64", "uint64", "fp32",  "fp64",  "fc32",   "fc64"};

template <class Enum, class NameOf>
Enum named(std::string_view name, int count, const NameOf& name_of) {
  for (int number = 0; number < count; number++) {
    if (name_of(static_cast<Enum>(number)) == name) return static_cast<Enum>(number);
  }
  fail(GrB_INVALID_VALUE, "unknown word '{}'", name);
}

const Type* type_named(std::string_view name) {
  const auto name_of = [](TypeCode code) { return kTypeNames[static_cast<int>(code)]; };
  return builtin_type(named<TypeCode>(name, std::size(kTypeNames), name_of));
}

const Operator* operator_named(std::string_view name, const Type* type) {
  const Operator* op = builtin_operator(named<Opcode>(name, kOpcodes, opcode_name), type->code);
  if (!op) fail(GrB_INVALID_VALUE, "there is no {} on {}", name, c_name(*type));
  return op;
}

// "sparse.iso" is {"sparse", "iso"}.
Words parts_of(std::string text) {
  for (char& c : text) c = c == '.' ? ' ' : c;
  return split_words(text);
}

class Line {
 public:
  explicit Line(const std::string& text) {
    const Words words = split_words(text);
    for (size_t k = 1; k < words.size(); k++) {
      const size_t equals = words[k].find('=');
      settings_[words[k].substr(0, equals)] = equals == std::string::npos ? "yes" : words[k].substr(equals + 1);
    }
    spec_.family = named<Family>(words[0], UINT8_MAX, family_name);
    spec_.variant = std::stoi(take("variant", "0"));
    const Type* type = type_named(take("type", "bool"));
    read_algebra(type);
    spec_.a = read_operand(a_, take("a"), type);
    spec_.b = read_operand(b_, take("b"), type);
    spec_.c = read_operand(c_, take("c"), spec_.op ? spec_.op->z : type);
    read_mask();
    if (uses_field(spec_.family)) spec_.field = &field_.emplace(builtin_field(type));
    spec_.swap_operands = take("swap_operands") == "yes";
    spec_.swap_indices = take("swap_indices") == "yes";
    spec_.bypass_a = take("bypass_a") == "yes";
    spec_.bypass_b = take("bypass_b") == "yes";
    if (!settings_.empty()) fail(GrB_INVALID_VALUE, "unknown setting '{}'", settings_.begin()->first);
  }

  const Spec& spec() const { return spec_; }

 private:
  std::string take(const std::string& name, const char* fallback = "none") {
    const auto node = settings_.extract(name);
    return node ? node.mapped() : fallback;
  }

  // "plus" is an operator, and "plus.times" a semiring.
  void read_algebra(const Type* type) {
    const Words names = parts_of(take("op"));
    if (names.back() != "none") spec_.op = operator_named(names.back(), type);
    if (names.size() == 1) return;
    spec_.monoid = builtin_monoid(operator_named(names[0], spec_.op ? spec_.op->z : type));
    if (!spec_.monoid) fail(GrB_INVALID_VALUE, "{} is not a monoid", names[0]);
  }

  // A layout, then perhaps "iso" and a type of its own.
  static const Matrix* read_operand(Matrix& matrix, const std::string& text, const Type* type) {
    const Words parts = parts_of(text);
    if (parts[0] == "none") return nullptr;
    const auto layout = named<Layout>(parts[0], static_cast<int>(Layout::full) + 1, layout_name);
    matrix = {.type = type, .form = static_cast<Form>(form_of(layout)), .wide = is_wide(layout)};
    for (size_t k = 1; k < parts.size(); k++) {
      if (parts[k] == "iso") {
        matrix.iso = true;
      } else {
        matrix.type = type_named(parts[k]);
      }
    }
    return &matrix;
  }

  // Structural unless it has a type.
  void read_mask() {
    Matrix matrix;
    mask_.complement = take("complement") == "yes";
    if (!read_operand(matrix, take("mask"), nullptr)) return;
    mask_.matrix.form = static_cast<int>(matrix.form);
    mask_.matrix.wide = matrix.wide;
    mask_.matrix.size = matrix.type ? matrix.type->size : 0;
    spec_.mask = &mask_;
  }

  std::map<std::string, std::string> settings_;
  Matrix a_, b_, c_;
  std::optional<Field> field_;
  weft_mask mask_{};
  Spec spec_{};
};

// Lines often name one kernel twice, as when it reads no values.
std::string source_of(const std::string& text, std::set<Key>& written) {
  const Line line(text);
  const Unit unit = kernel_unit(Recipe(line.spec()), 0, "");
  return written.insert(unit.key).second ? unit.text() : "const void* WEFT_QUERY(void) { return 0; }\n";
}

void write_kernels(const std::string& folder, std::string& line) {
  std::istringstream list(read_file(folder + "/list.txt").value());
  std::set<Key> written;
  for (int number = 1; std::getline(list, line); number++) {
    const std::string path = fmt::format("{}/listed{}.c", folder, number);
    const std::string source = source_of(line, written);
    // An untouched file is not compiled again.
    if (read_file(path) != source && !write_file(path, source)) fail(GrB_INVALID_VALUE, "cannot write {}", path);
  }
}

}  // namespace
}  // namespace weft::jit

int main(int count, char** arguments) {
  std::string line;
  try {
    weft::jit::write_kernels(count == 2 ? arguments[1] : ".", line);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "PreJIT/kernels.txt: {}: {}\n", line, error.what());
    return 1;
  }
}
