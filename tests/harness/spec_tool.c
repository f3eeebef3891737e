/*
 * Command-line access to a test's directives and to check_output(), for make and the emulator
 * runners.
 */
#include "check_output.h"

#include <stdlib.h>
#include <string.h>

static const char usage[] = "usage: spec_tool applies FEATURES FILE\n"
                            "       spec_tool flags   FEATURES FILE\n"
                            "       spec_tool cases   FEATURES FILE...\n"
                            "       spec_tool check   FEATURES FILE CASE STATUS <output\n";

static void print_values(const struct test_spec *spec, int case_number, const char *name)
{
    char *values = spec_join_values(spec, case_number, name, " ");

    puts(values);
    free(values);
}

static void print_cases(const struct test_spec *spec)
{
    for (int case_number = CONTROL_CASE; case_number <= spec->last_case; case_number++) {
        if (!spec_applies(spec, case_number))
            continue;
        printf("%s %d ", spec->path, case_number);
        print_values(spec, case_number, "options");
    }
}

static int check_standard_input(const struct test_spec *spec, int case_number, const char *status)
{
    char *output = read_output(stdin);
    const char *failure = check_output(spec, case_number, output, status);

    if (failure)
        printf("FAIL %s case %d: %s\n%s", spec->path, case_number, failure, output);
    free(output);
    return failure != nullptr;
}

int main(int argc, char **argv)
{
    const char *command = argc > 3 ? argv[1] : "";

    if (strcmp(command, "applies") == 0)
        return !spec_applies(spec_read(argv[3], argv[2]), EVERY_CASE);
    if (strcmp(command, "check") == 0 && argc == 6)
        return check_standard_input(spec_read(argv[3], argv[2]), (int)strtol(argv[4], nullptr, 10),
                                    argv[5]);
    if (strcmp(command, "flags") == 0) {
        print_values(spec_read(argv[3], argv[2]), EVERY_CASE, "flags");
    } else if (strcmp(command, "cases") == 0) {
        for (int i = 3; i < argc; i++)
            print_cases(spec_read(argv[i], argv[2]));
    } else {
        fputs(usage, stderr);
        return 2;
    }
    return 0;
}
