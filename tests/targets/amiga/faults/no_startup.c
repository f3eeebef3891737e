/*
 * Code without C start-up code starts and finishes the library itself. It continues after an error,
 * and gets its exit status from dbgmalloc_finish(). Cases 2 and 3 act as a shared library, which is
 * initialised and expunged in Forbid().
 *
 * @portable
 * Runner: no start-up code
 * @case 1
 * @options exitcode=7
 * @expect {free}: error: 1 byte written just past the end of an 8-byte block [dbgmalloc:heap-overflow]
 * @expect {malloc}: warning: 5 bytes in 1 block leaked [dbgmalloc:leak]
 * @status 7
 * @case 2
 * @case 3
 * @expect {free}: error: 1 byte written just past the end of an 8-byte block [dbgmalloc:heap-overflow]
 * @expect serial: {malloc}: warning: 5 bytes in 1 block leaked [dbgmalloc:leak]
 * @status 1
 */
#include <dos/dosextens.h>
#include <proto/dos.h>
#include <proto/exec.h>
#include <stdlib.h>

#include "dbgmalloc.h"

struct ExecBase *SysBase;
struct DosLibrary *DOSBase;

static long run_case(int case_number);

/* The entry point is the first function of the executable. */
#ifdef __GNUC__
__attribute__((section(".text.entry")))
#endif
long _start(void)
{
    long status;

    SysBase = *(struct ExecBase **)4; /* NOLINT(clang-analyzer-core.FixedAddressDereference) */
    DOSBase = (struct DosLibrary *)OpenLibrary((CONST_STRPTR) "dos.library", 37);
    status = run_case(*GetArgStr() - '0');
    CloseLibrary((struct Library *)DOSBase);
    return status;
}

static void use_heap(int is_faulty)
{
    char *vector = AllocVec(8, MEMF_ANY);
    char *block = malloc(5); /* @at malloc */

    vector[is_faulty ? 8 : 7] = 'x';
    FreeVec(vector); /* @at free */
    if (!is_faulty)
        free(block);
}

static long run_case(int case_number)
{
    const struct CommandLineInterface *shell = BADDR(((struct Process *)FindTask(NULL))->pr_CLI);
    long status;

    if (case_number < 2) {
        dbgmalloc_start(0);
        use_heap(case_number == 1);
        return dbgmalloc_finish();
    }
    Forbid();
    dbgmalloc_start(shell->cli_Module);
    Permit();
    use_heap(case_number == 3);
    Forbid();
    status = dbgmalloc_finish();
    Permit();
    return status;
}
