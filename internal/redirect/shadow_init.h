/* Runs in each file that is compiled with inline checks, and maps the shadow memory before the
   file's other code. It includes no system header, for the reason given in redirect.h. */
#ifndef DBGMALLOC_SHADOW_INIT_H
#define DBGMALLOC_SHADOW_INIT_H

#ifdef __cplusplus
extern "C"
#endif
    void dbgmalloc_map_shadow(void);

__attribute__((__constructor__(101))) static void dbgmalloc_map_shadow_early(void)
{
    dbgmalloc_map_shadow();
}

#endif
