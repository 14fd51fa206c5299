#include "scene/input/text.h"

#include "scene/scene_limits.h"
#include "support/memory.h"

#include <errno.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The bytes in the UTF-8 character at `at`, or 0 if it is malformed. */
static size_t character_length(const unsigned char *at, size_t left) {
    if (at[0] < 0x80) {
        return 1;
    }
    size_t length = 2U + (at[0] >= 0xE0) + (at[0] >= 0xF0);
    if (at[0] < 0xC2 || at[0] > 0xF4 || length > left) {
        return 0;
    }
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80) {
            return 0;
        }
    }
    return length;
}

bool text_is_utf8(const char *text, size_t length) {
    const unsigned char *bytes = (const unsigned char *)text;
    for (size_t at = 0; at < length;) {
        size_t step = character_length(bytes + at, length - at);
        if (step == 0) {
            return false;
        }
        at += step;
    }
    return true;
}

/* As iconv names it, or NULL for UTF-8. Without a byte-order mark, zero bytes give UTF-16 away. */
static const char *detect_encoding(const unsigned char *bytes, size_t length) {
    if (length >= 4 && memcmp(bytes, "\xFF\xFE\0\0", 4) == 0) {
        return "UTF-32LE";
    }
    if (length >= 4 && memcmp(bytes, "\0\0\xFE\xFF", 4) == 0) {
        return "UTF-32BE";
    }
    if (length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1]))) {
        return "UTF-16LE";
    }
    if (length >= 2 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1]))) {
        return "UTF-16BE";
    }
    return text_is_utf8((const char *)bytes, length) ? NULL : "WINDOWS-1252";
}

static throng_status fail_not_text(const char *name, throng_error *error) {
    return FAIL_INPUT(error, "%s: expected text, in UTF-8, UTF-16 or Windows-1252", name);
}

/* Replaces the allocation `*bytes` by its UTF-8 form. */
static throng_status convert(const char *encoding, char **bytes, size_t *length, const char *name,
                             throng_error *error) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return FAIL_INPUT(error, "%s: this system cannot read %s; save it as UTF-8", name,
                          encoding);
    }
    size_t room = 3 * *length;
    char *converted = memory_allocate(room + 1);
    char *from = *bytes;
    char *to = converted;
    bool complete = converted && iconv(converter, &from, length, &to, &room) != (size_t)-1;
    (void)iconv_close(converter);
    if (!converted) {
        return fail_memory(error);
    }
    memory_release(*bytes);
    *bytes = converted;
    *length = (size_t)(to - converted);
    return complete ? THRONG_OK : fail_not_text(name, error);
}

/* Drops byte-order marks and the end-of-file mark of DOS, and makes every line end a LF. */
static void tidy(char *text) {
    const char *from = text;
    while (strncmp(from, "\xEF\xBB\xBF", 3) == 0) {
        from += 3;
    }
    for (; *from && !(from[0] == '\x1A' && !from[1]); from++) {
        if (*from != '\r') {
            *text++ = *from;
        } else if (from[1] != '\n') {
            *text++ = '\n';
        }
    }
    *text = '\0';
}

/* `*text` is an allocation with one spare byte. It is freed on failure. */
static throng_status decode_in_place(char **text, size_t length, const char *name,
                                     throng_error *error) {
    if (length >= strlen(CHECKPOINT_MAGIC) &&
        memcmp(*text, CHECKPOINT_MAGIC, strlen(CHECKPOINT_MAGIC)) == 0) {
        memory_release(*text);
        *text = NULL;
        return FAIL_INPUT(error, "%s is a checkpoint; go on from it with --resume", name);
    }
    const char *encoding = detect_encoding((const unsigned char *)*text, length);
    throng_status status = encoding ? convert(encoding, text, &length, name, error) : THRONG_OK;
    if (status == THRONG_OK && memchr(*text, '\0', length)) {
        status = fail_not_text(name, error);
    }
    if (status != THRONG_OK) {
        memory_release(*text);
        *text = NULL;
        return status;
    }
    (*text)[length] = '\0';
    tidy(*text);
    return THRONG_OK;
}

