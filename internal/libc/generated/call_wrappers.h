/* Generated from calls.def by tools/generate_calls.py. Do not edit. */
/* clang-format off */
int libc_symbol_open(void * argument0, int argument1, ...) __asm__("open");
DEFINE_WRAPPER(int dbgmalloc_open(void * argument0, int argument1, ...))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    unsigned argument2;
    GET_OPTIONAL_ARGUMENT(argument2, argument1);
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "open", rules))
        return (int)(long)-1;
    result = libc_symbol_open(argument0, argument1, argument2);
    return result;
}
int libc_symbol_openat(int argument0, void * argument1, int argument2, ...) __asm__("openat");
DEFINE_WRAPPER(int dbgmalloc_openat(int argument0, void * argument1, int argument2, ...))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 1, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    unsigned argument3;
    GET_OPTIONAL_ARGUMENT(argument3, argument2);
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "openat", rules))
        return (int)(long)-1;
    result = libc_symbol_openat(argument0, argument1, argument2, argument3);
    return result;
}
int libc_symbol_creat(void * argument0, unsigned argument1) __asm__("creat");
DEFINE_WRAPPER(int dbgmalloc_creat(void * argument0, unsigned argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "creat", rules))
        return (int)(long)-1;
    result = libc_symbol_creat(argument0, argument1);
    return result;
}
int libc_symbol_stat(void * argument0, void * argument1) __asm__("stat");
DEFINE_WRAPPER(int dbgmalloc_stat(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_WRITE, 1, sizeof(struct stat), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "stat", rules))
        return (int)(long)-1;
    result = libc_symbol_stat(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_lstat(void * argument0, void * argument1) __asm__("lstat");
DEFINE_WRAPPER(int dbgmalloc_lstat(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_WRITE, 1, sizeof(struct stat), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "lstat", rules))
        return (int)(long)-1;
    result = libc_symbol_lstat(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_fstat(int argument0, void * argument1) __asm__("fstat");
DEFINE_WRAPPER(int dbgmalloc_fstat(int argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 1, sizeof(struct stat), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "fstat", rules))
        return (int)(long)-1;
    result = libc_symbol_fstat(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_fstatat(int argument0, void * argument1, void * argument2, int argument3) __asm__("fstatat");
DEFINE_WRAPPER(int dbgmalloc_fstatat(int argument0, void * argument1, void * argument2, int argument3))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 1, 1, 1}, {RULE_WRITE, 2, sizeof(struct stat), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "fstatat", rules))
        return (int)(long)-1;
    result = libc_symbol_fstatat(argument0, argument1, argument2, argument3);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_statfs(void * argument0, void * argument1) __asm__("statfs");
DEFINE_WRAPPER(int dbgmalloc_statfs(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_WRITE, 1, sizeof(struct statfs), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "statfs", rules))
        return (int)(long)-1;
    result = libc_symbol_statfs(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_fstatfs(int argument0, void * argument1) __asm__("fstatfs");
DEFINE_WRAPPER(int dbgmalloc_fstatfs(int argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 1, sizeof(struct statfs), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "fstatfs", rules))
        return (int)(long)-1;
    result = libc_symbol_fstatfs(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_statvfs(void * argument0, void * argument1) __asm__("statvfs");
DEFINE_WRAPPER(int dbgmalloc_statvfs(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_WRITE, 1, sizeof(struct statvfs), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "statvfs", rules))
        return (int)(long)-1;
    result = libc_symbol_statvfs(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_truncate(void * argument0, long argument1) __asm__("truncate");
DEFINE_WRAPPER(int dbgmalloc_truncate(void * argument0, long argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "truncate", rules))
        return (int)(long)-1;
    result = libc_symbol_truncate(argument0, argument1);
    return result;
}
int libc_symbol_mkstemp(void * argument0) __asm__("mkstemp");
DEFINE_WRAPPER(int dbgmalloc_mkstemp(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "mkstemp", rules))
        return (int)(long)-1;
    result = libc_symbol_mkstemp(argument0);
    return result;
}
int libc_symbol_mkostemp(void * argument0, int argument1) __asm__("mkostemp");
DEFINE_WRAPPER(int dbgmalloc_mkostemp(void * argument0, int argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "mkostemp", rules))
        return (int)(long)-1;
    result = libc_symbol_mkostemp(argument0, argument1);
    return result;
}
int libc_symbol_access(void * argument0, int argument1) __asm__("access");
DEFINE_WRAPPER(int dbgmalloc_access(void * argument0, int argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "access", rules))
        return (int)(long)-1;
    result = libc_symbol_access(argument0, argument1);
    return result;
}
int libc_symbol_faccessat(int argument0, void * argument1, int argument2, int argument3) __asm__("faccessat");
DEFINE_WRAPPER(int dbgmalloc_faccessat(int argument0, void * argument1, int argument2, int argument3))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 1, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "faccessat", rules))
        return (int)(long)-1;
    result = libc_symbol_faccessat(argument0, argument1, argument2, argument3);
    return result;
}
int libc_symbol_chdir(void * argument0) __asm__("chdir");
DEFINE_WRAPPER(int dbgmalloc_chdir(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "chdir", rules))
        return (int)(long)-1;
    result = libc_symbol_chdir(argument0);
    return result;
}
int libc_symbol_chmod(void * argument0, unsigned argument1) __asm__("chmod");
DEFINE_WRAPPER(int dbgmalloc_chmod(void * argument0, unsigned argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "chmod", rules))
        return (int)(long)-1;
    result = libc_symbol_chmod(argument0, argument1);
    return result;
}
int libc_symbol_chown(void * argument0, unsigned argument1, unsigned argument2) __asm__("chown");
DEFINE_WRAPPER(int dbgmalloc_chown(void * argument0, unsigned argument1, unsigned argument2))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "chown", rules))
        return (int)(long)-1;
    result = libc_symbol_chown(argument0, argument1, argument2);
    return result;
}
int libc_symbol_lchown(void * argument0, unsigned argument1, unsigned argument2) __asm__("lchown");
DEFINE_WRAPPER(int dbgmalloc_lchown(void * argument0, unsigned argument1, unsigned argument2))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "lchown", rules))
        return (int)(long)-1;
    result = libc_symbol_lchown(argument0, argument1, argument2);
    return result;
}
int libc_symbol_mkdir(void * argument0, unsigned argument1) __asm__("mkdir");
DEFINE_WRAPPER(int dbgmalloc_mkdir(void * argument0, unsigned argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "mkdir", rules))
        return (int)(long)-1;
    result = libc_symbol_mkdir(argument0, argument1);
    return result;
}
int libc_symbol_mkfifo(void * argument0, unsigned argument1) __asm__("mkfifo");
DEFINE_WRAPPER(int dbgmalloc_mkfifo(void * argument0, unsigned argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "mkfifo", rules))
        return (int)(long)-1;
    result = libc_symbol_mkfifo(argument0, argument1);
    return result;
}
int libc_symbol_rmdir(void * argument0) __asm__("rmdir");
DEFINE_WRAPPER(int dbgmalloc_rmdir(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "rmdir", rules))
        return (int)(long)-1;
    result = libc_symbol_rmdir(argument0);
    return result;
}
int libc_symbol_remove(void * argument0) __asm__("remove");
DEFINE_WRAPPER(int dbgmalloc_remove(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "remove", rules))
        return (int)(long)-1;
    result = libc_symbol_remove(argument0);
    return result;
}
int libc_symbol_rename(void * argument0, void * argument1) __asm__("rename");
DEFINE_WRAPPER(int dbgmalloc_rename(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_STRING, 1, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "rename", rules))
        return (int)(long)-1;
    result = libc_symbol_rename(argument0, argument1);
    return result;
}
int libc_symbol_renameat(int argument0, void * argument1, int argument2, void * argument3) __asm__("renameat");
DEFINE_WRAPPER(int dbgmalloc_renameat(int argument0, void * argument1, int argument2, void * argument3))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 1, 1, 1}, {RULE_STRING, 3, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "renameat", rules))
        return (int)(long)-1;
    result = libc_symbol_renameat(argument0, argument1, argument2, argument3);
    return result;
}
int libc_symbol_link(void * argument0, void * argument1) __asm__("link");
DEFINE_WRAPPER(int dbgmalloc_link(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_STRING, 1, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "link", rules))
        return (int)(long)-1;
    result = libc_symbol_link(argument0, argument1);
    return result;
}
int libc_symbol_symlink(void * argument0, void * argument1) __asm__("symlink");
DEFINE_WRAPPER(int dbgmalloc_symlink(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_STRING, 1, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "symlink", rules))
        return (int)(long)-1;
    result = libc_symbol_symlink(argument0, argument1);
    return result;
}
int libc_symbol_unlink(void * argument0) __asm__("unlink");
DEFINE_WRAPPER(int dbgmalloc_unlink(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "unlink", rules))
        return (int)(long)-1;
    result = libc_symbol_unlink(argument0);
    return result;
}
int libc_symbol_unlinkat(int argument0, void * argument1, int argument2) __asm__("unlinkat");
DEFINE_WRAPPER(int dbgmalloc_unlinkat(int argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 1, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "unlinkat", rules))
        return (int)(long)-1;
    result = libc_symbol_unlinkat(argument0, argument1, argument2);
    return result;
}
int libc_symbol_utime(void * argument0, void * argument1) __asm__("utime");
DEFINE_WRAPPER(int dbgmalloc_utime(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_READ, 1, sizeof(struct utimbuf), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "utime", rules))
        return (int)(long)-1;
    result = libc_symbol_utime(argument0, argument1);
    return result;
}
int libc_symbol_utimes(void * argument0, void * argument1) __asm__("utimes");
DEFINE_WRAPPER(int dbgmalloc_utimes(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_READ, 1, sizeof(struct timeval), 2}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "utimes", rules))
        return (int)(long)-1;
    result = libc_symbol_utimes(argument0, argument1);
    return result;
}
int libc_symbol_utimensat(int argument0, void * argument1, void * argument2, int argument3) __asm__("utimensat");
DEFINE_WRAPPER(int dbgmalloc_utimensat(int argument0, void * argument1, void * argument2, int argument3))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 1, 1, 1}, {RULE_READ, 2, sizeof(struct timespec), 2}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "utimensat", rules))
        return (int)(long)-1;
    result = libc_symbol_utimensat(argument0, argument1, argument2, argument3);
    return result;
}
int libc_symbol_futimens(int argument0, void * argument1) __asm__("futimens");
DEFINE_WRAPPER(int dbgmalloc_futimens(int argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_READ, 1, sizeof(struct timespec), 2}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "futimens", rules))
        return (int)(long)-1;
    result = libc_symbol_futimens(argument0, argument1);
    return result;
}
int libc_symbol_inotify_add_watch(int argument0, void * argument1, unsigned argument2) __asm__("inotify_add_watch");
DEFINE_WRAPPER(int dbgmalloc_inotify_add_watch(int argument0, void * argument1, unsigned argument2))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 1, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "inotify_add_watch", rules))
        return (int)(long)-1;
    result = libc_symbol_inotify_add_watch(argument0, argument1, argument2);
    return result;
}
int libc_symbol_scandir(void * argument0, void * argument1, void * argument2, void * argument3) __asm__("scandir");
DEFINE_WRAPPER(int dbgmalloc_scandir(void * argument0, void * argument1, void * argument2, void * argument3))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_ENTRIES, 1, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "scandir", rules))
        return (int)(long)-1;
    result = libc_symbol_scandir(argument0, argument1, argument2, argument3);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_closedir(void * argument0) __asm__("closedir");
