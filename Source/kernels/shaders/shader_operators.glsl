/* The built-in operators that a shader can evaluate, by the names that `weft jit explain` gives them. Each is an
 * expression of x and y, and of their places, which is then converted to weft_z. algebra/operator_table.hpp has what
 * they must equal. To add one, define it here: the host looks for its name. */

#define OP_identity x
#define OP_first x
#define OP_second y
#define OP_any y
#define OP_one 1
#define OP_pair 1

#define OP_plus x + y
#define OP_minus x - y
#define OP_rminus y - x
#define OP_times x * y
#define OP_div quotient(x, y)
#define OP_rdiv quotient(y, x)
#define OP_minv quotient(weft_z(1), x)
#define OP_ainv -x
#define OP_abs magnitude(x)
#define OP_min y != y || x < y ? x : y
#define OP_max y != y || x > y ? x : y

#define OP_eq x == y
#define OP_ne x != y
#define OP_lt x < y
#define OP_gt x > y
#define OP_le x <= y
#define OP_ge x >= y
#define OP_iseq OP_eq
#define OP_isne OP_ne
#define OP_islt OP_lt
#define OP_isgt OP_gt
#define OP_isle OP_le
#define OP_isge OP_ge
#define OP_valueeq OP_eq
#define OP_valuene OP_ne
#define OP_valuelt OP_lt
#define OP_valuegt OP_gt
#define OP_valuele OP_le
#define OP_valuege OP_ge

#define OP_not !bool(x)
#define OP_or bool(x) || bool(y)
#define OP_and bool(x) && bool(y)
#define OP_xor bool(x) != bool(y)
#define OP_bnot ~x
#define OP_bitor x | y
#define OP_bitand x & y
#define OP_bitxor x ^ y
#define OP_bitxnor ~(x ^ y)

#define OP_sqrt sqrt(x)
#define OP_floor with_sign_of(floor(x), x)
#define OP_ceil with_sign_of(ceil(x), x)
#define OP_trunc with_sign_of(trunc(x), x)
#define OP_isnan isnan(x)
#define OP_isinf isinf(x)
#define OP_isfinite !isnan(x) && !isinf(x)

#define OP_positioni ix
#define OP_positioni1 ix + 1u
#define OP_positionj jx
#define OP_positionj1 jx + 1u
#define OP_firsti ix
#define OP_firsti1 ix + 1u
#define OP_firstj jx
#define OP_firstj1 jx + 1u
#define OP_secondi iy
#define OP_secondi1 iy + 1u
#define OP_secondj jy
#define OP_secondj1 jy + 1u
#define OP_rowindex weft_z(ix) + y
#define OP_colindex weft_z(jx) + y
#define OP_diagindex weft_z(jx) - weft_z(ix) - y

#define MOST_int 0x7fffffff
#define MOST_uint 0xffffffffu
#define MOST_int64_t 0x7fffffffffffffffL
#define MOST_uint64_t 0xffffffffffffffffUL
/* The complement of a type's largest value is its least. */
#define SATURATED(type, real, x) \
  (isnan(x) ? type(0) : x <= real(~MOST_##type) ? ~MOST_##type : x >= real(MOST_##type) ? MOST_##type : type(x))

/* An integer divided by 0 saturates, and division by -1 is negation, which wraps. */
#define SIGNED(type)                                                                  \
  type magnitude(type x) { return x < type(0) ? -x : x; }                             \
  type quotient(type x, type y) {                                                     \
    if (y == type(0)) return x > type(0) ? MOST_##type : x < type(0) ? ~MOST_##type : x; \
    return y == type(-1) ? -x : x / y;                                                \
  }
#define UNSIGNED(type)                 \
  type magnitude(type x) { return x; } \
  type quotient(type x, type y) { return y != type(0) ? x / y : x != type(0) ? MOST_##type : x; }

float magnitude(float x) { return abs(x); }
double magnitude(double x) { return abs(x); }
double quotient(double x, double y) {
  precise double z = x / y;
  return z;
}
/* A driver may be several units off in dividing floats. */
float quotient(float x, float y) { return float(quotient(double(x), double(y))); }

/* A driver's rounding may lose the sign of a zero. */
const uint sign_bit = 0x80000000u;
float with_sign_of(float z, float x) { return uintBitsToFloat(floatBitsToUint(z) | floatBitsToUint(x) & sign_bit); }
double with_sign_of(double z, double x) {
  return packDouble2x32(unpackDouble2x32(z) | uvec2(0u, unpackDouble2x32(x).y & sign_bit));
}

SIGNED(int)
UNSIGNED(uint)
int int_of_bits(uvec2 bits) { return int(bits.x); }
uint uint_of_bits(uvec2 bits) { return bits.x; }
float float_of_bits(uvec2 bits) { return uintBitsToFloat(bits.x); }
double double_of_bits(uvec2 bits) { return packDouble2x32(bits); }

#ifdef GL_ARB_gpu_shader_int64
SIGNED(int64_t)
UNSIGNED(uint64_t)
int64_t int64_t_of_bits(uvec2 bits) { return int64_t(packUint2x32(bits)); }
uint64_t uint64_t_of_bits(uvec2 bits) { return packUint2x32(bits); }
#endif
