/*
 * dbgmalloc: the one file to compile. It includes the rest of the library, and defines the
 * replacements for libc's allocation functions. docs/design.md describes the layers, and follows a
 * call through them.
 */
#include "internal/redirect/unbind.h"

#define DBGMALLOC_IN_UNIT 1
#include "internal/base/unit.h"

#ifndef DBGMALLOC_DISABLE

#include "port/port.h"

#include "dbgmalloc.h"
#include "internal/allocator/allocator.h"
#include "internal/allocator/range_check.h"
#include "internal/libc/libc.h"
#include "internal/report/report.h"

#ifndef DBGMALLOC_STANDALONE_PARSE
#include "port/sources.h"

#include "internal/sources.h"
#endif

/* The program declares these functions through libc's headers, which the redirection renames. */
void *dbgmalloc_malloc(size_t size);
void *dbgmalloc_calloc(size_t count, size_t size);
void *dbgmalloc_realloc(void *pointer, size_t size);
void *dbgmalloc_reallocarray(void *pointer, size_t count, size_t size);
void dbgmalloc_free(void *pointer);
void dbgmalloc_free_sized(void *pointer, size_t size);
void dbgmalloc_free_aligned_sized(void *pointer, size_t alignment, size_t size);
char *dbgmalloc_strdup(const char *text);
char *dbgmalloc_strndup(const char *text, size_t limit);
wchar_t *dbgmalloc_wcsdup(const wchar_t *text);
void *dbgmalloc_aligned_alloc(size_t alignment, size_t size);
void *dbgmalloc_memalign(size_t alignment, size_t size);
int dbgmalloc_posix_memalign(void **result, size_t alignment, size_t size);
void *dbgmalloc_valloc(size_t size);
size_t dbgmalloc_malloc_usable_size(void *pointer);

PUBLIC DBG_HOTTEST void *dbgmalloc_malloc(size_t size)
{
    struct request request;
    struct call call;

    CALL_BEGIN(call, malloc, size);
    init_request(&request, size);
    return allocate_inline(&call, &request);
}

PUBLIC DBG_HOT void *dbgmalloc_calloc(size_t count, size_t size)
{
    struct request request;
    struct call call;

    CALL_BEGIN(call, calloc, size);
    init_request(&request, multiply_saturating(count, size));
    request.is_zeroed = 1;
    return allocate(&call, &request);
}

PUBLIC DBG_HOTTEST void dbgmalloc_free(void *pointer)
{
    struct call call;

    CALL_BEGIN(call, free, pointer);
    if (pointer)
        deallocate_inline(&call, pointer, FAMILY_MALLOC, ANY_SIZE);
}

WEAK PUBLIC void dbgmalloc_free_sized(void *pointer, size_t size)
{
    struct call call;

    CALL_BEGIN(call, free_sized, pointer);
    if (pointer)
        deallocate(&call, pointer, FAMILY_MALLOC, size);
}

LOCAL int is_power_of_two(size_t value)
{
    return value && !(value & (value - 1));
}

/* Reports a live block at `pointer` that was allocated with another `alignment`, and then returns
   0. All alignments up to PORT_ALIGNMENT count as equal. */
LOCAL int check_free_alignment(const struct call *call, void *pointer, size_t alignment)
{
    struct finding finding;
    struct block block;

    if (range_find_block(pointer, &block) != LOOKUP_BLOCK || pointer != block.user_begin ||
        block.metadata->state != BLOCK_LIVE ||
        (is_power_of_two(alignment) &&
         block.metadata->alignment_log2 == encode_alignment(alignment)))
        return 1;
    init_finding(&finding, KIND_MISMATCHED_FREE, "%f of %b with an alignment of %n", 0);
    finding.block = &block;
    finding.address = block.user_begin;
    finding.number = alignment;
    return !report_call_finding(call, &finding);
}

WEAK PUBLIC void dbgmalloc_free_aligned_sized(void *pointer, size_t alignment, size_t size)
{
    struct call call;

    CALL_BEGIN(call, free_aligned_sized, pointer);
    if (pointer && check_free_alignment(&call, pointer, alignment))
        deallocate(&call, pointer, FAMILY_MALLOC, size);
}

