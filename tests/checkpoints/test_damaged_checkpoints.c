/* The reader of checkpoints trusts nothing. */
#include "editing/fair.h"

#include "scene/scene_limits.h"
#include "scene/scene_testing.h"
#include "shared/ledger.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* As docs/checkpoints.md gives them. */
enum {
    VERSION_AT = 8,
    CHECKSUM_AT = 12,
    SIZE_AT = 16,
    SECTION_HEAD = 12
};

typedef struct patient {
    throng_world *world;
    checkpoint sound, copy; /* the copy has room to grow */
} patient;

static patient admit(void) {
    patient self = {.world = open_fair(THRONG_BACKEND_CPU)};
    run_fair(self.world, 130);
    self.sound = save_world(self.world);
    self.copy.bytes = calloc(self.sound.size + 64, 1);
    return self;
}

static void discharge(patient *self) {
    free(self->sound.bytes);
    free(self->copy.bytes);
    throng_world_destroy(self->world);
}

static unsigned char *fresh_copy(patient *self) {
    self->copy.size = self->sound.size;
    return memcpy(self->copy.bytes, self->sound.bytes, self->sound.size);
}

static void put_number(unsigned char *at, uint64_t number, size_t size) {
    for (size_t k = 0; k < size; k++) {
        at[k] = (unsigned char)(number >> 8 * k);
    }
}

static void seal(checkpoint *copy) {
    put_number(copy->bytes + SIZE_AT, copy->size, 8);
    uLong sum = crc32(0, copy->bytes, CHECKSUM_AT);
    put_number(copy->bytes + CHECKSUM_AT, crc32_z(sum, copy->bytes + SIZE_AT, copy->size - SIZE_AT),
               4);
}

static unsigned char *find(unsigned char *from, const checkpoint *copy, const char *text) {
    for (; from + strlen(text) <= copy->bytes + copy->size; from++) {
        if (memcmp(from, text, strlen(text)) == 0) {
            return from;
        }
    }
    fail_msg("the checkpoint lacks %s", text);
    return NULL;
}

static void assert_copy_refused(const patient *self, const char *reason) {
    throng_world *world = NULL;
    assert_bad_input(throng_world_open(self->copy.bytes, self->copy.size, NULL, &world, &error),
                     reason);
    assert_null(world);
}

TEST(every_truncation_and_every_altered_byte_is_refused_and_changes_nothing) {
    patient self = admit();
    uint64_t seed = 1;
    unsigned char *bytes = fresh_copy(&self);
    for (size_t at = 0; at < self.sound.size; at++) {
        assert_bad_input(throng_world_restore(self.world, bytes, at, &error), "truncated");
        bytes[at] ^= (unsigned char)(1 + random_below(&seed, 255));
        assert_bad_input(throng_world_restore(self.world, bytes, self.sound.size, &error),
                         at < 24 ? "checkpoint" : "checksum does not match");
        bytes[at] = self.sound.bytes[at];
    }
    assert_bad_input(throng_world_restore(self.world, bytes, self.sound.size + 1, &error), "more");
    assert_bad_input(throng_world_restore(self.world, NULL, 9, &error), "truncated");
    assert_saves_as(self.world, self.sound);
    discharge(&self);
}

static void append_section(patient *self, const char *tag) {
    unsigned char *end = fresh_copy(self) + self->copy.size;
    memset(end, 0, SECTION_HEAD);
    for (int k = 0; k < 4; k++) {
        end[k] = (unsigned char)tag[k];
    }
    self->copy.size += SECTION_HEAD;
    seal(&self->copy);
}

