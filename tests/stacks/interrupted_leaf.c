/*
 * A stack continues through a signal frame into a leaf function, whose return address on AArch64 is
 * only in the link register. It also has the caller of a call through an invalid pointer.
 *
 * @flags -O2 -fomit-frame-pointer -fno-optimize-sibling-calls
 * @needs gnu cfi
 * @case 1
 * @expect {allocation}: warning: 10 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect {store}: note:   called from store_byte
 * @expect {call}: note:   called from call_leaf
 * @expect {main}: note:   called from main
 * @case 2
 * @options guard=after
 * @status SEGV
 * @expect {store}: error: * [dbgmalloc:use-after-free]
 * @expect {call}: note:   called from call_leaf
 * @expect {freed}: note:   called from main
 * @case 3
 * @status SEGV
 * @expect {jump}: error: * [dbgmalloc:use-after-free]
 */
#define _GNU_SOURCE 1
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

static char *page;
static void *volatile block;

static void handle_fault(int signal_number)
{
    block = malloc(10); /* @at allocation */
    if (!FAULTY)
        free(block);
    block = NULL;
    REQUIRE(signal_number == SIGSEGV && mprotect(page, 1, PROT_READ | PROT_WRITE) == 0);
}

__attribute__((noinline)) static void store_byte(volatile char *address)
{
    *address = 1; /* @at store */
}

__attribute__((noinline)) static void call_leaf(char *address)
{
    store_byte(address); /* @at call */
}

int main(void)
{
    if (FAULTY > 1) {
        block = malloc(sizeof(void (*)(void)));
        free(block);
    }
    if (FAULTY == 2)
        call_leaf(block); /* @at freed */
    if (FAULTY == 3)
        (*(void (**)(void))block)(); /* @at jump */
    page = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    signal(SIGSEGV, handle_fault);
    call_leaf(page); /* @at main */
    return 0;
}
