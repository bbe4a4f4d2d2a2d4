// Stores a value that the host knows. A graph keeps the value, which it would not if a copy brought it.
#include "sparse.h"

KERNEL report_bytes(char* result, Value<char> value, i64 bytes) {
    for_each(bytes, [&](i64 i) { result[i] = value.room[i]; });
}
