/*
 * Reports go to the error stream if there is one, and to the serial port if there is no stream.
 *
 * @portable
 * @options on_error=continue
 * @case 1
 * @expect error stream: {free}: error: double free: * [dbgmalloc:double-free]
 * @status nonzero
 * @case 2
 * @expect serial: {free}: error: double free: * [dbgmalloc:double-free]
 * @status nonzero
 * @case 3
 * @options log=SYS:errors
 * @expect error stream: {free}: error: double free: * [dbgmalloc:double-free]
 * @status nonzero
 */
#include "amiga_fault.h"

#define SENTINEL_IO_ERROR 205

static void free_twice(void)
{
    char *block = malloc(8);

    free(block);
    SetIoErr(SENTINEL_IO_ERROR);
    if (FAULTY)
        free(block); /* @at free */
    REQUIRE(IoErr() == SENTINEL_IO_ERROR);
}

static void print_errors(void)
{
    static char text[512];
    BPTR file = Open(NAME("SYS:errors"), MODE_OLDFILE);

    if (Read(file, text, sizeof text - 1) > 0) {
        fault_print("error stream: ");
        fault_print(text);
    }
    Close(file);
}

int main(void)
{
    struct Process *self = (struct Process *)FindTask(NULL);
    BPTR output = self->pr_COS;
    BPTR file = Open(FAULTY == 2 ? NAME("NIL:") : NAME("SYS:errors"), MODE_NEWFILE);

    if (FAULTY == 2)
        self->pr_COS = file;
    if (FAULTY == 3)
        Close(file);
    else
        self->pr_CES = file;
    free_twice();
    self->pr_CES = 0;
    self->pr_COS = output;
    if (FAULTY != 3)
        Close(file);
    if (FAULTY != 2)
        print_errors();
    return 0;
}
