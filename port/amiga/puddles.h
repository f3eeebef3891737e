/* A puddle is memory from AllocVec that is subdivided with Allocate and Deallocate. These functions
   require LOCK_WORLD. */
#ifndef DBGMALLOC_AMIGA_PUDDLES_H
#define DBGMALLOC_AMIGA_PUDDLES_H

#include "system.h"

/* The number of MEM_BLOCKSIZE units that an allocation of `size` bytes occupies. */
#define PUDDLE_UNIT_COUNT(size) ((size) ? ((size) + MEM_BLOCKSIZE - 1) / MEM_BLOCKSIZE : 1)

#define PUDDLE_BUCKET_COUNT 64

struct puddle;

/* A set starts zeroed, except for `is_for_metadata`. */
struct puddle_set {
    int is_for_metadata;    /* allocated at the top of memory, away from the program's overflows */
    struct puddle *current; /* the next puddle to allocate from, in a circular list of all */
    struct puddle *buckets[PUDDLE_BUCKET_COUNT]; /* hashed by start address */
};

/* Returns `size` bytes aligned to MEM_BLOCKSIZE, or NULL. A large request gets its own puddle. */
INTERNAL void *puddle_set_allocate(struct puddle_set *set, size_t size);

/* Frees the allocation of `size` bytes at `start`. Returns 0 if `start` is not from `set`. */
INTERNAL int puddle_set_free(struct puddle_set *set, void *start, size_t size);

/* Returns whether a puddle of `set` contains `address`. Takes linear time. */
INTERNAL int puddle_set_contains(const struct puddle_set *set, const void *address);

/* Frees the one empty puddle that `set` may have cached. */
INTERNAL void puddle_set_trim(struct puddle_set *set);

/* Frees every puddle of `set`, empty or not. */
INTERNAL void puddle_set_destroy(struct puddle_set *set);

#endif
