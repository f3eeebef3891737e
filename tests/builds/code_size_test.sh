# shellcheck shell=bash source-path=SCRIPTDIR/../..
# Compile time follows code size. A hot path that inlines a slow path by mistake grows manyfold.
# @needs gcc x86_64 !tsan
. tests/harness/script.sh

MAX_FUNCTION_BYTES=16000
MAX_CODE_BYTES=600000

nm --print-size --radix=d "$LIBRARY" | awk '$3 ~ /^[tTW]$/ { print $2 + 0, $4 }' >"$WORK/sizes"

no_function_is_oversized() {
    grep -q dbgmalloc_malloc "$WORK/sizes"
    awk -v limit=$MAX_FUNCTION_BYTES '$1 > limit { print; status = 1 } END { exit status }' "$WORK/sizes"
}

code_fits_its_budget() {
    [ "$(awk '{ total += $1 } END { print total }' "$WORK/sizes")" -le $MAX_CODE_BYTES ]
}

check no_function_is_oversized
check code_fits_its_budget
finish
