/* Makes REQUIRE() branch on its condition. An argument of an uninstrumented function is no use, so
   the harness's form would accept an uninitialised condition. */
#ifndef REQUIRE_H
#define REQUIRE_H

#include "../../harness/fault.h"

#undef REQUIRE
#define REQUIRE(condition) ((condition) ? (void)0 : fault_require(0, #condition))

#endif
