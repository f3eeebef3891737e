/*
 * The address tree is a treap: a binary search tree by address that is also a heap by priority. A
 * node's priority is a hash of the node's own address, so balancing needs no memory. Links are
 * accessed atomically, for readers that take no lock and validate their result afterwards.
 */
#include "base.h"

/* The multiplier is the range of a priority over the golden ratio. A 68000 multiplies only 16 bits
   at once. */
#ifdef DBGMALLOC_AMIGA
typedef u16 node_priority;
#define PRIORITY_MULTIPLIER 40503U
#define PRIORITY_SEED(address) ((address) >> 2 ^ (address) >> 18)
#else
typedef u32 node_priority;
#define PRIORITY_MULTIPLIER 2654435769U
#define PRIORITY_SEED(address) (address)
#endif

/* Two rounds are needed to scatter evenly spaced nodes. */
DBG_INLINE node_priority get_node_priority(const struct address_node *node)
{
    node_priority hash =
        (node_priority)((node_priority)PRIORITY_SEED((uptr)node) * PRIORITY_MULTIPLIER);

    hash ^= (node_priority)(hash >> (sizeof hash * CHAR_BIT / 2 - 1));
    return (node_priority)(hash * PRIORITY_MULTIPLIER);
}

/* Returns the link of `parent` to the subtree in which `node` belongs. */
DBG_INLINE struct address_node **get_child_link(struct address_node *parent,
                                                const struct address_node *node)
{
    return (uptr)node->start < (uptr)parent->start ? &parent->below : &parent->above;
}

/* Splits `subtree` into the two children of `node`. */
LOCAL void split_subtree(struct address_node *subtree, struct address_node *node)
{
    struct address_node **below = &node->below;
    struct address_node **above = &node->above;

    while (subtree) {
        if ((uptr)subtree->start < (uptr)node->start) {
            ATOMIC_STORE_RELEASE(*below, subtree);
            below = &subtree->above;
            subtree = *below;
        } else {
            ATOMIC_STORE_RELEASE(*above, subtree);
            above = &subtree->below;
            subtree = *above;
        }
    }
    ATOMIC_STORE_RELEASE(*below, subtree);
    ATOMIC_STORE_RELEASE(*above, subtree);
}

INTERNAL void address_tree_insert(struct address_node **root, struct address_node *node)
{
    node_priority priority = get_node_priority(node);

    while (*root && get_node_priority(*root) > priority)
        root = get_child_link(*root, node);
    split_subtree(*root, node);
    ATOMIC_STORE_RELEASE(*root, node);
}

INTERNAL void address_tree_remove(struct address_node **root, const struct address_node *node)
{
    struct address_node *below = node->below;
    struct address_node *above = node->above;

    while (*root != node)
        root = get_child_link(*root, node);
    while (below && above) {
        if (get_node_priority(below) > get_node_priority(above)) {
            ATOMIC_STORE_RELEASE(*root, below);
            root = &below->above;
            below = *root;
        } else {
            ATOMIC_STORE_RELEASE(*root, above);
            root = &above->below;
            above = *root;
        }
    }
    ATOMIC_STORE_RELEASE(*root, below ? below : above);
}

INTERNAL struct address_node *address_tree_find_floor(struct address_node *const *root,
                                                      const void *address)
{
    struct address_node *node = ATOMIC_LOAD_ACQUIRE(*root);
    struct address_node *best = NULL;

    while (node) {
        if ((uptr)ATOMIC_LOAD_ACQUIRE(node->start) > (uptr)address) {
            node = ATOMIC_LOAD_ACQUIRE(node->below);
        } else {
            best = node;
            node = ATOMIC_LOAD_ACQUIRE(node->above);
        }
    }
    return best;
}

INTERNAL struct address_node *address_tree_find_ceiling(struct address_node *const *root,
                                                        const void *address)
{
    struct address_node *node = ATOMIC_LOAD_ACQUIRE(*root);
    struct address_node *best = NULL;

    while (node) {
        if ((uptr)ATOMIC_LOAD_ACQUIRE(node->start) < (uptr)address) {
            node = ATOMIC_LOAD_ACQUIRE(node->above);
        } else {
            best = node;
            node = ATOMIC_LOAD_ACQUIRE(node->below);
        }
    }
    return best;
}
