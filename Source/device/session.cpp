// An operation holds its device from start to end. Inputs are uploaded once and stay attached to their host buffers;
// results stay on the device until the host reads them. Any step may throw Decline, and the CPU then does the work.
#include "device/session.hpp"

#include <xxhash.h>

#include <cstring>

#include "base/error.hpp"
#include "base/frees.hpp"
#include "base/trace.hpp"
#include "device/settings.hpp"
#include "jit/state.hpp"
#include "storage/convert.hpp"

namespace weft::device {
namespace {

constexpr size_t kMostPrograms = 1024;

// The only kind of Mirror. All but `stale` changes only during an operation on the block's device.
struct Resident : Mirror {
  enum class Made { uploaded, computed };

  Resident(Block contents, size_t size, bool narrow, Made made)
      : device(contents->device),
        block(std::move(contents)),
        bytes(size),
        narrowed(narrow),
        stale(made == Made::computed) {}

  void download() override {
    if (!stale) return;
    if (forked) fail(GxB_GPU_ERROR, "an object's data is on a device, which a forked process cannot use");
    const std::lock_guard lock(mutex);
    if (!stale) return;
    try {
      device.backend->download(host, block->address, 0, bytes);
    } catch (const Decline& decline) {
      fail(GxB_GPU_ERROR, "cannot fetch an object's data ({}): {}", decline.why, decline.detail);
    }
    counters.downloaded_bytes += bytes;
    stale = false;
  }

