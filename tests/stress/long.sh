# long.sh ROUNDS STEPS: the model with one seed after another, then a long storm.
. tests/harness/script.sh

# The model exits with 1 for its planted faults, and prints only if something else went wrong.
model_holds_with_seed() {
    status=0
    FAULT_CASE=1 MODEL_SEED=$1 MODEL_STEPS=$2 $RUN $OUT/tests/stress/model >"$WORK/log" 2>&1 ||
        status=$?
    cat "$WORK/log"
    [ $status = 1 ]
    [ ! -s "$WORK/log" ]
}

storm_finds_nothing() {
    STRESS_MILLISECONDS=60000 DBGMALLOC_OPTIONS=quarantine=256k \
        timeout 300 $RUN $OUT/tests/stress/concurrent_fork_signal 2>"$WORK/log"
    fails grep -v '^dbgmalloc: heap ok' "$WORK/log"
}

for seed in $(seq "$1"); do
    check model_holds_with_seed $seed "$2"
    [ $((seed % 10)) != 0 ] || echo "$((seed * $2)) steps"
done
check storm_finds_nothing
finish
