// An OpenGL context belongs to one thread at a time, and the caller's threads may have contexts of their own. So each
// device has a thread that makes all its calls.
#pragma once

#include <pthread.h>

#include <condition_variable>
#include <exception>
#include <mutex>

#include "base/function_ref.hpp"

namespace weft::device {

class ContextThread {
 public:
  ContextThread();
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
  pthread_t thread_ = {};
};

}  // namespace weft::device