DEFINE_WRAPPER(int dbgmalloc_closedir(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_RELEASE, 0, 0, 0}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "closedir", rules))
        return (int)(long)-1;
    result = libc_symbol_closedir(argument0);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
long libc_symbol_pathconf(void * argument0, int argument1) __asm__("pathconf");
DEFINE_WRAPPER(long dbgmalloc_pathconf(void * argument0, int argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "pathconf", rules))
        return (long)(long)-1;
    result = libc_symbol_pathconf(argument0, argument1);
    return result;
}
long libc_symbol_readlink(void * argument0, void * argument1, size_t argument2) __asm__("readlink");
DEFINE_WRAPPER(long dbgmalloc_readlink(void * argument0, void * argument1, size_t argument2))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_STORE, 1, sizeof(char), -3}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "readlink", rules))
        return (long)(long)-1;
    result = libc_symbol_readlink(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
long libc_symbol_readlinkat(int argument0, void * argument1, void * argument2, size_t argument3) __asm__("readlinkat");
DEFINE_WRAPPER(long dbgmalloc_readlinkat(int argument0, void * argument1, void * argument2, size_t argument3))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 1, 1, 1}, {RULE_STORE, 2, sizeof(char), -4}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "readlinkat", rules))
        return (long)(long)-1;
    result = libc_symbol_readlinkat(argument0, argument1, argument2, argument3);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_pipe(void * argument0) __asm__("pipe");
DEFINE_WRAPPER(int dbgmalloc_pipe(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 0, sizeof(int), 2}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pipe", rules))
        return (int)(long)-1;
    result = libc_symbol_pipe(argument0);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_pipe2(void * argument0, int argument1) __asm__("pipe2");
DEFINE_WRAPPER(int dbgmalloc_pipe2(void * argument0, int argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 0, sizeof(int), 2}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "pipe2", rules))
        return (int)(long)-1;
    result = libc_symbol_pipe2(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_socketpair(int argument0, int argument1, int argument2, void * argument3) __asm__("socketpair");
DEFINE_WRAPPER(int dbgmalloc_socketpair(int argument0, int argument1, int argument2, void * argument3))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 3, sizeof(int), 2}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "socketpair", rules))
        return (int)(long)-1;
    result = libc_symbol_socketpair(argument0, argument1, argument2, argument3);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_poll(void * argument0, size_t argument1, int argument2) __asm__("poll");
DEFINE_WRAPPER(int dbgmalloc_poll(void * argument0, size_t argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(struct pollfd), -2}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "poll", rules))
        return (int)(long)-1;
    result = libc_symbol_poll(argument0, argument1, argument2);
    return result;
}
int libc_symbol_select(int argument0, void * argument1, void * argument2, void * argument3, void * argument4) __asm__("select");
DEFINE_WRAPPER(int dbgmalloc_select(int argument0, void * argument1, void * argument2, void * argument3, void * argument4))
{
    static const struct argument_rule rules[] = {{RULE_DESCRIPTOR_SET, 1, sizeof(char), -1}, {RULE_DESCRIPTOR_SET, 2, sizeof(char), -1}, {RULE_DESCRIPTOR_SET, 3, sizeof(char), -1}, {RULE_MODIFY, 4, sizeof(struct timeval), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    state.arguments[4] = (uptr)argument4;
    if (!BEGIN_DESCRIBED_CALL(state, "select", rules))
        return (int)(long)-1;
    result = libc_symbol_select(argument0, argument1, argument2, argument3, argument4);
    return result;
}
int libc_symbol_epoll_ctl(int argument0, int argument1, int argument2, void * argument3) __asm__("epoll_ctl");
DEFINE_WRAPPER(int dbgmalloc_epoll_ctl(int argument0, int argument1, int argument2, void * argument3))
{
    static const struct argument_rule rules[] = {{RULE_READ, 3, sizeof(struct epoll_event), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "epoll_ctl", rules))
        return (int)(long)-1;
    result = libc_symbol_epoll_ctl(argument0, argument1, argument2, argument3);
    return result;
}
int libc_symbol_epoll_wait(int argument0, void * argument1, int argument2, int argument3) __asm__("epoll_wait");
DEFINE_WRAPPER(int dbgmalloc_epoll_wait(int argument0, void * argument1, int argument2, int argument3))
{
    static const struct argument_rule rules[] = {{RULE_STORE, 1, sizeof(struct epoll_event), -3}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "epoll_wait", rules))
        return (int)(long)-1;
    result = libc_symbol_epoll_wait(argument0, argument1, argument2, argument3);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_epoll_pwait(int argument0, void * argument1, int argument2, int argument3, void * argument4) __asm__("epoll_pwait");
DEFINE_WRAPPER(int dbgmalloc_epoll_pwait(int argument0, void * argument1, int argument2, int argument3, void * argument4))
{
    static const struct argument_rule rules[] = {{RULE_STORE, 1, sizeof(struct epoll_event), -3}, {RULE_READ, 4, sizeof(sigset_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    state.arguments[4] = (uptr)argument4;
    if (!BEGIN_DESCRIBED_CALL(state, "epoll_pwait", rules))
        return (int)(long)-1;
    result = libc_symbol_epoll_pwait(argument0, argument1, argument2, argument3, argument4);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_tcgetattr(int argument0, void * argument1) __asm__("tcgetattr");
DEFINE_WRAPPER(int dbgmalloc_tcgetattr(int argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 1, sizeof(struct termios), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "tcgetattr", rules))
        return (int)(long)-1;
    result = libc_symbol_tcgetattr(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_tcsetattr(int argument0, int argument1, void * argument2) __asm__("tcsetattr");
DEFINE_WRAPPER(int dbgmalloc_tcsetattr(int argument0, int argument1, void * argument2))
{
    static const struct argument_rule rules[] = {{RULE_READ, 2, sizeof(struct termios), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "tcsetattr", rules))
        return (int)(long)-1;
    result = libc_symbol_tcsetattr(argument0, argument1, argument2);
    return result;
}
int libc_symbol_bind(int argument0, void * argument1, unsigned argument2) __asm__("bind");
DEFINE_WRAPPER(int dbgmalloc_bind(int argument0, void * argument1, unsigned argument2))
{
    static const struct argument_rule rules[] = {{RULE_READ, 1, sizeof(char), -3}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "bind", rules))
        return (int)(long)-1;
    result = libc_symbol_bind(argument0, argument1, argument2);
    return result;
}
int libc_symbol_connect(int argument0, void * argument1, unsigned argument2) __asm__("connect");
DEFINE_WRAPPER(int dbgmalloc_connect(int argument0, void * argument1, unsigned argument2))
{
    static const struct argument_rule rules[] = {{RULE_READ, 1, sizeof(char), -3}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "connect", rules))
        return (int)(long)-1;
    result = libc_symbol_connect(argument0, argument1, argument2);
    return result;
}
int libc_symbol_accept(int argument0, void * argument1, void * argument2) __asm__("accept");
DEFINE_WRAPPER(int dbgmalloc_accept(int argument0, void * argument1, void * argument2))
{
    static const struct argument_rule rules[] = {{RULE_STORE_SIZED, 1, sizeof(char), -3}, {RULE_MODIFY, 2, sizeof(socklen_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "accept", rules))
        return (int)(long)-1;
    result = libc_symbol_accept(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_accept4(int argument0, void * argument1, void * argument2, int argument3) __asm__("accept4");
DEFINE_WRAPPER(int dbgmalloc_accept4(int argument0, void * argument1, void * argument2, int argument3))
{
    static const struct argument_rule rules[] = {{RULE_STORE_SIZED, 1, sizeof(char), -3}, {RULE_MODIFY, 2, sizeof(socklen_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "accept4", rules))
        return (int)(long)-1;
    result = libc_symbol_accept4(argument0, argument1, argument2, argument3);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_getsockname(int argument0, void * argument1, void * argument2) __asm__("getsockname");
DEFINE_WRAPPER(int dbgmalloc_getsockname(int argument0, void * argument1, void * argument2))
{
    static const struct argument_rule rules[] = {{RULE_STORE_SIZED, 1, sizeof(char), -3}, {RULE_MODIFY, 2, sizeof(socklen_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "getsockname", rules))
        return (int)(long)-1;
    result = libc_symbol_getsockname(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_getpeername(int argument0, void * argument1, void * argument2) __asm__("getpeername");
DEFINE_WRAPPER(int dbgmalloc_getpeername(int argument0, void * argument1, void * argument2))
{
    static const struct argument_rule rules[] = {{RULE_STORE_SIZED, 1, sizeof(char), -3}, {RULE_MODIFY, 2, sizeof(socklen_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "getpeername", rules))
        return (int)(long)-1;
    result = libc_symbol_getpeername(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_getsockopt(int argument0, int argument1, int argument2, void * argument3, void * argument4) __asm__("getsockopt");
DEFINE_WRAPPER(int dbgmalloc_getsockopt(int argument0, int argument1, int argument2, void * argument3, void * argument4))
{
    static const struct argument_rule rules[] = {{RULE_STORE_SIZED, 3, sizeof(char), -5}, {RULE_MODIFY, 4, sizeof(socklen_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    state.arguments[4] = (uptr)argument4;
    if (!BEGIN_DESCRIBED_CALL(state, "getsockopt", rules))
        return (int)(long)-1;
    result = libc_symbol_getsockopt(argument0, argument1, argument2, argument3, argument4);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_setsockopt(int argument0, int argument1, int argument2, void * argument3, unsigned argument4) __asm__("setsockopt");
DEFINE_WRAPPER(int dbgmalloc_setsockopt(int argument0, int argument1, int argument2, void * argument3, unsigned argument4))
{
    static const struct argument_rule rules[] = {{RULE_READ, 3, sizeof(char), -5}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    state.arguments[4] = (uptr)argument4;
    if (!BEGIN_DESCRIBED_CALL(state, "setsockopt", rules))
        return (int)(long)-1;
    result = libc_symbol_setsockopt(argument0, argument1, argument2, argument3, argument4);
    return result;
}
int libc_symbol_inet_pton(int argument0, void * argument1, void * argument2) __asm__("inet_pton");
DEFINE_WRAPPER(int dbgmalloc_inet_pton(int argument0, void * argument1, void * argument2))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 1, 1, 1}, {RULE_MODIFY, 2, sizeof(struct in_addr), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "inet_pton", rules))
        return (int)(long)-1;
    result = libc_symbol_inet_pton(argument0, argument1, argument2);
    return result;
}
int libc_symbol_gethostname(void * argument0, size_t argument1) __asm__("gethostname");
DEFINE_WRAPPER(int dbgmalloc_gethostname(void * argument0, size_t argument1))
{
    static const struct argument_rule rules[] = {{RULE_STORE_STRING, 0, sizeof(char), -2}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "gethostname", rules))
        return (int)(long)-1;
    result = libc_symbol_gethostname(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_getifaddrs(void * argument0) __asm__("getifaddrs");
DEFINE_WRAPPER(int dbgmalloc_getifaddrs(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_ACQUIRE, 0, 0, 0}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "getifaddrs", rules))
        return (int)(long)-1;
    result = libc_symbol_getifaddrs(argument0);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
long libc_symbol_readv(int argument0, void * argument1, int argument2) __asm__("readv");
DEFINE_WRAPPER(long dbgmalloc_readv(int argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_INPUT_VECTORS, 1, sizeof(struct iovec), -3}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "readv", rules))
        return (long)(long)-1;
    result = libc_symbol_readv(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
long libc_symbol_writev(int argument0, void * argument1, int argument2) __asm__("writev");
DEFINE_WRAPPER(long dbgmalloc_writev(int argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_OUTPUT_VECTORS, 1, sizeof(struct iovec), -3}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "writev", rules))
        return (long)(long)-1;
    result = libc_symbol_writev(argument0, argument1, argument2);
    return result;
}
long libc_symbol_preadv(int argument0, void * argument1, int argument2, long argument3) __asm__("preadv");
DEFINE_WRAPPER(long dbgmalloc_preadv(int argument0, void * argument1, int argument2, long argument3))
{
    static const struct argument_rule rules[] = {{RULE_INPUT_VECTORS, 1, sizeof(struct iovec), -3}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "preadv", rules))
        return (long)(long)-1;
    result = libc_symbol_preadv(argument0, argument1, argument2, argument3);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
long libc_symbol_pwritev(int argument0, void * argument1, int argument2, long argument3) __asm__("pwritev");
DEFINE_WRAPPER(long dbgmalloc_pwritev(int argument0, void * argument1, int argument2, long argument3))
{
    static const struct argument_rule rules[] = {{RULE_OUTPUT_VECTORS, 1, sizeof(struct iovec), -3}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "pwritev", rules))
        return (long)(long)-1;
    result = libc_symbol_pwritev(argument0, argument1, argument2, argument3);
    return result;
}
long libc_symbol_recvmsg(int argument0, void * argument1, int argument2) __asm__("recvmsg");
DEFINE_WRAPPER(long dbgmalloc_recvmsg(int argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_INPUT_MESSAGE, 1, sizeof(struct msghdr), 1}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "recvmsg", rules))
        return (long)(long)-1;
    result = libc_symbol_recvmsg(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
long libc_symbol_sendmsg(int argument0, void * argument1, int argument2) __asm__("sendmsg");
DEFINE_WRAPPER(long dbgmalloc_sendmsg(int argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_OUTPUT_MESSAGE, 1, sizeof(struct msghdr), 1}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "sendmsg", rules))
        return (long)(long)-1;
    result = libc_symbol_sendmsg(argument0, argument1, argument2);
    return result;
}
long libc_symbol_sendfile(int argument0, int argument1, void * argument2, size_t argument3) __asm__("sendfile");
DEFINE_WRAPPER(long dbgmalloc_sendfile(int argument0, int argument1, void * argument2, size_t argument3))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 2, sizeof(long), 1}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "sendfile", rules))
        return (long)(long)-1;
    result = libc_symbol_sendfile(argument0, argument1, argument2, argument3);
    return result;
}
int libc_symbol_execv(void * argument0, void * argument1) __asm__("execv");
DEFINE_WRAPPER(int dbgmalloc_execv(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_COMMAND, 0, 1, 1}, {RULE_STRINGS, 1, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "execv", rules))
        return (int)(long)-1;
    result = libc_symbol_execv(argument0, argument1);
    return result;
}
int libc_symbol_execvp(void * argument0, void * argument1) __asm__("execvp");
DEFINE_WRAPPER(int dbgmalloc_execvp(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_COMMAND, 0, 1, 1}, {RULE_STRINGS, 1, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "execvp", rules))
        return (int)(long)-1;
    result = libc_symbol_execvp(argument0, argument1);
    return result;
}
int libc_symbol_execve(void * argument0, void * argument1, void * argument2) __asm__("execve");
DEFINE_WRAPPER(int dbgmalloc_execve(void * argument0, void * argument1, void * argument2))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_STRINGS, 1, 1, 1}, {RULE_STRINGS, 2, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "execve", rules))
        return (int)(long)-1;
    result = libc_symbol_execve(argument0, argument1, argument2);
    return result;
}
int libc_symbol_system(void * argument0) __asm__("system");
DEFINE_WRAPPER(int dbgmalloc_system(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_COMMAND, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "system", rules))
        return (int)(long)-1;
    result = libc_symbol_system(argument0);
    return result;
}
int libc_symbol_munmap(void * argument0, size_t argument1) __asm__("munmap");
DEFINE_WRAPPER(int dbgmalloc_munmap(void * argument0, size_t argument1))
{
    static const struct argument_rule rules[] = {{RULE_UNMAPPED, 0, sizeof(char), -2}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "munmap", rules))
        return (int)(long)-1;
    result = libc_symbol_munmap(argument0, argument1);
    return result;
}
int libc_symbol_putenv(void * argument0) __asm__("putenv");
DEFINE_WRAPPER(int dbgmalloc_putenv(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_KEPT_VARIABLE, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "putenv", rules))
        return (int)(long)-1;
    result = libc_symbol_putenv(argument0);
    return result;
}
int libc_symbol_setenv(void * argument0, void * argument1, int argument2) __asm__("setenv");
DEFINE_WRAPPER(int dbgmalloc_setenv(void * argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_VARIABLE_NAME, 0, 1, 1}, {RULE_STRING, 1, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "setenv", rules))
        return (int)(long)-1;
    result = libc_symbol_setenv(argument0, argument1, argument2);
    return result;
}
int libc_symbol_unsetenv(void * argument0) __asm__("unsetenv");
DEFINE_WRAPPER(int dbgmalloc_unsetenv(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_VARIABLE_NAME, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "unsetenv", rules))
        return (int)(long)-1;
    result = libc_symbol_unsetenv(argument0);
    return result;
}
int libc_symbol_wait(void * argument0) __asm__("wait");
DEFINE_WRAPPER(int dbgmalloc_wait(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_STORE, 0, sizeof(int), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "wait", rules))
        return (int)(long)-1;
    result = libc_symbol_wait(argument0);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_waitpid(int argument0, void * argument1, int argument2) __asm__("waitpid");
