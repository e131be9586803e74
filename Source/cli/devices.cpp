// `weft devices`: what kernels could run on, and why a back end has nothing.
#include <cstdio>

#include "commands.hpp"

void print_devices() { std::puts("this build has no device back end"); }
