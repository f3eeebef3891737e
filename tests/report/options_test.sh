# Option text: where it comes from, and what is said about mistakes.
. tests/report/subject.sh

is_taken() {
    run 7 "$1" overflow double_free
    lines 2 ': error: '
    lines 0 '^dbgmalloc: '
}

text_as_people_type_it() {
    is_taken 'on_error=continue,exitcode=7'
    is_taken 'on_error=continue:exitcode=7:'
    is_taken ' ON_ERROR = Continue  ExitCode= 7 '
    is_taken $'\xef\xbb\xbfon-error="continue";\texit_code=\'7\'\r\n'
    is_taken 'exitcode=1,, on_error=continue, exitcode=0x7, quarantine=4 MiB redzone=1k'
    is_taken 'on_error=continue exitcode=7 leaks=NO uninit=true guard=0 limit=off fail_rate=0 %'
    is_taken 'on_error=continue exitcode=7 signal=SIGUSR2 signal=hup signal=15 signal=on signal=0'
}

is_refused() {
    run 9 exitcode=9 "$1" leak
    lines 1 'configure -1' out
    [ "$(head -n 1 err)" = "dbgmalloc: $2" ]
    lines 2 '^dbgmalloc: '
}

a_mistake_gets_one_line() {
    is_refused 'leeks=off' "unknown option 'leeks'; the option help lists them"
    is_refused $'\033[2J=1' "unknown option '\\x1b[2J'; the option help lists them"
    is_refused 'leaks=some' "invalid value 'some' for option leaks; expected off|lost|all"
    is_refused 'log= verbose=0' 'missing value for option log; expected FILE|stderr'
    is_refused 'quarantine' 'missing value for option quarantine; expected SIZE|off'
    is_refused 'log="a b' 'missing closing quote for option log'
    is_refused 'profile=1' "invalid value '1' for option profile; expected FILE|off"
    is_refused 'allocate_redzones=on' 'option allocate_redzones is not available on this system'
}

no_part_of_a_bad_value_is_taken() {
    for pair in quarantine={'1 000',1.5M,4X,-1,99999999999999999999,17179869184G} \
        limit=1,000,000 fail_rate={'0,5',2,101%,1e-3,0.0000001,.} exitcode=256 redzone=33k verbose=3 \
        stack=65 signal={9,SEGV,sig} fail=on; do
        run 0 "$pair"
        lines 1 .
        grep -qF "invalid value '${pair#*=}' for option ${pair%%=*};" err
    done
}

the_other_pairs_still_apply() {
    run 9 'nonsense,leaks=maybe,exitcode=9' leak
}

an_exitcode_of_0_never_makes_a_stop_a_success() {
    run $ABORT exitcode=0 double_free
    run 0 exitcode=0,on_error=continue double_free
}

a_colon_can_be_part_of_a_path() {
    run 9 log=RAM:log:exitcode=9 leak
    lines 1 dbgmalloc:leak RAM:log
}

text_past_the_limits_is_refused() {
    run 9 "$(printf '%16384s' exitcode=9)" leak
    run 0 "$(printf '%16385s' exitcode=9)" leak
    lines 1 'options ignored: their text is longer than 16384 bytes'
    run 0 "log=$(printf '%04096d' 0)" leak
    lines 1 'is longer than 4095 bytes'
    lines 1 dbgmalloc:leak
}

the_environment_overrides_the_defaults() {
    (cd "$ROOT" && $CC $CFLAGS -O0 -DDBGMALLOC_NO_OPTIMIZE -c -o "$WORK/defaults.o" \
        -DDBGMALLOC_DEFAULTS='"exitcode=5,on_error=continue"' "$SOURCE/dbgmalloc.c")
    mkdir defaults
    LIBRARY=$WORK/defaults.o WORK=$WORK/defaults build test_program
    cd defaults
    run 5 '' overflow
    run 6 exitcode=6 overflow double_free
    lines 2 ': error: '
    run 7 exitcode=6 exitcode=7 overflow
}

a_set_id_program_ignores_the_environment() {
    cp test_program privileged
    chgrp 12345 privileged
    chmod g+s privileged
    DBGMALLOC_OPTIONS=log=stolen,exitcode=9 ./privileged leak 2>err
    lines 1 dbgmalloc:leak
    [ ! -e stolen ]
}

# Only root can give a file to any group, and a mount can forbid its effect.
can_set_id() {
    cp "$(command -v id)" id && chgrp 12345 id && chmod g+s id && [ "$(./id -g)" = 12345 ]
} 2>/dev/null

the_manual_lists_exactly_the_tables_options() {
    sed -n 's/^ *{"\([a-z_]*\)", VALUE_.*/\1/p' "$ROOT/internal/runtime/option_table.c" | sort >table
    sed -n '/^\.Sh OPTIONS/,/^\.Sh /s/^\.It Cm \([a-z_]*\).*/\1/p' "$ROOT/man/dbgmalloc.3" | sort |
        diff table -
    run 0 help
    sed 's/^dbgmalloc: \([a-z_]*\)=.*/\1/' err | sort | diff <(grep -vx allocate_redzones table) -
}

check text_as_people_type_it
check a_mistake_gets_one_line
check no_part_of_a_bad_value_is_taken
check the_other_pairs_still_apply
check an_exitcode_of_0_never_makes_a_stop_a_success
check a_colon_can_be_part_of_a_path
check text_past_the_limits_is_refused
check the_environment_overrides_the_defaults
has_feature native && can_set_id && check a_set_id_program_ignores_the_environment
check the_manual_lists_exactly_the_tables_options
finish
