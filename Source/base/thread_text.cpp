#include "base/thread_text.hpp"

#include <cstdlib>
#include <cstring>
#include <new>

namespace weft {

const char* ThreadText::keep(std::string_view text) {
  std::call_once(made_, [&] { has_key_ = pthread_key_create(&key_, std::free) == 0; });
  if (!has_key_) throw std::bad_alloc();
  void* old = pthread_getspecific(key_);
  char* copy = strndup(text.data(), text.size());
  if (!copy || pthread_setspecific(key_, copy) != 0) {
    std::free(copy);
    throw std::bad_alloc();
  }
  std::free(old);
  return copy;
}

}  // namespace weft
