#include "activity.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string_view>
#include <system_error>
#include <thread>

namespace {

constexpr std::chrono::milliseconds kFirstPaintDelay{300}, kRefresh{100};
constexpr char kEraseLine[] = "\r\033[K";
constexpr size_t kUsualWidth = 80;

bool has_terminal() {
  const char* kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) && !(kind && std::string_view(kind) == "dumb");
}

// A line that wrapped could not be erased.
std::string fitted(const std::string& line) {
  winsize window = {};
  const size_t width =
      ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : kUsualWidth;
  return line.substr(0, width - 1);
}

}  // namespace

// A call into the library can take long and says nothing meanwhile, so a thread keeps the line alive.
class Activity::Painter {
 public:
  explicit Painter(std::string what) : what_(std::move(what)), thread_([this] { run(); }) {}
  ~Painter() {
    {
      const std::lock_guard lock(mutex_);
      done_ = true;
    }
    wake_.notify_one();
    thread_.join();
  }

  void report(const std::string& detail) {
    const std::lock_guard lock(mutex_);
    detail_ = ": " + detail;
  }

 private:
  void run() {
    const auto start = std::chrono::steady_clock::now();
    bool painted = false;
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, painted ? kRefresh : kFirstPaintDelay, [&] { return done_; })) {
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
      const std::string line = fitted(fmt::format("weft: {:.1f} s, {}{}", elapsed.count(), what_, detail_));
      std::fprintf(stderr, "%s%s", kEraseLine, line.c_str());
      painted = true;
    }
    if (painted) std::fputs(kEraseLine, stderr);
  }

  std::string what_, detail_;
  std::mutex mutex_;
  std::condition_variable wake_;
  bool done_ = false;
  std::thread thread_;
};

Activity::Activity(const std::string& what) {
  try {
    if (has_terminal()) painter_ = std::make_unique<Painter>(what);
  } catch (const std::system_error&) {  // no thread can start, so the work goes on unseen
  }
}

Activity::~Activity() = default;

void Activity::report(const std::string& detail) {
  if (painter_) painter_->report(detail);
}
