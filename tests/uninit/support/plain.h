/* Functions that are compiled without the flags of uninit mode, and without dbgmalloc.h. */
#ifndef PLAIN_H
#define PLAIN_H

#include <stddef.h>

struct padded {
    char tag;
    int count;
};

/* Copies `size` bytes. */
void plain_copy(void *destination, const void *source, size_t size);

/* Returns `callback(1, 2)` through a tail call. */
int plain_tail_call(struct padded unused, int (*callback)(int, int));

/* Calls `callback(1, 2)`, and returns 3. */
int plain_call(struct padded unused, void (*callback)(int, int));

/* Passes `callback` a local array of `size` bytes, at most 256, which all equal `value`. */
void plain_pass_local(int value, size_t size, void (*callback)(const unsigned char *, size_t));

#endif
