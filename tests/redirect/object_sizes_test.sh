# shellcheck shell=bash source-path=SCRIPTDIR/../..
# The compiler's object sizes limit checked calls, and _FORTIFY_SOURCE stops all that it stops in a
# plain build.
# @needs gnu glibc native
. tests/harness/script.sh

PROGRAMS=tests/redirect/object_sizes
FORTIFIED=(-O2 -D_FORTIFY_SOURCE=3)
FIRST=(-D_GNU_SOURCE -include "$SOURCE/dbgmalloc.h")
read -ra c_compiler <<<"$CC $CFLAGS"
read -ra cxx_compiler <<<"$CXX $CFLAGS -x c++"
read -ra link_flags <<<"$LDFLAGS -pthread"
mapfile -t ALL_CALLS < <(sed -n 's/^    CASE(\([A-Za-z_]*\)).*/\1/p' $PROGRAMS/overflows.c)

# build PROGRAM COMPILER...: writes $WORK/PROGRAM.
build() {
    "${@:2}" -g -w -I"$SOURCE" -o "$WORK/$1" "$PROGRAMS/$1.c" -x none "$LIBRARY" "${link_flags[@]}"
}

# reports KIND CALL...: each call passes if it fits, and is otherwise reported at its own line.
reports() {
    for call in "${@:2}"; do
        line=$(grep -n -m 1 -e "CASE($call)" -e "@at $call " $PROGRAMS/overflows.c | cut -d: -f1)
        "$WORK/overflows" "$call"
        fails "$WORK/overflows" "$call" faulty 2>"$WORK/errors"
        grep "overflows.c:$line: error: .*dbgmalloc:$1" "$WORK/errors"
    done
}

# checks_copies COMPILER...
checks_copies() {
    build overflows "$@"
    reports stack-buffer-overflow memcpy memset strcpy strncpy strncat sprintf nested
    reports global-buffer-overflow memmove strcat
    reports '' member snprintf
}

# checks_c_calls FLAG...
checks_c_calls() {
    checks_copies "${c_compiler[@]}" "$@"
    reports member-overflow member snprintf
    reports stack-buffer-overflow fgets fread read recv getcwd
    reports global-buffer-overflow vsprintf vsnprintf pread swprintf wmemcpy wmemmove wmemset \
        wcscpy wcscat wcsncpy wcsncat
}

# checks_heap_members COMPILER...
checks_heap_members() {
    build overflows "$@"
    reports member-overflow heap_member
}

# accepts_correct_idioms COMPILER...
accepts_correct_idioms() {
    build correct_idioms "$@"
    "$WORK/correct_idioms"
}

# stops_all_that_a_plain_build_stops COMPILER...
stops_all_that_a_plain_build_stops() {
    build overflows "$@" -DDBGMALLOC_DISABLE
    mv "$WORK/overflows" "$WORK/plain"
    build overflows "$@"
    stopped_count=0
    for call in "${ALL_CALLS[@]}"; do
        "$WORK/overflows" "$call"
        "$WORK/plain" "$call" faulty 2>&1 | grep '^\*\*\* ' || continue
        fails "$WORK/overflows" "$call" faulty 2>"$WORK/errors"
        grep -e '^\*\*\* ' -e ': error: ' "$WORK/errors"
        stopped_count=$((stopped_count + 1))
    done
    [ $stopped_count -ge 15 ]
}

# reports_fortified_calls COMPILER...
reports_fortified_calls() {
    checks_copies "$@"
    reports stack-buffer-overflow stpcpy stpncpy mempcpy bcopy bzero explicit_bzero read recvfrom \
        fgets_unlocked fread_unlocked realpath claimed
    reports global-buffer-overflow wcpcpy wcpncpy fgetws pread
    reports '' claimed_block
    has_feature clang || reports '' printf fprintf vprintf dprintf asprintf numbered
}

for level in -O0 -O2; do
    check checks_c_calls $level
    check accepts_correct_idioms "${c_compiler[@]}" $level
done
check checks_heap_members "${c_compiler[@]}" -O2
check stops_all_that_a_plain_build_stops "${c_compiler[@]}" "${FORTIFIED[@]}"
check stops_all_that_a_plain_build_stops "${c_compiler[@]}" "${FORTIFIED[@]}" "${FIRST[@]}" \
    -D_FILE_OFFSET_BITS=64
check reports_fortified_calls "${c_compiler[@]}" "${FORTIFIED[@]}" "${FIRST[@]}"

if has_feature cxx; then
    check checks_copies "${cxx_compiler[@]}" -O2 "${FIRST[@]}"
    check checks_heap_members "${cxx_compiler[@]}" -O2
    check accepts_correct_idioms "${cxx_compiler[@]}" -O2 "${FIRST[@]}"
    check stops_all_that_a_plain_build_stops "${cxx_compiler[@]}" "${FORTIFIED[@]}"
    check stops_all_that_a_plain_build_stops "${cxx_compiler[@]}" "${FORTIFIED[@]}" "${FIRST[@]}"
    check reports_fortified_calls "${cxx_compiler[@]}" "${FORTIFIED[@]}" "${FIRST[@]}"
    if has_feature clang; then
        check checks_copies "${cxx_compiler[@]}" -O0 "${FIRST[@]}"
    fi
fi
finish
