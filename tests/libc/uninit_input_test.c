/*
 * Input that holds the fill pattern is initialised, also after a copy, and uninitialised bytes are
 * still reported after such input.
 *
 * @needs gnu
 * @flags -fno-builtin
 */
#define _GNU_SOURCE 1
#include <fcntl.h>
#include <unistd.h>

#include "findings.h"

#define RECORD_SIZE 64

static FILE *sink;

#define SEND(start, size) (fwrite(start, 1, size, sink) == (size))

/* Copies with loads and stores, which the library does not see. */
static void *copy_unchecked(void *destination, const void *source, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((volatile char *)destination)[i] = ((const char *)source)[i];
    return destination;
}

/* Returns a record whose `hole_size` bytes before offset 48 are uninitialised. */
static char *create_record(size_t hole_size)
{
    char *record = BLOCK(RECORD_SIZE);

    memset(record, 'x', 48 - hole_size);
    memset(record + 48, 0, RECORD_SIZE - 48);
    return record;
}

/* Returns a file that holds create_record(hole_size), as an earlier run would have left it. */
static FILE *create_record_file(size_t hole_size)
{
    char buffer[RECORD_SIZE];
    FILE *file = tmpfile();

    fwrite(copy_unchecked(buffer, create_record(hole_size), RECORD_SIZE), 1, RECORD_SIZE, file);
    rewind(file);
    return file;
}

static const size_t hole_sizes[] = {3, 4, 8, 21, 48};

START_TEST(test_fault_is_reported_after_reading_earlier_output)
{
    char *older = create_record(hole_sizes[_i]);
    char *input = BLOCK(RECORD_SIZE);

    SILENT(fread(input, RECORD_SIZE, 1, create_record_file(hole_sizes[_i])) == 1);
    SILENT(SEND(input, RECORD_SIZE));
    FINDS("uninit", "to 47", SEND(older, RECORD_SIZE));
    FINDS("uninit", "to 47", SEND(create_record(hole_sizes[_i]), RECORD_SIZE));
    FINDS("uninit", "to 47", SEND(copy_to_block(older, RECORD_SIZE), RECORD_SIZE));
    FINDS("uninit", "to 47", SEND(realloc(older, 4096), RECORD_SIZE));
}
END_TEST

START_TEST(test_copies_of_input_are_not_reported)
{
    char *input = BLOCK(RECORD_SIZE);
    char stack_buffer[RECORD_SIZE];

    SILENT(fread(input, RECORD_SIZE, 1, create_record_file(hole_sizes[_i])) == 1);
    SILENT(SEND(copy_to_block(copy_to_block(input, RECORD_SIZE), RECORD_SIZE), RECORD_SIZE));
    SILENT(SEND(memmove(BLOCK(RECORD_SIZE), input, RECORD_SIZE), RECORD_SIZE));
    SILENT(SEND(copy_to_block(memcpy(stack_buffer, input, RECORD_SIZE), RECORD_SIZE), RECORD_SIZE));
    SILENT(
        SEND(copy_unchecked((char *)BLOCK(2 * RECORD_SIZE) + 1, input, RECORD_SIZE), RECORD_SIZE));
    for (size_t size = RECORD_SIZE + 1; size < 1 << 20; size += size / 4)
        SILENT(SEND(input = realloc(input, size), RECORD_SIZE));
}
END_TEST

START_TEST(test_input_through_the_stack_is_not_reported)
{
    char stack_buffer[RECORD_SIZE];

    SILENT(read(fileno(create_record_file(hole_sizes[_i])), stack_buffer, RECORD_SIZE) > 0);
    SILENT(SEND(copy_to_block(stack_buffer, RECORD_SIZE), RECORD_SIZE));
    FINDS("uninit", "to 47", SEND(create_record(hole_sizes[_i]), RECORD_SIZE));
}
END_TEST

START_TEST(test_input_lines_are_not_reported)
{
    char *line = BLOCK(RECORD_SIZE + 1);

    SILENT(fgets(line, RECORD_SIZE + 1, create_record_file(21)) == line);
    SILENT(fputs(line, sink) >= 0 && fputs(strdup(line), sink) >= 0);
}
END_TEST

START_TEST(test_bytewise_input_is_not_reported)
{
    FILE *file = create_record_file(8);
    char *input = BLOCK(RECORD_SIZE);

    for (size_t i = 0; i < RECORD_SIZE; i++)
        SILENT(fread(input + i, 1, 1, file) == 1);
    SILENT(SEND(input, RECORD_SIZE));
}
END_TEST

START_TEST(test_reused_slot_is_reported)
{
    char *input = BLOCK(RECORD_SIZE);

    dbgmalloc_configure("quarantine=0");
    SILENT(fread(input, RECORD_SIZE, 1, create_record_file(8)) == 1);
    for (int i = 0; i < 1000; i++) {
        free(input);
        input = create_record(8);
    }
    FINDS("uninit", "to 47", SEND(input, RECORD_SIZE));
}
END_TEST

START_TEST(test_copy_of_own_executable_is_not_reported)
{
    enum {
        CHUNK_SIZE = 4096
    };
    char *input = BLOCK(CHUNK_SIZE);
    char *copy = BLOCK(CHUNK_SIZE);
    int file = open("/proc/self/exe", O_RDONLY);
    int holds_pattern = 0;
    char pattern[8];
    ssize_t size;

    memcpy(pattern, input, sizeof pattern);
    while ((size = read(file, input, CHUNK_SIZE)) > 0) {
        holds_pattern |= memmem(input, (size_t)size, pattern, sizeof pattern) != NULL;
        SILENT(SEND(input, (size_t)size));
        SILENT(SEND(copy_unchecked(copy, input, (size_t)size), (size_t)size));
    }
    ck_assert(holds_pattern);
    FINDS("uninit", "offsets 0 to 63", SEND(BLOCK(RECORD_SIZE), RECORD_SIZE));
}
END_TEST

static void open_sink(void)
{
    findings_start();
    sink = fopen("/dev/null", "w");
}

Suite *test_suite(void)
{
    const int hole_count = sizeof hole_sizes / sizeof *hole_sizes;
    Suite *suite = suite_create("uninit_input");
    TCase *cases = tcase_create("input");

    tcase_add_checked_fixture(cases, open_sink, NULL);
    tcase_set_timeout(cases, 120);
    tcase_add_loop_test(cases, test_fault_is_reported_after_reading_earlier_output, 0, hole_count);
    tcase_add_loop_test(cases, test_copies_of_input_are_not_reported, 0, hole_count);
    tcase_add_loop_test(cases, test_input_through_the_stack_is_not_reported, 0, hole_count);
    tcase_add_test(cases, test_input_lines_are_not_reported);
    tcase_add_test(cases, test_bytewise_input_is_not_reported);
    tcase_add_test(cases, test_reused_slot_is_reported);
    tcase_add_test(cases, test_copy_of_own_executable_is_not_reported);
    suite_add_tcase(suite, cases);
    return suite;
}
