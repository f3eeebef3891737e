/* One image at address 0, which hunk.py makes relocatable. */
ENTRY(_start)
SECTIONS {
    .text 0 : {
        KEEP(*(.text.entry))
        *(.text .text.* .rodata .rodata.* .data .data.*)
        . = ALIGN(4);
        first_constructor = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array))
        end_of_constructors = .;
        first_destructor = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*)))
        KEEP(*(.fini_array))
        end_of_destructors = .;
    }
    .bss : { *(.bss .bss.* COMMON) }
    /DISCARD/ : { *(.note* .comment .eh_frame) }
}
