/* Start-up code, and newlib's system calls on exec.library and dos.library. */
#include <errno.h>
#include <proto/dos.h>
#include <proto/exec.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/times.h>
#include <time.h>

#define LIBC_HEAP_SIZE (64L << 10)
#define MAX_ARGUMENTS 8
#define STANDARD_STREAMS 3

typedef void (*routine)(void);

extern routine first_constructor[], end_of_constructors[], first_destructor[], end_of_destructors[];
int main(int count, char **arguments);
_Noreturn void _exit(int status);
int isatty(int descriptor);

struct ExecBase *SysBase;
struct DosLibrary *DOSBase;

static char *libc_heap;

/* Runs one destructor per atexit() call, so that the others still run if a destructor calls
   exit(). */
static void run_destructors(void)
{
    static routine *next = end_of_destructors;

    if (next != first_destructor && atexit(run_destructors) == 0)
        (*--next)();
}

/* Called by _start. The command line ends in a newline. */
void start_program(const char *line, size_t length)
{
    static char text[128];
    static char *arguments[MAX_ARGUMENTS + 1] = {"program"};
    int count = 1;

    DOSBase = (struct DosLibrary *)OpenLibrary((CONST_STRPTR) "dos.library", 36);
    memcpy(text, line, length < sizeof text ? length : sizeof text - 1);
    for (char *word = strtok(text, " \n"); word && count < MAX_ARGUMENTS;
         word = strtok(NULL, " \n"))
        arguments[count++] = word;
    if (atexit(run_destructors) != 0)
        _exit(RETURN_FAIL);
    for (routine *next = first_constructor; next != end_of_constructors; next++)
        (*next)();
    exit(main(count, arguments));
}

/* Called by _exit. */
void end_program(void)
{
    FreeVec(libc_heap);
    CloseLibrary((struct Library *)DOSBase);
}

void *sbrk(ptrdiff_t increment)
{
    static ptrdiff_t used;

    if (!libc_heap)
        libc_heap = AllocVec(LIBC_HEAP_SIZE, MEMF_ANY);
    if (!libc_heap || increment > LIBC_HEAP_SIZE - used) {
        errno = ENOMEM;
        return (void *)-1;
    }
    used += increment;
    return libc_heap + used - increment;
}

int write(int descriptor, const void *bytes, size_t length)
{
    return isatty(descriptor) ? Write(Output(), bytes, (LONG)length) : -1;
}

clock_t times(struct tms *cpu_times)
{
    struct DateStamp now;

    DateStamp(&now);
    *cpu_times = (struct tms){0};
    cpu_times->tms_utime =
        (now.ds_Minute * 60 * TICKS_PER_SECOND + now.ds_Tick) * (CLOCKS_PER_SEC / TICKS_PER_SECOND);
    return cpu_times->tms_utime;
}

/* Only abort() sends a signal. */
int kill(int process, int signal)
{
    (void)process;
    _exit(128 + signal);
}

int getpid(void)
{
    return 1;
}

/* The three standard streams are the only files. They are terminals with no input. */

int fstat(int descriptor, struct stat *status)
{
    *status = (struct stat){.st_mode = S_IFCHR};
    return isatty(descriptor) - 1;
}

int isatty(int descriptor)
{
    return descriptor < STANDARD_STREAMS;
}

int read(int descriptor, void *bytes, size_t length)
{
    (void)bytes;
    (void)length;
    return isatty(descriptor) - 1;
}

int close(int descriptor)
{
    return isatty(descriptor) - 1;
}

off_t lseek(int descriptor, off_t offset, int origin)
{
    (void)descriptor;
    (void)offset;
    (void)origin;
    errno = ESPIPE;
    return -1;
}
