/*
 * Forward data-flow analysis of a loaded value: tracks the value through registers and stack slots,
 * along both sides of each branch. The result is a heuristic, which only decides whether to warn.
 */
#include "x86.h"

#include "../../../port/optional.h"

#define MAX_DATAFLOW_STEPS 250
#define MAX_PENDING_PATHS 16
#define MAX_TRACKED_SLOTS 3
#define MAX_ANALYSED_FRAME_SIZE (1L << 20)

#define REGISTER_BIT(operand) ((operand) < X86_MEMORY ? (u32)1 << (operand) : 0)
#ifdef __x86_64__
#define CALLEE_SAVED_REGISTERS 0xf038U
#define ARGUMENT_REGISTERS 0xff03c6U
#else
#define CALLEE_SAVED_REGISTERS 0xf8U
#define ARGUMENT_REGISTERS 0U
#endif
#define RESULT_REGISTERS (REGISTER_BIT(X86_AX) | REGISTER_BIT(X86_VECTOR))

/* The locations that hold the value, at one instruction of one code path. */
struct dataflow_path {
    const u8 *pc;
    u32 registers;
    int stack_slots[MAX_TRACKED_SLOTS]; /* IDs from get_operand_stack_slot(); 0 if unused */
    unsigned is_loaded : 1;             /* the path has passed the load */
    unsigned is_in_flags : 1;
    unsigned is_masked : 1;
    unsigned is_merged : 1;         /* an addition followed the mask */
    unsigned is_base_clobbered : 1; /* a register of the load's address has changed */
    unsigned is_narrowed : 1;       /* only part of the value was read */
    unsigned is_stored : 1;
};

struct dataflow {
    size_t size;
    int has_frame_pointer;
    struct x86_instruction load;
    enum load_use use;
    int is_stored; /* on any path */
    size_t pending_count;
    struct dataflow_path pending_paths[MAX_PENDING_PATHS];
    size_t visited_count;
    u16 visited[MAX_DATAFLOW_STEPS]; /* the low bits of each visited instruction's address */
};

/* Returns a non-zero ID for the memory operand of `instruction` if it is a stack slot, or else
   0. */
LOCAL int get_operand_stack_slot(const struct dataflow *dataflow,
                                 const struct x86_instruction *instruction)
{
    if (instruction->base != X86_SP &&
        !(instruction->base == X86_BP && dataflow->has_frame_pointer))
        return 0;
    return (int)(instruction->displacement % MAX_ANALYSED_FRAME_SIZE) * 8 + instruction->base;
}

/* Returns whether the memory operand dereferences a pointer of the program, as opposed to a stack
   slot, a global or the shadow map. */
LOCAL int is_pointer_dereference(const struct dataflow *dataflow,
                                 const struct x86_instruction *instruction)
{
    return instruction->base != X86_NONE && !get_operand_stack_slot(dataflow, instruction) &&
           instruction->displacement != PORT_SHADOW_OFFSET;
}

LOCAL int *find_tracked_slot(struct dataflow_path *path, int slot)
{
    int *entry;

    for (entry = path->stack_slots; entry < path->stack_slots + MAX_TRACKED_SLOTS; entry++)
        if (*entry == slot)
            return entry;
    return NULL;
}

LOCAL int has_tracked_slots(const struct dataflow_path *path)
{
    static const int unused_slots[MAX_TRACKED_SLOTS] = {0};

    return memcmp(path->stack_slots, unused_slots, sizeof unused_slots) != 0;
}

/* Returns whether the value is the base or the index of the memory operand. */
LOCAL int is_value_in_address(const struct dataflow_path *path,
                              const struct x86_instruction *instruction)
{
    return (path->registers &
            (REGISTER_BIT(instruction->base) | REGISTER_BIT(instruction->index))) != 0;
}

LOCAL void record_load_use(struct dataflow *dataflow, enum load_use use)
{
    dataflow->use = MAX_OF(dataflow->use, use);
}

/* Returns whether `operand`, which `instruction` reads, holds the value. The first memory operand
   that can be the analysed load is taken to be that load. */
LOCAL int analyse_operand_read(struct dataflow *dataflow, struct dataflow_path *path,
                               const struct x86_instruction *instruction, int operand)
{
    if (operand != X86_MEMORY)
        return (path->registers & REGISTER_BIT(operand)) != 0;
    if (get_operand_stack_slot(dataflow, instruction))
        return find_tracked_slot(path, get_operand_stack_slot(dataflow, instruction)) != NULL;
    if (path->is_loaded || !is_pointer_dereference(dataflow, instruction))
        return 0;
    /* A test or a mask may touch only the byte that it needs. */
    path->is_loaded = instruction->size == dataflow->size || instruction->size == X86_ANY_SIZE ||
                      instruction->operation == X86_TEST || instruction->operation == X86_MASK ||
                      dataflow->size > sizeof(void *);
    if (path->is_loaded)
        dataflow->load = *instruction;
    return path->is_loaded;
}

