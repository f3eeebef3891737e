/* Correct calls for which a compiler's object size is too small, or belongs to another call. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "dbgmalloc.h"

struct record {
    char name[4];
    char address[28];
    int count;
};

struct message {
    int length;
    char text[4];
};

struct short_message {
    int length;
    char text[1];
};

struct envelope {
    int type;
    struct short_message message;
};

union buffer {
    char small[4];
    char large[32];
};

struct operations {
    char *(*strcpy)(char *, const char *);
    ssize_t (*read)(int, void *, size_t);
};

static const char *volatile long_text = "twenty characters...";
static char *(*volatile copy_string)(char *, const char *) = strcpy;
static ssize_t (*volatile read_bytes)(int, void *, size_t) = read;
static void *(*volatile allocate)(size_t) = malloc;

static void use_trailing_arrays(void)
{
    struct message *message = (struct message *)allocate(64);
    struct envelope *envelope = (struct envelope *)allocate(64);

    strcpy(message->text, long_text);
    sprintf(envelope->message.text, "%s", long_text);
    free(message);
    free(envelope);
}

static void write_across_members(struct record *record)
{
    struct record local;
    char rows[4][8];
    union buffer buffer;
    size_t size = strlen(long_text);

    memcpy(local.name, long_text, size);
    memset(record->name, 0, size);
    memset((char *)&local.count - offsetof(struct record, count), 0, size);
    memset((char *)&record->count - offsetof(struct record, count), 0, size);
    strcpy((char *)&local, long_text);
    strcpy((char *)&buffer, long_text);
    strcpy(buffer.large, long_text);
    snprintf(local.name, size, "%d", 1);
#ifndef __cplusplus
    strcpy((char *)&record->count - offsetof(struct record, count), long_text);
    strcpy((char *)&local.name, long_text);
    strncpy(&rows[0][0], long_text, sizeof rows);
#endif
    strcpy(rows[3], "");
}

static char *ignore_copy(char *destination, const char *source)
{
    (void)source;
    return destination;
}

static ssize_t ignore_read(int fd, void *buffer, size_t size)
{
    (void)buffer;
    return fd + (ssize_t)size;
}

static const char *fill_record(struct record *record)
{
    copy_string((char *)record, long_text);
    return "abc";
}

/* A member that is named like a libc function leaves a bound that no wrapper consumes. */
static void follow_other_calls(void)
{
    struct operations operations = {ignore_copy, ignore_read};
    struct record record;

    operations.strcpy(record.name, "abc");
    copy_string((char *)&record, long_text);
    operations.read(-1, record.name, 4);
    read_bytes(-1, &record, sizeof record);
    strcpy(record.name, fill_record(&record));
}

int main(void)
{
    struct record record;
    struct record *volatile pointer = &record;
    char text[64];

    use_trailing_arrays();
    write_across_members(pointer);
    follow_other_calls();
    strcat(strcat(strcat(strcpy(text, "a"), "b"), "c"), "d");
    return strcmp(text, "abcd");
}
