/*
 * The multiplication and division routines that a 68000 needs. Debian's libgcc has them only in
 * 68020 code.
 */
#include <stdint.h>

/* Declares the function `name` with the assembler name `symbol`, which the compiler calls. */
#define DECLARE_HELPER(type, name, symbol) type name(type a, type b) __asm__(symbol)

DECLARE_HELPER(uint32_t, multiply, "__mulsi3");
DECLARE_HELPER(uint32_t, divide, "__udivsi3");
DECLARE_HELPER(uint32_t, modulo, "__umodsi3");
DECLARE_HELPER(int32_t, divide_signed, "__divsi3");
DECLARE_HELPER(int32_t, modulo_signed, "__modsi3");
DECLARE_HELPER(uint64_t, multiply_long, "__muldi3");
DECLARE_HELPER(uint64_t, divide_long, "__udivdi3");
DECLARE_HELPER(uint64_t, modulo_long, "__umoddi3");

static uint32_t multiply_halves(uint32_t a, uint32_t b)
{
    __asm__("mulu.w %1,%0" : "+d"(a) : "d"(b) : "cc");
    return a;
}

uint32_t multiply(uint32_t a, uint32_t b)
{
    if ((a | b) >> 16 == 0)
        return multiply_halves(a, b);
    return multiply_halves(a, b) +
           ((multiply_halves(a >> 16, b) + multiply_halves(a, b >> 16)) << 16);
}

uint64_t multiply_long(uint64_t a, uint64_t b)
{
    uint64_t product = 0;

    for (; b; b >>= 1, a += a)
        if (b & 1)
            product += a;
    return product;
}

uint64_t divide_long(uint64_t a, uint64_t b)
{
    uint64_t quotient = 0;
    uint64_t bit = 1;

    for (; b && b < a && (int64_t)b > 0; b += b)
        bit += bit;
    for (; bit; bit >>= 1, b >>= 1) {
        if (a >= b) {
            a -= b;
            quotient |= bit;
        }
    }
    return quotient;
}

uint64_t modulo_long(uint64_t a, uint64_t b)
{
    return a - multiply_long(divide_long(a, b), b);
}

uint32_t divide(uint32_t a, uint32_t b)
{
    if (b >> 16 || a >> 16 >= b)
        return (uint32_t)divide_long(a, b);
    __asm__("divu.w %1,%0" : "+d"(a) : "d"(b) : "cc");
    return a & 0xffff;
}

uint32_t modulo(uint32_t a, uint32_t b)
{
    return a - multiply(divide(a, b), b);
}

static uint32_t absolute_value(int32_t number)
{
    return number < 0 ? -(uint32_t)number : (uint32_t)number;
}

int32_t divide_signed(int32_t a, int32_t b)
{
    uint32_t quotient = divide(absolute_value(a), absolute_value(b));

    return (int32_t)((a < 0) != (b < 0) ? -quotient : quotient);
}

int32_t modulo_signed(int32_t a, int32_t b)
{
    return a - divide_signed(a, b) * b;
}
