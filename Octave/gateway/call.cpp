#include "call.hpp"

#include <stdexcept>
#include <unordered_map>

namespace gateway {
namespace {

constexpr std::string_view kHandlePrefix = "GhB.";

using CommandTable = std::unordered_map<string, void (*)(Call&)>;

CommandTable all_commands() {
  CommandTable table;
  for (const auto family :
       {arithmetic_commands, extreme_commands, handle_commands, indexing_commands, norm_commands, object_commands,
        operation_commands, operator_commands, query_commands, rearranging_commands, reduction_commands,
        setting_commands, solve_commands, tuple_commands}) {
    for (const Command& command : family()) table.emplace(command.name, command.run);
  }
  return table;
}

std::optional<std::vector<Value>> run_command(std::span<const Value> arguments, int wanted) {
  // Never destroyed, because the host may call after the destructors of statics have run.
  static const CommandTable& commands = *new CommandTable(all_commands());
  if (arguments.empty()) fail("GrB_mex is internal to the GrB class: see help GrB");
  const string& name = to_text(arguments[0]);
  const bool for_handles = name.starts_with(kHandlePrefix);
  const auto command = commands.find(for_handles ? name.substr(kHandlePrefix.size()) : name);
  if (command == commands.end()) fail("unknown command '" + name + "'");
  Call call{.inputs = arguments.subspan(1), .wanted = wanted, .for_handles = for_handles};
  command->second(call);
  if (call.is_declined) return std::nullopt;
  if (std::ssize(call.outputs) < wanted) fail("too many output arguments");
  // The host always has room for one result.
  if (std::ssize(call.outputs) > std::max(wanted, 1)) call.outputs.resize(std::max(wanted, 1));
  for (Value& result : call.outputs) result.is_handle |= for_handles && result.is(Value::Kind::object);
  return std::move(call.outputs);
}

}  // namespace

std::optional<std::vector<Value>> run(const std::vector<Value>& arguments, int wanted) try {
  start_engine();
  if (arguments.empty() || !arguments[0].is(Value::Kind::array)) return run_command(arguments, wanted);
  auto results = run_command(std::span(arguments).subspan(1), static_cast<int>(to_integer(arguments[0], "a count")));
  if (!results) return std::nullopt;
  const Shape shape = {1, results->size()};
  std::vector<Value> cell;
  cell.push_back(cell_value(std::move(*results), shape));
  return cell;
} catch (const std::bad_alloc&) {
  fail("out of memory");
} catch (const std::length_error&) {
  fail("out of memory");
}

}  // namespace gateway
