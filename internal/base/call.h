/* Describes the program's call that the library is serving. */
#ifndef DBGMALLOC_CALL_H
#define DBGMALLOC_CALL_H

#include "../../port/frame.h"
#include "../redirect/object_size.h"

enum bound_flag {
    BOUND_OBJECT = 1,        /* set in every bound */
    BOUND_MEMBER = 2,        /* the size is that of a struct member */
    BOUND_AMBIGUOUS = 4,     /* the size is that of a member or of the whole object */
    BOUND_FORTIFIED = 8,     /* a size that the call only claims must also fit */
    BOUND_STRICT_FORMAT = 16 /* the format must obey the rules of _FORTIFY_SOURCE=2 */
};

/* What the compiler knows about the destination of a call. */
struct bound {
    unsigned flags; /* 0 if the call has no bound; the other members are then unset */
    uptr start;
    size_t size; /* DBG_SIZE_MAX if unknown */
};

struct call {
    const char *name; /* of the function, as the program spells it; NULL for a load or a store */
    const char *file; /* NULL if no macro recorded the call site */
    int line;
    struct port_frame frame; /* of the caller */
#ifdef DBGMALLOC_CHECKS_OBJECTS
    struct bound bound;
#endif
};

/* Sets `call->file` and `call->line` from the pending call site in `slot`, and consumes that
   record. Sets NULL and 0 unless the record matches both `function_id` and `check_argument`. */
DBG_INLINE void consume_call_site(struct call *call, unsigned slot, unsigned function_id,
                                  uptr check_argument);

/* Consumes the pending call site without reading it, so that no later call inherits it. */
DBG_INLINE void discard_call_site(unsigned function_id);

#if PORT_TASKS
/* task_call_site.c: replaces DBGMALLOC_STORE_SITE(). */
INTERNAL DBG_NOINLINE void store_task_call_site(uptr check_argument, const char *file,
                                                unsigned long line_and_function);
#endif

#ifdef DBGMALLOC_CHECKS_OBJECTS

/* Returns whether the newest pending bound is for `function_id`. */
DBG_INLINE int has_pending_bound(unsigned function_id);

/* Sets `call->bound` from the pending bounds that match the arguments, and consumes them. */
INTERNAL DBG_HOT void consume_pending_bound(struct call *call, unsigned function_id,
                                            uptr destination, uptr extent);

/* Follows CALL_BEGIN in a function that has the attribute `chk` in functions.def. */
#define CALL_BOUND(call, function, destination, extent)                                            \
    (has_pending_bound(DBGMALLOC_ID_##function)                                                    \
         ? consume_pending_bound(&(call), DBGMALLOC_ID_##function, (uptr)(destination),            \
                                 (uptr)(extent))                                                   \
         : (void)0)

/* Under Clang, an overload of a variadic function calls the wrapper that takes a va_list. Gives
   `call` the name, the site and the bound of the variadic `function` if that is the case. */
INTERNAL void adopt_variadic_call(struct call *call, const char *name, unsigned function_id,
                                  uptr check_argument, uptr destination, uptr extent);
#define CALL_ADOPT(call, function, check_argument, destination, extent)                            \
    adopt_variadic_call(&(call), #function, DBGMALLOC_ID_##function, (uptr)(check_argument),       \
                        (uptr)(destination), (uptr)(extent))

/* A fast path must not skip a call for which this is true. */
#define CALL_HAS_BOUND(function) has_pending_bound(DBGMALLOC_ID_##function)

#define CALL_CLEAR_BOUND(call) ((call).bound.flags = 0)
#else
#define CALL_BOUND(call, function, destination, extent) ((void)0)
#define CALL_ADOPT(call, function, check_argument, destination, extent) ((void)0)
#define CALL_HAS_BOUND(function) 0
#define CALL_CLEAR_BOUND(call) ((void)0)
#endif

/* Initialises `call`. Use it in the PUBLIC function itself, whose caller is the program.
   `check_argument` is the argument that the call-site macro of `function` records. */
#define CALL_BEGIN(call, function, check_argument)                                                 \
    ((call).name = #function, PORT_FRAME_HERE((call).frame), CALL_CLEAR_BOUND(call),               \
     consume_call_site(&(call), DBGMALLOC_GET_SLOT(DBGMALLOC_ID_##function),                       \
                       DBGMALLOC_ID_##function, (uptr)(check_argument)))

/* Replaces CALL_BEGIN on a fast path that does not need the call site. */
#define CALL_SKIP(function) discard_call_site(DBGMALLOC_ID_##function)

/* Replaces CALL_BEGIN in a function that has no call-site macro, or that takes the file and line as
   arguments. */
#define CALL_BEGIN_AT(call, function_name, file_name, line_number)                                 \
    ((call).name = (function_name), PORT_FRAME_HERE((call).frame), (call).file = (file_name),      \
     (call).line = (line_number), CALL_CLEAR_BOUND(call))

#endif
