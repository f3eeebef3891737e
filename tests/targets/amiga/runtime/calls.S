/*
 * C stubs for library calls, which take their arguments in registers. Each stub has its own
 * section, so that the linker can discard unused stubs.
 */
        .macro  save register
        move.l  %\register, -(%sp)
        .set    argument, argument + 4
        .endm

        .macro  restore register
        move.l  (%sp)+, %\register
        .endm

        .macro  if_used saved, action, registers:vararg
        .irp    used, \registers
        .ifc    \used, \saved
        \action \saved
        .endif
        .endr
        .endm

        .macro  call name, base, offset, registers:vararg
        .section .text.\name, "ax"
        .balign 2
        .globl  \name
\name:
        .set    argument, 4
        .irp    saved, d2, d3, d4, a2, a3, a6
        if_used \saved, save, a6, \registers
        .endr
        .irp    register, \registers
        .ifnb   \register
        move.l  argument(%sp), %\register
        .set    argument, argument + 4
        .endif
        .endr
        move.l  \base, %a6
        jsr     -\offset(%a6)
        .irp    saved, a6, a3, a2, d4, d3, d2
        if_used \saved, restore, a6, \registers
        .endr
        move.l  %d0, %a0                /* this compiler's ABI returns a pointer in a0 */
        rts
        .endm

        call    Disable, SysBase, 120
        call    Enable, SysBase, 126
        call    Forbid, SysBase, 132
        call    Permit, SysBase, 138
        call    SetSR, SysBase, 144, d0, d1
        call    Cause, SysBase, 180, a1
        call    Allocate, SysBase, 186, a0, d0
        call    Deallocate, SysBase, 192, a0, a1, d0
        call    AllocMem, SysBase, 198, d0, d1
        call    AllocAbs, SysBase, 204, d0, a1
        call    FreeMem, SysBase, 210, a1, d0
        call    AvailMem, SysBase, 216, d1
        call    AllocEntry, SysBase, 222, a0
        call    FreeEntry, SysBase, 228, a0
        call    AddHead, SysBase, 240, a0, a1
        call    AddTail, SysBase, 246, a0, a1
        call    AddTask, SysBase, 282, a1, a2, a3
        call    RemTask, SysBase, 288, a1
        call    FindTask, SysBase, 294, a1
        call    SetTaskPri, SysBase, 300, a1, d0
        call    SetSignal, SysBase, 306, d0, d1
        call    Wait, SysBase, 318, d0
        call    Signal, SysBase, 324, a1, d0
        call    AllocSignal, SysBase, 330, d0
        call    FreeSignal, SysBase, 336, d0
        call    AddPort, SysBase, 354, a1
        call    RemPort, SysBase, 360, a1
        call    FindPort, SysBase, 390, a1
        call    CloseLibrary, SysBase, 414, a1
        call    SetFunction, SysBase, 420, a1, a0, d0
        call    OpenResource, SysBase, 498, a1
        call    RawPutChar, SysBase, 516, d0
        call    TypeOfMem, SysBase, 534, a1
        call    OpenLibrary, SysBase, 552, a1, d0
        call    CreateIORequest, SysBase, 654, a0, d0
        call    DeleteIORequest, SysBase, 660, a0
        call    CreateMsgPort, SysBase, 666
        call    DeleteMsgPort, SysBase, 672, a0
        call    AllocVec, SysBase, 684, d0, d1
        call    FreeVec, SysBase, 690, a1
        call    CreatePool, SysBase, 696, d0, d1, d2
        call    DeletePool, SysBase, 702, a0
        call    AllocPooled, SysBase, 708, a0, d0
        call    FreePooled, SysBase, 714, a0, a1, d0
        call    AddMemHandler, SysBase, 774, a1
        call    RemMemHandler, SysBase, 780, a1

        call    Open, DOSBase, 30, d1, d2
        call    Close, DOSBase, 36, d1
        call    Read, DOSBase, 42, d1, d2, d3
        call    Write, DOSBase, 48, d1, d2, d3
        call    Output, DOSBase, 60
        call    Seek, DOSBase, 66, d1, d2, d3
        call    Lock, DOSBase, 84, d1, d2
        call    UnLock, DOSBase, 90, d1
        call    DupLock, DOSBase, 96, d1
        call    CreateDir, DOSBase, 120, d1
        call    CurrentDir, DOSBase, 126, d1
        call    IoErr, DOSBase, 132
        call    LoadSeg, DOSBase, 150, d1
        call    UnLoadSeg, DOSBase, 156, d1
        call    DateStamp, DOSBase, 192, d1
        call    Delay, DOSBase, 198, d1
        call    ParentDir, DOSBase, 210, d1
        call    AllocDosObject, DOSBase, 228, d1, d2
        call    FreeDosObject, DOSBase, 234, d1, d2
        call    FGets, DOSBase, 336, d1, d2, d3
        call    VFPrintf, DOSBase, 354, d1, d2, d3
        call    OpenFromLock, DOSBase, 378, d1
        call    NameFromLock, DOSBase, 402, d1, d2, d3
        call    SetIoErr, DOSBase, 462, d1
        call    CreateNewProc, DOSBase, 498, d1
        call    RunCommand, DOSBase, 504, d1, d2, d3, d4
        call    GetArgStr, DOSBase, 534
        call    SystemTagList, DOSBase, 606, d1, d2
        call    AssignLock, DOSBase, 612, d1, d2
        call    AssignAdd, DOSBase, 630, d1, d2
        call    AddPart, DOSBase, 882, d1, d2, d3
        call    SetVar, DOSBase, 900, d1, d2, d3, d4
        call    GetVar, DOSBase, 906, d1, d2, d3, d4
        call    DeleteVar, DOSBase, 912, d1, d2

        .section .note.GNU-stack, "", @progbits
