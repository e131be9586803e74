#include "model/program.hpp"

#include <algorithm>

#include "support/check.hpp"

namespace model {

namespace {

bool contains(const std::vector<std::shared_ptr<Operand>>& operands, const std::shared_ptr<Operand>& operand) {
  return std::find(operands.begin(), operands.end(), operand) != operands.end();
}

std::string label(const Operand& operand) {
  constexpr const char* kKinds[] = {"matrix", "vector", "scalar"};
  return operand.name + ": " + kKinds[static_cast<int>(operand.kind)] + operand.storage + ", ";
}

}  // namespace

void limit_work(double work) {
  constexpr double kMostWork = 200'000;
  if (work > kMostWork) throw TooLarge();
}

Step Output::step(std::function<GrB_Info(GrB_Descriptor)> call, std::function<Matrix()> result) const {
  return {.call = std::move(call),
          .expect =
              [out = *this, result = std::move(result)] {
                Rule now = out.rule;
                if (now.mask) now.mask = out.mask.model();  // it may be the output of an earlier repeat
                return std::vector{write_back(out.c.operand->model, now, result())};
              },
          .writes_back = true};
}

bool Program::prepare(const Operation& operation) {
  step_ = {};
  arguments_.clear();
  outputs_.clear();
  descriptor_ = {};
  notes_ = operation.name + std::string(":");
  mistaken_ = has_choice_ = false;
  try {
    step_ = operation.generate(*this);
    return true;
  } catch (const TooLarge&) {
    return false;
  }
}

GrB_Info Program::call() {
  const GrB_Info info = step_.call(descriptor_);
  succeeded_ = info == GrB_SUCCESS;
  return info;
}

bool Program::outputs_are_valid() const {
  return std::all_of(outputs_.begin(), outputs_.end(), [](const auto& output) {
    return !output->handle || GxB_Matrix_fprint(output->handle, "output", GxB_SILENT, stdout) == GrB_SUCCESS;
  });
}

std::vector<Matrix> Program::results() {
  const Reading reading = random.one_of({Reading::kDirect, Reading::kFromCopy});
  std::vector<Matrix> all;
  for (const auto& output : outputs_) {
    if (output->handle) {
      all.push_back(read(output->handle, algebra, reading));
    } else {
      all.push_back(output->gather && succeeded_ ? output->gather() : Matrix());
    }
  }
  return all;
}

std::string Program::damage(Objects objects) {
  // The whole pool, since a result may share its arrays with an object from an earlier call.
  std::vector<std::shared_ptr<Operand>> all = pool_;
  for (const auto& operand : arguments_) {
    if (!contains(all, operand)) all.push_back(operand);
  }
  std::string text;
  for (const auto& operand : all) {
    if (objects == kAllButOutputs && contains(outputs_, operand)) continue;
    const std::string damage = differences(operand->model, read(operand->handle, algebra, Reading::kFromCopy));
    if (!damage.empty()) text += operand->name + " changed:" + damage + "\n";
  }
  return text;
}

void Program::finish(std::vector<Matrix> results) {
  history_ += "earlier " + notes_ + "\n";
  for (size_t k = 0; k < outputs_.size(); k++) {
    Operand& output = *outputs_[k];
    output.model = std::move(results[k]);
    output.computed = true;
    output.storage += " computed";
    std::erase(pool_, outputs_[k]);
    const auto tame = [](const auto& entry) { return is_tame(entry.second); };
    if (output.handle && !has_choice_ && std::all_of(output.model.cells.begin(), output.model.cells.end(), tame)) {
      pool_.push_back(outputs_[k]);
    }
  }
}

bool Program::may_repeat() const {
  // An output that is not back in the pool has values that the model cannot take as inputs.
  return writes_back() && contains(pool_, outputs_.front());
}

std::string Program::summary() const {
  std::string text = notes_;
  for (const auto& operand : arguments_) text += " | " + label(*operand) + heading(operand->model);
  return text;
}

std::string Program::description() const {
  std::string text = history_ + notes_ + "\n";
  for (const auto& operand : arguments_) {
    text += "  " + label(*operand) + to_string(operand->model) + "\n";
  }
  return text;
}

bool Program::mistake(const char* what) {
  if (!options_.mistakes || mistaken_ || random.below(100) != 0) return false;
  note(std::string("[") + what + "]");
  return mistaken_ = true;
}

Argument Program::add(std::shared_ptr<Operand> operand, bool pooled) {
  if (operand->name.empty()) operand->name = "#" + std::to_string(++operands_made_);
  if (pooled) pool_.push_back(operand);
  if (!contains(arguments_, operand)) arguments_.push_back(operand);
  note(operand->name);
  return {std::move(operand)};
}

Argument Program::input(Shape shape, Type type, int field, Typing typing) {
  const bool transposed = field != kNoField && shape.kind == Kind::kMatrix && random.percent(30);
  if (transposed) {
    std::swap(shape.rows, shape.columns);
    describe(field, GrB_TRAN, "transposed");
  }
  if (shape.kind != Kind::kScalar && mistake("wrong size")) {
    uint64_t& size = shape.is_vector() || random.percent(50) ? shape.rows : shape.columns;
    size = size > 1 ? size - 1 : size + 1;
  }
  if (mistake("wrong type")) type = is_user(type) ? kFp64 : kSmall;

  std::vector<std::shared_ptr<Operand>> fitting;
  for (const auto& operand : pool_) {
    const Matrix& a = operand->model;
    if (operand->kind == shape.kind && a.rows == shape.rows && a.columns == shape.columns &&
        (typing == kCastable ? can_cast(a.type, type) : typing == kExact && a.type == type)) {
      fitting.push_back(operand);
    }
  }
  Argument argument;
  if (!fitting.empty() && random.percent(35)) {
    argument = add(random.one_of(fitting), false);
  } else {
    Matrix entries = contents(shape, typing == kCastable ? algebra.castable(type) : type);
    argument = add(materialize(shape.kind, std::move(entries), random, algebra), true);
  }
  argument.transposed = transposed;
  argument.withheld = mistake("NULL object");
  return argument;
}

Argument Program::given(Kind kind, Matrix contents) {
  return add(materialize(kind, std::move(contents), random, algebra), false);
}

Constant Program::constant(const Value& value, int percent_as_object) {
  if (!random.percent(percent_as_object)) {
    note(name_of(value.type) + "(" + to_string(value) + ")");
    return {value};
  }
  Matrix scalar{value.type, 1, 1};
  if (!mistake("empty scalar")) scalar.set({}, value);
  Constant made{value, given(Kind::kScalar, scalar)};
  made.object.withheld = mistake("NULL scalar");
  return made;
}

Argument Program::target(Argument argument) {
  note("(out)");
  outputs_.push_back(argument.operand);
  return argument;
}

Argument Program::result(Kind kind) {
  const auto operand = std::make_shared<Operand>(Operand{kind});
  operand->name = "#" + std::to_string(++operands_made_);
  note(operand->name);
  return target({operand});
}

Output Program::output(Shape shape, Type t, Shape mask_shape, Masking masking) {
  Output out{target(input(shape, t))};
  Rule& rule = out.rule;
  if (random.percent(45)) {
    note("accumulator");
    rule.accumulator = algebra.accumulator(t);
    note(rule.accumulator.name);
  }
  if (masking == kNoMask) return out;
  if (masking == kPlainMask || random.percent(60)) {
    note("mask");
    rule.structural = random.percent(40);
    const Type type = rule.structural || random.percent(50) ? t : algebra.builtin_type();
    out.mask = input(mask_shape, is_user(type) && !rule.structural ? kBool : type);
    out.mask.withheld = false;
    rule.mask = out.mask.model();
    // A computed zero may have either sign, and libraries disagree on whether -0 is true.
    rule.structural |= out.mask.operand->computed && is_floating(out.mask.type());
  }
  rule.complement = masking != kPlainMask && random.percent(rule.mask ? 35 : 6);
  rule.replace = random.percent(35);
  if (rule.structural) describe(GrB_MASK, GrB_STRUCTURE, "structural");
  if (rule.complement) describe(GrB_MASK, GrB_COMP, "complement");
  if (rule.replace) describe(GrB_OUTP, GrB_REPLACE, "replace");
  return out;
}

void Program::describe(int field, int value, const char* text) {
  if (!descriptor_) OK(GrB_Descriptor_new(descriptor_.out()));
  OK(GrB_Descriptor_set_INT32(descriptor_, value, field));
  note(text);
}

Operator Program::use(Operator op) {
  note(op.name);
  if (mistake("NULL operator")) op.handle = nullptr;
  return op;
}

Monoid Program::use(Monoid monoid) {
  note("monoid " + monoid.add.name);
  if (monoid.is_any()) note_choice();
  if (mistake("NULL monoid")) monoid.handle = nullptr;
  return monoid;
}

Semiring Program::use(Semiring semiring) {
  note("semiring " + semiring.monoid.add.name + "." + semiring.multiply.name);
  if (semiring.monoid.is_any()) note_choice();
  if (mistake("NULL semiring")) semiring.handle = nullptr;
  return semiring;
}

}  // namespace model
