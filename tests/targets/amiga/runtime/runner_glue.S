/* The parts of the runner that C cannot express. */
        .text
        .globl  launcher, on_exception, system_patches

/* A segment for RunCommand(). It fills the stack with a pattern and runs the real program. */
        .balign 4
        .long   0
launcher:
        .long   0
        movem.l %d0/%a0, -(%sp)
        pea     8(%sp)
        jsr     fill_stack
        addq.l  #4, %sp
        movem.l (%sp)+, %d0/%a0
        move.l  program_entry, %a1
        jsr     (%a1)
        move.l  %d0, -(%sp)
        jsr     measure_stack
        move.l  (%sp)+, %d0
        rts

/* A task's tc_TrapCode. It starts in supervisor mode, with the exception number and the CPU's
   exception frame on the stack. */
on_exception:
        move.l  (%sp)+, %d0
        move.l  SysBase, %a0
        btst    #0, 297(%a0)            /* AttnFlags: a 68010 or later */
        bne     1f
        cmp.l   #3, %d0
        bhi     1f
        addq.l  #8, %sp                 /* the 68000's bus and address errors push more */
1:      move.l  2(%sp), %d1
        and.w   #0xdfff, %sr
        move.l  %d1, -(%sp)
        move.l  %d0, -(%sp)
        jsr     program_crashed

/* Runs the dos.library function at `offset` below the filled part of the stack, so that its stack
   use is not measured. */
        .macro  patch offset
        .text
1:      cmp.l   filled_low, %sp
        blo     2f
        cmp.l   filled_high, %sp
        bhi     2f
        move.l  %a5, -(%sp)
        move.l  %sp, %a5
        move.l  filled_low, %sp
        jsr     2f
        move.l  %a5, %sp
        move.l  (%sp)+, %a5
        rts
2:      move.l  3f, -(%sp)
        rts
        .data
        .long   -\offset, 1b
3:      .long   0
        .endm

        .data
        .balign 2
system_patches:
        .irp    offset, 30, 36, 42, 48, 66, 216, 402, 882, 906 /* called by ports and libcs */
        patch   \offset
        .endr
        .long   0

        .section .note.GNU-stack, "", @progbits
