# shellcheck shell=bash source-path=SCRIPTDIR/../..
# Every redirected function has a wrapper, and an optional function is redirected only if libc has it.
. tests/harness/script.sh
. tests/redirect/symbols.sh

read -ra compiler <<<"$CC $CFLAGS"
read -ra link_flags <<<"$LDFLAGS -pthread"
read -ra emulator <<<"$RUN"

# links_function NAME FLAG...: the check that a configure script makes.
links_function() {
    echo "char $1(void); int main(void) { return $1(); }" >"$WORK/configure.c"
    "${compiler[@]}" -w -fno-builtin -o "$WORK/configure" "$WORK/configure.c" "${@:2}" \
        "${link_flags[@]}" 2>/dev/null
}

# is_checked_if_libc_has_it NAME
is_checked_if_libc_has_it() {
    if ! links_function "$1"; then
        fails links_function "$1" -include "$SOURCE/dbgmalloc.h" "$LIBRARY"
        return
    fi
    for flags in -O0 '-O2 -D_FORTIFY_SOURCE=2' "-O2 -include $SOURCE/dbgmalloc.h"; do
        read -ra words <<<"$flags"
        "${compiler[@]}" "${words[@]}" -w -I"$SOURCE" -o "$WORK/$1" \
            "tests/redirect/optional_functions/$1.c" "$WORK/report_capture.o" "$LIBRARY" \
            "${link_flags[@]}"
        "${emulator[@]}" "$WORK/$1"
    done
}

check defines_every_wrapper "$LIBRARY" "${compiler[@]}"

if has_feature gnu; then
    "${compiler[@]}" -DDBGMALLOC_NO_SITES -I"$SOURCE" -c -o "$WORK/report_capture.o" \
        tests/redirect/report_capture.c
    for name in strlcpy wcslcpy memset_explicit; do
        check is_checked_if_libc_has_it "$name"
    done
fi
finish
