/* Wrappers of the functions on file descriptors. As in stdio.c, an input function needs the whole
   size that the caller states. */
#include "libc.h"

#include <errno.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

/* The off_t of a program built without large-file support, whatever the flags of the library. */
#ifdef __GLIBC__
typedef __off_t default_off_t;
#else
typedef off_t default_off_t;
#endif

LOCAL ssize_t fail_with_efault(void)
{
    errno = EFAULT;
    return -1;
}

/* Records the input in `buffer`, and returns `result`, which exceeds `size` for a truncated
   datagram. */
LOCAL ssize_t record_fd_input(void *buffer, size_t size, ssize_t result)
{
    if (result > 0)
        memory_record_input(buffer, MIN_OF((size_t)result, size));
    return result;
}

DEFINE_WRAPPER(ssize_t dbgmalloc_read(int fd, void *buffer, size_t size))
{
    struct call call;

    CALL_BEGIN(call, read, buffer);
    CALL_BOUND(call, read, buffer, size);
    if (!memory_check_input(&call, buffer, size))
        return fail_with_efault();
    return record_fd_input(buffer, size, read(fd, buffer, size));
}

DEFINE_WRAPPER(ssize_t dbgmalloc_write(int fd, const void *buffer, size_t size))
{
    struct call call;

    CALL_BEGIN(call, write, buffer);
    if (!memory_check_output(&call, buffer, size))
        return fail_with_efault();
    return write(fd, buffer, size);
}

DEFINE_WRAPPER(ssize_t dbgmalloc_pread(int fd, void *buffer, size_t size, default_off_t offset))
{
    struct call call;

    CALL_BEGIN(call, pread, buffer);
    CALL_BOUND(call, pread, buffer, size);
    if (!memory_check_input(&call, buffer, size))
        return fail_with_efault();
    return record_fd_input(buffer, size, pread(fd, buffer, size, offset));
}

DEFINE_WRAPPER(ssize_t dbgmalloc_pwrite(int fd, const void *buffer, size_t size,
                                        default_off_t offset))
{
    struct call call;

    CALL_BEGIN(call, pwrite, buffer);
    if (!memory_check_output(&call, buffer, size))
        return fail_with_efault();
    return pwrite(fd, buffer, size, offset);
}

#if defined DBGMALLOC_LINUX && defined __GLIBC__

DEFINE_WRAPPER(ssize_t dbgmalloc_pread64(int fd, void *buffer, size_t size, off64_t offset))
{
    struct call call;

    CALL_BEGIN(call, pread64, buffer);
    CALL_BOUND(call, pread64, buffer, size);
    if (!memory_check_input(&call, buffer, size))
        return fail_with_efault();
    return record_fd_input(buffer, size, pread64(fd, buffer, size, offset));
}

DEFINE_WRAPPER(ssize_t dbgmalloc_pwrite64(int fd, const void *buffer, size_t size, off64_t offset))
{
    struct call call;

    CALL_BEGIN(call, pwrite64, buffer);
    if (!memory_check_output(&call, buffer, size))
        return fail_with_efault();
    return pwrite64(fd, buffer, size, offset);
}

#endif

#ifdef DBGMALLOC_LINUX

/* IPPROTO_MPTCP, which older headers lack. */
#define MULTIPATH_TCP_PROTOCOL 262

/* Returns the socket-level option `name` of `fd`, or -1. Preserves errno. */
LOCAL int get_socket_option(int fd, int name)
{
    int saved_errno = errno;
    int value = -1;
    socklen_t size = sizeof value;

    (void)getsockopt(fd, SOL_SOCKET, name, &value, &size);
    errno = saved_errno;
    return value;
}

INTERNAL int discards_input(int fd, int flags)
{
    int protocol;

    if (!(flags & MSG_TRUNC) || (flags & MSG_ERRQUEUE) ||
        get_socket_option(fd, SO_TYPE) != SOCK_STREAM)
        return 0;
    protocol = get_socket_option(fd, SO_PROTOCOL);
    return protocol == IPPROTO_TCP || protocol == MULTIPATH_TCP_PROTOCOL;
}

#else
#define discards_input(fd, flags) 0
#endif

DEFINE_WRAPPER(ssize_t dbgmalloc_recv(int fd, void *buffer, size_t size, int flags))
{
    struct call call;

    CALL_BEGIN(call, recv, buffer);
    CALL_BOUND(call, recv, buffer, size);
    if (discards_input(fd, flags))
        return recv(fd, buffer, size, flags);
    if (!memory_check_input(&call, buffer, size))
        return fail_with_efault();
    return record_fd_input(buffer, size, recv(fd, buffer, size, flags));
}

DEFINE_WRAPPER(ssize_t dbgmalloc_send(int fd, const void *buffer, size_t size, int flags))
{
    struct call call;

    CALL_BEGIN(call, send, buffer);
    if (!memory_check_output(&call, buffer, size))
        return fail_with_efault();
    return send(fd, buffer, size, flags);
}

/* glibc declares a socket address as a transparent union, for which -pedantic needs EXTENSION. */

DEFINE_WRAPPER(ssize_t dbgmalloc_recvfrom(int fd, void *buffer, size_t size, int flags,
                                          struct sockaddr *peer, socklen_t *peer_size))
{
    struct call call;

    CALL_BEGIN(call, recvfrom, buffer);
    CALL_BOUND(call, recvfrom, buffer, size);
    if (discards_input(fd, flags))
        return EXTENSION recvfrom(fd, buffer, size, flags, peer, peer_size);
    if (!memory_check_input(&call, buffer, size))
        return fail_with_efault();
    return record_fd_input(buffer, size,
                           EXTENSION recvfrom(fd, buffer, size, flags, peer, peer_size));
}

DEFINE_WRAPPER(ssize_t dbgmalloc_sendto(int fd, const void *buffer, size_t size, int flags,
                                        const struct sockaddr *peer, socklen_t peer_size))
{
    struct call call;

    CALL_BEGIN(call, sendto, buffer);
    if (!memory_check_output(&call, buffer, size))
        return fail_with_efault();
    return EXTENSION sendto(fd, buffer, size, flags, peer, peer_size);
}
