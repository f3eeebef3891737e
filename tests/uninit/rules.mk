# Clang compiles the fault programs of uninit mode, for the target of CC. CC compiles the library
# and support/plain.c, which stands for a prebuilt library, and links the program.

TEST_PACKAGES += clang-22 libclang-rt-22-dev

UNINIT_CC = clang-22 $(if $(RUN),--target=$(shell $(CC) -dumpmachine))
UNINIT_PLAIN := $(OUT)/tests/uninit/plain.o

$(UNINIT_PLAIN): tests/uninit/support/plain.c tests/uninit/support/plain.h
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) -O2 -c -o $@ $<

# $(call build_uninit_test,LINKER)
build_uninit_test = rm -f $@; $(TEST_ENV) ! $(SPEC_TOOL) applies "$$FEATURES" $< || \
    { $(UNINIT_CC) $$(tools/uninit-flags --any-clang) -O0 -g -w -I$(SOURCE) -I. -MD -MT $@ \
    -MF $@.d $$($(SPEC_TOOL) flags "$$FEATURES" $<) -c -o $@.o $< && \
    $1 $(CFLAGS) -o $@ $@.o $(UNINIT_PLAIN) $(FAULT_SUPPORT) $(TEST_LIBRARY) $(LDFLAGS) $(LDLIBS); } || \
    { echo "FAIL $<: build failed" >&2; exit 1; }
UNINIT_TEST_INPUTS := tools/uninit-flags $(UNINIT_PLAIN) $(TEST_LIBRARY) $(FAULT_SUPPORT) $(TEST_TOOLS)

$(OUT)/tests/uninit/%: tests/uninit/%.c $(UNINIT_TEST_INPUTS)
	@$(call build_uninit_test,$(CC))

$(OUT)/tests/uninit/%: tests/uninit/%.cpp $(UNINIT_TEST_INPUTS)
	@$(call build_uninit_test,$(CXX))
