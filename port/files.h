/* Optional: access to the files that options name. A port with files defines PORT_FILES as 1 in its
   config.h, and PORT_PATH_LIMIT as the size of its longest path, including the terminator. Each
   function that returns an int returns 0 on failure. */
#ifndef DBGMALLOC_FILES_H
#define DBGMALLOC_FILES_H

#include "port.h"

#ifdef DBGMALLOC_POSIX
#define PORT_FILES 1
#define PORT_PATH_LIMIT 4096
#elif !defined PORT_FILES
#define PORT_FILES 0
#endif

#if PORT_FILES

typedef long port_file;

/* The modes of port_open(). FILE_APPEND and FILE_REPLACE create a file that does not exist. */
enum port_open_mode {
    FILE_READ,
    FILE_APPEND,
    FILE_REPLACE
};

/* Opens `path`, and stores the handle in `*file`. */
INTERNAL int port_open(const char *path, enum port_open_mode mode, port_file *file);
INTERNAL void port_close(port_file file);

/* Reads up to `*length` bytes into `buffer`, and sets `*length` to the count, or 0 at end of file. */
INTERNAL int port_read(port_file file, char *buffer, size_t *length);

/* Writes all `length` bytes of `text`. No report of another process is interleaved with them. */
INTERNAL int port_write_file(port_file file, const char *text, size_t length);

/* Stores in `path`, which has PORT_PATH_LIMIT bytes, a path to `name` that stays valid after the
   working directory changes. */
INTERNAL int port_get_absolute_path(const char *name, char *path);

INTERNAL size_t port_get_process_id(void);

#endif

#endif
