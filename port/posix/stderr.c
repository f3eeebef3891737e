/*
 * Writes reports to stderr.
 *
 * Some programs close stderr; the GNU tools do so in an exit handler that runs before the leak check.
 * The next file that the program opens then gets descriptor 2. The original stderr therefore
 * receives the reports whenever descriptor 2 is closed or may be a data file.
 *
 * A duplicate of a pipe, socket or terminal would keep its reader from seeing end of file after the
 * program has redirected stderr. With glibc on Linux, such a stream is duplicated only when exit()
 * starts. Until then it is saved as an O_PATH descriptor, which is no writer but can be reopened.
 */
#include "../optional.h"

#include "../digits.h"
#include "../files.h"
#include "posix.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Above the descriptors that programs choose, and within a process's initial descriptor table. */
#define MIN_SAVED_STDERR_FD 60

#define FD_DIRECTORY "/proc/self/fd/"

#if defined __GLIBC__ && defined __linux__
#define HAS_EARLY_EXIT_HANDLER 1
#else
#define HAS_EARLY_EXIT_HANDLER 0
#endif

static struct {
    int saved_fd;              /* the original stderr, or -1 */
    int exit_fd;               /* a duplicate of stderr from the start of exit(), or -1 */
    struct stat saved_file;    /* detects that the program has closed or reused `saved_fd` */
    struct stat original_file; /* stderr at start-up; zero if it was closed */
    int is_path_only;          /* `saved_fd` has O_PATH */
    int is_forked_child;       /* `saved_fd` then receives no reports */
    int is_colour_allowed;     /* by the initial environment; a later one may be freed memory */
} stderr_state;

INTERNAL int refers_to_file(int fd, const struct stat *file)
{
    struct stat status;

    return fstat(fd, &status) == 0 && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

LOCAL void save_duplicate_fd(int fd)
{
    stderr_state.saved_fd = fcntl(fd, F_DUPFD_CLOEXEC, MIN_SAVED_STDERR_FD);
    (void)fstat(stderr_state.saved_fd, &stderr_state.saved_file);
}

LOCAL int is_saved_fd_open(void)
{
    return refers_to_file(stderr_state.saved_fd, &stderr_state.saved_file);
}

/* Opens `path` with `flags` as `saved_fd`. Returns 0 on failure. */
LOCAL int open_saved_fd(const char *path, int flags)
{
    int fd = open(path, flags | O_CLOEXEC);

    save_duplicate_fd(fd);
    close(fd);
    return fd >= 0;
}

LOCAL int is_original_stderr_a_stream(void)
{
    return stderr_state.original_file.st_mode && !S_ISREG(stderr_state.original_file.st_mode);
}

#if HAS_EARLY_EXIT_HANDLER

int __cxa_thread_atexit_impl(void (*destructor)(void *), void *object, void *module_address);

LOCAL void duplicate_stderr_at_exit(void *unused)
{
    int saved_errno = errno;

    (void)unused;
    stderr_state.exit_fd = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, MIN_SAVED_STDERR_FD);
    errno = saved_errno;
}

/* exit() runs the destructors of thread-local objects before any exit handler. The registration
   takes the loader's lock, and so is not part of port_output_init(). */
CONSTRUCTOR LOCAL void register_early_exit_handler(void)
{
    int saved_errno = errno;
    struct stat file;

    if (fstat(STDERR_FILENO, &file) == 0 && !S_ISREG(file.st_mode))
        __cxa_thread_atexit_impl(duplicate_stderr_at_exit, NULL, &stderr_state);
    errno = saved_errno;
}

#define save_stderr_path() open_saved_fd(FD_DIRECTORY "2", O_PATH)

#else
#define save_stderr_path() 0
#endif

INTERNAL void port_output_init(void)
{
    const char *no_color = getenv("NO_COLOR");
    const char *terminal_type = getenv("TERM");
    struct saved_thread_state state;

    save_thread_state(&state);
    stderr_state.is_colour_allowed =
        !(no_color && *no_color) && terminal_type && strcmp(terminal_type, "dumb") != 0;
    stderr_state.exit_fd = -1;
    (void)fstat(STDERR_FILENO, &stderr_state.original_file);
    stderr_state.is_path_only = is_original_stderr_a_stream() && save_stderr_path();
    if (!stderr_state.is_path_only)
        save_duplicate_fd(STDERR_FILENO);
    restore_thread_state(&state);
}

/* Replaces the duplicate of a stream with /dev/null, so that a daemon does not keep it open. */
INTERNAL void port_output_after_fork(void)
{
    struct saved_thread_state state;

    save_thread_state(&state);
    if (!stderr_state.is_forked_child && !stderr_state.is_path_only &&
        is_original_stderr_a_stream() && is_saved_fd_open()) {
        close(stderr_state.saved_fd);
        (void)open_saved_fd("/dev/null", O_RDONLY);
    }
    stderr_state.is_forked_child = 1;
    restore_thread_state(&state);
}

/* Returns whether descriptor 2 is the original stderr, or a typical target of a redirection: a pipe,
   a character device, a file in append mode, or stdout. */
LOCAL int is_stderr_for_diagnostics(void)
{
    struct stat file;

    if (fstat(STDERR_FILENO, &file) != 0)
        return 0;
    if (refers_to_file(STDERR_FILENO, &stderr_state.original_file))
        return 1;
    if (!stderr_state.original_file.st_mode)
        return 0;
    return S_ISFIFO(file.st_mode) || S_ISCHR(file.st_mode) ||
           (fcntl(STDERR_FILENO, F_GETFL) & O_APPEND) || refers_to_file(STDOUT_FILENO, &file);
}

/* Returns the descriptor for reports, or -1. If a child has redirected stderr and left its other
   descriptors open, its output is being captured, as by a test runner. */
LOCAL int select_report_fd(void)
{
    if (is_stderr_for_diagnostics())
        return STDERR_FILENO;
    if (refers_to_file(stderr_state.exit_fd, &stderr_state.original_file))
        return stderr_state.exit_fd;
    if (!is_saved_fd_open())
        return -1;
    return stderr_state.is_forked_child ? STDERR_FILENO : stderr_state.saved_fd;
}

/* Opens the O_PATH descriptor `saved_fd` for writing, without waiting for a reader. Returns -1 on
   failure, as for a socket. */
LOCAL int reopen_saved_path(void)
{
    char buffer[sizeof FD_DIRECTORY + MAX_DIGIT_COUNT];
    char *path = buffer + sizeof buffer - 1;

    *path = '\0';
    path = format_digits(path, (size_t)stderr_state.saved_fd, 10) - (sizeof FD_DIRECTORY - 1);
    memcpy(path, FD_DIRECTORY, sizeof FD_DIRECTORY - 1);
    return move_fd_above_stdio(open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC));
}

INTERNAL void port_write(const char *text, size_t length)
{
    struct saved_thread_state state;
    int fd;

    save_thread_state(&state);
    fd = select_report_fd();
    if (stderr_state.is_path_only && fd == stderr_state.saved_fd) {
        fd = reopen_saved_path();
        (void)port_write_file(fd, text, length);
        close(fd);
    } else {
        (void)port_write_file(fd, text, length);
    }
    restore_thread_state(&state);
}

INTERNAL int port_is_colour_enabled(void)
{
    int saved_errno = errno;
    int fd = select_report_fd();
    int is_enabled = stderr_state.is_colour_allowed && fd >= 0 && isatty(fd);

    errno = saved_errno;
    return is_enabled;
}
