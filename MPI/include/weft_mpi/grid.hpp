// Part of weft_mpi.hpp: grids, errors that all ranks share, and the space of distributed objects.
#pragma once

#include <weft.hpp>

#include "../weft_mpi.h"

namespace weft {
inline namespace v1 {
namespace mpi {

// Every rank throws it at once, with the same text.
class SharedError : public Error {
 public:
  explicit SharedError(GrB_Info code) : Error(code, Weft_MPI_last_error()) {}
};

// Throws if a call to the C API has failed.
inline GrB_Info check(GrB_Info info) {
  if (info < GrB_SUCCESS) throw SharedError(info);
  return info;
}

// Copies stand for the same grid.
class Grid {
 public:
  explicit Grid(MPI_Comm communicator = MPI_COMM_WORLD, const Weft_MPI_Options& options = {})
      : handle_(detail::make(Weft_MPI_Grid_free, [&](Weft_MPI_Grid* made) {
          return mpi::check(Weft_MPI_Grid_new(made, communicator, &options));
        })) {}

  // These four are local.
  Weft_MPI_Grid handle() const { return handle_.get(); }
  Weft_MPI_GridInfo info() const {
    Weft_MPI_GridInfo facts = {};
    mpi::check(Weft_MPI_Grid_info(&facts, handle()));
    return facts;
  }
  int rank() const { return info().rank; }
  int size() const { return info().rows * info().columns; }

  // Runs body(). If that throws on any rank, every rank throws a SharedError, and none is left waiting in a call.
  template <class Body>
  void together(const Body& body) const {
    GrB_Info agreed = GrB_SUCCESS;
    try {
      body();
      agreed = Weft_MPI_agree(handle(), GrB_SUCCESS, nullptr);
    } catch (const SharedError& error) {
      if (info().shares_last_error) throw;
      agreed = Weft_MPI_agree(handle(), error.code(), error.what());  // it came from another grid
    } catch (const Error& error) {
      agreed = Weft_MPI_agree(handle(), error.code(), error.what());
    } catch (const std::bad_alloc&) {
      agreed = Weft_MPI_agree(handle(), GrB_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception& error) {
      agreed = Weft_MPI_agree(handle(), GrB_PANIC, error.what());
    } catch (...) {
      agreed = Weft_MPI_agree(handle(), GrB_PANIC, "an exception that is no std::exception");
    }
    mpi::check(agreed);
  }

 private:
  detail::Shared<Weft_MPI_Grid> handle_;
};

template <class T>
class Matrix;
template <class T>
class Vector;

// As detail::OneProcess.
struct Space {
  using Handle = Weft_MPI_Matrix;
  template <class T>
  using Matrix = mpi::Matrix<T>;
  template <class T>
  using Vector = mpi::Vector<T>;
  using Home = std::optional<Grid>;

  static void check(GrB_Info info) { mpi::check(info); }
  static std::pair<Index, Index> shape(Handle a) {
    std::pair<Index, Index> sizes;
    check(Weft_MPI_shape(&sizes.first, &sizes.second, a));
    return sizes;
  }
  static Index rows(Handle a) { return shape(a).first; }
  static Index columns(Handle a) { return shape(a).second; }
  static Index entries(Handle a) {
    Index count = 0;
    check(Weft_MPI_nvals(&count, a));
    return count;
  }

  // What create(&handle, the type) makes.
  template <class T, class Create>
  static detail::Shared<Handle> make_by(const Create& create) {
    const auto type = detail::type_of<T>();
    return detail::make(
        Weft_MPI_free, [&](Handle* made) { return mpi::check(create(made, type.get())); }, type);
  }
  template <class T, int Rank>
  static detail::Shared<Handle> make(const Home& grid, Index height, Index width) {
    return make_by<T>([&](Handle* made, GrB_Type type) {
      return Rank == 2 ? Weft_MPI_Matrix_new(made, grid.value().handle(), type, height, width)
                       : Weft_MPI_Vector_new(made, grid.value().handle(), type, height);
    });
  }

  static constexpr auto apply = Weft_MPI_apply;
  static constexpr auto apply_first = Weft_MPI_apply_BinaryOp1st;
  static constexpr auto apply_second = Weft_MPI_apply_BinaryOp2nd;
  static constexpr auto apply_indexed = Weft_MPI_apply_IndexOp;
  static constexpr auto select = Weft_MPI_select;
  static constexpr auto ewise_add = Weft_MPI_eWiseAdd;
  static constexpr auto ewise_mult = Weft_MPI_eWiseMult;
  static constexpr auto ewise_union = Weft_MPI_eWiseUnion;
  static constexpr auto mxm = Weft_MPI_mxm;
  static constexpr auto mxv = Weft_MPI_mxv;
  static constexpr auto vxm = Weft_MPI_vxm;
  static constexpr auto reduce_rows = Weft_MPI_reduce_rows;
  static constexpr auto reduce = Weft_MPI_reduce;
  static constexpr auto assign = Weft_MPI_assign;
  static constexpr auto assign_scalar = Weft_MPI_assign_Scalar;
};

template <class T, int Rank>
using Expression = weft::ExpressionIn<T, Rank, Space>;

}  // namespace mpi
}  // namespace v1
}  // namespace weft
