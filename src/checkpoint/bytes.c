#include "checkpoint/bytes.h"

void put_text(byte_writer *out, const char *text) {
    size_t length = strlen(text);
    put_whole(out, length, sizeof(uint32_t));
    put_bytes(out, text, length);
}

const char *take_text(byte_reader *in, size_t *length) {
    *length = take_word(in);
    const unsigned char *text = take_bytes(in, *length);
    if (!text || memchr(text, '\0', *length)) {
        *in = (byte_reader){.failed = true};
        *length = 0;
        return "";
    }
    return (const char *)text;
}

const char *take_text_into(byte_reader *in, arena *storage) {
    size_t length = 0;
    const char *text = take_text(in, &length);
    return arena_copy_text(storage, text, length);
}
