// `weft devices`: what kernels could run on, and why a back end has nothing.
#include <cstdio>

#include "commands.hpp"
#include "library.hpp"

void print_devices() {
  const char* text = nullptr;
  check(Weft_device_list(&text));
  std::fputs(text, stdout);
}
