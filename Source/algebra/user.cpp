// A user's object is one block: the object, its UserData, and then the values that it holds.
#include "algebra/user.hpp"

#include <xxhash.h>

#include <cstring>
#include <new>

#include "base/allocator.hpp"
#include "base/error.hpp"

namespace weft {
namespace {

constexpr size_t kAlignment = alignof(std::max_align_t);

constexpr size_t aligned(size_t bytes) { return (bytes + kAlignment - 1) / kAlignment * kAlignment; }

// Nothing may throw between this and handing the object over.
template <class Object>
Object* make(int arena, size_t value_bytes = 0) {
  const size_t header_bytes = aligned(sizeof(Object)) + aligned(sizeof(UserData));
  const Allocation block = allocate(header_bytes + value_bytes, arena);
  auto* object = new (block.data) Object();
  object->user = new (static_cast<char*>(block.data) + aligned(sizeof(Object))) UserData();
  object->user->arena = arena;
  object->user->block_bytes = block.bytes;
  return object;
}

char* values_of(const AlgebraObject& object) {
  return reinterpret_cast<char*>(object.user) + aligned(sizeof(UserData));
}

template <class Handle>
Handle* new_operator(weft_signature signature, weft_function function, OperatorTypes types, int arena) {
  auto* op = make<Handle>(arena);
  op->signature = signature;
  op->function = function;
  op->z = types.z;
  op->x = types.x;
  op->y = signature == WEFT_UNARY ? nullptr : types.y;
  op->theta_type = signature == WEFT_INDEX_BINARY ? types.theta : nullptr;
  return op;
}

void check_is_operator(const Operator* op) {
  if (op->opcode == Opcode::ignore_dup) fail(GrB_INVALID_OBJECT, "GxB_IGNORE_DUP can be used only to build");
}

void check_monoid(const Operator* op, TypedValue identity) {
  if (!identity.data) fail(GrB_NULL_POINTER, "the identity is NULL");
  check_is_operator(op);
  if (op->signature != WEFT_BINARY) {
    fail(GrB_DOMAIN_MISMATCH, "a monoid cannot use {}, which depends on positions", display_name(*op));
  }
  if (op->x != op->z || op->y != op->z) {
    fail(GrB_DOMAIN_MISMATCH, "a monoid needs one type, but {} takes {} and {} and returns {}", display_name(*op),
         display_name(*op->x), display_name(*op->y), display_name(*op->z));
  }
  if (identity.type ? identity.type != op->z : op->z->code != TypeCode::user) {
    fail(GrB_DOMAIN_MISMATCH, "the identity is {}, but {} returns {}",
         identity.type ? display_name(*identity.type) : "of a user type", display_name(*op), display_name(*op->z));
  }
}

UserData& user_data(AlgebraObject& object) {
  if (!object.user) fail(GrB_INVALID_VALUE, "{} is built in and cannot be changed", object.symbol);
  return *object.user;
}

void let_go(const AlgebraObject& object) noexcept {
  if (--object.user->holders > 0) return;
  const int arena = object.user->arena;
  const size_t bytes = object.user->block_bytes;
  object.user->~UserData();
  deallocate({const_cast<AlgebraObject*>(&object), bytes}, arena);
}

void update_hash(UserData& user) {
  if (user.c_name.empty() || user.definition.empty()) return;
  const uint64_t seed = XXH3_64bits(user.c_name.data(), user.c_name.size());
  const uint64_t hash = XXH3_64bits_withSeed(user.definition.data(), user.definition.size(), seed);
  user.hash = hash != 0 ? hash : 1;  // 0 means that there is no text
}

}  // namespace

GB_Type_opaque* new_type(size_t size, int arena) {
  if (size > kMaxTypeSize) {
    fail(GrB_INVALID_VALUE, "a type of {} bytes is larger than the limit of {}", size, kMaxTypeSize);
  }
  auto* type = make<GB_Type_opaque>(arena);
  type->code = TypeCode::user;
  type->size = size;
  return type;
}

GB_UnaryOp_opaque* new_unary_operator(weft_function function, OperatorTypes types, int arena) {
  return new_operator<GB_UnaryOp_opaque>(WEFT_UNARY, function, types, arena);
}

GB_BinaryOp_opaque* new_binary_operator(weft_function function, OperatorTypes types, int arena) {
  return new_operator<GB_BinaryOp_opaque>(WEFT_BINARY, function, types, arena);
}

GB_IndexUnaryOp_opaque* new_index_unary_operator(weft_function function, OperatorTypes types, int arena) {
  return new_operator<GB_IndexUnaryOp_opaque>(WEFT_INDEX_UNARY, function, types, arena);
}

GB_IndexBinaryOp_opaque* new_index_binary_operator(weft_function function, OperatorTypes types, int arena) {
  return new_operator<GB_IndexBinaryOp_opaque>(WEFT_INDEX_BINARY, function, types, arena);
}

GB_BinaryOp_opaque* bind_theta(const Operator* op, TypedValue theta, int arena) {
  if (!theta.data) fail(GrB_NULL_POINTER, "theta is NULL");
  const Type* from = theta.type ? theta.type : op->theta_type;
  if (!can_cast(op->theta_type, from)) {
    fail(GrB_DOMAIN_MISMATCH, "theta is {}, which cannot be cast to the {} that {} takes", display_name(*from),
         display_name(*op->theta_type), display_name(*op));
  }
  std::string c_name = op->user->c_name;
  std::string definition = op->user->definition;

  auto* bound = make<GB_BinaryOp_opaque>(arena, op->theta_type->size);
  UserData* user = bound->user;
  static_cast<Operator&>(*bound) = *op;
  bound->user = user;
  user->c_name = std::move(c_name);
  user->definition = std::move(definition);
  user->hash = op->user->hash;
  user->code = op->user->code;
  cast_value(values_of(*bound), op->theta_type, theta.data, from);
  bound->theta = values_of(*bound);
  return bound;
}

GB_Monoid_opaque* new_monoid(const Operator* op, TypedValue identity, const void* terminal, int arena) {
  check_monoid(op, identity);
  const size_t size = op->z->size;
  auto* monoid = make<GB_Monoid_opaque>(arena, 2 * aligned(size));
  const Monoid* known = builtin_monoid(op);
  monoid->op = known ? known->op : op;
  monoid->identity = std::memcpy(values_of(*monoid), identity.data, size);
  monoid->neutral = neutral_value(op);
  if (terminal) {
    monoid->terminal = std::memcpy(values_of(*monoid) + aligned(size), terminal, size);
  } else if (known) {
    monoid->terminal = known->terminal;
  }
  return monoid;
}

GB_Semiring_opaque* new_semiring(const Monoid* add, const Operator* multiply, int arena) {
  check_is_operator(multiply);
  if (multiply->z != add->op->z) {
    fail(GrB_DOMAIN_MISMATCH, "{} returns {}, but the monoid adds {}", display_name(*multiply),
         display_name(*multiply->z), display_name(*add->op->z));
  }
  auto* semiring = make<GB_Semiring_opaque>(arena);
  semiring->add = add;
  semiring->multiply = multiply;
  return semiring;
}

bool free_object(AlgebraObject* object) noexcept {
  if (!object || object->magic != Magic::live || !object->user) return false;
  object->magic = Magic::freed;
  let_go(*object);
  return true;
}

Holds::~Holds() {
  for (const AlgebraObject* object : objects_) let_go(*object);
}

void Holds::add(const AlgebraObject* object) {
  if (!object || !object->user) return;
  objects_.push_back(object);
  object->user->holders++;
}

void Holds::add(const Operator* op) {
  for (const AlgebraObject* part :
       std::initializer_list<const AlgebraObject*>{op, op->x, op->y, op->z, op->theta_type}) {
    add(part);
  }
}

void Holds::add(const Monoid* monoid) {
  add(static_cast<const AlgebraObject*>(monoid));
  add(monoid->op);
}

std::string_view display_name(const AlgebraObject& object, std::string_view unnamed) {
  if (!object.user) return object.symbol;
  if (!object.user->name.empty()) return object.user->name;
  return object.user->c_name.empty() ? unnamed : object.user->c_name;
}

void set_name(AlgebraObject& object, std::string_view name) {
  UserData& user = user_data(object);
  if (!user.name.empty()) fail(GrB_ALREADY_SET, "the name is already \"{}\"", user.name);
  user.name = name;
}

void set_c_name(AlgebraObject& object, std::string_view name) {
  UserData& user = user_data(object);
  if (!user.c_name.empty()) fail(GrB_ALREADY_SET, "the C name is already \"{}\"", user.c_name);
  if (name.empty() || name.size() >= GxB_MAX_NAME_LEN) {
    fail(GrB_INVALID_VALUE, "a C name has 1 to {} characters, not {}", GxB_MAX_NAME_LEN - 1, name.size());
  }
  user.c_name = name;
  update_hash(user);
}

void set_definition(AlgebraObject& object, std::string_view definition) {
  UserData& user = user_data(object);
  if (!user.definition.empty()) fail(GrB_ALREADY_SET, "the C definition is already set");
  user.definition = definition;
  update_hash(user);
}

}  // namespace weft
