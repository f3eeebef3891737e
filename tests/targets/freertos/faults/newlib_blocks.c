/*
 * newlib's own allocations come from the checked heap. Its per-task state is not a leak, and is freed
 * with the task.
 *
 * @portable
 * @flags -u _printf_float --specs=nosys.specs
 * @expect *: error: 1 byte written just past the end of a *-byte block [dbgmalloc:heap-overflow]
 * @expect *: note: allocated here, in task main
 *
 * @case 2
 * @expect *: warning: * leaked* [dbgmalloc:leak]
 * @expect *: note: allocated here, in task writer
 */
#include <errno.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support.h"

static void format_number(void)
{
    char text[32];

    snprintf(text, sizeof text, "%.3f", 1.5);
    REQUIRE(strcmp(text, "1.500") == 0);
}

static void format_without_free(void)
{
    char *text;

    REQUIRE(_asprintf_r(_REENT, &text, "%d", 12345) == 5);
}

int main(void)
{
    char *text = _strdup_r(_REENT, "text");

    text[FAULTY == 1 ? 5 : 4] = '\0';
    text = _realloc_r(_REENT, text, 20);
    REQUIRE(_malloc_usable_size_r(_REENT, text) == 20);
    free(text);
    text = _memalign_r(_REENT, 64, 1);
    REQUIRE(text && (size_t)text % 64 == 0);
    _free_r(_REENT, text);
    REQUIRE(!_malloc_r(_REENT, configTOTAL_HEAP_SIZE) && errno == ENOMEM);
    format_number();
    run_in_task("formatter", format_number);
    if (FAULTY == 2)
        run_in_task("writer", format_without_free);
    return 0;
}
