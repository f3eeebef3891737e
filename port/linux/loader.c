/*
 * Finds the program headers of a loaded module without the dynamic loader's lock. dl_iterate_phdr()
 * takes that lock, which a forked child may inherit in the locked state, and whose holder may be
 * waiting for the library.
 */
#include "loader.h"

#include "../unwind.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/auxv.h>

#ifdef __GLIBC__
#define LOADER_CAN_UNLOAD 1
#define get_loader_state() (&_r_debug)
#else
/* musl never unloads a module. A static program does not have this variable. */
extern struct r_debug *_dl_debug_addr ATTRIBUTE((__weak__));
#define LOADER_CAN_UNLOAD 0
#define get_loader_state() (&_dl_debug_addr ? _dl_debug_addr : NULL)
#endif

/* Without PT_PHDR, the program headers are in the first page of the first segment. */
INTERNAL void loader_get_executable(struct loaded_image *image)
{
    size_t i;

    memset(image, 0, sizeof *image);
    image->segments = (const ElfW(Phdr) *)getauxval(AT_PHDR);
    image->segment_count = getauxval(AT_PHNUM);
    image->name = "";
    for (i = 0; i < image->segment_count; i++) {
        const ElfW(Phdr) *segment = &image->segments[i];

        if (segment->p_type == PT_PHDR) {
            image->load_bias = (uptr)image->segments - segment->p_vaddr;
            return;
        }
        if (segment->p_type == PT_LOAD && segment->p_offset < PORT_MIN_PAGE_SIZE)
            image->load_bias = ROUND_DOWN((uptr)image->segments, PORT_MIN_PAGE_SIZE) -
                               (segment->p_vaddr - segment->p_offset);
    }
}

/* The kernel sets AT_BASE to 0 if it has run the loader as the executable. */
INTERNAL const char *loader_get_program_argument(void)
{
#ifdef __GLIBC__
    if (!getauxval(AT_BASE) && _r_debug.r_ldbase)
        return program_invocation_name;
#endif
    return NULL;
}

/* Describes the library `map`, whose ELF header is expected at `start`. Returns 0 if it is not
   there. */
LOCAL int read_library_header(const struct link_map *map, uptr start, struct loaded_image *image)
{
    const ElfW(Ehdr) *header = (const ElfW(Ehdr) *)start;

    if (start % PORT_MIN_PAGE_SIZE || !port_is_readable(start) ||
        memcmp(header->e_ident, ELFMAG, SELFMAG) != 0)
        return 0;
    image->segments = (const ElfW(Phdr) *)(start + header->e_phoff);
    image->segment_count = header->e_phnum;
    image->load_bias = map->l_addr;
    image->name = map->l_name;
    return (uptr)(image->segments + image->segment_count) - start <= PORT_MIN_PAGE_SIZE ||
           port_is_readable((uptr)image->segments);
}

#ifdef DLFO_EH_SEGMENT_TYPE /* glibc 2.35 and later have the lock-free _dl_find_object() */

INTERNAL int loader_find_library(uptr address, struct loaded_image *image)
{
    struct dl_find_object object;

    return _dl_find_object((void *)address, &object) == 0 &&
           (read_library_header(object.dlfo_link_map, (uptr)object.dlfo_map_start, image) ||
            read_library_header(object.dlfo_link_map, object.dlfo_link_map->l_addr, image));
}

/* The tag is readable if the library at `address` ends in the tag's page. */
INTERNAL DBG_HOT int port_has_module_tag(const struct port_module *module, uptr address, u32 tag)
{
    struct dl_find_object object;

    return module->tag && _dl_find_object((void *)address, &object) == 0 &&
           ROUND_UP((uptr)object.dlfo_map_end, PORT_MIN_PAGE_SIZE) == (uptr)(module->tag + 1) &&
           ATOMIC_LOAD_RELAXED(*module->tag) == tag;
}

#else

#define MAX_LIST_RESTARTS 100

/* Walks the list that the loader maintains for debuggers. Another thread may unlink and free an
   entry meanwhile, so the walk validates each link, and restarts at an invalid link. */
INTERNAL int loader_find_library(uptr address, struct loaded_image *image)
{
    const struct r_debug *state = get_loader_state();
    const struct link_map *map = state ? state->r_map : NULL;
    const struct link_map *closest = NULL;
    int restart_count = 0;

    while (map && restart_count < MAX_LIST_RESTARTS) {
        const struct link_map *next = ATOMIC_LOAD_ACQUIRE(map->l_next);

        if (map->l_addr <= address && (!closest || map->l_addr > closest->l_addr))
            closest = map;
        if (LOADER_CAN_UNLOAD && next &&
            (!port_is_readable((uptr)&next->l_prev) || next->l_prev != map)) {
            next = state->r_map;
            closest = NULL;
            restart_count++;
        }
        map = next;
    }
    return closest && read_library_header(closest, closest->l_addr, image);
}

/* The kernel compares the tag, since its page may be unmapped. */
INTERNAL DBG_HOT int port_has_module_tag(const struct port_module *module, uptr address, u32 tag)
{
    int saved_errno = errno;
    int is_equal = syscall(SYS_futex, module->tag, KERNEL_FUTEX_REQUEUE, 0, 0L, &saved_errno,
                           (long)(int)tag) >= 0;

    (void)address;
    errno = saved_errno;
    return is_equal;
}

#endif

/* The futex call adds 0 to the tag, which fails if the program has write-protected the page. */
INTERNAL void port_set_module_tag(const struct port_module *module, u32 tag)
{
    int saved_errno = errno;

    if (module->tag && syscall(SYS_futex, &saved_errno, KERNEL_FUTEX_WAKE_OP, 0, 0L, module->tag,
                               KERNEL_FUTEX_ADD_ZERO) >= 0)
        ATOMIC_STORE_RELEASE(*module->tag, tag);
    errno = saved_errno;
}

INTERNAL int loader_is_own_image(const struct loaded_image *image)
{
    const struct r_debug *state = get_loader_state();

    return state && state->r_ldbase && image->load_bias == state->r_ldbase;
}

/* Each module up to the loader's own entry was loaded at start-up, so those entries never
   change. */
INTERNAL int loader_is_permanent_library(const struct loaded_image *image)
{
    const struct r_debug *state = get_loader_state();
    const struct link_map *map;

    if (!LOADER_CAN_UNLOAD)
        return 1;
    for (map = state->r_ldbase ? state->r_map : NULL; map; map = map->l_next)
        if (map->l_addr == image->load_bias || map->l_addr == state->r_ldbase)
            return map->l_addr == image->load_bias;
    return 0;
}