static throng_status fail_too_large(const char *name, size_t max_bytes, throng_error *error) {
    return FAIL_INPUT(error, "%s: larger than the limit of %zu MiB", name, max_bytes / MEBIBYTE);
}

throng_status text_decode(const char *bytes, size_t length, size_t max_bytes, const char *name,
                          char **text, throng_error *error) {
    if (length > max_bytes) {
        return fail_too_large(name, max_bytes, error);
    }
    *text = memory_allocate(length + 1);
    if (!*text) {
        return fail_memory(error);
    }
    memcpy(*text, bytes, length);
    return decode_in_place(text, length, name, error);
}

throng_status fail_unreadable(const char *path, throng_error *error) {
    char reason[128] = "";
    (void)strerror_r(errno, reason, sizeof reason);
    return FAIL_INPUT(error, "cannot read %s: %s", path, reason);
}

/* A pipe has no size to go by, so the buffer may have to grow. It keeps a spare byte. */
static throng_status read_all(FILE *file, const char *path, size_t max_bytes, char **bytes,
                              size_t *length, throng_error *error) {
    struct stat facts;
    size_t capacity = fstat(fileno(file), &facts) == 0 ? (size_t)facts.st_size : 0;
    while (capacity <= max_bytes) {
        char *grown = memory_resize(*bytes, capacity + 1);
        if (!grown) {
            return fail_memory(error);
        }
        *bytes = grown;
        *length += fread(grown + *length, 1, capacity + 1 - *length, file);
        if (*length <= capacity) {
            return ferror(file) ? fail_unreadable(path, error) : THRONG_OK;
        }
        if (capacity == max_bytes) {
            break;
        }
        capacity = 2 * *length < max_bytes ? 2 * *length : max_bytes;
    }
    return fail_too_large(path, max_bytes, error);
}

throng_status text_read_file(const char *path, size_t max_bytes, char **text, throng_error *error) {
    *text = NULL;
    FILE *file = fopen(path, "rb");
    if (!file) {
        return fail_unreadable(path, error);
    }
    size_t length = 0;
    throng_status status = read_all(file, path, max_bytes, text, &length, error);
    (void)fclose(file);
    if (status != THRONG_OK) {
        memory_release(*text);
        *text = NULL;
        return status;
    }
    return decode_in_place(text, length, path, error);
}

uint32_t text_line_at(const char *text, const char *place) {
    uint32_t line = 1;
    for (; text < place && *text; text++) {
        line += *text == '\n';
    }
    return line;
}

bool text_to_number(const char *text, double *number) {
    /* strtod would also take "nan", "inf" and hexadecimal. */
    if (text[strspn(text, "0123456789+-.eE")] != '\0') {
        return false;
    }
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && *end == '\0';
}

void text_from_number(double number, char text[NUMBER_ROOM]) {
    (void)snprintf(text, NUMBER_ROOM, "%.15g", number);
    if (strtod(text, NULL) != number) {
        (void)snprintf(text, NUMBER_ROOM, "%.17g", number);
    }
}

static bool is_control(const unsigned char *at) {
    return at[0] < 0x20 || at[0] == 0x7F || (at[0] == 0xC2 && at[1] < 0xA0);
}

void input_error(throng_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    char raw[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);

    const unsigned char *from = (const unsigned char *)raw;
    const unsigned char *end = from + strlen(raw);
    char *to = error->message;
    while (from < end && to + sizeof "\\xFF" <= error->message + sizeof error->message) {
        size_t length = character_length(from, (size_t)(end - from));
        if (length == 0 || is_control(from)) {
            to += snprintf(to, sizeof "\\xFF", "\\x%02X", *from++);
        } else {
            memcpy(to, from, length);
            to += length;
            from += length;
        }
    }
    *to = '\0';
    error->status = THRONG_ERROR_INPUT;
}
