// The GraphBLAS operations, C<M> = accum(C, T). Arguments are told apart by their class: matrices, strings and cells
// each keep their own order, and a struct is the descriptor.
#include "gateway.hpp"

namespace gateway {
namespace {

class Options {
 public:
  string kind = "grb", base = "default";
  Format format;
  bool transposed[2] = {};

  Options() = default;
  Options(const Options&) = delete;
  ~Options() { GrB_Descriptor_free(&descriptor_); }
  operator GrB_Descriptor() const { return descriptor_; }
  GrB_Index first_index() const { return base.starts_with("zero") ? 0 : 1; }

  void read(const mxArray* fields) {
    if (descriptor_ || !mxIsStruct(fields) || mxGetNumberOfElements(fields) != 1) fail("a descriptor is one struct");
    check(GrB_Descriptor_new(&descriptor_));
    for (int k = 0; k < mxGetNumberOfFields(fields); k++) {
      const string field = mxGetFieldNameByNumber(fields, k);
      const mxArray* value = mxGetFieldByNumber(fields, 0, k);
      if (field == "nthreads" || field == "chunk" || !value || mxIsEmpty(value)) continue;
      if (!set(field, lower_case(to_text(value))))
        fail("a descriptor cannot have " + field + " = '" + to_text(value) + "'");
    }
  }

 private:
  bool set(const string& field, const string& value) {
    static constexpr struct {
      const char *field, *value;
      int number, setting;
    } kSettings[] = {
        {"out", "replace", GrB_OUTP, GrB_REPLACE},
        {"in0", "transpose", GrB_INP0, GrB_TRAN},
        {"in1", "transpose", GrB_INP1, GrB_TRAN},
        {"mask", "complement", GrB_MASK, GrB_COMP},
        {"mask", "structural", GrB_MASK, GrB_STRUCTURE},
        {"mask", "structure", GrB_MASK, GrB_STRUCTURE},
        {"mask", "structural complement", GrB_MASK, GrB_COMP_STRUCTURE},
        {"axb", "saxpy", GxB_AxB_METHOD, GxB_AxB_SAXPY},
        {"axb", "gustavson", GxB_AxB_METHOD, GxB_AxB_GUSTAVSON},
        {"axb", "hash", GxB_AxB_METHOD, GxB_AxB_HASH},
        {"axb", "dot", GxB_AxB_METHOD, GxB_AxB_DOT},
    };
    const auto among = [&](const char* choices) { return strstr(choices, ("," + value + ",").c_str()) != nullptr; };
    if (field == "format") return value == "default" || parse_format(value, format);
    if (field == "kind") {
      kind = value == "default" ? "grb" : value == "matlab" || value == "octave" ? "builtin" : value;
      return among(",default,grb,sparse,full,builtin,matlab,octave,");
    }
    if (field == "base") {
      base = value;
      return among(",default,zero-based,zero-based int,one-based,one-based int,one-based double,double,");
    }
    for (const auto& row : kSettings) {
      if (field != row.field) continue;
      if (value == "default") return true;
      if (value != row.value) continue;
      if (row.setting == GrB_TRAN) transposed[row.number == GrB_INP1] = true;
      check(GrB_Descriptor_set_INT32(descriptor_, row.setting, row.number));
      return true;
    }
    return false;
  }

  GrB_Descriptor descriptor_ = nullptr;
};

// From a cell: {} is everything, {I} a list, and {first, last} or {first, step, last} a range.
struct IndexList {
  std::vector<GrB_Index> values;
  GrB_Index count, code;
  bool all = false;

