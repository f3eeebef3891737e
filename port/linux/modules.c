/* Describes the loaded ELF modules and their files. */
#include "../modules.h"

#include "../unwind.h"
#include "loader.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Sets the addresses in `module` from the program headers of `image`, and clears its flags. */
LOCAL void read_program_headers(const struct loaded_image *image, struct port_module *module)
{
    size_t i;

    memset(module, 0, sizeof *module);
    module->load_bias = image->load_bias;
    module->start = module->code_start = DBG_SIZE_MAX;
    for (i = 0; i < image->segment_count; i++) {
        const ElfW(Phdr) *segment = &image->segments[i];
        uptr start = module->load_bias + segment->p_vaddr;

        if (segment->p_type == PT_GNU_EH_FRAME)
            module->eh_frame_hdr = start;
        if (segment->p_type != PT_LOAD)
            continue;
        module->start = MIN_OF(module->start, start);
        module->end = start + segment->p_memsz;
        if (segment->p_flags & PF_X) {
            module->code_start = MIN_OF(module->code_start, start);
            module->code_end = module->end;
        }
    }
}

LOCAL int is_in_module(const struct port_module *module, uptr address)
{
    return address >= module->start && address < module->end;
}

LOCAL int is_libc_path(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;

    return !strncmp(name, "libc.so", 7) || !strncmp(name, "libpthread.so", 13);
}

INTERNAL void port_get_working_directory(char *path)
{
    int saved_errno = errno;

    if (!getcwd(path, PORT_PATH_SIZE))
        path[0] = '\0';
    errno = saved_errno;
}

/* Stores in `path` the absolute path for the loader's `name`, which is NULL for the executable. */
LOCAL void store_module_path(const char *name, char *path)
{
    size_t length = 0;

    memset(path, 0, PORT_PATH_SIZE);
    if (!name && readlink("/proc/self/exe", path, PORT_PATH_SIZE - 1) > 0)
        return;
    if (!name)
        name = (const char *)getauxval(AT_EXECFN);
    if (!name)
        return;
    if (name[0] != '/' && strchr(name, '/')) {
        port_get_working_directory(path);
        length = strlen(path);
        if (length + 1 < PORT_PATH_SIZE)
            path[length++] = '/';
        name += strncmp(name, "./", 2) ? 0 : 2;
    }
    memcpy(path + length, name, MIN_OF(strlen(name), PORT_PATH_SIZE - 1 - length));
}

/* Stores the image that contains `address` and its addresses. Returns 0 if there is none. */
LOCAL int find_loaded_image(uptr address, struct loaded_image *image, struct port_module *module)
{
    loader_get_executable(image);
    read_program_headers(image, module);
    if (!is_in_module(module, address) && loader_find_library(address, image))
        read_program_headers(image, module);
    return is_in_module(module, address);
}

/* Returns whether all `size` bytes at `offset` were read. */
LOCAL int read_file_range(int fd, void *buffer, size_t size, uptr offset)
{
    return pread(fd, buffer, size, (off_t)offset) == (ssize_t)size;
}

/* Stores the header of the section `expected_name`, of at most 15 characters, in `section`. Returns
   0 if there is none. */
LOCAL int find_elf_section(int fd, const char *expected_name, ElfW(Shdr) * section)
{
    size_t name_size = strlen(expected_name) + 1;
    char name[16];
    ElfW(Ehdr) header;
    ElfW(Shdr) string_table;
    size_t i;

    if (!read_file_range(fd, &header, sizeof header, 0) ||
        !read_file_range(fd, &string_table, sizeof string_table,
                         header.e_shoff + header.e_shstrndx * sizeof string_table))
        return 0;
    for (i = 0; i < header.e_shnum; i++)
        if (read_file_range(fd, section, sizeof *section, header.e_shoff + i * sizeof *section) &&
            read_file_range(fd, name, name_size, string_table.sh_offset + section->sh_name) &&
            !memcmp(name, expected_name, name_size))
            return 1;
    return 0;
}

/* SHF_COMPRESSED, which older headers lack. */
#define SECTION_IS_COMPRESSED 0x800U

