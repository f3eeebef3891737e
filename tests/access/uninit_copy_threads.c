/*
 * A load that copies uninitialised bytes does not make another thread's store count as a copy.
 *
 * @needs access posix x86_64
 * @flags $ACCESS_FLAGS
 * @options uninit=reads
 */
#include <pthread.h>
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define NOINLINE __attribute__((noinline))

NOINLINE static void copy_word(volatile unsigned *destination, const volatile unsigned *source)
{
    *destination = *source; /* NOLINT(clang-analyzer-core.uninitialized.Assign) */
}

NOINLINE __attribute__((no_sanitize_address)) static unsigned
load_unchecked(const volatile unsigned *word)
{
    return *word;
}

NOINLINE static void store_word(volatile unsigned *word, unsigned value)
{
    *word = value;
}

NOINLINE static int is_word_equal(const volatile unsigned *word, unsigned value)
{
    return *word == value;
}

/* Stores a value that equals the fill pattern, so that only the tracked store shows that `word` is
   initialised. */
static void *store_and_compare(void *word)
{
    unsigned fill_value = load_unchecked(word);

    store_word(word, fill_value);
    REQUIRE(is_word_equal(word, fill_value));
    return NULL;
}

int main(void)
{
    static unsigned copy;
    unsigned *source = fault_opaque(malloc(32));
    unsigned *word = fault_opaque(malloc(32));
    pthread_t thread;

    /* The store to static memory is not tracked, so this thread's copy stays pending. */
    copy_word(fault_opaque(&copy), source);
    REQUIRE(pthread_create(&thread, NULL, store_and_compare, word) == 0);
    REQUIRE(pthread_join(thread, NULL) == 0);
    free(word);
    free(source);
    return 0;
}
