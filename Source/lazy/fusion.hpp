// One pass that computes a node and all that it waits for, a cache-sized piece at a time.
//
// A step that only the chain can see is never stored. One that is still visible elsewhere stays deferred too, unless it
// is costly, or an earlier pass needed it already, or storing it lets go of an array: then it takes that array over.
#pragma once

#include "compute/backup.hpp"
#include "compute/stream.hpp"
#include "kernels/arguments.h"
#include "lazy/node.hpp"

namespace weft::lazy {

class Fusion {
 public:
  enum class Use { store, sum, select };

  // Locks the nodes, and finds the kernel.
  Fusion(const NodePtr& root, Use use);

  // If it is, call the one of the next three that `use` named. Otherwise call fall_back.
  bool ready() const { return ready_; }
  void store();
  Value sum(const Monoid& add);
  Matrix select(Binding f, Scalar scalar);
  // Lets go of the nodes for `run` to compute them one by one, and counts the time towards compiling the kernel.
  void fall_back(FunctionRef<void()> run);

 private:
  struct Member {
    NodePtr node;
    std::unique_lock<ObjectMutex> lock;  // held if it is not computed
    int inner_uses = 0;                  // by other members
    bool visible = false;                // something outside holds it
    bool needed_later = false;           // by a member that stays deferred
    bool stored = false;
    int step = -1;
  };

  struct Interleaved {
    std::unique_ptr<PullKernel> kernel;
    char* sums;
    const Matrix* start;  // the one value that they start from, if they are not ready as they are
  };

  Member& member(const NodePtr& node);
  void collect(const NodePtr& root);
  bool is_spare(const Member& array) const;
  bool holds_spare(const Member& step, const Type* type);
  void choose_stores();
  int add_step(const Member& member);
  void start_kernel();
  void allocate();
  std::vector<Backup> back_up(const Monoid* add) const;
  std::string calls(const char* last) const;
  void fill(int64_t first, int64_t last, void* values) const;
  void finish() noexcept;

  const Use use_;
  Matrix shape_;                 // of the result, with its array if it is stored
  std::vector<Member> members_;  // newest first
  jit::Chain chain_;
  std::vector<Buffer> outputs_;      // for each step, if it is stored
  std::vector<Matrix> overwritten_;  // those of them that were operands
  std::vector<chain_step> arguments_;
  std::optional<Launch> launch_;
  std::vector<Interleaved> products_;
  int64_t work_ = 0;
  bool ready_ = false;
};

}  // namespace weft::lazy
