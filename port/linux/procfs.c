/* Reads the process's mappings, pages and threads from /proc, without stdio or the heap. */
#include "linux.h"

#include "../digits.h"
#include "../optional.h"

#include <errno.h>
#include <stdint.h>

/* Lines and fields */

INTERNAL void line_reader_init(struct line_reader *reader, int fd)
{
    reader->fd = fd;
    reader->is_truncating = 0;
    reader->start = reader->end = 0;
}

/* Moves the unread bytes to the front of the buffer, and reads more. Returns 0 at end of file. */
LOCAL int refill_line_reader(struct line_reader *reader)
{
    ssize_t size;

    reader->end -= reader->start;
    memmove(reader->buffer, reader->buffer + reader->start, reader->end);
    reader->start = 0;
    do
        size = read(reader->fd, reader->buffer + reader->end, sizeof reader->buffer - reader->end);
    while (size < 0 && errno == EINTR);
    reader->end += size > 0 ? (size_t)size : 0;
    return size > 0;
}

INTERNAL char *line_reader_next(struct line_reader *reader)
{
    for (;;) {
        char *line = reader->buffer + reader->start;
        size_t unread_size = reader->end - reader->start;
        char *newline = memchr(line, '\n', unread_size);
        char *terminator = newline ? newline : reader->buffer + sizeof reader->buffer - 1;
        int is_remainder = reader->is_truncating;

        if (!newline && unread_size < sizeof reader->buffer) {
            if (!refill_line_reader(reader))
                return NULL;
            continue;
        }
        *terminator = '\0';
        reader->start = (size_t)(terminator + 1 - reader->buffer);
        reader->is_truncating = !newline;
        if (!is_remainder)
            return line;
    }
}

LOCAL int open_proc_file(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC);
}

/* Advances `*text` past `prefix` and returns 1, or returns 0 if `*text` starts otherwise. */
LOCAL int skip_proc_prefix(char **text, const char *prefix)
{
    size_t length = strlen(prefix);

    if (strncmp(*text, prefix, length) != 0)
        return 0;
    *text += length;
    return 1;
}

/* Parses a number in `base` 10 or 16, after optional blanks and "0x", and advances `*text`. */
LOCAL uptr parse_proc_number(char **text, unsigned base)
{
    static const char digits[] = DIGIT_CHARACTERS;
    const char *digit;
    uptr number = 0;

    *text += strspn(*text, " \t");
    skip_proc_prefix(text, "0x");
    for (; (digit = memchr(digits, **text, base)) != NULL; ++*text)
        number = number * base + (uptr)(digit - digits);
    return number;
}

/* Pages */

#define PAGEMAP_PATH "/proc/thread-self/pagemap"

/* The PAGEMAP_SCAN request and its page categories. Linux has the request from 6.7, and reports
   guard regions from 6.15. */
#define KERNEL_PAGEMAP_SCAN 0xc0606610UL
#define KERNEL_PAGE_IS_PRESENT 0x8U
#define KERNEL_PAGE_IS_SWAPPED 0x10U
#define KERNEL_PAGE_IS_GUARD 0x100U

/* The kernel's struct pm_scan_arg. */
struct pagemap_query {
    uint64_t size, flags, start, end, walk_end, results, result_capacity, max_pages;
    uint64_t inverted_mask, all_of_mask, any_of_mask, return_mask;
};

struct pagemap_range {
    uptr start;
    uptr end;
};

/* Narrows `*range` to its first run of pages that are in any of `categories`, at most `max_pages`
   long unless that is 0. Returns 1 on success, 0 if there is no such page, or -1 if the kernel
   cannot tell. `*range` changes only on success. */
LOCAL int query_pagemap(int pagemap_fd, struct pagemap_range *range, unsigned categories,
                        size_t max_pages)
{
    struct pagemap_query query;
    uint64_t result[3] = {0, 0, 0}; /* start, end and categories */
    int result_count;

    memset(&query, 0, sizeof query);
    query.size = sizeof query;
    query.start = range->start;
    query.end = range->end;
    query.results = (uptr)result;
    query.result_capacity = 1;
    query.max_pages = max_pages;
    query.any_of_mask = query.return_mask = categories;
    result_count = (int)syscall(SYS_ioctl, pagemap_fd, KERNEL_PAGEMAP_SCAN, &query);
    if (result_count > 0) {
        range->start = (uptr)result[0];
        range->end = (uptr)result[1];
    }
    return result_count;
}

INTERNAL DBG_NOINLINE uptr procfs_find_populated_page(uptr start, uptr end)
{
    int pagemap_fd = open_proc_file(PAGEMAP_PATH);
    struct pagemap_range range;
    int result;

    range.start = start;
    range.end = end;
    result = query_pagemap(pagemap_fd, &range, KERNEL_PAGE_IS_PRESENT | KERNEL_PAGE_IS_SWAPPED, 1);
    close(pagemap_fd);
    return result == 0 ? end : range.start;
}

