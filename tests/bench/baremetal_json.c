/* Prints the instructions that cJSON takes to parse, print and delete a document on the emulated
   Cortex-M3. With DBGMALLOC_DISABLE it uses newlib's malloc. */
#include <stdlib.h>

#include "dbgmalloc.h"
#include "../targets/baremetal/board.h"

/* The subset of cJSON.h that is needed, so that the linters do not have to fetch it. */
struct cJSON *cJSON_Parse(const char *text);
char *cJSON_PrintUnformatted(const struct cJSON *item);
void cJSON_Delete(struct cJSON *item);

enum {
    ROUNDS = 20
};

/* It has no numbers, whose conversion in libc would hide the cost of the checks. */
#define SENSOR                                                                                     \
    "{\"id\":\"4711\",\"name\":\"boiler-inlet\",\"unit\":\"celsius\",\"enabled\":true,\"alarm\":"  \
    "null,"                                                                                        \
    "\"tags\":[\"heating\",\"basement\",\"critical\"],\"limits\":{\"low\":\"5\",\"high\":\"95\"}}"

static char document[] = "{\"device\":\"gateway-12\",\"firmware\":\"2.4.1\",\"sensors\":[" SENSOR
                         "," SENSOR "," SENSOR "," SENSOR "," SENSOR "," SENSOR "]}";
static char heap[64 << 10];

#ifdef DBGMALLOC_DISABLE
void *_sbrk(ptrdiff_t increment)
{
    static size_t used_size;

    used_size += increment;
    return heap + used_size - increment;
}
#else
const struct dbgmalloc_board dbgmalloc_board = {BOARD_REGION(heap), BOARD_HOOKS};
#endif

static void parse_and_print(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        struct cJSON *root = cJSON_Parse(document);
        char *text = cJSON_PrintUnformatted(root);

        if (!text)
            machine_abort();
        free(text);
        cJSON_Delete(root);
    }
}

int main(void)
{
    parse_and_print();
    machine_print_number(machine_count_instructions(parse_and_print) / ROUNDS);
    return 0;
}
