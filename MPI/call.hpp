// One collective call, and how its ranks stay in step when one of them fails.
//
// Every communication comes straight after an agreement: one small reduction in which each rank says whether it has
// failed. Nothing that can throw stands between the two. A rank that throws goes directly to an agreement of its own,
// which is met by whichever one the others reach next, and all then return its error. Objects change only after the
// last agreement, by steps that cannot fail.
//
// An agreement also compares a hash of the calls, so ranks that make different ones fail and do not hang.
#pragma once

#include "grid.hpp"

namespace weft::mpi {

using Object = Weft_MPI_Matrix_opaque;

// Thrown once all ranks know of a failure. Weft_MPI_last_error has its text.
struct Agreed {
  GrB_Info code;
};

class Call {
 public:
  // `on` is null if the call is local. Before there is a grid, the ranks agree over the user's communicator.
  Call(const char* function, Grid* on, MPI_Comm ranks = MPI_COMM_NULL);

  Grid& grid() const { return *grid_; }
  bool is_alone() const { return grid_->all.size == 1; }

  // What must be the same on every rank.
  void note(uint64_t value);
  void note_text(const char* text);  // which may be null
  // Checks an argument, and notes which object it is.
  Object& use(Object* handle, const char* name);

  void agree();
  // Agreements that also combine a number from each rank.
  uint64_t largest(uint64_t value);
  uint64_t sum(uint64_t value);
  uint64_t sum_before(uint64_t value);  // over the lower ranks
  // The last step of a call that writes to an object.
  void commit(Object& output, Block block);

  // Tells the other ranks of the exception that is being handled, unless it came from them.
  GrB_Info share_exception() noexcept;
  GrB_Info share(GrB_Info code, const char* message) noexcept;

 private:
  GrB_Info compare(GrB_Info own, uint64_t& most) noexcept;

  const char* function_;
  Grid* grid_;
  MPI_Comm ranks_;
  uint64_t signature_ = 0;
};

// Whether this thread's last failure was agreed on that grid.
bool shares_last_error(const Grid& grid);

// The last step of a call that makes an object.
void publish(Call& call, Weft_MPI_Matrix* handle, const std::shared_ptr<Grid>& grid, Part part);

// The grid of the first object that is not null. If all are, that of this process, provided that it has just one.
Grid* grid_of(std::initializer_list<const Object*> objects) noexcept;
Grid* grid_of(Weft_MPI_Grid handle) noexcept;
void list_grid(const std::shared_ptr<Grid>& grid);

// The body of a collective call must end with an agreement, and then do nothing that can throw.
template <class Body>
GrB_Info run(Call call, const Body& body) noexcept {
  try {
    body(call);
    return GrB_SUCCESS;
  } catch (...) {
    return call.share_exception();
  }
}

template <class Body>
GrB_Info collective(const char* function, std::initializer_list<const Object*> objects, const Body& body) noexcept {
  return run({function, grid_of(objects)}, body);
}

template <class Body>
GrB_Info local(const char* function, const Body& body) noexcept {
  return run({function, nullptr}, [&](Call&) { body(); });
}

}  // namespace weft::mpi
