/* Selects the port from the compiler's predefined macros. To override the selection, define
   DBGMALLOC_POSIX, DBGMALLOC_AMIGA or DBGMALLOC_BARE. */
#ifndef DBGMALLOC_TARGET_H
#define DBGMALLOC_TARGET_H

#if defined DBGMALLOC_POSIX || defined DBGMALLOC_AMIGA || defined DBGMALLOC_BARE
#elif defined __AROS__ || defined __MORPHOS__ || defined __amigaos4__
#error "dbgmalloc: the Amiga port is for 68k AmigaOS; use -DDBGMALLOC_BARE with your own hooks"
#elif defined __amigaos__ || defined _AMIGA || (defined __VBCC__ && defined __M68K__)
#define DBGMALLOC_AMIGA 1
#elif defined __unix__ || defined __unix || defined __linux__ || defined __APPLE__
#define DBGMALLOC_POSIX 1
#else
#define DBGMALLOC_BARE 1
#endif

#endif
