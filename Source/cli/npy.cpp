#include "npy.hpp"

#include <bit>
#include <charconv>
#include <cstring>

namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kMagic = "\x93NUMPY";

const std::pair<const char*, GrB_Type*> kTypes[] = {
    {"b1", &GrB_BOOL},  {"i1", &GrB_INT8},   {"i2", &GrB_INT16},  {"i4", &GrB_INT32},  {"i8", &GrB_INT64},
    {"u1", &GrB_UINT8}, {"u2", &GrB_UINT16}, {"u4", &GrB_UINT32}, {"u8", &GrB_UINT64}, {"f4", &GrB_FP32},
    {"f8", &GrB_FP64},  {"c8", &GxB_FC32},   {"c16", &GxB_FC64}};

// What follows a key of the dictionary, or nothing.
std::string_view after_key(std::string_view header, const std::string& key) {
  const size_t found = header.find("'" + key + "':");
  if (found == header.npos) return {};
  header.remove_prefix(found + key.size() + 3);
  return header.substr(std::min(header.find_first_not_of(' '), header.size()));
}

// Removes the number that starts the text.
std::optional<uint64_t> take_number(std::string_view& text) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error == std::errc() ? std::optional(number) : std::nullopt;
}

template <class T>
std::vector<int64_t> widened(std::string_view data) {
  std::vector<int64_t> numbers(data.size() / sizeof(T));
  for (size_t k = 0; k < numbers.size(); k++) {
    T number = 0;
    std::memcpy(&number, data.data() + k * sizeof(T), sizeof(T));
    numbers[k] = static_cast<int64_t>(number);
  }
  return numbers;
}

}  // namespace

NpyArray::NpyArray(std::string_view bytes, std::string label) : label_(std::move(label)) {
  constexpr size_t kLengthAt = 8, kShortest = 12;
  if (!bytes.starts_with(kMagic) || bytes.size() < kShortest) fail("is not in NumPy's format");
  const size_t length_bytes = bytes[kMagic.size()] == 1 ? 2 : 4;
  uint32_t length = 0;
  std::memcpy(&length, bytes.data() + kLengthAt, length_bytes);
  bytes.remove_prefix(kLengthAt + length_bytes);
  if (length > bytes.size()) fail("is cut short");
  const std::string_view header = bytes.substr(0, length);
  data_ = bytes.substr(length);

  std::string_view descriptor = after_key(header, "descr"), shape = after_key(header, "shape");
  if (descriptor.size() < 4 || descriptor[0] != '\'' || !shape.starts_with('(')) fail("has no plain type and shape");
  if (descriptor[1] == '>') fail("is big-endian");
  kind_ = descriptor[2];
  descriptor.remove_prefix(3);
  if (kind_ == 'O') fail("holds Python objects");
  constexpr uint64_t kLargestItem = 1 << 20;
  item_size_ = std::min(take_number(descriptor).value_or(0), kLargestItem) * (kind_ == 'U' ? sizeof(char32_t) : 1);
  for (shape.remove_prefix(1); !shape.starts_with(')');) {
    const std::optional<uint64_t> extent = take_number(shape);
    if (!extent || __builtin_mul_overflow(count_, *extent, &count_)) fail("has a damaged shape");
    shape_.push_back(*extent);
    shape.remove_prefix(std::min(shape.find_first_not_of("L, "), shape.size()));
  }
  if (shape_.size() > 1 && !after_key(header, "fortran_order").starts_with("False")) fail("is in Fortran's order");
  if (item_size_ == 0 || data_.size() % item_size_ != 0 || data_.size() / item_size_ != count_) {
    fail("is not as long as its shape says");
  }
}

void NpyArray::fail(const std::string& cause) const { refuse("{} {}", label_, cause); }

GrB_Type NpyArray::type() const {
  const std::string code =
      fmt::format("{}{}", std::isalpha(static_cast<unsigned char>(kind_)) ? kind_ : '?', item_size_);
  for (const auto& [known, type] : kTypes) {
    if (code == known) return *type;
  }
  fail(fmt::format("has the type '{}', which GraphBLAS lacks", code));
}

std::vector<int64_t> NpyArray::integers() const {
  if (kind_ == 'i' && item_size_ == sizeof(int32_t)) return widened<int32_t>(data_);
  if (kind_ == 'u' && item_size_ == sizeof(uint32_t)) return widened<uint32_t>(data_);
  if ((kind_ == 'i' || kind_ == 'u') && item_size_ == sizeof(int64_t)) return widened<int64_t>(data_);
  fail("does not hold integers of 32 or 64 bits");
}

std::string NpyArray::word() const {
  if (kind_ != 'S' && kind_ != 'U') fail("does not hold text");
  std::string text(data_);
  std::erase_if(text, [](char c) { return !std::isalpha(static_cast<unsigned char>(c)); });
  return text;
}

std::string npy_descriptor(GrB_Type type) {
  for (const auto& [code, known] : kTypes) {
    if (*known == type) return (std::string_view(code).substr(1) == "1" ? "|" : "<") + std::string(code);
  }
  refuse("NumPy has no type for this matrix");
}

std::string npy_bytes(const std::string& descriptor, std::optional<uint64_t> count, std::string_view data) {
  constexpr size_t kPreamble = 10, kAlignment = 64;
  std::string header = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}), }}", descriptor,
                                   count ? fmt::format("{},", *count) : "");
  header.append(kAlignment - 1 - (kPreamble + header.size()) % kAlignment, ' ').push_back('\n');
  const char version_and_length[] = {1, 0, static_cast<char>(header.size()), static_cast<char>(header.size() >> 8)};
  return std::string(kMagic).append(version_and_length, sizeof version_and_length).append(header).append(data);
}
