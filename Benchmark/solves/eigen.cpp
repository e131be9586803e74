#include "race.hpp"
void race_eigen() {}
