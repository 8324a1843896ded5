/* A server under measurement: a process of its own on loopback, which dies with the benchmark. */
#pragma once

#include "common/base.h"

#include <sys/types.h>

typedef struct {
    pid_t pid;
    int port;
    char folder[sizeof "/tmp/arcade-bench-XXXXXX"];
} Subject;

/* The arcade-server that was built with this benchmark. `flag` may be NULL. */
Subject subject_start_arcade(const char *flag);
/* A server that relays can follow, or one of those, on those nodes of NATS. */
Subject subject_start_on_nats(const Subject nodes[], int count, bool relay);
/* That many nodes, as one cluster. False if nats-server isn't installed. */
bool subject_start_nats(Subject nodes[], int count);
/* The least that a broadcaster can do: a send() of `line_size` ready bytes per peer and tick. */
Subject subject_start_floor(int hz, int line_size);
/* False if redis-server isn't installed. */
bool subject_start_redis(Subject *subject);
void subject_stop(Subject *subject);
/* Keeps all its threads on the first core and this program off it, until the subject stops. */
void subject_confine(const Subject *subject);

/* Processor time so far, of all its threads and in the kernel too. */
double subject_cpu_seconds(const Subject *subject);
/* Resident memory, which leaves out the kernel's socket buffers. */
double subject_memory_kb(const Subject *subject);
int subject_descriptors(const Subject *subject);
/* A blocking socket, or -1. */
int subject_connect(const Subject *subject);
