#include "checkpoint/container.h"

#include <inttypes.h>
#include <zlib.h>

enum {
    MAGIC_SIZE = 8,
    CHECKSUM_AT = 12,
    SIZE_AT = 16,
    TAG_SIZE = 4
};

static const char magic[] = CHECKPOINT_MAGIC;

static const char *const tags[SECTION_COUNT] = {
    [SECTION_SCENE] = "SCEN",  [SECTION_FILES] = "FILE",  [SECTION_WORLD] = "WRLD",
    [SECTION_CLAIMS] = "USES", [SECTION_LEDGER] = "LDGR", [SECTION_AGENTS] = "AGNT",
};

/* Of everything but the checksum itself. */
static uint32_t checksum_of(const unsigned char *bytes, size_t size) {
    return (uint32_t)crc32_z(crc32_z(0, bytes, CHECKSUM_AT), bytes + SIZE_AT, size - SIZE_AT);
}

/* ---- Writing --------------------------------------------------------------------------------- */

static size_t begin_tagged(byte_writer *out, const char *tag) {
    put_bytes(out, tag, TAG_SIZE);
    put_whole(out, 0, sizeof(uint64_t));
    return out->size;
}

size_t section_begin(byte_writer *out, section_kind kind) {
    return begin_tagged(out, tags[kind]);
}

void section_end(byte_writer *out, size_t start) {
    put_whole(&(byte_writer){out->bytes, start - sizeof(uint64_t)}, out->size - start,
              sizeof(uint64_t));
}

void container_begin(byte_writer *out) {
    put_bytes(out, magic, MAGIC_SIZE);
    put_whole(out, CHECKPOINT_VERSION, sizeof(uint32_t));
    out->size = HEADER_SIZE;
    size_t start = begin_tagged(out, "from");
    put_text(out, throng_version());
    section_end(out, start);
}

void container_end(byte_writer *out) {
    if (out->bytes) {
        put_whole(&(byte_writer){out->bytes, SIZE_AT}, out->size, sizeof(uint64_t));
        put_whole(&(byte_writer){out->bytes, CHECKSUM_AT}, checksum_of(out->bytes, out->size),
                  sizeof(uint32_t));
    }
}

/* ---- Reading --------------------------------------------------------------------------------- */

uint64_t container_size(const void *bytes, size_t size) {
    if (size < HEADER_SIZE || memcmp(bytes, magic, MAGIC_SIZE) != 0) {
        return 0;
    }
    byte_reader in = {.at = (const unsigned char *)bytes + SIZE_AT, .left = sizeof(uint64_t)};
    return take_whole(&in, sizeof(uint64_t));
}

static throng_status check_header(const unsigned char *bytes, size_t size, throng_error *error) {
    if (size > 0 && memcmp(bytes, magic, size < MAGIC_SIZE ? size : MAGIC_SIZE) != 0) {
        return FAIL_INPUT(error, "not a Throng checkpoint");
    }
    if (size < HEADER_SIZE) {
        return FAIL_INPUT(error, "the checkpoint is truncated: it has only %zu bytes", size);
    }
    byte_reader in = {.at = bytes + MAGIC_SIZE, .left = HEADER_SIZE - MAGIC_SIZE};
    uint32_t version = take_word(&in);
    bool is_intact = take_word(&in) == checksum_of(bytes, size);
    uint64_t promised = take_whole(&in, sizeof promised);
    if (version > CHECKPOINT_VERSION) {
        return FAIL_INPUT(error,
                          "the checkpoint has version %u, which needs a newer Throng; this one "
                          "reads version %d%s",
                          version, CHECKPOINT_VERSION,
                          is_intact ? "" : " (its checksum does not match, so it may be damaged)");
    }
    if (size < promised) {
        return FAIL_INPUT(error, "the checkpoint is truncated: it has %zu of its %" PRIu64 " bytes",
                          size, promised);
    }
    if (size > promised) {
        return FAIL_INPUT(error, "the checkpoint is damaged: more follows its %" PRIu64 " bytes",
                          promised);
    }
    if (!is_intact) {
        return FAIL_INPUT(error, "the checkpoint is damaged: its checksum does not match");
    }
    return version == 0 ? FAIL_UNSOUND(error, "there is no version 0") : THRONG_OK;
}

static throng_status note_section(const char *tag, byte_reader contents,
                                  byte_reader sections[SECTION_COUNT], throng_error *error) {
    for (int kind = 0; kind < SECTION_COUNT; kind++) {
        if (memcmp(tag, tags[kind], TAG_SIZE) == 0) {
            bool is_repeated = sections[kind].at != NULL;
            sections[kind] = contents;
            return is_repeated ? FAIL_UNSOUND(error, "it has two %s sections", tags[kind])
                               : THRONG_OK;
        }
    }
    bool may_be_skipped = tag[0] >= 'a' && tag[0] <= 'z';
    return may_be_skipped
               ? THRONG_OK
               : FAIL_INPUT(error, "the checkpoint's section %.4s needs a newer Throng", tag);
}

throng_status container_open(const void *bytes, size_t size, byte_reader sections[SECTION_COUNT],
                             throng_error *error) {
    TRY(check_header(bytes, bytes ? size : 0, error));
    memset(sections, 0, SECTION_COUNT * sizeof *sections);
    byte_reader in = {.at = (const unsigned char *)bytes + HEADER_SIZE, .left = size - HEADER_SIZE};
    while (in.left > 0) {
        const char *tag = (const char *)take_bytes(&in, TAG_SIZE);
        uint64_t length = take_whole(&in, sizeof length);
        byte_reader contents = {.at = take_bytes(&in, length), .left = length};
        if (!tag || in.failed) {
            return FAIL_UNSOUND(error, "a section runs past its end");
        }
        TRY(note_section(tag, contents, sections, error));
    }
    for (int kind = 0; kind < SECTION_COUNT; kind++) {
        if (!sections[kind].at) {
            return FAIL_UNSOUND(error, "it has no %s section", tags[kind]);
        }
    }
    return THRONG_OK;
}

throng_status section_check(const byte_reader *in, section_kind kind, throng_error *error) {
    return in->failed || in->left > 0
               ? FAIL_UNSOUND(error, "its %s section is malformed", tags[kind])
               : THRONG_OK;
}
