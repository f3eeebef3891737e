/* Feature macros take effect even after `-include dbgmalloc.h`. */
#ifdef DBGMALLOC_H
#define HEADER_IS_FORCED
#endif
#define _GNU_SOURCE
#define _FILE_OFFSET_BITS 64
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../report_capture.h"

static void test_64_bit_offsets(FILE *file)
{
    off_t offset = (off_t)5 << 30;
    char byte = 0;

    REQUIRE(sizeof offset == 8);
    REQUIRE(pwrite(fileno(file), "x", 1, offset) == 1 &&
            lseek(fileno(file), 0, SEEK_END) == offset + 1);
    REQUIRE(pread(fileno(file), &byte, 1, offset) == 1 && byte == 'x');
}

int main(void)
{
    FILE *file = tmpfile();
    size_t size = 2;
    char *line = malloc(size);

    fputs("a line longer than two\n", file);
    rewind(file);
    REQUIRE(getline(&line, &size, file) == 23 && !*strchrnul(line, 'z') && O_DIRECT);
    REQUIRE_CHECKED_BLOCK(line);
    free(line);
    test_64_bit_offsets(file);
#ifdef HEADER_IS_FORCED
    start_capturing_errors();
    REQUIRE(pread(fileno(file), make_opaque(line), 1, 0) < 2 &&
            report_contains(0, "use-after-free"));
#endif
    return fclose(file);
}