/* Classifies a `store` of the value. A sum is a bit-field update only if it is stored to the
   address of the load. */
LOCAL enum load_use classify_store(const struct dataflow *dataflow,
                                   const struct dataflow_path *path,
                                   const struct x86_instruction *store)
{
    if (path->is_merged && (path->is_base_clobbered || store->base != dataflow->load.base ||
                            store->index != dataflow->load.index ||
                            store->displacement != dataflow->load.displacement))
        return USE_COMPUTATION;
    return path->is_masked ? USE_BITFIELD_UPDATE : USE_COPY;
}

LOCAL void analyse_memory_write(struct dataflow *dataflow, struct dataflow_path *path,
                                const struct x86_instruction *instruction, int holds_value)
{
    int slot = get_operand_stack_slot(dataflow, instruction);

    if (slot) {
        int *entry = find_tracked_slot(path, slot);

        if (!entry)
            entry = find_tracked_slot(path, 0);
        if (entry)
            *entry = holds_value ? slot : 0;
    } else if (holds_value && is_pointer_dereference(dataflow, instruction)) {
        path->is_stored = 1;
        dataflow->is_stored = 1;
        record_load_use(dataflow, classify_store(dataflow, path, instruction));
    } else if (holds_value) {
        record_load_use(dataflow, USE_UNKNOWN);
    }
}

/* Records whether the destination of `instruction` now holds the value. */
LOCAL void analyse_operand_write(struct dataflow *dataflow, struct dataflow_path *path,
                                 const struct x86_instruction *instruction, int holds_value)
{
    if (path->is_loaded &&
        REGISTER_BIT(instruction->destination) &
            (REGISTER_BIT(dataflow->load.base) | REGISTER_BIT(dataflow->load.index)))
        path->is_base_clobbered = 1;
    if (instruction->destination == X86_MEMORY)
        analyse_memory_write(dataflow, path, instruction, holds_value);
    else if (holds_value)
        path->registers |= REGISTER_BIT(instruction->destination);
    else
        path->registers &= ~REGISTER_BIT(instruction->destination);
}

/* Analyses an instruction that moves or computes data. */
LOCAL void analyse_data_instruction(struct dataflow *dataflow, struct dataflow_path *path,
                                    const struct x86_instruction *instruction)
{
    enum x86_operation operation = instruction->operation;
    int holds_value = operation != X86_LEA &&
                      analyse_operand_read(dataflow, path, instruction, instruction->source);

    if (operation != X86_MOVE && operation != X86_LEA)
        holds_value |= analyse_operand_read(dataflow, path, instruction, instruction->destination);
    if (holds_value && instruction->size < dataflow->size)
        path->is_narrowed = 1;
    if (holds_value && operation == X86_MASK)
        path->is_masked = 1;
    if (holds_value && operation == X86_COMPARE && !path->is_masked && !path->is_narrowed)
        record_load_use(dataflow, USE_COMPARISON);
    if (holds_value && operation >= X86_COMPUTE)
        record_load_use(dataflow, operation == X86_PUSH ? USE_UNKNOWN : USE_COMPUTATION);
    if (operation >= X86_MASK && operation != X86_LEA && operation != X86_PUSH)
        path->is_in_flags = holds_value != 0;
    if (operation < X86_COMPARE)
        analyse_operand_write(dataflow, path, instruction, holds_value);
}

/* The callee may be an access hook, so the value counts as an argument only if it has not been
   stored and does not survive the call. */
LOCAL void analyse_call_instruction(struct dataflow *dataflow, struct dataflow_path *path)
{
    u32 argument_registers = path->registers & ARGUMENT_REGISTERS;

    path->registers &= CALLEE_SAVED_REGISTERS;
    path->is_in_flags = 0;
    if (argument_registers && !path->is_stored && !path->registers && !has_tracked_slots(path))
        record_load_use(dataflow, USE_UNKNOWN);
}

/* Analyses a control transfer. Sets `path->pc` to NULL if the path ends. */
LOCAL void analyse_control_instruction(struct dataflow *dataflow, struct dataflow_path *path,
                                       const struct x86_instruction *instruction)
{
    if (analyse_operand_read(dataflow, path, instruction, instruction->source))
        record_load_use(dataflow, USE_COMPUTATION);
    if (instruction->operation == X86_CALL) {
        analyse_call_instruction(dataflow, path);
    } else if (instruction->operation != X86_BRANCH) {
        path->pc = instruction->target;
        if (!path->pc && !path->is_stored && path->registers & RESULT_REGISTERS)
            record_load_use(dataflow, USE_UNKNOWN);
    } else if (dataflow->pending_count < MAX_PENDING_PATHS) {
        dataflow->pending_paths[dataflow->pending_count] = *path;
        dataflow->pending_paths[dataflow->pending_count++].pc = instruction->target;
    }
}

