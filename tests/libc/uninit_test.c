/*
 * Uninitialised bytes are reported when they are output or affect a result, and initialised data
 * causes no false positive. $UNINIT_MEGABYTES sets the amount of random data.
 *
 * @needs gnu
 * @flags -fno-builtin
 */
#define _GNU_SOURCE 1
#include <fcntl.h>
#include <stdint.h>
#include <sys/socket.h>
#include <unistd.h>

#include "findings.h"

#define ASSERT_UNINIT(text, call) FINDS("uninit", text, call)

static int get_null_descriptor(void)
{
    static int file;

    return file != 0 ? file : (file = open("/dev/null", O_WRONLY));
}

#define SEND(start, length) write(get_null_descriptor(), start, length)

static uint64_t next_random(void)
{
    static uint64_t state = 88172645463325252U;

    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

static void *randomise(void *start, size_t size)
{
    for (uint64_t *word = start; size >= sizeof *word; size -= sizeof *word)
        *word++ = next_random();
    return start;
}

START_TEST(test_uninit_checked_in_output_calls)
{
    char *half = memset(BLOCK(32), 'x', 16);
    FILE *file = tmpfile();
    int pair[2];

    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, pair), 0);
    SILENT(SEND(half, 16) == 16);
    ASSERT_UNINIT("write reads 16 uninitialised bytes, at offsets 16 to 31", SEND(half, 32));
    ASSERT_UNINIT("offsets 16 to 23", pwrite(fileno(file), half + 8, 16, 0));
    ASSERT_UNINIT("fwrite reads", fwrite(half, 8, 4, file));
    ASSERT_UNINIT("send reads", send(pair[0], half, 32, 0));
    SILENT(ftell(file) == 32);
    dbgmalloc_configure("uninit=off");
    SILENT(SEND(half, 32) == 32);
}
END_TEST

START_TEST(test_uninit_padding_and_members_are_reported)
{
    struct padded {
        char tag;
        int32_t value;
    } *padded = BLOCK(sizeof *padded);
    int32_t *members = BLOCK(3 * sizeof *members);
    int32_t *records = BLOCK(100000 * sizeof *records);

    padded->tag = 'p';
    padded->value = 42;
    ASSERT_UNINIT("offsets 1 to 3", SEND(padded, sizeof *padded));
    members[0] = members[2] = -1;
    ASSERT_UNINIT("offsets 4 to 7", SEND(members, 3 * sizeof *members));
    for (int i = 0; i < 100000; i++)
        if (i < 90000 || i % 4 != 1)
            records[i] = i;
    ASSERT_UNINIT("offsets 360004 to 360007", SEND(records, 100000 * sizeof *records));
}
END_TEST

START_TEST(test_uninit_propagates_through_copy_and_realloc)
{
    char *uninit = BLOCK(8);
    char *grown = opaque(realloc(memset(BLOCK(16), 'x', 8), 64));
    char *packet = calloc(1, 16);

    memset(grown + 16, 'x', 48);
    ASSERT_UNINIT("offsets 8 to 15", SEND(grown, 64));
    ASSERT_UNINIT("offsets 5 to 9", SEND(realloc(STRING("abcd"), 10), 10));
    ASSERT_UNINIT("offsets 3 to 6",
                  SEND((char *)memcpy(packet + 3, uninit, opaque_size(4)) - 3, 16));
    memset(packet, 0, 16);
    SILENT(SEND(packet, 16) == 16);
}
END_TEST

START_TEST(test_seven_bytes_detected_at_any_offset_and_rotation)
{
    char *uninit = BLOCK(16);
    char *data = memset(BLOCK(8192), 'x', 8192);

    memcpy(data + 5000 + _i, uninit + _i / 8, opaque_size(7));
    ASSERT_UNINIT("7 uninitialised bytes", SEND(data + 1, 8191));
}
END_TEST

