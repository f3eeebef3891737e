/* The default values of the options. They are separate from the option table, so that a small
   program that sets no option links no parser. */
#include "options.h"

DEFINE_DATA struct options options = {
    PORT_REDZONE,        /* redzone */
    PORT_QUARANTINE,     /* quarantine */
    DEFAULT_STACK_DEPTH, /* stack */
    0,                   /* verbose */
    LEAKS_LOST,          /* leaks */
    UNINIT_USES,         /* uninit */
    GUARD_OFF,           /* guard */
    ON_ERROR_ABORT,      /* on_error */
    EXITCODE_UNSET,      /* exitcode */
    100,                 /* max_findings */
#if PORT_HOSTED
    1, /* signal */
    0  /* allocate_redzones */
#endif
};
