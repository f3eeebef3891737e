/* Modules (the executable and its shared libraries) and their symbols, in ports with
   PORT_STACKS. */
#ifndef DBGMALLOC_PORT_MODULES_H
#define DBGMALLOC_PORT_MODULES_H

#include "frame.h"

/* The size of every `path` buffer below. */
#define PORT_PATH_SIZE 1024

/* linux/modules.c and linux/loader.c. No function takes the dynamic loader's lock. */

struct port_module {
    uptr load_bias; /* the run-time address minus the address in the file */
    uptr start;
    uptr end;
    uptr code_start;
    uptr code_end;
    uptr eh_frame_hdr;   /* the address of .eh_frame_hdr, or 0 */
    uptr eh_frame_start; /* the bounds of .eh_frame if `eh_frame_hdr` is 0; 0 if unknown */
    uptr eh_frame_end;
    u32 *tag; /* see port_set_module_tag(); NULL if the module is permanent or has no padding */
    int is_permanent; /* the module cannot be unloaded */
    int is_system;    /* the module is libc or the dynamic loader */
};

/* Describes the module that contains `address`, and stores its absolute path in `path`. Returns 0
   if no module contains `address`. */
INTERNAL int port_find_module(uptr address, struct port_module *module, char *path);

/* Returns the end of the last segment that starts at or below `address`, or 0. The segments are
   those of the module that contains `address`, or else those of the executable. */
INTERNAL uptr port_get_static_end(uptr address);

/* Stores the non-zero `tag` in the padding after the last segment of the loaded `module`, if that
   padding exists and is writable. The tag disappears when the module is unloaded, whereas a library
   that replaces the module can have the same addresses, name and headers. */
INTERNAL void port_set_module_tag(const struct port_module *module, u32 tag);

/* Returns whether `module` is still loaded and has `tag`. `address` is within the bounds of
   `module`, in code or data that the calling thread is using. */
INTERNAL DBG_HOT int port_has_module_tag(const struct port_module *module, uptr address, u32 tag);

/* Returns a value that changes whenever the file `path` is replaced or modified, or 0 if the file
   does not exist. */
INTERNAL size_t port_get_file_version(const char *path);

struct port_section {
    const u8 *start;
    size_t size;
};

/* Maps the section `name` of the module file `path`. `*section` is empty if the section is missing
   or compressed, or on failure. */
INTERNAL void port_map_section(const char *path, const char *name, struct port_section *section);
INTERNAL void port_unmap_section(const struct port_section *section);

/* Returns whether `address` is in the library's code. Always 0 without PORT_MARKS_OWN_CODE. */
#define PORT_MARKS_OWN_CODE COMPILER_GNU
INTERNAL int port_is_own_code(uptr address);

/* Returns whether `pc` is in the first instructions after the executable's entry point. */
INTERNAL int port_is_entry_point(uptr pc);

/* Stores the working directory in `path`, or "" on failure. */
INTERNAL void port_get_working_directory(char *path);

/* linux/other_copy.c: returns the name of a module that has another copy of the library, or NULL.
   Takes the dynamic loader's lock. */
INTERNAL const char *port_find_other_copy(void);

/* linux/addr2line.c */

struct port_addr2line_client {
    size_t offset_count;
    void *input_context;  /* for get_next_offset(), which may run in a child process */
    void *output_context; /* for parse_line() */
    /* Stores the next module offset to symbolize, or returns 0 after the last. */
    int (*get_next_offset)(void *context, uptr *offset);
    /* Receives one `line` of the output of `addr2line -a -f -i -C`, and may modify the line. */
    void (*parse_line)(void *context, char *line);
};

/* Runs addr2line on `module_path`, whose address identifies the module together with `file_version`.
   Produces no lines if addr2line is not on the PATH or cannot run. The program observes no child,
   SIGCHLD or fork handler. Async-signal-safe, but calls must not overlap. */
INTERNAL void port_run_addr2line(const char *module_path, size_t file_version,
                                 const struct port_addr2line_client *client);

#endif
