// Running a kernel. A Launch alone knows the ladder: in-memory table, disk cache, compiler, generic build.
#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "algebra/field.hpp"
#include "kernels/families.h"
#include "kernels/task.h"
#include "storage/matrix.hpp"

namespace weft {

enum class Family : uint8_t {
#define WEFT_ENUMERATE(name) name,
  WEFT_FAMILIES(WEFT_ENUMERATE)
#undef WEFT_ENUMERATE
};

namespace jit {
struct Chain;
struct Entry;
struct Recipe;
enum class Origin : uint8_t { prejit, memory, disk, compiled, generic };
void reset_launches();
void count_fusion();
}  // namespace jit

// Everything that selects a kernel. The operands' arrays must outlive the launch; the Matrix objects need not.
struct Spec {
  Family family;
  const char* method = "";  // for the trace
  int variant = 0;          // below 256
  const Matrix* a = nullptr;
  const Matrix* b = nullptr;
  const Matrix* c = nullptr;  // its arrays may be missing, where tasks carry the output. Iso: pattern only.
  const weft_mask* mask = nullptr;

  const Operator* op = nullptr;  // x comes from A and y from B, or the reverse with swap_operands
  bool swap_operands = false;
  bool swap_indices = false;
  bool bypass_a = false;  // the template also casts A's entries straight to C
  bool bypass_b = false;
  const Monoid* monoid = nullptr;
  const jit::Chain* chain = nullptr;  // computes A's values. It has no generic build: ask Launch::is_missing.
  const Field* field = nullptr;       // in place of an operator, for a solve. It must outlive the launch.

  int64_t work = 0;  // about one unit per operator call: what compiling would speed up
};

class Launch {
 public:
  explicit Launch(const Spec& spec);
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  ~Launch();  // reports to the trace and the profile

  // May be called from many threads at once.
  void run(weft_task& task) const { run(frame, task); }
  // With a copy of the frame that has other arrays.
  void run(const weft_frame& own, weft_task& task) const {
    if (kernel_) return kernel_(&own, &task);
    run_while_missing(own, task);
  }

  // Whether it calls a function of the user's, which C++ may leave by an exception.
  bool may_throw() const { return may_throw_; }
  bool is_missing() const { return origin_ == jit::Origin::generic; }
  std::string why_missing() const;
  // Counts time that the missing kernel would have saved towards compiling it.
  void add_generic_time(double seconds) const;

  weft_frame frame;  // filled from the spec; the caller adds `arguments`

 private:
  struct Release {
    void operator()(jit::Entry* entry) const noexcept;
  };

  void find_kernel(const jit::Recipe& recipe, int64_t work);
  void run_while_missing(const weft_frame& own, weft_task& task) const;
  void describe(const Spec& spec, const jit::Recipe& recipe);
  void report() const;

  weft_kernel kernel_ = nullptr;               // null while a better kernel than the generic one may still arrive
  std::unique_ptr<jit::Entry, Release> held_;  // keeps the kernel loaded
  Family family_;
  jit::Origin origin_ = jit::Origin::generic;
  bool may_throw_ = false;
  mutable std::atomic<bool> switched_ = false;
  std::string name_, description_;  // if the profile or the trace wants them
  double started_ = 0;
};

// An operator as kernels/call.h calls it, for the host's own use on single values.
weft_operator callable(const Operator& op, bool swap_operands = false, bool swap_indices = false);

}  // namespace weft
