/*
 * Times libc calls on heap blocks, and prints nanoseconds per call at each of three sizes. Build it
 * with -fno-builtin, with and without dbgmalloc.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

#define ROUNDS 7
#define BYTES_PER_ROUND 4000000

static char *destination, *text, *equal_text, *random_bytes;
static wchar_t *wide;
static FILE *null_stream;
static volatile size_t sink;

#define CALLS(X)                                                                                   \
    X(memcpy, memcpy(destination, random_bytes, size))                                             \
    X(memmove, memmove(destination, random_bytes, size))                                           \
    X(memset, memset(destination, 0, size))                                                        \
    X(memcmp, memcmp(text, equal_text, size))                                                      \
    X(memchr, memchr(text, '!', size))                                                             \
    X(strlen, strlen(text))                                                                        \
    X(strcpy, strcpy(destination, text))                                                           \
    X(strncpy, strncpy(destination, text, size))                                                   \
    X(strcat, (*destination = 0, strcat(destination, text)))                                       \
    X(strcmp, strcmp(text, equal_text))                                                            \
    X(strncmp, strncmp(text, equal_text, size))                                                    \
    X(strcasecmp, strcasecmp(text, equal_text))                                                    \
    X(strchr, strchr(text, '!'))                                                                   \
    X(strrchr, strrchr(text, '!'))                                                                 \
    X(strstr, strstr(text, "!?"))                                                                  \
    X(strcspn, strcspn(text, "!?"))                                                                \
    X(wcslen, wcslen(wide))                                                                        \
    X(snprintf, snprintf(destination, size + 16, "%d: %s", 42, text))                              \
    X(sprintf, sprintf(destination, "%d: %s", 42, text))                                           \
    X(fprintf, fprintf(null_stream, "%d: %s", 42, text))                                           \
    X(fputs, fputs(text, null_stream))                                                             \
    X(fwrite, fwrite(random_bytes, 1, size, null_stream))                                          \
    X(write, write(fileno(null_stream), random_bytes, size))

#define DEFINE_REPEAT(name, call)                                                                  \
    static void repeat_##name(size_t size, size_t iterations)                                      \
    {                                                                                              \
        (void)size;                                                                                \
        while (iterations-- > 0)                                                                   \
            sink = (size_t)(call);                                                                 \
    }
CALLS(DEFINE_REPEAT)

static void prepare_buffers(size_t size)
{
    destination = realloc(destination, size + 16);
    text = realloc(text, size);
    equal_text = realloc(equal_text, size);
    random_bytes = realloc(random_bytes, size);
    wide = realloc(wide, size * sizeof *wide);
    for (size_t i = 0; i < size; i++) {
        wide[i] = (wchar_t)(i + 1 < size ? 'a' + i % 26 : 0);
        text[i] = equal_text[i] = (char)wide[i];
        random_bytes[i] = (char)(random() >> 8);
    }
}

static double get_cpu_seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void measure_call(const char *name, void (*repeat)(size_t, size_t))
{
    printf("%s", name);
    for (size_t size = 16; size <= 4096; size *= 16) {
        size_t iterations = BYTES_PER_ROUND / (size + 200);
        double best = 1e9;

        prepare_buffers(size);
        for (int round = 0; round < ROUNDS; round++) {
            double start = get_cpu_seconds();
            double elapsed;

            repeat(size, iterations);
            elapsed = get_cpu_seconds() - start;
            best = elapsed < best ? elapsed : best;
        }
        printf(" %.1f", best * 1e9 / (double)iterations);
    }
    printf("\n");
}

int main(void)
{
    null_stream = fopen("/dev/null", "w");
#define MEASURE(name, call) measure_call(#name, repeat_##name);
    CALLS(MEASURE)
    return 0;
}
