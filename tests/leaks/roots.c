/*
 * A block is reachable from every location in which a program can store a pointer, and is leaked
 * when that location is NULL.
 *
 * @expect {each}: warning: * in 1 block leaked [dbgmalloc:leak]
 * @expect {each}: warning: * in 1 block leaked [dbgmalloc:leak]
 * @expect {each}: warning: * in 1 block leaked [dbgmalloc:leak]
 * @expect {each}: warning: * in 1 block leaked [dbgmalloc:leak]
 * @expect {each}: warning: * in 1 block leaked [dbgmalloc:leak]
 * @expect {each}: warning: * in 1 block leaked [dbgmalloc:leak]
 * @expect {each}: warning: * in 1 block leaked [dbgmalloc:leak]
 * @expect {each}: warning: * in 1 block leaked [dbgmalloc:leak]
 * @expect {each}: warning: * in 1 block leaked [dbgmalloc:leak]
 * @expect {each}: warning: * in 1 block leaked [dbgmalloc:leak]
 * @expect {each}: warning: * in 1 block leaked [dbgmalloc:leak]
 * @expect {each}: warning: 0 bytes in 1 block leaked [dbgmalloc:leak]
 * @expect dbgmalloc: 2047 bytes in 12 blocks leaked; *
 */
#define _GNU_SOURCE
#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

#ifdef __TINYC__
#define _Thread_local
#endif

#define RESERVATION ((size_t)1 << (sizeof(void *) == 8 ? 36 : 28))

static void *global;
static void *interior;
static void *empty;
static _Thread_local void *local;
static char *protected;
static void **huge;

static void *allocate_root(size_t size, size_t offset)
{
    char *bytes = malloc(size); /* @at each */

    return FAULTY ? NULL : bytes + offset;
}

static void **map_pages(size_t size, int sharing)
{
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);

    REQUIRE(start != MAP_FAILED);
    return start;
}

static void store_roots_in_libc(void)
{
    ENTRY entry = {"key", allocate_root(1, 0)};
    pthread_key_t key;

    REQUIRE(hcreate(10) && hsearch(entry, ENTER));
    REQUIRE(!pthread_key_create(&key, NULL) && !pthread_setspecific(key, allocate_root(2, 0)));
    REQUIRE(!setvbuf(stdout, malloc(BUFSIZ), _IOFBF, BUFSIZ));
    REQUIRE(!putenv(strdup("DBGMALLOC_TEST=1")));
}

static void store_roots_in_mappings(void)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    void **read_only = map_pages(page, MAP_PRIVATE);

    map_pages(page, MAP_SHARED)[3] = allocate_root(4, 0);
    read_only[1] = allocate_root(8, 0);
    REQUIRE(!mprotect(read_only, page, PROT_READ));
    map_pages(RESERVATION, MAP_PRIVATE | MAP_NORESERVE)[RESERVATION / sizeof(void *) - 1] =
        allocate_root(1024, 0);
    protected = valloc(3 * page);
    *(void **)(protected + 2 * page) = allocate_root(16, 0);
    REQUIRE(!mprotect(protected + page, page, PROT_NONE));
    huge = calloc(4000000, sizeof *huge);
    huge[3999999] = allocate_root(32, 0);
}

int main(int argc, char **argv)
{
    store_roots_in_libc();
    store_roots_in_mappings();
    global = allocate_root(64, 0);
    interior = allocate_root(128, 127);
    local = allocate_root(256, 0);
    argv[argc] = allocate_root(512, 0);
    empty = allocate_root(0, 0);
    return 0;
}
