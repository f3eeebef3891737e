/* The public functions that exist only on bare metal. docs/bare-metal.md describes them. */
#ifndef DBGMALLOC_REDIRECT_FIRMWARE_H
#define DBGMALLOC_REDIRECT_FIRMWARE_H

/* Takes the place of `file` and `line` in a wrapper that has neither: the call site is then the
   return address of the enclosing function. */
#ifdef __GNUC__
#define DBGMALLOC_CALLER (const char *)__builtin_return_address(0), 0
#else
#define DBGMALLOC_CALLER (const char *)0, 0
#endif

#ifndef DBGMALLOC_DISABLE

#ifdef __cplusplus
extern "C" {
#endif

/* Like malloc(), calloc(), realloc() and free(), for a wrapper that passes its caller's site. `file`
   must have static storage. */
void *dbgmalloc_malloc_at(DBGMALLOC_SIZE_T size, const char *file, int line);
void *dbgmalloc_calloc_at(DBGMALLOC_SIZE_T count, DBGMALLOC_SIZE_T size, const char *file,
                          int line);
void *dbgmalloc_realloc_at(void *block, DBGMALLOC_SIZE_T size, const char *file, int line);
void dbgmalloc_free_at(void *block, const char *file, int line);

/* Reports an error if `function` must not read the byte at `handle`, which may be NULL. Returns
   `handle`. */
void *dbgmalloc_check_handle_at(const void *handle, const char *function, const char *file,
                                int line);

#ifdef DBGMALLOC_RAM_SIZE
/* For the handler of a bus fault or a load access fault at `fault_address`. If the instruction at
   `*pc` is an inline check of an address outside the RAM, advances `*pc` past it and returns 1. The
   handler then returns to `*pc`. Returns 0 for any other fault. */
int dbgmalloc_skip_shadow_load(unsigned long *pc, unsigned long fault_address);
#endif

#ifdef __cplusplus
}
#endif

#else

#include <stdlib.h>

#define dbgmalloc_skip_shadow_load(pc, fault_address) ((void)(pc), (void)(fault_address), 0)

/* These are functions, since DBGMALLOC_CALLER is only one argument of a macro. */
#define DBGMALLOC_SITE_PARAMETERS const char *dbgmalloc_file, int dbgmalloc_line
#define DBGMALLOC_IGNORE_SITE() ((void)dbgmalloc_file, (void)dbgmalloc_line)

DBGMALLOC_STUB void *dbgmalloc_malloc_at(size_t dbgmalloc_size, DBGMALLOC_SITE_PARAMETERS)
{
    DBGMALLOC_IGNORE_SITE();
    return malloc(dbgmalloc_size);
}

DBGMALLOC_STUB void *dbgmalloc_calloc_at(size_t dbgmalloc_count, size_t dbgmalloc_size,
                                         DBGMALLOC_SITE_PARAMETERS)
{
    DBGMALLOC_IGNORE_SITE();
    return calloc(dbgmalloc_count, dbgmalloc_size);
}

DBGMALLOC_STUB void *dbgmalloc_realloc_at(void *dbgmalloc_block, size_t dbgmalloc_size,
                                          DBGMALLOC_SITE_PARAMETERS)
{
    DBGMALLOC_IGNORE_SITE();
    return realloc(dbgmalloc_block, dbgmalloc_size);
}

DBGMALLOC_STUB void dbgmalloc_free_at(void *dbgmalloc_block, DBGMALLOC_SITE_PARAMETERS)
{
    DBGMALLOC_IGNORE_SITE();
    free(dbgmalloc_block);
}

DBGMALLOC_STUB void *dbgmalloc_check_handle_at(const void *dbgmalloc_handle,
                                               const char *dbgmalloc_function,
                                               DBGMALLOC_SITE_PARAMETERS)
{
    (void)dbgmalloc_function;
    DBGMALLOC_IGNORE_SITE();
    return (void *)(size_t)dbgmalloc_handle;
}

#endif

#endif
