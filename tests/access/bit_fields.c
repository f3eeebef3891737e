/*
 * On x86, a store to a bit-field of an uninitialised word is not reported, whichever instructions
 * the compiler uses to insert the bits.
 *
 * @needs access x86_64
 * @flags $ACCESS_FLAGS
 * @options uninit=reads
 */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#define NOINLINE __attribute__((noinline))

/* Defines a test that stores a variable, a constant, a Boolean and a loop counter, each to a
   bit-field of an uninitialised word. */
#define DEFINE_FIELD_TEST(name, type, bits_before, width, bits_after)                              \
    struct name {                                                                                  \
        type : (bits_before);                                                                      \
        type bits : (width);                                                                       \
        type rest : (bits_after);                                                                  \
    };                                                                                             \
    NOINLINE static void name##_store(struct name *words, type value)                              \
    {                                                                                              \
        words[0].bits = value;                                                                     \
        ((struct name *)fault_opaque(words))[1].bits = 1;                                          \
        ((struct name *)fault_opaque(words))[2].bits = value > 2;                                  \
        for (unsigned i = 0; i < 8; i++)                                                           \
            ((struct name *)fault_opaque(words + 3 + i))->bits = i;                                \
    }                                                                                              \
    static void name(void)                                                                         \
    {                                                                                              \
        struct name *words = fault_opaque(malloc(11 * sizeof *words));                             \
                                                                                                   \
        name##_store(words, (type)FAULTY + 5);                                                     \
        free(words);                                                                               \
    }

#define FIELDS(X)                                                                                  \
    X(low_in_byte, unsigned char, 0, 3, 5)                                                         \
    X(middle_of_byte, unsigned char, 2, 3, 3)                                                      \
    X(middle_of_short, unsigned short, 3, 9, 4)                                                    \
    X(lowest_bit, unsigned, 0, 1, 31)                                                              \
    X(at_bit_1, unsigned, 1, 3, 28)                                                                \
    X(at_bit_2, unsigned, 2, 17, 13)                                                               \
    X(at_bit_3, int, 3, 20, 9)                                                                     \
    X(high_in_word, unsigned, 13, 18, 1)                                                           \
    X(low_in_long, unsigned long, 0, 40, 24)                                                       \
    X(high_bit_in_long, unsigned long, 40, 1, 23)                                                  \
    X(wide, unsigned long, 3, 50, 11)
#define RUN(name, ...) name();

FIELDS(DEFINE_FIELD_TEST)

int main(void)
{
    FIELDS(RUN)
    return 0;
}
