/* The little that is needed of URIs, as nothing is ever fetched. */
#ifndef DIO_ASSETS_URI_H
#define DIO_ASSETS_URI_H

#include <stdbool.h>
#include <stddef.h>

bool dio_uri_has_scheme(const char *uri); /* or a host */
/* Writes at most `length` bytes and a zero, and returns how many. A % that starts no escape stands for
 * itself. */
size_t dio_uri_unescape(const char *text, size_t length, char *bytes);

#endif
