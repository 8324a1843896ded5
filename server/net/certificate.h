/* What the server shows to TLS clients. Both log its fingerprint. */
#pragma once

#include "common/tls.h"

bool certificate_load(SSL_CTX *context, const char *chain_path, const char *key_path,
                      Problem *problem);
/* Uses the one in the data folder, making it first if need be. Where that can't be written, or
 * `folder` is NULL, the new one lasts only as long as the process. */
bool certificate_keep_own(SSL_CTX *context, const char *folder, Problem *problem);
