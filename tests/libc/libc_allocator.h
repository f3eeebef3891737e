/*
 * Declares libc's allocator as a prebuilt library calls it, without redirection. Include this
 * header before dbgmalloc.h.
 */
#ifndef LIBC_ALLOCATOR_H
#define LIBC_ALLOCATOR_H

#include <stddef.h>

void *libc_malloc(size_t size) __asm__("malloc");
void *libc_realloc(void *pointer, size_t size) __asm__("realloc");
int libc_posix_memalign(void **pointer, size_t alignment, size_t size) __asm__("posix_memalign");
void libc_free(void *pointer) __asm__("free");

#endif
