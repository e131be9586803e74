// An OpenGL context belongs to one thread at a time, and the caller's threads may have contexts of their own. So each
// device has a thread that makes all its calls.
#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "base/function_ref.hpp"

namespace weft::device {

class ContextThread {
 public:
  ContextThread() : thread_([this] { serve(); }) {}
  ContextThread(const ContextThread&) = delete;
  ContextThread& operator=(const ContextThread&) = delete;
  ~ContextThread();

  // Any thread may call this. It waits for the job, and throws what that throws.
  void run(FunctionRef<void()> job);

 private:
  void serve();

  std::mutex caller_;  // held by the one whose turn it is
  std::mutex mutex_;
  std::condition_variable changed_;
  const FunctionRef<void()>* job_ = nullptr;
  std::exception_ptr thrown_;
  bool is_ending_ = false;
  std::thread thread_;
};

}  // namespace weft::device
