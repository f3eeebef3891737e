/* dos.library's processes and files. */
#ifndef DOS_DOSEXTENS_H
#define DOS_DOSEXTENS_H

#include <exec/execbase.h>

typedef long BPTR;
#define BADDR(pointer) ((APTR)((ULONG)(pointer) << 2))
#define MKBADDR(address) ((LONG)(address) >> 2)

struct Process {
    struct Task pr_Task;
    ULONG unused[9];
    BPTR pr_SegList;
    ULONG unused_2[4];
    LONG pr_Result2;
    BPTR pr_CurrentDir;
    BPTR pr_CIS;
    BPTR pr_COS;
    APTR pr_ConsoleTask;
    APTR pr_FileSystemTask;
    BPTR pr_CLI;
    ULONG unused_3[2];
    APTR pr_WindowPtr;
    BPTR pr_HomeDir;
    ULONG unused_4[8];
    BPTR pr_CES;
};

struct CommandLineInterface {
    ULONG unused[15];
    BPTR cli_Module;
};

struct FileHandle {
    APTR fh_Link;
    APTR fh_Port;
    APTR fh_Type;
};

struct FileLock {
    ULONG unused[5];
};

struct DateStamp {
    LONG ds_Days;
    LONG ds_Minute;
    LONG ds_Tick;
};

#define TICKS_PER_SECOND 50
#define MODE_READWRITE 1004
#define MODE_OLDFILE 1005
#define MODE_NEWFILE 1006
#define ACCESS_READ (-2)
#define DOS_FILEHANDLE 0
#define DOS_FIB 2
#define DOS_CLI 4
#define OFFSET_CURRENT 0
#define OFFSET_END 1
#define RETURN_FAIL 20
#define SIGBREAKF_CTRL_C 0x1000L
#define SIGBREAKF_CTRL_F 0x8000L

#endif
