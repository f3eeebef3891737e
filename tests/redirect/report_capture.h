/*
 * Captures the library's output, so that a test program can inspect it.
 *
 * A program includes this header after its system headers, so dbgmalloc.h comes last, or first under
 * `-include`. The programs run without addr2line, so a line number can only come from a site macro.
 */
#ifndef REPORT_CAPTURE_H
#define REPORT_CAPTURE_H

#include "dbgmalloc.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Aborts with `line` and the captured output if `condition` is 0. Otherwise clears that output. */
void require_at_line(int condition, int line);

/* Returns whether dbgmalloc_describe(address) prints `text`, at source line `line` unless it is
   0. */
int description_contains(void *address, int line, const char *text);

/* Makes errors non-fatal, and captures their reports. */
void start_capturing_errors(void);

/* Returns whether the captured output has `text`, at source line `line` unless it is 0. */
int report_contains(int line, const char *text);

/* Returns `pointer`, in a way that is opaque to the optimiser. */
void *make_opaque(const void *pointer);

#ifdef __cplusplus
}
#endif

#if defined __cplusplus || defined DBGMALLOC_NO_SITES
#define EXPECTED_LINE(line_offset) 0
#else
#define EXPECTED_LINE(line_offset) (__LINE__ - (line_offset))
#endif

/* The macros that end in _ABOVE expect the call site on the preceding line. */
#define REQUIRE(condition) require_at_line(!!(condition), __LINE__)
#define REQUIRE_CHECKED_BLOCK(block) REQUIRE(description_contains(block, 0, "block from"))
#define REQUIRE_ALLOCATED_ABOVE(block)                                                             \
    REQUIRE(description_contains(block, EXPECTED_LINE(1), "note: allocated"))
#define REQUIRE_FREED_ABOVE(block)                                                                 \
    REQUIRE(description_contains(block, EXPECTED_LINE(1), "note: freed"))
#define REQUIRE_FREED(block) REQUIRE(description_contains(block, 0, "note: freed"))
#define REQUIRE_ERROR_ABOVE() REQUIRE(report_contains(EXPECTED_LINE(1), "error: "))
#define REQUIRE_ERROR() REQUIRE(report_contains(0, "error: "))

#endif