  Device& device;
  Block block;
  size_t bytes;
  bool narrowed;            // the host has 64-bit indices, and the block 32-bit ones
  std::atomic<bool> stale;  // the host's copy is out of date
  std::mutex mutex;
};

const char* origin_name(jit::Origin origin) {
  if (origin == jit::Origin::compiled) return "compiled";
  return origin == jit::Origin::disk ? "disk" : "memory";
}

bool fall_back(const char* method, int64_t work, const char* why) {
  if (tracing()) trace(fmt::format("method={} work={} fallback=cpu why={}", method, work, why));
  return false;
}

}  // namespace

void Arguments::append(const void* value, size_t size) {
  if (count_ == std::size(list_) || used_ + size > sizeof(bytes_)) fail(GrB_PANIC, "a kernel has too many arguments");
  list_[count_++] = {std::memcpy(bytes_ + used_, value, size), size};
  used_ += (size + kAlignment - 1) / kAlignment * kAlignment;
}

bool Session::attempt(const char* method, int64_t work, FunctionRef<void(Session&)> body) {
  if (current_context().gpus == 0) return false;
  if (work < limits.min_work) return fall_back(method, work, "small-call");
  try {
    if (forked) throw Decline{"forked"};
    Device* device = device_of(current_context());
    if (!device) throw Decline{"no-device"};
    const frees::Postponed postponed;
    std::unique_lock lock(device->in_use);
    const double start = seconds_now();
    device->backend->open();
    if (device->programs.size() > kMostPrograms)
      device->programs.clear();  // those still in use come back from the cache
    Session session(*device, method);
    body(session);
    device->backend->finish();  // so that a failure shows while the host can still step in
    lock.unlock();
    counters.launches++;
    if (tracing()) {
      trace(fmt::format("method={} work={} kernel={}_{} time={:.3f}ms origin={} device={} uploaded={}", session.method_,
                        work, device->kind, session.kernel_.empty() ? "pattern" : session.kernel_,
                        (seconds_now() - start) * 1e3, origin_name(session.origin_), device->kind, session.uploaded_));
    }
    return true;
  } catch (const Decline& decline) {
    if (!decline.detail.empty()) jit::report_failure(*jit::config(), decline.detail);
    if (!decline.detail.empty() && jit::state.strict) {
      fail(std::string_view(decline.why) == "device-error" ? GxB_GPU_ERROR : GxB_JIT_ERROR, "{}", decline.detail);
    }
    counters.fallbacks++;
    return fall_back(method, work, decline.why);
  }
}

Kernels Session::kernels(const Formula& formula) {
  if (jit::state.control < GxB_JIT_RUN) {
    throw Decline{jit::state.control == GxB_JIT_OFF ? "control-off" : "control-pause"};
  }
  const jit::Recipe recipe = recipe_of(formula);
  const Geometry geometry = geometry_of(recipe, device_.backend->largest_group);
  if (tracing() && kernel_.empty() && !formula.file) {
    kernel_ = jit::kernel_name(recipe.fields.pack(), recipe.definitions.hash);
  }

  const std::string text = recipe.definitions.has_text ? jit::config()->cuda_preface : formula.file ? formula.file : "";
  const uint64_t rest[] = {recipe.definitions.hash, geometry.group, XXH3_64bits(text.data(), text.size())};
  Device::Built& built = device_.programs[{recipe.fields.pack(), XXH3_64bits(rest, sizeof(rest))}];
  if (!built.program) {
    const uint32_t epoch = jit::state.epoch;
    if (built.failed_epoch == epoch && !jit::state.strict) throw Decline{"compile-failed"};
    try {
      built.program = obtain(source_of(formula, recipe, geometry, std::string_view(device_.kind) == "cuda"));
    } catch (const Decline& decline) {
      if (!decline.detail.empty()) built.failed_epoch = epoch;
      throw;
    }
  }
  return {geometry, built.program.get()};
}

std::unique_ptr<Program> Session::obtain(const Source& source) {
  if (jit::state.control < GxB_JIT_LOAD) throw Decline{"control-run"};
  if (auto program = device_.backend->load(source)) {
    counters.loaded++;
    origin_ = std::max(origin_, jit::Origin::disk);
    return program;
  }
  if (jit::state.control < GxB_JIT_ON) throw Decline{"control-load"};
  try {
    auto program = device_.backend->build(source);
    counters.compiled++;
    origin_ = jit::Origin::compiled;
    return program;
  } catch (Decline& decline) {
    decline.detail = fmt::format("cannot compile {}_{}: {}", device_.kind, source.name, decline.detail);
    throw;
  }
}

Block Session::filled(int64_t count, size_t item_size, uint8_t byte) {
  Block block = allocate(count, item_size);
  fill(block, count * item_size, byte);
  return block;
}

void Session::fill(const Block& block, size_t bytes, uint8_t byte) {
  if (bytes > 0) device_.backend->fill(block->address, byte, bytes);
}

Block Session::upload(const void* data, size_t bytes) {
  Block block = device_.allocate(bytes);
  if (bytes > 0) device_.backend->upload(block->address, data, bytes);
  uploaded_ += bytes;
  counters.uploaded_bytes += bytes;
  return block;
}

void Session::download(void* to, const Block& from, size_t offset, size_t bytes) {
  device_.backend->download(to, from->address, offset, bytes);
  counters.downloaded_bytes += bytes;
}

int64_t Session::read(const Block& block, int64_t k) {
  uint32_t item = 0;
  download(&item, block, k * sizeof(item), sizeof(item));
  return item;
}

Block Session::mirror(const Buffer& buffer, int64_t count, size_t item_size, bool narrow) {
  const size_t bytes = count * (narrow ? sizeof(uint32_t) : item_size);
  auto* resident = static_cast<Resident*>(buffer.mirror());
  const bool here = resident && &resident->device == &device_;
  if (here && resident->narrowed == narrow && resident->bytes >= bytes) return resident->block;

  Block block = upload(narrow ? to_width(buffer, count, true, false).data() : buffer.data(), bytes);
  if (here && !buffer.is_remote()) {
    resident->block = block;
    resident->bytes = bytes;
    resident->narrowed = narrow;
  } else if (!resident) {
    auto* fresh = new Resident(block, bytes, narrow, Resident::Made::uploaded);
    if (!buffer.attach(fresh)) delete fresh;
  }
  return block;
}

Derived Session::remembered(const Block& block, const Block& partner, uint64_t number, FunctionRef<Derived()> make) {
  if (block->partner.lock() != partner || block->number != number) {
    Derived made = make();
    device_.backend->finish();  // nothing is kept from a launch that has failed
    block->derived = std::move(made);
    block->partner = partner;
    block->number = number;
  }
  return block->derived;
}

Buffer Session::publish(const Block& block, size_t bytes) {
  auto resident = std::make_unique<Resident>(block, bytes, /*narrow=*/false, Resident::Made::computed);
  Buffer buffer = Buffer::remote(bytes, resident.get());
  static_cast<void>(resident.release());
  return buffer;
}

}  // namespace weft::device
