// An operation holds its device from start to end. Inputs are uploaded once and stay attached to their host buffers;
// results stay on the device until the host reads them. Any step may throw Decline, and the CPU then does the work.
#include "device/session.hpp"

#include <xxhash.h>

#include <cstring>

#include "base/error.hpp"
#include "base/frees.hpp"
#include "base/trace.hpp"
#include "device/resident.hpp"
#include "device/settings.hpp"
#include "jit/state.hpp"
#include "storage/convert.hpp"

namespace weft::device {
namespace {

constexpr size_t kMostPrograms = 1024;
// Weft_DEVICE_MIN_WORK is multiplied, or divided, by these. Both are guesses.
constexpr int64_t kUploadFactor = 16, kResidentFactor = 8;

// Null if there is enough.
const char* lack_of(Work work) {
  const int64_t least = limits.min_work;
  if (work.amount < (work.inputs == Work::Inputs::on_device ? least / kResidentFactor : least)) return "small-call";
  return work.inputs == Work::Inputs::on_host && work.amount < least * kUploadFactor ? "inputs-on-host" : nullptr;
}

void require(jit::Tier tier) {
  if (const char* why = jit::forbidden(tier)) throw Decline{why};
}

const char* origin_name(jit::Origin origin) {
  if (origin == jit::Origin::compiled) return "compiled";
  return origin == jit::Origin::disk ? "disk" : "memory";
}

bool fall_back(const char* method, int64_t work, const char* why) {
  if (tracing()) trace(fmt::format("method={} work={} fallback=cpu why={}", method, work, why));
  return false;
}

}  // namespace

void Arguments::append(const void* value, size_t size, bool is_span) {
  if (count_ == std::size(list_) || used_ + size > sizeof(bytes_)) fail(GrB_PANIC, "a kernel has too many arguments");
  list_[count_++] = {std::memcpy(bytes_ + used_, value, size), size, is_span};
  used_ += (size + kAlignment - 1) / kAlignment * kAlignment;
}

bool runs_shaders() {
  const Device* device = device_of(current_context());
  return device && device->backend->capabilities.runs_shaders;
}

bool Session::attempt(const char* method, Work work, FunctionRef<void(Session&)> body) {
  if (current_context().gpus == 0) return false;
  if (const char* why = lack_of(work)) return fall_back(method, work.amount, why);
  try {
    if (forked) throw Decline{"forked"};
    Device* device = device_of(current_context());
    if (!device) throw Decline{"no-device"};
    const frees::Postponed postponed;
    std::unique_lock lock(device->in_use);
    const double start = seconds_now();
    Session session(*device, method);
    // The host's memory, of which the CPU's method may need less.
    if (!if_memory_allows([&] { session.run(body); })) throw Decline{"out-of-memory"};
    lock.unlock();
    counters.launches++;
    if (tracing()) {
      trace(fmt::format("method={} work={} kernel={}_{} time={:.3f}ms origin={} device={} uploaded={}", session.method_,
                        work.amount, device->kind, session.kernel_.empty() ? "pattern" : session.kernel_,
                        (seconds_now() - start) * 1e3, origin_name(session.origin_), device->kind, session.uploaded_));
    }
    return true;
  } catch (const Decline& decline) {
    if (!decline.detail.empty()) jit::report_failure(*jit::config(), decline.detail);
    if (!decline.detail.empty() && jit::state.strict) {
      fail(std::string_view(decline.why).starts_with("device-") ? GxB_GPU_ERROR : GxB_JIT_ERROR, "{}", decline.detail);
    }
    counters.fallbacks++;
    return fall_back(method, work.amount, decline.why);
  }
}

void Session::run(FunctionRef<void(Session&)> body) {
  if (!device_.loss.empty()) throw Decline{"device-lost", jit::state.strict ? device_.loss : ""};
  device_.operations++;
  for (bool is_retry = false;; is_retry = true) {
    try {
      if (is_retry) device_.free_all_unused();
      device_.backend->open();
      // Those still in use come back from the cache.
      if (device_.programs.size() > kMostPrograms) device_.programs.clear();
      body(*this);
      return device_.backend->finish();  // so that a failure shows while the host can still step in
    } catch (const Decline& decline) {
      const std::string_view why = decline.why;
      if (decline.is_fatal) device_.loss = decline.detail;
      if (decline.is_fatal || why == "no-compiler") device_.say_once(decline.detail);
      if (why != kDriverIsFull || is_retry) throw;
    }
  }
}

Kernels Session::kernels(const Formula& formula) {
  if (device_.backend->capabilities.runs_shaders) throw Decline{"no-shader"};
  return program_for(formula);
}

Kernels Session::shader(const Formula& formula) { return program_for(formula); }

Kernels Session::program_for(const Formula& formula) {
  require(jit::Tier::memory);
  const jit::Recipe recipe = recipe_of(formula, device_.backend->capabilities);
  const Geometry geometry = geometry_of(recipe, device_.backend->capabilities);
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
      built.program = obtain(device_.backend->source_of(formula, recipe, geometry));
    } catch (const Decline& decline) {
      if (!decline.detail.empty()) built.failed_epoch = epoch;
      throw;
    }
  }
  return {geometry, built.program.get()};
}

std::unique_ptr<Program> Session::obtain(const Source& source) {
  require(jit::Tier::disk);
  if (auto program = device_.backend->load(source)) {
    counters.loaded++;
    origin_ = std::max(origin_, jit::Origin::disk);
    return program;
  }
  require(jit::Tier::compiler);
  try {
    auto program = device_.backend->build(source);
    counters.compiled++;
    origin_ = jit::Origin::compiled;
    return program;
  } catch (Decline& decline) {
    if (std::string_view(decline.why) != "compile-failed") throw;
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
  const bool is_here = resident && &resident->device() == &device_;
  if (Block block = is_here ? resident->use(bytes, narrow) : nullptr) return block;

  Block block = upload(narrow ? to_width(buffer, count, true, false).data() : buffer.data(), bytes);
  const Resident::Contents contents = {.block = block, .bytes = bytes, .is_narrowed = narrow};
  if (is_here) {
    resident->replace(contents);
  } else if (!resident) {
    auto* fresh = new Resident(contents, Resident::Made::uploaded);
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
  auto resident =
      std::make_unique<Resident>(Resident::Contents{.block = block, .bytes = bytes}, Resident::Made::computed);
  Buffer buffer = Buffer::remote(bytes, resident.get());
  static_cast<void>(resident.release());
  return buffer;
}

}  // namespace weft::device
