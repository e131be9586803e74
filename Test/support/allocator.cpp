#include "support/allocator.hpp"

#include <atomic>
#include <cstdlib>

namespace test {
namespace {

// No test needs a block this large. Refusing it exposes work in proportion to a huge dimension.
constexpr size_t kLargestBlock = size_t{1} << 31;

std::atomic<long> live{0};
std::atomic<long> successes_left{0};
std::atomic<bool> failing{false}, only_one{false}, reaches_new{false};

bool refuse(size_t bytes) { return bytes >= kLargestBlock || refuses_allocation(); }

void* counted(void* block) {
  if (block) live++;
  return block;
}

}  // namespace

void* counted_malloc(size_t bytes) { return refuse(bytes) ? nullptr : counted(std::malloc(bytes)); }

void* counted_calloc(size_t count, size_t size) {
  return refuse(count * size) ? nullptr : counted(std::calloc(count, size));
}

void* counted_realloc(void* block, size_t bytes) {
  if (!block) return counted_malloc(bytes);
  return refuse(bytes) ? nullptr : std::realloc(block, bytes);
}

void counted_free(void* block) {
  if (block) live--;
  std::free(block);
}

long live_blocks() { return live; }

bool new_may_fail() { return failing && reaches_new; }

bool refuses_allocation() {
  if (!failing) return false;
  const long left = successes_left--;
  return only_one ? left == 0 : left <= 0;
}

FailingAllocations::FailingAllocations(long successes, Extent extent, Reach reach) {
  reaches_new = reach == kAllocatorAndNew;
  successes_left = successes;
  only_one = extent == kOne;
  failing = true;
}

FailingAllocations::~FailingAllocations() { failing = false; }

bool FailingAllocations::struck() const { return successes_left < 0; }

}  // namespace test
