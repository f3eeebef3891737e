# Call stacks under different compiler flags, and in libraries that come and go.
. tests/harness/script.sh

build() {
    $CC $CFLAGS -g -w -I"$SOURCE" "$@" $LDFLAGS
}

random_paths_are_recorded_exactly() {
    build -std=gnu11 ${RUN:+-DBLOCKS=500} "$@" tests/stacks/support/random_call_paths.c "$LIBRARY" -pthread -o "$WORK/paths"
    $RUN "$WORK/paths"
}

# The loader puts each library where the last was.
unloaded_libraries_keep_their_own_lines() {
    cd "$WORK"
    for name in one two; do cp "$ROOT/tests/stacks/support/plugin.c" $name.c; done
    cd "$ROOT"
    build -O2 -shared -fPIC -DNAME=in_one -DFRAME=200 "$WORK/one.c" -o "$WORK/one.so"
    build -O2 -shared -fPIC -DNAME=in_two -DFRAME=900 "$WORK/two.c" -o "$WORK/two.so"
    build -O0 -rdynamic tests/stacks/support/plugin_host.c "$LIBRARY" -pthread -ldl -o "$WORK/host"
    cd "$WORK"
    $RUN ./host ./one.so ./two.so ./one.so 2>report
    cat report
    grep -A2 'one.c:15: warning: [0-9]* bytes in [24] blocks leaked' report >one
    grep -A2 'two.c:15: warning: 196 bytes in 2 blocks leaked' report >two
    for name in one two; do
        grep "$name.c:15: note: allocated in in_$name" $name
        grep 'plugin_host.c:16: note:   called from main' $name
    done
}

# The two versions of the plugin have one path and equal headers. The argument is dbgmalloc's object
# file.
rebuilt_library_gets_its_new_lines() {
    cp tests/stacks/support/plugin.c "$WORK/old.c"
    cp tests/stacks/support/plugin.c "$WORK/new.c"
    for name in old new; do
        build -O0 -shared -fPIC -DNAME=in_$name -DDBGMALLOC_NO_SITES "$WORK/$name.c" -o "$WORK/$name.so"
    done
    build -O0 -rdynamic tests/stacks/support/plugin_reloader.c "$@" -pthread -ldl -o "$WORK/reloader"
    $RUN "$WORK/reloader" "$WORK/old.so" "$WORK/new.so" 2>"$WORK/report"
    cat "$WORK/report"
    grep 'new.c:15: warning: 30 bytes in 3 blocks leaked' "$WORK/report"
    grep 'new.c:15: note: allocated in in_new' "$WORK/report"
}

# The argument is dbgmalloc's object file.
loader_lock_blocks_no_call() {
    build -O0 -shared -fPIC -DNAME=in_plugin tests/stacks/support/plugin.c -o "$WORK/plugin.so"
    build -O0 -rdynamic tests/stacks/support/loader_lock_holder.c "$@" -pthread -ldl -o "$WORK/holder"
    $RUN "$WORK/holder" "$WORK/plugin.so" 2>"$WORK/report"
    cat "$WORK/report"
    [ "$(grep -c 'plugin.c:15: note: allocated in in_plugin' "$WORK/report")" = 2 ]
}

# The function in the header comes first in the line table, so no instruction sets its file.
header_function_names_its_header() {
    mkdir -p "$WORK/lines/include"
    cd "$WORK/lines"
    printf '\n\n\nstatic void *allocate(void) { return malloc(8); }\n' >include/first.h
    printf '#include "first.h"\nint main(void) { return !allocate(); }\n' >main.c
    $CC $CFLAGS -w -O0 "$@" -DDBGMALLOC_NO_SITES -Iinclude -include stdlib.h -include "$ROOT/dbgmalloc.h" -c main.c
    cd "$ROOT"
    build "$WORK/lines/main.o" "$LIBRARY" -pthread -o "$WORK/lines/program"
    $RUN "$WORK/lines/program" 2>"$WORK/report"
    cat "$WORK/report"
    grep -F "/lines/include/first.h:4: note: allocated in allocate" "$WORK/report"
    grep -F "/lines/main.c:2: note:   called from main" "$WORK/report"
}

program_started_by_loader_gets_its_own_lines() {
    echo 'int main(void) { return !malloc(1); }' >"$WORK/started.c"
    build -O0 -include dbgmalloc.h -include stdlib.h "$WORK/started.c" "$LIBRARY" -pthread -o "$WORK/started"
    "$(readelf -l "$WORK/started" | sed -n 's/.*interpreter: \(.*\)]/\1/p')" "$WORK/started" 2>"$WORK/report"
    grep 'started.c:1: note: allocated in main' "$WORK/report"
}

stripped_library_gets_no_wrong_name() {
    printf '%s\n' 'int innocent(void) { return 0; }' \
        'static void hidden(void) { if (!malloc(10)) abort(); }' 'void known(void) { hidden(); }' >"$WORK/bare.c"
    build -O0 -s -shared -fPIC -include dbgmalloc.h -include stdlib.h "$WORK/bare.c" -o "$WORK/bare.so"
    echo 'void known(void); int main(void) { known(); return 0; }' >"$WORK/user.c"
    build -O0 -rdynamic "$WORK/user.c" "$WORK/bare.so" "$LIBRARY" -pthread -o "$WORK/user"
    "$WORK/user" 2>"$WORK/report"
    grep 'bare.so+0x.*called from known' "$WORK/report"
    fails grep innocent "$WORK/report"
}

# Creates an addr2line in $WORK/bin that appends its module to $WORK/runs.
create_logging_addr2line() {
    mkdir -p "$WORK/bin"
    rm -f "$WORK/runs"
    printf '#!/bin/sh\necho "$6" >>"%s"\nexec "%s" "$@"\n' "$WORK/runs" "$(command -v addr2line)" \
        >"$WORK/bin/addr2line"
    chmod +x "$WORK/bin/addr2line"
}

