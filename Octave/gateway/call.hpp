// One call of the gateway, GrB_mex(command, ...), and the tables that the files in commands/ provide.
#pragma once

#include "convert.hpp"

namespace gateway {

struct Call {
  std::span<const Value> inputs;
  int wanted = 0;            // the host's nargout
  bool for_handles = false;  // the command was given as "GhB.name", so its results are GhB objects
  bool is_declined = false;
  std::vector<Value> outputs;

  bool has(size_t k) const { return k < inputs.size(); }
  const Value& at(size_t k) const {
    if (!has(k)) fail("too few arguments");
    return inputs[k];
  }
  void allow_at_most(size_t count) const {
    if (has(count)) fail("too many arguments");
  }
  Object& object(size_t k) const { return to_object(at(k)); }
  const Matrix& matrix(size_t k) const { return to_matrix(at(k)); }
  const string& text(size_t k) const { return to_text(at(k)); }

  void give(Value value) { outputs.push_back(std::move(value)); }
  void give(Object result) { give(object_value(std::move(result))); }
  void give(Matrix A) { give(Object(std::move(A))); }
  // Leaves this call to the host's own functions: see +weft/declined.m.
  void decline() { is_declined = true; }
};

struct Command {
  const char* name;
  void (*run)(Call& call);
};
using Commands = std::vector<Command>;

Commands arithmetic_commands();
Commands extreme_commands();
Commands handle_commands();
Commands indexing_commands();
Commands norm_commands();
Commands object_commands();
Commands operation_commands();
Commands operator_commands();
Commands query_commands();
Commands rearranging_commands();
Commands reduction_commands();
Commands setting_commands();
Commands solve_commands();
Commands tuple_commands();

// Does nothing if it is running.
void start_engine();

}  // namespace gateway
