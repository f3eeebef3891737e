/* Checks one run of a fault program against its test_spec. */
#ifndef CHECK_OUTPUT_H
#define CHECK_OUTPUT_H

#include "test_spec.h"

#include <stdio.h>

/* Reads `stream` to its end. Returns a string that the caller frees. */
char *read_output(FILE *stream);

/* Returns nullptr if `output` and `status` satisfy case `case_number` of `spec`, or else a failure
   message that is valid until the next call. `status` is a decimal exit status, "abort", or a
   signal name such as "SEGV". */
const char *check_output(const struct test_spec *spec, int case_number, const char *output,
                         const char *status);

#endif