/* Implements realloc() for any arguments. */
DBG_INLINE void *resize_or_allocate(const struct call *call, void *pointer, size_t size)
{
    if (!pointer)
        return allocate_default(call, size);
#ifndef PORT_REALLOC_0_ALLOCATES
    if (!size) {
        deallocate_default(call, pointer);
        return NULL;
    }
#endif
    return reallocate(call, pointer, size);
}

PUBLIC DBG_HOT void *dbgmalloc_realloc(void *pointer, size_t size)
{
    struct call call;

    CALL_BEGIN(call, realloc, size);
    return resize_or_allocate(&call, pointer, size);
}

WEAK PUBLIC void *dbgmalloc_reallocarray(void *pointer, size_t count, size_t size)
{
    struct call call;

    CALL_BEGIN(call, reallocarray, size);
    return resize_or_allocate(&call, pointer, multiply_saturating(count, size));
}

/* Duplicates at most `limit` characters of `text`, each of `char_size` bytes. */
LOCAL DBG_HOT void *duplicate_string(const struct call *call, const void *text, size_t char_size,
                                     size_t limit)
{
    size_t size = string_get_length_checked(call, text, char_size, limit) * char_size;
    u8 *copy = allocate_default(call, size + char_size);

    if (copy) {
        memcpy(copy, text, size);
        memset(copy + size, 0, char_size);
        range_notify_written(copy, size + char_size);
    }
    return copy;
}

WEAK PUBLIC DBG_HOT char *dbgmalloc_strdup(const char *text)
{
    struct call call;

    CALL_BEGIN(call, strdup, text);
    return duplicate_string(&call, text, 1, DBG_SIZE_MAX);
}

WEAK PUBLIC char *dbgmalloc_strndup(const char *text, size_t limit)
{
    struct call call;

    CALL_BEGIN(call, strndup, text);
    return duplicate_string(&call, text, 1, limit);
}

WEAK PUBLIC wchar_t *dbgmalloc_wcsdup(const wchar_t *text)
{
    struct call call;

    CALL_BEGIN(call, wcsdup, text);
    return duplicate_string(&call, text, sizeof *text, DBG_SIZE_MAX);
}

/* Rounds `alignment` up to a power of two. Fails with EINVAL if that overflows. */
LOCAL void *allocate_aligned(const struct call *call, size_t alignment, size_t size)
{
    struct request request;

    init_request(&request, size);
    while (request.alignment && request.alignment < alignment)
        request.alignment *= 2;
    if (request.alignment)
        return allocate(call, &request);
    port_set_errno(PORT_BAD_ARGUMENT);
    return NULL;
}

WEAK PUBLIC void *dbgmalloc_aligned_alloc(size_t alignment, size_t size)
{
    struct call call;

    CALL_BEGIN(call, aligned_alloc, size);
    return allocate_aligned(&call, is_power_of_two(alignment) ? alignment : DBG_SIZE_MAX, size);
}

WEAK PUBLIC void *dbgmalloc_memalign(size_t alignment, size_t size)
{
    struct call call;

    CALL_BEGIN(call, memalign, size);
    return allocate_aligned(&call, alignment, size);
}

WEAK PUBLIC int dbgmalloc_posix_memalign(void **result, size_t alignment, size_t size)
{
    struct call call;
    void *pointer;

    CALL_BEGIN(call, posix_memalign, size);
    if (!is_power_of_two(alignment) || alignment < sizeof pointer)
        return PORT_BAD_ARGUMENT;
    pointer = allocate_aligned(&call, alignment, size);
    if (!pointer)
        return PORT_NO_MEMORY;
    *result = pointer;
    range_notify_written(result, sizeof pointer);
    return 0;
}

#if PORT_PAGED
#define VALLOC_ALIGNMENT port_get_page_size()
#else
#define VALLOC_ALIGNMENT 4096 /* as in newlib */
#endif

WEAK PUBLIC void *dbgmalloc_valloc(size_t size)
{
    struct call call;

    CALL_BEGIN(call, valloc, size);
    return allocate_aligned(&call, VALLOC_ALIGNMENT, size);
}