  IndexList(const mxArray* cell, GrB_Index dimension, GrB_Index base) : count(dimension), code(dimension) {
    const size_t parts = cell ? mxGetNumberOfElements(cell) : 0;
    const auto part = [&](size_t k) {
      return mxGetCell(cell, k) ? mxGetCell(cell, k) : mxCreateDoubleMatrix(0, 0, mxREAL);
    };
    const auto check_index = [&](int64_t i) {
      if (i >= 0 && static_cast<GrB_Index>(i) < dimension) return;
      fail("index " + to_string(i + static_cast<int64_t>(base)) + " is out of bounds for a dimension of " +
           to_string(dimension));
    };
    if (parts > 3) fail("an index is {}, {list}, {first, last} or {first, step, last}");
    if (parts == 0) {
      all = true;
    } else if (parts == 1) {
      values = to_indices(part(0), base, "an index");
      for (const GrB_Index i : values) check_index(static_cast<int64_t>(i));
      count = code = values.size();
    } else {
      const int64_t first = to_integer(part(0), "the start of a range") - static_cast<int64_t>(base);
      const int64_t bound = to_integer(part(parts - 1), "the end of a range") - static_cast<int64_t>(base);
      const int64_t step = parts == 3 ? to_integer(part(1), "a step") : 1;
      count = code = 0;
      if (step == 0 || (step > 0 ? bound < first : bound > first)) return;
      check_index(first);
      count = (bound - first) / step + 1;
      const int64_t last = bound - (bound - first) % step;
      check_index(last);
      values = {static_cast<GrB_Index>(first), static_cast<GrB_Index>(last), static_cast<GrB_Index>(llabs(step))};
      code = step > 0 ? GxB_STRIDE : GxB_BACKWARDS;
    }
  }

  const GrB_Index* data() const { return all ? GrB_ALL : values.empty() ? &count : values.data(); }
};

struct Operation {
  Call& call;
  string usage, op, accum_name;
  std::vector<Matrix> in;
  std::vector<string> strings;
  std::vector<const mxArray*> cells;
  Options options;
  Matrix C, M;
  GrB_BinaryOp accum = nullptr;

  // Takes `operators` strings after the accumulator, and at most `lists` cells.
  Operation(Call& source, const char* signature, size_t operators = 1, size_t lists = 0)
      : call(source), usage(string("usage: C = GrB.") + signature) {
    for (const mxArray* argument : call.inputs) {
      if (mxIsChar(argument)) {
        strings.push_back(to_text(argument));
      } else if (mxIsCell(argument)) {
        cells.push_back(argument);
      } else if (mxIsStruct(argument)) {
        options.read(argument);
      } else {
        in.push_back(to_matrix(argument));
      }
    }
    if (strings.size() < operators || strings.size() > operators + 1 || cells.size() > lists) fail(usage);
    if (operators) op = strings.back();
    if (strings.size() > operators) accum_name = strings[0];
  }

  // Leaves the last `count` matrices in `in`. Those before them are C, or C and M.
  void take_inputs(size_t count) {
    if (in.size() < count || in.size() > count + 2) fail(usage);
    if (in.size() > count) C = std::move(in[0]);
    if (in.size() > count + 1) M = std::move(in[1]);
    in.erase(in.begin(), in.end() - static_cast<ptrdiff_t>(count));
  }

  GrB_Index rows(size_t k) const { return options.transposed[k] ? in[k].columns() : in[k].rows(); }
  GrB_Index columns(size_t k) const { return options.transposed[k] ? in[k].rows() : in[k].columns(); }
  const Type& common() const { return common_type(in[0].type(), in[1].type()); }

  // Describes T, which decides C if none was given.
  void expect(const Type& type, GrB_Index row_count, GrB_Index column_count) {
    if (!accum_name.empty()) accum = binary_op(accum_name, C ? C.type() : type);
    if (!C) C = Matrix(accum ? result_type(accum) : type, row_count, column_count, {&in.front(), &in.back()});
    apply_format(C, options.format);
  }

  // One list serves a vector of either kind.
  std::pair<IndexList, IndexList> region(GrB_Index row_count, GrB_Index column_count) const {
    const mxArray* lists[] = {cells.empty() ? nullptr : cells[0], cells.size() > 1 ? cells[1] : nullptr};
    if (cells.size() == 1 && row_count == 1 && column_count != 1) std::swap(lists[0], lists[1]);
    return {{lists[0], row_count, options.first_index()}, {lists[1], column_count, options.first_index()}};
  }

