/*
 * Runs addr2line without side effects on the program. A child that calls execve() always sends
 * SIGCHLD on exit, so addr2line is the child of an intermediate process, which is cloned without an
 * exit signal and is invisible to wait(). Input and output are memfd files, so neither side can
 * block the other or raise SIGPIPE. The intermediate process writes the input, so that exceeding
 * RLIMIT_FSIZE cannot signal the program.
 *
 * Starting addr2line takes milliseconds. So after MAX_ONE_SHOT_RUN_COUNT runs, small batches go to a
 * resident addr2line for their module, through a socket. The intermediate process orphans that
 * process, which exits when the socket is closed.
 */
#include "../modules.h"

#include "../digits.h"
#include "../posix/posix.h"
#include "linux.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>

#define ADDR2LINE_TIMEOUT_SECONDS 120
#define KERNEL_MFD_CLOEXEC 1
#define KERNEL_PR_GET_CHILD_SUBREAPER 37

#define MAX_ONE_SHOT_RUN_COUNT 8

/* The input for this many offsets fits in a socket's buffer, so sending it cannot block. */
#define MAX_RESIDENT_OFFSET_COUNT 256

/* Keeps the descriptor numbers that the program gets unchanged. */
#define MIN_RESIDENT_FD 64

/* Without close_range(), a resident process keeps the program's descriptors above this one. */
#define MAX_CLOSED_FD 65536

struct addr2line_job {
    const char *module_path;
    int input_fd;
    int output_fd;
    int is_resident;
    char executable[PORT_PATH_SIZE];
};

struct resident_process {
    const char *module_path; /* NULL if the entry is unused */
    size_t file_version;
    pid_t owner; /* a forked child must not share its parent's socket */
    int fd;
    struct stat socket_status; /* the program may close `fd`, and reuse the number */
};

static struct {
    int adopts_orphans;
    size_t one_shot_count;
    size_t started_count; /* selects the entry to replace */
    struct resident_process residents[8];
} addr2line_state;

/* Stores the path of addr2line in `executable`, or returns 0. Skips relative entries of PATH, so
   that nothing runs from the working directory. */
LOCAL int find_addr2line(char *executable)
{
    static const char name[] = "/addr2line";
    const char *path = getauxval(AT_SECURE) ? NULL : initial_environment.path;

    while (path && *path) {
        size_t length = strcspn(path, ":");

        if (*path == '/' && length + sizeof name <= PORT_PATH_SIZE) {
            memcpy(executable, path, length);
            memcpy(executable + length, name, sizeof name);
            if (access(executable, X_OK) == 0)
                return 1;
        }
        path += length + (path[length] == ':');
    }
    return 0;
}

LOCAL int create_memory_file(void)
{
    return move_fd_above_stdio((int)syscall(SYS_memfd_create, "dbgmalloc", KERNEL_MFD_CLOEXEC));
}

/* Writes the client's offsets to `fd`, one per line, and rewinds `fd`. Returns 0 on failure. */
LOCAL int write_addr2line_input(int fd, const struct port_addr2line_client *client)
{
    char text[MAX_DIGIT_COUNT + 1];
    char *newline = text + sizeof text - 1;
    uptr offset;

    *newline = '\n';
    while (client->get_next_offset(client->input_context, &offset)) {
        char *start = format_digits(newline, offset, 16);

        if (write(fd, start, (size_t)(newline + 1 - start)) <= 0)
            return 0;
    }
    return lseek(fd, 0, SEEK_SET) == 0;
}

/* Forks without running fork handlers. On s390, the first two arguments of clone are swapped. */
LOCAL pid_t clone_process(long flags)
{
#ifdef __s390__
    return (pid_t)syscall(SYS_clone, 0L, flags, 0L, 0L, 0L);
#else
    return (pid_t)syscall(SYS_clone, flags, 0L, 0L, 0L, 0L);
#endif
}

LOCAL void wait_for_child(pid_t child)
{
    while (child > 0 && waitpid(child, NULL, __WALL) < 0 && errno == EINTR)
        continue;
}

/* A process that kept a pipe or a socket of the program would hide the program's close() of it. */
LOCAL void close_inherited_fds(void)
{
    struct rlimit limit;
    int fd;

#ifdef SYS_close_range
    if (syscall(SYS_close_range, STDERR_FILENO + 1, UINT_MAX, 0) == 0)
        return;
#endif
    getrlimit(RLIMIT_NOFILE, &limit);
    for (fd = STDERR_FILENO + 1; (rlim_t)fd < limit.rlim_cur && fd <= MAX_CLOSED_FD; fd++)
        close(fd);
}

