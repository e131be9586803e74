// Races Weft's solvers against OpenBLAS, MKL and Eigen, on equal threads.
// Usage: bench_solves OPENBLAS MKL [THREADS [NAME]], where the first two are shared libraries and NAME is part of one.
#include <fmt/format.h>

#include <chrono>
#include <map>
#include <random>
#include <thread>
#include <weft.hpp>

#include "race.hpp"

namespace {

constexpr int kRuns = 7;
constexpr double kMostRoundings = 100;

int thread_count = static_cast<int>(std::thread::hardware_concurrency());
std::string wanted_name;

double milliseconds(const std::function<void()>& run) {
  const auto start = std::chrono::steady_clock::now();
  run();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

void hold(const std::string& name, const std::function<Race()>& make) {
  if (name.find(wanted_name) == std::string::npos) return;
  const Race race = make();
  std::map<std::string, double> best;
  for (int run = 0; run < kRuns; run++) {
    for (const Entrant& entrant : race.entrants) {
      race.reset();
      const double time = milliseconds(entrant.run);
      double& least = best.try_emplace(entrant.library, time).first->second;
      least = std::min(least, time);
      if (run == 0 && !(race.error() < kMostRoundings)) {
        throw std::runtime_error(fmt::format("{}: {} is off by {:g} roundings", name, entrant.library, race.error()));
      }
    }
  }
  const double ours = best.extract(race.entrants[0].library).mapped();
  fmt::print("{:<34} Weft {:8.2f} ms", name, ours);
  for (const auto& [library, time] : best) fmt::print("   {} {:8.2f} ms {:5.1f}x", library, time, time / ours);
  fmt::print("\n");
  std::fflush(stdout);
}

int threads() { return thread_count; }

void share(long count, const std::function<void(long, long)>& body) {
  const long parts = std::min<long>(threads(), count);
  std::vector<std::jthread> others;
  for (long k = 1; k < parts; k++) others.emplace_back(body, count * k / parts, count * (k + 1) / parts);
  body(0, count / parts);
}

std::vector<double> random_values(long count, double low, double high) {
  static std::mt19937_64 random(1);
  std::uniform_real_distribution<double> draw(low, high);
  std::vector<double> values(count);
  for (double& value : values) value = draw(random);
  return values;
}

int main(int count, char** arguments) try {
  if (count < 3) throw std::runtime_error("usage: bench_solves OPENBLAS MKL [THREADS [NAME]]");
  if (count > 3) thread_count = std::max(std::stoi(arguments[3]), 1);
  if (count > 4) wanted_name = arguments[4];
  weft::check(GrB_init(GrB_NONBLOCKING));
  weft::check(GrB_Global_set_INT32(GrB_GLOBAL, thread_count, GxB_NTHREADS));
  weft::check(GrB_Global_set_INT32(GrB_GLOBAL, Weft_COMPILE_NOW, Weft_COMPILE));
  fmt::print("Threads: {}. The best of {} runs.\n", thread_count, kRuns);
  race_banded(arguments[1], arguments[2]);
  race_eigen();
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
