/* shadow.c and quarantine.c are next to dbgmalloc.c, so a `*.c` glob also compiles them separately.
   They then contain only the declaration below, since ISO C forbids an empty translation unit. */
#ifndef DBGMALLOC_UNIT_H
#define DBGMALLOC_UNIT_H

#if defined DBGMALLOC_STANDALONE_PARSE && !defined DBGMALLOC_IN_UNIT
#define DBGMALLOC_IN_UNIT 1
#endif

typedef int dbgmalloc_unit_is_not_empty;

#endif
