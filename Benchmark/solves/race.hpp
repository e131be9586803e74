// What the races of solvers share.
#pragma once

#include <functional>
#include <string>
#include <vector>

struct Entrant {
  std::string library;  // the quickest entrant of each is reported
  std::function<void()> run;
};

struct Race {
  std::function<void()> reset;    // before each run, untimed
  std::function<double()> error;  // of the last run's answer, in roundings
  std::vector<Entrant> entrants;  // Weft is the first
};

// Times the entrants in turn and prints a line, unless the command line has not asked for this name. Throws if an
// answer is wrong.
void hold(const std::string& name, const std::function<Race()>& make);

int threads();
// Runs body(first, last) on each thread, for its share of [0, count).
void share(long count, const std::function<void(long, long)>& body);
std::vector<double> random_values(long count, double low, double high);

void race_banded(const char* openblas_path, const char* mkl_path);
void race_eigen();