INTERNAL void port_map_section(const char *path, const char *name, struct port_section *section)
{
    struct saved_thread_state saved_state;
    struct stat status;
    ElfW(Shdr) header;
    int fd;

    save_thread_state(&saved_state);
    section->start = (const u8 *)"";
    section->size = 0;
    fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd >= 0 && find_elf_section(fd, name, &header) && header.sh_size &&
        !(header.sh_flags & SECTION_IS_COMPRESSED) && fstat(fd, &status) == 0 &&
        header.sh_offset + header.sh_size <= (size_t)status.st_size) {
        size_t padding = header.sh_offset % port_get_page_size();
        u8 *mapping = mmap(NULL, padding + header.sh_size, PROT_READ, MAP_PRIVATE, fd,
                           (off_t)(header.sh_offset - padding));

        if (mapping != MAP_FAILED) {
            section->start = mapping + padding;
            section->size = header.sh_size;
        }
    }
    close(fd);
    restore_thread_state(&saved_state);
}

INTERNAL void port_unmap_section(const struct port_section *section)
{
    uptr mapping = ROUND_DOWN((uptr)section->start, port_get_page_size());

    if (section->size)
        munmap((void *)mapping, (uptr)section->start + section->size - mapping);
}

#if PORT_CFI

/* Sets the bounds of .eh_frame from the section headers in the file `path`. This is needed because
   gcc -static and musl-gcc link no .eh_frame_hdr. */
LOCAL void load_eh_frame_bounds(struct port_module *module, const char *path)
{
    ElfW(Shdr) section;
    int fd = open(path, O_RDONLY | O_CLOEXEC);

    if (find_elf_section(fd, ".eh_frame", &section) &&
        is_in_module(module, module->load_bias + section.sh_addr) &&
        is_in_module(module, module->load_bias + section.sh_addr + section.sh_size - 1)) {
        module->eh_frame_start = module->load_bias + section.sh_addr;
        module->eh_frame_end = module->eh_frame_start + section.sh_size;
    }
    close(fd);
}

#endif

INTERNAL int port_find_module(uptr address, struct port_module *module, char *path)
{
    struct loaded_image image;
    struct saved_thread_state saved_state;
    uptr page_end;

    if (!find_loaded_image(address, &image, module))
        return 0;
    module->is_system = loader_is_own_image(&image) || is_libc_path(image.name);
    module->is_permanent = !image.name[0] || is_in_module(module, (uptr)find_loaded_image) ||
                           loader_is_permanent_library(&image);
    page_end = ROUND_UP(module->end, PORT_MIN_PAGE_SIZE);
    if (!module->is_permanent && page_end - module->end >= sizeof *module->tag)
        module->tag = (u32 *)page_end - 1;
    save_thread_state(&saved_state);
    store_module_path(image.name[0] ? image.name : loader_get_program_argument(), path);
#if PORT_CFI
    if (!module->eh_frame_hdr)
        load_eh_frame_bounds(module, path);
#endif
    restore_thread_state(&saved_state);
    return 1;
}

INTERNAL uptr port_get_static_end(uptr address)
{
    struct loaded_image image;
    struct port_module module;
    uptr end = 0;
    size_t i;

    if (!find_loaded_image(address, &image, &module))
        loader_get_executable(&image);
    for (i = 0; i < image.segment_count; i++) {
        const ElfW(Phdr) *segment = &image.segments[i];
        uptr start = image.load_bias + segment->p_vaddr;

        if (segment->p_type == PT_LOAD && start <= address)
            end = start + segment->p_memsz;
    }
    return end;
}

INTERNAL size_t port_get_file_version(const char *path)
{
    int saved_errno = errno;
    struct stat status;
    size_t version = 0;

    if (stat(path, &status) == 0)
        version = (size_t)status.st_ino ^ (size_t)status.st_size << 8 ^
                  ((size_t)status.st_mtim.tv_sec * 1000000000 + (size_t)status.st_mtim.tv_nsec);
    errno = saved_errno;
    return version;
}

/* An upper bound on the code size of _start. */
#define MAX_ENTRY_CODE_SIZE 64

INTERNAL int port_is_entry_point(uptr pc)
{
    return pc - getauxval(AT_ENTRY) - 1 < MAX_ENTRY_CODE_SIZE;
}

#if COMPILER_GNU
/* The linker defines the bounds of OWN_SECTION, which contains every function of the library. */
extern const char __start_dbgmalloc_text[] ATTRIBUTE((__weak__, __visibility__("hidden")));
extern const char __stop_dbgmalloc_text[] ATTRIBUTE((__weak__, __visibility__("hidden")));
#define OWN_CODE_START ((uptr)__start_dbgmalloc_text)
#define OWN_CODE_END ((uptr)__stop_dbgmalloc_text)
#else
#define OWN_CODE_START ((uptr)0)
#define OWN_CODE_END ((uptr)0)
#endif

INTERNAL int port_is_own_code(uptr address)
{
    return address - OWN_CODE_START < OWN_CODE_END - OWN_CODE_START;
}