DEFINE_WRAPPER(int dbgmalloc_waitpid(int argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_STORE, 1, sizeof(int), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "waitpid", rules))
        return (int)(long)-1;
    result = libc_symbol_waitpid(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_getgroups(int argument0, void * argument1) __asm__("getgroups");
DEFINE_WRAPPER(int dbgmalloc_getgroups(int argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STORE, 1, sizeof(gid_t), -1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "getgroups", rules))
        return (int)(long)-1;
    result = libc_symbol_getgroups(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_setgroups(size_t argument0, void * argument1) __asm__("setgroups");
DEFINE_WRAPPER(int dbgmalloc_setgroups(size_t argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_READ, 1, sizeof(gid_t), -1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "setgroups", rules))
        return (int)(long)-1;
    result = libc_symbol_setgroups(argument0, argument1);
    return result;
}
int libc_symbol_getrlimit(unsigned argument0, void * argument1) __asm__("getrlimit");
DEFINE_WRAPPER(int dbgmalloc_getrlimit(unsigned argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 1, sizeof(struct rlimit), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "getrlimit", rules))
        return (int)(long)-1;
    result = libc_symbol_getrlimit(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_setrlimit(unsigned argument0, void * argument1) __asm__("setrlimit");
DEFINE_WRAPPER(int dbgmalloc_setrlimit(unsigned argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_READ, 1, sizeof(struct rlimit), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "setrlimit", rules))
        return (int)(long)-1;
    result = libc_symbol_setrlimit(argument0, argument1);
    return result;
}
int libc_symbol_getrusage(int argument0, void * argument1) __asm__("getrusage");
DEFINE_WRAPPER(int dbgmalloc_getrusage(int argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 1, sizeof(struct rusage), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "getrusage", rules))
        return (int)(long)-1;
    result = libc_symbol_getrusage(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_uname(void * argument0) __asm__("uname");
DEFINE_WRAPPER(int dbgmalloc_uname(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 0, sizeof(struct utsname), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "uname", rules))
        return (int)(long)-1;
    result = libc_symbol_uname(argument0);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_sysinfo(void * argument0) __asm__("sysinfo");
DEFINE_WRAPPER(int dbgmalloc_sysinfo(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 0, sizeof(struct sysinfo), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "sysinfo", rules))
        return (int)(long)-1;
    result = libc_symbol_sysinfo(argument0);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_sched_getaffinity(int argument0, size_t argument1, void * argument2) __asm__("sched_getaffinity");
DEFINE_WRAPPER(int dbgmalloc_sched_getaffinity(int argument0, size_t argument1, void * argument2))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 2, sizeof(char), -2}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "sched_getaffinity", rules))
        return (int)(long)-1;
    result = libc_symbol_sched_getaffinity(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_sigemptyset(void * argument0) __asm__("sigemptyset");
DEFINE_WRAPPER(int dbgmalloc_sigemptyset(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(sigset_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "sigemptyset", rules))
        return (int)(long)-1;
    result = libc_symbol_sigemptyset(argument0);
    return result;
}
int libc_symbol_sigfillset(void * argument0) __asm__("sigfillset");
DEFINE_WRAPPER(int dbgmalloc_sigfillset(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(sigset_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "sigfillset", rules))
        return (int)(long)-1;
    result = libc_symbol_sigfillset(argument0);
    return result;
}
int libc_symbol_sigaddset(void * argument0, int argument1) __asm__("sigaddset");
DEFINE_WRAPPER(int dbgmalloc_sigaddset(void * argument0, int argument1))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(sigset_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "sigaddset", rules))
        return (int)(long)-1;
    result = libc_symbol_sigaddset(argument0, argument1);
    return result;
}
int libc_symbol_sigdelset(void * argument0, int argument1) __asm__("sigdelset");
DEFINE_WRAPPER(int dbgmalloc_sigdelset(void * argument0, int argument1))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(sigset_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "sigdelset", rules))
        return (int)(long)-1;
    result = libc_symbol_sigdelset(argument0, argument1);
    return result;
}
int libc_symbol_sigprocmask(int argument0, void * argument1, void * argument2) __asm__("sigprocmask");
DEFINE_WRAPPER(int dbgmalloc_sigprocmask(int argument0, void * argument1, void * argument2))
{
    static const struct argument_rule rules[] = {{RULE_READ, 1, sizeof(sigset_t), 1}, {RULE_MODIFY, 2, sizeof(sigset_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "sigprocmask", rules))
        return (int)(long)-1;
    result = libc_symbol_sigprocmask(argument0, argument1, argument2);
    return result;
}
int libc_symbol_gettimeofday(void * argument0, void * argument1) __asm__("gettimeofday");
DEFINE_WRAPPER(int dbgmalloc_gettimeofday(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 0, sizeof(struct timeval), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "gettimeofday", rules))
        return (int)(long)-1;
    result = libc_symbol_gettimeofday(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_clock_gettime(int argument0, void * argument1) __asm__("clock_gettime");
DEFINE_WRAPPER(int dbgmalloc_clock_gettime(int argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 1, sizeof(struct timespec), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "clock_gettime", rules))
        return (int)(long)-1;
    result = libc_symbol_clock_gettime(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_clock_getres(int argument0, void * argument1) __asm__("clock_getres");
DEFINE_WRAPPER(int dbgmalloc_clock_getres(int argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 1, sizeof(struct timespec), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "clock_getres", rules))
        return (int)(long)-1;
    result = libc_symbol_clock_getres(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_nanosleep(void * argument0, void * argument1) __asm__("nanosleep");
DEFINE_WRAPPER(int dbgmalloc_nanosleep(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_READ, 0, sizeof(struct timespec), 1}, {RULE_MODIFY, 1, sizeof(struct timespec), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "nanosleep", rules))
        return (int)(long)-1;
    result = libc_symbol_nanosleep(argument0, argument1);
    return result;
}
long libc_symbol_time(void * argument0) __asm__("time");
DEFINE_WRAPPER(long dbgmalloc_time(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 0, sizeof(time_t), 1}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "time", rules))
        return (long)(long)-1;
    result = libc_symbol_time(argument0);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
long libc_symbol_mktime(void * argument0) __asm__("mktime");
DEFINE_WRAPPER(long dbgmalloc_mktime(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(struct tm), 1}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "mktime", rules))
        return (long)(long)-1;
    result = libc_symbol_mktime(argument0);
    return result;
}
int libc_symbol_fflush(void * argument0) __asm__("fflush");
DEFINE_WRAPPER(int dbgmalloc_fflush(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_STREAM, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "fflush", rules))
        return (int)(long)-1;
    result = libc_symbol_fflush(argument0);
    return result;
}
int libc_symbol_fclose(void * argument0) __asm__("fclose");
DEFINE_WRAPPER(int dbgmalloc_fclose(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_CLOSE_STREAM, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "fclose", rules))
        return (int)(long)-1;
    result = libc_symbol_fclose(argument0);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_pclose(void * argument0) __asm__("pclose");
