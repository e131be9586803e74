#include "device/opengl/context_thread.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/team.hpp"

namespace weft::device {

ContextThread::ContextThread() {
  const auto body = [](void* self) -> void* {
    static_cast<ContextThread*>(self)->serve();
    return nullptr;
  };
  const std::optional<pthread_t> started = start_thread(body, this);
  if (!started) fail(GrB_OUT_OF_MEMORY, "cannot start a thread for OpenGL");
  thread_ = *started;
}

ContextThread::~ContextThread() {
  run([this] { is_ending_ = true; });
  pthread_join(thread_, nullptr);
}

void ContextThread::run(FunctionRef<void()> job) {
  const std::lock_guard turn(caller_);
  std::unique_lock lock(mutex_);
  job_ = &job;
  changed_.notify_all();
  changed_.wait(lock, [&] { return !job_; });
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
}

void ContextThread::serve() {
  std::unique_lock lock(mutex_);
  while (!is_ending_) {
    changed_.wait(lock, [&] { return job_ != nullptr; });
    try {
      (*job_)();
    } catch (...) {
      thrown_ = std::current_exception();
    }
    job_ = nullptr;
    changed_.notify_all();
  }
}

}  // namespace weft::device
