/* Interns origins in two open-addressing tables of fixed size, and reports them. */
#include "uninit.h"

#include "../../port/unwind.h"
#include "../allocator/allocator.h"
#include "../base/options.h"
#include "../report/report.h"

#if PORT_UNINIT

#define VARIABLE_TABLE_BITS 15
#define STORE_TABLE_BITS 18
#define MAX_ORIGIN_PROBES 16
#define PC_OF_INCOMPLETE_NODE 1
#define MAX_VARIABLE_NAME_LENGTH 80

DBG_INLINE int is_node_equal(const struct origin_node *node, uptr pc, uptr detail, origin_id root)
{
    return ATOMIC_LOAD_ACQUIRE(node->pc) == pc && node->detail == detail && node->root == root;
}

/* Finds or adds a node, from `index` on. Returns `root` if the table is too full. */
LOCAL DBG_NOINLINE origin_id probe_origin_table(origin_id index, uptr pc, uptr detail,
                                                origin_id root)
{
    origin_id end = index + MAX_ORIGIN_PROBES;

    for (; index < end; index++) {
        struct origin_node *node = &bit_shadow.nodes[index];

        if (!ATOMIC_LOAD_RELAXED(node->pc) &&
            ATOMIC_COMPARE_AND_SWAP(node->pc, 0, PC_OF_INCOMPLETE_NODE)) {
            node->detail = detail;
            node->root = root;
            ATOMIC_STORE_RELEASE(node->pc, pc);
        }
        if (is_node_equal(node, pc, detail, root))
            return index;
    }
    return root;
}

DBG_INLINE origin_id intern_origin(origin_id first_index, unsigned table_bits, uptr pc, uptr detail,
                                   origin_id root)
{
    uptr hash = (pc + (detail << 20) + ((uptr)root << 40)) * 0x9e3779b97f4a7c15UL;
    origin_id index = first_index + (origin_id)(hash >> (64 - table_bits));

    return LIKELY(is_node_equal(&bit_shadow.nodes[index], pc, detail, root))
               ? index
               : probe_origin_table(index, pc, detail, root);
}

DBG_INLINE origin_id origin_of_variable(const char *name, uptr pc)
{
    return intern_origin(FIRST_VARIABLE_ORIGIN, VARIABLE_TABLE_BITS, pc, (uptr)name, 0);
}

INTERNAL DBG_HOT origin_id origin_add_store(origin_id origin, uptr pc)
{
    origin_id root = origin & ORIGIN_INDEX_MASK;
    uptr earlier_pc = 0;

    if (root >= FIRST_STORE_ORIGIN) {
        earlier_pc = bit_shadow.nodes[root].pc;
        root = bit_shadow.nodes[root].root;
    }
    if (pc && pc != earlier_pc)
        origin = intern_origin(FIRST_STORE_ORIGIN, STORE_TABLE_BITS, pc, earlier_pc, root);
    return origin | ORIGIN_IS_STORED;
}

DBG_INLINE struct origin_node *origin_get_root(origin_id origin)
{
    origin &= ORIGIN_INDEX_MASK;
    return &bit_shadow.nodes[origin < FIRST_STORE_ORIGIN ? origin : bit_shadow.nodes[origin].root];
}

/* Copies the source name of a variable from `name`, which the compiler may have decorated as in
   "----name.addr@function". The module that held `name` may have been unloaded. */
LOCAL void copy_variable_name(char *buffer, const char *name)
{
    size_t length = 0;

    if (port_is_readable((uptr)name)) {
        name += strspn(name, "-");
        length = MIN_OF(strcspn(name, ".@"), MAX_VARIABLE_NAME_LENGTH);
        memcpy(buffer, name, length);
    }
    buffer[length] = '\0';
}

INTERNAL void origin_report(const struct call *call, struct finding *finding, origin_id origin)
{
    const struct origin_node *node = &bit_shadow.nodes[origin & ORIGIN_INDEX_MASK];
    const struct origin_node *root = origin_get_root(origin);
    struct thread *thread = options.uninit == UNINIT_OFF ? NULL : runtime_enter();
    struct value_history history = {NULL, {0, 0, 0}};
    char name[MAX_VARIABLE_NAME_LENGTH + 1];
    int saved_errno = port_save_errno();

    if (!thread)
        return;
    if (root->pc) {
        copy_variable_name(name, (const char *)root->detail);
        history.variable = name;
        history.stacks[0] = stack_depot_intern_address(root->pc);
    } else {
        history.stacks[0] = (stack_id)(root - bit_shadow.nodes) & STACK_ID_MASK;
    }
    if (node != root) {
        history.stacks[1] = node->detail ? stack_depot_intern_address(node->detail) : 0;
        history.stacks[2] = stack_depot_intern_address(node->pc);
    }
    runtime_leave(thread);
    finding->history = &history;
    report_call_finding(call, finding);
    finding->history = NULL;
    port_restore_errno(saved_errno);
}

#endif