  void finish(GrB_Info info) {
    check(info);
    call.give(to_host(std::move(C), options.kind));
  }
};

void mxm(Call& call) {
  Operation o(call, "mxm(C, M, accum, semiring, A, B, desc)");
  o.take_inputs(2);
  GrB_Semiring op = semiring(o.op, o.common());
  GrB_Monoid add = nullptr;
  check(GxB_Semiring_add(&add, op));
  o.expect(result_type(add), o.rows(0), o.columns(1));
  o.finish(GrB_mxm(o.C, o.M, o.accum, op, o.in[0], o.in[1], o.options));
}

void elementwise(Call& call, const char* signature, decltype(GrB_Matrix_eWiseAdd_BinaryOp) function) {
  Operation o(call, signature);
  o.take_inputs(2);
  GrB_BinaryOp op = binary_op(o.op, o.common());
  o.expect(result_type(op), o.rows(0), o.columns(0));
  o.finish(function(o.C, o.M, o.accum, op, o.in[0], o.in[1], o.options));
}

void eunion(Call& call) {
  Operation o(call, "eunion(C, M, accum, op, A, alpha, B, beta, desc)");
  o.take_inputs(4);
  const Matrix alpha = scalar_of(o.in[1]), beta = scalar_of(o.in[3]);
  o.in = {o.in[0], o.in[2]};
  GrB_BinaryOp op = binary_op(o.op, o.common());
  o.expect(result_type(op), o.rows(0), o.columns(0));
  o.finish(GxB_Matrix_eWiseUnion(o.C, o.M, o.accum, op, o.in[0], alpha.scalar(), o.in[1], beta.scalar(), o.options));
}

void kronecker(Call& call) {
  Operation o(call, "kronecker(C, M, accum, op, A, B, desc)");
  o.take_inputs(2);
  GrB_BinaryOp op = binary_op(o.op, o.common());
  GrB_Index rows = 0, columns = 0;
  if (__builtin_mul_overflow(o.rows(0), o.rows(1), &rows) ||
      __builtin_mul_overflow(o.columns(0), o.columns(1), &columns)) {
    fail("a dimension of the Kronecker product would exceed 2^60");
  }
  o.expect(result_type(op), rows, columns);
  o.finish(GrB_Matrix_kronecker_BinaryOp(o.C, o.M, o.accum, op, o.in[0], o.in[1], o.options));
}

void apply(Call& call) {
  Operation o(call, "apply(C, M, accum, op, A, desc)");
  o.take_inputs(1);
  GrB_UnaryOp op = unary_op(o.op, o.in[0].type());
  GrB_Type type = nullptr;
  check(GxB_UnaryOp_ztype(&type, op));
  o.expect(type_of(type), o.rows(0), o.columns(0));
  o.finish(GrB_Matrix_apply(o.C, o.M, o.accum, op, o.in[0], o.options));
}

void apply2(Call& call) {
  Operation o(call, "apply2(C, M, accum, op, A, B, desc), where A or B is a scalar");
  o.take_inputs(2);
  const size_t k = o.in[1].is_scalar() ? 0 : 1;
  if (!o.in[1 - k].is_scalar()) fail(o.usage);
  const Matrix scalar = scalar_of(o.in[1 - k]);
  GrB_BinaryOp op = binary_op(o.op, o.common());
  o.expect(result_type(op), o.rows(k), o.columns(k));
  o.finish(k ? GrB_Matrix_apply_BinaryOp1st_Scalar(o.C, o.M, o.accum, op, scalar.scalar(), o.in[1], o.options)
             : GrB_Matrix_apply_BinaryOp2nd_Scalar(o.C, o.M, o.accum, op, o.in[0], scalar.scalar(), o.options));
}

void select_entries(Call& call) {
  Operation o(call, "select(C, M, accum, op, A, b, desc)");
  const bool has_scalar = select_takes_scalar(o.op) && o.in.size() > 1 && o.in.back().is_scalar();
  o.take_inputs(has_scalar ? 2 : 1);
  Matrix scalar = has_scalar ? o.in[1] : Matrix();
  GrB_IndexUnaryOp op = select_op(o.op, o.in[0].type(), scalar);
  o.expect(o.in[0].type(), o.rows(0), o.columns(0));
  o.finish(GrB_Matrix_select_Scalar(o.C, o.M, o.accum, op, o.in[0], scalar.scalar(), o.options));
}

void reduce(Call& call) {
  Operation o(call, "reduce(c, accum, monoid, A, desc)");
  o.take_inputs(1);
  if (o.M) fail(o.usage);
  GrB_Monoid op = monoid(o.op, o.in[0].type());
  const Type& type = result_type(op);
  o.expect(type, 1, 1);
  Matrix sum(type, 1, 1);
  check(o.in[0].entries() ? GrB_Matrix_reduce_Monoid_Scalar(sum.scalar(), nullptr, op, o.in[0], nullptr)
                          : GrB_Monoid_get_Scalar(op, sum.scalar(), GxB_MONOID_IDENTITY));
  o.finish(GrB_transpose(o.C, nullptr, o.accum, sum, nullptr));
}

void vreduce(Call& call) {
  Operation o(call, "vreduce(C, M, accum, monoid, A, desc)");
  o.take_inputs(1);
  GrB_Monoid op = monoid(o.op, o.in[0].type());
  o.expect(result_type(op), o.rows(0), 1);
  if (o.C.columns() != 1 || (o.M && o.M.columns() != 1)) fail("C and M must be columns");
  o.C = by_column(std::move(o.C));
  if (o.M) o.M = by_column(std::move(o.M));
  o.finish(GrB_Matrix_reduce_Monoid(o.C.vector(), o.M.vector(), o.accum, op, o.in[0], o.options));
}

void trans(Call& call) {
  Operation o(call, "trans(C, M, accum, A, desc)", 0);
  o.take_inputs(1);
  o.expect(o.in[0].type(), o.columns(0), o.rows(0));
  o.finish(GrB_transpose(o.C, o.M, o.accum, o.in[0], o.options));
}

void extract(Call& call) {
  Operation o(call, "extract(C, M, accum, A, I, J, desc)", 0, 2);
  o.take_inputs(1);
  const auto [rows, columns] = o.region(o.rows(0), o.columns(0));
  o.expect(o.in[0].type(), rows.count, columns.count);
  o.finish(
      GrB_Matrix_extract(o.C, o.M, o.accum, o.in[0], rows.data(), rows.code, columns.data(), columns.code, o.options));
}

void assign(Call& call, const char* signature, decltype(GrB_Matrix_assign) of_matrix,
            decltype(GrB_Matrix_assign_Scalar) of_scalar) {
  Operation o(call, signature, 0, 2);
  o.take_inputs(1);
  if (!o.C) fail(o.usage);
  const auto [rows, columns] = o.region(o.C.rows(), o.C.columns());
  o.expect(o.C.type(), 0, 0);
  const Matrix& A = o.in[0];
  o.finish(A.is_scalar()
               ? of_scalar(o.C, o.M, o.accum, by_column(A).scalar(), rows.data(), rows.code, columns.data(),
                           columns.code, o.options)
               : of_matrix(o.C, o.M, o.accum, A, rows.data(), rows.code, columns.data(), columns.code, o.options));
}

// Repeats a single index, and returns the dimension that the indices need.
GrB_Index spread(std::vector<GrB_Index>& indices, size_t count) {
  if (indices.size() == 1) indices.resize(count, indices[0]);
  if (indices.size() != count) fail("I, J and X must have the same length, or be scalars");
  GrB_Index extent = 0;
  for (const GrB_Index i : indices) extent = i >= extent ? i + 1 : extent;
  return extent;
}

void build(Call& call) {
  Options options;
  if (!call.inputs.empty() && mxIsStruct(call.inputs.back())) {
    options.read(call.inputs.back());
    call.inputs.pop_back();
  }
  const size_t given = call.inputs.size();
  if (given < 3 || given > 7) fail("usage: C = GrB.build(I, J, X, m, n, dup, type, desc)");
  auto rows = to_indices(call.at(0), options.first_index(), "an index");
  auto columns = to_indices(call.at(1), options.first_index(), "an index");
  Matrix values = densified(call.matrix(2));
  const bool one_value = values.is_scalar();
  const size_t count = !one_value ? values.entries() : rows.size() != 1 ? rows.size() : columns.size();
  GrB_Index shape[] = {spread(rows, count), spread(columns, count)};
  for (size_t k = 0; k < 2 && 3 + k < given; k++) {
    if (!is_object(call.at(3 + k)) && mxIsEmpty(call.at(3 + k))) continue;
    const GrB_Index dimension = to_dimension(call.at(3 + k));
    if (dimension < shape[k]) fail("an index is out of bounds for a dimension of " + to_string(dimension));
    shape[k] = dimension;
  }
  const string dup = given > 5 ? call.text(5) : "+";
  GrB_BinaryOp op = dup.empty() ? nullptr : dup == "ignore" ? GxB_IGNORE_DUP : binary_op(dup, values.type());
  Matrix C(given > 6 ? type_named(call.text(6)) : values.type(), shape[0], shape[1]);
  apply_format(C, options.format);
  if (count) {
    values = one_value ? filled(scalar_of(values), count, 1) : by_column(reshaped(values, count, 1));
    check(GxB_Matrix_build_Vector(C, column_of(rows.data(), kUint64, count).vector(),
                                  column_of(columns.data(), kUint64, count).vector(), values.vector(), op, nullptr));
  }
  call.give(to_host(std::move(C), options.kind));
}

void extract_tuples(Call& call) {
  if (call.inputs.empty() || call.inputs.size() > 2) fail("usage: [I, J, X] = GrB.extracttuples(A, desc)");
  Options options;
  if (call.inputs.size() > 1) options.read(call.at(1));
  Matrix A = call.matrix(0);
  apply_format(A, options.format);
  GrB_Index count = A.entries();
  std::vector<GrB_Index> indices[] = {std::vector<GrB_Index>(count), std::vector<GrB_Index>(count)};
  if (count) check(GrB_Matrix_extractTuples_BOOL(indices[0].data(), indices[1].data(), nullptr, &count, A));
  const bool integers = options.first_index() == 0 || options.base.ends_with("int") || (A.rows() - 1) >> 53 != 0 ||
                        (A.columns() - 1) >> 53 != 0;
  for (std::vector<GrB_Index>& list : indices) {
    for (GrB_Index& i : list) i += options.first_index();
    const bool as_integers = integers && (count || options.base != "default");
    call.give(to_host(cast(column_of(list.data(), kInt64, count), as_integers ? kInt64 : kDouble), "full"));
  }
  if (call.wanted > 2) call.give(to_host(values_of(A), "full"));
}

void describe_options(Call& call) {
  Options options;
  options.read(call.at(0));
  check(GxB_Descriptor_fprint(options, "desc", GxB_COMPLETE, nullptr));
  mexPrintf("  kind: %s\n  base: %s\n", options.kind.c_str(), options.base.c_str());
}

}  // namespace

Commands operation_commands() {
  return {
      {"mxm", mxm},
      {"eadd", [](Call& c) { elementwise(c, "eadd(C, M, accum, op, A, B, desc)", GrB_Matrix_eWiseAdd_BinaryOp); }},
      {"emult", [](Call& c) { elementwise(c, "emult(C, M, accum, op, A, B, desc)", GrB_Matrix_eWiseMult_BinaryOp); }},
      {"eunion", eunion},
      {"kronecker", kronecker},
      {"apply", apply},
      {"apply2", apply2},
      {"select", select_entries},
      {"reduce", reduce},
      {"vreduce", vreduce},
      {"trans", trans},
      {"extract", extract},
      {"assign",
       [](Call& c) { assign(c, "assign(C, M, accum, A, I, J, desc)", GrB_Matrix_assign, GrB_Matrix_assign_Scalar); }},
      {"subassign",
       [](Call& c) {
         assign(c, "subassign(C, M, accum, A, I, J, desc)", GxB_Matrix_subassign, GxB_Matrix_subassign_Scalar);
       }},
      {"build", build},
      {"extracttuples", extract_tuples},
      {"descriptorinfo", describe_options},
  };
}

}  // namespace gateway
