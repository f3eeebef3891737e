# shellcheck shell=bash source-path=SCRIPTDIR/../..
# tools/generate_redirects.py, on a copy of the table.
. tests/harness/script.sh

TABLE=$WORK/redirect/functions.def

# copy_table_with_row ROW
copy_table_with_row() {
    rm -rf "$WORK/redirect"
    cp -R internal/redirect "$WORK"
    printf '%s\n' '[EXTRA] role=check' "$1" >>"$TABLE"
}

check_fails_until_headers_are_regenerated() {
    copy_table_with_row 'char *index(const char *text, int value); site=STRING,SEARCH'
    fails tools/generate_redirects.py --check "$WORK/redirect"
    tools/generate_redirects.py "$WORK/redirect"
    tools/generate_redirects.py --check "$WORK/redirect"
    grep -F 'X(char *, index)' "$WORK/redirect/generated/function_lists.h"
    grep -F '(index, STRING, 2, SEARCH,' "$WORK/redirect/generated/site_macros.h"
    grep -F 'index dbgmalloc_libc_index' "$WORK/redirect/generated/libc_aliases.h"
}

# row_is_rejected ROW MESSAGE
row_is_rejected() {
    copy_table_with_row "$1"
    fails tools/generate_redirects.py "$WORK/redirect" 2>"$WORK/errors"
    grep -F "functions.def:$(wc -l <"$TABLE"): $2" "$WORK/errors"
}

check check_fails_until_headers_are_regenerated
check row_is_rejected 'int atoi(const char *text); fortifed' "invalid attribute 'fortifed'"
check row_is_rejected 'int atoi(const char *text); site=STDLIB' "invalid attribute 'site=STDLIB'"
check row_is_rejected 'int atoi(const char *text)' "expected 'prototype; attributes'"
finish
