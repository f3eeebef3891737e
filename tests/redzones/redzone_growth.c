/*
 * The right redzone grows with the block, in AddressSanitizer's steps. A write to its last byte is
 * an overflow of that block, although blocks of the same size lie on both sides.
 *
 * @needs posix
 * @options on_error=continue,quarantine=64k
 * @case 1
 * @expect *: error: 4 bytes written 64 bytes past the end of an 896-byte block [dbgmalloc:heap-overflow]
 * @status 1
 * @case 2
 * @status 1
 */
#include <stdlib.h>
#include <string.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

struct record {
    int id;
    char name[60];
    int score;
    char note[60];
};

static char report[8192];

static void store_report(const char *text, size_t length, void *context)
{
    (void)context;
    REQUIRE(length < sizeof report);
    memcpy(report, text, length + 1);
}

static void write_last_redzone_byte(size_t size, size_t redzone)
{
    char *blocks[3];

    for (int i = 0; i < 3; i++)
        blocks[i] = malloc(size);
    blocks[1][size + redzone - 1] = 0;
    REQUIRE(dbgmalloc_check() == 1);
    REQUIRE(strstr(report, "[dbgmalloc:heap-overflow]"));
    for (int i = 0; i < 3; i++)
        free(blocks[i]);
}

int main(void)
{
    static const size_t max_sizes[] = {48, 96, 448, 3968, 16128, 32256, 64512, 300000};
    struct record *table = calloc(7, sizeof *table);

    table[FAULTY == 1 ? 7 : 6].score = 7;
    free(table);
    if (FAULTY != 2)
        return 0;
    dbgmalloc_set_output(store_report, NULL);
    for (size_t size = 1, step = 0; step < 8; size += size < 600 ? 1 : 499) {
        write_last_redzone_byte(size < max_sizes[step] ? size : max_sizes[step], 16U << step);
        if (size >= max_sizes[step] && ++step < 8)
            write_last_redzone_byte(max_sizes[step - 1] + 1, 16U << step);
    }
    return 0;
}
