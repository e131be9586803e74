// The calls that send each entry to a rank of its own.
#include <algorithm>

#include "operation.hpp"

namespace weft::mpi {
namespace {

Tuples checked_tuples(const Part& c, const Index* rows, const Index* columns, const void* values, Index count) {
  Tuples tuples{.type = type_of(c.block)};
  if (count == 0) return tuples;
  if (count > GxB_INDEX_MAX) fail(GrB_INVALID_VALUE, "{} tuples are too many", count);
  tuples.rows.assign(&required(rows, "rows"), rows + count);
  tuples.columns.resize(count);
  if (!c.shape.is_vector) std::copy_n(&required(columns, "columns"), count, tuples.columns.begin());
  const char* bytes = &required(static_cast<const char*>(values), "values");
  tuples.values.assign(bytes, bytes + count * size_of(tuples.type));
  for (size_t k = 0; k < count; k++) {
    if (rows[k] < c.shape.rows && tuples.columns[k] < c.shape.columns) continue;
    fail(GrB_INDEX_OUT_OF_BOUNDS, "tuple {} is at ({}, {}), outside {}", k, rows[k], tuples.columns[k], c.shape.text());
  }
  return tuples;
}

// The positions of `indices` that have an entry, as rows, and the index in each, as columns.
Tuples requests_of(const Block& indices, Index limit) {
  const uint64_t code = code_of(type_of(indices));
  if (code < GrB_INT8_CODE || code > GrB_UINT64_CODE)
    fail(GrB_DOMAIN_MISMATCH, "the indices must have an integer type");
  Index count = entries_of(indices);
  Tuples requests = pattern_of_column(std::vector<Index>(count));
  check(GrB_Matrix_extractTuples_UINT64(requests.rows.data(), nullptr, requests.columns.data(), &count, indices.get()));
  for (const Index index : requests.columns) {
    if (index >= limit)
      fail(GrB_INDEX_OUT_OF_BOUNDS, "index {} is outside a vector of {}", static_cast<int64_t>(index), limit);
  }
  return requests;
}

// A vector of u's whole size, with its entries at these indices. Each is asked for once, since many may be alike, as
// the roots of a forest are.
Block fetch(Call& call, const Part& u, std::vector<Index> indices) {
  const Cut cut = call.grid().cut(u.shape.rows);
  std::ranges::sort(indices);
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  const size_t count = indices.size();
  std::vector<int> owners(count);
  for (size_t k = 0; k < count; k++) owners[k] = cut.place_of(indices[k]).piece;
  const auto [asked, counts] = deliver(call, pattern_of_column(std::move(indices)), owners);
  std::vector<int> askers;
  for (size_t rank = 0; rank < counts.size(); rank++) askers.insert(askers.end(), counts[rank], static_cast<int>(rank));

  std::vector<Index> offsets(asked.count());
  for (size_t k = 0; k < offsets.size(); k++) offsets[k] = cut.place_of(asked.rows[k]).offset;
  Tuples answers = tuples_of(extracted(u.block, std::move(offsets), all));
  owners.resize(answers.count());
  for (size_t k = 0; k < owners.size(); k++) {
    owners[k] = askers[answers.rows[k]];
    answers.rows[k] = asked.rows[answers.rows[k]];
  }
  return build(deliver(call, answers, owners).tuples, u.shape.rows, 1);
}

Block look_up(Call& call, const Part& u, const Part& indices) {
  Tuples requests = requests_of(indices.block, u.shape.rows);
  const Block fetched = call.is_alone() ? u.block : fetch(call, u, requests.columns);
  Block found = extracted(fetched, std::move(requests.columns), all);
  if (requests.count() == rows_of(indices.block)) return found;
  Tuples answers = tuples_of(found);
  for (Index& row : answers.rows) row = requests.rows[row];
  return build(answers, rows_of(indices.block), 1);
}

Block gather(Call& call, const Part& a, int rank) {
  const Team& team = call.grid().all;
  if (rank < Weft_MPI_EVERY_RANK || rank >= team.size)
    fail(GrB_INVALID_VALUE, "there is no rank {} among {}", rank, team.size);
  if (call.is_alone()) return copy_of(a.block);
  const Tuples own = global_tuples(call.grid(), a);
  const int root = std::max(rank, 0);
  const Block whole = build(deliver(call, own, std::vector(own.count(), root)).tuples, a.shape.rows, a.shape.columns);
  if (rank == Weft_MPI_EVERY_RANK) return gather_all(call, team, whole)[root];
  return team.rank == root ? whole : nullptr;
}

}  // namespace
}  // namespace weft::mpi

using namespace weft;
using namespace weft::mpi;

GrB_Info Weft_MPI_build(Weft_MPI_Matrix C, const GrB_Index* rows, const GrB_Index* columns, const void* values,
                        GrB_Index count, GrB_BinaryOp dup) {
  return collective(__func__, {C}, [&](Call& call) {
    Object& c = call.use(C, "C");
    if (entries_of(c.block) > 0) fail(GrB_OUTPUT_NOT_EMPTY, "C already has entries");
    Tuples own = sent_to_owners(call, c.shape, checked_tuples(c, rows, columns, values, count));
    call.commit(c, build_block(axes_of(call.grid(), c.shape), std::move(own), dup));
  });
}

GrB_Info Weft_MPI_local_tuples(GrB_Index* rows, GrB_Index* columns, void* values, GrB_Index* count, Weft_MPI_Matrix A) {
  return local(__func__, [&] {
    const Object& a = required(A, "A");
    if (required(count, "count") < entries_of(a.block)) {
      fail(GrB_INSUFFICIENT_SPACE, "this rank has {} entries, and the arrays have room for {}", entries_of(a.block),
           *count);
    }
    const Tuples tuples = global_tuples(*a.grid, a);
    if (rows) std::ranges::copy(tuples.rows, rows);
    if (columns) std::ranges::copy(tuples.columns, columns);
    if (values) std::ranges::copy(tuples.values, static_cast<char*>(values));
    *count = tuples.count();
  });
}

GrB_Info Weft_MPI_gather(GrB_Matrix* whole, Weft_MPI_Matrix A, int rank) {
  return collective(__func__, {A}, [&](Call& call) {
    required(whole, "whole") = nullptr;
    call.note(rank);
    const Block gathered = gather(call, call.use(A, "A"), rank);
    // A block cannot give up its handle, but a copy costs nothing.
    GrB_Matrix copy = nullptr;
    if (gathered) check(GrB_Matrix_dup(&copy, gathered.get()));
    std::unique_ptr<GrB_Matrix, GrB_Info (*)(GrB_Matrix*)> owner(&copy, GrB_Matrix_free);
    call.agree();
    *whole = *owner.release();
  });
}

GrB_Info Weft_MPI_extract(Weft_MPI_Vector w, Weft_MPI_Vector mask, GrB_BinaryOp accum, Weft_MPI_Vector u,
                          Weft_MPI_Vector indices, GrB_Descriptor desc) {
  return operation(__func__, {w, mask, accum, desc}, {u, indices}, [&](Operation& own) {
    const Part &values = own.call.use(u, "u"), &list = own.call.use(indices, "indices");
    if (!values.shape.is_vector || !list.shape.is_vector)
      fail(GrB_DIMENSION_MISMATCH, "u and the indices must be vectors");
    own.require_shape(list.shape);
    own.write(look_up(own.call, values, list));
  });
}
