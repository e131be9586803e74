#include "io/text/guess/headings.hpp"

#include "io/text/document.hpp"
#include "io/text/fields.hpp"

namespace weft::text {
namespace {

// In their plain form. The empty heading is a label.
constexpr std::pair<Meaning, string_view> kHeadings[] = {
    {Meaning::source,
     " source src from fromnode fromnodeid fromid sourceid sourcenode srcid start startid origin tail row i u node1 "
     "id1 "},
    {Meaning::target,
     " target dst dest destination to tonode tonodeid toid targetid targetnode dstid end endid head column col j v "
     "node2"
     " id2 "},
    {Meaning::weight, " weight weights edgeweight w value val cost distance dist length capacity count "},
    {Meaning::label, "  id index edge edgeid key type label name comment note notes unnamed0 "},
    {Meaning::time, " time timestamp date datetime timeset creationdate deletiondate createdat unixtime "}};

}  // namespace

std::string plain_form(string_view heading) {
  std::string name = lower_case(heading.substr(0, heading.find_first_of("([")));
  std::erase_if(name, [](char c) { return !is_letter(c) && !is_digit(c) && !(c & 0x80); });
  return name;
}

Meaning meaning_of(string_view heading) {
  const std::string name = plain_form(heading);
  for (const auto& [meaning, names] : kHeadings) {
    if (names.find(" " + name + " ") != names.npos) return meaning;
  }
  return Meaning::unknown;
}

}  // namespace weft::text
