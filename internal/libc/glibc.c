/* Wrappers of the functions in which glibc frees or grows a block that the caller allocated. A
   checked block moves to libc's heap exactly when libc would have reallocated it. free() accepts
   the moved block without a report. */
#include "libc.h"

#include "handle_table.h"
#include "../allocator/allocator.h"

/* <regex.h> would otherwise declare a variable-length array parameter, which tcc cannot parse. */
#if defined __TINYC__ && !defined __STDC_NO_VLA__
#define __STDC_NO_VLA__ 1
#endif

#include <errno.h>
#include <regex.h>

#ifndef __GLIBC__

DEFINE_WRAPPER(void dbgmalloc_regfree(regex_t *pattern))
{
    regfree(pattern);
}

#else

#include <argz.h>
#include <envz.h>

/* An argz vector in libc's heap, for libc to modify. The original stays allocated until
   commit_argz(), since the other arguments may point into it. */
struct exported_argz {
    char *vector;
    size_t length;
    char *copy; /* the initial `vector`, or NULL if the original was already libc's */
};

/* Initialises `*exported` from `vector`, and copies a checked block to libc's heap. Returns 0 if
   the copy fails. */
LOCAL int export_argz(const struct call *call, struct exported_argz *exported, char *vector,
                      size_t length)
{
    exported->vector = vector;
    exported->length = length;
    exported->copy = NULL;
    if (is_foreign_pointer(vector))
        return 1;
    exported->vector = exported->copy = (char *)foreign_block_export_copy(call, vector);
    return exported->copy != NULL;
}

/* Stores `*exported` in the program's `*vector` and `*length`, and returns libc's `result`. The
   original block is kept if libc neither moved nor resized the copy. */
LOCAL error_t commit_argz(const struct call *call, const struct exported_argz *exported,
                          char **vector, size_t *length, error_t result)
{
    if (exported->copy != NULL && exported->vector == exported->copy &&
        exported->length == *length) {
        memcpy(*vector, exported->copy, *length);
        port_system_free(exported->copy);
        return result;
    }
    if (exported->copy != NULL)
        deallocate_default(call, *vector);
    *vector = exported->vector;
    *length = exported->length;
    return result;
}

DEFINE_WRAPPER(error_t dbgmalloc_argz_add(char **vector, size_t *length, const char *entry))
{
    struct exported_argz exported;
    struct call call;

    CALL_BEGIN(call, argz_add, vector);
    if (!export_argz(&call, &exported, *vector, *length))
        return ENOMEM;
    return commit_argz(&call, &exported, vector, length,
                       argz_add(&exported.vector, &exported.length, entry));
}

DEFINE_WRAPPER(error_t dbgmalloc_argz_add_sep(char **vector, size_t *length, const char *text,
                                              int separator))
{
    struct exported_argz exported;
    struct call call;

    CALL_BEGIN(call, argz_add_sep, vector);
    if (!export_argz(&call, &exported, *vector, *length))
        return ENOMEM;
    return commit_argz(&call, &exported, vector, length,
                       argz_add_sep(&exported.vector, &exported.length, text, separator));
}

DEFINE_WRAPPER(error_t dbgmalloc_argz_append(char **vector, size_t *length, const char *second,
                                             size_t second_length))
{
    struct exported_argz exported;
    struct call call;

    CALL_BEGIN(call, argz_append, vector);
    if (!export_argz(&call, &exported, *vector, *length))
        return ENOMEM;
    return commit_argz(&call, &exported, vector, length,
                       argz_append(&exported.vector, &exported.length, second, second_length));
}

DEFINE_WRAPPER(error_t dbgmalloc_argz_insert(char **vector, size_t *length, char *before,
                                             const char *entry))
{
    struct exported_argz exported;
    struct call call;

    CALL_BEGIN(call, argz_insert, vector);
    if (!export_argz(&call, &exported, *vector, *length))
        return ENOMEM;
    if (before != NULL)
        before = (char *)((uptr)before - (uptr)*vector + (uptr)exported.vector);
    return commit_argz(&call, &exported, vector, length,
                       argz_insert(&exported.vector, &exported.length, before, entry));
}

DEFINE_WRAPPER(error_t dbgmalloc_argz_replace(char **vector, size_t *length, const char *text,
                                              const char *replacement, unsigned *count))
{
    struct exported_argz exported;
    struct call call;

    CALL_BEGIN(call, argz_replace, vector);
    if (!export_argz(&call, &exported, *vector, *length))
        return ENOMEM;
    return commit_argz(&call, &exported, vector, length,
                       argz_replace(&exported.vector, &exported.length, text, replacement, count));
}

DEFINE_WRAPPER(error_t dbgmalloc_envz_add(char **vector, size_t *length, const char *name,
                                          const char *value))
{
    struct exported_argz exported;
    struct call call;

    CALL_BEGIN(call, envz_add, vector);
    if (!export_argz(&call, &exported, *vector, *length))
        return ENOMEM;
    return commit_argz(&call, &exported, vector, length,
                       envz_add(&exported.vector, &exported.length, name, value));
}

DEFINE_WRAPPER(error_t dbgmalloc_envz_merge(char **vector, size_t *length, const char *second,
                                            size_t second_length, int override))
{
    struct exported_argz exported;
    struct call call;

    CALL_BEGIN(call, envz_merge, vector);
    if (!export_argz(&call, &exported, *vector, *length))
        return ENOMEM;
    return commit_argz(
        &call, &exported, vector, length,
        envz_merge(&exported.vector, &exported.length, second, second_length, override));
}