/* Returns exactly the requested size, since the next byte is redzone. */
WEAK PUBLIC size_t dbgmalloc_malloc_usable_size(void *pointer)
{
    struct block block;
    enum lookup_result result = range_find_block(pointer, &block);

    if (result == LOOKUP_BLOCK && block.metadata->state == BLOCK_LIVE &&
        pointer == block.user_begin)
        return block.size;
    if (result == LOOKUP_FOREIGN && pointer && port_owner_of(pointer) == OWNER_SYSTEM)
        return port_system_size(pointer);
    return 0;
}

#ifdef DBGMALLOC_BARE
/* Like CALL_BEGIN_AT(). If `line` is 0, `file` is the return address from DBGMALLOC_CALLER. */
#define CALL_BEGIN_FOR_WRAPPER(call, function_name, file, line)                                    \
    (CALL_BEGIN_AT(call, function_name, file, line),                                               \
     (call).frame.pc = (file) && !(line) ? (uptr)(file) : (call).frame.pc)

PUBLIC void *dbgmalloc_malloc_at(size_t size, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_FOR_WRAPPER(call, "malloc", file, line);
    return allocate_default(&call, size);
}

PUBLIC void *dbgmalloc_calloc_at(size_t count, size_t size, const char *file, int line)
{
    struct request request;
    struct call call;

    CALL_BEGIN_FOR_WRAPPER(call, "calloc", file, line);
    init_request(&request, multiply_saturating(count, size));
    request.is_zeroed = 1;
    return allocate(&call, &request);
}

PUBLIC void *dbgmalloc_realloc_at(void *block, size_t size, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_FOR_WRAPPER(call, "realloc", file, line);
    return resize_or_allocate(&call, block, size);
}

PUBLIC void dbgmalloc_free_at(void *block, const char *file, int line)
{
    struct call call;

    CALL_BEGIN_FOR_WRAPPER(call, "free", file, line);
    if (block)
        deallocate_default(&call, block);
}

PUBLIC void *dbgmalloc_check_handle_at(const void *handle, const char *function, const char *file,
                                       int line)
{
    struct call call;

    CALL_BEGIN_FOR_WRAPPER(call, function, file, line);
    if (handle)
        range_check_slow(&call, handle, 1, RANGE_READ);
    return (void *)(uptr)handle;
}
#endif

#ifdef DBGMALLOC_DARWIN
size_t dbgmalloc_malloc_size(const void *pointer);

WEAK PUBLIC size_t dbgmalloc_malloc_size(const void *pointer)
{
    return dbgmalloc_malloc_usable_size((void *)(uptr)pointer);
}
#endif

#ifdef DBGMALLOC_HAS_REALLOCF
void *dbgmalloc_reallocf(void *pointer, size_t size);

/* Like realloc, but frees `pointer` on failure. */
WEAK PUBLIC void *dbgmalloc_reallocf(void *pointer, size_t size)
{
    struct call call;
    void *resized;

    CALL_BEGIN(call, reallocf, size);
    resized = resize_or_allocate(&call, pointer, size);
    if (!resized && pointer && size)
        deallocate_default(&call, pointer);
    return resized;
}
#endif

#ifdef DBGMALLOC_NETBSD
int dbgmalloc_reallocarr(void *pointer_address, size_t count, size_t size);

/* Resizes the array that `*pointer_address` points to, or frees it if the new size is 0. Returns 0
   or an error number, and preserves errno. */
WEAK PUBLIC int dbgmalloc_reallocarr(void *pointer_address, size_t count, size_t size)
{
    struct call call;
    int saved_errno = errno;
    void *pointer;

    CALL_BEGIN(call, reallocarr, size);
    if (size && count > DBG_SIZE_MAX / size)
        return EOVERFLOW;
    memcpy(&pointer, pointer_address, sizeof pointer);
    if (count && size) {
        pointer = resize_or_allocate(&call, pointer, count * size);
        errno = saved_errno;
        if (!pointer)
            return ENOMEM;
    } else if (pointer) {
        deallocate_default(&call, pointer);
        pointer = NULL;
    }
    memcpy(pointer_address, &pointer, sizeof pointer);
    return 0;
}
#endif

#endif
