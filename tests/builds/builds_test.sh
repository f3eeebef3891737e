# The library builds under whatever flags a project has, and adds nothing to its namespace.
. tests/harness/script.sh

STRICT="-Wall -Wextra -pedantic -Werror"
grep -v dbgmalloc.h docs/demo.c >"$WORK/unedited.c"

# Runs a build of docs/demo.c or of its unedited copy.
reports_faults() {
    fails env DBGMALLOC_OPTIONS=on_error=continue $RUN "$1" 2>"$1.log"
    grep -q '\.c:[0-9]*: error: .* 10-byte block \[dbgmalloc:heap-overflow\]' "$1.log"
    grep -q '\.c:[0-9]*: warning: 320 bytes in 10 blocks leaked' "$1.log"
}

parses_cleanly_with() {
    $CC $CFLAGS $STRICT "$@" -I$SOURCE -fsyntax-only $SOURCE/dbgmalloc.c docs/demo.c
}

every_c_file_links_with_the_header_forced_in() {
    $CC $CFLAGS -O0 $STRICT -I$SOURCE -include dbgmalloc.h -o "$WORK/glob" "$WORK/unedited.c" \
        $SOURCE/*.c $LDFLAGS -pthread
    reports_faults "$WORK/glob"
}

works_with_lto_and_the_access_flags() {
    $CC $CFLAGS $STRICT -O2 -flto -fPIC $ACCESS_FLAGS -I$SOURCE -c -o "$WORK/lto.o" \
        $SOURCE/dbgmalloc.c
    $CC $CFLAGS -O0 -flto $ACCESS_FLAGS -I$SOURCE -o "$WORK/lto" docs/demo.c "$WORK/lto.o" \
        $LDFLAGS -pthread
    reports_faults "$WORK/lto"
}

links_statically() {
    $CC $CFLAGS -O0 -static -I$SOURCE -o "$WORK/static" docs/demo.c $LIBRARY $LDFLAGS -pthread
    reports_faults "$WORK/static"
}

disabling_leaves_nothing() {
    for file in $SOURCE/*.c tests/stress/model.c; do
        $CC $CFLAGS -DDBGMALLOC_DISABLE -I$SOURCE -c -o "$WORK/disabled.o" $file
        fails grep -E ' [A-Z] dbgmalloc_' <(nm "$WORK/disabled.o" 2>/dev/null)
    done
    $CC $CFLAGS $STRICT -DDBGMALLOC_DISABLE -I$SOURCE -c -o "$WORK/disabled.o" $SOURCE/dbgmalloc.c
    [ -z "$(nm -g "$WORK/disabled.o" 2>/dev/null)" ]
}

external_names_have_the_prefix() {
    nm -g --defined-only $LIBRARY | cut -d' ' -f3 >"$WORK/names"
    grep -qx dbgmalloc_malloc "$WORK/names"
    fails grep -Ev '^(dbgmalloc_|__[alm]san_|__sanitizer_|__x86\.get_pc_thunk)' "$WORK/names"
}

# Otherwise the program's own vector code runs slowly. It reads the -O0 build that is linked above.
wide_registers_are_cleared_after_use() {
    objdump -d "$WORK/glob" | awk '/>:$/ { name = $2 } /%ymm/ { used[name] } /vzeroupper/ { cleared[name] }
        END { for (name in used) print name, name in cleared ? "cleared" : "dirty" }' >"$WORK/wide"
    grep cleared "$WORK/wide"
    fails grep dirty "$WORK/wide"
}

check every_c_file_links_with_the_header_forced_in
if has_feature gnu && has_feature x86_64 && has_feature dynamic; then
    check wide_registers_are_cleared_after_use
fi
check disabling_leaves_nothing
check external_names_have_the_prefix
if has_feature gnu; then
    for standard in c89 gnu89 c99 c11 gnu17 c2x; do
        check parses_cleanly_with -std=$standard
    done
    check parses_cleanly_with -std=c89 -include dbgmalloc.h
    check parses_cleanly_with -std=c11 -include dbgmalloc.h -O2 -D_FORTIFY_SOURCE=2
    check parses_cleanly_with -std=c99 -include dbgmalloc.h -D_POSIX_C_SOURCE=200809L
    check parses_cleanly_with -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DNDEBUG -funsigned-char
    check links_statically
fi
if has_feature gcc && has_feature native; then
    check works_with_lto_and_the_access_flags
fi
finish
