// Finding devices, choosing among them, and pooling their memory.
#include "device/device.hpp"

#include <pthread.h>

#include <bit>
#include <cstdio>

#include "base/error.hpp"
#include "device/settings.hpp"
#include "jit/settings.hpp"
#include "jit/tuning.hpp"

namespace weft::device {

Limits limits;
Counters counters;
std::atomic<bool> forked = false;

namespace {

enum Kind { kOff, kCuda, kOpencl };
constexpr const char* kKindNames[] = {"off", "cuda", "opencl"};
// A guess at what pays for a few launches and a wait.
constexpr int kDefaultMinWork = 1 << 18;
constexpr size_t kKibibyte = 1024;

struct Devices {
  std::vector<Device*> list;
  std::string problem;
};

std::atomic<Kind> chosen_kind = kOff;
std::atomic<bool> pooling = false;
std::atomic<const Device*> tuned = nullptr;  // the one whose tuning is loaded
std::atomic<const Devices*> known[std::size(kKindNames)];

// A back end's library is opened only when its devices are first asked about.
const Devices& devices_of(Kind kind) {
  static std::mutex mutex;
  if (const Devices* devices = known[kind]) return *devices;
  const std::lock_guard lock(mutex);
  if (const Devices* devices = known[kind]) return *devices;
  Found found = kind == kCuda ? find_cuda() : find_opencl();
  auto* devices = new Devices{.problem = std::move(found.problem)};
  for (auto& backend : found.devices) devices->list.push_back(new Device(kKindNames[kind], std::move(backend)));
  if (!devices->list.empty()) pthread_atfork(nullptr, nullptr, [] { forked = true; });
  known[kind] = devices;
  return *devices;
}

Kind current_kind() { return chosen_kind == kOff ? kCuda : chosen_kind.load(); }

void require(Kind kind, int id) {
  const Devices& devices = devices_of(kind);
  if (devices.list.empty()) fail(GrB_INVALID_VALUE, "there is no {} device: {}", kKindNames[kind], devices.problem);
  if (id < 0 || id >= std::ssize(devices.list)) {
    fail(GrB_INVALID_VALUE, "there is no {} device {}, only {} of them", kKindNames[kind], id, devices.list.size());
  }
}

// Eight sizes to each power of two, so that a block fits again when a result varies a little.
size_t size_class(size_t bytes) {
  constexpr size_t kSmallest = 256;
  const size_t step = std::max(kSmallest, std::bit_floor(bytes) / 8);
  return std::max(kSmallest, (bytes + step - 1) / step * step);
}

}  // namespace

Allocation::~Allocation() {
  if (address) device.release(address, capacity);
}

Block Device::allocate(size_t bytes) {
  Block block(new Allocation{.device = *this, .capacity = size_class(bytes)});
  const size_t limit = limits.memory_kib ? limits.memory_kib * kKibibyte : backend->memory;
  if (const std::lock_guard lock(pool_mutex_); held_ <= limit) {
    if (const auto found = pool_.find(block->capacity); found != pool_.end()) {
      block->address = pool_.extract(found).mapped();
      return block;
    }
  }
  // The second attempt has the room that the pool held.
  for (int attempt = 0; attempt < 2; attempt++) {
    if (held_ + block->capacity <= limit) block->address = backend->allocate(block->capacity);
    if (block->address) {
      held_ += block->capacity;
      return block;
    }
    empty_pool();
  }
  throw Decline{"out-of-memory"};
}

void Device::release(Address address, size_t capacity) noexcept {
  if (forked) return;
  try {
    const std::lock_guard lock(pool_mutex_);
    if (pooling) {
      pool_.emplace(capacity, address);
      return;
    }
  } catch (const std::bad_alloc&) {  // then it cannot wait in the pool
  }
  backend->release(address);
  held_ -= capacity;
}

void Device::empty_pool() noexcept {
  const std::lock_guard lock(pool_mutex_);
  for (const auto& [capacity, address] : pool_) {
    backend->release(address);
    held_ -= capacity;
  }
  pool_.clear();
}

Device* device_of(const Context& context) {
  const std::vector<Device*>& list = devices_of(current_kind()).list;
  return context.gpu_id >= 0 && context.gpu_id < std::ssize(list) ? list[context.gpu_id] : nullptr;
}

void start(bool wants_gpu) {
  for (auto* counter : {&counters.launches, &counters.fallbacks, &counters.compiled, &counters.loaded,
                        &counters.uploaded_bytes, &counters.downloaded_bytes}) {
    *counter = 0;
  }
  pooling = true;
  chosen_kind = kOff;
  tuned = nullptr;
  limits.min_work = jit::from_environment("WEFT_DEVICE_MIN_WORK", kDefaultMinWork, 0);
  limits.memory_kib = jit::from_environment("WEFT_DEVICE_MEMORY", 0, 0);
  const int named = jit::from_environment("WEFT_DEVICE", -1, 0, kKindNames);
  if (named < 0) return ask(*world_context, wants_gpu && count() > 0);
  try {
    choose(kKindNames[named]);
  } catch (const Error& error) {
    std::fprintf(stderr, "weft: ignoring WEFT_DEVICE=%s: %s\n", kKindNames[named], error.what());
  }
}

void stop() noexcept {
  ask(*world_context, false);
  pooling = false;
  for (const Devices* devices : known) {
    if (!devices || forked) continue;
    for (Device* device : devices->list) {
      device->programs.clear();
      device->empty_pool();
    }
  }
}

void choose(std::string_view name) {
  for (const Kind kind : {kOff, kCuda, kOpencl}) {
    if (name != kKindNames[kind]) continue;
    if (kind != kOff) require(kind, world_context->gpu_id);
    chosen_kind = kind;
    return ask(*world_context, kind != kOff);
  }
  fail(GrB_INVALID_VALUE, "'{}' is not a back end: expected cuda, opencl or off", name);
}

const char* chosen() { return kKindNames[world_context->gpus ? current_kind() : kOff]; }
int count() { return static_cast<int>(devices_of(current_kind()).list.size()); }
void require(int id) { require(current_kind(), id); }

void ask(Context& context, bool wanted) {
  context.gpus = wanted ? 1 : 0;
  if (const Device* device = wanted ? device_of(context) : nullptr; device && tuned.exchange(device) != device) {
    jit::load_device_tuning(device->backend->name + device->backend->driver);
  }
}

std::string listing() {
  std::string text;
  for (const Kind kind : {kCuda, kOpencl}) {
    const Devices& devices = devices_of(kind);
    if (devices.list.empty()) text += fmt::format("{}: none ({})\n", kKindNames[kind], devices.problem);
    for (int id = 0; const Device* device : devices.list) {
      text += fmt::format("{} {}: {}, {} MiB\n", device->kind, id++, device->backend->name,
                          device->backend->memory / kKibibyte / kKibibyte);
    }
  }
  return text;
}

Weft_DeviceCounts counts() {
  return {.launches = counters.launches,
          .fallbacks = counters.fallbacks,
          .compiled = counters.compiled,
          .loaded = counters.loaded,
          .uploaded_bytes = counters.uploaded_bytes,
          .downloaded_bytes = counters.downloaded_bytes};
}

}  // namespace weft::device
