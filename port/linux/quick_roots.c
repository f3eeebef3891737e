/* Locates the roots that need no list of mappings: static data and the main thread's stack. */
#include "scan.h"

#include "loader.h"

#include <sys/auxv.h>

/* No other mapping is this close to the top of the main thread's stack. */
#define MAX_QUICK_STACK_DEPTH ((uptr)4 << 20)

struct static_data_reader {
    struct port_scan *scan;
    const struct read_request *request;
};

/* A callback of dl_iterate_phdr(), whose `context` is a static_data_reader. */
LOCAL int read_module_data(struct dl_phdr_info *info, size_t size, void *context)
{
    const struct static_data_reader *reader = context;
    size_t i;

    (void)size;
    for (i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        uptr start = 0;

        if (segment->p_type == PT_LOAD && segment->p_flags & PF_W)
            start = info->dlpi_addr + segment->p_vaddr;
        else if (segment->p_type == PT_TLS)
            start = (uptr)info->dlpi_tls_data;
        if (start)
            safe_read_range(reader->scan, reader->request, start, start + segment->p_memsz);
    }
    return 0;
}

/* Another thread or interrupted code may hold the loader's lock. Then only the executable is read. */
INTERNAL void read_static_data(struct port_scan *scan, const struct read_request *request)
{
    struct static_data_reader reader;
    struct dl_phdr_info executable;
    struct loaded_image image;

    reader.scan = scan;
    reader.request = request;
    if (scan->is_single_threaded && !scan->is_asynchronous) {
        dl_iterate_phdr(read_module_data, &reader);
        return;
    }
    loader_get_executable(&image);
    memset(&executable, 0, sizeof executable);
    executable.dlpi_addr = image.load_bias;
    executable.dlpi_phdr = image.segments;
    executable.dlpi_phnum = (ElfW(Half))image.segment_count;
    read_module_data(&executable, sizeof executable, &reader);
}

INTERNAL void port_scan_quick_roots(struct port_scan *scan,
                                    const struct port_thread_roots *caller_roots)
{
    uptr stack_top = getauxval(AT_EXECFN);
    struct read_request request;

    request.visit_words = scan->callbacks->visit_words;
    request.context = scan->context;
    request.skips_runtime_memory = 1;
    request.visit_words(scan->context, 0, caller_roots->registers, PORT_THREAD_REGISTERS);
    if (stack_top - caller_roots->sp < MAX_QUICK_STACK_DEPTH)
        safe_read_range(scan, &request, caller_roots->sp, stack_top);
    read_static_data(scan, &request);
}
