// A database's load: readers, a writer that makes small edits, ever new operators, snapshots by fork, and failed
// allocations. Every answer is checked against a model, and memory must level off.
// Usage: weft_soak SECONDS
#include <sys/wait.h>
#include <unistd.h>
#include <weft.h>

#include <chrono>
#include <cstdio>
#include <fstream>
#include <shared_mutex>
#include <thread>

#include "host/database.hpp"
#include "host/meter.hpp"
#include "io/scratch.hpp"
#include "support/check.hpp"

namespace {

using namespace test;
using Clock = std::chrono::steady_clock;

constexpr int kReaders = 3, kReports = 10;
constexpr long kQueriesToWarmUp = 8000;  // enough to fill the table of kernels
// Each is over what was in use after those. Resident memory also has the loaded kernels, up to the table's size.
constexpr long kMostHeapGrowth = 1 << 20, kMostResidentGrowth = 24 << 20;

long resident_bytes() {
  long pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * getpagesize();
}

class Server {
 public:
  // Runs all of its threads until both that many queries and that much time have passed.
  void run(long queries, std::chrono::duration<double> time) {
    const auto end = Clock::now() + time;
    const long goal = queries_ + queries;
    std::vector<std::jthread> threads;
    const auto repeat = [&](void (Server::*step)(model::Random&)) {
      threads.emplace_back([=, this, seed = seeds_++] {
        model::Random random(seed);
        while (queries_ < goal || Clock::now() < end) (this->*step)(random);
      });
    };
    for (int k = 0; k < kReaders; k++) repeat(&Server::read);
    repeat(&Server::write);
    repeat(&Server::take_snapshot);
  }

  // What is held only for speed comes and goes, within its own limits.
  long heap_at_rest() {
    model::Random random(seeds_++);
    database_.compare_whole(random);
    OK(Weft_release_memory());
    return heap_bytes();
  }

  void report(long heap) const {
    std::printf("%9ld queries %9ld edits %6ld forks %8ld refusals   heap %6ld KiB   resident %7ld KiB\n",
                queries_.load(), edits_, forks_, database_.refusals(), heap / 1024, resident_bytes() / 1024);
    std::fflush(stdout);
  }
  bool has_done_everything() const { return edits_ > 0 && forks_ > 0 && database_.refusals() > 0; }

 private:
  // A writer that waits holds the turnstile, so that readers cannot starve it.
  std::shared_lock<std::shared_mutex> lock_for_reading() {
    const std::lock_guard turn(turnstile_);
    return std::shared_lock(lock_);
  }

  void read(model::Random& random) {
    const auto lock = lock_for_reading();
    database_.query(random);
    queries_++;
  }

  void write(model::Random& random) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    const std::lock_guard turn(turnstile_);
    const std::lock_guard lock(lock_);
    for (int64_t k = random.between(1, 20); k > 0; k--, edits_++) database_.edit(random);
  }

  // As Redis does: it keeps the writer out, but not the readers.
  void take_snapshot(model::Random& random) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    auto lock = lock_for_reading();
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      random = model::Random(getpid());
      database_.compare_whole(random);
      for (int k = 0; k < 5; k++) database_.query(random);
      _exit(EXIT_SUCCESS);
    }
    lock.unlock();
    int status = 0;
    if (waitpid(child, &status, 0) != child || status != 0) throw std::runtime_error("a snapshot has hung or failed");
    forks_++;
  }

  Database database_;
  std::mutex turnstile_;
  std::shared_mutex lock_;
  std::atomic<long> queries_ = 0;
  long edits_ = 0, forks_ = 0;
  uint64_t seeds_ = 1;
};

bool soak(double seconds) {
  Server server;
  server.run(kQueriesToWarmUp, {});
  const long first_heap = server.heap_at_rest();
  const long first_resident = resident_bytes();
  server.report(first_heap);
  bool is_flat = true;
  for (int k = 0; k < kReports; k++) {
    server.run(0, std::chrono::duration<double>(seconds / kReports));
    const long heap = server.heap_at_rest();
    server.report(heap);
    is_flat &= heap - first_heap <= kMostHeapGrowth && resident_bytes() - first_resident <= kMostResidentGrowth;
  }
  if (!is_flat) std::puts("FAILED: memory has grown");
  return is_flat && server.has_done_everything();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return std::fputs("usage: weft_soak SECONDS\n", stderr), EXIT_FAILURE;
  const Scratch scratch;
  setenv("WEFT_CACHE", scratch.path("cache").c_str(), 1);
  OK(init_metered());
  OK(GrB_Global_set_INT32(GrB_GLOBAL, 2, GxB_NTHREADS));
  OK(GxB_Global_Option_set_FP64(GxB_CHUNK, 8192));
  const bool passes = soak(std::strtod(argv[1], nullptr));
  OK(GrB_finalize());
  if (allocator_bytes() != 0) std::printf("FAILED: %ld bytes are left after finalize\n", allocator_bytes());
  return passes && allocator_bytes() == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
