ALL_PACKAGES += clang-22 libclang-rt-22-dev

FUZZ_FORMAT_RUNS ?= 100000

.PHONY: fuzz-format

build/format_fuzz: tests/fuzz/format_parser.c $(wildcard internal/libc/format_*)
	@mkdir -p $(@D)
	clang-22 -O1 -g -I. -fsanitize=fuzzer,undefined -fno-sanitize-recover=all -o $@ $<

fuzz-format: build/format_fuzz ## fuzz the printf-format parser; FUZZ_FORMAT_RUNS= sets how long
	$< -seed=1 -runs=$(FUZZ_FORMAT_RUNS) -max_len=100 -verbosity=0 -artifact_prefix=build/
	@echo '1 passed, 0 failed'

FUZZ_OPTIONS := build/fuzz-options
FUZZ_OPTIONS_RUNS := 200000

$(FUZZ_OPTIONS)/fuzz: tests/fuzz/option_parsers.c $(LIBRARY_FILES)
	@mkdir -p $(@D)/corpus
	clang-22 -g -O1 -w -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -o $@ $< $(LDLIBS)

# The fuzzer learns its words from the parsers' own string literals.
.PHONY: fuzz-options
fuzz-options: $(FUZZ_OPTIONS)/fuzz ## fuzz the option and suppression parsers, for FUZZ_OPTIONS_RUNS inputs
	grep -ho '"[a-z0-9_|-]*"' internal/runtime/option_table.c internal/runtime/option_parser.c internal/report/finding.c | \
	    tr -d '"' | tr '|' '\n' | sed -n 's/..*/"&"/p' >$(FUZZ_OPTIONS)/words
	cd $(FUZZ_OPTIONS) && ./fuzz -seed=1 -runs=$(FUZZ_OPTIONS_RUNS) -max_len=20000 -timeout=10 \
	    -dict=words -verbosity=0 -print_final_stats=1 corpus >log 2>&1 || { tail -n 40 log; exit 1; }
	@echo '1 passed, 0 failed'
