BAREMETAL_PACKAGES_cortex-m3 := gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm
BAREMETAL_PACKAGES_riscv32 := gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf qemu-system-misc
ALL_PACKAGES += $(BAREMETAL_PACKAGES_cortex-m3) $(BAREMETAL_PACKAGES_riscv32)

BAREMETAL_TARGETS := test-on-cortex-m3 test-on-riscv32
OPTIONAL_FEATURE_TARGETS := $(BAREMETAL_TARGETS:=-optional)
BAREMETAL_VARIABLES = SOURCE=$(SOURCE) SPEC_TOOL=$(SPEC_TOOL) WARNINGS='$(WARNINGS)' ONLY='$(ONLY)' \
    ASSERTION_FLAGS='$(ASSERTION_FLAGS)'

.PHONY: test-baremetal $(BAREMETAL_TARGETS) $(OPTIONAL_FEATURE_TARGETS)

$(BAREMETAL_TARGETS): test-on-%: $(SPEC_TOOL)
	@tests/harness/install-packages $(BAREMETAL_PACKAGES_$*)
	@OUT=build/$* PROCESSOR=$* $(BAREMETAL_VARIABLES) bash tests/targets/baremetal/run_tests.sh

$(OPTIONAL_FEATURE_TARGETS): test-on-%-optional: $(SPEC_TOOL)
	@tests/harness/install-packages $(BAREMETAL_PACKAGES_$*)
	@OUT=build/$* PROCESSOR=$* $(BAREMETAL_VARIABLES) bash tests/targets/baremetal/run_optional_tests.sh

BAREMETAL_RESULTS := $(patsubst %,build/results/%.result,$(sort $(BAREMETAL_TARGETS) $(OPTIONAL_FEATURE_TARGETS)))

test-baremetal: $(BAREMETAL_RESULTS) ## test on an emulated Cortex-M3 and RISC-V, and print the port's size and speed
	@sed -n "/^on .*:$$/,/ passed, /{/ passed, /!p}" $(^:=.log)
	@tests/harness/total $^

build/lint/tests/targets/baremetal/riscv32.c.tidy: TIDY_FLAGS := --extra-arg=--target=riscv32-none-elf
