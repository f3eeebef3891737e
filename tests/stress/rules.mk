# The tests again under other compilers and checkers, and the longer runs.

ALL_PACKAGES += clang-22 gcc-12-multilib gcc-powerpc-linux-gnu libc6-dev-powerpc-cross \
    libclang-rt-22-dev llvm-22 musl-tools qemu-user tcc

# The UBSan build traps, so that a finding of its own cannot pass for an expected abort. The leak
# scan reads other threads' memory by design, so the tests turn it off under ThreadSanitizer.
# libgcc cannot unwind qemu-ppc's signal frames, so tests that do so have @needs[!lp64] native.
# The rows for other C libraries and word sizes use the GCC that Debian has for those.
MATRIX_sbrk-ubsan := CC=clang-22 CFLAGS='-O1 -g -DDBGMALLOC_SBRK' \
    LIBRARY_CFLAGS='-fsanitize=undefined -fsanitize-trap=undefined'
MATRIX_tsan := CC=gcc LIBRARY_CFLAGS=-fsanitize=thread LDFLAGS=-fsanitize=thread \
    ONLY='threads/cross_thread_free signals/signal_in_allocator stress/concurrent_fork_signal'
MATRIX_tcc := CC=tcc CFLAGS=-g
MATRIX_musl := CC=musl-gcc
MATRIX_static := CC=gcc LDFLAGS=-static SOURCE=build/amalgamation
MATRIX_32-bit := CC=gcc-12 CFLAGS='-O2 -g -m32 -idirafter /usr/include/x86_64-linux-gnu'
MATRIX_big-endian := CC=powerpc-linux-gnu-gcc RUN='qemu-ppc -L /usr/powerpc-linux-gnu'
MATRIX := sbrk-ubsan tsan tcc musl static 32-bit big-endian
MATRIX_SKIP :=

# CI sets QUICK=1. A row then skips the areas that its compiler, libc or processor does not affect.
QUICK :=
COMMON_AREAS := tests/cwe/ tests/pools/ tests/stress/ tests/uninit/ slab_table_collision
QUICK_SKIP_tcc := $(COMMON_AREAS)
QUICK_SKIP_musl := $(COMMON_AREAS) tests/access/ tests/quarantine/ tests/redzones/
QUICK_SKIP_static := $(QUICK_SKIP_musl) _test.c tests/guard/
QUICK_SKIP_32-bit := tests/cwe/
QUICK_SKIP_big-endian := $(COMMON_AREAS) tests/access/ tests/process/ tests/signals/ tests/threads/

MODEL_ROUNDS := 100
MODEL_STEPS := 1000000

.PHONY: test-matrix $(MATRIX:%=test-on-%) test-coverage test-detectors test-long

$(MATRIX:%=test-on-%): test-on-%: $(FAULT_SUITE) $(AMALGAMATION)
	@$(MAKE) test SKIP='$(SKIP) $(MATRIX_SKIP) $(if $(QUICK),$(QUICK_SKIP_$*))' $(MATRIX_$*)

test-matrix: $(MATRIX:%=build/results/test-on-%.result) ## `test` with other compilers, C libraries, word sizes and sanitizers
	@tests/harness/total $^

test-coverage: $(FAULT_SUITE) ## `test` with clang, which must run 95% of the library's lines
	@tests/stress/coverage '$(MAKE)'

test-detectors: $(TEST_TOOLS) ## disconnect each detector in turn, and see a test fail
	@$(TEST_ENV) bash tests/stress/detectors.sh

test-long: $(OUT)/tests/stress/model $(OUT)/tests/stress/concurrent_fork_signal ## 100 million steps of the model, and a minute of concurrent forks and signals
	@$(TEST_ENV) bash tests/stress/long.sh $(MODEL_ROUNDS) $(MODEL_STEPS)
