/*
 * An object that libc allocates for the program is reported if it leaks or is released twice.
 *
 * @needs calls
 * @case 1
 * @expect {fopen}: warning: * bytes in 3 blocks leaked, from fopen [dbgmalloc:leak]
 * @needs glibc
 * @case 2
 * @expect {opendir}: warning: * bytes in 3 blocks leaked, from opendir [dbgmalloc:leak]
 * @case 3
 * @expect {getaddrinfo}: warning: * bytes in 3 blocks leaked, from getaddrinfo [dbgmalloc:leak]
 * @needs glibc dynamic
 * @case 4
 * @expect {regcomp}: warning: * bytes in 3 blocks leaked, from regcomp [dbgmalloc:leak]
 * @needs glibc
 * @case 5
 * @expect {glob}: warning: * bytes in 3 blocks leaked, from glob [dbgmalloc:leak]
 * @case 6
 * @expect {iconv_open}: warning: * bytes in 3 blocks leaked, from iconv_open [dbgmalloc:leak]
 * @needs glibc
 * @case 7
 * @expect {scandir}: warning: * leaked, * of them indirectly [dbgmalloc:leak]
 * @case 8
 * @expect {memory_stream}: warning: * bytes in 3 blocks leaked [dbgmalloc:leak]
 * @case 9
 * @expect {second_fclose}: error: fclose of an object from fopen that was already released [dbgmalloc:double-free]
 * @expect {fclose}: note: freed in use_stream
 * @expect {fopen}: note: allocated in use_stream
 * @needs glibc
 * @case 10
 * @expect {second_closedir}: error: closedir of an object from opendir that was already released [dbgmalloc:double-free]
 * @needs glibc
 * @case 11
 * @expect {second_freeaddrinfo}: error: freeaddrinfo of an object from getaddrinfo that was already released [dbgmalloc:double-free]
 * @needs glibc dynamic
 * @case 12
 * @expect {second_regfree}: error: regfree of an object from regcomp that was already released [dbgmalloc:double-free]
 * @needs glibc
 * @case 13
 * @expect {second_globfree}: error: globfree of an object from glob that was already released [dbgmalloc:double-free]
 * @needs glibc
 * @case 14
 * @expect {second_iconv_close}: error: iconv_close of an object from iconv_open that was already released [dbgmalloc:double-free]
 * @needs glibc
 */
#define _GNU_SOURCE
#include "dbgmalloc.h"

#include <dirent.h>
#include <glob.h>
#include <iconv.h>
#include <netdb.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../harness/fault.h"

static void use_stream(void)
{
    FILE *stream = fopen("/dev/null", "r"); /* @at fopen */

    REQUIRE(stream);
    if (FAULTY != 1)
        REQUIRE(fclose(fault_opaque(stream)) == 0); /* @at fclose */
    if (FAULTY == 9)
        REQUIRE(fclose(stream) == 0); /* @at second_fclose */
}

static void use_directory(void)
{
    DIR *directory = opendir("/"); /* @at opendir */
    struct dirent **entries;
    int count = scandir("/", &entries, NULL, alphasort); /* @at scandir */

    REQUIRE(directory && count > 2 && strcmp(entries[0]->d_name, ".") == 0);
    if (FAULTY != 2)
        closedir(fault_opaque(directory));
    if (FAULTY == 10)
        closedir(directory); /* @at second_closedir */
    if (FAULTY == 7)
        return;
    while (count--)
        free(entries[count]);
    free(entries);
}

static void use_address(void)
{
    struct addrinfo hints = {.ai_flags = AI_NUMERICHOST, .ai_family = AF_INET}, *list;

    REQUIRE(getaddrinfo("127.0.0.1", NULL, &hints, &list) == 0); /* @at getaddrinfo */
    if (FAULTY != 3)
        freeaddrinfo(list);
    if (FAULTY == 11)
        freeaddrinfo(list); /* @at second_freeaddrinfo */
}

static void use_patterns(void)
{
    regex_t pattern, pattern_copy;
    glob_t paths, paths_copy;

    REQUIRE(regcomp(&pattern, "a(b|c)*", REG_EXTENDED) == 0); /* @at regcomp */
    REQUIRE(glob("/dev/nul?", 0, NULL, &paths) == 0);         /* @at glob */
    pattern_copy = pattern;
    paths_copy = paths;
    if (FAULTY != 4)
        regfree(&pattern);
    if (FAULTY == 12)
        regfree(&pattern_copy); /* @at second_regfree */
    if (FAULTY != 5)
        globfree(&paths);
    if (FAULTY == 13)
        globfree(&paths_copy); /* @at second_globfree */
}

static void use_converter(void)
{
    iconv_t converter = iconv_open("WCHAR_T", "UTF-8"); /* @at iconv_open */

    REQUIRE(converter != (iconv_t)-1);
    if (FAULTY != 6)
        iconv_close(fault_opaque(converter));
    if (FAULTY == 14)
        iconv_close(converter); /* @at second_iconv_close */
}

static void use_memory_stream(void)
{
    size_t length;
    char *text;
    FILE *stream = open_memstream(&text, &length);

    REQUIRE(stream && fputs("row", stream) >= 0);
    REQUIRE(fclose(stream) == 0); /* @at memory_stream */
    REQUIRE(length == 3 && strcmp(text, "row") == 0);
    if (FAULTY != 8)
        free(text);
}

static FILE *global_stream;
static FILE **heap_stream;

static void keep_streams_open(void)
{
    heap_stream = malloc(sizeof(FILE *));
    *heap_stream = fopen("/dev/null", "w");
    global_stream = fopen("/dev/null", "w");
    dbgmalloc_ignore(fopen("/dev/null", "w"));
    REQUIRE(!freopen("", "r", fopen("/dev/null", "w")));
}

int main(void)
{
    keep_streams_open();
    for (int i = 0; i < 3; i++) {
        use_stream();
        use_directory();
        use_address();
        use_patterns();
        use_converter();
        use_memory_stream();
    }
    return 0;
}
