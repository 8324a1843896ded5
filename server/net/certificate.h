/* What the server shows to TLS clients. Both log its fingerprint. */
#pragma once

#include "common/tls.h"

/* It warns of one that players' systems are unlikely to trust. */
bool certificate_load(SSL_CTX *context, const char *chain_path, const char *key_path,
                      Problem *problem);
/* Uses the one in the data folder, making it first if need be. Where that can't be written, or
 * `folder` is NULL, the new one lasts only as long as the process. On a reload, a missing one
 * is replaced by the `current` one; otherwise that is NULL. */
bool certificate_keep_own(SSL_CTX *context, const char *folder, const SSL_CTX *current,
                          Problem *problem);
