/* The values of the options, which change only while threads are paused. An option that only one
   feature reads is stored by that feature. runtime/option_table.c lists all options. */
#ifndef DBGMALLOC_OPTIONS_H
#define DBGMALLOC_OPTIONS_H

#include "../../port/port.h"

/* Each enumeration is in the order of its option's keywords. */

enum leaks_option {
    LEAKS_OFF,
    LEAKS_LOST,
    LEAKS_ALL
};

enum uninit_option {
    UNINIT_OFF,
    UNINIT_USES,
    UNINIT_READS
};

enum guard_option {
    GUARD_OFF,
    GUARD_AFTER,
    GUARD_BEFORE
};

enum on_error_option {
    ON_ERROR_ABORT,
    ON_ERROR_CONTINUE
};

#ifdef PORT_STACK_DEPTH
#define DEFAULT_STACK_DEPTH PORT_STACK_DEPTH
#else
#define DEFAULT_STACK_DEPTH 16
#endif
#define EXITCODE_UNSET DBG_SIZE_MAX

/* The value of a fractional option, such as fail_rate, is multiplied by this constant. */
#define FRACTION_SCALE 1000000

/* Each member has the name of its option. All have one type, so that one parser can store them. */
struct options {
    size_t redzone;      /* in bytes: a power of two from PORT_REDZONE to 32768 */
    size_t quarantine;   /* in bytes of slots */
    size_t stack;        /* the maximum number of frames in a stack */
    size_t verbose;      /* 0 to 2 */
    size_t leaks;        /* an `enum leaks_option` */
    size_t uninit;       /* an `enum uninit_option` */
    size_t guard;        /* an `enum guard_option` */
    size_t on_error;     /* an `enum on_error_option` */
    size_t exitcode;     /* 0 to 255, or EXITCODE_UNSET */
    size_t max_findings; /* 0 for no limit */
#if PORT_HOSTED
    size_t signal;            /* 0 if no signal requests a heap check */
    size_t allocate_redzones; /* whether blocks of exec's Allocate() have redzones */
#endif
};

INTERNAL_DATA struct options options;

#endif
