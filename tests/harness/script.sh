# What a test script sources. It runs at the top of the tree; $WORK is its own empty directory.
set -u
ROOT=$PWD
WORK=$ROOT/$OUT/work/$(echo "${0%.sh}" | tr / -)
rm -rf "$WORK"
mkdir -p "$WORK"
ulimit -c 0
passed=0
failed=0

# check COMMAND...: one test. The command, usually a function named for the behaviour that it pins,
# runs in a subshell under `set -e`. Its output shows only if it fails.
check() {
    (
        set -ex
        "$@"
    ) >"$WORK/check.log" 2>&1
    if [ $? = 0 ]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAIL $0: $*"
        tail -n 40 "$WORK/check.log"
    fi
}

# fails COMMAND...: the opposite of a command. `set -e` ignores one that starts with `!`.
fails() {
    if "$@"; then return 1; fi
}

has_feature() {
    case " $FEATURES " in *" $1 "*) ;; *) return 1 ;; esac
}

# The script's last command.
finish() {
    echo "$passed passed, $failed failed"
    [ $failed = 0 ]
}
