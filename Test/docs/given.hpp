// What the manual's C++ examples may use without declaring it.
#include <fstream>
#include <iostream>
#include <weft.hpp>

namespace given {

inline weft::Matrix<double> A, B, C, M;
inline weft::Vector<double> u, v, w;

}  // namespace given
