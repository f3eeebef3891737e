/* wcslcpy and wcslcat return what libc's do, and their arguments are checked. */
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define CHAR wchar_t
#define TEXT(literal) L##literal
#define COPY wcslcpy
#define APPEND wcslcat

/* Older C libraries do not declare these. */
size_t wcslcpy(wchar_t *, const wchar_t *, size_t);
size_t wcslcat(wchar_t *, const wchar_t *, size_t);

#include "truncating_copy.h"