TEST(what_is_newer_is_refused_unless_it_may_be_skipped) {
    patient self = admit();
    fresh_copy(&self)[VERSION_AT] = 2;
    seal(&self.copy);
    assert_copy_refused(&self, "version 2, which needs a newer Throng");
    find(fresh_copy(&self), &self.copy, "SCEN")[SECTION_HEAD] = 2;
    seal(&self.copy);
    assert_copy_refused(&self, "scene has version 2");
    find(find(fresh_copy(&self), &self.copy, "USES"), &self.copy, "progress")[0] = 'P';
    seal(&self.copy);
    assert_copy_refused(&self, "a kind of state that needs a newer Throng");
    append_section(&self, "WIND");
    assert_copy_refused(&self, "section WIND needs a newer Throng");
    append_section(&self, "LDGR");
    assert_copy_refused(&self, "two LDGR sections");

    append_section(&self, "note");
    throng_world *world = open_world(self.copy, THRONG_BACKEND_CPU);
    assert_saves_as(world, self.sound);
    throng_world_destroy(world);
    discharge(&self);
}

TEST(memories_are_found_by_their_labels) {
    patient self = admit();
    /* The pigeons' two memories trade places, as another release might have had them. */
    unsigned char *claims = find(fresh_copy(&self), &self.copy, "USES");
    find(claims, &self.copy, "wander_jitter")[-12] = 1;
    find(claims, &self.copy, "wander_angle")[-12] = 0;
    seal(&self.copy);
    throng_world *world = open_world(self.copy, THRONG_BACKEND_CPU);
    population before = read_agents(self.world);
    population after = read_agents(world);
    uint32_t pigeon = population_find(&before, 12);
    assert_memory_equal(memories_at(&after, pigeon), memories_at(&before, pigeon) + 1,
                        sizeof(agent_memory));
    assert_memory_equal(after.ledger, before.ledger, before.ledger_words * sizeof(uint32_t));
    population_destroy(&before);
    population_destroy(&after);
    throng_world_destroy(world);
    discharge(&self);
}

TEST(a_checkpoint_cannot_make_the_reader_open_a_file) {
    patient self = admit();
    write_text("stewards.tsv", "x,y\n10,1\n14,3\n");
    find(fresh_copy(&self), &self.copy, "stewards.csv")[9] = 't';
    seal(&self.copy);
    assert_copy_refused(&self, "the file \"stewards.tsv\" is not included");
    discharge(&self);
}

TEST(values_that_contradict_one_another_are_refused) {
    patient self = admit();
    enum {
        SOLID_RADIUS_AT = 56
    };
    put_number(find(fresh_copy(&self), &self.copy, "WRLD") + SECTION_HEAD + SOLID_RADIUS_AT, 0, 8);
    seal(&self.copy);
    assert_copy_refused(&self, "is larger or faster than any that it records");

    throng_scene *scene = throng_world_copy_scene(self.world);
    static const size_t fields[] = {offsetof(run_account, state), offsetof(run_account, under_way),
                                    offsetof(run_account, last_lively)};
    for (size_t k = 0; k < COUNT_OF(fields); k++) {
        unsigned char *ledger = find(fresh_copy(&self), &self.copy, "LDGR") + SECTION_HEAD;
        put_number(ledger + scene->run_account * sizeof(uint32_t) + fields[k], 1000000, 4);
        seal(&self.copy);
        assert_copy_refused(&self, "its account of the run is out of range");
    }
    throng_scene_destroy(scene);
    discharge(&self);
}

/* Puts a FILE section at the end, with the patient's own files and `count` empty ones. */
static void add_files(patient *self, uint32_t count) {
    enum {
        NAME_SIZE = 8,
        ENTRY_SIZE = 4 + NAME_SIZE + 4
    };
    free(self->copy.bytes);
    self->copy.bytes = calloc(2 * self->sound.size + (size_t)count * ENTRY_SIZE, 1);
    unsigned char *old = find(fresh_copy(self), &self->copy, "FILE");
    size_t size = (size_t)(find(old, &self->copy, "WRLD") - old);
    unsigned char *section = memcpy(self->copy.bytes + self->copy.size, old, size);
    old[0] = 'f'; /* to be skipped */
    for (uint32_t k = 0; k < count; k++, size += ENTRY_SIZE) {
        put_number(section + size, NAME_SIZE, 4);
        (void)snprintf((char *)section + size + 4, NAME_SIZE + 1, "x%07u", k % 10000000);
    }
    put_number(section + 4, size - SECTION_HEAD, 8);
    self->copy.size += size;
    seal(&self->copy);
}

