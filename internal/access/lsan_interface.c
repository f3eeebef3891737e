/* Implements the calls of <sanitizer/lsan_interface.h> on the library's leak check. */
#include "variables.h"

#include "../../dbgmalloc.h"
#include "../base/base.h"
#include "../base/hooks.h"
#include "../base/options.h"
#include "../report/report.h"
#include "asan_interface.h"

#if PORT_THREADS

/* The program may define these two functions. */
#if COMPILER_GNU && defined __ELF__
int __lsan_is_turned_off(void) WEAK;
const char *__lsan_default_suppressions(void) WEAK;
#define IS_LSAN_TURNED_OFF() (__lsan_is_turned_off && __lsan_is_turned_off())
#define GET_LSAN_SUPPRESSIONS() (__lsan_default_suppressions ? __lsan_default_suppressions() : NULL)
#else
#define IS_LSAN_TURNED_OFF() 0
#define GET_LSAN_SUPPRESSIONS() NULL
#endif

static struct {
    int has_run_exit_check;
    int has_loaded_suppressions;
    struct hook hook;
    port_function asan_register; /* ASan's functions for root regions, or NULL */
    port_function asan_unregister;
} lsan;

/* The calling thread's number of unmatched calls of __lsan_disable(). */
static THREAD_LOCAL_IF_SUPPORTED unsigned lsan_disable_count;

/* Adds the program's default suppressions, once. */
LOCAL void load_lsan_suppressions(void)
{
    const char *text = lsan.has_loaded_suppressions ? NULL : GET_LSAN_SUPPRESSIONS();
    struct thread *thread = text ? runtime_enter_exclusive() : NULL;

    if (thread) {
        lsan.has_loaded_suppressions = 1;
        suppressions_add_lsan_rules(text);
        runtime_leave_exclusive(thread);
    }
}

INTERNAL int lsan_prepare_exit_check(void)
{
    load_lsan_suppressions();
    return !lsan.has_run_exit_check && !IS_LSAN_TURNED_OFF();
}

LOCAL int ignore_block_if_disabled(const struct event *event)
{
    if (lsan_disable_count)
        event->block->metadata->is_ignored = 1;
    return 0;
}

DEFINE_HOOK(void __lsan_disable(void))
{
    struct thread *thread;

    FORWARD_TO_ASAN(__lsan_disable, ());
    lsan_disable_count++;
    thread = ATOMIC_LOAD_ACQUIRE(lsan.hook.on_event) ? NULL : runtime_enter_exclusive();
    if (thread) {
        lsan.hook.on_event = ignore_block_if_disabled;
        hooks_register(&lsan.hook, EVENTS(ALLOCATED));
        runtime_leave_exclusive(thread);
    }
}

DEFINE_HOOK(void __lsan_enable(void))
{
    FORWARD_TO_ASAN(__lsan_enable, ());
    lsan_disable_count -= lsan_disable_count > 0;
}

DEFINE_HOOK(void __lsan_ignore_object(const void *pointer))
{
    dbgmalloc_ignore(pointer);
    FORWARD_TO_ASAN(__lsan_ignore_object, (pointer));
}

INTERNAL void lsan_find_asan_functions(void)
{
    (void)port_find_asan_function("__lsan_register_root_region", &lsan.asan_register);
    (void)port_find_asan_function("__lsan_unregister_root_region", &lsan.asan_unregister);
}

/* Calls `function` and returns 1, unless `function` is NULL. */
LOCAL int forward_root_region(port_function function, const void *start, size_t size)
{
    if (function)
        ((void (*)(const void *, size_t))function)(start, size);
    return function != NULL;
}

DEFINE_HOOK(void __lsan_register_root_region(const void *start, size_t size))
{
    struct root_region *region;
    struct thread *thread;

    thread = forward_root_region(lsan.asan_register, start, size) ? NULL : runtime_enter();
    if (!thread)
        return;
    region = metadata_allocate(sizeof *region);
    if (region) {
        region->start = (uptr)start;
        region->size = size;
        LOCK(LOCK_HOOKS);
        region->next = hooks.root_regions;
        hooks.root_regions = region;
        UNLOCK(LOCK_HOOKS);
    }
    runtime_leave(thread);
}

DEFINE_HOOK(void __lsan_unregister_root_region(const void *start, size_t size))
{
    struct root_region **link = &hooks.root_regions;
    struct thread *thread;

    thread = forward_root_region(lsan.asan_unregister, start, size) ? NULL : runtime_enter();
    if (!thread)
        return;
    LOCK(LOCK_HOOKS);
    while (*link && ((*link)->start != (uptr)start || (*link)->size != size))
        link = &(*link)->next;
    if (*link) {
        struct root_region *region = *link;

        *link = region->next;
        metadata_free(region, sizeof *region);
    }
    UNLOCK(LOCK_HOOKS);
    runtime_leave(thread);
}

DEFINE_HOOK(int __lsan_do_recoverable_leak_check(void))
{
    RETURN_FROM_ASAN(__lsan_do_recoverable_leak_check, ());
    load_lsan_suppressions();
    return options.leaks != LEAKS_OFF && !IS_LSAN_TURNED_OFF() && dbgmalloc_report_leaks() != 0;
}

/* Replaces the check at exit. Leaks stop the program if they would change its exit status. */
DEFINE_HOOK(void __lsan_do_leak_check(void))
{
    FORWARD_TO_ASAN(__lsan_do_leak_check, ());
    if (lsan.has_run_exit_check)
        return;
    lsan.has_run_exit_check = 1;
    if (__lsan_do_recoverable_leak_check())
        report_stop_if_exitcode_is_set();
}

#endif
