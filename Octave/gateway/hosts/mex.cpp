// The gateway as a MEX file, for MATLAB. An object there holds only a number, which names an Object here.
#include <mex.h>

#include <cstdarg>
#include <unordered_map>

#include "../convert.hpp"

namespace gateway {

// The host frees it when the call ends.
struct Native {
  const mxArray* array;
  bool is_argument = false;
};

namespace {

using Kind = Value::Kind;

static_assert(sizeof(mwIndex) == sizeof(GrB_Index), "the host must have 64-bit indices");

// The tests run this file in Octave 7, which gives an interleaved complex array only the memory of a real one.
#ifdef HAVE_OCTAVE
constexpr GrB_Index kComplexRoom = 2;
#else
constexpr GrB_Index kComplexRoom = 1;
#endif

// Never destroyed, because the host may drop its variables after the destructors of statics have run.
auto& objects = *new std::unordered_map<uint64_t, std::shared_ptr<Object>>;
uint64_t last_id = 0;

uint64_t id_in(const mxArray* id) {
  return id && mxIsUint64(id) && mxGetNumberOfElements(id) == 1 ? *static_cast<uint64_t*>(mxGetData(id)) : 0;
}

mxClassID class_of(const Type& type) {
  constexpr mxClassID kSigned[] = {mxINT8_CLASS, mxINT16_CLASS, mxINT32_CLASS, mxINT64_CLASS};
  constexpr mxClassID kUnsigned[] = {mxUINT8_CLASS, mxUINT16_CLASS, mxUINT32_CLASS, mxUINT64_CLASS};
  if (type.is_float()) return type.part_size() == sizeof(float) ? mxSINGLE_CLASS : mxDOUBLE_CLASS;
  return (type.kind == Type::signed_integer ? kSigned : kUnsigned)[__builtin_ctzl(type.size)];
}

Value array_value(const mxArray* array, const Type& type, bool is_argument = false) {
  Value value{.kind = Kind::array,
              .shape = {mxGetM(array), mxGetN(array)},
              .native = std::make_shared<Native>(Native{.array = array, .is_argument = is_argument}),
              .type = &type,
              .data = mxGetData(array)};
  if (!mxIsSparse(array)) return value;
  value.offsets = reinterpret_cast<GrB_Index*>(mxGetJc(array));
  value.indices = reinterpret_cast<GrB_Index*>(mxGetIr(array));
  return value;
}

const Type& element_type(const mxArray* array) {
  const Type& part = type_named(mxGetClassName(array));
  if (!mxIsComplex(array)) return part;
  if (!part.is_float()) fail("there is no complex integer type");
  return type_of(Type::complex, part.size);
}

Value read(const mxArray* array) {
  if (!array) return host::new_full(kDouble, {0, 0});  // a cell that was never set
  Value value{.native = std::make_shared<Native>(Native{.array = array, .is_argument = true})};
  value.is_handle = mxIsClass(array, "GhB");
  if (value.is_handle || mxIsClass(array, "GrB")) {
    const auto found = objects.find(id_in(mxGetProperty(array, 0, "id")));
    if (found == objects.end()) fail("this GrB object holds no matrix");
    value.kind = Kind::object;
    value.object = found->second;
    return value;
  }
  value.shape = {mxGetM(array), mxGetN(array)};
  if (mxGetNumberOfDimensions(array) > 2) {
    value.text = "an array with more than two dimensions";
  } else if (mxIsNumeric(array) || mxIsLogical(array)) {
    return array_value(array, element_type(array), /*is_argument=*/true);
  } else if (mxIsChar(array) && value.shape.rows <= 1) {
    char* characters = mxArrayToString(array);
    value.kind = Kind::text;
    value.text = characters ? characters : "";
    mxFree(characters);
  } else if (mxIsCell(array)) {
    value.kind = Kind::cell;
    for (size_t k = 0; k < value.shape.cells(); k++) value.items.push_back(read(mxGetCell(array, k)));
  } else if (mxIsStruct(array)) {
    value.kind = Kind::structure;
    const int fields = mxGetNumberOfFields(array);
    for (int f = 0; f < fields; f++) value.fields.emplace_back(mxGetFieldNameByNumber(array, f));
    for (size_t k = 0; k < value.shape.cells(); k++) {
      for (int f = 0; f < fields; f++) value.items.push_back(read(mxGetFieldByNumber(array, k, f)));
    }
  } else {
    value.text = string("a ") + mxGetClassName(array);
  }
  return value;
}

mxArray* write_object(const Value& value) {
  mxArray* id = mxCreateNumericMatrix(1, 1, mxUINT64_CLASS, mxREAL);
  const uint64_t number = *static_cast<uint64_t*>(mxGetData(id)) = ++last_id;
  mxArray *arguments[] = {mxCreateString("adopt"), id}, *object = nullptr;
  mexCallMATLAB(1, &object, 2, arguments, value.is_handle ? "GhB" : "GrB");
  objects.emplace(number, value.object);
  return object;
}

mxArray* write(const Value& value) {
  // An argument stays the caller's.
  if (value.native && value.native->is_argument) return mxDuplicateArray(value.native->array);
  if (value.native) return const_cast<mxArray*>(value.native->array);
  if (value.is(Kind::object)) return write_object(value);
  if (value.is(Kind::text)) return mxCreateString(value.text.c_str());
  mxArray* cell = mxCreateCellMatrix(value.shape.rows, value.shape.columns);
  for (size_t k = 0; k < value.items.size(); k++) mxSetCell(cell, k, write(value.items[k]));
  return cell;
}

// Gives the error's text, or null.
mxArray* serve(int wanted, mxArray** outputs, std::span<const mxArray*> arguments) try {
  std::vector<Value> inputs;
  for (const mxArray* argument : arguments) inputs.push_back(read(argument));
  if (inputs.size() == 2 && inputs[0].text == "free") {
    objects.erase(id_in(arguments[1]));
    return nullptr;
  }
  if (const auto results = run(inputs, wanted)) {
    for (const Value& result : *results) *outputs++ = write(result);
  } else {
    mexCallMATLAB(1, outputs, static_cast<int>(arguments.size()), const_cast<mxArray**>(arguments.data()), kDeclined);
  }
  return nullptr;
} catch (const Failure& failure) {
  return mxCreateString(failure.message.c_str());
} catch (const std::bad_alloc&) {
  return mxCreateString("out of memory");
}

}  // namespace

Value host::new_full(const Type& type, Shape shape) {
  if (type == kLogical) return array_value(mxCreateLogicalMatrix(shape.rows, shape.columns), type);
  const bool complex = type.kind == Type::complex;
  mxArray* array = mxCreateNumericMatrix((complex ? kComplexRoom : 1) * shape.rows, shape.columns, class_of(type),
                                         complex ? mxCOMPLEX : mxREAL);
  mxSetM(array, shape.rows);
  return array_value(array, type);
}

Value host::new_sparse(const Type& type, Shape shape, GrB_Index entries) {
  const GrB_Index room = std::max<GrB_Index>(entries, 1);
  if (type == kLogical) return array_value(mxCreateSparseLogicalMatrix(shape.rows, shape.columns, room), type);
  if (type == kDouble) return array_value(mxCreateSparse(shape.rows, shape.columns, room, mxREAL), type);
  mxArray* array = mxCreateSparse(shape.rows, shape.columns, kComplexRoom * room, mxCOMPLEX);
  mxSetNzmax(array, room);
  return array_value(array, type);
}

// MEX has no function that takes a va_list.
int host::print(const char* format, ...) {
  char* text = nullptr;
  va_list arguments;
  va_start(arguments, format);
  const int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  if (length < 0) return length;
  mexPrintf("%s", text);
  free(text);
  return length;
}

}  // namespace gateway

#pragma GCC visibility push(default)
extern "C" {

#ifdef HAVE_OCTAVE
// What mkoctfile -R2018a would add: Octave looks for it to learn that complex arrays are interleaved.
extern const int __mx_has_interleaved_complex__ = 1;
#endif

void mexFunction(int wanted, mxArray* outputs[], int count, const mxArray* inputs[]) {
  if (!mexIsLocked()) mexLock();  // objects outlive `clear all`
  mxArray* message = gateway::serve(wanted, outputs, {inputs, static_cast<size_t>(count)});
  if (!message) return;
  // mexErrMsgIdAndTxt would put the gateway's name in front.
  mxArray* arguments[] = {mxCreateString("GrB:error"), mxCreateString("GrB: %s"), message};
  mexCallMATLAB(0, nullptr, 3, arguments, "error");
}
}
#pragma GCC visibility pop