/* After clearing a bit-field's old bits, the compiler may insert the new bits with `add` or `lea`.
   Rewrites such an `instruction` as the equivalent mask or move. */
LOCAL void rewrite_bitfield_merge(struct dataflow_path *path, struct x86_instruction *instruction)
{
    if (instruction->operation == X86_ADD &&
        path->registers &
            (REGISTER_BIT(instruction->destination) | REGISTER_BIT(instruction->source))) {
        instruction->operation = X86_MASK;
        path->is_merged = 1;
    } else if (instruction->operation == X86_LEA && is_value_in_address(path, instruction)) {
        instruction->operation = X86_MOVE;
        instruction->source = path->registers & REGISTER_BIT(instruction->base)
                                  ? instruction->base
                                  : instruction->index;
        instruction->base = instruction->index = X86_NONE;
        path->is_merged = 1;
    }
}

LOCAL void analyse_next_instruction(struct dataflow *dataflow, struct dataflow_path *path)
{
    struct x86_instruction instruction;

    x86_decode(path->pc, &instruction);
    path->pc = instruction.operation == X86_UNKNOWN ? NULL : instruction.next;
    if (instruction.operation <= X86_NOP)
        return;
    if (path->is_masked)
        rewrite_bitfield_merge(path, &instruction);
    if (is_value_in_address(path, &instruction) || (instruction.reads_flags && path->is_in_flags))
        record_load_use(dataflow, USE_COMPUTATION);
    if (instruction.operation >= X86_BRANCH)
        analyse_control_instruction(dataflow, path, &instruction);
    else
        analyse_data_instruction(dataflow, path, &instruction);
}

/* Marks `path->pc` as visited. Returns 0 if the path has ended, has lost the value, has reached a
   visited instruction or has exceeded MAX_DATAFLOW_STEPS. */
LOCAL int visit_next_instruction(struct dataflow *dataflow, const struct dataflow_path *path)
{
    u16 address_bits = (u16)(uptr)path->pc;
    size_t i;

    if (!path->pc || dataflow->visited_count == MAX_DATAFLOW_STEPS)
        return 0;
    if (path->is_loaded && !path->registers && !path->is_in_flags && !has_tracked_slots(path))
        return 0;
    for (i = 0; i < dataflow->visited_count; i++)
        if (dataflow->visited[i] == address_bits)
            return 0;
    dataflow->visited[dataflow->visited_count++] = address_bits;
    return 1;
}

INTERNAL DBG_NOINLINE enum load_use x86_analyse_load_use(const struct port_frame *frame,
                                                         size_t size)
{
    struct dataflow dataflow;

    memset(&dataflow, 0, sizeof dataflow);
    dataflow.size = size;
    dataflow.has_frame_pointer = frame->fp - frame->sp < (uptr)MAX_ANALYSED_FRAME_SIZE;
    dataflow.pending_paths[dataflow.pending_count++].pc = (const u8 *)frame->pc;
    while (dataflow.pending_count > 0 && dataflow.use < USE_COMPUTATION) {
        struct dataflow_path path = dataflow.pending_paths[--dataflow.pending_count];

        while (dataflow.use < USE_COMPUTATION && visit_next_instruction(&dataflow, &path))
            analyse_next_instruction(&dataflow, &path);
    }
    if (!dataflow.is_stored)
        record_load_use(&dataflow, USE_UNKNOWN);
    return dataflow.use;
}

LOCAL uptr get_general_register(const uptr *registers, int operand)
{
    return operand < X86_VECTOR ? registers[operand] : 0;
}

INTERNAL const void *x86_find_address_operands(const u8 *pc, const uptr *registers,
                                               uptr pointers[2])
{
    struct x86_instruction instruction;

    x86_decode(pc, &instruction);
    if (!instruction.next) {
        /* The decoder does not know the string instructions, which use these registers. */
        instruction.base = X86_SI;
        instruction.index = X86_DI;
    } else if (instruction.operation >= X86_JUMP && instruction.source != X86_MEMORY) {
        instruction.base = instruction.source;
    }
    pointers[0] = get_general_register(registers, instruction.base);
    pointers[1] = get_general_register(registers, instruction.index);
    if (instruction.operation < X86_JUMP || instruction.source != X86_MEMORY)
        return NULL;
    return (const void *)(pointers[0] + pointers[1] * sizeof(uptr) +
                          (uptr)instruction.displacement);
}
