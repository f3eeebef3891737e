/*
 * An interrupt may copy, search and use a private MemHeader, also while the task that it interrupts
 * is inside the library.
 *
 * @portable
 */
#include "amiga_fault.h"

static char *buffer;
static char arena[256];
static struct MemHeader header;
static struct Interrupt interrupt;
static volatile int call_count;

static void use_checked_calls(void)
{
    char *block = Allocate(&header, 16);

    memcpy(buffer, buffer + 100, 100);
    CopyMem(buffer, buffer + 100, 100);
    strcpy(memset(block, 0, 16), "sample");
    call_count += strlen(block) == 6;
    Deallocate(&header, block, 16);
}

static void cause_interrupt(void)
{
    int expected_count = call_count + 1;

    Cause(&interrupt);
    while (call_count != expected_count)
        continue;
}

static void interrupt_output(const char *text, size_t length, void *context)
{
    (void)text;
    (void)length;
    (void)context;
    cause_interrupt();
}

int main(void)
{
    buffer = calloc(1, 200);
    init_mem_header(&header, arena, sizeof arena);
    Deallocate(&header, Allocate(&header, 16), 16);
    interrupt.is_Node.ln_Type = NT_INTERRUPT;
    interrupt.is_Code = use_checked_calls;
    cause_interrupt();
    Deallocate(&header, Allocate(&header, 16), 16);
    dbgmalloc_set_output(interrupt_output, NULL);
    dbgmalloc_describe(buffer);
    dbgmalloc_set_output(NULL, NULL);
    REQUIRE(call_count > 1);
    free(buffer);
    return 0;
}
