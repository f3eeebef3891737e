# Disconnects each detector in turn, and requires that a test notices. One copy of the source is
# patched so that a function starts with a way out, which $DISCONNECTED opens.
. tests/harness/script.sh

# detector, function, the tests that must notice, the way out
DETECTORS='
at-free         | verify_redzones        | redzones/overflow_by_one      | if (detection_point == DETECTED_ON_FREE) return 0
at-realloc      | verify_redzones        | redzones/detection_points   | if (detection_point == DETECTED_ON_REALLOC) return 0
on-demand       | verify_next_blocks     | redzones/detection_points   | if (detection_point == DETECTED_ON_HEAP_CHECK) return 0
in-steps        | heap_check_incremental          | redzones/detection_points   | return 0
at-exit         | verify_next_blocks     | process/exit_order           | if (detection_point == DETECTED_AT_EXIT) return 0
canary          | is_byte_corrupted      | redzones/redzone_bounds       | if (address < block->slot + 8) return 0
left-redzone    | report_corrupted_range | redzones/underflow            | if (end == block->user_begin) return 0
right-redzone   | report_corrupted_range | malloc/zero_size_block          | if (start == BLOCK_END(block)) return 0
poison          | verify_block           | quarantine/quarantine_retention     | if (block->metadata->state == BLOCK_FREED) return 0
leaving         | verify_block                 | quarantine/write_after_free     | if (detection_point == DETECTED_ON_EVICTION) return 0
at-reuse        | verify_reused_slot     | quarantine/write_after_eviction | return
sweep           | slab_verify_free_slots | quarantine/write_after_eviction | return NULL
cache-sweep     | thread_cache_return_expired           | quarantine/write_after_eviction | return
idle-sweep      | central_cache_sweep          | quarantine/write_after_eviction | if (!is_own_arena) return NULL
blame           | follow_corruption          | redzones/long_overflow        | if ((*end = *block).slot) return
signal          | leak_check_on_signal    | signals/signal_when_idle     | return
signal-leaks    | leak_check_paused      | signals/leaks_on_signal      | if (trigger == TRIGGER_SIGNAL) return 0
check-every     | heap_check_set_period         | redzones/check_every          | return
double-free     | report_invalid_free   | free/double_free          | if (block->metadata->state != BLOCK_LIVE) return
hand-over-rule  | suppressions_match_hand_over | report/hand_over_test   | return 0
racing-free     | try_begin_free         | free/concurrent_double_free | return 1
interior-free   | report_invalid_free   | free/interior_free        | if (request->pointer != block->user_begin) return
mismatched-free | report_invalid_free   | cxx/mismatches            | if (block->metadata->family != request->family) return
stray-free      | report_wild_free     | free/wild_free            | return
other-copy      | find_owning_copy       | builds/shared_libraries_test | return NULL
leaks           | leak_check_at_exit   | leaks/exit_report        | return
leaks-since     | dbgmalloc_leaks_since  | stress/model              | return 0
libc-ranges     | range_is_valid         | libc/copy_overflow        | return 1
overlap         | memory_ranges_overlap  | libc/strings_test         | return 0
formats         | format_visit_accesses  | libc/stdio_test           | return 0
uninit-output   | uninit_scan_output     | libc/uninit_test          | return
uninit-decision | uninit_scan_operand    | libc/uninit_compare       | return
uninit-input    | uninit_scan_input      | libc/uninit_input_test    | return
hand-over       | foreign_block_explain_crash | libc/missing_hand_over  | return 0
accesses        | try_handle_shadow_hit  | access/bounds             | return 1
globals         | globals_find_overflowed | access/globals           | return 0
real-frames     | frame_find_overflowed  | access/locals             | return 0
fake-frames     | fake_stack_find_frame  | access/locals             | return 0
poisoning       | poison_range           | access/poisoning          | return
uninit-mode     | __msan_warning         | uninit/optimised          | return
uninit-ranges   | check_used_range       | uninit/libc_calls         | return
uninit-printf   | check_format_arguments | uninit/libc_calls         | return
uninit-accesses | check_hook_access      | uninit/heap_faults        | return 1
uninit-foreign  | overwrite_confirm_poison | uninit/plain_code       | return 1
uninit-reads    | uninit_load_check      | access/uninit_reads          | return
guard-pages     | port_protect_pages              | guard/traps               | return 1
traps           | explain_page_fault     | guard/traps               | return 0
bad-pointers    | explain_bad_pointer    | crashes/bad_pointers      | return 0
pool-blocks     | chunk_verify           | pools/                    | return
wrong-pool      | report_wrong_pool      | pools/bad_pool_free       | return
pool-free-lists | snapshot_verify        | pools/write_to_freed_chunk | return 0
object-size     | report_exceeded_bound  | libc/object_overflow       | return 1
call-arguments  | check_argument_range   | libc/described_calls      | return 1
scan-targets    | check_scan_targets     | libc/scanf_targets        | return
kept-buffers    | check_stream_buffer    | libc/kept_buffers         | return 1
leaked-handles  | find_next_unmarked_handle | libc/handles           | return 0
second-release  | reclaim_handle_memory  | libc/handles              | return 0
'

COPY=$WORK/source
mkdir "$COPY"
cp -r ./*.[ch] internal port "$COPY"
cat >"$COPY/disconnected.h" <<'END'
char *getenv(const char *name);
#define DISCONNECTED(name) (getenv("DISCONNECTED") && !__builtin_strcmp(getenv("DISCONNECTED"), name))
END
sed -i '1i #include "disconnected.h"' "$COPY/dbgmalloc.c"

each_detector() {
    while IFS='|' read -r detector function tests way_out; do
        [ -z "$detector" ] || "$@" $detector $function "$way_out" $tests
    done <<<"$DETECTORS"
}

# A definition starts in the first column and ends with a brace there.
add_way_out() {
    definition="^[A-Z].*[ *]$2("
    find "$COPY" -name '*.c' -exec sed -i \
        "/$definition/,/^{\$/s/^{\$/&\nif (DISCONNECTED(\"$1\")) { $3; }/" {} +
    grep -rq "DISCONNECTED(\"$1\")" "$COPY" || echo "There is no function $2 to patch."
}

run_tests() {
    make test ONLY="$*" SOURCE="${COPY#"$ROOT"/}" OUT="$OUT/detectors" CFLAGS="$CFLAGS" \
        LIBRARY_CFLAGS="-O0 -w -DDBGMALLOC_NO_OPTIMIZE"
}

is_noticed() {
    DISCONNECTED=$1 fails run_tests "$4" >"$WORK/log"
    tail -n 1 "$WORK/log" | grep -E ', [1-9][0-9]* failed$'
}

each_detector add_way_out
check run_tests $(cut -d'|' -f3 <<<"$DETECTORS")
each_detector check is_noticed
finish
