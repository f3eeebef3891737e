/*
 * Captures reports, so that a suite can make many faulty calls in one process and assert on each
 * report.
 */
#ifndef FINDINGS_H
#define FINDINGS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "dbgmalloc.h"
#include "../harness/suite.h"

static char findings[8192];
static size_t findings_length;

static void findings_collect(const char *text, size_t length, void *context)
{
    (void)context;
    for (; length > 0 && findings_length < sizeof findings - 1; length--)
        findings[findings_length++] = *text++;
    findings[findings_length] = '\0';
}

static void findings_start(void)
{
    ck_assert_int_eq(dbgmalloc_configure("on_error=continue exitcode=0 leaks=off stack=0"), 0);
    dbgmalloc_set_output(findings_collect, NULL);
}

/* Returns 1 if the captured output contains both `kind` and `text`. Starts a new capture. */
static inline int findings_consume(const char *kind, const char *text)
{
    findings_length = 0;
    return strstr(findings, kind) != NULL && strstr(findings, text) != NULL;
}

/* Each returns its argument and hides the value from the compiler, which would otherwise fold the
   call under test or warn about it. */
static inline void *opaque(const void *pointer)
{
    const void *volatile copy = pointer;

    return (void *)(size_t)copy;
}

static inline size_t opaque_size(size_t value)
{
    volatile size_t copy = value;

    return copy;
}

/* Returns a block of exactly `size` bytes that holds a copy of `bytes`. */
static inline void *copy_to_block(const void *bytes, size_t size)
{
    return opaque(memcpy(malloc(size), bytes, size));
}

#define BLOCK(size) opaque(malloc(size))
#define STRING(text) copy_to_block(text, sizeof(text))
#define UNTERMINATED(text) copy_to_block(text, sizeof(text) - sizeof((text)[0]))

/* Asserts that `expression` is true and that nothing has been reported. */
#define SILENT(expression)                                                                         \
    do {                                                                                           \
        ck_assert_msg(expression, "not true: %s\n%s", #expression, findings);                      \
        ck_assert_msg(findings_length == 0, "%s\n%s", #expression, findings);                      \
    } while (0)

/* Asserts that `call` is reported as `kind`, with a message that contains `text`. */
#define FINDS(kind, text, call)                                                                    \
    do {                                                                                           \
        volatile size_t result;                                                                    \
                                                                                                   \
        SILENT(1);                                                                                 \
        findings[0] = '\0';                                                                        \
        result = (size_t)(call);                                                                   \
        (void)result;                                                                              \
        ck_assert_msg(findings_consume("[dbgmalloc:" kind "]", text), "%s\n%.900s", #call,         \
                      findings);                                                                   \
    } while (0)

#define OVERFLOWS(text, call) FINDS("heap-overflow", text, call)

/* Returns a suite of `tests`, a NULL-terminated array, with findings_start() as the fixture. */
static inline Suite *findings_suite(const char *name, const TTest *const *tests)
{
    Suite *suite = suite_create(name);
    TCase *cases = tcase_create(name);

    tcase_add_checked_fixture(cases, findings_start, NULL);
    tcase_set_timeout(cases, 120);
    for (; *tests != NULL; tests++)
        tcase_add_test(cases, *tests);
    suite_add_tcase(suite, cases);
    return suite;
}

#endif
