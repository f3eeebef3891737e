/* The system's support for stack unwinding, in ports with PORT_STACKS. Every function is
   async-signal-safe. A `pc` is a return address: the instruction that it identifies ends at
   `pc`. */
#ifndef DBGMALLOC_PORT_UNWIND_H
#define DBGMALLOC_PORT_UNWIND_H

#include "modules.h"
#include "optional.h"

/* The smallest page size of any supported system. */
#define PORT_MIN_PAGE_SIZE ((uptr)4096)

/* Returns whether the page that contains `address` is readable. Makes a system call. */
INTERNAL int port_is_readable(uptr address);

/* Calls `function(argument)` on the stack of `size` bytes at `start`, with signals blocked. Both
   values are multiples of 16. On a processor that the port does not support, uses the current
   stack. */
INTERNAL void port_call_on_stack(void (*function)(void *), void *argument, u8 *start, size_t size);

struct port_stack_frame {
    uptr pc;
    uptr sp;
    uptr function;      /* the start of the function, or 0 if unknown */
    int is_interrupted; /* by a signal, so the previous frame may be on another stack */
};

#if PORT_CFI

/* Returns an address above all frames on the calling thread's initial stack. */
INTERNAL uptr port_get_stack_top(void);

/* Stores the frame that a signal interrupted. `context` is the handler's third argument. */
INTERNAL void port_get_signal_frame(const void *context, struct port_frame *frame);

#if PORT_LINK_REGISTER
/* Returns the link register of that frame. */
INTERNAL uptr port_get_signal_link(const void *context);

/* Returns the bits of a return address that are not its pointer authentication code. */
INTERNAL uptr port_get_code_address_mask(void);
#endif

#else

/* Stores up to `max_count` of the calling thread's pcs, and returns their number. Starts at
   `first_pc`, or at the frame that the latest signal interrupted if `first_pc` is 0. Stores only
   `first_pc` while the program's unwind tables are not registered. */
INTERNAL DBG_NOINLINE size_t port_capture_backtrace(uptr first_pc, uptr *pcs, size_t max_count);

#if PORT_SHADOW
typedef void port_frame_visitor(void *context, const struct port_stack_frame *frame);

/* Calls `visit` for each frame of the calling thread, innermost first. Returns whether the last
   frame is marked as the outermost. */
INTERNAL int port_visit_stack_frames(port_frame_visitor *visit, void *context);

/* Returns the start of the function that contains `pc`, or 0. Call it only after
   port_visit_stack_frames() has visited a frame. */
INTERNAL uptr port_find_enclosing_function(uptr pc);
#endif

/* Returns an address in the calling thread's outermost frame, or 0. */
INTERNAL uptr port_get_outermost_sp(void);

#endif

#endif
