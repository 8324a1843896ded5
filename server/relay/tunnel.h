/* Records in order and exactly once, between a server and one relay, over messages that may be
 * lost.
 *
 * Each message has a stretch of the sender's bytes and says how many of the other's have come. What
 * isn't confirmed in time is sent again. A tunnel that breaks is never mended: the relay makes a
 * new one. */
#pragma once

#include "server/base/agenda.h"
#include "server/relay/records.h"

/* The address of the server. Every relay picks one of its own. */
enum { SERVER_ADDRESS = 0 };

/* It never waits or calls back, and may lose any message. */
typedef struct Bus {
    void (*publish)(struct Bus *bus, uint64_t address, const char *bytes, size_t size);
    int64_t *bytes_sent; /* a counter, or NULL */
    size_t max_message;  /* the most that it carries just now; 0 for any size */
} Bus;

typedef struct {
    bool resets;       /* the sender has no such tunnel */
    uint64_t relay;    /* its address */
    uint64_t from, to; /* the two ends. `to` is 0 until the relay has had an answer */
    int64_t offset, confirmed;
    const char *bytes;
    size_t size;
} Packet;

/* False if it is no packet of this version. */
bool packet_read(Packet *packet, const char *bytes, size_t size);
/* Tells the sender that its tunnel is unknown here. */
void packet_refuse(const Packet *packet, Bus *bus);

typedef struct Tunnel Tunnel;

/* These come from the agenda or from tunnel_receive. Only `broken` may close the tunnel, and it
 * must. */
typedef struct {
    void (*record)(Tunnel *tunnel, Record *record);
    void (*changed)(Tunnel *tunnel); /* `peer`, `silent` or `congested` has */
    void (*broken)(Tunnel *tunnel, const char *why);
} TunnelEvents;

/* Bytes with a front that is cheap to drop. */
typedef struct {
    Buffer buffer;
    size_t spent;
} ByteQueue;

/* Fill in the fields above the gap, and open it. */
struct Tunnel {
    Bus *bus;
    Agenda *agenda;
    const TunnelEvents *events;
    uint64_t relay, own, peer; /* the server's end knows its peer from the start */
    Time patience;             /* how much silence makes it `silent` */

    bool at_server, silent;
    bool congested; /* so much waits to be sent that more had better not be asked for */
    bool overflowed;
    ByteQueue out, in;
    int64_t confirmed, sent; /* `out` begins at the first of these */
    int64_t received, told;  /* the peer knows of the second */
    Time heard_at, sent_at, progressed_at;
    Time caught_up_at; /* when every record that had come was last dealt with */
    Task sender, reader, watch;
};

void tunnel_open(Tunnel *tunnel);
/* Tells the peer, if that gets through. */
void tunnel_close(Tunnel *tunnel);
/* For a packet between these two ends. */
void tunnel_receive(Tunnel *tunnel, const Packet *packet);
void tunnel_send(Tunnel *tunnel, RecordKind kind, uint32_t id, const void *bytes, size_t size);
void tunnel_send_numbers(Tunnel *tunnel, RecordKind kind, uint32_t id, const uint32_t numbers[],
                         int count);