DEFINE_WRAPPER(int dbgmalloc_pclose(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_CLOSE_STREAM, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pclose", rules))
        return (int)(long)-1;
    result = libc_symbol_pclose(argument0);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_setvbuf(void * argument0, void * argument1, int argument2, size_t argument3) __asm__("setvbuf");
DEFINE_WRAPPER(int dbgmalloc_setvbuf(void * argument0, void * argument1, int argument2, size_t argument3))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 1, sizeof(char), -4}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "setvbuf", rules))
        return (int)(long)-1;
    result = libc_symbol_setvbuf(argument0, argument1, argument2, argument3);
    return result;
}
int libc_symbol_iconv_close(void * argument0) __asm__("iconv_close");
DEFINE_WRAPPER(int dbgmalloc_iconv_close(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_RELEASE, 0, 0, 0}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "iconv_close", rules))
        return (int)(long)-1;
    result = libc_symbol_iconv_close(argument0);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_mbtowc(void * argument0, void * argument1, size_t argument2) __asm__("mbtowc");
DEFINE_WRAPPER(int dbgmalloc_mbtowc(void * argument0, void * argument1, size_t argument2))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 0, sizeof(wchar_t), 1}, {RULE_CONSUME, 1, sizeof(char), -3}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "mbtowc", rules))
        return (int)(long)-1;
    result = libc_symbol_mbtowc(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_wctomb(void * argument0, int argument1) __asm__("wctomb");
DEFINE_WRAPPER(int dbgmalloc_wctomb(void * argument0, int argument1))
{
    static const struct argument_rule rules[] = {{RULE_STORE, 0, sizeof(char), 16}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "wctomb", rules))
        return (int)(long)-1;
    result = libc_symbol_wctomb(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
size_t libc_symbol_mbrtowc(void * argument0, void * argument1, size_t argument2, void * argument3) __asm__("mbrtowc");
DEFINE_WRAPPER(size_t dbgmalloc_mbrtowc(void * argument0, void * argument1, size_t argument2, void * argument3))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(wchar_t), 1}, {RULE_CONSUME, 1, sizeof(char), -3}, {RULE_MODIFY, 3, sizeof(mbstate_t), 1}, END_OF_RULES};
    struct described_call state;
    size_t result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "mbrtowc", rules))
        return (size_t)(long)-1;
    result = libc_symbol_mbrtowc(argument0, argument1, argument2, argument3);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
