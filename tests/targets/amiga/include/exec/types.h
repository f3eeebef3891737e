/*
 * The headers in this directory replace the NDK's, which Debian lacks. They declare only what the
 * port and its tests use, with the NDK's names and AmigaOS's layouts.
 */
#ifndef EXEC_TYPES_H
#define EXEC_TYPES_H

typedef void *APTR;
typedef long LONG;
typedef unsigned long ULONG;
typedef short WORD;
typedef unsigned short UWORD;
typedef signed char BYTE;
typedef unsigned char UBYTE;
typedef unsigned char *STRPTR;
typedef const unsigned char *CONST_STRPTR;

struct Node {
    struct Node *ln_Succ;
    struct Node *ln_Pred;
    UBYTE ln_Type;
    BYTE ln_Pri;
    char *ln_Name;
};

struct List {
    struct Node *lh_Head;
    struct Node *lh_Tail;
    struct Node *lh_TailPred;
    UWORD unused;
};

#define NT_TASK 1
#define NT_INTERRUPT 2
#define NT_MEMORY 10
#define NT_PROCESS 13

#endif
