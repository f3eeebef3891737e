/*
 * Reads the output of `objdump -dw`, and checks that the x86 decoder finds the same instruction
 * lengths. Prints the number of instructions compared.
 */
#include "../../../internal/access/x86/decoder.c"

#include <stdio.h>
#include <stdlib.h>

/* Parses up to `capacity` hexadecimal bytes between the two tabs of `line` into `bytes`. Returns
   the byte count. */
static size_t parse_bytes(const char *line, u8 *bytes, size_t capacity)
{
    const char *cursor = strchr(line, '\t');
    size_t count = 0;

    if (!cursor || !strchr(cursor + 1, '\t'))
        return 0;
    for (cursor++; *cursor != ' ' && *cursor != '\t' && count < capacity; cursor += 3)
        bytes[count++] = (u8)strtoul(cursor, NULL, 16);
    return count;
}

int main(void)
{
    char line[1000];
    size_t compared_count = 0;

    while (fgets(line, sizeof line, stdin)) {
        u8 bytes[32] = {0};
        size_t length = parse_bytes(line, bytes, sizeof bytes / 2);
        struct x86_instruction instruction;

        x86_decode(bytes, &instruction);
        if (length == 0 || instruction.operation == X86_UNKNOWN)
            continue;
        if (instruction.next != bytes + length) {
            fprintf(stderr, "%d bytes for %s", (int)(instruction.next - bytes), line);
            return 1;
        }
        compared_count++;
    }
    printf("%zu\n", compared_count);
    return 0;
}
