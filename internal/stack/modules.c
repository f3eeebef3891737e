/* Caches a description of each module that a stack trace has passed through. */
#include "depot.h"

#include "../base/base.h"

/* An arbitrary value that is unlikely in the padding of a module. */
#define FIRST_MODULE_TAG 0xdb6a110cU

static struct module *module_list;

INTERNAL const char *get_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

INTERNAL struct module *module_get_list(void)
{
    return ATOMIC_LOAD_ACQUIRE(module_list);
}

LOCAL int is_address_in_module(const struct module *module, uptr address)
{
    return address >= module->loaded.start && address < module->loaded.end;
}

/* Returns whether `module` contains `address`, and is known to be still loaded. */
LOCAL int is_module_loaded_at(const struct module *module, uptr address)
{
    return is_address_in_module(module, address) &&
           (module->loaded.is_permanent ||
            port_has_module_tag(&module->loaded, address, module->tag));
}

/* Returns the stored module that equals `candidate`, or NULL if out of memory. An unchanged file
   that is reloaded at its old address is the same module. Requires LOCK_STACK_DEPOT. */
LOCAL struct module *intern_module(const struct module *candidate)
{
    struct module *module = module_list;

    while (module &&
           (module->loaded.start != candidate->loaded.start ||
            module->loaded.end != candidate->loaded.end || module->path != candidate->path ||
            module->file_version != candidate->file_version))
        module = module->next;
    if (!module && candidate->path && (module = metadata_allocate(sizeof *module)) != NULL) {
        *module = *candidate;
        module->instance_hash = module->loaded.is_permanent ? 0 : HASH_COMBINE(0, (uptr)module);
        module->tag = module_list ? module_list->tag + 1 : FIRST_MODULE_TAG;
        module->next = module_list;
        ATOMIC_STORE_RELEASE(module_list, module);
    }
    if (module)
        port_set_module_tag(&candidate->loaded, module->tag);
    return module;
}

struct module_query {
    uptr address;
    struct module *module; /* stays NULL on failure */
};

#if PORT_LINK_REGISTER

#define SIGNAL_TRAMPOLINE_SIZE 8

/* Describes a signal trampoline that starts just after `address` as a module of its own. An emulator
   maps the trampoline outside any module, and a static program's loader does not list the vDSO. */
LOCAL int find_trampoline_module(uptr address, struct port_module *module, char *path)
{
    memset(module, 0, sizeof *module);
    module->start = module->code_start = address;
    module->end = module->code_end = address + 1 + SIGNAL_TRAMPOLINE_SIZE;
    module->is_permanent = module->is_system = 1;
    path[0] = '\0';
    return port_is_readable(address + 1) && port_is_readable(module->end - 1) &&
           is_signal_trampoline(module, address + 1);
}

#else
#define find_trampoline_module(address, module, path) 0
#endif

/* Queries the dynamic loader for the module of the module_query `argument`. */
LOCAL void load_module_info(void *argument)
{
    struct module_query *query = argument;
    char path[PORT_PATH_SIZE];
    struct module candidate;

    memset(&candidate, 0, sizeof candidate);
    if (!port_find_module(query->address, &candidate.loaded, path) &&
        !find_trampoline_module(query->address, &candidate.loaded, path))
        return;
    candidate.file_version = port_get_file_version(path);
    LOCK(LOCK_STACK_DEPOT);
    candidate.path = intern_string(path);
    query->module = intern_module(&candidate);
    UNLOCK(LOCK_STACK_DEPOT);
}

INTERNAL struct module *module_lookup(uptr address, struct module_hint *hint)
{
    struct module *module = hint->last_module;
    struct module_query query;

    if (module && is_address_in_module(module, address))
        return module;
    module = module_get_list();
    while (module && !is_module_loaded_at(module, address))
        module = module->next;
    query.address = address;
    query.module = module;
    if (!module)
        call_on_private_stack(load_module_info, &query);
    return hint->last_module = query.module;
}
