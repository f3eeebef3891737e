/* NOINLINE keeps a function's own stack frame. NO_FRAME_POINTER omits its frame pointer. */
#ifndef FRAMES_H
#define FRAMES_H

#ifdef __clang__
#define NOINLINE __attribute__((noinline))
#define NO_FRAME_POINTER
#else
#define NOINLINE __attribute__((noipa))
#define NO_FRAME_POINTER                                                                           \
    __attribute__((optimize("omit-frame-pointer", "no-optimize-sibling-calls")))
#endif

#endif
