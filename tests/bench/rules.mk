BENCH_PACKAGES := python3 time clang-22 libclang-rt-22-dev libtcmalloc-minimal4 libdmalloc5 valgrind \
    tcl dpkg-dev

ALL_PACKAGES += libcjson-dev libtinyxml2-dev # for the linters

ROUNDS := 5
BASELINE := 59568aa

.PHONY: bench bench-compile bench-libc bench-pools

bench: ## time dbgmalloc and its peers side by side; ONLY= names contenders and workloads, ROUNDS= their turns
	@tests/harness/install-packages $(BENCH_PACKAGES)
	@python3 -B tests/bench/bench.py --rounds $(ROUNDS) $(ONLY)
	@$(if $(ONLY),,$(MAKE) bench-compile)

bench-compile: ## time the compilation of dbgmalloc.c, next to that of the commit BASELINE
	@python3 -B tests/bench/compile_time.py --rounds $(ROUNDS) $(BASELINE)

bench-libc: $(LIBRARY) ## time each checked libc call against the bare one and ASan's
	$(CC) -O2 -fno-builtin -o $(OUT)/calls_bare tests/bench/libc_calls.c
	$(CC) -O2 -fno-builtin -o $(OUT)/calls_asan tests/bench/libc_calls.c -fsanitize=address
	$(CC) -O2 -fno-builtin -o $(OUT)/calls_checked tests/bench/libc_calls.c -include dbgmalloc.h \
	    $(LIBRARY) $(LDLIBS)
	@for kind in bare checked asan; do DBGMALLOC_OPTIONS=leaks=off \
	    ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=0 \
	    $(OUT)/calls_$$kind >$(OUT)/calls_$$kind.txt || exit; done
	@echo 'ns a call at 16, 256 and 4096 bytes: bare | dbgmalloc | ASan'
	@cd $(OUT) && paste calls_bare.txt calls_checked.txt calls_asan.txt | awk '{ printf \
	    "%-10s %6s %6s %7s | %6s %6s %7s | %6s %6s %7s\n", $$1, $$2, $$3, $$4, $$6, $$7, $$8, \
	    $$10, $$11, $$12 }'

bench-pools: $(LIBRARY) ## time allocation in checked pools
	$(CC) $(CFLAGS) -I$(SOURCE) -o $(OUT)/pool-speed tests/bench/pools.c $< $(LDFLAGS) $(LDLIBS)
	@$(OUT)/pool-speed

.PHONY: bench-baremetal

bench-baremetal: ## compare the modes on a JSON parser, on an emulated Cortex-M3
	@tests/harness/install-packages $(BAREMETAL_PACKAGES_cortex-m3)
	@tests/real/fetch-source cjson build/bench/cjson
	@OUT=build/bench CJSON=build/bench/cjson SOURCE=$(SOURCE) bash tests/bench/baremetal_json.sh
