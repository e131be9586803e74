// The module, its exceptions and its settings. Importing it does not start the library, so that python-graphblas may.
#include "extension.hpp"

namespace {

PyObject* exception_for(GrB_Info code) {
  switch (code) {
    case GrB_OUT_OF_MEMORY: return PyExc_MemoryError;
    case GrB_INVALID_INDEX:
    case GrB_INDEX_OUT_OF_BOUNDS: return PyExc_IndexError;
    case GrB_DOMAIN_MISMATCH: return PyExc_TypeError;
    case GrB_NOT_IMPLEMENTED: return PyExc_NotImplementedError;
    case GrB_PANIC:
    case GxB_GPU_ERROR: return PyExc_RuntimeError;
    default: return PyExc_ValueError;
  }
}

// The name of the C function means nothing to a user of Python.
std::string_view without_function(std::string_view message) {
  const size_t end = message.find(": ");
  const bool names_one = message.starts_with("GrB_") || message.starts_with("GxB_") || message.starts_with("Weft_");
  return names_one && end < message.find(' ') ? message.substr(end + 2) : message;
}

void raise_in_python(const std::exception_ptr& thrown, void*) try {
  std::rethrow_exception(thrown);
} catch (const weft::Error& error) {
  const std::string_view text = without_function(error.what());
  const nb::object message =
      nb::steal(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "backslashreplace"));
  if (message) PyErr_SetObject(exception_for(error.code()), message.ptr());
}

int32_t threads() {
  weft::detail::start();
  int32_t count = 0;
  check(GrB_Global_get_INT32(GrB_GLOBAL, &count, GxB_NTHREADS));
  return count;
}

void set_threads(int32_t count) {
  weft::detail::start();
  check(GrB_Global_set_INT32(GrB_GLOBAL, count, GxB_NTHREADS));
}

}  // namespace

NB_MODULE(_core, module) {
  nb::set_leak_warnings(false);  // operators are cached until exit
  nb::register_exception_translator(raise_in_python);
  module.attr("version") = WEFT_VERSION;
  module.def("threads", threads, WithoutGil());
  module.def("set_threads", set_threads, WithoutGil());
  bind_algebra(module);
  bind_arrays(module);
  bind_operations(module);
  bind_solve(module);
  bind_files(module);
  bind_graph(module);
}
