/* The program's entry point. AmigaDOS passes the command line in a0 and its length in d0. */
        .section .text.entry, "ax"
        .globl  _start, _exit
_start: movem.l %d2-%d7/%a2-%a6, -(%sp)
        move.l  %sp, entry_stack
        move.l  4.w, SysBase
        move.l  %d0, -(%sp)
        move.l  %a0, -(%sp)
        jsr     start_program

_exit:  move.l  4(%sp), %d2
        move.l  entry_stack, %sp
        jsr     end_program
        move.l  %d2, %d0
        movem.l (%sp)+, %d2-%d7/%a2-%a6
        rts

        .lcomm  entry_stack, 4
        .section .note.GNU-stack, "", @progbits
