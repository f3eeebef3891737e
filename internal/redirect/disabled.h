/* The public interface under -DDBGMALLOC_DISABLE. Arguments are still evaluated, and no call needs
   the library. Parameter names have a prefix so that they cannot shadow the program's names. */
#ifndef DBGMALLOC_DISABLED_H
#define DBGMALLOC_DISABLED_H

#if defined __GNUC__
#define DBGMALLOC_STUB static __inline__ __attribute__((__always_inline__, __unused__))
#elif defined __cplusplus || defined __TINYC__ ||                                                  \
    (defined __STDC_VERSION__ && __STDC_VERSION__ >= 199901L)
#define DBGMALLOC_STUB static inline
#else
#define DBGMALLOC_STUB static
#endif

DBGMALLOC_STUB int dbgmalloc_check(void)
{
    return 0;
}

DBGMALLOC_STUB int dbgmalloc_check_at(const char *dbgmalloc_file, int dbgmalloc_line)
{
    (void)dbgmalloc_file;
    (void)dbgmalloc_line;
    return 0;
}

DBGMALLOC_STUB int dbgmalloc_check_some(DBGMALLOC_SIZE_T dbgmalloc_count)
{
    (void)dbgmalloc_count;
    return 0;
}

DBGMALLOC_STUB int dbgmalloc_configure(const char *dbgmalloc_text)
{
    (void)dbgmalloc_text;
    return 0;
}

DBGMALLOC_STUB void dbgmalloc_get_statistics(struct dbgmalloc_statistics *dbgmalloc_result)
{
    static const struct dbgmalloc_statistics dbgmalloc_zero = {0, 0, 0, 0, 0, 0};

    *dbgmalloc_result = dbgmalloc_zero;
}

DBGMALLOC_STUB unsigned long dbgmalloc_mark(void)
{
    return 0;
}

DBGMALLOC_STUB DBGMALLOC_SIZE_T dbgmalloc_leaks_since(unsigned long dbgmalloc_start)
{
    (void)dbgmalloc_start;
    return 0;
}

DBGMALLOC_STUB DBGMALLOC_SIZE_T dbgmalloc_report_leaks(void)
{
    return 0;
}

DBGMALLOC_STUB void dbgmalloc_ignore(const void *dbgmalloc_block)
{
    (void)dbgmalloc_block;
}

DBGMALLOC_STUB void dbgmalloc_set_output(void (*dbgmalloc_output)(const char *, DBGMALLOC_SIZE_T,
                                                                  void *),
                                         void *dbgmalloc_context)
{
    (void)dbgmalloc_output;
    (void)dbgmalloc_context;
}

DBGMALLOC_STUB void *dbgmalloc_hand_over(void *dbgmalloc_block)
{
    return dbgmalloc_block;
}

DBGMALLOC_STUB void dbgmalloc_mark_initialised(void *dbgmalloc_start,
                                               DBGMALLOC_SIZE_T dbgmalloc_size)
{
    (void)dbgmalloc_start;
    (void)dbgmalloc_size;
}

DBGMALLOC_STUB void dbgmalloc_describe(const void *dbgmalloc_address)
{
    (void)dbgmalloc_address;
}

DBGMALLOC_STUB void dbgmalloc_breakpoint(void)
{
}

DBGMALLOC_STUB void *dbgmalloc_pool_alloc_at(const struct dbgmalloc_pool_type *dbgmalloc_type,
                                             void *dbgmalloc_pool, DBGMALLOC_SIZE_T dbgmalloc_size,
                                             const char *dbgmalloc_file, int dbgmalloc_line)
{
    (void)dbgmalloc_file;
    (void)dbgmalloc_line;
    return dbgmalloc_type->take(dbgmalloc_pool, dbgmalloc_size);
}

DBGMALLOC_STUB void dbgmalloc_pool_free_at(const struct dbgmalloc_pool_type *dbgmalloc_type,
                                           void *dbgmalloc_pool, void *dbgmalloc_block,
                                           DBGMALLOC_SIZE_T dbgmalloc_size,
                                           const char *dbgmalloc_file, int dbgmalloc_line)
{
    (void)dbgmalloc_file;
    (void)dbgmalloc_line;
    if (dbgmalloc_block && dbgmalloc_type->give)
        dbgmalloc_type->give(dbgmalloc_pool, dbgmalloc_block, dbgmalloc_size);
}

DBGMALLOC_STUB void dbgmalloc_pool_reset_at(void *dbgmalloc_pool, const char *dbgmalloc_file,
                                            int dbgmalloc_line)
{
    (void)dbgmalloc_pool;
    (void)dbgmalloc_file;
    (void)dbgmalloc_line;
}

DBGMALLOC_STUB void dbgmalloc_pool_destroy_at(void *dbgmalloc_pool, const char *dbgmalloc_file,
                                              int dbgmalloc_line)
{
    (void)dbgmalloc_pool;
    (void)dbgmalloc_file;
    (void)dbgmalloc_line;
}

DBGMALLOC_STUB void dbgmalloc_pool_forget_at(void *dbgmalloc_pool, const void *dbgmalloc_start,
                                             DBGMALLOC_SIZE_T dbgmalloc_size,
                                             const char *dbgmalloc_file, int dbgmalloc_line)
{
    (void)dbgmalloc_pool;
    (void)dbgmalloc_start;
    (void)dbgmalloc_size;
    (void)dbgmalloc_file;
    (void)dbgmalloc_line;
}

DBGMALLOC_STUB void dbgmalloc_pool_open(void *dbgmalloc_pool)
{
    (void)dbgmalloc_pool;
}

DBGMALLOC_STUB void dbgmalloc_pool_close(void *dbgmalloc_pool)
{
    (void)dbgmalloc_pool;
}

#define dbgmalloc_pool_alloc(type, pool, size) ((type)->take(pool, size))
#define dbgmalloc_pool_free(type, pool, block, size)                                               \
    dbgmalloc_pool_free_at(type, pool, block, size, "", 0)
#ifdef DBGMALLOC_AMIGA
#define dbgmalloc_start(segments) ((void)(segments))
#define dbgmalloc_finish() 0
#endif

#define dbgmalloc_pool_reset(pool) ((void)(pool))
#define dbgmalloc_pool_destroy(pool) ((void)(pool))
#define dbgmalloc_pool_forget(pool, start, size) ((void)(pool), (void)(start), (void)(size))

#endif
