#include "server/net/peer_user.h"

#ifdef __linux__

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>

/* The second stands for every user whom our own user namespace has no number for. */
enum { ROOM_FOR_ATTRIBUTES = 1024, OVERFLOW_USER = 65534 };

static void describe_end(const struct sockaddr_storage *end, uint16_t *port, uint32_t address[4])
{
    const struct sockaddr_in *ipv4 = (const struct sockaddr_in *)end;
    const struct sockaddr_in6 *ipv6 = (const struct sockaddr_in6 *)end;
    *port = ipv4->sin_port;
    if (end->ss_family == AF_INET)
        memcpy(address, &ipv4->sin_addr, sizeof ipv4->sin_addr);
    else
        memcpy(address, &ipv6->sin6_addr, sizeof ipv6->sin6_addr);
}

/* The peer's socket is ours with its ends swapped. */
static bool describe_peer(const uv_tcp_t *tcp, struct inet_diag_req_v2 *wanted)
{
    struct sockaddr_storage ours;
    struct sockaddr_storage theirs;
    if (uv_tcp_getsockname(tcp, (struct sockaddr *)&ours, &(int){sizeof ours}) ||
        uv_tcp_getpeername(tcp, (struct sockaddr *)&theirs, &(int){sizeof theirs}))
        return false;
    *wanted = (struct inet_diag_req_v2){
        .sdiag_family = (uint8_t)ours.ss_family,
        .sdiag_protocol = IPPROTO_TCP,
        .idiag_states = ~0U,
        .id.idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE},
    };
    describe_end(&theirs, &wanted->id.idiag_sport, wanted->id.idiag_src);
    describe_end(&ours, &wanted->id.idiag_dport, wanted->id.idiag_dst);
    return true;
}

/* The kernel has answered by the time that `send` returns. */
static bool ask_kernel(const struct inet_diag_req_v2 *wanted, struct inet_diag_msg *found)
{
    struct {
        struct nlmsghdr head;
        struct inet_diag_req_v2 body;
    } question = {{sizeof question, SOCK_DIAG_BY_FAMILY, .nlmsg_flags = NLM_F_REQUEST}, *wanted};
    struct {
        struct nlmsghdr head;
        struct inet_diag_msg body;
        char attributes[ROOM_FOR_ATTRIBUTES];
    } answer = {0};
    int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
    if (kernel < 0)
        return false;
    bool answered = send(kernel, &question, sizeof question, 0) > 0 &&
                    recv(kernel, &answer, sizeof answer, MSG_DONTWAIT) > 0;
    close(kernel);
    *found = answer.body;
    return answered && answer.head.nlmsg_type == SOCK_DIAG_BY_FAMILY;
}

/* Once the peer has closed, the kernel gives either a socket with no inode, which seems to be
 * root's, or whatever listens on the peer's port. */
bool peer_user_find(const uv_tcp_t *tcp, uid_t *user)
{
    struct inet_diag_req_v2 wanted;
    struct inet_diag_msg found;
    if (!describe_peer(tcp, &wanted) || !ask_kernel(&wanted, &found))
        return false;
    *user = found.idiag_uid;
    return found.idiag_inode && found.idiag_state != TCP_LISTEN && *user != OVERFLOW_USER;
}

#else

bool peer_user_find(const uv_tcp_t *tcp, uid_t *user)
{
    (void)tcp;
    (void)user;
    return false;
}

#endif
