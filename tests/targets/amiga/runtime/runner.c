/*
 * Runs, on the Amiga, the programs that the file `jobs` lists, and then quits the emulator.
 *
 * A job is four lines: its name, the program, the arguments and the value of DBGMALLOC_OPTIONS. The
 * job writes NAME.out and NAME.result. NAME.result holds the return code, the bytes of memory
 * leaked, and the bytes of stack used outside dos.library. A form feed on the serial port marks the
 * start of a job. A CPU exception ends the whole run.
 */
#include <dos/var.h>
#include <proto/dos.h>
#include <proto/exec.h>
#include <string.h>

#define STACK_SIZE (32L << 10)
#define FILLED_SIZE (16L << 10)
#define STACK_FILL_PATTERN 0x5a17c0deUL
#define FILL_FRAME_LONGS 16 /* longs that fill_stack() skips, to preserve its own frame */
#define LINE_SIZE 1024
#define BREAK_SIGNALS 0xf000

struct patch {
    LONG offset;
    void (*replacement)(void);
    APTR original;
};

/* Shared with runner_glue.S. */
extern char launcher[], on_exception[];
extern struct patch system_patches[];
char *program_entry;
ULONG *filled_low, *filled_high;

void RawPutChar(ULONG character); /* private to exec, so no header has it */

static struct {
    char name[LINE_SIZE], program[LINE_SIZE], arguments[LINE_SIZE], options[LINE_SIZE];
    BPTR output;
    LONG stack_used;
} job;

void fill_stack(ULONG *top)
{
    filled_high = top;
    filled_low = (ULONG *)((char *)top - FILLED_SIZE);
    for (volatile ULONG *word = filled_low; word < top - FILL_FRAME_LONGS; word++)
        *word = STACK_FILL_PATTERN;
}

void measure_stack(void)
{
    const ULONG *word = filled_low;

    while (*word == STACK_FILL_PATTERN)
        word++;
    job.stack_used = (const char *)filled_high - (const char *)word;
    filled_high = NULL;
}

static BPTR create_file(const char *suffix)
{
    static char path[LINE_SIZE + 16];

    memcpy(stpcpy(path, job.name), suffix, strlen(suffix) + 1);
    return Open((CONST_STRPTR)path, MODE_NEWFILE);
}

static void end_job(const char *format, const LONG *values)
{
    BPTR result;

    Close(job.output);
    result = create_file(".result");
    VFPrintf(result, (CONST_STRPTR)format, values);
    Close(result);
}

/* uae.resource holds the address of the emulator's own ROM, which has a service call. */
static void quit_emulator(void)
{
    enum {
        ROM_FIELD = 42,
        SERVICE_OFFSET = 0xff60,
        SERVICE_QUIT = 13
    };
    char *rom = *(char **)((char *)OpenResource((CONST_STRPTR) "uae.resource") + ROM_FIELD);

    ((void (*)(LONG))(rom + SERVICE_OFFSET))(SERVICE_QUIT);
    Wait(0);
}

void program_crashed(LONG exception, const char *instruction)
{
    const LONG values[] = {exception, instruction - program_entry};

    end_job("CPU exception %ld near offset 0x%lx\n", values);
    quit_emulator();
}

/* Runs the job as the Shell would. */
static void run_job(struct Process *self)
{
    struct CommandLineInterface *shell = BADDR(self->pr_CLI);
    BPTR segments = LoadSeg((CONST_STRPTR)job.program);
    LONG length = (LONG)strlen(job.arguments);
    LONG values[3] = {-1};

    self->pr_COS = job.output = create_file(".out");
    self->pr_CES = 0;
    SetVar((CONST_STRPTR) "DBGMALLOC_OPTIONS", (CONST_STRPTR)job.options, -1, GVF_LOCAL_ONLY);
    if (!*job.options)
        DeleteVar((CONST_STRPTR) "DBGMALLOC_OPTIONS", GVF_LOCAL_ONLY);
    job.arguments[length++] = '\n';
    job.arguments[length] = '\0';
    shell->cli_Module = segments;
    program_entry = (char *)BADDR(segments) + sizeof(BPTR);
    SetSignal(0, BREAK_SIGNALS);
    RawPutChar('\f');

    AllocMem(1UL << 30, MEMF_ANY); /* fails, after exec has flushed all unused resources */
    values[1] = (LONG)AvailMem(MEMF_ANY);
    if (segments)
        values[0] = RunCommand(MKBADDR(launcher), STACK_SIZE, (CONST_STRPTR)job.arguments, length);
    values[1] -= (LONG)AvailMem(MEMF_ANY);
    values[2] = job.stack_used;

    UnLoadSeg(segments);
    end_job("%ld %ld %ld\n", values);
}

static int read_line(BPTR file, char *line)
{
    if (!FGets(file, (STRPTR)line, LINE_SIZE - 1))
        return 0;
    line[strcspn(line, "\n")] = '\0';
    return 1;
}

int main(void)
{
    struct Process *self = (struct Process *)FindTask(NULL);
    BPTR jobs = Open((CONST_STRPTR) "jobs", MODE_OLDFILE);

    self->pr_WindowPtr = (APTR)-1; /* no requesters */
    self->pr_Task.tc_TrapCode = on_exception;
    for (struct patch *patch = system_patches; patch->offset; patch++)
        patch->original = SetFunction((struct Library *)DOSBase, patch->offset, patch->replacement);
    while (read_line(jobs, job.name) && read_line(jobs, job.program) &&
           read_line(jobs, job.arguments) && read_line(jobs, job.options))
        run_job(self);
    quit_emulator();
    return 0;
}
