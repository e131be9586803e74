// The Python dictionary that ends each line of NetworkX's edge lists, such as {'weight': 2.5, 'colour': 'red'}.
#pragma once

#include <optional>
#include <string_view>

namespace weft::text {

// A line without its dictionary, if it ends in one.
std::optional<std::string_view> before_attributes(std::string_view line);

// The text of the value under `key`: empty if there is no such key, and nothing if this is no dictionary.
std::optional<std::string_view> find_attribute(std::string_view dictionary, std::string_view key);

}  // namespace weft::text
