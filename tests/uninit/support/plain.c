#include "plain.h"

#include <string.h>

void plain_copy(void *destination, const void *source, size_t size)
{
    memcpy(destination, source, size);
}

int plain_tail_call(struct padded unused, int (*callback)(int, int))
{
    (void)unused;
    return callback(1, 2);
}

int plain_call(struct padded unused, void (*callback)(int, int))
{
    (void)unused;
    callback(1, 2);
    return 3;
}

void plain_pass_local(int value, size_t size, void (*callback)(const unsigned char *, size_t))
{
    unsigned char local[256];

    memset(local, value, sizeof local);
    callback(local, size);
}
