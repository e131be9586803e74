#pragma once

#include "storage/matrix.hpp"

namespace weft {

// Whether neighbouring entries of a sparse matrix name neighbouring columns, as in a mesh or a web crawl. An array
// that is indexed by them then stays in cache, however long it is.
bool has_local_columns(const Matrix& matrix);

}  // namespace weft