size_t libc_symbol_wcrtomb(void * argument0, int argument1, void * argument2) __asm__("wcrtomb");
DEFINE_WRAPPER(size_t dbgmalloc_wcrtomb(void * argument0, int argument1, void * argument2))
{
    static const struct argument_rule rules[] = {{RULE_STORE, 0, sizeof(char), 16}, {RULE_MODIFY, 2, sizeof(mbstate_t), 1}, END_OF_RULES};
    struct described_call state;
    size_t result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "wcrtomb", rules))
        return (size_t)(long)-1;
    result = libc_symbol_wcrtomb(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
size_t libc_symbol_mbstowcs(void * argument0, void * argument1, size_t argument2) __asm__("mbstowcs");
DEFINE_WRAPPER(size_t dbgmalloc_mbstowcs(void * argument0, void * argument1, size_t argument2))
{
    static const struct argument_rule rules[] = {{RULE_STORE_TEXT, 0, sizeof(wchar_t), -3}, {RULE_CONSUME, 1, sizeof(char), -3}, END_OF_RULES};
    struct described_call state;
    size_t result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "mbstowcs", rules))
        return (size_t)(long)-1;
    result = libc_symbol_mbstowcs(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
size_t libc_symbol_wcstombs(void * argument0, void * argument1, size_t argument2) __asm__("wcstombs");
DEFINE_WRAPPER(size_t dbgmalloc_wcstombs(void * argument0, void * argument1, size_t argument2))
{
    static const struct argument_rule rules[] = {{RULE_STORE_TEXT, 0, sizeof(char), -3}, END_OF_RULES};
    struct described_call state;
    size_t result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "wcstombs", rules))
        return (size_t)(long)-1;
    result = libc_symbol_wcstombs(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_sem_init(void * argument0, int argument1, unsigned argument2) __asm__("sem_init");
DEFINE_WRAPPER(int dbgmalloc_sem_init(void * argument0, int argument1, unsigned argument2))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(sem_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "sem_init", rules))
        return (int)(long)-1;
    result = libc_symbol_sem_init(argument0, argument1, argument2);
    return result;
}
int libc_symbol_sem_destroy(void * argument0) __asm__("sem_destroy");
DEFINE_WRAPPER(int dbgmalloc_sem_destroy(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(sem_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "sem_destroy", rules))
        return (int)(long)-1;
    result = libc_symbol_sem_destroy(argument0);
    return result;
}
int libc_symbol_sem_post(void * argument0) __asm__("sem_post");
DEFINE_WRAPPER(int dbgmalloc_sem_post(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(sem_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "sem_post", rules))
        return (int)(long)-1;
    result = libc_symbol_sem_post(argument0);
    return result;
}
int libc_symbol_sem_wait(void * argument0) __asm__("sem_wait");
DEFINE_WRAPPER(int dbgmalloc_sem_wait(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(sem_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "sem_wait", rules))
        return (int)(long)-1;
    result = libc_symbol_sem_wait(argument0);
    return result;
}
int libc_symbol_sem_trywait(void * argument0) __asm__("sem_trywait");
DEFINE_WRAPPER(int dbgmalloc_sem_trywait(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(sem_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "sem_trywait", rules))
        return (int)(long)-1;
    result = libc_symbol_sem_trywait(argument0);
    return result;
}
int libc_symbol_sem_timedwait(void * argument0, void * argument1) __asm__("sem_timedwait");
DEFINE_WRAPPER(int dbgmalloc_sem_timedwait(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(sem_t), 1}, {RULE_READ, 1, sizeof(struct timespec), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "sem_timedwait", rules))
        return (int)(long)-1;
    result = libc_symbol_sem_timedwait(argument0, argument1);
    return result;
}
void * libc_symbol_iconv_open(void * argument0, void * argument1) __asm__("iconv_open");
DEFINE_WRAPPER(void * dbgmalloc_iconv_open(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_STRING, 1, 1, 1}, {RULE_RETURN_HANDLE, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "iconv_open", rules))
        return (void *)(long)-1;
    result = libc_symbol_iconv_open(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
void * libc_symbol_fopen(void * argument0, void * argument1) __asm__("fopen");
DEFINE_WRAPPER(void * dbgmalloc_fopen(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_STRING, 1, 1, 1}, {RULE_RETURN_HANDLE, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "fopen", rules))
        return (void *)(long)0;
    result = libc_symbol_fopen(argument0, argument1);
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
void * libc_symbol_fdopen(int argument0, void * argument1) __asm__("fdopen");
DEFINE_WRAPPER(void * dbgmalloc_fdopen(int argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 1, 1, 1}, {RULE_RETURN_HANDLE, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "fdopen", rules))
        return (void *)(long)0;
    result = libc_symbol_fdopen(argument0, argument1);
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
void * libc_symbol_fmemopen(void * argument0, size_t argument1, void * argument2) __asm__("fmemopen");
DEFINE_WRAPPER(void * dbgmalloc_fmemopen(void * argument0, size_t argument1, void * argument2))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(char), -2}, {RULE_STRING, 2, 1, 1}, {RULE_RETURN_HANDLE, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "fmemopen", rules))
        return (void *)(long)0;
    result = libc_symbol_fmemopen(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
void * libc_symbol_tmpfile(void) __asm__("tmpfile");
DEFINE_WRAPPER(void * dbgmalloc_tmpfile(void))
{
    static const struct argument_rule rules[] = {{RULE_RETURN_HANDLE, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    if (!BEGIN_DESCRIBED_CALL(state, "tmpfile", rules))
        return (void *)(long)0;
    result = libc_symbol_tmpfile();
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
void * libc_symbol_popen(void * argument0, void * argument1) __asm__("popen");
DEFINE_WRAPPER(void * dbgmalloc_popen(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_COMMAND, 0, 1, 1}, {RULE_STRING, 1, 1, 1}, {RULE_RETURN_HANDLE, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "popen", rules))
        return (void *)(long)0;
    result = libc_symbol_popen(argument0, argument1);
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
void * libc_symbol_opendir(void * argument0) __asm__("opendir");
DEFINE_WRAPPER(void * dbgmalloc_opendir(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_RETURN_HANDLE, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "opendir", rules))
        return (void *)(long)0;
    result = libc_symbol_opendir(argument0);
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
void * libc_symbol_fdopendir(int argument0) __asm__("fdopendir");
DEFINE_WRAPPER(void * dbgmalloc_fdopendir(int argument0))
{
    static const struct argument_rule rules[] = {{RULE_RETURN_HANDLE, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "fdopendir", rules))
        return (void *)(long)0;
    result = libc_symbol_fdopendir(argument0);
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
void * libc_symbol_open_memstream(void * argument0, void * argument1) __asm__("open_memstream");
DEFINE_WRAPPER(void * dbgmalloc_open_memstream(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(char *), 1}, {RULE_MODIFY, 1, sizeof(size_t), 1}, {RULE_RETURN_MEMORY_STREAM, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "open_memstream", rules))
        return (void *)(long)0;
    result = libc_symbol_open_memstream(argument0, argument1);
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
void * libc_symbol_freopen(void * argument0, void * argument1, void * argument2) __asm__("freopen");
DEFINE_WRAPPER(void * dbgmalloc_freopen(void * argument0, void * argument1, void * argument2))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_STRING, 1, 1, 1}, {RULE_REOPEN_STREAM, 2, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "freopen", rules))
        return (void *)(long)0;
    result = libc_symbol_freopen(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
void * libc_symbol_getenv(void * argument0) __asm__("getenv");
DEFINE_WRAPPER(void * dbgmalloc_getenv(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_VARIABLE_NAME, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "getenv", rules))
        return (void *)(long)0;
    result = libc_symbol_getenv(argument0);
    return result;
}
void * libc_symbol_setlocale(int argument0, void * argument1) __asm__("setlocale");
DEFINE_WRAPPER(void * dbgmalloc_setlocale(int argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 1, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "setlocale", rules))
        return (void *)(long)0;
    result = libc_symbol_setlocale(argument0, argument1);
    return result;
}
void * libc_symbol_mkdtemp(void * argument0) __asm__("mkdtemp");
DEFINE_WRAPPER(void * dbgmalloc_mkdtemp(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "mkdtemp", rules))
        return (void *)(long)0;
    result = libc_symbol_mkdtemp(argument0);
    return result;
}
void * libc_symbol_dirname(void * argument0) __asm__("dirname");
DEFINE_WRAPPER(void * dbgmalloc_dirname(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "dirname", rules))
        return (void *)(long)0;
    result = libc_symbol_dirname(argument0);
    return result;
}
void * libc_symbol_gmtime(void * argument0) __asm__("gmtime");
DEFINE_WRAPPER(void * dbgmalloc_gmtime(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_READ, 0, sizeof(time_t), 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "gmtime", rules))
        return (void *)(long)0;
    result = libc_symbol_gmtime(argument0);
    return result;
}
void * libc_symbol_gmtime_r(void * argument0, void * argument1) __asm__("gmtime_r");
DEFINE_WRAPPER(void * dbgmalloc_gmtime_r(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_READ, 0, sizeof(time_t), 1}, {RULE_WRITE, 1, sizeof(struct tm), 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "gmtime_r", rules))
        return (void *)(long)0;
    result = libc_symbol_gmtime_r(argument0, argument1);
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
void * libc_symbol_localtime(void * argument0) __asm__("localtime");
DEFINE_WRAPPER(void * dbgmalloc_localtime(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_READ, 0, sizeof(time_t), 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "localtime", rules))
        return (void *)(long)0;
    result = libc_symbol_localtime(argument0);
    return result;
}
void * libc_symbol_localtime_r(void * argument0, void * argument1) __asm__("localtime_r");
DEFINE_WRAPPER(void * dbgmalloc_localtime_r(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_READ, 0, sizeof(time_t), 1}, {RULE_WRITE, 1, sizeof(struct tm), 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "localtime_r", rules))
        return (void *)(long)0;
    result = libc_symbol_localtime_r(argument0, argument1);
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
void * libc_symbol_ctime_r(void * argument0, void * argument1) __asm__("ctime_r");
DEFINE_WRAPPER(void * dbgmalloc_ctime_r(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_READ, 0, sizeof(time_t), 1}, {RULE_STORE_STRING, 1, sizeof(char), 26}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "ctime_r", rules))
        return (void *)(long)0;
    result = libc_symbol_ctime_r(argument0, argument1);
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
void * libc_symbol_strptime(void * argument0, void * argument1, void * argument2) __asm__("strptime");
DEFINE_WRAPPER(void * dbgmalloc_strptime(void * argument0, void * argument1, void * argument2))
{
    static const struct argument_rule rules[] = {{RULE_READ, 0, sizeof(char), 1}, {RULE_STRING, 1, 1, 1}, {RULE_MODIFY, 2, sizeof(struct tm), 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "strptime", rules))
        return (void *)(long)0;
    result = libc_symbol_strptime(argument0, argument1, argument2);
    return result;
}
void * libc_symbol_inet_ntop(int argument0, void * argument1, void * argument2, unsigned argument3) __asm__("inet_ntop");
DEFINE_WRAPPER(void * dbgmalloc_inet_ntop(int argument0, void * argument1, void * argument2, unsigned argument3))
{
    static const struct argument_rule rules[] = {{RULE_READ, 1, sizeof(struct in_addr), 1}, {RULE_STORE_STRING, 2, sizeof(char), -4}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "inet_ntop", rules))
        return (void *)(long)0;
    result = libc_symbol_inet_ntop(argument0, argument1, argument2, argument3);
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
void * libc_symbol_if_indextoname(unsigned argument0, void * argument1) __asm__("if_indextoname");
DEFINE_WRAPPER(void * dbgmalloc_if_indextoname(unsigned argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STORE_STRING, 1, sizeof(char), 16}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "if_indextoname", rules))
        return (void *)(long)0;
    result = libc_symbol_if_indextoname(argument0, argument1);
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
size_t libc_symbol_strftime(void * argument0, size_t argument1, void * argument2, void * argument3) __asm__("strftime");
DEFINE_WRAPPER(size_t dbgmalloc_strftime(void * argument0, size_t argument1, void * argument2, void * argument3))
{
    static const struct argument_rule rules[] = {{RULE_STORE_TEXT, 0, sizeof(char), -2}, {RULE_STRING, 2, 1, 1}, {RULE_READ, 3, sizeof(struct tm), 1}, END_OF_RULES};
    struct described_call state;
    size_t result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "strftime", rules))
        return (size_t)(long)0;
    result = libc_symbol_strftime(argument0, argument1, argument2, argument3);
    end_described_call(&state, (uptr)result, result != 0);
    return result;
}
unsigned libc_symbol_if_nametoindex(void * argument0) __asm__("if_nametoindex");
DEFINE_WRAPPER(unsigned dbgmalloc_if_nametoindex(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    unsigned result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "if_nametoindex", rules))
        return (unsigned)(long)0;
    result = libc_symbol_if_nametoindex(argument0);
    return result;
}
int libc_symbol_glob(void * argument0, int argument1, void * argument2, void * argument3) __asm__("glob");
DEFINE_WRAPPER(int dbgmalloc_glob(void * argument0, int argument1, void * argument2, void * argument3))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_ACQUIRE, 3, sizeof(glob_t), offsetof(glob_t, gl_pathv)}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "glob", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_glob(argument0, argument1, argument2, argument3);
    end_described_call(&state, (uptr)result, result == 0);
    return result;
}
int libc_symbol_getnameinfo(void * argument0, unsigned argument1, void * argument2, unsigned argument3, void * argument4, unsigned argument5, int argument6) __asm__("getnameinfo");
DEFINE_WRAPPER(int dbgmalloc_getnameinfo(void * argument0, unsigned argument1, void * argument2, unsigned argument3, void * argument4, unsigned argument5, int argument6))
{
    static const struct argument_rule rules[] = {{RULE_READ, 0, sizeof(char), -2}, {RULE_STORE_STRING, 2, sizeof(char), -4}, {RULE_STORE_STRING, 4, sizeof(char), -6}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    state.arguments[4] = (uptr)argument4;
    state.arguments[5] = (uptr)argument5;
    state.arguments[6] = (uptr)argument6;
    if (!BEGIN_DESCRIBED_CALL(state, "getnameinfo", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_getnameinfo(argument0, argument1, argument2, argument3, argument4, argument5, argument6);
    end_described_call(&state, (uptr)result, result == 0);
    return result;
}
int libc_symbol_ttyname_r(int argument0, void * argument1, size_t argument2) __asm__("ttyname_r");
DEFINE_WRAPPER(int dbgmalloc_ttyname_r(int argument0, void * argument1, size_t argument2))
{
    static const struct argument_rule rules[] = {{RULE_STORE_STRING, 1, sizeof(char), -3}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "ttyname_r", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_ttyname_r(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, result == 0);
    return result;
}
int libc_symbol_pthread_join(size_t argument0, void * argument1) __asm__("pthread_join");
DEFINE_WRAPPER(int dbgmalloc_pthread_join(size_t argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 1, sizeof(void *), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_join", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_join(argument0, argument1);
    end_described_call(&state, (uptr)result, result == 0);
    return result;
}
int libc_symbol_pthread_once(void * argument0, void * argument1) __asm__("pthread_once");
DEFINE_WRAPPER(int dbgmalloc_pthread_once(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_once_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_once", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_once(argument0, argument1);
    return result;
}
int libc_symbol_pthread_key_create(void * argument0, void * argument1) __asm__("pthread_key_create");
DEFINE_WRAPPER(int dbgmalloc_pthread_key_create(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 0, sizeof(pthread_key_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_key_create", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_key_create(argument0, argument1);
    end_described_call(&state, (uptr)result, result == 0);
    return result;
}
int libc_symbol_pthread_sigmask(int argument0, void * argument1, void * argument2) __asm__("pthread_sigmask");
DEFINE_WRAPPER(int dbgmalloc_pthread_sigmask(int argument0, void * argument1, void * argument2))
{
    static const struct argument_rule rules[] = {{RULE_READ, 1, sizeof(sigset_t), 1}, {RULE_MODIFY, 2, sizeof(sigset_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_sigmask", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_sigmask(argument0, argument1, argument2);
    return result;
}
int libc_symbol_pthread_attr_init(void * argument0) __asm__("pthread_attr_init");
DEFINE_WRAPPER(int dbgmalloc_pthread_attr_init(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 0, sizeof(pthread_attr_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_attr_init", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_attr_init(argument0);
    end_described_call(&state, (uptr)result, result == 0);
    return result;
}
int libc_symbol_pthread_attr_destroy(void * argument0) __asm__("pthread_attr_destroy");
DEFINE_WRAPPER(int dbgmalloc_pthread_attr_destroy(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_attr_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_attr_destroy", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_attr_destroy(argument0);
    return result;
}
int libc_symbol_pthread_mutex_init(void * argument0, void * argument1) __asm__("pthread_mutex_init");
DEFINE_WRAPPER(int dbgmalloc_pthread_mutex_init(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 0, sizeof(pthread_mutex_t), 1}, {RULE_READ, 1, sizeof(pthread_mutexattr_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_mutex_init", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_mutex_init(argument0, argument1);
    end_described_call(&state, (uptr)result, result == 0);
    return result;
}
int libc_symbol_pthread_mutex_destroy(void * argument0) __asm__("pthread_mutex_destroy");
DEFINE_WRAPPER(int dbgmalloc_pthread_mutex_destroy(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_mutex_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_mutex_destroy", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_mutex_destroy(argument0);
    return result;
}
int libc_symbol_pthread_mutex_lock(void * argument0) __asm__("pthread_mutex_lock");
DEFINE_WRAPPER(int dbgmalloc_pthread_mutex_lock(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_mutex_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_mutex_lock", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_mutex_lock(argument0);
    return result;
}
int libc_symbol_pthread_mutex_trylock(void * argument0) __asm__("pthread_mutex_trylock");
DEFINE_WRAPPER(int dbgmalloc_pthread_mutex_trylock(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_mutex_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_mutex_trylock", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_mutex_trylock(argument0);
    return result;
}
int libc_symbol_pthread_mutex_unlock(void * argument0) __asm__("pthread_mutex_unlock");
DEFINE_WRAPPER(int dbgmalloc_pthread_mutex_unlock(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_mutex_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_mutex_unlock", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_mutex_unlock(argument0);
    return result;
}
int libc_symbol_pthread_cond_init(void * argument0, void * argument1) __asm__("pthread_cond_init");
DEFINE_WRAPPER(int dbgmalloc_pthread_cond_init(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 0, sizeof(pthread_cond_t), 1}, {RULE_READ, 1, sizeof(pthread_condattr_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_cond_init", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_cond_init(argument0, argument1);
    end_described_call(&state, (uptr)result, result == 0);
    return result;
}
int libc_symbol_pthread_cond_destroy(void * argument0) __asm__("pthread_cond_destroy");
DEFINE_WRAPPER(int dbgmalloc_pthread_cond_destroy(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_cond_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_cond_destroy", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_cond_destroy(argument0);
    return result;
}
int libc_symbol_pthread_cond_signal(void * argument0) __asm__("pthread_cond_signal");
DEFINE_WRAPPER(int dbgmalloc_pthread_cond_signal(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_cond_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_cond_signal", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_cond_signal(argument0);
    return result;
}
int libc_symbol_pthread_cond_broadcast(void * argument0) __asm__("pthread_cond_broadcast");
DEFINE_WRAPPER(int dbgmalloc_pthread_cond_broadcast(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_cond_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_cond_broadcast", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_cond_broadcast(argument0);
    return result;
}
int libc_symbol_pthread_cond_wait(void * argument0, void * argument1) __asm__("pthread_cond_wait");
DEFINE_WRAPPER(int dbgmalloc_pthread_cond_wait(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_cond_t), 1}, {RULE_MODIFY, 1, sizeof(pthread_mutex_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_cond_wait", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_cond_wait(argument0, argument1);
    return result;
}
int libc_symbol_pthread_cond_timedwait(void * argument0, void * argument1, void * argument2) __asm__("pthread_cond_timedwait");
DEFINE_WRAPPER(int dbgmalloc_pthread_cond_timedwait(void * argument0, void * argument1, void * argument2))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_cond_t), 1}, {RULE_MODIFY, 1, sizeof(pthread_mutex_t), 1}, {RULE_READ, 2, sizeof(struct timespec), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_cond_timedwait", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_cond_timedwait(argument0, argument1, argument2);
    return result;
}
int libc_symbol_pthread_rwlock_init(void * argument0, void * argument1) __asm__("pthread_rwlock_init");
DEFINE_WRAPPER(int dbgmalloc_pthread_rwlock_init(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 0, sizeof(pthread_rwlock_t), 1}, {RULE_READ, 1, sizeof(pthread_rwlockattr_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_rwlock_init", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_rwlock_init(argument0, argument1);
    end_described_call(&state, (uptr)result, result == 0);
    return result;
}
int libc_symbol_pthread_rwlock_destroy(void * argument0) __asm__("pthread_rwlock_destroy");
DEFINE_WRAPPER(int dbgmalloc_pthread_rwlock_destroy(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_rwlock_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_rwlock_destroy", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_rwlock_destroy(argument0);
    return result;
}
int libc_symbol_pthread_rwlock_rdlock(void * argument0) __asm__("pthread_rwlock_rdlock");
DEFINE_WRAPPER(int dbgmalloc_pthread_rwlock_rdlock(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_rwlock_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_rwlock_rdlock", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_rwlock_rdlock(argument0);
    return result;
}
int libc_symbol_pthread_rwlock_tryrdlock(void * argument0) __asm__("pthread_rwlock_tryrdlock");
DEFINE_WRAPPER(int dbgmalloc_pthread_rwlock_tryrdlock(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_rwlock_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_rwlock_tryrdlock", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_rwlock_tryrdlock(argument0);
    return result;
}
int libc_symbol_pthread_rwlock_wrlock(void * argument0) __asm__("pthread_rwlock_wrlock");
DEFINE_WRAPPER(int dbgmalloc_pthread_rwlock_wrlock(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_rwlock_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_rwlock_wrlock", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_rwlock_wrlock(argument0);
    return result;
}
int libc_symbol_pthread_rwlock_trywrlock(void * argument0) __asm__("pthread_rwlock_trywrlock");
DEFINE_WRAPPER(int dbgmalloc_pthread_rwlock_trywrlock(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_rwlock_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_rwlock_trywrlock", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_rwlock_trywrlock(argument0);
    return result;
}
int libc_symbol_pthread_rwlock_unlock(void * argument0) __asm__("pthread_rwlock_unlock");
DEFINE_WRAPPER(int dbgmalloc_pthread_rwlock_unlock(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_rwlock_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_rwlock_unlock", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_rwlock_unlock(argument0);
    return result;
}
int libc_symbol_pthread_barrier_init(void * argument0, void * argument1, unsigned argument2) __asm__("pthread_barrier_init");
DEFINE_WRAPPER(int dbgmalloc_pthread_barrier_init(void * argument0, void * argument1, unsigned argument2))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 0, sizeof(pthread_barrier_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_barrier_init", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_barrier_init(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, result == 0);
    return result;
}
int libc_symbol_pthread_barrier_destroy(void * argument0) __asm__("pthread_barrier_destroy");
DEFINE_WRAPPER(int dbgmalloc_pthread_barrier_destroy(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_barrier_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_barrier_destroy", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_barrier_destroy(argument0);
    return result;
}
int libc_symbol_pthread_barrier_wait(void * argument0) __asm__("pthread_barrier_wait");
DEFINE_WRAPPER(int dbgmalloc_pthread_barrier_wait(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, sizeof(pthread_barrier_t), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "pthread_barrier_wait", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_pthread_barrier_wait(argument0);
    return result;
}
int libc_symbol_atoi(void * argument0) __asm__("atoi");
DEFINE_WRAPPER(int dbgmalloc_atoi(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_INTEGER, 0, sizeof(char), 10}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "atoi", rules))
        return (int)(long)0;
    result = libc_symbol_atoi(argument0);
    return result;
}
long libc_symbol_atol(void * argument0) __asm__("atol");
DEFINE_WRAPPER(long dbgmalloc_atol(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_INTEGER, 0, sizeof(char), 10}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "atol", rules))
        return (long)(long)0;
    result = libc_symbol_atol(argument0);
    return result;
}
long libc_symbol_atoll(void * argument0) __asm__("atoll");
DEFINE_WRAPPER(long dbgmalloc_atoll(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_INTEGER, 0, sizeof(char), 10}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "atoll", rules))
        return (long)(long)0;
    result = libc_symbol_atoll(argument0);
    return result;
}
double libc_symbol_strtod(void * argument0, void * argument1) __asm__("strtod");
DEFINE_WRAPPER(double dbgmalloc_strtod(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_REAL, 0, 1, 1}, {RULE_WRITE, 1, sizeof(char *), 1}, END_OF_RULES};
    struct described_call state;
    double result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "strtod", rules))
        return (double)(long)0;
    result = libc_symbol_strtod(argument0, argument1);
    end_described_call(&state, 0, 1);
    return result;
}
float libc_symbol_strtof(void * argument0, void * argument1) __asm__("strtof");
DEFINE_WRAPPER(float dbgmalloc_strtof(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_REAL, 0, 1, 1}, {RULE_WRITE, 1, sizeof(char *), 1}, END_OF_RULES};
    struct described_call state;
    float result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "strtof", rules))
        return (float)(long)0;
    result = libc_symbol_strtof(argument0, argument1);
    end_described_call(&state, 0, 1);
    return result;
}
double libc_symbol_atof(void * argument0) __asm__("atof");
DEFINE_WRAPPER(double dbgmalloc_atof(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_REAL, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    double result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "atof", rules))
        return (double)(long)0;
    result = libc_symbol_atof(argument0);
    return result;
}
int libc_symbol_getopt_long(int argument0, void * argument1, void * argument2, void * argument3, void * argument4) __asm__("getopt_long");
DEFINE_WRAPPER(int dbgmalloc_getopt_long(int argument0, void * argument1, void * argument2, void * argument3, void * argument4))
{
    static const struct argument_rule rules[] = {{RULE_READ, 1, sizeof(char *), -1}, {RULE_STRING, 2, 1, 1}, {RULE_READ, 3, sizeof(char *), 1}, {RULE_MODIFY, 4, sizeof(int), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    state.arguments[4] = (uptr)argument4;
    if (!BEGIN_DESCRIBED_CALL(state, "getopt_long", rules))
        return (int)(long)0;
    result = libc_symbol_getopt_long(argument0, argument1, argument2, argument3, argument4);
    return result;
}
void libc_symbol_qsort(void * argument0, size_t argument1, size_t argument2, void * argument3) __asm__("qsort");
DEFINE_WRAPPER(void dbgmalloc_qsort(void * argument0, size_t argument1, size_t argument2, void * argument3))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 0, -3, -2}, END_OF_RULES};
    struct described_call state;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "qsort", rules))
        return;
    libc_symbol_qsort(argument0, argument1, argument2, argument3);
}
void libc_symbol_perror(void * argument0) __asm__("perror");
DEFINE_WRAPPER(void dbgmalloc_perror(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "perror", rules))
        return;
    libc_symbol_perror(argument0);
}
void libc_symbol_setbuf(void * argument0, void * argument1) __asm__("setbuf");
DEFINE_WRAPPER(void dbgmalloc_setbuf(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 1, sizeof(char[BUFSIZ]), 1}, END_OF_RULES};
    struct described_call state;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "setbuf", rules))
        return;
    libc_symbol_setbuf(argument0, argument1);
}
void libc_symbol_globfree(void * argument0) __asm__("globfree");
DEFINE_WRAPPER(void dbgmalloc_globfree(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_RELEASE, 0, sizeof(glob_t), offsetof(glob_t, gl_pathv)}, END_OF_RULES};
    struct described_call state;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "globfree", rules))
        return;
    libc_symbol_globfree(argument0);
    end_described_call(&state, 0, 1);
}
void libc_symbol_freeaddrinfo(void * argument0) __asm__("freeaddrinfo");
DEFINE_WRAPPER(void dbgmalloc_freeaddrinfo(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_RELEASE, 0, 0, 0}, END_OF_RULES};
    struct described_call state;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "freeaddrinfo", rules))
        return;
    libc_symbol_freeaddrinfo(argument0);
    end_described_call(&state, 0, 1);
}
void libc_symbol_freeifaddrs(void * argument0) __asm__("freeifaddrs");
DEFINE_WRAPPER(void dbgmalloc_freeifaddrs(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_RELEASE, 0, 0, 0}, END_OF_RULES};
    struct described_call state;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "freeifaddrs", rules))
        return;
    libc_symbol_freeifaddrs(argument0);
    end_described_call(&state, 0, 1);
}
#if defined DBGMALLOC_GLIBC
int libc_symbol_open64(void * argument0, int argument1, ...) __asm__("open64");
int libc_substitute_open64(void * argument0, int argument1, ...) __asm__("open");
DEFINE_WRAPPER(int dbgmalloc_open64(void * argument0, int argument1, ...))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    unsigned argument2;
    GET_OPTIONAL_ARGUMENT(argument2, argument1);
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "open", rules))
        return (int)(long)-1;
    result = (IS_ALIAS(libc_symbol_open64, dbgmalloc_open64) ? libc_substitute_open64 : libc_symbol_open64)(argument0, argument1, argument2);
    return result;
}
int libc_symbol_openat64(int argument0, void * argument1, int argument2, ...) __asm__("openat64");
int libc_substitute_openat64(int argument0, void * argument1, int argument2, ...) __asm__("openat");
DEFINE_WRAPPER(int dbgmalloc_openat64(int argument0, void * argument1, int argument2, ...))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 1, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    unsigned argument3;
    GET_OPTIONAL_ARGUMENT(argument3, argument2);
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "openat", rules))
        return (int)(long)-1;
    result = (IS_ALIAS(libc_symbol_openat64, dbgmalloc_openat64) ? libc_substitute_openat64 : libc_symbol_openat64)(argument0, argument1, argument2, argument3);
    return result;
}
int libc_symbol_creat64(void * argument0, unsigned argument1) __asm__("creat64");
int libc_substitute_creat64(void * argument0, unsigned argument1) __asm__("creat");
DEFINE_WRAPPER(int dbgmalloc_creat64(void * argument0, unsigned argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "creat", rules))
        return (int)(long)-1;
    result = (IS_ALIAS(libc_symbol_creat64, dbgmalloc_creat64) ? libc_substitute_creat64 : libc_symbol_creat64)(argument0, argument1);
    return result;
}
int libc_symbol_stat64(void * argument0, void * argument1) __asm__("stat64");
int libc_substitute_stat64(void * argument0, void * argument1) __asm__("stat");
DEFINE_WRAPPER(int dbgmalloc_stat64(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_WRITE, 1, sizeof(struct stat), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "stat", rules))
        return (int)(long)-1;
    result = (IS_ALIAS(libc_symbol_stat64, dbgmalloc_stat64) ? libc_substitute_stat64 : libc_symbol_stat64)(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_lstat64(void * argument0, void * argument1) __asm__("lstat64");
int libc_substitute_lstat64(void * argument0, void * argument1) __asm__("lstat");
DEFINE_WRAPPER(int dbgmalloc_lstat64(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_WRITE, 1, sizeof(struct stat), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "lstat", rules))
        return (int)(long)-1;
    result = (IS_ALIAS(libc_symbol_lstat64, dbgmalloc_lstat64) ? libc_substitute_lstat64 : libc_symbol_lstat64)(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_fstat64(int argument0, void * argument1) __asm__("fstat64");
int libc_substitute_fstat64(int argument0, void * argument1) __asm__("fstat");
DEFINE_WRAPPER(int dbgmalloc_fstat64(int argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 1, sizeof(struct stat), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "fstat", rules))
        return (int)(long)-1;
    result = (IS_ALIAS(libc_symbol_fstat64, dbgmalloc_fstat64) ? libc_substitute_fstat64 : libc_symbol_fstat64)(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_fstatat64(int argument0, void * argument1, void * argument2, int argument3) __asm__("fstatat64");
int libc_substitute_fstatat64(int argument0, void * argument1, void * argument2, int argument3) __asm__("fstatat");
DEFINE_WRAPPER(int dbgmalloc_fstatat64(int argument0, void * argument1, void * argument2, int argument3))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 1, 1, 1}, {RULE_WRITE, 2, sizeof(struct stat), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "fstatat", rules))
        return (int)(long)-1;
    result = (IS_ALIAS(libc_symbol_fstatat64, dbgmalloc_fstatat64) ? libc_substitute_fstatat64 : libc_symbol_fstatat64)(argument0, argument1, argument2, argument3);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_statfs64(void * argument0, void * argument1) __asm__("statfs64");
int libc_substitute_statfs64(void * argument0, void * argument1) __asm__("statfs");
DEFINE_WRAPPER(int dbgmalloc_statfs64(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_WRITE, 1, sizeof(struct statfs), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "statfs", rules))
        return (int)(long)-1;
    result = (IS_ALIAS(libc_symbol_statfs64, dbgmalloc_statfs64) ? libc_substitute_statfs64 : libc_symbol_statfs64)(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_fstatfs64(int argument0, void * argument1) __asm__("fstatfs64");
int libc_substitute_fstatfs64(int argument0, void * argument1) __asm__("fstatfs");
DEFINE_WRAPPER(int dbgmalloc_fstatfs64(int argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 1, sizeof(struct statfs), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "fstatfs", rules))
        return (int)(long)-1;
    result = (IS_ALIAS(libc_symbol_fstatfs64, dbgmalloc_fstatfs64) ? libc_substitute_fstatfs64 : libc_symbol_fstatfs64)(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_statvfs64(void * argument0, void * argument1) __asm__("statvfs64");
int libc_substitute_statvfs64(void * argument0, void * argument1) __asm__("statvfs");
DEFINE_WRAPPER(int dbgmalloc_statvfs64(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_WRITE, 1, sizeof(struct statvfs), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "statvfs", rules))
        return (int)(long)-1;
    result = (IS_ALIAS(libc_symbol_statvfs64, dbgmalloc_statvfs64) ? libc_substitute_statvfs64 : libc_symbol_statvfs64)(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_truncate64(void * argument0, long argument1) __asm__("truncate64");
int libc_substitute_truncate64(void * argument0, long argument1) __asm__("truncate");
DEFINE_WRAPPER(int dbgmalloc_truncate64(void * argument0, long argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "truncate", rules))
        return (int)(long)-1;
    result = (IS_ALIAS(libc_symbol_truncate64, dbgmalloc_truncate64) ? libc_substitute_truncate64 : libc_symbol_truncate64)(argument0, argument1);
    return result;
}
int libc_symbol_mkstemp64(void * argument0) __asm__("mkstemp64");
int libc_substitute_mkstemp64(void * argument0) __asm__("mkstemp");
DEFINE_WRAPPER(int dbgmalloc_mkstemp64(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "mkstemp", rules))
        return (int)(long)-1;
    result = (IS_ALIAS(libc_symbol_mkstemp64, dbgmalloc_mkstemp64) ? libc_substitute_mkstemp64 : libc_symbol_mkstemp64)(argument0);
    return result;
}
int libc_symbol_mkostemp64(void * argument0, int argument1) __asm__("mkostemp64");
int libc_substitute_mkostemp64(void * argument0, int argument1) __asm__("mkostemp");
DEFINE_WRAPPER(int dbgmalloc_mkostemp64(void * argument0, int argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "mkostemp", rules))
        return (int)(long)-1;
    result = (IS_ALIAS(libc_symbol_mkostemp64, dbgmalloc_mkostemp64) ? libc_substitute_mkostemp64 : libc_symbol_mkostemp64)(argument0, argument1);
    return result;
}
int libc_symbol_scandir64(void * argument0, void * argument1, void * argument2, void * argument3) __asm__("scandir64");
int libc_substitute_scandir64(void * argument0, void * argument1, void * argument2, void * argument3) __asm__("scandir");
DEFINE_WRAPPER(int dbgmalloc_scandir64(void * argument0, void * argument1, void * argument2, void * argument3))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_ENTRIES, 1, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "scandir", rules))
        return (int)(long)-1;
    result = (IS_ALIAS(libc_symbol_scandir64, dbgmalloc_scandir64) ? libc_substitute_scandir64 : libc_symbol_scandir64)(argument0, argument1, argument2, argument3);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
