// The allocator that the tests give to GxB_init. It counts live blocks, and can be told to fail.
// Arrays handed to the library, or received from it, must go through these functions too.
#pragma once

#include <cstddef>

namespace test {

void* counted_malloc(size_t bytes);
void* counted_calloc(size_t count, size_t size);
void* counted_realloc(void* block, size_t bytes);
void counted_free(void* block);

long live_blocks();

// For failing_new.cpp. The second counts an allocation, and says whether it is to fail.
bool new_may_fail();
bool refuses_allocation();

// While this lives, `successes` allocations succeed and then one fails, or all of the rest do.
class FailingAllocations {
 public:
  enum Extent { kOne, kAllTheRest };
  enum Reach { kAllocatorAndNew, kAllocator };  // operator new is reached in weft_tests, when the library calls it
  explicit FailingAllocations(long successes, Extent extent = kAllTheRest, Reach reach = kAllocatorAndNew);
  ~FailingAllocations();
  FailingAllocations(const FailingAllocations&) = delete;
  FailingAllocations& operator=(const FailingAllocations&) = delete;

  bool struck() const;  // whether an allocation has been refused
};

}  // namespace test
