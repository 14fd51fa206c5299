/* Every kind of file reads the same however it was saved, wherever it is and in any locale. */
#include "scene_testing.h"

#include <iconv.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct sample {
    const char *file, *text;
    const char *scene; /* that names the file, or NULL if it is one */
} sample;

enum {
    YAML,
    JSON,
    TABLE,
    MAP,
    KERNEL,
    WKT
};

#define HEN "groups: [{name: hen, count: 5}]\nwalkable: "

static const sample samples[] = {
    [YAML] = {"süd.yaml",
              "# Süd\ndt: 0.001\nworld: {min: [-1.5, 0], max: [1000, 5]}\ngroups:\n"
              "  - name: piétons\n    count: 10\n    radius: 0.5\n    solid: true\n"
              "    behaviours: [seek: {target: piétons}]\n",
              NULL},
    [JSON] = {"süd.json",
              "{\n\t\"groups\": [\n\t\t{\"name\": \"piétons\", \"agents\": "
              "[{\"position\": [1e-3, 2.5]}]}\n\t]\n}\n",
              NULL},
    [TABLE] = {"départ.csv",
               "ID,GROUP,X,Y,RADIUS\n1,piétons,1.5,2,1e-1\n2,b,0,0,1\n0,piétons,3,4,1\n",
               "groups: [{name: piétons, agents: départ.csv}]"},
    [MAP] = {"côté.map", "TYPE octile\nHEIGHT 2\nWIDTH 3\nMAP\n..@\n...\n", HEN "côté.map"},
    [KERNEL] = {"größe.cl",
                "// Größe\nstruct throng_params { float size; };\n#define A \\\n  1\n"
                "void throng_steer() {}\n",
                "groups: [{name: a, count: 0, behaviours: [kernel: {file: größe.cl, params: "
                "{size: 0.5}}]}]"},
#ifdef THRONG_GEOS
    [WKT] = {"étage.wkt", "multipolygon (((0 0, 4.5 0,\n4.5 2, 0 2, 0 0)))\n", HEN "étage.wkt"},
#endif
};

typedef struct form {
    const char *encoding, *start, *line_end;
    const char *end; /* in place of the last line's */
} form;

static const form forms[] = {
    {"UTF-8", "\uFEFF", "\n", "\n"},    {"UTF-8", "", "\r\n", "\r\n"},
    {"UTF-8", "", "\r", "\r"},          {"UTF-8", "", "\n", ""},
    {"UTF-8", "\n\n", "\n", " \n\n\n"}, {"UTF-8", "", "\r\n", "\r\n\x1A"},
    {"UTF-16LE", "\uFEFF", "\r\n", ""}, {"UTF-16BE", "\uFEFF", "\n", "\n"},
    {"UTF-16LE", "", "\r\n", "\r\n"},   {"UTF-16BE", "", "\n", ""},
    {"UTF-32LE", "\uFEFF", "\n", "\n"}, {"WINDOWS-1252", "", "\r\n", "\r\n"},
};

static void save_as(const char *file, const char *text, const form *style) {
    text_builder lines = {0};
    append(&lines, "%s", style->start);
    for (const char *at = text; *at;) {
        int length = (int)strcspn(at, "\n");
        append(&lines, "%.*s%s", length, at, at[length + 1] ? style->line_end : style->end);
        at += length + 1;
    }
    char bytes[4096];
    char *from = lines.data;
    char *to = bytes;
    size_t room = sizeof bytes;
    iconv_t converter = iconv_open(style->encoding, "UTF-8");
    assert_int_equal(iconv(converter, &from, &lines.length, &to, &room), 0);
    (void)iconv_close(converter);
    write_bytes(file, bytes, (size_t)(to - bytes));
    free(lines.data);
}

static throng_scene *load(const char *path) {
    throng_scene *scene = NULL;
    assert_ok(throng_scene_load(path, NULL, &scene, &error));
    return scene;
}

static throng_scene *load_sample(const sample *kind) {
    return kind->scene ? parse(kind->scene) : load(kind->file);
}

static throng_scene *load_with(const sample *kind, const char *text) {
    write_text(kind->file, text);
    return load_sample(kind);
}

