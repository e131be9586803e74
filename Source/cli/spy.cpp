// weft spy: a picture of where a matrix has entries. The more of them a pixel stands for, the darker it is.
#include <png.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "activity.hpp"
#include "commands.hpp"
#include "save.hpp"
#include "typed.hpp"

namespace {

using weft::Index;

constexpr Index kThinnest = 16;  // pixels, so that a vector can be seen
constexpr uint8_t kWhite = 255, kFrame = 200, kLightest = 170;

// One side of the picture. A bin is one index on several pixels, or several indices on one.
struct Axis {
  Index indices, pixels, bins;

  Axis(Index count, Index longest, Index size) : indices(count) {
    const Index scaled = longest <= size ? count * (size / std::max<Index>(longest, 1)) : share(count, size, longest);
    pixels = std::max(scaled, std::min(kThinnest, size));
    bins = std::clamp<Index>(count, 1, pixels);
  }
  static Index share(Index a, Index b, Index of) { return static_cast<Index>(static_cast<__uint128_t>(a) * b / of); }
  Index bin_of_index(Index index) const { return share(index, bins, indices); }
  Index bin_of_pixel(Index pixel) const { return pixel * bins / pixels; }
};

// By row, with a frame of one pixel.
std::vector<uint8_t> paint(const weft::Matrix<bool>& A, const Axis& down, const Axis& across) {
  // A blob of a few bytes can hold more entries than could ever be walked over, but only if it is full.
  const bool full = A.entries() == INT64_MAX || has_every_entry({A.rows(), A.columns(), A.entries()});
  std::vector<Index> counts(down.bins * across.bins, full);
  if (!full) {
    for (const auto& entry : A) {
      counts[down.bin_of_index(entry.row) * across.bins + across.bin_of_index(entry.column)]++;
    }
  }
  const double most = std::log(static_cast<double>(*std::max_element(counts.begin(), counts.end())));
  const auto shade = [&](Index count) -> uint8_t {
    if (count == 0) return kWhite;
    return most == 0 ? 0 : static_cast<uint8_t>(kLightest * (1 - std::log(static_cast<double>(count)) / most));
  };
  std::vector<uint8_t> pixels((down.pixels + 2) * (across.pixels + 2), kFrame);
  for (Index y = 0; y < down.pixels; y++) {
    const Index* row = &counts[down.bin_of_pixel(y) * across.bins];
    for (Index x = 0; x < across.pixels; x++) {
      pixels[(y + 1) * (across.pixels + 2) + x + 1] = shade(row[across.bin_of_pixel(x)]);
    }
  }
  return pixels;
}

std::string encode(const std::vector<uint8_t>& pixels, Index width, Index height) {
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = static_cast<png_uint_32>(width),
                     .height = static_cast<png_uint_32>(height),
                     .format = PNG_FORMAT_GRAY};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr)) {
    refuse("cannot make the picture: {}", +image.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace

void spy(const SpyOptions& options) {
  const std::string extension = upper_case(std::filesystem::path(options.output).extension());
  if (!extension.empty() && extension != ".PNG") {
    refuse("the picture is a PNG, so its name cannot be {}", options.output);
  }
  const weft::Matrix<bool> A = stored_entries<bool>(read_graph(options.path, nullptr, options.input));
  const Index longest = std::max(A.rows(), A.columns());
  const Axis down(A.rows(), longest, options.size), across(A.columns(), longest, options.size);
  const std::string bytes = [&] {
    const Activity activity("drawing");
    return encode(paint(A, down, across), across.pixels + 2, down.pixels + 2);
  }();
  save(bytes, options.output);
}