INTERNAL DBG_NOINLINE int procfs_may_have_swapped(void)
{
    struct line_reader reader;
    int may_have_swapped = 1;
    char *line;

    line_reader_init(&reader, open_proc_file("/proc/self/status"));
    while ((line = line_reader_next(&reader)) != NULL)
        if (skip_proc_prefix(&line, "VmSwap:"))
            may_have_swapped = parse_proc_number(&line, 10) != 0;
    close(reader.fd);
    return may_have_swapped;
}

/* Mappings */

/* A larger inaccessible range is a reservation, and not the guard of a stack. */
#define MAX_STACK_GUARD_SIZE ((uptr)1 << 20)

LOCAL int is_device_path(char *path)
{
    return skip_proc_prefix(&path, "/dev/") && !skip_proc_prefix(&path, "zero") &&
           !skip_proc_prefix(&path, "shm/");
}

/* Parses `line`, which reads "start-end permissions offset device inode path", into `*mapping`. On
   entry, `*mapping` describes the previous line. */
LOCAL void parse_mapping_line(char *line, struct listed_mapping *mapping)
{
    uptr previous_guard_end = mapping->is_guard ? mapping->end : 0;
    const char *permissions;
    int field_index;

    mapping->start = parse_proc_number(&line, 16);
    skip_proc_prefix(&line, "-");
    mapping->end = parse_proc_number(&line, 16);
    skip_proc_prefix(&line, " ");
    permissions = line;
    for (field_index = 0; field_index < 4; field_index++) {
        line += strcspn(line, " ");
        line += strspn(line, " ");
    }
    mapping->is_anonymous = !*line || !strncmp(line, "[anon:", 6);
    mapping->is_writable = permissions[1] == 'w';
    mapping->may_hold_pointers = permissions[0] == 'r' &&
                                 (mapping->is_writable || mapping->is_anonymous) &&
                                 !is_device_path(line);
    mapping->is_guard = mapping->is_anonymous && permissions[0] == '-' &&
                        mapping->end - mapping->start <= MAX_STACK_GUARD_SIZE;
    mapping->is_main_thread_stack = !strcmp(line, "[stack]");
    mapping->follows_guard = mapping->is_anonymous && mapping->start == previous_guard_end;
}

/* Visits the parts of `*mapping` between its guard regions, and leaves the last part in `*mapping`.
   From glibc 2.42 a thread's stack has such a guard, so adjacent stacks are listed as one mapping. */
LOCAL void visit_mapping_parts(int pagemap_fd, struct listed_mapping *mapping,
                               mapping_visitor *visit, void *context)
{
    uptr end = mapping->end;

    while (mapping->start < end) {
        struct pagemap_range guard;

        guard.start = mapping->start;
        guard.end = end;
        if (!mapping->is_anonymous || !mapping->is_writable ||
            query_pagemap(pagemap_fd, &guard, KERNEL_PAGE_IS_GUARD, 0) <= 0) {
            visit(mapping, context);
            return;
        }
        mapping->end = guard.start;
        if (mapping->start < mapping->end)
            visit(mapping, context);
        mapping->start = guard.end;
        mapping->end = end;
        mapping->follows_guard = guard.end - guard.start <= MAX_STACK_GUARD_SIZE;
    }
}

/* Visits the mappings that the file at `path` lists. Returns 0 if it lists none. */
LOCAL DBG_NOINLINE int read_maps_file(const char *path, mapping_visitor *visit, void *context)
{
    struct listed_mapping mapping;
    struct line_reader reader;
    int pagemap_fd;
    char *line;

    memset(&mapping, 0, sizeof mapping);
    line_reader_init(&reader, open_proc_file(path));
    pagemap_fd = open_proc_file(PAGEMAP_PATH);
    while ((line = line_reader_next(&reader)) != NULL) {
        parse_mapping_line(line, &mapping);
        visit_mapping_parts(pagemap_fd, &mapping, visit, context);
    }
    close(pagemap_fd);
    close(reader.fd);
    return mapping.end != 0;
}

/* /proc/self/maps is empty once the main thread has exited, but emulators translate no other path. */
INTERNAL int procfs_for_each_mapping(mapping_visitor *visit, void *context)
{
    return read_maps_file("/proc/self/maps", visit, context) ||
           read_maps_file("/proc/thread-self/maps", visit, context);
}

/* Threads */

/* Offsets in the kernel's struct linux_dirent64. */
#define DIRENT_SIZE_OFFSET 16
#define DIRENT_NAME_OFFSET 19

/* Opens a file in the directory of `thread_id`. `suffix` is a slash and the file's short name. */
LOCAL int open_thread_file(long thread_id, const char *suffix)
{
    static const char prefix[] = "/proc/self/task/";
    char buffer[64];
    char *suffix_start = buffer + sizeof buffer / 2;
    char *path = format_digits(suffix_start, (uptr)thread_id, 10) - (sizeof prefix - 1);

    memcpy(path, prefix, sizeof prefix - 1);
    memcpy(suffix_start, suffix, strlen(suffix) + 1);
    return open_proc_file(path);
}

