#include "base/trace.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cstdio>
#include <exception>
#include <utility>

#include "base/team.hpp"
#include "base/threads.hpp"

namespace weft {
namespace {

thread_local CallTrace* innermost_call = nullptr;

}  // namespace

const char*& current_operation() {
  thread_local const char* operation = "";
  return operation;
}

void trace(std::string_view text) {
  const std::string line = std::string("weft: ").append(current_operation()).append(" ").append(text).append("\n");
  if (!settings.printf) {
    std::fputs(line.c_str(), stderr);
    return;
  }
  settings.printf("%s", line.c_str());
  if (settings.flush) settings.flush();
}

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

CallTrace::CallTrace(const char* function)
    : outer_(std::exchange(innermost_call, this)), started_(seconds_now()), call_{.function = function} {}

// Here and below, a lost line must not fail the operation.
CallTrace::~CallTrace() {
  constexpr double kMillisecond = 1e-3;
  innermost_call = outer_;
  const double seconds = seconds_now() - started_;
  // A call from inside an operator is part of the time of the call around it.
  if (settings.profile && !outer_ && !in_team()) profile::add_call(call_, seconds);
  if (!tracing() || (steps_.empty() && touched_ == 0)) return;
  try {
    trace(fmt::format("plan: {}span={} touched={} total={:.3f}ms", steps_, span_, touched_, seconds / kMillisecond));
  } catch (const std::exception&) {
  }
}

void CallTrace::add_step(const char* stage, const char* method, std::string_view reason) noexcept {
  add_method(stage, method);
  try {
    if (innermost_call && tracing()) innermost_call->steps_ += fmt::format("{}={} ({}) ", stage, method, reason);
  } catch (const std::exception&) {
  }
}

void CallTrace::add_method(const char* stage, const char* method) noexcept {
  if (innermost_call) innermost_call->call_.add({.stage = stage, .method = method});
}

void CallTrace::add_touched(int64_t items, int64_t by_one_thread) noexcept {
  if (!innermost_call) return;
  innermost_call->touched_ = saturating_sum(innermost_call->touched_, items);
  innermost_call->span_ = saturating_sum(innermost_call->span_, by_one_thread);
}

}  // namespace weft
