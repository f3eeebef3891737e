/* Reads the @ directives in a test's comments. */
#define _GNU_SOURCE 1
#include "test_spec.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char directive_names[] = "at before case expect flags needs options portable reject "
                                      "status timeout";

/* The directives that apply to case 1 when they precede the first @case. */
static const char outcome_names[] = "expect reject status";

static bool has_word(const char *list, const char *word, size_t length)
{
    while (*list) {
        size_t span = strcspn(list, " ");

        if (span == length && memcmp(list, word, length) == 0)
            return true;
        list += span + strspn(list + span, " ");
    }
    return false;
}

/* Returns true if `features` contains each word of `needs`, and lacks each !word. */
static bool needs_are_met(const char *needs, const char *features)
{
    while (*needs) {
        size_t span = strcspn(needs, " ");
        bool negated = *needs == '!';

        if (has_word(features, needs + negated, span - negated) == negated)
            return false;
        needs += span + strspn(needs + span, " ");
    }
    return true;
}

/* Returns the text after the @ of the directive in `line`, or nullptr if there is no directive.
   Truncates `line` at the end of the comment. */
static char *find_directive_text(char *line)
{
    char *start = line + strspn(line, " ");
    char *end;

    if (strncmp(start, "* @", 3) != 0 && strncmp(start, "# @", 3) != 0) {
        start = strstr(line, "/* @");
        if (!start)
            return nullptr;
        start++;
    }
    end = strstr(start, " */");
    *(end ? end : start + strcspn(start, "\n")) = '\0';
    return start + 3;
}

/* Parses `text`, of the form `name[needs] value`, into `directive`. Returns false if the target
   does not meet `needs`. */
static bool parse_directive(const struct test_spec *spec, char *text, struct directive *directive)
{
    char *rest = text + strcspn(text, " [");
    const char *needs = "";

    if (*rest == '[') {
        *rest++ = '\0';
        needs = rest;
        rest += strcspn(rest, "]");
    }
    if (*rest)
        *rest++ = '\0';
    directive->name = text;
    directive->value = rest + strspn(rest, " ");
    if (!has_word(directive_names, text, strlen(text)))
        errx(2, "%s:%d: unknown directive @%s", spec->path, directive->line, text);
    return needs_are_met(needs, spec->features);
}

static void add_directive(struct test_spec *spec, char *text, int line, int *current_case)
{
    struct directive directive = {.line = line};

    if (!parse_directive(spec, text, &directive))
        return;
    if (strcmp(directive.name, "case") == 0)
        *current_case = (int)strtol(directive.value, nullptr, 10);
    directive.case_number = *current_case;
    if (*current_case == EVERY_CASE && has_word(outcome_names, text, strlen(text)))
        directive.case_number = 1;
    if (directive.case_number > spec->last_case)
        spec->last_case = directive.case_number;
    if (spec->count == MAX_DIRECTIVES)
        errx(2, "%s:%d: more than %d directives", spec->path, line, MAX_DIRECTIVES);
    spec->directives[spec->count++] = directive;
}

struct test_spec *spec_read(const char *path, const char *features)
{
    struct test_spec *spec = calloc(1, sizeof *spec);
    FILE *file = fopen(path, "r");
    int current_case = EVERY_CASE;
    char *line = nullptr;
    size_t capacity = 0;

    if (!spec || !file)
        err(2, "%s", path);
    spec->path = path;
    spec->features = features;
    for (int line_number = 1; getline(&line, &capacity, file) > 0; line_number++) {
        char *text = find_directive_text(line);

        if (!text)
            continue;
        add_directive(spec, text, line_number, &current_case);
        line = nullptr; /* the directive points into this buffer */
    }
    free(line);
    fclose(file);
    return spec;
}

const char *spec_next_value(const struct test_spec *spec, int case_number, const char *name,
                            size_t *cursor)
{
    while (*cursor < spec->count) {
        const struct directive *directive = &spec->directives[(*cursor)++];

        if ((directive->case_number == case_number || directive->case_number == EVERY_CASE) &&
            strcmp(directive->name, name) == 0)
            return directive->value;
    }
    return nullptr;
}

char *spec_join_values(const struct test_spec *spec, int case_number, const char *name,
                       const char *separator)
{
    char *text = nullptr;
    size_t length;
    size_t cursor = 0;
    FILE *stream = open_memstream(&text, &length);

    for (const char *value; (value = spec_next_value(spec, case_number, name, &cursor));)
        fprintf(stream, "%s%s", value, separator);
    fclose(stream);
    return text;
}

static bool has_case(const struct test_spec *spec, int case_number)
{
    for (size_t i = 0; i < spec->count; i++)
        if (spec->directives[i].case_number == case_number)
            return true;
    return case_number <= CONTROL_CASE;
}

bool spec_applies(const struct test_spec *spec, int case_number)
{
    size_t cursor = 0;
    bool portable = spec_next_value(spec, EVERY_CASE, "portable", &cursor) != nullptr;
    char *needs = spec_join_values(spec, case_number, "needs", " ");
    bool met = needs_are_met(needs, spec->features);

    free(needs);
    return met && has_case(spec, case_number) &&
           (portable || needs_are_met("posix", spec->features));
}

int spec_find_label(const struct test_spec *spec, const char *label, size_t length)
{
    for (size_t i = 0; i < spec->count; i++) {
        const struct directive *directive = &spec->directives[i];

        if (strcmp(directive->name, "at") == 0 && has_word(directive->value, label, length))
            return directive->line;
    }
    return 0;
}
