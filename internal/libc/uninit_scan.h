/* The private interface between uninit_scan.c and uninit_input.c. */
#ifndef DBGMALLOC_UNINIT_SCAN_H
#define DBGMALLOC_UNINIT_SCAN_H

#include "libc.h"

/* Consecutive bytes that hold the pattern at one rotation. */
struct pattern_run {
    const u8 *start;
    size_t size;
    int is_rotated;
};

/* The bytes to scan. A run counts if it starts before `significant_end`. They lie in the live
   `block`, or in foreign memory if `block.metadata` is NULL. */
struct scan_window {
    const u8 *start;
    const u8 *significant_end;
    const u8 *end;
    struct block block;
};

/* uninit_scan.c */

/* Returns whether the `size` bytes at `source` hold a run that a scan could report. */
INTERNAL int uninit_range_holds_pattern(const u8 *source, size_t size);

/* uninit_input.c. Call these functions outside the runtime. */

/* Records whether the `size` bytes of input at `start` are the beginning of an executable. */
INTERNAL DBG_HOT void input_record_file_type(const u8 *start, size_t size);

/* Records that `run`, in `window`, was read as input. */
INTERNAL void input_record_run(const struct scan_window *window, const struct pattern_run *run);

/* Returns whether `run`, in `window`, is input or a copy of input. `is_output` is 0 for an operand
   of a string, search or compare call. */
INTERNAL int input_explains_run(const struct scan_window *window, const struct pattern_run *run,
                                int is_output);

#endif
