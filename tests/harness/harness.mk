# Finds, builds and runs the tests of `make test`. tests/README.md describes the three kinds.

HOST_CC ?= cc
HOST_CFLAGS := -std=c23 -O1 -g -Wall -Wextra
CHECK_LIBS = $(shell pkg-config --libs check)
TEST_PACKAGES += binutils check libc6-dev pkg-config

SPEC_TOOL := build/harness/spec_tool
FAULT_SUITE := build/harness/fault_suite
SPEC_SOURCES := tests/harness/test_spec.c tests/harness/check_output.c
FAULT_SUPPORT := $(OUT)/tests/harness/fault.o $(OUT)/tests/harness/host_support.o
RESULTS := $(OUT)/results

# Tests link a build of the library that has its internal assertions enabled.
ASSERTION_FLAGS := -DDBGMALLOC_ASSERTIONS
TEST_LIBRARY := $(OUT)/tests/dbgmalloc.o

# The paths that contain a word of ONLY, and no word of SKIP.
containing = $(foreach path,$2,$(if $(strip $(foreach part,$1,$(findstring $(part),$(path)))),$(path)))
chosen = $(sort $(filter-out $(call containing,$(SKIP),$1),$(call containing,$(or $(ONLY),/),$1)))

# Every source file directly in a feature's directory is a fault program, unless it is a Check suite.
NOT_FAULT_PROGRAMS := %_test.c tests/bench/% tests/fuzz/% tests/harness/% tests/real/% tests/redirect/%
FAULT_PROGRAMS := $(filter-out $(NOT_FAULT_PROGRAMS),$(wildcard tests/*/*.c tests/*/*.cpp))

FAULTS := $(call chosen,$(FAULT_PROGRAMS))
SUITES := $(call chosen,$(wildcard tests/*/*_test.c))
SCRIPTS := $(call chosen,$(wildcard tests/*/*_test.sh))
AREAS := $(patsubst %/,%,$(sort $(dir $(FAULTS))))
TEST_RESULTS := $(patsubst %,$(RESULTS)/%.result,$(AREAS) $(SUITES) $(SCRIPTS))

# Sets, in a recipe's shell, the variables that tests and their @flags may use.
TEST_ENV = export CC='$(CC)' CXX='$(CXX)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)' RUN='$(RUN)' \
    OUT=$(OUT) LIBRARY=$(TEST_LIBRARY) SOURCE=$(SOURCE) FEATURES="$$(cat $(OUT)/features)" \
    ACCESS_FLAGS="$$(cat $(OUT)/access-flags)"; unset DBGMALLOC_OPTIONS MAKEFLAGS MAKELEVEL;
TEST_TOOLS := $(SPEC_TOOL) $(OUT)/features $(OUT)/access-flags

# $(call build_test,COMPILER,LIBRARIES). Skips a test whose @needs are not met.
build_test = mkdir -p $(@D); rm -f $@; $(TEST_ENV) \
    ! $(SPEC_TOOL) applies "$$FEATURES" $< || \
    eval "$1 -I$(SOURCE) -I. -MD -MF $@.d -o $@ $< $$($(SPEC_TOOL) flags "$$FEATURES" $<) \
    $2 $(TEST_LIBRARY) \$$LDFLAGS $(LDLIBS)" || { echo "FAIL $<: build failed" >&2; exit 1; }

# $(call run_test,SOURCE,COMMAND)
run_test = mkdir -p $(@D); $(TEST_ENV) if $(SPEC_TOOL) applies "$$FEATURES" $1; \
    then tests/harness/record $@ $2; else : >$@; fi

$(TEST_LIBRARY): $(SOURCE)/dbgmalloc.c $(LIBRARY_FILES)
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LIBRARY_CFLAGS) $(ASSERTION_FLAGS) -c -o $@ $<

$(SPEC_TOOL): tests/harness/spec_tool.c $(SPEC_SOURCES) $(SPEC_SOURCES:.c=.h)
	@mkdir -p $(@D)
	$(HOST_CC) $(HOST_CFLAGS) -o $@ $(filter %.c,$^)

$(FAULT_SUITE): tests/harness/fault_suite.c tests/harness/suite.c $(SPEC_SOURCES) $(SPEC_TOOL)
	$(HOST_CC) $(HOST_CFLAGS) -o $@ $(filter %.c,$^) $(CHECK_LIBS)

# In `make -j deps test`, the tools must be there before anything looks for them.
$(SPEC_TOOL) $(OUT)/access-flags: $(filter deps deps-all,$(MAKECMDGOALS))

$(OUT)/features: tests/harness/features $(OUT)/access-flags $(FAULT_SUITE)
	@CC='$(CC)' CXX='$(CXX)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)' RUN='$(RUN)' OUT=$(OUT) \
	    CHECK_LIBS='$(CHECK_LIBS)' $< >$@

$(OUT)/access-flags: tools/access-flags
	@mkdir -p $(@D)
	@$(PRINT_ACCESS_FLAGS) >$@ 2>/dev/null || true

$(FAULT_SUPPORT): $(OUT)/%.o: %.c tests/harness/fault.h
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) -c -o $@ $<

$(OUT)/tests/%: tests/%.c $(TEST_LIBRARY) $(FAULT_SUPPORT) $(TEST_TOOLS)
	@$(call build_test,\$$CC \$$CFLAGS -O0 -g -w,$(FAULT_SUPPORT))

$(OUT)/tests/%: tests/%.cpp $(TEST_LIBRARY) $(FAULT_SUPPORT) $(TEST_TOOLS)
	@$(call build_test,\$$CXX \$$CFLAGS -O0 -g -w,$(FAULT_SUPPORT))

$(OUT)/tests/%_test: tests/%_test.c tests/harness/suite.c $(TEST_LIBRARY) $(TEST_TOOLS)
	@$(TEST_ENV) case "$$FEATURES" in *check*) ;; *) exit ;; esac; \
	    $(call build_test,\$$CC \$$CFLAGS -O0 -g tests/harness/suite.c,$(CHECK_LIBS))

.SECONDEXPANSION:
$(AREAS:%=$(RESULTS)/%.result): $(RESULTS)/%.result: $(FAULT_SUITE) FORCE \
    $$(addprefix $(OUT)/,$$(basename $$(call containing,$$*/,$(FAULTS))))
	@$(TEST_ENV) FAULTS='$(filter $*/%,$(FAULTS))' tests/harness/record $@ $(FAULT_SUITE)

$(SUITES:%=$(RESULTS)/%.result): $(RESULTS)/%.c.result: $(OUT)/% FORCE
	@mkdir -p $(@D); : >$@; grep -qw check $(OUT)/features || exit 0; \
	    export CK_DEFAULT_TIMEOUT=60; $(call run_test,$*.c,$(RUN) $<)

$(SCRIPTS:%=$(RESULTS)/%.result): $(RESULTS)/%.result: % $(TEST_LIBRARY) $(FAULT_SUPPORT) \
    $(TEST_TOOLS) FORCE
	@$(call run_test,$<,timeout 900 bash $<)

test: $(TEST_RESULTS) ## run the host's tests; ONLY=text and SKIP=text choose by path
	@tests/harness/total $^

# The last line of any other target. What the targets share is built first, so that they can run at
# the same time.
build/results/%.result: $(TEST_TOOLS) $(TEST_LIBRARY) $(FAULT_SUPPORT) $(AMALGAMATION) FORCE
	@tests/harness/record $@ $(MAKE) $*

# A header that has gone only makes its users out of date.
%.h: ;

.PHONY: test FORCE
-include $(wildcard $(OUT)/tests/*/*.d)
