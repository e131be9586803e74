// The tuning choices by name, and the files in the cache that keep them: one for each kind of CPU, and for each device.
#pragma once

#include <string_view>

namespace weft::jit {

// Both throw GrB_INVALID_VALUE for an unknown name, and the second for a value out of range.
int tuning_choice(std::string_view name);
void set_tuning_choice(std::string_view name, int value);

// Read what was saved for this CPU, and for the device that is being opened. A bad line is ignored.
void load_tuning();
void load_device_tuning(std::string_view device);
// With `defaults`, goes back to the built-in choices and deletes the files. Throws if one cannot be written.
void save_tuning(bool defaults);

}  // namespace weft::jit
