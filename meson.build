# For use as a subproject. docs/projects.md describes the dependencies.
project(
    'dbgmalloc',
    'c',
    version: run_command(
        'sed', '-n', 's/^#define DBGMALLOC_VERSION "\\(.*\\)"/\\1/p', files('dbgmalloc.h'),
        check: true,
    ).stdout().strip(),
    license: 'MIT',
    license_files: 'LICENSE',
    meson_version: '>=1.12',
)

compiler = meson.get_compiler('c')
link_args = []
if not compiler.has_define('__unix__') and not compiler.has_define('__APPLE__')
    dbgmalloc_library = static_library(
        'dbgmalloc',
        'dbgmalloc.c',
        c_args: ['-Os', '-ffunction-sections', '-fdata-sections'],
        pic: false,
    )
    link_args += '-Wl,--gc-sections'
else
    # The library reports at exit, so it must outlive a plugin that loaded it.
    dbgmalloc_library = library(
        'dbgmalloc',
        'dbgmalloc.c',
        dependencies: dependency('threads'),
        link_args: compiler.get_supported_link_arguments('-Wl,-z,nodelete'),
        soversion: 0,
    )
endif

heap_dependency = declare_dependency(
    compile_args: ['-g', '-include', meson.current_source_dir() / 'dbgmalloc.h'],
    include_directories: include_directories('.', is_system: true),
    link_args: link_args,
    link_with: dbgmalloc_library,
)
meson.override_dependency('dbgmalloc', heap_dependency)

# The consumer's C++ compiler compiles the operators, so a C project needs no C++ compiler.
meson.override_dependency(
    'dbgmalloc-operators',
    declare_dependency(sources: 'port/new_delete.cpp', dependencies: heap_dependency),
)

foreach mode : ['access', 'uninit']
    result = run_command(
        'sh',
        meson.current_source_dir() / 'tools' / f'@mode@-flags',
        compiler.cmd_array(),
        get_option('c_args'),
        check: false,
    )
    if result.returncode() == 0
        meson.override_dependency(
            f'dbgmalloc-@mode@',
            declare_dependency(compile_args: result.stdout().split(), dependencies: heap_dependency),
        )
    else
        message(f'dbgmalloc-@mode@ is not available:', result.stderr().split('\n')[0])
    endif
endforeach
