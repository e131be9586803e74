// The generators: each draws one call of an operation, and says what the model expects of it.
#pragma once

#include "model/program.hpp"

namespace model {

// algebraic.cpp
Step draw_mxm(Program& p);
Step draw_mxv(Program& p);
Step draw_vxm(Program& p);
Step draw_ewise_add(Program& p);
Step draw_ewise_mult(Program& p);
Step draw_ewise_union(Program& p);
Step draw_kronecker(Program& p);
Step draw_apply(Program& p);
Step draw_apply_bound(Program& p);
Step draw_apply_index(Program& p);
Step draw_select(Program& p);
Step draw_select_op(Program& p);
Step draw_reduce_rows(Program& p);
Step draw_reduce_all(Program& p);
// indexed.cpp
Step draw_extract(Program& p);
Step draw_extract_column(Program& p);
Step draw_assign(Program& p);
Step draw_assign_scalar(Program& p);
Step draw_assign_line(Program& p);
// structural.cpp
Step draw_transpose(Program& p);
Step draw_sort(Program& p);
Step draw_concat(Program& p);
Step draw_split(Program& p);
Step draw_diag(Program& p);
Step draw_reshape(Program& p);
Step draw_resize(Program& p);
Step draw_dup(Program& p);
// entries.cpp
Step draw_build(Program& p);
Step draw_extract_tuples(Program& p);
Step draw_edits(Program& p);

inline const std::vector<Operation> kOperations = {
    {"mxm", draw_mxm, 5},
    {"mxv", draw_mxv, 4},
    {"vxm", draw_vxm, 4},
    {"ewise_add", draw_ewise_add},
    {"ewise_mult", draw_ewise_mult},
    {"ewise_union", draw_ewise_union},
    {"kronecker", draw_kronecker},
    {"apply", draw_apply},
    {"apply_bound", draw_apply_bound},
    {"apply_index", draw_apply_index},
    {"select", draw_select},
    {"select_op", draw_select_op},
    {"reduce_rows", draw_reduce_rows},
    {"reduce_all", draw_reduce_all},
    {"extract", draw_extract},
    {"extract_column", draw_extract_column},
    {"assign", draw_assign, 3},
    {"assign_scalar", draw_assign_scalar, 3},
    {"assign_line", draw_assign_line},
    {"transpose", draw_transpose},
    {"sort", draw_sort},
    {"concat", draw_concat},
    {"split", draw_split},
    {"diag", draw_diag},
    {"reshape", draw_reshape},
    {"resize", draw_resize},
    {"dup", draw_dup},
    {"build", draw_build},
    {"extract_tuples", draw_extract_tuples},
    {"edits", draw_edits},
};

// A vector whose values, in index order, are the given ones: a list for the _Vector forms.
Argument values_as_vector(Program& p, Type type, const std::vector<Value>& values);
Argument indices_as_vector(Program& p, const std::vector<uint64_t>& indices, int field);

}  // namespace model
