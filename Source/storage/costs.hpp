// What the planners weigh: the time of each step on one core, in about nanoseconds, for operands too large for the
// second cache. Only the ratios matter. They are constants, so a plan never depends on a clock.
#pragma once

namespace weft::cost {

// ---- Moving entries ----
constexpr double kCopyEntry = 1;        // copying an entry as part of a long span
constexpr double kScanEntry = 0.4;      // testing an entry's column against a few wanted ones
constexpr double kPickEntry = 12;       // and listing one that passes
constexpr double kMergeEntry = 3;       // stepping through two sorted rows together
constexpr double kLookUp = 12;          // finding one entry in a matrix
constexpr double kEdit = 32;            // queueing one edit, and merging it later
constexpr double kTransposeEntry = 9;   // of a sparse matrix
constexpr double kTransposeCell = 1.5;  // of a dense one, whether or not it has an entry
constexpr double kMirrorEntry = 4;      // checking that a sparse matrix is symmetric
constexpr double kSliceEntry = 10;      // laying it out in slices
constexpr double kSetUp = 600;          // the allocations of a step that makes a matrix, however small

// ---- Multiplying ----
constexpr double kVisitRow = 8;                // jumping to a row that an index names
constexpr double kNextRow = 3;                 // going on to the next row
constexpr double kSortedProduct = 7;           // a product that must find its place in a sparse row
constexpr double kPushedProduct = 2.5;         // one that is added into a dense row
constexpr double kResultCell = 1;              // clearing a cell of that row, and counting it
constexpr double kPulledProduct = 1.2;         // one that is added to a sum at hand
constexpr double kSlicedSaving = 0.45;         // how much less that is in slices,
constexpr double kSlicedSavingOfMisses = 2.5;  // and if the vector is too long for the cache
constexpr double kTalliedProduct = 1.2;        // one that is only counted, in its column's tally
constexpr double kHoleTest = 0.6;              // asking a bitmap first
constexpr double kDenseProduct = 0.5;          // one of a strip of sums at hand
constexpr double kProbe = 0.7;                 // testing a column against a marked row
constexpr double kDot = 14;                    // starting a dot product
constexpr double kMaskEntry = 4;               // marking a mask's entry, and collecting its sum

}  // namespace weft::cost
