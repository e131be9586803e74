/* The kernel templates. X(name) is templates/name.c, whose generic build is the function weft_generic_name. */
#ifndef WEFT_KERNELS_FAMILIES_H
#define WEFT_KERNELS_FAMILIES_H

#define WEFT_FAMILIES(X) X(map)

#endif
