/*
 * One build detects every heap-related CWE class in narrow strings. It uses DWARF 4 because, with
 * DWARF 5, addr2line 2.40 names the wrong file for a unit's first function when a header defines
 * that function.
 *
 * @needs access posix
 * @flags $ACCESS_FLAGS -gdwarf-4
 * @options uninit=reads
 * @case 1
 * @expect *cases.h:*: error: * written* [dbgmalloc:heap-overflow]
 * @case 2
 * @expect *cases.h:*: error: memcpy writes* [dbgmalloc:heap-overflow]
 * @case 3
 * @expect *cases.h:*: error: memmove writes* [dbgmalloc:heap-overflow]
 * @case 4
 * @expect *cases.h:*: error: strcpy writes* [dbgmalloc:heap-overflow]
 * @case 5
 * @expect *cases.h:*: error: strncpy writes* [dbgmalloc:heap-overflow]
 * @case 6
 * @expect *cases.h:*: error: strcat writes* [dbgmalloc:heap-overflow]
 * @case 7
 * @expect *cases.h:*: error: strncat writes* [dbgmalloc:heap-overflow]
 * @case 8
 * @expect *cases.h:*: error: snprintf writes* [dbgmalloc:heap-overflow]
 * @case 9
 * @expect *cases.h:*: error: * written* [dbgmalloc:heap-underflow]
 * @case 10
 * @expect *cases.h:*: error: memcpy writes* [dbgmalloc:heap-underflow]
 * @case 11
 * @expect *cases.h:*: error: strcpy writes* [dbgmalloc:heap-underflow]
 * @case 12
 * @expect *cases.h:*: error: strncpy writes* [dbgmalloc:heap-underflow]
 * @case 13
 * @expect *cases.h:*: error: * read* [dbgmalloc:heap-underflow]
 * @case 14
 * @expect *cases.h:*: error: * read* [dbgmalloc:heap-overflow]
 * @case 15
 * @expect *cases.h:*: error: memcpy reads* [dbgmalloc:heap-underflow]
 * @case 16
 * @expect *cases.h:*: error: memcpy reads* [dbgmalloc:heap-overflow]
 * @case 17
 * @expect *cases.h:*: error: strcpy reads* [dbgmalloc:heap-underflow]
 * @case 18
 * @expect *cases.h:*: error: strncpy reads* [dbgmalloc:heap-underflow]
 * @case 19
 * @expect *cases.h:*: error: strlen reads* [dbgmalloc:heap-overflow]
 * @case 20
 * @expect *cases.h:*: error: * read* [dbgmalloc:use-after-free]
 * @case 21
 * @expect *cases.h:*: error: snprintf reads* [dbgmalloc:use-after-free]
 * @case 22
 * @expect *cases.h:*: error: * [dbgmalloc:double-free]
 * @case 23
 * @expect *cases.h:*: warning: * read* [dbgmalloc:uninit]
 * @case 24
 * @expect *cases.h:*: error: *stack* [dbgmalloc:invalid-free]
 * @case 25
 * @expect *cases.h:*: error: *static* [dbgmalloc:invalid-free]
 * @case 26
 * @expect *cases.h:*: error: * [dbgmalloc:invalid-free]
 * @case 27
 * @expect *cases.h:*: warning: * [dbgmalloc:leak]
 */
typedef char char_type;

#define TEXT(literal) literal
#define STRING_FORMAT "%s"
#define STRCPY strcpy
#define STRNCPY strncpy
#define STRCAT strcat
#define STRNCAT strncat
#define STRLEN strlen
#define SNPRINTF snprintf

#include "cases.h"