long libc_symbol_preadv64(int argument0, void * argument1, int argument2, long argument3) __asm__("preadv64");
long libc_substitute_preadv64(int argument0, void * argument1, int argument2, long argument3) __asm__("preadv");
DEFINE_WRAPPER(long dbgmalloc_preadv64(int argument0, void * argument1, int argument2, long argument3))
{
    static const struct argument_rule rules[] = {{RULE_INPUT_VECTORS, 1, sizeof(struct iovec), -3}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "preadv", rules))
        return (long)(long)-1;
    result = (IS_ALIAS(libc_symbol_preadv64, dbgmalloc_preadv64) ? libc_substitute_preadv64 : libc_symbol_preadv64)(argument0, argument1, argument2, argument3);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
long libc_symbol_pwritev64(int argument0, void * argument1, int argument2, long argument3) __asm__("pwritev64");
long libc_substitute_pwritev64(int argument0, void * argument1, int argument2, long argument3) __asm__("pwritev");
DEFINE_WRAPPER(long dbgmalloc_pwritev64(int argument0, void * argument1, int argument2, long argument3))
{
    static const struct argument_rule rules[] = {{RULE_OUTPUT_VECTORS, 1, sizeof(struct iovec), -3}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "pwritev", rules))
        return (long)(long)-1;
    result = (IS_ALIAS(libc_symbol_pwritev64, dbgmalloc_pwritev64) ? libc_substitute_pwritev64 : libc_symbol_pwritev64)(argument0, argument1, argument2, argument3);
    return result;
}
long libc_symbol_sendfile64(int argument0, int argument1, void * argument2, size_t argument3) __asm__("sendfile64");
long libc_substitute_sendfile64(int argument0, int argument1, void * argument2, size_t argument3) __asm__("sendfile");
DEFINE_WRAPPER(long dbgmalloc_sendfile64(int argument0, int argument1, void * argument2, size_t argument3))
{
    static const struct argument_rule rules[] = {{RULE_MODIFY, 2, sizeof(long), 1}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "sendfile", rules))
        return (long)(long)-1;
    result = (IS_ALIAS(libc_symbol_sendfile64, dbgmalloc_sendfile64) ? libc_substitute_sendfile64 : libc_symbol_sendfile64)(argument0, argument1, argument2, argument3);
    return result;
}
int libc_symbol_getrlimit64(unsigned argument0, void * argument1) __asm__("getrlimit64");
int libc_substitute_getrlimit64(unsigned argument0, void * argument1) __asm__("getrlimit");
DEFINE_WRAPPER(int dbgmalloc_getrlimit64(unsigned argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_WRITE, 1, sizeof(struct rlimit), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "getrlimit", rules))
        return (int)(long)-1;
    result = (IS_ALIAS(libc_symbol_getrlimit64, dbgmalloc_getrlimit64) ? libc_substitute_getrlimit64 : libc_symbol_getrlimit64)(argument0, argument1);
    end_described_call(&state, (uptr)result, (long)result != -1);
    return result;
}
int libc_symbol_setrlimit64(unsigned argument0, void * argument1) __asm__("setrlimit64");
int libc_substitute_setrlimit64(unsigned argument0, void * argument1) __asm__("setrlimit");
DEFINE_WRAPPER(int dbgmalloc_setrlimit64(unsigned argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_READ, 1, sizeof(struct rlimit), 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "setrlimit", rules))
        return (int)(long)-1;
    result = (IS_ALIAS(libc_symbol_setrlimit64, dbgmalloc_setrlimit64) ? libc_substitute_setrlimit64 : libc_symbol_setrlimit64)(argument0, argument1);
    return result;
}
void * libc_symbol_fopen64(void * argument0, void * argument1) __asm__("fopen64");
void * libc_substitute_fopen64(void * argument0, void * argument1) __asm__("fopen");
DEFINE_WRAPPER(void * dbgmalloc_fopen64(void * argument0, void * argument1))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_STRING, 1, 1, 1}, {RULE_RETURN_HANDLE, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    if (!BEGIN_DESCRIBED_CALL(state, "fopen", rules))
        return (void *)(long)0;
    result = (IS_ALIAS(libc_symbol_fopen64, dbgmalloc_fopen64) ? libc_substitute_fopen64 : libc_symbol_fopen64)(argument0, argument1);
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
void * libc_symbol_tmpfile64(void) __asm__("tmpfile64");
void * libc_substitute_tmpfile64(void) __asm__("tmpfile");
DEFINE_WRAPPER(void * dbgmalloc_tmpfile64(void))
{
    static const struct argument_rule rules[] = {{RULE_RETURN_HANDLE, 0, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    if (!BEGIN_DESCRIBED_CALL(state, "tmpfile", rules))
        return (void *)(long)0;
    result = (IS_ALIAS(libc_symbol_tmpfile64, dbgmalloc_tmpfile64) ? libc_substitute_tmpfile64 : libc_symbol_tmpfile64)();
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
void * libc_symbol_freopen64(void * argument0, void * argument1, void * argument2) __asm__("freopen64");
void * libc_substitute_freopen64(void * argument0, void * argument1, void * argument2) __asm__("freopen");
DEFINE_WRAPPER(void * dbgmalloc_freopen64(void * argument0, void * argument1, void * argument2))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_STRING, 1, 1, 1}, {RULE_REOPEN_STREAM, 2, 1, 1}, END_OF_RULES};
    struct described_call state;
    void * result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "freopen", rules))
        return (void *)(long)0;
    result = (IS_ALIAS(libc_symbol_freopen64, dbgmalloc_freopen64) ? libc_substitute_freopen64 : libc_symbol_freopen64)(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, result != NULL);
    return result;
}
int libc_symbol_glob64(void * argument0, int argument1, void * argument2, void * argument3) __asm__("glob64");
int libc_substitute_glob64(void * argument0, int argument1, void * argument2, void * argument3) __asm__("glob");
DEFINE_WRAPPER(int dbgmalloc_glob64(void * argument0, int argument1, void * argument2, void * argument3))
{
    static const struct argument_rule rules[] = {{RULE_STRING, 0, 1, 1}, {RULE_ACQUIRE, 3, sizeof(glob_t), offsetof(glob_t, gl_pathv)}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    state.arguments[3] = (uptr)argument3;
    if (!BEGIN_DESCRIBED_CALL(state, "glob", rules))
        return (int)(long)EFAULT;
    result = (IS_ALIAS(libc_symbol_glob64, dbgmalloc_glob64) ? libc_substitute_glob64 : libc_symbol_glob64)(argument0, argument1, argument2, argument3);
    end_described_call(&state, (uptr)result, result == 0);
    return result;
}
int libc_symbol_regcomp(void * argument0, void * argument1, int argument2) __asm__("regcomp");
DEFINE_WRAPPER(int dbgmalloc_regcomp(void * argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_ACQUIRE, 0, sizeof(regex_t), offsetof(regex_t, buffer)}, {RULE_STRING, 1, 1, 1}, END_OF_RULES};
    struct described_call state;
    int result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "regcomp", rules))
        return (int)(long)EFAULT;
    result = libc_symbol_regcomp(argument0, argument1, argument2);
    end_described_call(&state, (uptr)result, result == 0);
    return result;
}
void libc_symbol_globfree64(void * argument0) __asm__("globfree64");
void libc_substitute_globfree64(void * argument0) __asm__("globfree");
DEFINE_WRAPPER(void dbgmalloc_globfree64(void * argument0))
{
    static const struct argument_rule rules[] = {{RULE_RELEASE, 0, sizeof(glob_t), offsetof(glob_t, gl_pathv)}, END_OF_RULES};
    struct described_call state;
    state.arguments[0] = (uptr)argument0;
    if (!BEGIN_DESCRIBED_CALL(state, "globfree", rules))
        return;
    (IS_ALIAS(libc_symbol_globfree64, dbgmalloc_globfree64) ? libc_substitute_globfree64 : libc_symbol_globfree64)(argument0);
    end_described_call(&state, 0, 1);
}
#endif
#if !defined DBGMALLOC_GLIBC_2_38
long libc_symbol_strtol(void * argument0, void * argument1, int argument2) __asm__("strtol");
DEFINE_WRAPPER(long dbgmalloc_strtol(void * argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_INTEGER, 0, sizeof(char), -3}, {RULE_WRITE, 1, sizeof(char *), 1}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "strtol", rules))
        return (long)(long)0;
    result = libc_symbol_strtol(argument0, argument1, argument2);
    end_described_call(&state, 0, 1);
    return result;
}
long libc_symbol_strtoll(void * argument0, void * argument1, int argument2) __asm__("strtoll");
DEFINE_WRAPPER(long dbgmalloc_strtoll(void * argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_INTEGER, 0, sizeof(char), -3}, {RULE_WRITE, 1, sizeof(char *), 1}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "strtoll", rules))
        return (long)(long)0;
    result = libc_symbol_strtoll(argument0, argument1, argument2);
    end_described_call(&state, 0, 1);
    return result;
}
size_t libc_symbol_strtoul(void * argument0, void * argument1, int argument2) __asm__("strtoul");
DEFINE_WRAPPER(size_t dbgmalloc_strtoul(void * argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_INTEGER, 0, sizeof(char), -3}, {RULE_WRITE, 1, sizeof(char *), 1}, END_OF_RULES};
    struct described_call state;
    size_t result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "strtoul", rules))
        return (size_t)(long)0;
    result = libc_symbol_strtoul(argument0, argument1, argument2);
    end_described_call(&state, 0, 1);
    return result;
}
size_t libc_symbol_strtoull(void * argument0, void * argument1, int argument2) __asm__("strtoull");
DEFINE_WRAPPER(size_t dbgmalloc_strtoull(void * argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_INTEGER, 0, sizeof(char), -3}, {RULE_WRITE, 1, sizeof(char *), 1}, END_OF_RULES};
    struct described_call state;
    size_t result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "strtoull", rules))
        return (size_t)(long)0;
    result = libc_symbol_strtoull(argument0, argument1, argument2);
    end_described_call(&state, 0, 1);
    return result;
}
#endif
#if defined DBGMALLOC_GLIBC_2_38
long libc_symbol_strtol(void * argument0, void * argument1, int argument2) __asm__("strtol");
long libc_substitute_strtol(void * argument0, void * argument1, int argument2) __asm__("strtoimax");
DEFINE_WRAPPER(long dbgmalloc_strtol(void * argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_INTEGER, 0, sizeof(char), -3}, {RULE_WRITE, 1, sizeof(char *), 1}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "strtol", rules))
        return (long)(long)0;
    result = (IS_ALIAS(libc_symbol_strtol, dbgmalloc_strtol) ? libc_substitute_strtol : libc_symbol_strtol)(argument0, argument1, argument2);
    end_described_call(&state, 0, 1);
    return result;
}
long libc_symbol___isoc23_strtol(void * argument0, void * argument1, int argument2) __asm__("__isoc23_strtol");
long libc_substitute___isoc23_strtol(void * argument0, void * argument1, int argument2) __asm__("__isoc23_strtoimax");
DEFINE_WRAPPER(long dbgmalloc___isoc23_strtol(void * argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_INTEGER, 0, sizeof(char), -3}, {RULE_WRITE, 1, sizeof(char *), 1}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "strtol", rules))
        return (long)(long)0;
    result = (IS_ALIAS(libc_symbol___isoc23_strtol, dbgmalloc___isoc23_strtol) ? libc_substitute___isoc23_strtol : libc_symbol___isoc23_strtol)(argument0, argument1, argument2);
    end_described_call(&state, 0, 1);
    return result;
}
long libc_symbol_strtoll(void * argument0, void * argument1, int argument2) __asm__("strtoll");
long libc_substitute_strtoll(void * argument0, void * argument1, int argument2) __asm__("strtoimax");
DEFINE_WRAPPER(long dbgmalloc_strtoll(void * argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_INTEGER, 0, sizeof(char), -3}, {RULE_WRITE, 1, sizeof(char *), 1}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "strtoll", rules))
        return (long)(long)0;
    result = (IS_ALIAS(libc_symbol_strtoll, dbgmalloc_strtoll) ? libc_substitute_strtoll : libc_symbol_strtoll)(argument0, argument1, argument2);
    end_described_call(&state, 0, 1);
    return result;
}
long libc_symbol___isoc23_strtoll(void * argument0, void * argument1, int argument2) __asm__("__isoc23_strtoll");
long libc_substitute___isoc23_strtoll(void * argument0, void * argument1, int argument2) __asm__("__isoc23_strtoimax");
DEFINE_WRAPPER(long dbgmalloc___isoc23_strtoll(void * argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_INTEGER, 0, sizeof(char), -3}, {RULE_WRITE, 1, sizeof(char *), 1}, END_OF_RULES};
    struct described_call state;
    long result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "strtoll", rules))
        return (long)(long)0;
    result = (IS_ALIAS(libc_symbol___isoc23_strtoll, dbgmalloc___isoc23_strtoll) ? libc_substitute___isoc23_strtoll : libc_symbol___isoc23_strtoll)(argument0, argument1, argument2);
    end_described_call(&state, 0, 1);
    return result;
}
size_t libc_symbol_strtoul(void * argument0, void * argument1, int argument2) __asm__("strtoul");
size_t libc_substitute_strtoul(void * argument0, void * argument1, int argument2) __asm__("strtoumax");
DEFINE_WRAPPER(size_t dbgmalloc_strtoul(void * argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_INTEGER, 0, sizeof(char), -3}, {RULE_WRITE, 1, sizeof(char *), 1}, END_OF_RULES};
    struct described_call state;
    size_t result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "strtoul", rules))
        return (size_t)(long)0;
    result = (IS_ALIAS(libc_symbol_strtoul, dbgmalloc_strtoul) ? libc_substitute_strtoul : libc_symbol_strtoul)(argument0, argument1, argument2);
    end_described_call(&state, 0, 1);
    return result;
}
size_t libc_symbol___isoc23_strtoul(void * argument0, void * argument1, int argument2) __asm__("__isoc23_strtoul");
size_t libc_substitute___isoc23_strtoul(void * argument0, void * argument1, int argument2) __asm__("__isoc23_strtoumax");
DEFINE_WRAPPER(size_t dbgmalloc___isoc23_strtoul(void * argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_INTEGER, 0, sizeof(char), -3}, {RULE_WRITE, 1, sizeof(char *), 1}, END_OF_RULES};
    struct described_call state;
    size_t result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "strtoul", rules))
        return (size_t)(long)0;
    result = (IS_ALIAS(libc_symbol___isoc23_strtoul, dbgmalloc___isoc23_strtoul) ? libc_substitute___isoc23_strtoul : libc_symbol___isoc23_strtoul)(argument0, argument1, argument2);
    end_described_call(&state, 0, 1);
    return result;
}
size_t libc_symbol_strtoull(void * argument0, void * argument1, int argument2) __asm__("strtoull");
size_t libc_substitute_strtoull(void * argument0, void * argument1, int argument2) __asm__("strtoumax");
DEFINE_WRAPPER(size_t dbgmalloc_strtoull(void * argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_INTEGER, 0, sizeof(char), -3}, {RULE_WRITE, 1, sizeof(char *), 1}, END_OF_RULES};
    struct described_call state;
    size_t result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "strtoull", rules))
        return (size_t)(long)0;
    result = (IS_ALIAS(libc_symbol_strtoull, dbgmalloc_strtoull) ? libc_substitute_strtoull : libc_symbol_strtoull)(argument0, argument1, argument2);
    end_described_call(&state, 0, 1);
    return result;
}
size_t libc_symbol___isoc23_strtoull(void * argument0, void * argument1, int argument2) __asm__("__isoc23_strtoull");
size_t libc_substitute___isoc23_strtoull(void * argument0, void * argument1, int argument2) __asm__("__isoc23_strtoumax");
DEFINE_WRAPPER(size_t dbgmalloc___isoc23_strtoull(void * argument0, void * argument1, int argument2))
{
    static const struct argument_rule rules[] = {{RULE_INTEGER, 0, sizeof(char), -3}, {RULE_WRITE, 1, sizeof(char *), 1}, END_OF_RULES};
    struct described_call state;
    size_t result;
    state.arguments[0] = (uptr)argument0;
    state.arguments[1] = (uptr)argument1;
    state.arguments[2] = (uptr)argument2;
    if (!BEGIN_DESCRIBED_CALL(state, "strtoull", rules))
        return (size_t)(long)0;
    result = (IS_ALIAS(libc_symbol___isoc23_strtoull, dbgmalloc___isoc23_strtoull) ? libc_substitute___isoc23_strtoull : libc_symbol___isoc23_strtoull)(argument0, argument1, argument2);
    end_described_call(&state, 0, 1);
    return result;
}
#endif
/* clang-format on */
