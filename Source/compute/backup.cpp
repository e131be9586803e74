#include "compute/backup.hpp"

#include <cstring>
#include <exception>

#include "base/gather.hpp"

namespace weft {

void Backup::save(const Buffer& values, int64_t count, size_t size, const Buffer& slots) {
  values_ = values.as<char>();
  slots_ = slots;
  count_ = count;
  size_ = size;
  exceptions_ = std::uncaught_exceptions();
  saved_ = Buffer(count, size);
  if (!slots) return copy_bytes(saved_.data(), values_, count * size);
  parallel_ranges(count, [&](int64_t first, int64_t last) {
    gather(saved_.as<char>() + first * size, values_, slots.as<int64_t>() + first, last - first, size);
  });
}

void Backup::restore_if_unwinding() noexcept {
  if (std::uncaught_exceptions() == exceptions_) return;
  for (int64_t k = 0; k < count_; k++) {
    std::memcpy(values_ + (slots_ ? slots_.as<int64_t>()[k] : k) * size_, saved_.as<char>() + k * size_, size_);
  }
}

}  // namespace weft