TEST(files_that_nothing_names_are_dropped_and_too_many_are_refused) {
    patient self = admit();
    add_files(&self, MAX_FILES - 2);
    throng_world *world = open_world(self.copy, THRONG_BACKEND_CPU);
    assert_saves_as(world, self.sound);
    throng_world_destroy(world);
    add_files(&self, MAX_FILES - 1);
    assert_copy_refused(&self, "more files than the limit of 10000");
    discharge(&self);
}

static void alter_at_random(uint64_t *seed, unsigned char *bytes, size_t size) {
    static const uint32_t words[] = {0,          1,          0xFFFFFFFF, 0x7FFFFFFF, 0x80000000,
                                     0x7F7FFFFF, 0xFF7FFFFF, 0x7FC00000, 0x4E6E6B28, 0x00000100};
    size_t at = random_below(seed, (uint32_t)size - 3);
    if (random_below(seed, 2)) {
        bytes[at] ^= (unsigned char)(1U << random_below(seed, 8));
    } else {
        put_number(bytes + at, words[random_below(seed, COUNT_OF(words))], 4);
    }
}

/* Most alterations of the scene are refused, and most of the state are not. */
TEST(nonsense_with_a_correct_checksum_is_refused_or_runs) {
    const char *wanted = getenv("THRONG_TEST_ROUNDS");
    uint32_t rounds = wanted ? (uint32_t)strtoul(wanted, NULL, 10) : 1500;
    patient self = admit();
    uint64_t seed = 9;
    uint32_t opened = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        unsigned char *bytes = fresh_copy(&self);
        unsigned char *scene = find(bytes, &self.copy, "SCEN");
        unsigned char *first = round % 2 ? scene : find(bytes, &self.copy, "WRLD");
        for (uint32_t count = 1 + random_below(&seed, 3); count > 0; count--) {
            alter_at_random(&seed, first, self.copy.size - (size_t)(first - bytes));
        }
        scene[SECTION_HEAD + 4] ^= (unsigned char)(round % 2); /* so that the scene is read */
        seal(&self.copy);
        throng_status status = throng_world_restore(self.world, bytes, self.copy.size, NULL);
        assert_true(status == THRONG_OK || status == THRONG_ERROR_INPUT);
        if (status == THRONG_OK) {
            opened++;
            step_world(self.world, 3);
            free(save_world(self.world).bytes);
            /* The fingerprint leaves out line numbers, so it would not undo a change to one. */
            find(fresh_copy(&self), &self.copy, "SCEN")[SECTION_HEAD + 4] ^=
                (unsigned char)(round % 2);
            seal(&self.copy);
            assert_ok(throng_world_restore(self.world, bytes, self.copy.size, &error));
        }
    }
    assert_in_range(opened, rounds / 20, rounds - rounds / 4);
    assert_saves_as(self.world, self.sound);
    discharge(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation_and_every_altered_byte_is_refused_and_changes_nothing),
        cmocka_unit_test(what_is_newer_is_refused_unless_it_may_be_skipped),
        cmocka_unit_test(memories_are_found_by_their_labels),
        cmocka_unit_test(a_checkpoint_cannot_make_the_reader_open_a_file),
        cmocka_unit_test(values_that_contradict_one_another_are_refused),
        cmocka_unit_test(files_that_nothing_names_are_dropped_and_too_many_are_refused),
        cmocka_unit_test(nonsense_with_a_correct_checksum_is_refused_or_runs),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
