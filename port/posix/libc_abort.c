/* Recognises, from the registers and the stack, the crash with which libc's free() or realloc()
   rejects a block of the checked heap, and finds that block. */
#include "../optional.h"

#include "posix.h"

#ifdef __GLIBC__

/* An upper bound on the stack depth from glibc's choice of a message to the signal. */
#define MAX_ABORT_STACK_WORDS 160

/* Returns whether `word` points to a message that glibc prints if a chunk header is a redzone. */
LOCAL int is_invalid_pointer_message(uptr word)
{
    static const char messages[][32] = {"munmap_chunk(): invalid pointer",
                                        "mremap_chunk(): invalid pointer",
                                        "realloc(): invalid pointer"};
    size_t i;

    if (!region_is_readable(word) || !region_is_readable(word + sizeof messages[0]))
        return 0;
    for (i = 0; i < COUNT_OF(messages); i++)
        if (strncmp((const char *)word, messages[i], sizeof messages[i]) == 0)
            return 1;
    return 0;
}

#define CHUNK_HEADER_SIZE (2 * sizeof(uptr))

/* The largest distance in words between two registers that one function has saved. */
#define MAX_SAVED_REGISTER_DISTANCE 8

/* The evidence that a block was rejected, from the weakest. */
enum rejection_evidence {
    EVIDENCE_NONE,
    EVIDENCE_POINTER, /* the block's address, which may be stale or another variable */
    EVIDENCE_CHUNK,   /* that address next to the address of its chunk, as realloc() keeps them */
    EVIDENCE_MAPPING  /* the chunk's address minus its first word, which only glibc computes */
};

/* Returns the evidence in word `index` of the `word_count` words of `stack`, and sets `*pointer` to
   the block that it refers to. */
LOCAL enum rejection_evidence get_rejection_evidence(const struct rejected_pointer_search *search,
                                                     const uptr *stack, size_t word_count,
                                                     size_t index, uptr *pointer)
{
    size_t i;

    for (i = 0; i < COUNT_OF(search->header_words); i++) {
        *pointer = stack[index] + search->header_words[i] + CHUNK_HEADER_SIZE;
        if (search->is_block(*pointer))
            return EVIDENCE_MAPPING;
    }
    *pointer = stack[index];
    if (!search->is_block(*pointer))
        return EVIDENCE_NONE;
    for (i = index - MIN_OF(index, MAX_SAVED_REGISTER_DISTANCE);
         i < word_count && i <= index + MAX_SAVED_REGISTER_DISTANCE; i++)
        if (stack[i] == *pointer - CHUNK_HEADER_SIZE)
            return EVIDENCE_CHUNK;
    return EVIDENCE_POINTER;
}

/* glibc aborts as soon as it has chosen a message, so a message on the stack is never stale. The
   variadic function that prints the message stores the scratch registers of the failed check. */
INTERNAL int port_is_libc_free_abort(const struct crash *crash,
                                     struct rejected_pointer_search *search)
{
    const uptr *stack = (const uptr *)(const void *)crash->sp;
    enum rejection_evidence best_evidence = EVIDENCE_NONE;
    size_t message_end = 0; /* the index after the outermost message */
    size_t word_count = 0;
    size_t i;

    if (crash->cause != CRASH_ABORT)
        return 0;
    while (word_count < MAX_ABORT_STACK_WORDS && region_is_readable((uptr)(stack + word_count))) {
        if (is_invalid_pointer_message(stack[word_count++]))
            message_end = word_count;
    }
    if (!message_end)
        return 0;
    search->pointer = 0;

    /* The words below the message are mostly unused buffers, and hold stale pointers. */
    for (i = 0; i < word_count; i++) {
        uptr pointer;
        enum rejection_evidence evidence =
            get_rejection_evidence(search, stack, word_count, i, &pointer);

        if (evidence > best_evidence && (i >= message_end || evidence == EVIDENCE_MAPPING)) {
            best_evidence = evidence;
            search->pointer = pointer;
        }
    }
    return 1;
}

#else

LOCAL int is_value_in_registers(const struct crash *crash, uptr value)
{
    size_t i;

    for (i = 0; i < crash->register_count; i++)
        if (crash->registers[i] == value)
            return 1;
    return 0;
}

/* musl traps with the pointer in one register, and the two bytes before the block in another. */
INTERNAL int port_is_libc_free_abort(const struct crash *crash,
                                     struct rejected_pointer_search *search)
{
    size_t i;

    if (crash->cause != CRASH_BAD_POINTER && crash->cause != CRASH_TRAP)
        return 0;
    for (i = 0; i < crash->register_count; i++) {
        uptr pointer = search->pointer = crash->registers[i];

        if (search->is_block(pointer) && region_is_readable(pointer - sizeof(u16)) &&
            is_value_in_registers(crash, ((const u16 *)pointer)[-1]))
            return 1;
    }
    return 0;
}

#endif
