// Makes a sparse matrix in one pass from tasks whose output sizes are not known beforehand.
//
// A task writes into a chunk small enough to stay in cache. Once every earlier task has reported its count, the
// chunk is copied to its place; until then its thread moves on, so nobody waits. A few tasks run first, as a sample
// from which the result's size is estimated.
#pragma once

#include "storage/schedule.hpp"

namespace weft {

// A sparse result with no entries yet, on the stored rows of `rows_of`, and wide enough for the schedule.
Matrix result_shape(const Type* type, const Matrix& rows_of, int64_t columns, const Schedule& schedule, bool iso);

// `fill` appends to task.indices and (unless the shape is iso) task.values, and sets task.ends and task.count. It may
// write up to kTaskSlack items past its bound, which lets it append without branching.
//
// The shape may come with arrays that have room for every task's bound. A task may then keep its input in its own share
// of them, which is not overwritten until the task has finished.
constexpr int64_t kTaskSlack = 16;
Matrix assemble(Matrix shape, const Schedule& schedule, FunctionRef<void(weft_task& task, int thread)> fill);

}  // namespace weft