INTERNAL long port_get_thread_id(void)
{
    return get_thread_id();
}

INTERNAL int port_is_main_thread(void)
{
    return get_thread_id() == getpid();
}

/* Stores the name of `thread_id` in the PORT_THREAD_NAME_SIZE bytes of `name`, or "" on failure. */
LOCAL void read_thread_comm(long thread_id, char *name)
{
    int fd = open_thread_file(thread_id, "/comm");
    ssize_t length = read(fd, name, PORT_THREAD_NAME_SIZE);

    name[length > 0 ? length - 1 : 0] = '\0'; /* replaces the newline */
    close(fd);
}

INTERNAL int port_read_thread_name(long thread_id, char *name)
{
    char process_name[PORT_THREAD_NAME_SIZE];
    struct saved_thread_state saved_state;

    save_thread_state(&saved_state);
    read_thread_comm(thread_id, name);
    read_thread_comm(getpid(), process_name);
    restore_thread_state(&saved_state);
    return name[0] && strcmp(name, process_name) != 0;
}

/* The file reads "running", or gives the call's number, its arguments, sp and pc. */
INTERNAL void procfs_read_blocked_syscall(long thread_id, struct blocked_syscall *call)
{
    struct line_reader reader;
    char *line;
    size_t i;

    memset(call, 0, sizeof *call);
    line_reader_init(&reader, open_thread_file(thread_id, "/syscall"));
    line = line_reader_next(&reader);
    if (line && *line >= '0' && *line <= '9') {
        call->number = (long)parse_proc_number(&line, 10);
        for (i = 0; i < COUNT_OF(call->arguments); i++)
            call->arguments[i] = parse_proc_number(&line, 16);
        call->sp = parse_proc_number(&line, 16);
        call->pc = parse_proc_number(&line, 16);
    }
    close(reader.fd);
}

/* Returns whether the signal mask `hex_digits` has `signal_number`, or is too short to tell. */
LOCAL int is_signal_in_hex_mask(const char *hex_digits, int signal_number)
{
    size_t digit_count = strlen(hex_digits);
    size_t index_from_end = (size_t)(signal_number - 1) / 4;
    char digit[2] = {'f', '\0'};
    char *text = digit;

    if (index_from_end < digit_count)
        digit[0] = hex_digits[digit_count - 1 - index_from_end];
    return parse_proc_number(&text, 16) >> (signal_number - 1) % 4 & 1;
}

INTERNAL void procfs_read_thread_status(long thread_id, int reserved_signal,
                                        struct thread_status *status)
{
    struct line_reader reader;
    char *line;

    memset(status, 0, sizeof *status);
    line_reader_init(&reader, open_thread_file(thread_id, "/status"));
    if (reader.fd >= 0 || errno == ENOENT || errno == ESRCH)
        status->activity = ACTIVITY_EXITED;
    while ((line = line_reader_next(&reader)) != NULL) {
        if (skip_proc_prefix(&line, "State:\t") && !strspn(line, "ZX")) {
            status->activity = skip_proc_prefix(&line, "S") ? ACTIVITY_SLEEPING : ACTIVITY_RUNNING;
        } else if (skip_proc_prefix(&line, "TracerPid:")) {
            status->is_traced = parse_proc_number(&line, 10) != 0;
        } else if (skip_proc_prefix(&line, "SigBlk:")) {
            status->accepts_reserved_signal = !is_signal_in_hex_mask(line, reserved_signal);
            status->accepts_public_signal = !is_signal_in_hex_mask(line, SUSPEND_PUBLIC_SIGNAL);
        }
    }
    close(reader.fd);
}

INTERNAL void procfs_for_each_thread(void (*visit)(long thread_id, void *context), void *context)
{
    int directory_fd = open_proc_file("/proc/self/task");
    char entries[512];
    long size;

    while ((size = syscall(SYS_getdents64, directory_fd, entries, sizeof entries)) > 0) {
        const char *end = entries + size;
        char *entry;
        u16 entry_size;

        for (entry = entries; entry < end; entry += entry_size) {
            char *name = entry + DIRENT_NAME_OFFSET;

            memcpy(&entry_size, entry + DIRENT_SIZE_OFFSET, sizeof entry_size);
            if (*name != '.')
                visit((long)parse_proc_number(&name, 10), context);
        }
    }
    close(directory_fd);
}

LOCAL void increment_thread_count(long thread_id, void *thread_count)
{
    (void)thread_id;
    ++*(size_t *)thread_count;
}

INTERNAL size_t procfs_count_threads(void)
{
    size_t thread_count = 0;

    procfs_for_each_thread(increment_thread_count, &thread_count);
    return thread_count;
}
