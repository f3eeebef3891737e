/* A file that does not include <sys/socket.h> may have a static function called send. */
#include "dbgmalloc.h"

static int send(int value)
{
    return value - 1;
}

int main(int argc, char **argv)
{
    (void)argv;
    return send(argc);
}
