/* Types for wide loads and stores, for the fill patterns and scans. Each `vectorN` type has N bytes,
   may be unaligned, and may alias any object. */
#ifndef DBGMALLOC_PORT_SIMD_H
#define DBGMALLOC_PORT_SIMD_H

#include "compiler.h"

#if COMPILER_GNU && defined DBGMALLOC_POSIX && defined __LP64__ &&                                 \
    (defined __SSE2__ || defined __ARM_NEON)
#define PORT_VECTORS 1
typedef u16 vector2 __attribute__((__aligned__(1), __may_alias__));
typedef unsigned long vector8 __attribute__((__aligned__(1), __may_alias__));
typedef unsigned long vector16 __attribute__((__vector_size__(16), __aligned__(1), __may_alias__));
typedef unsigned long vector32 __attribute__((__vector_size__(32), __aligned__(1), __may_alias__));
#else
#define PORT_VECTORS 0
#endif

/* A function marked WIDE_VECTORS uses AVX2, and may run only if HAS_WIDE_VECTORS(). Unless inlined,
   the function must end with LEAVE_WIDE_VECTORS(), or the program's SSE code pays a transition
   penalty. GCC inserts that instruction itself only from -O2 on. */
#if PORT_VECTORS && defined __x86_64__
#define PORT_CPU_FEATURES 1

/* Zero until port_start(). __builtin_cpu_supports() would require the compiler's runtime library. */
struct cpu_features {
    u8 has_avx2;
};
INTERNAL_DATA struct cpu_features cpu_features;

#define WIDE_VECTORS __attribute__((__target__("avx2")))
#define HAS_WIDE_VECTORS() cpu_features.has_avx2
#define LEAVE_WIDE_VECTORS() __builtin_ia32_vzeroupper()
#else
#define WIDE_VECTORS
#define HAS_WIDE_VECTORS() 0
#define LEAVE_WIDE_VECTORS() ((void)0)
#endif

/* Available on every target. */
typedef u32 vector4 ATTRIBUTE((__aligned__(1), __may_alias__));

/* An aligned 32-bit word that may alias any object. */
typedef u32 aliasing_u32 ATTRIBUTE((__may_alias__));

#endif
