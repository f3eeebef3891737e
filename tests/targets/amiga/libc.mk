# A libc for the 68000: the few parts of Debian's newlib-source that the tests use, and runtime/.

AMIGA_NEWLIB := $(AMIGA_OUT)/newlib/libc
AMIGA_LIBC := $(AMIGA_OUT)/libc.a

AMIGA_LIBC_SOURCES := ctype/ctype_ errno/errno locale/locale locale/localeconv search/qsort \
    signal/raise signal/signal time/clock \
    $(addprefix reent/,closer fstatr impure isattyr lseekr readr reent sbrkr signalr timesr writer) \
    $(addprefix stdlib/,__atexit __call_atexit abort atexit atoi calloc exit malloc mbtowc_r mlock \
        realloc strtol strtoul wcrtomb wcsnrtombs wcsrtombs wctomb_r) \
    $(addprefix string/,memchr memcmp memcpy memmove memset stpcpy strcat strchr strcmp strcpy \
        strcspn strdup strdup_r strlen strncat strncmp strncpy strnlen strrchr strspn strstr strtok \
        strtok_r wcscat wcscmp wcscpy wcslen wcsncat wcsncpy wmemcpy wmemmove wmemset) \
    $(addprefix stdio/,fclose fflush fgets findfp fprintf fputc fputs fread fvwrite fwalk fwrite \
        makebuf printf putc putchar puts refill setvbuf snprintf sprintf stdio vfprintf vprintf \
        vsnprintf vsprintf wbuf wsetup)

AMIGA_MALLOC_PARTS := MALLOC FREE CALLOC REALLOC MALLOC_USABLE_SIZE
AMIGA_LIBC_OBJECTS := $(AMIGA_LIBC_SOURCES:%=$(AMIGA_NEWLIB)/%.o) \
    $(AMIGA_MALLOC_PARTS:%=$(AMIGA_NEWLIB)/%.part.o) $(AMIGA_NEWLIB)/svfprintf.o \
    $(AMIGA_NEWLIB)/vfiprintf.o $(AMIGA_NEWLIB)/svfiprintf.o \
    $(patsubst %,$(AMIGA_OUT)/runtime/%.o,entry calls amiga_lib system arithmetic)

# $(call amiga_newlib,SOURCE,FLAGS)
amiga_newlib = @$(AMIGA_GCC) -c -o $@ -O1 -w -D_COMPILING_NEWLIB $2 $(AMIGA_NEWLIB)/$1.c

$(AMIGA_NEWLIB)/include:
	@mkdir -p $(AMIGA_OUT)
	tar -xf /usr/src/newlib/newlib-*.tar.xz -C $(AMIGA_OUT) --strip-components=1 \
	    --wildcards '*/newlib/libc'

$(AMIGA_LIBC_OBJECTS): tests/targets/amiga/cc tests/targets/amiga/include/newlib.h | $(AMIGA_NEWLIB)/include

$(AMIGA_NEWLIB)/%.o:
	$(call amiga_newlib,$*)

$(AMIGA_NEWLIB)/%.part.o:
	$(call amiga_newlib,stdlib/nano-mallocr,-DINTERNAL_NEWLIB -DDEFINE_$*)

$(AMIGA_NEWLIB)/svfprintf.o:
	$(call amiga_newlib,stdio/vfprintf,-DSTRING_ONLY)

$(AMIGA_NEWLIB)/vfiprintf.o:
	$(call amiga_newlib,stdio/vfprintf,-DINTEGER_ONLY)

$(AMIGA_NEWLIB)/svfiprintf.o:
	$(call amiga_newlib,stdio/vfprintf,-DSTRING_ONLY -DINTEGER_ONLY)

$(AMIGA_OUT)/runtime/%.o: tests/targets/amiga/runtime/%.c | $(AMIGA_NEWLIB)/include
	@mkdir -p $(@D)
	@$(AMIGA_GCC) -c -o $@ -O2 -g -Wall -Wextra $<

$(AMIGA_OUT)/runtime/%.o: tests/targets/amiga/runtime/%.S
	@mkdir -p $(@D)
	@$(AMIGA_GCC) -c -o $@ $<

$(AMIGA_LIBC): $(AMIGA_LIBC_OBJECTS)
	@rm -f $@
	@m68k-linux-gnu-ar rcs $@ $^
