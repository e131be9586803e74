#include "operator_names.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "text.hpp"

namespace gateway {
namespace {

using std::string;

// In the order of Family. Each item is a stem, the usual name, and then any other names.
constexpr std::array kTables = {
    "IDENTITY identity + uplus,ONE 1 one,AINV - ainv negate uminus,MINV minv,ABS abs,LNOT ~ lnot not !,"
    "BNOT bitcmp bnot bitnot,SQRT sqrt,CBRT cbrt,EXP exp,EXP2 pow2 exp2,EXPM1 expm1,LOG log,LOG2 log2,LOG10 log10,"
    "LOG1P log1p,SIN sin,COS cos,TAN tan,ASIN asin,ACOS acos,ATAN atan,SINH sinh,COSH cosh,TANH tanh,ASINH asinh,"
    "ACOSH acosh,ATANH atanh,SIGNUM sign signum,CEIL ceil,FLOOR floor,ROUND round,TRUNC fix trunc,ERF erf,ERFC erfc,"
    "LGAMMA gammaln lgamma,TGAMMA gamma tgamma,FREXPX frexpx,FREXPE frexpe,CONJ conj,CREAL real creal,"
    "CIMAG imag cimag,CARG angle carg arg,ISINF isinf,ISNAN isnan,ISFINITE isfinite,"
    "POSITIONI i0 positioni0,POSITIONI1 i1 i positioni1 positioni,"
    "POSITIONJ j0 positionj0,POSITIONJ1 j1 j positionj1 positionj",

    "FIRST 1st first,SECOND 2nd second,PAIR pair oneb,ANY any,MIN min,MAX max,PLUS + plus,MINUS - minus,RMINUS rminus,"
    "TIMES * times,DIV / div rdivide,RDIV \\ rdiv ldivide,POW pow ^ power,"
    "ISEQ iseq,ISNE isne,ISGT isgt,ISLT islt,ISGE isge,ISLE isle,EQ == eq,NE ~= ne !=,GT > gt,LT < lt,GE >= ge,LE <= "
    "le,"
    "LOR | lor || or,LAND & land && and,LXOR xor lxor,LXNOR xnor lxnor,ATAN2 atan2,HYPOT hypot,FMOD fmod,"
    "REMAINDER remainder,COPYSIGN copysign,CMPLX cmplx complex,LDEXP pow2 ldexp,BOR bitor bor,BAND bitand band,"
    "BXOR bitxor bxor,BXNOR bitxnor bxnor,BGET bitget bget,BSET bitset bset,BCLR bitclr bclr,BSHIFT bitshift bshift,"
    "FIRSTI firsti0 1sti0,FIRSTI1 firsti1 1sti1 firsti 1sti,FIRSTJ firstj0 1stj0,FIRSTJ1 firstj1 1stj1 firstj 1stj,"
    "SECONDI secondi0 2ndi0,SECONDI1 secondi1 2ndi1 secondi 2ndi,"
    "SECONDJ secondj0 2ndj0,SECONDJ1 secondj1 2ndj1 secondj 2ndj",

    "TRIL tril,TRIU triu,DIAG diag,OFFDIAG offdiag,DIAGINDEX diagindex,ROWINDEX rowindex,ROWLE rowle,ROWGT rowgt,"
    "COLINDEX colindex,COLLE colle,COLGT colgt",

    "VALUENE nonzero ~=0 !=0 nezero,VALUEEQ zero eqzero ==0,VALUEGT positive gtzero >0,VALUEGE nonnegative gezero >=0,"
    "VALUELT negative ltzero <0,VALUELE nonpositive lezero <=0",

    "VALUENE ~= valuene != ne nethunk,VALUEEQ == valueeq eq eqthunk,VALUEGT > valuegt gt gtthunk,"
    "VALUEGE >= valuege ge gethunk,VALUELT < valuelt lt ltthunk,VALUELE <= valuele le lethunk,"
    "TRIL tril,TRIU triu,DIAG diag,OFFDIAG offdiag,ROWINDEX rowne,ROWLE rowle,ROWGT rowgt,"
    "COLINDEX colne,COLLE colle,COLGT colgt",
};

using Stems = std::array<std::unordered_map<string, string>, kTables.size()>;

const Stems& stems() {
  static const Stems& tables = *[] {
    auto* result = new Stems;
    for (size_t family = 0; family < kTables.size(); family++) {
      for (const string& item : split(kTables[family], ',')) {
        const std::vector<string> words = split(item, ' ');
        for (size_t k = 1; k < words.size(); k++) (*result)[family][words[k]] = words[0];
      }
    }
    return result;
  }();
  return tables;
}

}  // namespace

const string& stem_of(Family family, const string& name) {
  static const string& none = *new string;
  const auto& table = stems()[static_cast<size_t>(family)];
  const auto found = table.find(lower_case(name));
  return found == table.end() ? none : found->second;
}

bool is_reserved_name(const string& name) {
  // Scripts define operators under these names, and their definitions come first.
  const std::vector<string> allowed = split(
      "uplus uminus arg positioni positionj rdivide ldivide power firsti firstj secondi secondj diagindex rowindex "
      "colindex nezero nethunk eqthunk gtthunk gethunk ltthunk lethunk",
      ' ');
  const string wanted = lower_case(name);
  return std::find(allowed.begin(), allowed.end(), wanted) == allowed.end() &&
         std::any_of(stems().begin(), stems().end(), [&](const auto& table) { return table.contains(wanted); });
}

std::vector<string> usual_names(Family family) {
  std::vector<string> names;
  for (const string& item : split(kTables[static_cast<size_t>(family)], ',')) names.push_back(split(item, ' ')[1]);
  return names;
}

}  // namespace gateway
