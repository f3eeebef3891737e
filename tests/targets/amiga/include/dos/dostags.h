/* Tag lists, and the tags of a new process. */
#ifndef DOS_DOSTAGS_H
#define DOS_DOSTAGS_H

#include <exec/types.h>

struct TagItem {
    ULONG ti_Tag;
    ULONG ti_Data;
};

#define TAG_DONE 0UL
#define TAG_MORE 2UL
#define TAG_SKIP 3UL
#define NP_Entry 0x800003ebUL
#define NP_CurrentDir 0x800003f2UL
#define NP_HomeDir 0x800003f8UL

#endif
