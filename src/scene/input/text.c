#include "scene/input/text.h"

#include "scene/scene_limits.h"
#include "support/memory.h"
#include "support/memory_room.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8proc.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The bytes in the UTF-8 character at `at`, or 0 if it is malformed. */
static size_t read_character(const char *at, size_t left, int32_t *code) {
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)at, (utf8proc_ssize_t)left, code);
    return length > 0 ? (size_t)length : 0;
}

/* How many of the bytes are well formed. */
static size_t utf8_extent(const char *text, size_t length) {
    size_t at = 0;
    for (size_t step = 1; at < length && step > 0; at += step) {
        int32_t code = 0;
        step = (unsigned char)text[at] < 0x80 ? 1 : read_character(text + at, length - at, &code);
    }
    return at;
}

bool text_is_utf8(const char *text, size_t length) {
    return utf8_extent(text, length) == length;
}

/* ---- Encodings ------------------------------------------------------------------------------- */

static bool starts_with(const char *bytes, size_t length, const char *start, size_t size) {
    return length >= size && memcmp(bytes, start, size) == 0;
}

#define STARTS_WITH(bytes, length, literal) starts_with(bytes, length, literal, sizeof(literal) - 1)

/* Without a byte-order mark, UTF-16 shows by the zero half of each digit and Latin letter. */
static const char *unmarked_utf16(const char *bytes, size_t length) {
    size_t sample = length < 4096 ? length : 4096;
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < sample; i++) {
        zeros[i % 2] += bytes[i] == 0;
    }
    if (length % 2 != 0 || zeros[0] + zeros[1] <= sample / 8) {
        return NULL;
    }
    return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

/* How many bytes at the start are sure to be ASCII. Large tables mostly are throughout. */
static size_t plain_start(const char *bytes, size_t length) {
    size_t at = 0;
    for (uint64_t word = 0; at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        if (word & 0x8080808080808080U) {
            break;
        }
    }
    return at;
}

/* Windows-1252 spells a character of UTF-8 only by chance. Where most are so spelt, the rest is
 * damage, and to convert would garble every name. */
static bool is_mostly_utf8(const char *bytes, size_t length) {
    size_t sound = 0;
    size_t stray = 0;
    for (size_t at = plain_start(bytes, length); at < length; at++) {
        if ((unsigned char)bytes[at] >= 0x80) {
            int32_t code = 0;
            size_t step = read_character(bytes + at, length - at, &code);
            sound += step > 0;
            stray += step == 0;
            at += step > 0 ? step - 1 : 0;
        }
    }
    return stray == 0 || sound > stray;
}

/* As iconv names it, or NULL for UTF-8. */
static const char *detect_encoding(const char *bytes, size_t length) {
    if (STARTS_WITH(bytes, length, "\xFF\xFE\0\0")) {
        return "UTF-32LE";
    }
    if (STARTS_WITH(bytes, length, "\0\0\xFE\xFF")) {
        return "UTF-32BE";
    }
    if (STARTS_WITH(bytes, length, "\xFF\xFE")) {
        return "UTF-16LE";
    }
    if (STARTS_WITH(bytes, length, "\xFE\xFF")) {
        return "UTF-16BE";
    }
    const char *wide = unmarked_utf16(bytes, length);
    if (wide || STARTS_WITH(bytes, length, BYTE_ORDER_MARK) || is_mostly_utf8(bytes, length)) {
        return wide;
    }
    return "WINDOWS-1252";
}

/* `text` is well formed up to `fault`. */
static throng_status fail_not_text(const char *name, const char *text, const char *fault,
                                   throng_error *error) {
    return FAIL_INPUT(error, "%s:%u: expected text, in UTF-8, UTF-16 or Windows-1252", name,
                      text_line_at(text, fault));
}

static throng_status check_memory(const char *name, size_t bytes, throng_error *error) {
    shortage why;
    return memory_is_short(written_bytes(bytes), &why)
               ? FAIL_INPUT(error, "%s: too large: reading it needs %s", name, why.text)
               : THRONG_OK;
}

/* Replaces the allocation `*bytes` by its UTF-8 form. */
static throng_status convert(const char *encoding, char **bytes, size_t *length, const char *name,
                             throng_error *error) {
    TRY(check_memory(name, 3 * *length, error));
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        /* glibc does not tell a converter that is missing from one that it had no room to load. */
        return FAIL(error, THRONG_ERROR_FILE,
                    "%s: cannot load a converter for %s; save it as UTF-8", name, encoding);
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
    return complete ? THRONG_OK : fail_not_text(name, converted, to, error);
}

