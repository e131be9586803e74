// A file has a line "name value" for each choice.
#include "jit/tuning.hpp"

#include <xxhash.h>

#include <cerrno>
#include <charconv>
#include <cstdio>

#include "base/cpu.hpp"
#include "base/error.hpp"
#include "base/settings.hpp"
#include "jit/files.hpp"
#include "jit/state.hpp"

namespace weft::jit {
namespace {

// What a choice is measured for. Each has its own file.
enum class Hardware { cpu, device };

struct Choice {
  std::string_view name;
  int Tuning::*value;
  bool (*allows)(int value);
  const char* range;
  Hardware hardware = Hardware::cpu;
};

constexpr Choice kChoices[] = {
    {"prefetch", &Tuning::prefetch, [](int n) { return n >= 0 && n <= 4096; }, "0 to 4096"},
    {"gathers", &Tuning::gathers, [](int n) { return n >= -1 && n <= 1; }, "-1, 0 or 1"},
    {"columns_per_product", &Tuning::columns_per_product, [](int n) { return n >= 1 && n <= 256; }, "1 to 256"},
    {"work_group", &Tuning::work_group, [](int n) { return n == 0 || n == 64 || n == 128 || n == 256; },
     "0, 64, 128 or 256", Hardware::device},
};

std::atomic<uint64_t> device_hash = 0;  // 0 until one is opened

const Choice& choice_named(std::string_view name) {
  for (const Choice& choice : kChoices) {
    if (choice.name == name) return choice;
  }
  fail(GrB_INVALID_VALUE, "there is no tuning choice named \"{}\"", name);
}

uint64_t hash_of(std::string_view text) { return XXH3_64bits(text.data(), text.size()) | 1; }

std::string path_of(Hardware hardware) {
  const bool of_device = hardware == Hardware::device;
  const uint64_t hash = of_device ? device_hash.load() : hash_of(cpu().model + cpu().features + cpu_flags());
  return fmt::format("{}/tuning-{}-{:016x}.txt", config()->cache, of_device ? "device" : "cpu", hash);
}

void load(Hardware hardware) {
  const std::string path = path_of(hardware);
  const std::string text = "\n" + (is_trusted(path) ? read_file(path).value_or("") : "");
  for (const Choice& choice : kChoices) {
    const size_t line = text.find(fmt::format("\n{} ", choice.name));
    if (line == std::string::npos || choice.hardware != hardware) continue;
    int value = 0;
    const auto [end, error] = std::from_chars(&text[line + choice.name.size() + 2], text.data() + text.size(), value);
    if (error == std::errc{} && (*end == '\n' || *end == '\r') && choice.allows(value)) {
      settings.tuning.*choice.value = value;
    }
  }
}

}  // namespace

int tuning_choice(std::string_view name) { return settings.tuning.*choice_named(name).value; }

void set_tuning_choice(std::string_view name, int value) {
  const Choice& choice = choice_named(name);
  if (!choice.allows(value)) fail(GrB_INVALID_VALUE, "{} may be {}, not {}", name, choice.range, value);
  settings.tuning.*choice.value = value;
}

void load_tuning() {
  device_hash = 0;
  load(Hardware::cpu);
}

void load_device_tuning(std::string_view device) {
  device_hash = hash_of(device);
  load(Hardware::device);
}

void save_tuning(bool defaults) {
  if (defaults) settings.tuning = {};
  for (const Hardware hardware : {Hardware::cpu, Hardware::device}) {
    if (hardware == Hardware::device && !device_hash) continue;
    const std::string path = path_of(hardware);
    std::string text;
    for (const Choice& choice : kChoices) {
      if (choice.hardware == hardware) text += fmt::format("{} {}\n", choice.name, settings.tuning.*choice.value);
    }
    const bool done = defaults ? std::remove(path.c_str()) == 0 || errno == ENOENT
                               : make_folders(parent_of(path)) && replace_file(path, text);
    if (!done) fail(GrB_INVALID_VALUE, "cannot {} {}", defaults ? "delete" : "write", path);
  }
}

}  // namespace weft::jit