/* Destroys both. */
static void assert_same_scene(throng_scene *a, throng_scene *b) {
    assert_true(a->dt == b->dt && a->walls_digest == b->walls_digest);
    assert_string_equal(a->groups->name, b->groups->name);
    assert_int_equal(a->groups->solid, b->groups->solid);
    assert_int_equal(a->groups->behaviour_count, b->groups->behaviour_count);
    if (a->kernels.files) {
        const char *texts[] = {strchr(a->kernels.files->text, '/'),
                               strchr(b->kernels.files->text, '/')};
        assert_memory_equal(texts[0], texts[1], strlen(samples[KERNEL].text) - 1);
        assert_true(a->groups->behaviours->kernel->params[0] ==
                    b->groups->behaviours->kernel->params[0]);
    }
    assert_same_agents(spawn(a), spawn(b));
}

TEST(every_kind_of_file_reads_the_same_in_every_form) {
    for (const sample *kind = samples; kind < samples + COUNT_OF(samples); kind++) {
        for (const form *style = forms; style < forms + COUNT_OF(forms); style++) {
            throng_scene *clean = load_with(kind, kind->text);
            save_as(kind->file, kind->text, style);
            assert_same_scene(clean, load_sample(kind));
        }
    }
}

TEST(utf16_needs_no_mark_though_it_starts_in_another_script) {
    const sample *kind = &samples[TABLE];
    throng_scene *clean = load_with(kind, kind->text);
    save_as(kind->file, kind->text, &(form){"UTF-16LE", "一階の人\n", "\n", "\n"});
    assert_same_scene(clean, load_sample(kind));
}

static void assert_all_read_as(const sample *kind, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        throng_scene *clean = load_with(kind, kind->text);
        assert_same_scene(clean, load_with(kind, texts[i]));
    }
}

TEST(a_scene_may_be_spelt_in_many_ways) {
    static const char *const texts[] = {
        "%YAML 1.2\n---\ndt: 1e-3\nworld: {min: [\u22121.5, 0.], max: [1_000, +5]}\n"
        "groups: [{name: piétons, count: 1e1, radius: .5, solid: yes,\n"
        "          behaviors: [seek: {target: pie\u0301tons}]}]\n...\n",
        "dt:\t1.E-3\t# short\nworld: {min: [-1.5, 0], max: !!python/tuple [1e+3, '5']}\n"
        "groups: [{name: \"pi\\u00e9tons\", count: +10, radius: !!float 0.5, solid: On,\n"
        "          behaviours: [seek: {target: 'piétons'}]}]\n---\n",
        "{\"dt\":0.001,\"world\":{\"min\":[-1.5,0],\"max\":[1000.0,5]},\"groups\":[{\"name\":"
        "\"pi\\u00e9tons\",\"count\":10.0,\"radius\":0.5,\"solid\":true,\"behaviours\":"
        "[{\"seek\":{\"target\":\"pi\\u00e9tons\"}}]}]}",
    };
    assert_all_read_as(&samples[YAML], texts, COUNT_OF(texts));
}

TEST(a_name_may_look_like_another_kind_of_value) {
    static const char *const names[][2] = {{"no", "no"},
                                           {"1", "1"},
                                           {"1e3", "1e3"},
                                           {"'null'", "null"},
                                           {"\"\\ud83d\\udc26\"", "\U0001F426"},
                                           {"\"\\\\ud83d\\\\udc26\"", "\\ud83d\\udc26"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "{groups: [{name: %s, count: 0, behaviours: [flee: {target: %s}]}]}",
                       names[i][0], names[i][0]);
        throng_scene *scene = parse(text);
        assert_string_equal(scene->groups->name, names[i][1]);
        throng_scene_destroy(scene);
    }
}

