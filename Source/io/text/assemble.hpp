// From the entries of a table to a matrix.
#pragma once

#include "io/text/table.hpp"
#include "weft/files.h"

namespace weft::text {

// Appends the mirror image of each entry that is off the diagonal and, if the lines say, undirected. `adjust` may
// change the image's value, given the entry's number and that value.
void mirror(Entries& entries, FunctionRef<void(int64_t, char*)> adjust);
// The same for the edges of a graph, where (a, b) and (b, a) are one edge listed twice.
void mirror_edges(Entries& entries);
// Whether an undirected graph's list has every edge both ways already, with the same weight.
bool lists_both_ways(const Entries& entries, int64_t vertices);

// `counts` is the type in which to count the lines of a pattern, if the rule is to add them; null for int64.
Matrix assemble(const Table& table, Entries entries, int64_t rows, int64_t columns,
                Weft_Duplicates rule = Weft_DUPLICATES_DEFAULT, const Type* counts = nullptr);

}  // namespace weft::text
