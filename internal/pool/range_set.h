/* Sets of disjoint address ranges. A look-up takes constant time with PORT_PAGED, and logarithmic
   time without. These functions require LOCK_POOLS, unless a contract says otherwise. */
#ifndef DBGMALLOC_RANGE_SET_H
#define DBGMALLOC_RANGE_SET_H

#include "../base/base.h"

/* The first member of each object in a set. */
struct address_range {
    struct address_node node;
    size_t length; /* a range of length 0 still occupies its first address */
};

#define OCCUPIED_SIZE(length) MAX_OF(length, 1)
#define RANGE_LAST_ADDRESS(range) ((uptr)(range)->node.start + (OCCUPIED_SIZE((range)->length) - 1))

/* A set starts zeroed. */
struct range_set {
    struct address_node *root;
};

/* Inserts `range`, which overlaps no range of `set`. Returns 0 if out of memory. */
INTERNAL DBG_HOT int range_set_insert(struct range_set *set, struct address_range *range);

/* Removes `range`, which is in `set`. */
INTERNAL DBG_HOT void range_set_remove(struct range_set *set, const struct address_range *range);

/* Returns the lowest range that overlaps [first, last], or NULL. */
INTERNAL DBG_HOT struct address_range *range_set_find_first(const struct range_set *set, uptr first,
                                                            uptr last);

/* Returns the lowest range that overlaps (previous, last], or NULL. */
DBG_INLINE struct address_range *range_set_find_next(const struct range_set *set, uptr previous,
                                                     uptr last);

/* Returns the range that contains `address`, or NULL. Needs no lock if removed ranges stay
   readable. The result is then valid only if range_set_get_version() returns the same even value
   before and after the call. */
DBG_INLINE struct address_range *range_set_find(const struct range_set *set, const void *address);

/* Returns a counter that is incremented before and after each change to any set. Takes no lock. */
DBG_INLINE unsigned range_set_get_version(void);

/* Returns 0 only if no range of any set overlaps the `size` bytes at `start`. Takes no lock. */
DBG_INLINE int range_set_may_overlap(const void *start, size_t size);

#endif
