// Operators, monoids and semirings from strings such as "min.+.double". In each function, `type` applies unless the
// name ends in one. A name is first looked for among the user's definitions.
#pragma once

#include "operator_names.hpp"
#include "user_operators.hpp"

namespace gateway {

GrB_UnaryOp unary_op(const string& name, const Type& type);
GrB_BinaryOp binary_op(const string& name, const Type& type);
GrB_Monoid monoid(const string& name, const Type& type);
GrB_Semiring semiring(const string& name, const Type& type);

struct IndexOperator {
  GrB_IndexUnaryOp handle;
  Matrix bound;  // the scalar to pass with it
};
// `bound` is null if none was given. Rows and columns in it count from 1.
IndexOperator select_op(const string& name, const Type& type, Matrix bound);
IndexOperator position_op(const string& name, const Matrix& bound);

// What stem_of gives for a name that may end in a type, or "" if the user has defined it.
const string& built_in_stem(Family family, const string& name);

const Type& result_type(GrB_UnaryOp op);
const Type& result_type(GrB_BinaryOp op);
const Type& result_type(GrB_IndexUnaryOp op);
const Type& result_type(GrB_Monoid op);
const Type& result_type(GrB_Semiring op);

void define_operator(Definition definition);
void forget_operators();

}  // namespace gateway
