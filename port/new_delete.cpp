/*
 * Defines every form of C++'s operators new and delete on the checked heap. This file is optional;
 * compile it with the newest -std that the program uses. The definitions replace the operators in
 * the whole program, including prebuilt libraries.
 */
#ifndef DBGMALLOC_DISABLE

#include <cstdlib>
#include <new>

/* cxx_api.h includes port.h, whose functions are otherwise declared static but not defined here. */
#ifndef DBGMALLOC_STANDALONE_PARSE
#define DBGMALLOC_STANDALONE_PARSE 1
#endif
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function" /* for its inline functions */
#endif

extern "C" {
#include "../internal/runtime/cxx_api.h"
}

#if __cplusplus >= 201103L
#define MAY_THROW
#define NEVER_THROWS noexcept
#else
#define MAY_THROW throw(std::bad_alloc)
#define NEVER_THROWS throw()
#endif

#if defined __cpp_exceptions || defined __EXCEPTIONS
#define HAS_EXCEPTIONS 1
#else
#define HAS_EXCEPTIONS 0
#endif

namespace
{

enum operator_form {
    SCALAR,
    ARRAY
};

NO_SANITIZE std::new_handler get_current_new_handler()
{
#if __cplusplus >= 201103L
    return std::get_new_handler();
#else
    std::new_handler handler = std::set_new_handler(0);

    std::set_new_handler(handler);
    return handler;
#endif
}

/* Calls the program's new-handler until the allocation succeeds. Returns NULL if the allocation
   fails and no handler is installed. */
NO_SANITIZE void *allocate_with_handler(const port_frame *caller, operator_form form, size_t size,
                                        size_t alignment)
{
    for (;;) {
        void *pointer = dbgmalloc_new(caller, form == ARRAY, size, alignment);
        std::new_handler handler = pointer ? 0 : get_current_new_handler();

        if (!handler)
            return pointer;
        handler();
    }
}

NO_SANITIZE void *allocate_or_throw(const port_frame *caller, operator_form form, size_t size,
                                    size_t alignment)
{
    if (void *pointer = allocate_with_handler(caller, form, size, alignment))
        return pointer;
#if HAS_EXCEPTIONS
    throw std::bad_alloc();
#else
    std::abort();
#endif
}

NO_SANITIZE void *allocate_or_null(const port_frame *caller, operator_form form, size_t size,
                                   size_t alignment)
{
#if HAS_EXCEPTIONS
    try {
        return allocate_with_handler(caller, form, size, alignment);
    } catch (const std::bad_alloc &) {
        return 0;
    }
#else
    return allocate_with_handler(caller, form, size, alignment);
#endif
}

} // namespace

/* The bodies are macros, since PORT_FRAME_HERE() must expand in the operator itself. */
#define OPERATOR ATTRIBUTE((__visibility__("default"))) DBG_NOINLINE NO_SANITIZE
#define NEW_BODY(allocate_function, form, size, alignment)                                         \
    {                                                                                              \
        port_frame caller;                                                                         \
        PORT_FRAME_HERE(caller);                                                                   \
        return allocate_function(&caller, form, size, static_cast<size_t>(alignment));             \
    }
#define DELETE_BODY(form, pointer, size)                                                           \
    {                                                                                              \
        port_frame caller;                                                                         \
        PORT_FRAME_HERE(caller);                                                                   \
        dbgmalloc_delete(&caller, (form) == ARRAY, pointer, size);                                 \
    }

/* clang-format off */

OPERATOR void *operator new(size_t size) MAY_THROW
    NEW_BODY(allocate_or_throw, SCALAR, size, 0)
OPERATOR void *operator new[](size_t size) MAY_THROW
    NEW_BODY(allocate_or_throw, ARRAY, size, 0)
OPERATOR void *operator new(size_t size, const std::nothrow_t &) NEVER_THROWS
    NEW_BODY(allocate_or_null, SCALAR, size, 0)
OPERATOR void *operator new[](size_t size, const std::nothrow_t &) NEVER_THROWS
    NEW_BODY(allocate_or_null, ARRAY, size, 0)

OPERATOR void operator delete(void *pointer) NEVER_THROWS
    DELETE_BODY(SCALAR, pointer, DBG_SIZE_MAX)
OPERATOR void operator delete[](void *pointer) NEVER_THROWS
    DELETE_BODY(ARRAY, pointer, DBG_SIZE_MAX)
OPERATOR void operator delete(void *pointer, const std::nothrow_t &) NEVER_THROWS
    DELETE_BODY(SCALAR, pointer, DBG_SIZE_MAX)
OPERATOR void operator delete[](void *pointer, const std::nothrow_t &) NEVER_THROWS
    DELETE_BODY(ARRAY, pointer, DBG_SIZE_MAX)

#if __cplusplus >= 201402L || defined __cpp_sized_deallocation
OPERATOR void operator delete(void *pointer, size_t size) NEVER_THROWS
    DELETE_BODY(SCALAR, pointer, size)
OPERATOR void operator delete[](void *pointer, size_t size) NEVER_THROWS
    DELETE_BODY(ARRAY, pointer, size)
#endif

#ifdef __cpp_aligned_new
OPERATOR void *operator new(size_t size, std::align_val_t alignment)
    NEW_BODY(allocate_or_throw, SCALAR, size, alignment)
OPERATOR void *operator new[](size_t size, std::align_val_t alignment)
    NEW_BODY(allocate_or_throw, ARRAY, size, alignment)
OPERATOR void *operator new(size_t size, std::align_val_t alignment,
                            const std::nothrow_t &) NEVER_THROWS
    NEW_BODY(allocate_or_null, SCALAR, size, alignment)
OPERATOR void *operator new[](size_t size, std::align_val_t alignment,
                              const std::nothrow_t &) NEVER_THROWS
    NEW_BODY(allocate_or_null, ARRAY, size, alignment)

OPERATOR void operator delete(void *pointer, std::align_val_t) NEVER_THROWS
    DELETE_BODY(SCALAR, pointer, DBG_SIZE_MAX)
OPERATOR void operator delete[](void *pointer, std::align_val_t) NEVER_THROWS
    DELETE_BODY(ARRAY, pointer, DBG_SIZE_MAX)
OPERATOR void operator delete(void *pointer, std::align_val_t, const std::nothrow_t &) NEVER_THROWS
    DELETE_BODY(SCALAR, pointer, DBG_SIZE_MAX)
OPERATOR void operator delete[](void *pointer, std::align_val_t, const std::nothrow_t &) NEVER_THROWS
    DELETE_BODY(ARRAY, pointer, DBG_SIZE_MAX)
OPERATOR void operator delete(void *pointer, size_t size, std::align_val_t) NEVER_THROWS
    DELETE_BODY(SCALAR, pointer, size)
OPERATOR void operator delete[](void *pointer, size_t size, std::align_val_t) NEVER_THROWS
    DELETE_BODY(ARRAY, pointer, size)
#endif

/* clang-format on */

#endif
