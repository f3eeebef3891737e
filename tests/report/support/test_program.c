/*
 * The program that the scripts in tests/report run. Each argument is the name of a step, or else
 * option text for dbgmalloc_configure().
 */
#define _GNU_SOURCE 1
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../../harness/fault.h"

#define WORKER_COUNT 4

static void *volatile root;

static void *xmalloc(size_t size)
{
    return malloc(size); /* @at xmalloc */
}

static char *copy_name(const char *name)
{
    char *copy = xmalloc(strlen(name));

    memcpy(copy, name, strlen(name) - 1);
    copy[strlen(name) - 1] = 's';
    return copy;
}

static void overflow(void)
{
    char *name = copy_name("Hyacinthus");

    name[10] = '\0';
    free(name); /* @at overflow */
}

static void leak(void)
{
    strcpy(xmalloc(32), "top secret");
}

static void keep(void)
{
    root = xmalloc(48);
}

static void double_free(void)
{
    char *block = xmalloc(8);

    free(block);
    free(block);
}

static void free_both_twice(void)
{
    char *blocks[] = {copy_name("Hyacinthus"), xmalloc(8)};

    for (int i = 0; i < 4; i++)
        free(blocks[i / 2]);
}

/* Calls `fault` with a distinct stack for each value of `path`. */
static void branch(unsigned path, void (*fault)(void)) /* NOLINT(misc-no-recursion) */
{
    if (path <= 1)
        fault();
    else if (path % 2)
        branch(path / 2, fault); /* NOLINT(bugprone-branch-clone) */
    else
        branch(path / 2, fault);
}

static void repeat_with_distinct_stacks(void (*fault)(void), unsigned first_path, unsigned count)
{
    for (unsigned path = first_path; path < first_path + count; path++)
        branch(path, fault);
}

static void many_leaks(void)
{
    repeat_with_distinct_stacks(leak, 256, 130);
}

static void many_errors(void)
{
    repeat_with_distinct_stacks(overflow, 256, 130);
}

static void recurse(int depth, unsigned first_path) /* NOLINT(misc-no-recursion) */
{
    if (depth)
        recurse(depth - 1, first_path);
    else
        repeat_with_distinct_stacks(double_free, first_path, 20);
}

/* With stack=64, each report is much longer than PIPE_BUF. */
static void *print_long_reports(void *worker_index)
{
    recurse(50, 128 + 20 * *(unsigned *)worker_index);
    return NULL;
}

static void threads(void)
{
    pthread_t workers[WORKER_COUNT];
    unsigned indices[WORKER_COUNT];

    for (unsigned i = 0; i < WORKER_COUNT; i++) {
        indices[i] = i;
        REQUIRE(pthread_create(&workers[i], NULL, print_long_reports, &indices[i]) == 0);
    }
    for (unsigned i = 0; i < WORKER_COUNT; i++)
        pthread_join(workers[i], NULL);
}

static void processes(void)
{
    for (unsigned i = 0; i < WORKER_COUNT; i++) {
        if (fork() == 0) {
            print_long_reports(&i);
            _exit(0);
        }
    }
    while (wait(NULL) > 0)
        continue;
}

/* Forks. The child runs the remaining steps first, and then the parent runs them. */
static void fork_and_wait(void)
{
    int status;

    if (fork() > 0 && wait(&status) > 0)
        printf("child %d\n", WEXITSTATUS(status));
}

/* Redirects stdout and stderr to /dev/null, and runs until standard input is closed. */
static void detach_output(void)
{
    char byte;

    for (int descriptor = 1; descriptor <= 2; descriptor++)
        dup2(open("/dev/null", O_WRONLY), descriptor);
    _exit((int)read(0, &byte, 1));
}

static void daemonise(void)
{
    if (fork() == 0)
        detach_output();
}

static void *overflow_on_thread(void *unused)
{
    overflow();
    return unused;
}

static void small_stack(void)
{
    pthread_attr_t attributes;
    pthread_t thread;

    pthread_attr_init(&attributes);
    REQUIRE(pthread_attr_setstacksize(&attributes, 16384) == 0 || PTHREAD_STACK_MIN > 16384);
    REQUIRE(pthread_create(&thread, &attributes, overflow_on_thread, NULL) == 0);
    pthread_join(thread, NULL);
}

