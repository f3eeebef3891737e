/* File I/O that the program cannot observe, even on failure: errno is preserved, neither SIGPIPE nor
   SIGXFSZ is delivered, and no thread is cancelled while it holds LOCK_REPORT. */
#include "../files.h"

#include "posix.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <unistd.h>

/* Processes serialize their reports by locking the byte at this offset. Pipes and terminals also
   support such a lock. */
#define REPORT_LOCK_OFFSET 0x7ffffdb6L

/* Only the owner may read a new file, since a hex dump shows the program's data. */
INTERNAL int port_open(const char *path, enum port_open_mode mode, port_file *file)
{
    static const int flags[] = {O_RDONLY, O_WRONLY | O_CREAT | O_APPEND,
                                O_WRONLY | O_CREAT | O_TRUNC};
    struct saved_thread_state state;

    save_thread_state(&state);
    do
        *file = open(path, flags[mode] | O_CLOEXEC | O_NOCTTY, 0600);
    while (*file < 0 && errno == EINTR);
    restore_thread_state(&state);
    return *file >= 0;
}

INTERNAL void port_close(port_file file)
{
    struct saved_thread_state state;

    save_thread_state(&state);
    close((int)file);
    restore_thread_state(&state);
}

INTERNAL int port_read(port_file file, char *buffer, size_t *length)
{
    struct saved_thread_state state;
    ssize_t read_size;

    save_thread_state(&state);
    do
        read_size = read((int)file, buffer, *length);
    while (read_size < 0 && errno == EINTR);
    restore_thread_state(&state);
    *length = read_size < 0 ? 0 : (size_t)read_size;
    return read_size >= 0;
}

/* Runs the fcntl() `command` on the report lock of `fd`, through `*lock`. Returns 0 on failure. */
LOCAL int control_report_lock(int fd, int command, short lock_type, struct flock *lock)
{
    memset(lock, 0, sizeof *lock);
    lock->l_type = lock_type;
    lock->l_whence = SEEK_SET;
    lock->l_start = REPORT_LOCK_OFFSET;
    lock->l_len = 1;
    return fcntl(fd, command, lock) == 0;
}

/* Waits for the reports of other processes, but not for a program's own lock on a wider range. */
LOCAL void lock_report_file(int fd)
{
    struct flock lock;

    if (!control_report_lock(fd, F_GETLK, F_WRLCK, &lock))
        return;
    if (lock.l_type != F_UNLCK && lock.l_start != REPORT_LOCK_OFFSET)
        return;
    while (!control_report_lock(fd, F_SETLKW, F_WRLCK, &lock) && errno == EINTR)
        continue;
}

LOCAL void unlock_report_file(int fd)
{
    struct flock lock;

    (void)control_report_lock(fd, F_SETLK, F_UNLCK, &lock);
}

LOCAL void wait_until_writable(int fd)
{
    struct pollfd request;

    request.fd = fd;
    request.events = POLLOUT;
    (void)poll(&request, 1, -1);
}

/* Writes all `length` bytes, even to a non-blocking `fd`. Returns 0 or an error number. */
LOCAL int write_all_to_fd(int fd, const char *text, size_t length)
{
    while (length) {
        ssize_t written_size = write(fd, text, length);

        if (written_size > 0) {
            text += written_size;
            length -= (size_t)written_size;
        } else if (written_size == 0) {
            return EIO;
        } else if (errno == EAGAIN) {
            wait_until_writable(fd);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

/* Consumes the blocked signal `signal_number`, if it is pending. */
LOCAL void discard_pending_signal(int signal_number)
{
    sigset_t signals;

    if (sigpending(&signals) != 0 || !sigismember(&signals, signal_number))
        return;
    sigemptyset(&signals);
    sigaddset(&signals, signal_number);
    sigwait(&signals, &signal_number);
}

/* Like write_all_to_fd(), but delivers no signal for a broken pipe or for the file size limit. */
LOCAL int write_without_signals(int fd, const char *text, size_t length)
{
    sigset_t blocked_signals, previous_mask;
    int error_number;

    sigemptyset(&blocked_signals);
    sigaddset(&blocked_signals, SIGPIPE);
    sigaddset(&blocked_signals, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &blocked_signals, &previous_mask);
    error_number = write_all_to_fd(fd, text, length);
    if (error_number == EPIPE || error_number == EFBIG)
        discard_pending_signal(error_number == EPIPE ? SIGPIPE : SIGXFSZ);
    pthread_sigmask(SIG_SETMASK, &previous_mask, NULL);
    return error_number;
}

INTERNAL int port_write_file(port_file file, const char *text, size_t length)
{
    struct saved_thread_state state;
    int error_number;

    save_thread_state(&state);
    lock_report_file((int)file);
    error_number = write_without_signals((int)file, text, length);
    unlock_report_file((int)file);
    restore_thread_state(&state);
    return !error_number;
}

INTERNAL int port_get_absolute_path(const char *name, char *path)
{
    int saved_errno = errno;
    size_t name_size = strlen(name) + 1;
    size_t prefix_length = 0;

    *path = '\0';
    if (name[0] != '/' && getcwd(path, PORT_PATH_LIMIT)) {
        prefix_length = strlen(path);
        path[prefix_length++] = '/';
    }
    errno = saved_errno;
    if (prefix_length + name_size > PORT_PATH_LIMIT)
        return 0;
    memcpy(path + prefix_length, name, name_size);
    return 1;
}

INTERNAL size_t port_get_process_id(void)
{
    return (size_t)getpid();
}

INTERNAL int move_fd_above_stdio(int fd)
{
    int new_fd;

    if (fd < 0 || fd > STDERR_FILENO)
        return fd;
    new_fd = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(fd);
    return new_fd;
}
