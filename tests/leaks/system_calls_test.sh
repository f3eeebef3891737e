# shellcheck shell=bash
# The manual's list of system calls is true.
# @needs glibc gnu x86_64 native dynamic
# shellcheck source=tests/harness/script.sh
. tests/harness/script.sh

# Prints the system calls that the manual lists under the headings that match the pattern $1.
get_listed_calls() {
    awk -v pattern="$1" '
        /^\.Ss/ { is_section = $0 == ".Ss System calls" }
        /^\.(It|El)/ { is_selected = is_section && /^\.It/ && $0 ~ pattern }
        is_selected && /^\.Sy/ { for (i = 2; i <= NF; i++) print $i }
    ' man/dbgmalloc.3 | sort -u
}

# Prints the system calls of phase $1 in the trace, except the program's own.
get_traced_calls() {
    awk -v phase="$1" '
        { name = $2; sub(/\(.*/, "", name); sub(/^newfstatat$/, "fstat", name) }
        name == "access" { is_selected = index($0, "\"phase:" phase "\""); next }
        is_selected && $2 ~ /^[a-z0-9_]+\(/ && name !~ /^(exit_group|pause)$/ { print name }
    ' "$WORK/trace" | sort -u
}

# expect_listed PHASE PATTERN: the phase makes only the calls under the matching headings.
expect_listed() {
    grep -q "phase:$1" "$WORK/trace"
    get_traced_calls "$1" | tee -a "$WORK/all_traced" >"$WORK/traced"
    get_listed_calls "$2" >"$WORK/listed"
    [ -z "$(comm -23 "$WORK/traced" "$WORK/listed")" ]
}

# makes_only_listed_calls EXIT_PATTERN ARGUMENT...
makes_only_listed_calls() {
    local exit_pattern=$1
    shift
    strace -f -o "$WORK/trace" "$WORK/program" "$@" 2>"$WORK/output"
    [ ! -s "$WORK/output" ]
    expect_listed start 'Whenever|Before main'
    expect_listed allocation 'Whenever|first calls'
    expect_listed exit "$exit_pattern"
}

# The process may end before a resumed thread makes the two calls that are left out.
makes_every_listed_call() {
    get_listed_calls . | grep -v -x -e rt_sigpending -e rt_sigreturn >"$WORK/listed"
    [ -s "$WORK/listed" ]
    [ -z "$(sort -u "$WORK/all_traced" | comm -13 - "$WORK/listed")" ]
}

# The library is built here, since one that is instrumented for coverage makes other calls.
$CC -g -I"$SOURCE" tests/leaks/support/system_calls.c "$SOURCE/dbgmalloc.c" -pthread \
    -o "$WORK/program"

check makes_only_listed_calls 'On exit:' none
check makes_only_listed_calls 'Whenever|block is live' global
check makes_only_listed_calls 'Whenever|block is live|full scan:' mapped
check makes_only_listed_calls 'Whenever|On exit' global threads
check makes_only_listed_calls 'Whenever|On exit|full scan' mapped threads
check makes_every_listed_call
finish
