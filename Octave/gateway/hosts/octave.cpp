// The gateway as an oct-file. Unlike a MEX file, it can make objects without calling the interpreter, has Octave count
// the references to them, and returns arrays without a copy. Each of those costs several times a small call.
#include <octave/oct.h>
// The others need that one first.
#include <octave/interpreter.h>
#include <octave/ov-class.h>
#include <sys/mman.h>

#include <cstdarg>

#include "../value.hpp"

namespace gateway {

// The field of a GrB object that keeps its Object alive.
class ObjectOwner : public octave_base_value {
 public:
  ObjectOwner() = default;
  explicit ObjectOwner(std::shared_ptr<Object> owned) : object(std::move(owned)) {}

  octave_base_value* clone() const override { return new ObjectOwner(object); }
  bool is_defined() const override { return true; }
  bool is_constant() const override { return true; }
  dim_vector dims() const override { return {1, 1}; }
  void print(std::ostream& out, bool) override { out << "<a matrix in Weft's engine>\n"; }

  std::shared_ptr<Object> object;

  DECLARE_OV_TYPEID_FUNCTIONS_AND_DATA  // NOLINT(modernize-use-override)
};

DEFINE_OV_TYPEID_FUNCTIONS_AND_DATA(ObjectOwner, "GrB_owner", "GrB_owner")

// A function, because an octave_value would turn a complex array into a real one before it has been filled.
struct Native {
  std::function<octave_value()> get;
};

namespace {

using Kind = Value::Kind;

static_assert(sizeof(octave_idx_type) == sizeof(GrB_Index), "Octave must have 64-bit indices");

template <class Payload>
std::shared_ptr<Native> native_of(Payload payload) {
  return std::make_shared<Native>(Native{[payload] { return octave_value(payload); }});
}

const Type& element_type(const octave_value& array) {
  if (array.islogical()) return kLogical;
  if (array.isinteger()) return type_named(array.class_name());
  return type_of(array.iscomplex() ? Type::complex : Type::real, array.is_single_type() ? 4 : 8);
}

// A short range costs less as a list, and the users of a range need whole numbers.
bool read_range(const octave_value& native, Value& value) {
  constexpr GrB_Index kLong = 1000;
  if (!native.is_range() || !native.is_double_type() || value.shape.columns < kLong) return false;
  const auto range = native.range_value();
  const auto is_whole = [](double x) { return x == std::floor(x) && std::fabs(x) <= 0x1p61; };
  if (!is_whole(range.base()) || !is_whole(range.increment()) || !is_whole(range.final_value())) return false;
  value.kind = Kind::range;
  value.first = static_cast<int64_t>(range.base());
  value.step = static_cast<int64_t>(range.increment());
  return value.step != 0;
}

void read_array(const octave_value& native, Value& value) {
  value.type = &element_type(native);
  if (read_range(native, value)) return;
  const bool is_compact = native.is_range() || native.is_diag_matrix() || native.is_perm_matrix();
  const octave_value array = is_compact ? native.full_value() : native;
  value.kind = Kind::array;
  value.type = &element_type(array);
  value.data = const_cast<void*>(array.mex_get_data());
  if (is_compact) value.native = native_of(array);
  if (!array.issparse()) return;
  value.offsets = reinterpret_cast<GrB_Index*>(const_cast<octave_idx_type*>(array.mex_get_jc()));
  value.indices = reinterpret_cast<GrB_Index*>(const_cast<octave_idx_type*>(array.mex_get_ir()));
}

void read_object(const octave_value& native, Value& value) {
  const Cell field = native.map_value().contents("owner");
  const auto* owner = field.numel() == 1 ? dynamic_cast<const ObjectOwner*>(&field(0).get_rep()) : nullptr;
  if (!owner) fail("this GrB object holds no matrix");
  value.kind = Kind::object;
  value.object = owner->object;
  value.is_handle = native.class_name() == "GhB";
}

Value read(const octave_value& native);

void read_structure(const octave_map& map, Value& value) {
  value.kind = Kind::structure;
  const string_vector names = map.fieldnames();
  for (octave_idx_type f = 0; f < names.numel(); f++) value.fields.push_back(names[f]);
  value.items.reserve(map.numel() * names.numel());
  for (octave_idx_type k = 0; k < map.numel(); k++) {
    for (octave_idx_type f = 0; f < names.numel(); f++) value.items.push_back(read(map.contents(f)(k)));
  }
}

Value read(const octave_value& native) {
  Value value{.native = native_of(native)};
  if (native.isobject() && (native.class_name() == "GrB" || native.class_name() == "GhB")) {
    read_object(native, value);
    return value;
  }
  if (native.is_magic_colon()) return {.kind = Kind::text, .text = ":"};
  const bool is_numbers = native.isnumeric() || native.islogical();
  if (!is_numbers && !native.is_string() && !native.iscell() && !native.isstruct()) {
    value.text = "a " + native.class_name();
    value.shape = {1, 1};
    return value;
  }
  const dim_vector dims = native.dims();
  value.shape = {static_cast<GrB_Index>(dims(0)), static_cast<GrB_Index>(dims(1))};
  if (dims.ndims() > 2) {
    value.text = "an array with more than two dimensions";
  } else if (is_numbers) {
    read_array(native, value);
  } else if (native.is_string()) {
    value.kind = value.shape.rows > 1 ? Kind::other : Kind::text;
    value.text = value.shape.rows > 1 ? "a char array of several rows" : native.string_value();
  } else if (native.iscell()) {
    const Cell cell = native.cell_value();
    value.kind = Kind::cell;
    value.items.reserve(cell.numel());
    for (octave_idx_type k = 0; k < cell.numel(); k++) value.items.push_back(read(cell(k)));
  } else {
    read_structure(native.map_value(), value);
  }
  return value;
}

// The fields are those that the constructors declare. The first is what save writes: see @GrB/saveobj.m.
octave_value write_object(const Value& value) {
  octave_scalar_map fields;
  fields.assign("id", 0.0);
  fields.assign("owner", octave_value(new ObjectOwner(value.object)));
  if (value.is_handle) return {new octave_class(fields, "GhB", std::list<string>{"GrB"})};
  return {new octave_class(fields, "GrB")};
}

dim_vector dims_of(Shape shape) {
  return {static_cast<octave_idx_type>(shape.rows), static_cast<octave_idx_type>(shape.columns)};
}

octave_value write(const Value& value) {
  if (value.native) return value.native->get();
  if (value.is(Kind::object)) return write_object(value);
  if (value.is(Kind::text)) return value.text;
  Cell cell(dims_of(value.shape));
  for (octave_idx_type k = 0; k < cell.numel(); k++) cell(k) = write(value.items[k]);
  return cell;
}

// Faulting in a large array by small pages takes longer than filling it.
void advise_huge_pages(void* data, size_t bytes) {
  constexpr uintptr_t kHugePage = 2 << 20;
  const auto start = reinterpret_cast<uintptr_t>(data);
  const uintptr_t first = (start + kHugePage - 1) & -kHugePage, last = (start + bytes) & -kHugePage;
  if (first < last) madvise(reinterpret_cast<void*>(first), last - first, MADV_HUGEPAGE);
}

// Octave's own constructors would first clear it.
template <class Element>
Element* allocate(size_t count) {
  Element* data = std::allocator<Element>().allocate(count);
  advise_huge_pages(data, count * sizeof(Element));
  return data;
}

template <class OctaveArray>
Value full_array(const Type& type, Shape shape) {
  using Element = typename OctaveArray::element_type;
  auto* data = allocate<Element>(shape.cells());
  const OctaveArray array(Array<Element>(data, dims_of(shape)));
  return {.kind = Kind::array, .shape = shape, .native = native_of(array), .type = &type, .data = data};
}

template <class OctaveMatrix>
Value sparse_array(const Type& type, Shape shape, GrB_Index entries) {
  using Element = typename OctaveMatrix::element_type;
  const GrB_Index room = std::max<GrB_Index>(entries, 1);
  auto* data = allocate<Element>(room);
  auto *offsets = allocate<octave_idx_type>(shape.columns + 1), *indices = allocate<octave_idx_type>(room);
  const OctaveMatrix matrix(Sparse<Element>(dims_of(shape), room, data, indices, offsets));
  return {.kind = Kind::array,
          .shape = shape,
          .native = native_of(matrix),
          .type = &type,
          .data = data,
          .offsets = reinterpret_cast<GrB_Index*>(offsets),
          .indices = reinterpret_cast<GrB_Index*>(indices)};
}

template <class Array8, class Array16, class Array32, class Array64>
Value integer_array(const Type& type, Shape shape) {
  if (type.size == 1) return full_array<Array8>(type, shape);
  if (type.size == 2) return full_array<Array16>(type, shape);
  return type.size == 4 ? full_array<Array32>(type, shape) : full_array<Array64>(type, shape);
}

}  // namespace

Value host::new_full(const Type& type, Shape shape) {
  const bool single = type.part_size() == sizeof(float);
  switch (type.kind) {
    case Type::logical: return full_array<boolNDArray>(type, shape);
    case Type::unsigned_integer:
      return integer_array<uint8NDArray, uint16NDArray, uint32NDArray, uint64NDArray>(type, shape);
    case Type::signed_integer: return integer_array<int8NDArray, int16NDArray, int32NDArray, int64NDArray>(type, shape);
    case Type::real: return single ? full_array<FloatNDArray>(type, shape) : full_array<NDArray>(type, shape);
    default: return single ? full_array<FloatComplexNDArray>(type, shape) : full_array<ComplexNDArray>(type, shape);
  }
}

Value host::new_sparse(const Type& type, Shape shape, GrB_Index entries) {
  if (type == kLogical) return sparse_array<SparseBoolMatrix>(type, shape, entries);
  if (type == kDouble) return sparse_array<SparseMatrix>(type, shape, entries);
  return sparse_array<SparseComplexMatrix>(type, shape, entries);
}

int host::print(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const size_t length = octave::vformat(octave_stdout, format, arguments);
  va_end(arguments);
  return static_cast<int>(length);
}

}  // namespace gateway

#pragma GCC visibility push(default)
// It has the name of the MEX file, so that the methods are the same for both hosts.
DEFMETHOD_DLD(GrB_mex, interpreter, arguments, wanted,
              "The gateway behind the GrB class. It is internal: see help GrB.") {
  if (gateway::ObjectOwner::static_type_id() < 0) {
    gateway::ObjectOwner::register_type(interpreter.get_type_info());
    interpreter.mlock();  // objects outlive `clear all`
  }
  try {
    std::vector<gateway::Value> inputs;
    inputs.reserve(arguments.length());
    for (octave_idx_type k = 0; k < arguments.length(); k++) inputs.push_back(gateway::read(arguments(k)));
    const auto outputs = gateway::run(inputs, wanted);
    if (!outputs) return interpreter.feval(gateway::kDeclined, arguments, 1);
    octave_value_list results(static_cast<octave_idx_type>(outputs->size()));
    for (octave_idx_type k = 0; k < results.length(); k++) results(k) = gateway::write((*outputs)[k]);
    return results;
  } catch (const gateway::Failure& failure) {
    error_with_id("GrB:error", "GrB: %s", failure.message.c_str());
  }
}
#pragma GCC visibility pop
