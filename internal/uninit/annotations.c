/* The functions of <sanitizer/msan_interface.h> that a program calls if it detects MSan at compile
   time. They do nothing until an instrumented function has run. */
#include "uninit.h"

#include "../allocator/allocator.h"
#include "../base/hooks.h"
#include "../libc/libc.h"

#if PORT_UNINIT

DEFINE_WRAPPER(void __msan_unpoison(const void *start, size_t size))
{
    size_t offset;

    for (offset = 0; hooks.uninit && offset < size; offset++) {
        offset += bit_shadow_find((const u8 *)start + offset, size - offset);
        if (offset < size && BITS_OF(start)[offset] != BITS_INACCESSIBLE)
            BITS_OF(start)[offset] = 0;
    }
}

DEFINE_WRAPPER(void __msan_unpoison_string(const char *text))
{
    __msan_unpoison(text, strlen(text) + 1);
}

LOCAL void poison_for_call(const struct call *call, const void *start, size_t size)
{
    if (hooks.uninit && size)
        bit_shadow_poison(start, size, capture_call_stack(call));
}

DEFINE_WRAPPER(void __msan_poison(const void *start, size_t size))
{
    struct call call;

    CALL_BEGIN_AT(call, NULL, NULL, 0);
    poison_for_call(&call, start, size);
}

DEFINE_WRAPPER(void __msan_allocated_memory(void *start, size_t size))
{
    struct call call;

    CALL_BEGIN_AT(call, NULL, NULL, 0);
    poison_for_call(&call, start, size);
}

DEFINE_WRAPPER(void __msan_copy_shadow(const void *destination, const void *source, size_t size))
{
    if (hooks.uninit)
        bit_shadow_copy(destination, source, size, 0);
}

DEFINE_WRAPPER(ptrdiff_t __msan_test_shadow(const void *start, size_t size))
{
    size_t offset = size;

    if (hooks.uninit) {
        overwrite_sync_last_store(NULL);
        offset = overwrite_find_uninit(start, size);
    }
    return offset < size ? (ptrdiff_t)offset : -1;
}

DEFINE_WRAPPER(void __msan_check_mem_is_initialized(const void *start, size_t size))
{
    struct call call;

    CALL_BEGIN_AT(call, "__msan_check_mem_is_initialized", NULL, 0);
    if (hooks.uninit)
        hooks.uninit->check_range(&call, start, size);
}

/* A program calls these functions around uninstrumented code and when it switches stacks. Uninit
   mode needs no such help. */
#define DEFINE_EMPTY_ANNOTATION(name)                                                              \
    DEFINE_WRAPPER(void name(void))                                                                \
    {                                                                                              \
    }
DEFINE_EMPTY_ANNOTATION(__msan_unpoison_param)
DEFINE_EMPTY_ANNOTATION(__msan_scoped_disable_interceptor_checks)
DEFINE_EMPTY_ANNOTATION(__msan_scoped_enable_interceptor_checks)
DEFINE_EMPTY_ANNOTATION(__msan_start_switch_fiber)
DEFINE_EMPTY_ANNOTATION(__msan_finish_switch_fiber)

#endif
