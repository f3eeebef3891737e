/*
 * With MSG_TRUNC, a TCP socket discards its input, so the buffer may be short. Any other socket
 * still fills the buffer.
 *
 * @needs posix native
 * @expect {datagram}: error: recv writes 7 bytes just past the end of a 1-byte block*
 */
#define _GNU_SOURCE 1
#include <netinet/in.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "dbgmalloc.h"
#include "../harness/fault.h"

int main(void)
{
    struct sockaddr_in address = {0};
    struct sockaddr *generic_address = (struct sockaddr *)&address;
    socklen_t address_size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    int client = socket(AF_INET, SOCK_STREAM, 0);
    char *buffer = malloc(1);
    int datagram_sockets[2];
    int server;

    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    REQUIRE(bind(listener, generic_address, address_size) == 0 && listen(listener, 1) == 0);
    REQUIRE(getsockname(listener, generic_address, &address_size) == 0);
    REQUIRE(connect(client, generic_address, address_size) == 0);
    server = accept(listener, NULL, NULL);
    REQUIRE(send(client, "sixteen bytes...", 16, 0) == 16);
    REQUIRE(recv(server, buffer, 8, MSG_TRUNC | MSG_WAITALL) == 8);
    REQUIRE(recvfrom(server, buffer, 8, MSG_TRUNC | MSG_WAITALL, NULL, NULL) == 8);

    REQUIRE(socketpair(AF_UNIX, SOCK_DGRAM, 0, datagram_sockets) == 0);
    REQUIRE(send(datagram_sockets[0], "datagram", 8, 0) == 8);
    REQUIRE(recv(datagram_sockets[1], buffer, FAULTY ? 8 : 1, MSG_TRUNC) == 8); /* @at datagram */
    free(buffer);
    return 0;
}
