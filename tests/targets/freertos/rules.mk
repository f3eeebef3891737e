# Debian has FreeRTOS only inside micropython's source. Set FREERTOS_KERNEL to test another version.
FREERTOS_KERNEL := build/sid/micropython/ports/cc3200/FreeRTOS/Source

.PHONY: test-freertos

build/sid/micropython/ports/cc3200/FreeRTOS/Source:
	tests/systems/fetch-sid source build/sid/micropython micropython

test-freertos: $(SPEC_TOOL) | $(FREERTOS_KERNEL) ## test under FreeRTOS on an emulated Cortex-M3
	@tests/harness/install-packages $(BAREMETAL_PACKAGES_cortex-m3)
	@OUT=build/freertos KERNEL=$(FREERTOS_KERNEL) $(BAREMETAL_VARIABLES) \
	    bash tests/targets/freertos/run_tests.sh

# These files include the kernel's headers.
FREERTOS_TIDY_STAMPS := $(patsubst %,build/lint/%.tidy,$(shell find port/freertos tests/targets/freertos -name '*.c'))
$(FREERTOS_TIDY_STAMPS): | $(FREERTOS_KERNEL)
$(FREERTOS_TIDY_STAMPS): TIDY_FLAGS := -p tests/targets/freertos \
    --config-file=tests/targets/baremetal/.clang-tidy
