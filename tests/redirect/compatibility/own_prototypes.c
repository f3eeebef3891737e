/* A file may declare libc's functions itself instead of including their headers. */
#include <stddef.h>

#include "../report_capture.h"

void *malloc(size_t size);
void free(void *);
size_t strlen(const char *text);
#if defined __STDC_VERSION__ && __STDC_VERSION__ > 201710L
char *strcpy(char *restrict, const char *restrict);
#else
char *strcpy();
#endif

int main(void)
{
    char *block = malloc(3);

    REQUIRE_CHECKED_BLOCK(block);
    REQUIRE(strlen(strcpy(block, "ab")) == 2);
    free(block);
    REQUIRE_FREED(block);
    return 0;
}
