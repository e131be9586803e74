// Usage: device_tests cuda|opencl|opengl|double [PART_OF_A_NAME | --one-call]. Exits with 77 if there is no such
// device.
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "device/harness.hpp"
#include "support/allocator.hpp"
#include "support/trace.hpp"

namespace model {
namespace {

const char* backend_name = "";
bool doubled = false;

bool passes(const Case& test) {
  take_trace();
  try {
    test.run();
    std::printf("ok       %s\n", test.name);
  } catch (const Skipped& skipped) {
    std::printf("SKIPPED  %s: %s\n", test.name, skipped.why.c_str());
  } catch (const std::exception& error) {
    std::printf("FAILED   %s\n%s\n%s\n%.4000s\n", test.name, error.what(), Weft_last_error(), take_trace().c_str());
    return false;
  }
  return std::fflush(stdout) == 0;
}

std::vector<std::vector<Case>> cases_for(const std::string& wanted) {
  if (wanted.starts_with("limit: ")) return {limit_cases()};
  if (doubled) return {kernel_cases()};
  if (on_shaders()) return {shader_cases(), runtime_cases()};
  return {kernel_cases(), runtime_cases(), solve_cases()};
}

}  // namespace

const char* backend() { return backend_name; }
bool on_double() { return doubled; }
std::string take_trace() { return test::Printed::take(); }

Weft_DeviceCounts counts() {
  Weft_DeviceCounts now{};
  OK(Weft_device_counts(&now));
  return now;
}

bool ran(const std::string& trace, const std::string& method) {
  if (doubled) return has(trace, "fallback=cpu why=device-error");
  const size_t at = trace.find("method=" + method + " work=");
  return at != std::string::npos &&
         has(trace.substr(at, trace.find('\n', at) - at), std::string("device=") + backend());
}

int scaled(int count) {
  const char* scale = std::getenv("WEFT_TEST_SCALE");
  return scale ? static_cast<int>(std::ceil(count * std::strtod(scale, nullptr))) : count;
}

}  // namespace model

int main(int argc, char** argv) {
  using namespace model;
  constexpr int kNoDevice = 77;
  if (argc < 2) return std::fputs("which back end: cuda, opencl, opengl or double?\n", stderr), EXIT_FAILURE;
  doubled = argv[1] == std::string("double");
  backend_name = doubled ? "cuda" : argv[1];
  const std::string wanted = argc > 2 ? argv[2] : "";
  OK(GxB_init(GrB_NONBLOCKING, test::counted_malloc, test::counted_calloc, test::counted_realloc, test::counted_free));
  if (GrB_Global_set_String(GrB_GLOBAL, const_cast<char*>(backend_name), Weft_DEVICE) != GrB_SUCCESS)
    return std::puts(Weft_last_error()), kNoDevice;
  OK(GrB_Global_set_INT32(GrB_GLOBAL, 0, Weft_DEVICE_MIN_WORK));
  OK(GxB_Global_Option_set_FUNCTION(GxB_PRINTF, reinterpret_cast<void*>(test::Printed::append)));
  OK(GrB_Global_set_INT32(GrB_GLOBAL, 1, GxB_BURBLE));

  if (wanted == "--one-call") return show_one_call(), GrB_finalize();

  int failures = 0, chosen = 0;
  for (const std::vector<Case>& cases : cases_for(wanted)) {
    for (const Case& test : cases) {
      if (!has(test.name, wanted)) continue;
      chosen++;
      failures += !passes(test);
    }
  }
  const Weft_DeviceCounts total = counts();
  OK(GrB_finalize());
  std::printf("%d of %d cases failed; %lu operations ran on the device, with %lu kernels; %ld blocks are left\n",
              failures, chosen, total.launches, total.compiled + total.loaded, test::live_blocks());
  return failures == 0 && chosen > 0 && test::live_blocks() == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