/* Replaces the process with addr2line, or returns on failure. The environment is empty, so that
   addr2line preloads no library and contacts no debuginfod server. */
LOCAL void exec_addr2line(const struct addr2line_job *job)
{
    const char *arguments[] = {"addr2line", "-a", "-f", "-i", "-C", "-e", NULL, NULL};
    sigset_t alarm_only;

    arguments[6] = job->module_path;
    dup2(job->input_fd, STDIN_FILENO);
    dup2(job->output_fd, STDOUT_FILENO);
    close(STDERR_FILENO);
    open("/dev/null", O_WRONLY);
    signal(SIGALRM, SIG_DFL);
    sigemptyset(&alarm_only);
    sigaddset(&alarm_only, SIGALRM);
    pthread_sigmask(SIG_UNBLOCK, &alarm_only, NULL);
    if (job->is_resident)
        close_inherited_fds();
    else
        alarm(ADDR2LINE_TIMEOUT_SECONDS);
    syscall(SYS_execve, job->executable, arguments, &arguments[7]);
}

/* Starts the intermediate process and waits for it. CLONE_UNTRACED keeps gdb from treating that
   process as a thread. Emulators reject both CLONE_UNTRACED and a child without an exit signal. */
LOCAL void run_addr2line_job(const struct addr2line_job *job,
                             const struct port_addr2line_client *client)
{
    sigset_t all_signals;
    sigset_t saved_mask;
    pid_t child;

    sigfillset(&all_signals);
    pthread_sigmask(SIG_SETMASK, &all_signals, &saved_mask);
    child = clone_process(CLONE_UNTRACED);
    if (child < 0 && errno == EINVAL)
        child = clone_process(SIGCHLD);
    if (child == 0) {
        child = job->is_resident || write_addr2line_input(job->input_fd, client)
                    ? clone_process(SIGCHLD)
                    : -1;
        if (child == 0)
            exec_addr2line(job);
        if (!job->is_resident)
            wait_for_child(child);
        syscall(SYS_exit_group, 0);
    }
    pthread_sigmask(SIG_SETMASK, &saved_mask, NULL);
    wait_for_child(child);
}

LOCAL DBG_NOINLINE void read_addr2line_output(int fd, const struct port_addr2line_client *client)
{
    struct line_reader reader;
    char *line;

    lseek(fd, 0, SEEK_SET);
    line_reader_init(&reader, fd);
    while ((line = line_reader_next(&reader)) != NULL)
        client->parse_line(client->output_context, line);
}

LOCAL void run_one_shot(const char *module_path, const struct port_addr2line_client *client)
{
    struct addr2line_job job;

    if (!find_addr2line(job.executable))
        return;
    addr2line_state.one_shot_count++;
    job.module_path = module_path;
    job.is_resident = 0;
    job.input_fd = create_memory_file();
    job.output_fd = create_memory_file();
    if (job.output_fd >= 0) {
        run_addr2line_job(&job, client);
        read_addr2line_output(job.output_fd, client);
    }
    close(job.input_fd);
    close(job.output_fd);
}

/* Resident processes */

LOCAL void stop_resident(struct resident_process *resident)
{
    if (resident->module_path && refers_to_file(resident->fd, &resident->socket_status))
        close(resident->fd);
    resident->module_path = NULL;
}

/* Returns whether an orphan would become the program's child, for which its wait() would block.
   A forked child inherits a positive result, since its orphans go to the same process. */
LOCAL int adopts_orphans(void)
{
    int is_subreaper = 0;

    syscall(SYS_prctl, KERNEL_PR_GET_CHILD_SUBREAPER, &is_subreaper, 0L, 0L, 0L);
    addr2line_state.adopts_orphans |= is_subreaper || getpid() == 1;
    return addr2line_state.adopts_orphans;
}

