/* Defines the public pool functions, whose contracts are in dbgmalloc.h. */
#include "pool.h"

#include "../../dbgmalloc.h"
#include "../verify/verify.h"

PUBLIC void *dbgmalloc_pool_alloc_at(const struct dbgmalloc_pool_type *type, void *pool,
                                     size_t size, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "dbgmalloc_pool_alloc", file, line);
    return pool_allocate(&call, type, pool, size, FAMILY_POOL);
}

PUBLIC void dbgmalloc_pool_free_at(const struct dbgmalloc_pool_type *type, void *pool, void *block,
                                   size_t size, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "dbgmalloc_pool_free", file, line);
    if (block)
        pool_deallocate(&call, type, pool, block, FAMILY_POOL, size ? size : ANY_SIZE);
}

PUBLIC void dbgmalloc_pool_reset_at(void *pool, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "dbgmalloc_pool_reset", file, line);
    pool_reset(&call, pool);
}

PUBLIC void dbgmalloc_pool_destroy_at(void *pool, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "dbgmalloc_pool_destroy", file, line);
    pool_destroy(&call, pool);
}

PUBLIC void dbgmalloc_pool_forget_at(void *pool, const void *start, size_t size, const char *file,
                                     int line)
{
    struct call call;

    CALL_BEGIN_AT(call, "dbgmalloc_pool_forget", file, line);
    pool_forget(&call, pool, start, size);
}

PUBLIC void dbgmalloc_pool_open(void *pool)
{
    struct call call;

    CALL_BEGIN_AT(call, "dbgmalloc_pool_open", NULL, 0);
    pool_open(&call, pool);
}

PUBLIC void dbgmalloc_pool_close(void *pool)
{
    pool_close(pool);
}
