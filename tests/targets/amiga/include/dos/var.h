/* dos.library's variables. */
#ifndef DOS_VAR_H
#define DOS_VAR_H

#define GVF_LOCAL_ONLY 0x200
#define GVF_BINARY_VAR 0x400

#endif
