/* The memory layout. machine.sh defines the two origins for each processor. */
MEMORY
{
    flash (rx) : ORIGIN = machine_flash, LENGTH = 4M
    ram (rw)   : ORIGIN = machine_ram, LENGTH = 3584K /* the rest of 4M is for the shadow */
}

ENTRY(machine_reset)

SECTIONS
{
    .text : {
        KEEP(*(.vectors))
        *(.text* .rodata* .srodata*)
    } >flash
    .ARM.extab : { *(.ARM.extab*) } >flash
    .ARM.exidx : {
        __exidx_start = .;
        *(.ARM.exidx*)
        __exidx_end = .;
    } >flash
    .init_array : {
        machine_constructors = .;
        KEEP(*(SORT(.init_array.*) .init_array))
        machine_constructors_end = .;
    } >flash

    /* QEMU loads the data in place and clears the rest. */
    .data : {
        __data_start__ = .;
        *(.data* .sdata*)
    } >ram
    .tdata : {
        machine_thread_data = .;
        *(.tdata* .tbss*)
    } >ram
    .bss : {
        *(.sbss* .bss* COMMON)
        __bss_end__ = .;
    } >ram
    end = ALIGN(8);
    __StackTop = ORIGIN(ram) + LENGTH(ram);
}