static void overflow_with_no_memory(void)
{
    char *name = copy_name("Hyacinthus");
    struct rlimit zero_limit = {0, 0};

    REQUIRE(setrlimit(RLIMIT_AS, &zero_limit) == 0 && setrlimit(RLIMIT_DATA, &zero_limit) == 0);
    for (size_t size = 1 << 20; size >= sizeof root; size /= 2) {
        void **block;

        while ((block = malloc(size)) != NULL) {
            *block = root;
            root = block;
        }
    }
    name[10] = '\0';
    free(name); /* @at no_memory */
}

static void overflow_keeps_errno(void)
{
    errno = EDOM;
    overflow();
    REQUIRE(errno == EDOM);
}

static void close_stderr(void)
{
    REQUIRE(fclose(stderr) == 0);
}

/* Closes both streams in an exit handler, as the GNU tools do. */
static void close_output(void)
{
    REQUIRE(fclose(stdout) == 0);
    close_stderr();
}

static void close_output_at_exit(void)
{
    REQUIRE(atexit(close_output) == 0);
}

static void close_all(void)
{
    for (int descriptor = 0; descriptor < 256; descriptor++)
        close(descriptor);
}

static void open_data(void)
{
    char name[] = "data.XXXXXX";

    REQUIRE(write(mkstemp(name), "sentinel\n", 9) == 9);
}

/* Makes every low file descriptor refer to a data file. */
static void open_data_everywhere(void)
{
    for (int i = 0; i < 100; i++)
        open_data();
}

static void append_stderr(void)
{
    REQUIRE(freopen("appended", "a", stderr));
}

static void capture_child(void)
{
    if (fork() > 0)
        wait(NULL);
    else
        REQUIRE(dup2(open("captured", O_WRONLY | O_CREAT | O_TRUNC, 0600), 2) == 2);
}

static void break_stderr(void)
{
    int pipe_fds[2];

    REQUIRE(pipe(pipe_fds) == 0 && dup2(pipe_fds[1], 2) == 2 && close(pipe_fds[0]) == 0);
}

static void make_stderr_nonblocking(void)
{
    REQUIRE(fcntl(2, F_SETFL, O_NONBLOCK) == 0);
}

static void change_directory(void)
{
    REQUIRE(chdir("/") == 0);
}

static void fail(void)
{
    exit(3);
}

static void make_table(void)
{
    root = xmalloc(1000);
}

static void make_buffer(void)
{
    free(xmalloc(500));
}

/* At the peak, only the table and one buffer are live. */
static void peak(void)
{
    free(xmalloc(700));
    make_table();
    for (int i = 0; i < 3; i++)
        make_buffer();
    free(root);
    keep();
}

static void grow(void)
{
    for (size_t size = 8 << 20; size <= (8 << 20) + 4096; size += 1024)
        root = size % 2048 ? realloc(root, size) : reallocarray(root, size, 1);
    free(root);
}

static void odd_name(void);

int main(int argc, char **argv)
{
#define STEP(function)                                                                             \
    {                                                                                              \
        #function, function                                                                        \
    }
    static const struct {
        const char *name;
        void (*run)(void);
    } steps[] = {STEP(overflow),
                 STEP(leak),
                 STEP(keep),
                 STEP(double_free),
                 STEP(many_leaks),
                 STEP(free_both_twice),
                 STEP(many_errors),
                 STEP(threads),
                 STEP(processes),
                 STEP(fork_and_wait),
                 STEP(daemonise),
                 STEP(detach_output),
                 STEP(close_output_at_exit),
                 STEP(small_stack),
                 STEP(overflow_with_no_memory),
                 STEP(overflow_keeps_errno),
                 STEP(close_stderr),
                 STEP(close_all),
                 STEP(open_data),
                 STEP(open_data_everywhere),
                 STEP(append_stderr),
                 STEP(capture_child),
                 STEP(break_stderr),
                 STEP(make_stderr_nonblocking),
                 STEP(change_directory),
                 STEP(fail),
                 STEP(peak),
                 STEP(grow),
                 STEP(odd_name),
                 {NULL, NULL}};

    for (int i = 1; i < argc; i++) {
        size_t step = 0;

        while (steps[step].name && strcmp(steps[step].name, argv[i]) != 0)
            step++;
        if (steps[step].name)
            steps[step].run();
        else
            printf("configure %d\n", dbgmalloc_configure(argv[i]));
        fflush(stdout);
    }
    return 0;
}

/* The file name contains a quote, a backslash, control characters, UTF-8 and invalid UTF-8. */
static void odd_name(void)
{
    char *block;

#line 7 "a\"b\\c\t\033[31m\303\251\302\233\377\355\240\200 #.c"
    block = malloc(6);
    block[0] = '"', block[1] = '\033', block[2] = '\377', block[6] = '\n';
    free(block);
}