# Arguments: the expected number of addr2line processes, and the program's own. The 11 are eight for
# the first findings, and a resident process at first, after its descriptor is replaced, and in a child.
many_findings_share_a_process() {
    create_logging_addr2line
    build -O0 -std=gnu11 tests/stacks/support/many_findings.c "$LIBRARY" -pthread -o "$WORK/findings"
    PATH=$WORK/bin:$PATH $RUN "$WORK/findings" "${@:2}" 2>"$WORK/report"
    [ "$(grep -c 'many_findings.c:[0-9]*: note: in main' "$WORK/report")" = 60 ]
    [ "$(wc -l <"$WORK/runs")" = "$1" ]
}

known_stacks_need_no_system_call() {
    echo 'int main(void) { for (int i = 0; i < 5000; i++) free(malloc(40)); }' >"$WORK/loop.c"
    build -O0 -std=gnu11 -mbranch-protection=standard -include dbgmalloc.h -include stdlib.h \
        "$WORK/loop.c" "$LIBRARY" -pthread -o "$WORK/loop"
    QEMU_STRACE=1 $RUN "$WORK/loop" 2>"$WORK/calls"
    [ "$(wc -l <"$WORK/calls")" -lt 1000 ]
}

one_process_names_a_module() {
    create_logging_addr2line
    { echo 'int main(void) {'; seq -f 'if (!malloc(%g)) return 1;' 90; echo 'return 0; }'; } >"$WORK/many.c"
    build -O0 -include dbgmalloc.h -include stdlib.h "$WORK/many.c" "$LIBRARY" -pthread -o "$WORK/many; leaks"
    PATH=$WORK/bin:$PATH $RUN "$WORK/many; leaks" 2>"$WORK/report"
    [ "$(grep -c 'allocated in main' "$WORK/report")" = 90 ]
    [ "$(cat "$WORK/runs")" = "$WORK/many; leaks" ]
}

# Arguments: the path of a source file of the program, and the directory of dbgmalloc.h.
only_library_frames_are_hidden() {
    mkdir -p "$WORK/project/$(dirname "$1")"
    printf '%s\n' 'void leak(void) { if (!malloc(10)) abort(); }' \
        'void call_leak(void) { leak(); }' >"$WORK/project/$1"
    echo 'void call_leak(void); int main(void) { call_leak(); return 0; }' >"$WORK/project/main.c"
    build -O0 -DDBGMALLOC_NO_SITES -include "$2/dbgmalloc.h" -include stdlib.h -x c "$WORK/project/$1" \
        "$WORK/project/main.c" -x none "$LIBRARY" -pthread -o "$WORK/project/program"
    $RUN "$WORK/project/program" 2>"$WORK/report"
    cat "$WORK/report"
    grep "project/$1:1: note: allocated in leak" "$WORK/report"
    grep "project/$1:2: note:   called from call_leak" "$WORK/report"
}

check random_paths_are_recorded_exactly -O0
if has_feature gnu; then
    check random_paths_are_recorded_exactly -O2 -fomit-frame-pointer
    check random_paths_are_recorded_exactly -O2 -fno-omit-frame-pointer \
        $(has_feature gcc && has_feature x86_64 && echo -mforce-drap -Wl,--no-eh-frame-hdr)
    check random_paths_are_recorded_exactly -O1 -fno-omit-frame-pointer \
        $(has_feature cfi && echo -fno-asynchronous-unwind-tables -fno-unwind-tables)
fi
if has_feature aarch64 && has_feature cfi; then
    check random_paths_are_recorded_exactly -O2 -mbranch-protection=pac-ret+leaf+bti
    has_feature native || check known_stacks_need_no_system_call
fi
has_feature static || check unloaded_libraries_keep_their_own_lines
has_feature dynamic && has_feature gnu && has_feature native && check stripped_library_gets_no_wrong_name
if has_feature dynamic && has_feature glibc; then
    check rebuilt_library_gets_its_new_lines "$LIBRARY"
    check loader_lock_blocks_no_call "$LIBRARY"
fi
if has_feature dynamic && has_feature glibc && has_feature native && has_feature gnu; then
    check program_started_by_loader_gets_its_own_lines
    # glibc has had _dl_find_object() and this macro since 2.35.
    printf '#define _GNU_SOURCE 1\n#include <dlfcn.h>\n#undef DLFO_EH_SEGMENT_TYPE\n' >"$WORK/old_glibc.h"
    build -O0 -DDBGMALLOC_NO_OPTIMIZE -include "$WORK/old_glibc.h" -c dbgmalloc.c -o "$WORK/old_glibc.o"
    check rebuilt_library_gets_its_new_lines "$WORK/old_glibc.o"
    check loader_lock_blocks_no_call "$WORK/old_glibc.o"
fi
if has_feature gnu; then
    check header_function_names_its_header -gdwarf-5
    check header_function_names_its_header -gdwarf-5 -ffunction-sections
    check header_function_names_its_header -gdwarf-4
fi
check one_process_names_a_module
check many_findings_share_a_process 11
has_feature native && check many_findings_share_a_process 60 subreaper
if has_feature gnu; then
    mkdir "$WORK/include"
    awk -f tools/amalgamate dbgmalloc.h >"$WORK/include/dbgmalloc.h"
    check only_library_frames_are_hidden internal/redirect/handler.c "$SOURCE"
    check only_library_frames_are_hidden internal/redirect/gnu.h "$SOURCE"
    check only_library_frames_are_hidden port/new_delete.cpp "$SOURCE"
    check only_library_frames_are_hidden internal/redirect/handler.c "$WORK/include"
fi
finish