#ifdef THRONG_GEOS
TEST(a_plan_may_come_from_any_program) {
    static const char *const texts[] = {
        "Polygon((0 0,4.5 0,4.5 2,0 2))",
        "# The hall\nPOLYGON ((0\u00A00, 45e-1 -0, 4.5 2, 4.5 2, 0 2, 0 0, 0 0)); # in metres",
        "POLYGON M ((0 0 7, 4.5 0 7, 4.5 2 NaN, 0 2 7))",
        "SRID=2056;MultiPolygonZM (EMPTY, ((0 0 1 2, 4.5 0 1 2, 4.5 2 1 2, 0 2 1 2)))",
        "GEOMETRYCOLLECTION Z (POLYGON Z EMPTY, POLYGON Z ((0 0 1, 4.5 0 1, 4.5 2 1, 0 2 1)))",
        "\"POLYGON ((0 0, 4.5 0, 4.5 2, 0 2))\"\n",
        "WKT,\n\"MULTIPOLYGON (((0 0,4.5 0,4.5 2,0 2,0 0)))\"\n",
        "wkt_geom\tid\nPolygon ((0 0,3 0,3 2,0 2))\t1\nPolygon ((2 0,4.5 0,4.5 2,2 2))\t2\n",
        ",name,geometry\n0,Polygon 1,\"POLYGON ((0 0, 4.5 0, 4.5 2, 0 2, 0 0))\"\n,,\n",
        "id;WKT\n1;\"SRID=2056;POLYGON ((0 0, 4.5 0, 4.5 2, 0 2))\"\n",
    };
    assert_all_read_as(&samples[WKT], texts, COUNT_OF(texts));
}
#endif

static void assert_finds_table(const char *scene_path) {
    throng_scene *scene = load(scene_path);
    assert_int_equal(scene->agent_count, 1);
    throng_scene_destroy(scene);
}

TEST(a_path_may_come_from_another_system) {
    assert_int_equal(mkdir("my site", 0700), 0);
    assert_int_equal(mkdir("my site/donne\u0301es", 0700), 0);
    write_text("my site/donne\u0301es/a b.csv", "x,y\n1,2\n");
    write_text("my site/\u00E9.csv", "x,y\n1,2\n");
    static const char *const paths[] = {"e\u0301.csv", "donn\u00E9es/a b.csv",
                                        ".\\donne\u0301es\\a b.csv", "..\\my site\\\u00E9.csv"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char text[128];
        (void)snprintf(text, sizeof text, "groups: [{name: a, agents: %s}]", paths[i]);
        write_text("my site/scene.yaml", text);
        assert_finds_table("my site/scene.yaml");
    }
    assert_int_equal(symlink("my site/scene.yaml", "link.yaml"), 0);
    assert_finds_table("link.yaml");
}

/* Turkish has a decimal comma, and an I that is not the capital of i. */
static void make_turkish(void) {
    write_text("turkish", "LC_CTYPE\ncopy \"tr_TR\"\nEND LC_CTYPE\n"
                          "LC_NUMERIC\ncopy \"tr_TR\"\nEND LC_NUMERIC\n");
    // NOLINTNEXTLINE(cert-env33-c): a fixed command. It warns of the categories left out.
    assert_int_not_equal(system("localedef -c -f ISO-8859-9 -i ./turkish ./tr >/dev/null 2>&1"),
                         -1);
}

/* It cannot be found again afterwards, so whoever leaves it for a moment is stuck in "C". */
static bool use_turkish(void) {
    char here[PATH_MAX];
    bool is_set = getcwd(here, sizeof here) && setenv("LOCPATH", here, 1) == 0 &&
                  setlocale(LC_NUMERIC, "tr") && setlocale(LC_CTYPE, "tr");
    return unsetenv("LOCPATH") == 0 && is_set;
}

TEST(the_hosts_locale_changes_nothing_and_is_left_alone) {
    make_turkish();
    if (!use_turkish()) {
        (void)setlocale(LC_ALL, "C");
        skip();
    }
    for (const sample *kind = samples; kind < samples + COUNT_OF(samples); kind++) {
        assert_true(use_turkish());
        throng_scene *abroad = load_with(kind, kind->text);
        assert_string_equal(localeconv()->decimal_point, ",");
        (void)setlocale(LC_ALL, "C");
        assert_same_scene(abroad, load_sample(kind));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_file_reads_the_same_in_every_form),
        cmocka_unit_test(utf16_needs_no_mark_though_it_starts_in_another_script),
        cmocka_unit_test(a_scene_may_be_spelt_in_many_ways),
        cmocka_unit_test(a_name_may_look_like_another_kind_of_value),
#ifdef THRONG_GEOS
        cmocka_unit_test(a_plan_may_come_from_any_program),
#endif
        cmocka_unit_test(a_path_may_come_from_another_system),
        cmocka_unit_test(the_hosts_locale_changes_nothing_and_is_left_alone),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
