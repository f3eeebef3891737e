/* Writes reports, and implements files.h on dos.library. These functions preserve IoErr(). */
#include "../files.h"
#include "../optional.h"
#include "amiga.h"

/* Holds the reports of a process that is in Forbid() or Disable(), which dos.library would break.
   Guarded by LOCK_WORLD. */
static char deferred_output[2048];
DEFINE_DATA size_t amiga_deferred_output_length;

/* Returns 0 if `stream` is 0 or is open on NIL:, which has no handler. */
LOCAL int stream_has_handler(BPTR stream)
{
    return stream && ((const struct FileHandle *)BADDR(stream))->fh_Type;
}

/* Returns the error stream of `process`, or else its output stream, or else 0. */
LOCAL BPTR get_process_stream(const struct Process *process)
{
    if (stream_has_handler(process->pr_CES))
        return process->pr_CES;
    return stream_has_handler(process->pr_COS) ? process->pr_COS : 0;
}

/* Returns the stream for reports, or 0 if there is none. The streams of a child process are NIL: by
   default, so the main process's stream is the fallback. */
LOCAL BPTR get_report_stream(void)
{
    const struct Process *process = amiga_get_current_process();
    BPTR stream;

    if (!process || PORT_IS_IN_INTERRUPT)
        return 0;
    stream = get_process_stream(process);
    process = amiga_get_main_process();
    return stream || !process ? stream : get_process_stream(process);
}

/* Writes to the serial port if `stream` is 0. */
LOCAL void write_to_stream(BPTR stream, const char *text, size_t length)
{
    if (stream)
        port_write_file(stream, text, length);
    else
        for (; length; length--, text++)
            AMIGA_PUT_SERIAL((u8)*text);
}

/* A task in Forbid() may append more output while the caller waits for a write. */
LOCAL int write_deferred_output(const void *stream)
{
    size_t offset = 0;

    while (offset < amiga_deferred_output_length) {
        size_t length = amiga_deferred_output_length - offset;

        write_to_stream(*(const BPTR *)stream, deferred_output + offset, length);
        offset += length;
    }
    amiga_deferred_output_length = 0;
    return 0;
}

/* Leaves the output to a later caller if this one has no stream, unless the program is ending. A
   library is expunged in Forbid(), and then uses the serial port. */
INTERNAL void amiga_flush_deferred_output(void)
{
    BPTR stream;

    if (!amiga_deferred_output_length)
        return;
    stream = amiga_is_exiting() && !amiga_may_wait() ? 0 : get_report_stream();
    if (stream || amiga_is_exiting())
        port_call_on_alternate_stack(write_deferred_output, &stream);
}

INTERNAL void port_write(const char *text, size_t length)
{
    BPTR stream = get_report_stream();

    if (amiga_may_wait()) {
        amiga_flush_deferred_output();
        write_to_stream(stream, text, length);
    } else if (stream && length <= sizeof deferred_output - amiga_deferred_output_length) {
        memcpy(deferred_output + amiga_deferred_output_length, text, length);
        amiga_deferred_output_length += length;
    } else {
        write_to_stream(0, text, length);
    }
}

INTERNAL int port_write_file(port_file file, const char *text, size_t length)
{
    LONG saved_error = IoErr();
    LONG written_count = Write(file, (APTR)(uptr)text, (LONG)length);

    SetIoErr(saved_error);
    return written_count == (LONG)length;
}

LOCAL LONG get_dos_open_mode(enum port_open_mode use)
{
    if (use == FILE_READ)
        return MODE_OLDFILE;
    return use == FILE_APPEND ? MODE_READWRITE : MODE_NEWFILE;
}

INTERNAL int port_open(const char *path, enum port_open_mode use, port_file *file)
{
    LONG saved_error;

    if (!amiga_get_current_process() || !amiga_may_wait())
        return 0;
    saved_error = IoErr();
    *file = Open((CONST_STRPTR)path, get_dos_open_mode(use));
    if (*file && use == FILE_APPEND)
        Seek(*file, 0, OFFSET_END);
    SetIoErr(saved_error);
    return *file != 0;
}

INTERNAL void port_close(port_file file)
{
    LONG saved_error = IoErr();

    Close(file);
    SetIoErr(saved_error);
}

INTERNAL int port_read(port_file file, char *buffer, size_t *length)
{
    LONG saved_error = IoErr();
    LONG read_count = Read(file, buffer, (LONG)*length);

    SetIoErr(saved_error);
    *length = read_count < 0 ? 0 : (size_t)read_count;
    return read_count >= 0;
}

/* AddPart() replaces the directory if `name` includes a device. */
INTERNAL int port_get_absolute_path(const char *name, char *path)
{
    const struct Process *process = amiga_get_current_process();
    LONG saved_error;
    int is_resolved;

    if (!process || !amiga_may_wait())
        return 0;
    saved_error = IoErr();
    is_resolved = NameFromLock(process->pr_CurrentDir, (STRPTR)path, PORT_PATH_LIMIT) &&
                  AddPart((STRPTR)path, (CONST_STRPTR)name, PORT_PATH_LIMIT);
    SetIoErr(saved_error);
    return is_resolved;
}

/* AmigaOS identifies a process by its address. */
INTERNAL size_t port_get_process_id(void)
{
    return (uptr)amiga_get_main_process();
}