START_TEST(test_only_significant_bytes_are_checked)
{
    char *text = memcpy(BLOCK(32), "abc", opaque_size(3));
    char *other = memcpy(BLOCK(32), "abd", opaque_size(3));
    char *uninit = BLOCK(32);
    wchar_t *wide = BLOCK(32);

    SILENT(memcmp(text, other, opaque_size(32)) < 0 && strncmp(text, other, opaque_size(32)) < 0);
    SILENT(strcmp(text, "abd") < 0 && memchr(text, 'c', opaque_size(32)) == text + 2);
    SILENT(strchr(text, 'c') == text + 2 && memcpy(other + 8, uninit, opaque_size(16)));
    ASSERT_UNINIT("memcmp result depends on 1 uninitialised byte, at offset 0",
                  memcmp(uninit, text, opaque_size(32)));
    ASSERT_UNINIT("offsets 3 to 31", memcmp(text, copy_to_block(text, 32), opaque_size(32)));
    ASSERT_UNINIT("strcmp result depends on 1 uninitialised byte, at offset 3",
                  strcmp("abc", text));
    ASSERT_UNINIT("strncmp result depends", strncmp(uninit, "GET ", opaque_size(4)));
    ASSERT_UNINIT("memchr result depends", memchr(text, '\n', opaque_size(32)));
    ASSERT_UNINIT("strspn result depends", strspn(uninit, " "));
    text[31] = '\0';
    ASSERT_UNINIT("strlen result depends on 28 uninitialised bytes, at offsets 3 to 30",
                  strlen(text));
    ASSERT_UNINIT("strcpy result depends", strcpy(other, text));
    ASSERT_UNINIT("snprintf result depends", snprintf(NULL, 0, "%s", text));
    wide[7] = L'\0';
    ASSERT_UNINIT("wcslen result depends", wcslen(wide));
    text[3] = '\0';
    SILENT(strlen(text) == 3 && strcmp(text, "abc") == 0 && strrchr(text, 'z') == NULL);
}
END_TEST

START_TEST(test_repeated_bytes_and_pairs_are_not_reported)
{
    uint16_t *pairs = BLOCK(32);

    for (int value = 0; value < 256; value++) {
        for (size_t length = 1; length < 20; length++) {
            char *run = memset(BLOCK(64), value, length);

            if (SEND(run, length) < 0 || memcmp(run, opaque(run), length) != 0)
                ck_abort();
        }
    }
    for (int value = 0; value < 65536; value++) {
        for (int i = 0; i < 16; i++)
            pairs[i] = (uint16_t)value;
        if (memcmp(pairs, opaque(pairs), opaque_size(32)) != 0)
            ck_abort();
    }
    SILENT(1);
}
END_TEST

START_TEST(test_random_data_is_not_reported)
{
    const char *amount = getenv("UNINIT_MEGABYTES");
    char *large = BLOCK(1 << 20);
    FILE *file = fdopen(get_null_descriptor(), "w");

    for (long remaining = amount != NULL ? strtol(amount, NULL, 10) : 64; remaining > 0;
         remaining -= 2) {
        SILENT(SEND(randomise(large, 1 << 20), 1 << 20) > 0);
        for (int i = 0; i < (1 << 20) / 64; i++) {
            char *small = randomise(BLOCK(64), 64);

            fwrite(small, 1, 64, file);
            free(small);
        }
    }
    SILENT(1);
}
END_TEST

/* Any 32-bit value occurs in a few gigabytes of random data, so one matching word is not reported
   after much output. */
START_TEST(test_single_word_match_ignored_after_large_output)
{
    char *data = memset(BLOCK(4096), 0, 4096);

    SILENT(SEND(data, 4096) > 0);
    SILENT(SEND(memcpy(data, BLOCK(4), opaque_size(4)), 16) > 0);
}
END_TEST

/* A program that copies its own executable reads the fill pattern as data. */
START_TEST(test_fill_pattern_from_input_is_initialised)
{
    char *copy = BLOCK(64);
    char stack_buffer[64];
    int pair[2];

    ck_assert_int_eq(pipe(pair), 0);
    memcpy(stack_buffer, BLOCK(64), opaque_size(64));
    SILENT(write(pair[1], stack_buffer, 64) == 64 && read(pair[0], copy, 64) == 64);
    SILENT(SEND(copy, 64) == 64);
}
END_TEST

START_TEST(test_mark_initialised_preserves_written_bytes)
{
    char *half = memset(BLOCK(10000), 'x', 5000);

    dbgmalloc_mark_initialised(half, 10000);
    SILENT(SEND(half, 10000) == 10000 && half[4999] == 'x');
}
END_TEST

Suite *test_suite(void)
{
    const TTest *tests[] = {test_uninit_checked_in_output_calls,
                            test_uninit_padding_and_members_are_reported,
                            test_uninit_propagates_through_copy_and_realloc,
                            test_only_significant_bytes_are_checked,
                            test_repeated_bytes_and_pairs_are_not_reported,
                            test_random_data_is_not_reported,
                            test_single_word_match_ignored_after_large_output,
                            test_fill_pattern_from_input_is_initialised,
                            test_mark_initialised_preserves_written_bytes,
                            NULL};
    Suite *suite = findings_suite("uninit", tests);
    TCase *rotations = tcase_create("rotations");

    tcase_add_checked_fixture(rotations, findings_start, NULL);
    tcase_add_loop_test(rotations, test_seven_bytes_detected_at_any_offset_and_rotation, 0, 64);
    suite_add_tcase(suite, rotations);
    return suite;
}
