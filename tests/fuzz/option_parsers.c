/*
 * A libFuzzer target. The first input byte selects the option parser or the suppression parser. For
 * any input, the parser must print only lines without control characters, and must print a message
 * if it rejects the input.
 */
#include "../../port/compiler.h"

#include <assert.h>
#include <fcntl.h>
#include <stdlib.h>

/* The library normally disables sanitizer instrumentation; this target needs it. open() always
   fails, so that no input can open a file. */
#undef NO_SANITIZE
#define NO_SANITIZE
#define open(path, flags, ...) ((void)(path), (void)(flags), -1)
#include "../../dbgmalloc.c"

static size_t printed_line_count;

static void check_output_line(const char *text, size_t length, void *context)
{
    (void)context;
    assert(length && text[length - 1] == '\n');
    for (size_t i = 0; i + 1 < length; i++)
        assert((u8)text[i] >= ' ' && text[i] != 0x7f);
    printed_line_count++;
}

static int fuzz_options(const char *text)
{
    int is_valid = dbgmalloc_configure(text) == 0;

    assert(options.redzone >= PORT_REDZONE && !(options.redzone & (options.redzone - 1)));
    assert(options.stack <= MAX_STACK_DEPTH && options.guard <= GUARD_BEFORE);
    return is_valid;
}

/* `text` has exactly `length` + 1 bytes, the size that the parser is given, so ASan detects any
   overread. */
static int fuzz_suppressions(char *text, size_t length)
{
    static const struct location location = {"ns::f(int)", "src/a b.c", "/lib/libz.so.1",
                                             12,           64,          0};
    struct rule_file file = {NULL, text, length + 1, length};
    int is_valid = parse_rule_file(&file, "rules");

    rule_files = &file;
    (void)has_matching_rule(KIND_LEAK, &location);
    rule_files = NULL;
    return is_valid;
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
    char *text;
    int is_valid;

    if (!size)
        return 0;
    text = calloc(size, 1);
    memcpy(text, data + 1, size - 1);
    dbgmalloc_set_output(check_output_line, NULL);
    dbgmalloc_configure("format=text verbose=0 log=stderr profile=off");
    printed_line_count = 0;
    is_valid = data[0] % 2 ? fuzz_suppressions(text, size - 1) : fuzz_options(text);
    assert(is_valid || printed_line_count);
    free(text);
    return 0;
}
