/*
 * Vectored input and output check each buffer, and the arrays that describe them.
 *
 * @needs calls
 * @case 1
 * @expect {writev}: error: writev reads 16 bytes at offset 0 of a freed 16-byte block [dbgmalloc:use-after-free]
 * @case 2
 * @expect {writev}: warning: writev * [dbgmalloc:uninit]
 * @expect {sendmsg}: warning: sendmsg * [dbgmalloc:uninit]
 * @case 3
 * @expect {readv}: error: readv writes 1 byte just past the end of a 16-byte block* [dbgmalloc:heap-overflow]
 * @case 4
 * @expect {recvmsg}: error: recvmsg writes 1 byte just past the end of a 16-byte block* [dbgmalloc:heap-overflow]
 * @case 5
 * @expect {sendmsg}: error: sendmsg reads 16 bytes just past the end of a 32-byte block* [dbgmalloc:heap-overflow]
 */
#include "dbgmalloc.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/uio.h>

#include "../harness/fault.h"

int main(void)
{
    char header[4] = "abc";
    char *body = fault_opaque(malloc(16));
    struct iovec *vectors = fault_opaque(calloc(2, sizeof *vectors));
    struct msghdr message = {.msg_iov = vectors, .msg_iovlen = FAULTY == 5 ? 3 : 2};
    int sockets[2];

    REQUIRE(socketpair(AF_UNIX, SOCK_DGRAM, 0, sockets) == 0);
    vectors[0] = (struct iovec){header, sizeof header};
    vectors[1] = (struct iovec){body, 16};
    memset(body, 'x', FAULTY == 2 ? 1 : 16);
    if (FAULTY == 1)
        free(body);
    REQUIRE(writev(sockets[0], vectors, 2) == 20);   /* @at writev */
    REQUIRE(sendmsg(sockets[0], &message, 0) == 20); /* @at sendmsg */
    vectors[1].iov_len += FAULTY == 3;
    REQUIRE(readv(sockets[1], vectors, 2) == 20); /* @at readv */
    vectors[1].iov_len += FAULTY == 4;
    REQUIRE(recvmsg(sockets[1], &message, 0) == 20 && body[0] == 'x'); /* @at recvmsg */
    free(body);
    free(vectors);
    return 0;
}
