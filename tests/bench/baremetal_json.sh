#!/bin/bash
# `make bench-baremetal`: compares the modes on the cJSON in $CJSON, on an emulated Cortex-M3.
# shellcheck disable=SC2086,SC2046 # CC and the flags are lists of words.
PROCESSOR=cortex-m3
. tests/harness/script.sh
. tests/targets/baremetal/machine.sh
set -e

# measure LABEL LIBRARY FLAG...
measure() {
    local count
    $CC $SMALL -g -I"$SOURCE" -include dbgmalloc.h "${@:3}" -c -o "$WORK/cjson.o" "$CJSON/cJSON.c"
    link json $SMALL --specs=nosys.specs "${@:3}" tests/bench/baremetal_json.c "$WORK/cjson.o" $2 \
        2> >(grep -v 'is not implemented\|in function\|does not take linker' >&2)
    count=$(emulate json 0)
    : "${plain_count:=$count}"
    awk "BEGIN { printf \"%-36s %8d instructions %5.1fx\", \"$1\", $count, $count / $plain_count }"
    "$TOOL_PREFIX"size "$WORK/cjson.o" | awk 'NR == 2 { print "; cJSON takes " $1 " bytes of flash" }'
}

build_machine
$CC $SMALL -g -c -o "$WORK/default.o" "$SOURCE/dbgmalloc.c"
$CC $SMALL -g $RAM_FLAGS -c -o "$WORK/shadow.o" "$SOURCE/dbgmalloc.c"
measure "newlib's malloc" '' -DDBGMALLOC_DISABLE
measure 'heap mode' "$WORK/default.o"
measure 'access mode, no shadow' "$WORK/default.o" $(tools/access-flags $CC)
measure 'access mode, shadow, calls' "$WORK/shadow.o" $(tools/access-flags --calls $CC $RAM_FLAGS)
measure 'access mode, shadow, inline' "$WORK/shadow.o" $(tools/access-flags $CC $RAM_FLAGS)
