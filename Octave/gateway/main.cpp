// The entry point, and the commands that make, query and store objects, and control the engine.
#include "gateway.hpp"

namespace gateway {
namespace {

bool started = false;
int first_threads = 1;

void set_global(int field, int value) { check(GrB_Global_set_INT32(GrB_GLOBAL, value, field)); }

int get_global(int field) {
  int32_t value = 0;
  check(GrB_Global_get_INT32(GrB_GLOBAL, &value, field));
  return value;
}

const char* global_text(int field) {
  const char* text = nullptr;
  check(GxB_Global_Option_get_CHAR(field, &text));
  return text;
}

void start() {
  // Objects outlive `clear all`, so their matrices must too.
  if (!mexIsLocked()) mexLock();
  check(GrB_init(GrB_NONBLOCKING));
  started = true;
  first_threads = get_global(GxB_NTHREADS);
  set_global(GxB_FORMAT, GxB_BY_COL);
  set_global(GxB_PRINT_1BASED, true);
  check(GxB_Global_Option_set_FUNCTION(GxB_PRINTF, reinterpret_cast<void*>(&mexPrintf)));
}

void reset(Call&) {
  set_global(GxB_FORMAT, GxB_BY_COL);
  set_global(GxB_NTHREADS, first_threads);
  set_global(GxB_BURBLE, false);
  check(GxB_Global_Option_set_FP64(GxB_CHUNK, 0));
}

void finalize(Call& call) {
  reset(call);
  forget_operators();
  if (live_objects()) return;
  check(GrB_finalize());
  started = false;
}

// (name) or (name, value): gives the value that is then in force.
void setting(Call& call) {
  const string name = call.text(0);
  const bool change = call.inputs.size() > 1;
  if (name == "cache") {
    if (change) check(GxB_Global_Option_set_CHAR(GxB_JIT_CACHE_PATH, call.text(1).c_str()));
    return call.give(global_text(GxB_JIT_CACHE_PATH));
  }
  const int64_t value = change ? to_integer(call.at(1), name.c_str()) : 1;
  const int least = name == "threads" || name == "chunk" ? 1 : 0;
  if (value < least || value > (name == "threads" ? 1024 : INT32_MAX)) fail(name + " cannot be " + to_string(value));
  if (name == "chunk") {
    auto chunk = static_cast<double>(value);
    if (change) check(GxB_Global_Option_set_FP64(GxB_CHUNK, chunk));
    check(GxB_Global_Option_get_FP64(GxB_CHUNK, &chunk));
    return call.give(mxCreateDoubleScalar(chunk));
  }
  const int field = name == "threads" ? GxB_NTHREADS : name == "burble" ? int{GxB_BURBLE} : int{GxB_JIT_C_CONTROL};
  if (change) set_global(field, static_cast<int>(value));
  call.give(mxCreateDoubleScalar(get_global(field)));
}

// (A) or (m, n), and then a type, a format or both.
void construct(Call& call) {
  const Type* type = nullptr;
  Format format;
  for (; !call.inputs.empty() && mxIsChar(call.inputs.back()); call.inputs.pop_back()) {
    const string text = to_text(call.inputs.back());
    if (const Type* named = find_type(text)) {
      type = named;
    } else if (!parse_format(text, format)) {
      fail("'" + text + "' is neither a type nor a format");
    }
  }
  Matrix A;
  if (call.inputs.size() == 1) {
    A = call.matrix(0);
    if (format.orientation == GxB_NO_FORMAT && !is_object(call.at(0)) && !A.is_scalar()) {
      format.orientation = A.rows() == 1 ? GxB_BY_ROW : A.columns() == 1 ? GxB_BY_COL : get_global(GxB_FORMAT);
    }
    if (type) A = cast(std::move(A), *type);
  } else if (call.inputs.size() == 2) {
    A = Matrix(type ? *type : kDouble, to_dimension(call.at(0)), to_dimension(call.at(1)));
  } else {
    fail("usage: GrB(A, type, format) or GrB(m, n, type, format)");
  }
  apply_format(A, format);
  call.give(std::move(A));
}

// (A, kind) or (A, kind, type)
void convert(Call& call) {
  Matrix A = call.matrix(0);
  if (call.inputs.size() > 2) A = cast(std::move(A), type_named(call.text(2)));
  call.give(to_host(std::move(A), call.text(1)));
}

// Of a matrix, or the one that a string names.
const Type& type_in(const mxArray* array) {
  if (mxIsChar(array)) return type_named(to_text(array));
  if (mxIsNumeric(array) || mxIsLogical(array)) return type_of(mxGetClassID(array), mxIsComplex(array));
  return to_matrix(array).type();
}

// Both dimensions are int64 if either needs it.
void size(Call& call) {
  const Matrix A = call.matrix(0);
  const GrB_Index shape[] = {A.rows(), A.columns()};
  const bool huge = !mxIsDouble(to_count(shape[0] > shape[1] ? shape[0] : shape[1]));
  mxArray* array = mxCreateNumericMatrix(1, 2, huge ? mxINT64_CLASS : mxDOUBLE_CLASS, mxREAL);
  const double rounded[] = {static_cast<double>(shape[0]), static_cast<double>(shape[1])};
  memcpy(mxGetData(array), huge ? static_cast<const void*>(shape) : rounded, sizeof shape);
  call.give(array);
}

// (), (default) or (A): the orientation, and for a matrix its form and whether it is iso.
void format(Call& call) {
  const bool global = call.inputs.empty() || mxIsChar(call.at(0));
  if (global && !call.inputs.empty()) {
    Format wanted;
    if (!parse_format(call.text(0), wanted) || wanted.sparsity || wanted.orientation == GxB_NO_FORMAT) {
      fail("the default format is 'by row' or 'by col', not '" + call.text(0) + "'");
    }
    set_global(GxB_FORMAT, wanted.orientation);
  }
  if (global) return call.give(get_global(GxB_FORMAT) == GxB_BY_ROW ? "by row" : "by col");
  const Matrix A = call.matrix(0);
  const int form = A.get(GxB_SPARSITY_STATUS);
  call.give(is_object(call.at(0)) && A.get(GxB_FORMAT) == GxB_BY_ROW ? "by row" : "by col");
  call.give(form == GxB_HYPERSPARSE ? "hypersparse"
            : form == GxB_SPARSE    ? "sparse"
            : form == GxB_BITMAP    ? "bitmap"
                                    : "full");
  call.give(A.get(GxB_ISO) ? "iso-valued" : "non-iso");
}

// (A, level)
void print(Call& call) {
  const int64_t level = to_integer(call.at(1), "a level");
  if (level < GxB_SILENT || level > GxB_COMPLETE_VERBOSE) fail("a level is from 0 to 5");
  check(GxB_Matrix_fprint(call.matrix(0), "", static_cast<int>(level), nullptr));
}

// (A, compression)
void serialize(Call& call) {
  const Matrix A = call.matrix(0);
  const auto compression = static_cast<int>(to_integer(call.at(1), "a level"));
  struct Owned {
    GrB_Descriptor descriptor = nullptr;
    void* blob = nullptr;
    ~Owned() {
      GrB_Descriptor_free(&descriptor);
      free(blob);
    }
  } owned;
  GrB_Index bytes = 0;
  check(GrB_Descriptor_new(&owned.descriptor));
  check(GrB_Descriptor_set_INT32(owned.descriptor, compression, GxB_COMPRESSION));
  check(GxB_Matrix_serialize(&owned.blob, &bytes, A, owned.descriptor));
  mxArray* blob = mxCreateNumericMatrix(bytes, 1, mxUINT8_CLASS, mxREAL);
  memcpy(mxGetData(blob), owned.blob, bytes);
  call.give(blob);
}

void deserialize(Call& call) {
  const mxArray* blob = is_object(call.at(0)) ? to_host(call.matrix(0), "full") : call.at(0);
  if (!mxIsUint8(blob) || mxIsEmpty(blob)) fail("a blob is a uint8 vector from GrB.serialize");
  Matrix A;
  check(GxB_Matrix_deserialize(A.address(), nullptr, mxGetData(blob), mxGetNumberOfElements(blob), nullptr));
  call.give(std::move(A));
}

Commands all_commands() {
  Commands commands = {
      {"free", [](Call& c) { release_object(c.at(0)); }},
      {"size", size},
      {"type", [](Call& c) { c.give(type_in(c.at(0)).name); }},
      {"optype", [](Call& c) { c.give(common_type(type_in(c.at(0)), type_in(c.at(1))).name); }},
      {"entries", [](Call& c) { c.give(to_count(c.matrix(0).entries())); }},
      {"isfull", [](Call& c) { c.give(mxCreateLogicalScalar(c.matrix(0).is_full())); }},
      {"new", construct},
      {"convert", convert},
      {"format", format},
      {"print", print},
      {"serialize", serialize},
      {"deserialize", deserialize},
      {"setting", setting},
      {"reset", reset},
      {"finalize", finalize},
      {"objects", [](Call& c) { c.give(to_count(live_objects())); }},
  };
  for (const Commands& more : {array_commands(), operation_commands(), operator_commands()}) {
    commands.insert(commands.end(), more.begin(), more.end());
  }
  return commands;
}

// Gives the error's text, or null.
mxArray* run(int wanted, mxArray** outputs, int count, const mxArray** inputs) try {
  static const Commands& commands = *new Commands(all_commands());
  if (count < 1) fail("GrB_mex is internal to the GrB class: see help GrB");
  const string name = to_text(inputs[0]);
  if (!started) start();
  Call call{std::vector<const mxArray*>(inputs + 1, inputs + count), outputs, wanted};
  for (const Command& command : commands) {
    if (name != command.name) continue;
    command.run(call);
    if (call.given < wanted) fail("too many output arguments");
    return nullptr;
  }
  fail("unknown command '" + name + "'");
} catch (const Failure& failure) {
  return mxCreateString(failure.message.c_str());
} catch (const std::bad_alloc&) {
  return mxCreateString("out of memory");
} catch (const std::length_error&) {
  return mxCreateString("out of memory");
}

}  // namespace

void check(GrB_Info info) {
  if (info == GrB_OUT_OF_MEMORY) fail("out of memory");
  if (info < 0) fail(Weft_last_error());
}

const mxArray* Call::at(size_t k) const {
  if (k >= inputs.size()) fail("too few arguments");
  return inputs[k];
}

// The host always has room for one result.
void Call::give(mxArray* array) {
  if (given == 0 || given < wanted) outputs[given++] = array;
}

string lower_case(string text) {
  for (char& c : text) c = static_cast<char>(tolower(static_cast<unsigned char>(c)));
  return text;
}

std::vector<string> split(const string& text, char separator) {
  std::vector<string> parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

}  // namespace gateway

#pragma GCC visibility push(default)
extern "C" {

// What mkoctfile -R2018a would add: Octave looks for it to learn that complex arrays are interleaved.
extern const int __mx_has_interleaved_complex__ = 1;

void mexFunction(int wanted, mxArray* outputs[], int count, const mxArray* inputs[]) {
  mxArray* message = gateway::run(wanted, outputs, count, inputs);
  if (!message) return;
  // mexErrMsgIdAndTxt would put the gateway's name in front.
  mxArray* arguments[] = {mxCreateString("GrB:error"), mxCreateString("GrB: %s"), message};
  mexCallMATLAB(0, nullptr, 3, arguments, "error");
}
}
#pragma GCC visibility pop
