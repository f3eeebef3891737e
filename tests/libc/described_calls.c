/*
 * Each rule of calls.def reports a freed or too short argument at the call.
 *
 * @needs calls
 * @case 1
 * @expect {fopen}: error: fopen reads a string at offset 0 of a freed 10-byte block [dbgmalloc:use-after-free]
 * @case 2
 * @expect {stat}: error: stat writes 1 byte just past the end of * [dbgmalloc:heap-overflow]
 * @case 3
 * @expect {unlock}: error: pthread_mutex_unlock writes * of a freed * [dbgmalloc:use-after-free]
 * @case 4
 * @expect {strtol}: error: strtol reads just past the end of a 3-byte block, whose string has no terminator [dbgmalloc:heap-overflow]
 * @case 5
 * @expect {strtod}: error: strtod reads just past the end of a 3-byte block, whose string has no terminator [dbgmalloc:heap-overflow]
 * @case 6
 * @expect {poll}: error: poll writes 8 bytes just past the end of an 8-byte block* [dbgmalloc:heap-overflow]
 * @case 7
 * @expect {strftime}: error: strftime writes 1 byte just past the end of a 4-byte block* [dbgmalloc:heap-overflow]
 * @case 8
 * @expect {readlink}: error: readlink writes * just past the end of a 1-byte block* [dbgmalloc:heap-overflow]
 * @case 9
 * @expect {inet_ntop}: error: inet_ntop writes 1 byte just past the end of a 7-byte block* [dbgmalloc:heap-overflow]
 * @case 10
 * @expect {getsockopt}: error: getsockopt writes 2 bytes just past the end of a 2-byte block* [dbgmalloc:heap-overflow]
 * @case 11
 * @expect {select}: error: select writes 1 byte just past the end of an 8-byte block* [dbgmalloc:heap-overflow]
 * @case 12
 * @expect {execv}: error: execv reads 8 bytes just past the end of an 8-byte block* [dbgmalloc:heap-overflow]
 * @case 13
 * @expect {qsort}: error: qsort writes 4 bytes just past the end of an 8-byte block* [dbgmalloc:heap-overflow]
 * @case 14
 * @expect {mbstowcs}: error: mbstowcs reads 1 byte just past the end of a 3-byte block* [dbgmalloc:heap-overflow]
 * @case 15
 * @options on_error=continue
 * @expect {fopen}: error: fopen reads a string * [dbgmalloc:use-after-free]
 * @status 1
 */
#define _GNU_SOURCE
#include "dbgmalloc.h"

#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "../harness/fault.h"

static void *blocks[32];
static size_t block_count;

/* Returns a zeroed block that stays reachable. */
static void *allocate_zeroed(size_t size)
{
    return blocks[block_count++] = fault_opaque(calloc(1, size));
}

static int compare_integers(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

static void use_paths(void)
{
    char *path = strcpy(allocate_zeroed(10), "/dev/null");
    struct stat *status = allocate_zeroed(sizeof *status - (FAULTY == 2));
    char *target = allocate_zeroed(FAULTY == 8 ? 1 : 20);
    char **arguments = allocate_zeroed((FAULTY == 12 ? 1 : 2) * sizeof *arguments);
    FILE *stream;

    if (FAULTY == 1 || FAULTY == 15)
        free(path);
    stream = fopen(path, "r"); /* @at fopen */
    if (FAULTY == 15) {
        REQUIRE(!stream && errno == EFAULT);
        exit(0);
    }
    REQUIRE(stream && fclose(stream) == 0);
    REQUIRE(stat(path, status) == 0 && S_ISCHR(status->st_mode)); /* @at stat */
    /* The stated capacity may exceed the block, as long as the result fits. */
    REQUIRE(readlink("/proc/thread-self", target, 100) > 0); /* @at readlink */
    arguments[0] = path;
    REQUIRE(execv("", arguments) == -1 && errno == ENOENT); /* @at execv */
}

static void use_mutex(void)
{
    pthread_mutex_t *mutex = allocate_zeroed(sizeof(pthread_mutex_t));

    REQUIRE(pthread_mutex_init(mutex, NULL) == 0 && pthread_mutex_lock(mutex) == 0);
    if (FAULTY == 3)
        free(mutex);
    REQUIRE(pthread_mutex_unlock(mutex) == 0); /* @at unlock */
}

/* A number needs no terminator if another character ends it. */
static void convert_text(void)
{
    char *integer = memcpy(allocate_zeroed(3), FAULTY == 4 ? "12a" : "12g", 3);
    char *real = memcpy(allocate_zeroed(3), FAULTY == 5 ? "1.5" : "1.x", 3);
    char *year = allocate_zeroed(FAULTY == 7 ? 4 : 5);
    struct tm date = {.tm_year = 100};
    wchar_t wide_text[4];
    char *end;

    errno = 0;
    REQUIRE(strtol(integer, &end, 16) == 0x12 && end == integer + 2); /* @at strtol */
    REQUIRE(strtod(real, NULL) == 1.0 && errno == 0);                 /* @at strtod */
    REQUIRE(strftime(year, 100, "%Y", &date) == 4);                   /* @at strftime */
    if (FAULTY == 14)
        integer[3] = '4', integer[4] = '\0';
    REQUIRE(mbstowcs(wide_text, integer, FAULTY == 14 ? 4 : 3) >= 3); /* @at mbstowcs */
}

static void use_descriptors(void)
{
    struct pollfd *request = allocate_zeroed(sizeof *request);
    char *address_text = allocate_zeroed(FAULTY == 9 ? 7 : 8);
    int *type = allocate_zeroed(FAULTY == 10 ? 2 : sizeof *type);
    fd_set *small_set = allocate_zeroed(8);
    struct timeval timeout = {0, 0};
    struct in_addr address = {0};
    socklen_t size = 64;
    int sockets[2];

    REQUIRE(poll(request, FAULTY == 6 ? 2 : 1, 0) >= 0);     /* @at poll */
    REQUIRE(inet_ntop(AF_INET, &address, address_text, 16)); /* @at inet_ntop */
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) == 0);
    REQUIRE(getsockopt(sockets[0], SOL_SOCKET, SO_TYPE, type, &size) == 0);    /* @at getsockopt */
    REQUIRE(!select(FAULTY == 11 ? 65 : 64, small_set, NULL, NULL, &timeout)); /* @at select */
}

int main(void)
{
    int *numbers = allocate_zeroed(2 * sizeof *numbers);

    use_paths();
    use_mutex();
    convert_text();
    use_descriptors();
    numbers[0] = 1;
    qsort(numbers, FAULTY == 13 ? 3 : 2, sizeof *numbers, compare_integers); /* @at qsort */
    REQUIRE(numbers[1] == 1);
    return 0;
}
