/* Corrects the file names of addr2line. dwarf/line_table.c describes the fault. */
#include "depot.h"

#include "../base/base.h"

/* Module offsets [start, end), whose innermost source lines are in `file`. */
struct file_range {
    uptr start;
    uptr end;
    const char *file;
    struct file_range *next;
};

/* Joins the parts of the path of `range`, from the last part that is absolute. Returns 0 if the
   result does not fit in PORT_PATH_SIZE bytes. */
LOCAL int join_range_path(const struct dwarf_file_range *range, char *path)
{
    size_t length = 0;
    size_t i;

    for (i = 0; i < COUNT_OF(range->path); i++) {
        size_t size = strlen(range->path[i]) + 1;

        if (range->path[i][0] == '/')
            length = 0;
        else if (length)
            path[length++] = '/';
        if (size > PORT_PATH_SIZE - length)
            return 0;
        memcpy(path + length, range->path[i], size);
        length += size - 1;
    }
    return 1;
}

/* A dwarf_range_visitor that adds `range` to the module `context`. */
LOCAL void store_file_range(const struct dwarf_file_range *range, void *context)
{
    struct module *module = context;
    char path[PORT_PATH_SIZE];
    struct file_range *stored;

    if (!join_range_path(range, path) || !(stored = metadata_allocate(sizeof *stored)))
        return;
    stored->start = range->start;
    stored->end = range->end;
    LOCK(LOCK_STACK_DEPOT);
    stored->file = intern_string(path);
    UNLOCK(LOCK_STACK_DEPOT);
    stored->next = module->file_ranges;
    module->file_ranges = stored;
}

LOCAL struct dwarf_reader get_section_reader(const struct port_section *section)
{
    struct dwarf_reader reader;

    reader.position = section->start;
    reader.end = section->start + section->size;
    return reader;
}

LOCAL void load_file_ranges(struct module *module)
{
    struct port_section lines;
    struct port_section strings;

    port_map_section(module->path, ".debug_line", &lines);
    port_map_section(module->path, ".debug_line_str", &strings);
    dwarf_for_each_initial_range(get_section_reader(&lines), get_section_reader(&strings),
                                 store_file_range, module);
    port_unmap_section(&strings);
    port_unmap_section(&lines);
    module->has_file_ranges = 1;
}

INTERNAL void correct_frame_file(struct frame *frame)
{
    struct module *module = frame->module;
    uptr offset = frame->pc - 1 - module->loaded.load_bias;
    const struct file_range *range;

    if (!frame->lines || !frame->lines->file)
        return;
    if (!module->has_file_ranges)
        load_file_ranges(module);
    for (range = module->file_ranges; range; range = range->next)
        if (offset >= range->start && offset < range->end)
            frame->lines->file = range->file;
}