/* Starts addr2line for `module_path`, and returns a socket that is connected to it, or -1. */
LOCAL int start_resident(const char *module_path)
{
    struct timeval timeout = {ADDR2LINE_TIMEOUT_SECONDS, 0};
    struct addr2line_job job;
    int sockets[2];
    int fd;

    if (adopts_orphans() || !find_addr2line(job.executable) ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return -1;
    fd = fcntl(sockets[0], F_DUPFD_CLOEXEC, MIN_RESIDENT_FD);
    close(sockets[0]);
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    job.module_path = module_path;
    job.is_resident = 1;
    job.input_fd = job.output_fd = move_fd_above_stdio(sockets[1]);
    if (fd >= 0 && job.input_fd >= 0)
        run_addr2line_job(&job, NULL);
    close(job.input_fd);
    return fd;
}

/* Returns the resident process for a module, which is started if necessary, or NULL. */
LOCAL struct resident_process *get_resident(const char *module_path, size_t file_version)
{
    struct resident_process *resident = addr2line_state.residents;
    const struct resident_process *end = resident + COUNT_OF(addr2line_state.residents);

    while (resident < end && resident->module_path != module_path)
        resident++;
    if (resident == end)
        resident =
            &addr2line_state
                 .residents[addr2line_state.started_count++ % COUNT_OF(addr2line_state.residents)];
    else if (resident->file_version == file_version && resident->owner == getpid() &&
             refers_to_file(resident->fd, &resident->socket_status))
        return resident;
    stop_resident(resident);
    resident->fd = start_resident(module_path);
    if (resident->fd < 0 || fstat(resident->fd, &resident->socket_status) != 0)
        return NULL;
    resident->module_path = module_path;
    resident->file_version = file_version;
    resident->owner = getpid();
    return resident;
}

/* Sends the client's offsets, and then an offset that no module contains. Returns 0 on failure. */
LOCAL DBG_NOINLINE int send_resident_input(int fd, const struct port_addr2line_client *client)
{
    char text[(MAX_RESIDENT_OFFSET_COUNT + 1) * (2 * sizeof(uptr) + 1)];
    char digits[MAX_DIGIT_COUNT];
    size_t length = 0;
    size_t i;

    for (i = 0; i <= client->offset_count; i++) {
        uptr offset = DBG_SIZE_MAX;
        const char *digit;

        client->get_next_offset(client->input_context, &offset);
        digit = format_digits(digits + sizeof digits, offset, 16);
        while (digit < digits + sizeof digits)
            text[length++] = *digit++;
        text[length++] = '\n';
    }
    return syscall(SYS_sendto, fd, text, length, MSG_NOSIGNAL, NULL, 0L) == (long)length;
}

/* Passes lines to the client until the answer for the last offset that send_resident_input() sent,
   which is that offset and one pair of lines. Returns 0 if the output ends earlier. */
LOCAL DBG_NOINLINE int read_resident_output(int fd, const struct port_addr2line_client *client)
{
    struct line_reader reader;
    size_t answer_count = 0;
    int is_inside_pair = 0;
    char *line;

    line_reader_init(&reader, fd);
    while ((line = line_reader_next(&reader)) != NULL) {
        if (is_inside_pair || strncmp(line, "0x", 2) != 0)
            is_inside_pair = !is_inside_pair;
        else if (answer_count++ == client->offset_count)
            break;
        client->parse_line(client->output_context, line);
    }
    if (!line || !line_reader_next(&reader))
        return 0;
    return line_reader_next(&reader) != NULL;
}

/* Returns whether the process of `resident` has gone. Between batches, its socket is readable only at
   the end of the stream. */
LOCAL int has_resident_exited(const struct resident_process *resident)
{
    char byte;

    return syscall(SYS_recvfrom, resident->fd, &byte, sizeof byte, MSG_DONTWAIT, NULL, NULL) >= 0;
}

INTERNAL void port_run_addr2line(const char *module_path, size_t file_version,
                                 const struct port_addr2line_client *client)
{
    struct resident_process *resident = NULL;
    struct saved_thread_state saved_state;

    save_thread_state(&saved_state);
    if (addr2line_state.one_shot_count >= MAX_ONE_SHOT_RUN_COUNT &&
        client->offset_count <= MAX_RESIDENT_OFFSET_COUNT)
        resident = get_resident(module_path, file_version);
    if (resident && has_resident_exited(resident)) {
        stop_resident(resident);
        resident = NULL;
    }
    if (!resident)
        run_one_shot(module_path, client);
    else if (!send_resident_input(resident->fd, client) ||
             !read_resident_output(resident->fd, client))
        stop_resident(resident);
    restore_thread_state(&saved_state);
}
