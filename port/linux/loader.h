/* loader.c: what the dynamic loader knows about the loaded modules. No function takes a lock. */
#ifndef DBGMALLOC_PORT_LOADER_H
#define DBGMALLOC_PORT_LOADER_H

#include "linux.h"

/* glibc's <link.h> uses __int128_t, which tcc lacks, in structures that the port does not use. */
#if defined __TINYC__ && !defined __int128_t
#define __int128_t long double
#endif

#include <link.h>

/* FUTEX_WAKE_OP_PRIVATE, and its operation FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_EQ, 0). */
#define KERNEL_FUTEX_WAKE_OP 133
#define KERNEL_FUTEX_ADD_ZERO 0x10000000L

struct loaded_image {
    const ElfW(Phdr) * segments;
    size_t segment_count;
    uptr load_bias;
    const char *name; /* "" for the executable */
};

INTERNAL void loader_get_executable(struct loaded_image *image);

/* Returns the executable's name if the command was `ld.so PROGRAM`, or else NULL. In the first case,
   /proc/self/exe is the loader. */
INTERNAL const char *loader_get_program_argument(void);

/* Describes the only library that can contain `address`, or returns 0. The caller checks the
   library's bounds. */
INTERNAL int loader_find_library(uptr address, struct loaded_image *image);

/* Returns whether `image` is the dynamic loader. */
INTERNAL int loader_is_own_image(const struct loaded_image *image);

/* Returns 1 only if the library `image` can never be unloaded. */
INTERNAL int loader_is_permanent_library(const struct loaded_image *image);

#endif
