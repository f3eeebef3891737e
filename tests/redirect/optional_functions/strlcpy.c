/* strlcpy and strlcat return what libc's do, and their arguments are checked. */
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define CHAR char
#define TEXT(literal) literal
#define COPY strlcpy
#define APPEND strlcat

/* Older C libraries do not declare these. */
size_t strlcpy(char *, const char *, size_t);
size_t strlcat(char *, const char *, size_t);

#include "truncating_copy.h"
