/* Generated from functions.def by tools/generate_redirects.py. Do not edit.
   For bsd.h: removes the macros of fortified system headers. */
/* clang-format off */
#undef memcpy
#undef memmove
#undef memset
#undef strcpy
#undef strncpy
#undef strcat
#undef strncat
#undef sprintf
#undef snprintf
#undef vsprintf
#undef vsnprintf
#undef fgets
#undef memccpy
#undef stpcpy
#undef stpncpy
#undef bcopy
#undef bzero
#undef strlcpy
#undef strlcat
/* clang-format on */
