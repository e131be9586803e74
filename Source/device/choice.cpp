// Finding devices, and choosing among them.
#include <fmt/format.h>
#include <pthread.h>

#include <algorithm>
#include <cstdio>

#include "base/error.hpp"
#include "device/device.hpp"
#include "device/settings.hpp"
#include "jit/settings.hpp"
#include "jit/tuning.hpp"

namespace weft::device {
namespace {

using Kind = int;  // a place in kBackends
constexpr Kind kKinds = std::size(kBackends), kOff = -1, kUsualKind = 0;
// What Weft_DEVICE can be: "off", and then each back end.
constexpr auto kChoices = [] {
  std::array<const char*, kKinds + 1> names = {"off"};
  for (Kind kind = 0; kind < kKinds; kind++) names[kind + 1] = kBackends[kind].name;
  return names;
}();
// A guess at what pays for a few launches and a wait.
constexpr int kDefaultMinWork = 1 << 18;

struct Devices {
  std::vector<Device*> list;
  std::vector<std::string> unfit;
  std::string problem;
};

std::atomic<Kind> chosen_kind = kOff;
std::atomic<const Device*> tuned = nullptr;  // the one whose tuning is loaded
std::atomic<const Devices*> known[kKinds];

// A back end's library is opened only when its devices are first asked about.
const Devices& devices_of(Kind kind) {
  static std::mutex mutex;
  if (const Devices* devices = known[kind]) return *devices;
  const std::lock_guard lock(mutex);
  if (const Devices* devices = known[kind]) return *devices;
  Found found = kBackends[kind].find();
  auto* devices = new Devices{.unfit = std::move(found.unfit), .problem = std::move(found.problem)};
  if (!devices->unfit.empty()) devices->problem = devices->unfit[0];
  for (int id = 0; auto& backend : found.devices) {
    devices->list.push_back(new Device(kBackends[kind].name, id++, std::move(backend)));
  }
  if (!devices->list.empty()) pthread_atfork(nullptr, nullptr, [] { forked = true; });
  known[kind] = devices;
  return *devices;
}

Kind current_kind() { return chosen_kind == kOff ? kUsualKind : chosen_kind.load(); }

void require(Kind kind, int id) {
  const Devices& devices = devices_of(kind);
  if (devices.list.empty()) fail(GrB_INVALID_VALUE, "there is no {} device: {}", kBackends[kind].name, devices.problem);
  if (id < 0 || id >= std::ssize(devices.list)) {
    fail(GrB_INVALID_VALUE, "there is no {} device {}, only {} of them", kBackends[kind].name, id, devices.list.size());
  }
}

// The device that is left may be a software driver, and the user may think that it is the GPU.
void mention_unfit(Kind kind) {
  static std::atomic<bool> has_mentioned[kKinds];
  const Devices& devices = devices_of(kind);
  if (devices.unfit.empty() || has_mentioned[kind].exchange(true)) return;
  std::fprintf(stderr, "weft: using %s; another %s device is unusable: %s\n",
               devices.list[world_context->gpu_id]->backend->name.c_str(), kBackends[kind].name,
               devices.unfit[0].c_str());
}

std::string line_for(Device& device) {
  constexpr uint64_t kMebibyte = 1 << 20;
  const Backend& backend = *device.backend;
  std::string line = fmt::format("{} {}: {}", device.kind, device.number, backend.name);
  if (backend.memory != Backend::kUnknownMemory) line += fmt::format(", {} MiB", backend.memory / kMebibyte);
  if (!backend.capabilities.has_fp64) line += ", without FP64";
  if (!backend.capabilities.has_int64) line += ", without 64-bit integers";
  if (forked) return line + "; unusable in a forked process\n";
  const std::lock_guard lock(device.in_use);
  const std::string problem = device.loss.empty() ? backend.obstacle() : device.loss;
  return line + (problem.empty() ? "" : "; unusable: " + problem) + "\n";
}

}  // namespace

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
  const int named = jit::from_environment("WEFT_DEVICE", -1, 0, kChoices);
  if (named < 0 && !wants_gpu) return ask(*world_context, false);
  try {
    choose(named < 0 ? kBackends[kUsualKind].name : kChoices[named]);
  } catch (const Error& error) {
    const std::string request =
        named < 0 ? "the mode that asks for a GPU" : fmt::format("WEFT_DEVICE={}", kChoices[named]);
    std::fprintf(stderr, "weft: ignoring %s: %s\n", request.c_str(), error.what());
    ask(*world_context, false);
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
  const Kind kind = static_cast<Kind>(std::ranges::find(kChoices, name) - kChoices.begin()) - 1;
  if (kind == kKinds)
    fail(GrB_INVALID_VALUE, "'{}' is not a back end: expected {}", name, fmt::format("{}", fmt::join(kChoices, ", ")));
  if (kind != kOff) {
    require(kind, world_context->gpu_id);
    mention_unfit(kind);
  }
  chosen_kind = kind;
  ask(*world_context, kind != kOff);
}

const char* chosen() { return kChoices[1 + (world_context->gpus ? current_kind() : kOff)]; }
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
  for (Kind kind = 0; kind < kKinds; kind++) {
    const Devices& devices = devices_of(kind);
    if (devices.list.empty() && devices.unfit.empty())
      text += fmt::format("{}: none ({})\n", kBackends[kind].name, devices.problem);
    for (Device* device : devices.list) text += line_for(*device);
    for (const std::string& unfit : devices.unfit)
      text += fmt::format("{}: unusable ({})\n", kBackends[kind].name, unfit);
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
