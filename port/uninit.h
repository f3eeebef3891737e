/* What uninit mode needs from a port: address space, and knowledge of the calling convention. */
#ifndef DBGMALLOC_PORT_UNINIT_H
#define DBGMALLOC_PORT_UNINIT_H

#include "frame.h"
#include "simd.h"

#include <stdarg.h>

#if PORT_UNINIT

#include "unwind.h"

/* The frame record, which a frame pointer points to. */
struct frame_link {
    const struct frame_link *caller;
    const u8 *return_address;
};

/* Returns the return address in `*frame`, without any pointer authentication code. */
#ifdef __aarch64__
#define GET_RETURN_ADDRESS(frame)                                                                  \
    ((const u8 *)((uptr)(frame)->return_address & port_get_code_address_mask()))
#else
#define GET_RETURN_ADDRESS(frame) ((frame)->return_address)
#endif

/* The maximum distance in bytes from the end of a frame record to the caller's stack pointer. */
#ifdef __x86_64__
#define PORT_FRAME_RECORD_SLACK 0U
#else
#define PORT_FRAME_RECORD_SLACK 256U
#endif

/* Maps `size` zeroed bytes that use memory only where they are written, and are neither scanned for
   pointers nor dumped. Returns NULL on failure. */
INTERNAL u8 *port_map_sparse(size_t size);

/* Calls `function` unless an earlier call has done so, and waits until it has returned. */
INTERNAL void port_call_once(void (*function)(void));

/* Returns the function that the direct call before `return_address` reaches, also through the PLT.
   Returns NULL for an indirect call. */
INTERNAL const u8 *port_get_call_target(const u8 *return_address);

/* Returns whether `pc` is in the prologue of the function at `entry`, which has a frame pointer. */
INTERNAL int port_is_in_prologue(const u8 *entry, const u8 *pc);

/* The position of a va_list. */
struct argument_cursor {
    const u8 *integer, *integer_end; /* the saved general registers that remain */
    const u8 *vector, *vector_end;   /* the saved vector registers that remain */
    const u8 *stack;
    size_t consumed_count; /* of general registers, including those of named parameters */
};

INTERNAL void port_init_argument_cursor(struct argument_cursor *cursor, va_list arguments);

/* Advances `cursor` past an argument of `size` bytes, and returns the address of that argument. */
INTERNAL const u8 *port_get_next_argument(struct argument_cursor *cursor, size_t size,
                                          int is_floating);

#endif

#endif
