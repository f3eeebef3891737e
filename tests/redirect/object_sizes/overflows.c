/* Makes the one call that argv[1] names. The call overflows its destination if there is a second
   argument. Compiles as C and as C++. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE 1
#endif
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <unistd.h>
#include <wchar.h>

#include "dbgmalloc.h"

struct account {
    char name[8];
    char address[32];
    int is_admin;
};

static char global[8];
static wchar_t wide_global[8];
static struct account *volatile heap_account;
static void *volatile escaped;
static volatile long result;
static jmp_buf jump_buffer;

static void format_list(const char *name, size_t size, const char *format, ...)
{
    va_list list;

    va_start(list, format);
    if (!strcmp(name, "vsprintf"))
        result = vsprintf(global, format, list); /* @at vsprintf */
    else if (!strcmp(name, "vsnprintf"))
        result = vsnprintf(global, size, format, list); /* @at vsnprintf */
    else
        result = vprintf(format, list); /* @at vprintf */
    va_end(list);
}

/* Makes a call with a bound of its own while that of the caller is pending. */
static const char *copy_nothing(void)
{
    sprintf(global, "%s", "");
    return global;
}

__attribute__((noinline)) static void jump_to_dead_frame(int depth)
{
    volatile unsigned char padding[256] = {0};

    if (depth > 0)
        jump_to_dead_frame(depth - 1);
    else if (setjmp(jump_buffer))
        _exit(0);
    result = padding[0];
}

/* object_sizes_test.sh finds the line of a call by this macro, or by an @at label. */
#define CASE(name) else if (!strcmp(argv[1], #name))

/* One chain of cases keeps each call in the scope of its destination.
   NOLINTBEGIN(readability-function-*,bugprone-branch-clone,readability-else-after-return) */
int main(int argc, char **argv)
{
    volatile int is_faulty = argc > 2;
    const char *text = is_faulty ? "12345678" : "1234567";
    const wchar_t *wide_text = is_faulty ? L"12345678" : L"1234567";
    size_t size = strlen(text) + 1;
    FILE *zeros = fopen("/dev/zero", "r");
    int fd = fileno(zeros);
    struct account account = {"", "", 0};
    struct account *pointer = heap_account = (struct account *)calloc(1, sizeof *pointer);
    char writable_format[] = "%n";
    const char *count_format = is_faulty ? writable_format : "%n";
    const char *numbered_format = is_faulty ? "%2$s" : "%2$s%1$s";
    char local[8] = "";
    char *block = (char *)malloc(8);
    char *allocated = NULL;
    struct pollfd descriptors[1] = {{-1, 0, 0}};
    fd_set set;
    int count;

    FD_ZERO(&set);
    escaped = local;
    escaped = &account;
    escaped = global;
    /* clang-format off */
    if (argc < 2) return 2;
    CASE(memcpy) memcpy(local, text, size);
    CASE(memmove) memmove(global, text, size);
    CASE(memset) memset(local + 4, 0, size - 4);
    CASE(strcpy) strcpy(local, text);
    CASE(strcat) strcat(global, text);
    CASE(strncpy) strncpy(local, "", size);
    CASE(strncat) strncat(local, text, 100);
    CASE(member) strcpy(account.name, text);
    CASE(nested) sprintf(local, "%s%s", text, copy_nothing());
    CASE(heap_member) strcpy(pointer->name, text);
    CASE(sprintf) sprintf(local, "%s", text);
    CASE(snprintf) snprintf(account.name, size, "%s", text);
    CASE(vsprintf) format_list("vsprintf", 0, "%s", text);
    CASE(vsnprintf) format_list("vsnprintf", size, "%s", text);
    CASE(fgets) escaped = fgets(local, (int)size, zeros);
    CASE(fread) result = (long)fread(local, 1, size, zeros);
    CASE(read) result = read(fd, local, size);
    CASE(pread) result = pread(fd, global, size, 0);
    CASE(recv) result = recv(-1, local, size, 0);
    CASE(getcwd) escaped = getcwd(local, size);
    CASE(wmemcpy) wmemcpy(wide_global, wide_text, size);
    CASE(wmemmove) wmemmove(wide_global, wide_text, size);
    CASE(wmemset) wmemset(wide_global, L'x', size);
    CASE(wcscpy) wcscpy(wide_global, wide_text);
    CASE(wcscat) wcscat(wide_global, wide_text);
    CASE(wcsncpy) wcsncpy(wide_global, wide_text, size);
    CASE(wcsncat) wcsncat(wide_global, wide_text, 100);
    CASE(swprintf) swprintf(wide_global, size, L"%ls", wide_text);
    CASE(stpcpy) escaped = stpcpy(local, text);
    CASE(stpncpy) escaped = stpncpy(local, text, size);
    CASE(mempcpy) escaped = mempcpy(local, text, size);
    CASE(bcopy) bcopy(text, local, size);
    CASE(bzero) bzero(local, size);
    CASE(explicit_bzero) explicit_bzero(local, size);
    CASE(wcpcpy) escaped = wcpcpy(wide_global, wide_text);
    CASE(wcpncpy) escaped = wcpncpy(wide_global, wide_text, size);
    CASE(fgetws) escaped = fgetws(wide_global, (int)size, zeros);
    CASE(fgets_unlocked) escaped = fgets_unlocked(local, (int)size, zeros);
    CASE(fread_unlocked) result = (long)fread_unlocked(local, 1, size, zeros);
    CASE(recvfrom) result = recvfrom(-1, local, size, 0, NULL, NULL);
    CASE(realpath) escaped = is_faulty ? realpath("/", local) : local;
    CASE(claimed) snprintf(local, size, "%d", argc);
    CASE(claimed_block) snprintf(block, size, "%d", argc);
    CASE(printf) printf(count_format, &count);
    CASE(fprintf) fprintf(stdout, count_format, &count);
    CASE(dprintf) dprintf(1, count_format, &count);
    CASE(asprintf) result = asprintf(&allocated, count_format, &count);
    CASE(vprintf) format_list("vprintf", 0, count_format, &count);
    CASE(numbered) printf(numbered_format, "", "");
    CASE(readlink) result = readlink("/", local, size);
    CASE(readlink_block) result = readlink("/", block, size);
    CASE(poll) result = poll(descriptors, size - 7, 0);
    CASE(FD_SET) FD_SET(is_faulty ? FD_SETSIZE : 0, &set);
    CASE(open) result = open("/", is_faulty ? O_CREAT : O_RDONLY);
    CASE(longjmp) { jump_to_dead_frame(4); if (is_faulty) longjmp(jump_buffer, 1); }
    else return 2;
    /* clang-format on */
    escaped = &set;
    free(allocated);
    free(block);
    free(pointer);
    fclose(zeros);
    return 0;
}
/* NOLINTEND(readability-function-*,bugprone-branch-clone,readability-else-after-return) */