/* Implements argz_delete, which never moves `*vector`, but frees it with its last entry. */
LOCAL void delete_argz_entry(const struct call *call, char **vector, size_t *length, char *entry)
{
    if (entry == NULL || is_foreign_pointer(*vector) || strlen(entry) + 1 != *length) {
        argz_delete(vector, length, entry);
        return;
    }
    deallocate_default(call, *vector);
    *vector = NULL;
    *length = 0;
}

DEFINE_WRAPPER(void dbgmalloc_argz_delete(char **vector, size_t *length, char *entry))
{
    struct call call;

    CALL_BEGIN(call, argz_delete, vector);
    delete_argz_entry(&call, vector, length, entry);
}

DEFINE_WRAPPER(void dbgmalloc_envz_remove(char **vector, size_t *length, const char *name))
{
    struct call call;

    CALL_BEGIN(call, envz_remove, vector);
    delete_argz_entry(&call, vector, length, envz_entry(*vector, *length, name));
}

/* Frees `pointer` and returns NULL if it is a checked block. Otherwise returns `pointer`, for libc
   to free. */
LOCAL void *free_if_checked(const struct call *call, void *pointer)
{
    if (is_foreign_pointer(pointer))
        return pointer;
    deallocate_default(call, pointer);
    return NULL;
}

DEFINE_WRAPPER(void dbgmalloc_regfree(regex_t *pattern))
{
    struct released_handle released;
    struct call call;

    CALL_BEGIN(call, regfree, pattern);
    if (!range_check(&call, pattern, sizeof *pattern, RANGE_WRITE) ||
        !handle_begin_release(&call, pattern->buffer, &released))
        return;
    pattern->fastmap = (char *)free_if_checked(&call, pattern->fastmap);
    pattern->translate = (unsigned char *)free_if_checked(&call, pattern->translate);
    regfree(pattern);
    handle_end_release(&call, &released);
}

/* libc would reallocate `pattern->buffer`, but allocates a new buffer if that member is NULL. */
DEFINE_WRAPPER(const char *dbgmalloc_re_compile_pattern(const char *text, size_t length,
                                                        regex_t *pattern))
{
    struct call call;

    CALL_BEGIN(call, re_compile_pattern, text);
    if (pattern->buffer != NULL && free_if_checked(&call, pattern->buffer) == NULL) {
        pattern->buffer = NULL;
        pattern->allocated = 0;
    }
    return re_compile_pattern(text, length, pattern);
}

/* The result of re_match and re_search for an internal error. */
#define REGEX_INTERNAL_ERROR (-2)

/* Moves the array `*offsets`, which may be NULL, to libc's heap. Returns 0 on failure. */
LOCAL int export_match_offsets(const struct call *call, regoff_t **offsets)
{
    regoff_t *exported = (regoff_t *)foreign_block_export(call, *offsets);

    if (exported == NULL)
        return *offsets == NULL;
    *offsets = exported;
    return 1;
}

/* Moves the arrays of `registers` to libc's heap if a match would grow them. It does so unless they
   have entries for each group, the whole match and an end marker. Returns 0 on failure. */
LOCAL int export_registers_if_growing(const struct call *call, const regex_t *pattern,
                                      struct re_registers *registers)
{
    if (registers == NULL || pattern->no_sub || pattern->regs_allocated != REGS_REALLOCATE ||
        registers->num_regs >= pattern->re_nsub + 2)
        return 1;
    return export_match_offsets(call, &registers->start) &&
           export_match_offsets(call, &registers->end);
}

DEFINE_WRAPPER(regoff_t dbgmalloc_re_match(regex_t *pattern, const char *text, regoff_t length,
                                           regoff_t start, struct re_registers *registers))
{
    struct call call;

    CALL_BEGIN(call, re_match, pattern);
    if (!export_registers_if_growing(&call, pattern, registers))
        return REGEX_INTERNAL_ERROR;
    return re_match(pattern, text, length, start, registers);
}

DEFINE_WRAPPER(regoff_t dbgmalloc_re_match_2(regex_t *pattern, const char *text, regoff_t length,
                                             const char *second, regoff_t second_length,
                                             regoff_t start, struct re_registers *registers,
                                             regoff_t stop))
{
    struct call call;

    CALL_BEGIN(call, re_match_2, pattern);
    if (!export_registers_if_growing(&call, pattern, registers))
        return REGEX_INTERNAL_ERROR;
    return re_match_2(pattern, text, length, second, second_length, start, registers, stop);
}

DEFINE_WRAPPER(regoff_t dbgmalloc_re_search(regex_t *pattern, const char *text, regoff_t length,
                                            regoff_t start, regoff_t range,
                                            struct re_registers *registers))
{
    struct call call;

    CALL_BEGIN(call, re_search, pattern);
    if (!export_registers_if_growing(&call, pattern, registers))
        return REGEX_INTERNAL_ERROR;
    return re_search(pattern, text, length, start, range, registers);
}

DEFINE_WRAPPER(regoff_t dbgmalloc_re_search_2(regex_t *pattern, const char *text, regoff_t length,
                                              const char *second, regoff_t second_length,
                                              regoff_t start, regoff_t range,
                                              struct re_registers *registers, regoff_t stop))
{
    struct call call;

    CALL_BEGIN(call, re_search_2, pattern);
    if (!export_registers_if_growing(&call, pattern, registers))
        return REGEX_INTERNAL_ERROR;
    return re_search_2(pattern, text, length, second, second_length, start, range, registers, stop);
}

#endif
