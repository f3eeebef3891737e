/*
 * The Check suite of fault programs: one test for each case of each source file in $FAULTS.
 * The programs are under $OUT, were built for $FEATURES, and are started through $RUN.
 */
#define _GNU_SOURCE 1
#include "suite.h"
#include "check_output.h"

#include <err.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum {
    MAX_RUNS = 4096,
    DEFAULT_TIMEOUT_SECONDS = 60
};

static struct run {
    const struct test_spec *spec;
    int case_number;
} runs[MAX_RUNS];
static int run_count;

static char *get_required_variable(const char *name)
{
    char *value = getenv(name);

    if (!value)
        errx(2, "%s is not set; use `make test`", name);
    return value;
}

/* Starts the case `run`. Returns a stream of its merged standard output and standard error. */
static FILE *start_case(const struct run *run)
{
    const char *path = run->spec->path;
    char *options = spec_join_values(run->spec, run->case_number, "options", " ");
    char *before = spec_join_values(run->spec, run->case_number, "before", "; ");
    char command[4096];

    if (*options)
        setenv("DBGMALLOC_OPTIONS", options, 1);
    snprintf(command, sizeof command,
             "exec 2>&1 </dev/null; ulimit -c 0; export FAULT_CASE=%d; %s exec $RUN $OUT/%.*s",
             run->case_number, before, (int)(strrchr(path, '.') - path), path);
    free(options);
    free(before);
    return popen(command, "r");
}

static const char *format_status(int status)
{
    static char status_text[16];

    if (WIFSIGNALED(status))
        return WTERMSIG(status) == SIGABRT ? "abort" : sigabbrev_np(WTERMSIG(status));
    snprintf(status_text, sizeof status_text, "%d", WEXITSTATUS(status));
    return status_text;
}

START_TEST(output_and_status_match_spec)
{
    const struct run *run = &runs[_i];
    FILE *program = start_case(run);
    char *output = read_output(program);
    const char *status = format_status(pclose(program));
    const char *failure = check_output(run->spec, run->case_number, output, status);

    ck_assert_msg(!failure, "%s\n--- status %s, output:\n%.2500s---", failure, status, output);
    free(output);
}
END_TEST

static void add_case(Suite *suite, const struct test_spec *spec, int case_number)
{
    size_t cursor = 0;
    const char *timeout = spec_next_value(spec, case_number, "timeout", &cursor);
    char *name;
    TCase *test;

    if (run_count == MAX_RUNS || asprintf(&name, "%s case %d", spec->path, case_number) < 0)
        errx(2, "too many cases");
    runs[run_count] = (struct run){spec, case_number};
    test = tcase_create(name);
    tcase_set_timeout(test, timeout ? strtod(timeout, nullptr) : DEFAULT_TIMEOUT_SECONDS);
    tcase_add_loop_test(test, output_and_status_match_spec, run_count, run_count + 1);
    suite_add_tcase(suite, test);
    run_count++;
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("faults");

    for (char *path = strtok(get_required_variable("FAULTS"), " "); path;
         path = strtok(nullptr, " ")) {
        const struct test_spec *spec = spec_read(path, get_required_variable("FEATURES"));

        for (int case_number = CONTROL_CASE; case_number <= spec->last_case; case_number++)
            if (spec_applies(spec, case_number))
                add_case(suite, spec, case_number);
    }
    return suite;
}