/* Drops the end-of-file mark of DOS, and byte-order marks, which joined files have in the middle
 * too. Makes every line end a LF. */
static void tidy(char *text) {
    static const char special[] = "\r\x1A\xEF";
    text += strcspn(text, special);
    for (const char *from = text; *from && !(from[0] == '\x1A' && !from[1]); from++) {
        if (*from == BYTE_ORDER_MARK[0] && STARTS_WITH(from, strnlen(from, 3), BYTE_ORDER_MARK)) {
            from += strlen(BYTE_ORDER_MARK) - 1;
        } else if (*from != '\r') {
            *text++ = *from;
        } else if (from[1] != '\n') {
            *text++ = '\n';
        }
    }
    *text = '\0';
}

/* Files that are easily given in place of text. */
static throng_status refuse_other_formats(const char *bytes, size_t length, const char *name,
                                          throng_error *error) {
    if (STARTS_WITH(bytes, length, CHECKPOINT_MAGIC)) {
        return FAIL_INPUT(error, "%s is a checkpoint; go on from it with --resume", name);
    }
    if (STARTS_WITH(bytes, length, "PK\3\4") || STARTS_WITH(bytes, length, "\x1F\x8B") ||
        STARTS_WITH(bytes, length, "\xD0\xCF\x11\xE0")) {
        return FAIL_INPUT(error,
                          "%s: expected text, found an archive or a workbook; unpack it, or save "
                          "the sheet as CSV",
                          name);
    }
    return THRONG_OK;
}

/* `*text` is an allocation with one spare byte. */
static throng_status decode(char **text, size_t length, const char *name, throng_error *error) {
    TRY(refuse_other_formats(*text, length, name, error));
    const char *encoding = detect_encoding(*text, length);
    if (encoding) {
        TRY(convert(encoding, text, &length, name, error));
    }
    size_t sound = strnlen(*text, length);
    size_t well_formed = encoding ? sound : utf8_extent(*text, sound);
    if (well_formed < sound) {
        return FAIL_INPUT(error, "%s:%u: this line is not in UTF-8, as the rest of the file is",
                          name, text_line_at(*text, *text + well_formed));
    }
    if (sound < length) {
        return fail_not_text(name, *text, *text + sound, error);
    }
    (*text)[length] = '\0';
    tidy(*text);
    return THRONG_OK;
}

static throng_status release_on_failure(char **text, throng_status status) {
    if (status != THRONG_OK) {
        memory_release(*text);
        *text = NULL;
    }
    return status;
}

/* ---- Files ----------------------------------------------------------------------------------- */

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
    return release_on_failure(text, decode(text, length, name, error));
}

throng_status fail_unreadable(const char *path, throng_error *error) {
    if (errno == ENOMEM) {
        return fail_memory(error);
    }
    char reason[128] = "";
    (void)strerror_r(errno, reason, sizeof reason);
    return FAIL_INPUT(error, "cannot read %s: %s", excerpt_of_path(path).text, reason);
}

/* A pipe has no size to go by, so the buffer may have to grow. It keeps a spare byte. */
static throng_status read_all(FILE *file, const char *path, size_t max_bytes, char **bytes,
                              size_t *length, throng_error *error) {
    struct stat facts;
    if (fstat(fileno(file), &facts) != 0) {
        return fail_unreadable(path, error);
    }
    if (S_ISBLK(facts.st_mode) || (S_ISCHR(facts.st_mode) && !isatty(fileno(file)))) {
        return FAIL_INPUT(error, "cannot read %s: it is a device, not a file", path);
    }
    size_t capacity = (size_t)facts.st_size;
    while (capacity <= max_bytes) {
        TRY(check_memory(path, capacity - *length, error));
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
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return fail_unreadable(path, error);
    }
    size_t length = 0;
    throng_status status = read_all(file, path, max_bytes, text, &length, error);
    (void)fclose(file);
    return release_on_failure(text,
                              status == THRONG_OK ? decode(text, length, path, error) : status);
}

uint32_t text_line_at(const char *text, const char *place) {
    uint32_t line = 1;
    for (; text < place && *text; text++) {
        line += *text == '\n';
    }
    return line;
}
