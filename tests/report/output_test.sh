# Where reports go, whatever the program and the system do.
. tests/report/subject.sh
OVERFLOW='dbgmalloc:heap-overflow'

data_is_intact() {
    [ "$(sort -u data.*)" = sentinel ]
}

a_log_is_appended_to_and_private() {
    run 0 log=log
    [ ! -e log ]
    run 9 log=log,exitcode=9 overflow
    run 9 log=log,exitcode=9 overflow
    [ ! -s err ]
    lines 2 $OVERFLOW log
    [ "$(stat -c %a log)" = 600 ]
    run $ABORT log=log,log=stderr overflow
    lines 1 $OVERFLOW
}

each_process_gets_its_own_log() {
    run 0 'log="my 100%% log.%p"' fork_and_wait leak
    [ "$(grep -l dbgmalloc:leak 'my 100% log.'[0-9]* | wc -l)" = 2 ]
}

a_log_outlasts_descriptors_and_directory() {
    run 1 log=lasting,on_error=continue double_free close_all open_data_everywhere \
        change_directory overflow
    lines 1 $OVERFLOW lasting
    data_is_intact
}

what_a_log_cannot_take_goes_to_stderr() {
    for log in /dev/full missing/log; do
        run 1 log=$log,on_error=continue overflow_keeps_errno double_free
        lines 2 ': error: '
        lines 1 "^dbgmalloc: cannot write log file .*$log"
    done
}

a_limit_on_file_size_raises_no_signal() {
    (ulimit -f 0 && DBGMALLOC_OPTIONS=log=limited exec $RUN ./test_program leak) 2>&1 | cat >err
    [ "${PIPESTATUS[0]}" = 0 ]
    lines 1 dbgmalloc:leak
}

a_closed_stderr_loses_no_report() {
    run 0 '' close_stderr leak
    lines 1 dbgmalloc:leak
}

reports_never_land_in_the_programs_data() {
    run 9 exitcode=9 close_stderr open_data overflow
    lines 1 $OVERFLOW
    data_is_intact
    run 9 exitcode=9 close_all open_data_everywhere leak
    data_is_intact
    run 9 exitcode=9 fork_and_wait close_all open_data_everywhere leak
    data_is_intact
    DBGMALLOC_OPTIONS= $RUN ./test_program open_data leak 2>&-
    data_is_intact
}

reports_follow_a_redirected_stderr() {
    run 0 '' append_stderr leak
    lines 1 dbgmalloc:leak appended
    run 0 '' capture_child leak
    lines 1 dbgmalloc:leak captured
    lines 1 dbgmalloc:leak
}

a_broken_pipe_does_not_kill() {
    run 1 on_error=continue break_stderr overflow_keeps_errno
}

a_daemon_does_not_hold_stderr_open() {
    mkfifo alive
    exec 9<>alive
    $RUN ./test_program daemonise 9<&- <alive 2>&1 | timeout 20 cat 9<&-
}

test_redirected_stderr_releases_pipe() {
    mkfifo input_pipe
    exec 9<>input_pipe
    $RUN ./test_program detach_output 9<&- <input_pipe 2>&1 | {
        timeout 20 cat && echo end of file >result
        echo >&9
    }
    [ -s result ]
}

test_pipe_closed_at_exit_gets_report() {
    $RUN ./test_program leak close_output_at_exit 2>&1 | cat >err
    lines 1 dbgmalloc:leak
}

# A socket cannot be reopened, so this needs the duplicate.
test_socket_closed_at_exit_gets_report() {
    python3 -c 'import socket, subprocess, sys
reader, writer = socket.socketpair()
subprocess.Popen(sys.argv[1:], stderr=writer)
writer.close()
print(reader.makefile().read())' $RUN ./test_program leak close_output_at_exit >err
    lines 1 dbgmalloc:leak
}

test_pipe_closed_in_main_gets_report() {
    $RUN ./test_program close_stderr leak 2>&1 | cat >err
    lines 1 dbgmalloc:leak
}

# Each report must have its three stacks and its block line, with nothing of another between them.
reports_are_whole() {
    DBGMALLOC_OPTIONS=on_error=continue,stack=64 $RUN ./test_program "$@" 2>&1 |
        (sleep 0.3 && dd bs=512 status=none) >err
    sed -n 's/^[^ ]* error: .*\[dbgmalloc:double-free\]$/E/p; t
        s/^[^ ]* note: \(in\|freed in\|allocated in\) [a-z_]*$/S/p; t
        /^[^ ]* note:   called from [a-z_0-9]*$/d
        /^  accessed by thread /d; /^  thread [0-9]* /d; /^[^ ]* note: thread [0-9]* was created/d
        s/^  allocation [0-9]*: 8 bytes at [^:]*$/B/p; t; s/^/?/p' err | tr -d '\n' >shape
    [ "$(cat shape)" = "$(printf 'ESSSB%.0s' {1..80})" ]
    [ "$(wc -c <err)" -gt $((80 * 4096)) ]
}

a_small_stack_is_enough() {
    run $ABORT "$1" small_stack
    grep -q heap-overflow err
}

no_memory_is_needed() {
    run $ABORT "$1" overflow_with_no_memory
    lines 1 '1 byte written just past the end of a 10-byte block'
    grep -q '"line":\|Hyacinthus' err
}

echo 'leak:nothing' >rules
check a_log_is_appended_to_and_private
check each_process_gets_its_own_log
check a_log_outlasts_descriptors_and_directory
check what_a_log_cannot_take_goes_to_stderr
check a_limit_on_file_size_raises_no_signal
check a_closed_stderr_loses_no_report
check reports_never_land_in_the_programs_data
check reports_follow_a_redirected_stderr
check a_broken_pipe_does_not_kill
check a_daemon_does_not_hold_stderr_open
has_feature glibc && check test_redirected_stderr_releases_pipe
check test_pipe_closed_at_exit_gets_report
check test_socket_closed_at_exit_gets_report
check test_pipe_closed_in_main_gets_report
if has_feature gnu && has_feature native; then
    check reports_are_whole threads
    check reports_are_whole processes
    check reports_are_whole make_stderr_nonblocking processes
fi
for options in '' verbose=2 format=json,suppressions=rules,log=/dev/stderr; do
    check a_small_stack_is_enough "$options"
    has_feature native && check no_memory_is_needed "${options/2/1}"
done
finish
