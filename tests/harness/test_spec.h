/* The parsed @ directives of a test's comments. tests/README.md lists the directives. */
#ifndef TEST_SPEC_H
#define TEST_SPEC_H

#include <stddef.h>

enum {
    EVERY_CASE = -1,
    CONTROL_CASE = 0,
    MAX_DIRECTIVES = 512
};

struct directive {
    int case_number; /* or EVERY_CASE */
    const char *name;
    const char *value;
    int line;
};

struct test_spec {
    const char *path;
    const char *features;
    struct directive directives[MAX_DIRECTIVES];
    size_t count;
    int last_case;
};

/* Parses the file `path` for a target with the space-separated `features`. Exits if the file is
   malformed. */
struct test_spec *spec_read(const char *path, const char *features);

/* Returns true if case `case_number` exists and the target meets its @needs. EVERY_CASE queries the
   whole file. */
bool spec_applies(const struct test_spec *spec, int case_number);

/* Returns the value of the case's next directive called `name`, or nullptr after the last.
   `*cursor` starts at 0. */
const char *spec_next_value(const struct test_spec *spec, int case_number, const char *name,
                            size_t *cursor);

/* Returns the values of the case's directives called `name`, each followed by `separator`. The
   caller frees the string. */
char *spec_join_values(const struct test_spec *spec, int case_number, const char *name,
                       const char *separator);

/* Returns the number of the line that has `@at label`, or 0. `length` is the length of `label`. */
int spec_find_label(const struct test_spec *spec, const char *label, size_t length);

#endif
