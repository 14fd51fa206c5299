/* Agents from CSV files. */
#include "scene_testing.h"

#include "scene/group_origin.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char scene_text[] = "groups: [{name: =a, agents: agents.csv}]";

static population spawn_table(const char *table) {
    write_text("agents.csv", table);
    return spawn(parse(scene_text));
}

TEST(tables_read_the_same_however_they_were_saved) {
    static const char *const tables[] = {
        "x,y,radius\n1.5,-2,0.25\n3,4,\n",
        "\xEF\xBB\xBFx,y,radius\r\n1.5,-2,0.25\r\n3,4",
        "X;Y;Radius\n1,5;-2;0,25\n3;4;\n",
        "sep=;\nx;y;radius\n1.5;-2;0.25\n3;4;\n",
        "radius\ty\tx\n2.5e-1\t-2\t+1.5\n\t4\t3\n",
        "x   y radius\n 1.5 -2 0.25\n3 4\n",
        "\"x\",\"y\",\"radius\"\n\"1,5\", \"-2\" ,\"0,25\"\n3,4,\"\"\n",
        ("Start x and y, by hand\n\n,,\nx (m), y [m] ,Radius\n1.5,\xE2\x88\x92"
         "2,0.25\n,,\n\n3,4,,,\n"),
        "note,x,y,z,radius\n\"a, \"\"b\"\"\nc\",1.5,-2,0,0.25\n# aside\nd,3,4,0,\n",
        ",x,y,radius\n0,1.5,-2,0.25\n1,3,4,\n",                           /* pandas */
        "\"\",\"x\",\"y\",\"radius\"\n\"1\",1.5,-2,0.25\n\"2\",3,4,NA\n", /* R's write.csv */
        "\"x\" \"y\" \"radius\"\n\"1\" 1.5 -2 0.25\n\"2\" 3 4 NA\n",      /* R's write.table */
        "# x y radius\n1.5e+00 -2.0e+00 2.5e-01\n3 4 0.3\n",              /* NumPy */
        "# x y radius\n1 1.5 -2 0.25\n2 3 4 0.3\n",
        "#\tx\ty\tradius\n1\t1.5\t-2\t0.25\n2\t3\t4\t\n",
        "x (m) y (m) radius (m) \n1.5 -2 .25\n3. 4 0.3\n",
        "x_m,y_m,x_err,radius in m\n1.5,-2,9,0.25\n3,4,9,\n",
        "x,y,x_px,y_px,radius\n1.5,-2,9,9,0.25\n3,4,9,9,\n",
        "x;y;radius\n[m];[m];[m]\n1,5;-2;0,25\n3;4;\n",
        "| x | y | radius |\n|---|---|---|\n| 1.5 | -2 | 0.25 |\n| 3 | 4 | |\n",
        "x\u00A0(m);y\u00A0(m);radius;\n\u00A01,5\u00A0;-2;0,25;\n3;4;;\n",
        "\"name\",\"x\",\"y\",\"radius\"\n\"a\",1.5,-2,0.25,\n\"b\",3,4,,\n",
        "x y positions\nExport, x, y\nx,y,radius\n# x y\n1.5,-2,0.25\n3,4,\n",
        "\uFEFFx,y,radius\n1.5,-2,0.25\n\uFEFFX,Y,Radius\n3,4,\n",
        "x,y,radius\n# a, \"b, c\n1.5,-2,0.25\n#9,9,9\n#done\n3,4,\n",
        "id,x,y,radius\n0,1.5,-2,0.25\n# 1,9,9,9\n2,3,4,\n",
        "colour,x,y,radius\n#112233,1.5,-2,0.25\n#ff0000,3,4\n",
        "x;y;radius\n1.500;-2.000;0.250\n3.000;4.000;\n",
        "group,x,y,radius\n=A,1.5,-2,0.25\nb,9,9,9\n =a ,3,4,\n",
        "id,x,y,radius\n10,3,4,\n9,1.5,-2,0.25\n",
        "id,x,y,radius\n10.000,3,4,\n9.000,1.5,-2,0.25\n",
        "id;x;y;radius\n999;1,5;-2;0,25\n1.000;3;4;\n",
        "x (Meters),y_metres,radius (m),max_speed_mps\n1.5,-2,0.25,3.5\n3,4,,\n",
        "id,x,y,radius\nb,1.5,-2,0.25\na,3,4,\n",
        "group,x,y,radius\nb,9,9,9\n'=a,1.5,-2,0.25\nc,9,9,9\n'=a,3,4,\n",
        "group,x,y,radius\nb,1.5,-2,0.25\nc,3,4,\n",
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        assert_same_agents(spawn_table(tables[i]),
                           spawn(parse("groups: [{name: a, agents: [{position: [1.5, -2], "
                                       "radius: 0.25}, position: [3, 4]]}]")));
    }
}

TEST(a_bad_table_is_refused_with_its_line) {
    static const bad_input cases[] = {
        {"", "expected a header row with the columns x and y"},
        {"1,2\n3,4\n", "test.yaml:1: groups.=a.agents: agents.csv:1: expected a header row"},
        {"x,y,X\n", "duplicate column \"x\""},
        {"x,y,vx\n", "expected a column \"vy\""},
        {"x,y\n1,2\n\n1,nan\n",
         "agents.csv:4: y: expected a number from -1e9 to 1e9, found \"nan\""},
        {"x,y\n1\n", "agents.csv:2: y: expected a number from -1e9 to 1e9, found nothing"},
        {"x,y\n1,5,2,5\n", "decimal commas need semicolons"},
        {"x,y\n\"1,234\",2\n", "no thousands separator"},
        {"x;y\n1,5;1.234\n", "y: \"1.234\" is ambiguous"},
        {"x;y\n900;1.200\n", "agents.csv:2: y: \"1.200\" is ambiguous"},
        {"x\ty\n1\t2\n1,200\t2\n", "agents.csv:3: x: \"1,200\" is ambiguous"},
        {"x;y\n1,5;2.5\n", "y: expected a decimal comma, as above"},
        {"x;y\n1,5;1,200,300\n", "y: expected a decimal comma, as above"},
        {"x;y\n1.2.3;2\n", "x: expected a number"},
        {"x;y\n12 34;2\n", "x: expected a number"},
        {"x,y\n1,2\n#N/A,#N/A\n", "agents.csv:3: x: expected a number"},
        {"id,x,y\n0,1,2\n#1,3,4\n", "agents.csv:3: \"#1\" is ambiguous"},
        {"x,y,radius,max_speed\n1,2,3,4\nx,y,max_speed,radius\n",
         "agents.csv:3: this header differs"},
        {"x y radius max_speed\n1 2      4\n", "agents.csv:2: expected 4 cells"},
        {"x\ty\n1\t5\t6\n", "give every column a heading"},
        {"x (m),y (m),radius (cm)\n", "agents.csv:1: radius: is in cm, and another column in m"},
        {"x,y,radius\nmm,mm,m\n", "agents.csv:2: radius: is in m"},
        {"x,y,max_speed [km/h]\n", "max_speed: expected a speed for each second"},
        {"x,y,max_speed (KPH)\n", "max_speed: expected a speed for each second"},
        {"x,y,max_speed_km_h\n", "max_speed: expected a speed for each second"},
        {"x,y,vx_mph,vy_mph\n", "vx: expected a speed for each second"},
        {"x,y,vx,vy\nft,ft,ft min-1,ft min-1\n", "agents.csv:2: vx: expected a speed for each"},
        {"x (metres),y (metres),radius (cm)\n", "radius: is in cm, and another column in m"},
        {"x,y,state.a,state.a\n", "duplicate column \"state.a\""},
        {"x,y\n1,1e999\n", "y: expected a number from"},
        {"x,y\n1,\x1B[2J\n", "found \"\\x1B[2J\""},
        {"x,y,z\n1,2,3\n", "z: expected 0, as dims is 2"},
        {"x,y,radius\n1,2,-1\n", "radius: expected a positive number"},
        {"x,y,note\n1,2,\"open\n3,4,\n", "agents.csv:2: a quote is never closed"},
        {"step,id,x,y\n0,0,1,2\n1,0,1,2\n", "agents.csv:3: duplicate id 0"},
        {"x,y,fx,fy\n1,2,1,0\n1,2,0,0\n", "agents.csv:3: agent 1 has a facing of zero"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("agents.csv", cases[i].text);
        assert_refused(scene_text, cases[i].message);
    }
}

TEST(a_table_may_give_targets_and_offsets) {
    write_text("agents.csv", "x,y,Target X,target_y,offset_x,offset_y\n0,0,1,2,3,4\n");
    throng_scene *scene =
        parse("groups: [{name: a, agents: agents.csv, behaviours: [offset_pursuit]}]");
    assert_true(scene->groups[0].origin->listed->target[0] == 1 &&
                scene->groups[0].origin->listed->offset[1] == 4);
    throng_scene_destroy(scene);
}

TEST(a_state_reads_back_to_the_bit) {
    population first = spawn(parse("dims: 3\nworld: {min: [4e5, 0, 0], max: [400009, 9, 9]}\n"
                                   "groups: [{name: a, count: 500, spawn: {speed: 2},\n"
                                   "          radius: {min: 0.1, max: 0.2}}]"));
    text_builder table = {0};
    append(&table, "id,group,x,y,z,vx,vy,vz,fx,fy,fz,radius,max_speed\n");
    for (const agent_state *agent = first.agents; agent < first.agents + first.count; agent++) {
        const double *vectors[] = {agent->position, agent->velocity, agent->facing};
        append(&table, "%u,a", agent->id);
        for (int i = 0; i < 9; i++) {
            append(&table, ",%.17g", vectors[i / 3][i % 3]);
        }
        append(&table, ",%.17g,%.17g\n", agent->radius, agent->max_speed);
    }
    write_text("state.csv", table.data);
    free(table.data);
    assert_same_agents(first, spawn(parse("dims: 3\ngroups: [{name: a, agents: state.csv}]")));
}

#define HERD "groups: [{name: deer, agents: agents.csv}, {name: wölfe, agents: agents.csv}]"

static void assert_counts(const char *scene_yaml, const char *names, uint32_t first,
                          uint32_t second) {
    text_builder table = {0};
    append(&table, "x,y,group\n");
    for (const char *name = names; *name; name += strcspn(name, " ") + 1) {
        append(&table, "1,2,%.*s\n", (int)strcspn(name, " "), name);
    }
    write_text("agents.csv", table.data);
    free(table.data);
    throng_scene *scene = parse(scene_yaml);
    assert_int_equal(scene->groups[0].count, first);
    assert_int_equal(scene->groups[1].count, second);
    throng_scene_destroy(scene);
}

TEST(groups_that_share_a_table_take_their_own_rows) {
    assert_counts(HERD, "deer wölfe deer birds ", 2, 1);
    assert_counts(HERD, "Deer wo\u0308lfe WÖLFE ", 1, 2);
    assert_counts(HERD, "birds deer deer ", 2, 0);
    assert_counts("groups: [{name: all, agents: agents.csv}, {name: deer, count: 0}]",
                  "deer wölfe deer ", 3, 0);
    assert_counts("groups: [{name: a, agents: agents.csv}, {name: A, count: 0}]", "a A ", 1, 0);
    write_text("agents.csv", "group,x,y\ndeer,1,2\nwölf,3,4\n");
    assert_refused(HERD, "agents.csv:3: group: no row is of \"wölfe\"");
}

TEST(a_table_gives_kernels_their_state) {
    write_text("own.cl", "struct throng_state { float phase; float3 home; };\n"
                         "void throng_start() {} void throng_steer() {}");
    const char *yaml =
        "groups: [{name: a, agents: agents.csv, behaviours: [kernel: {file: own.cl}]}]";
    write_text("agents.csv", "x,y,state.home.z,State.Phase,state.name,state.home.x\n"
                             "0,0,3e30,0.1,Utah,-1\n"
                             "0,0,,,Ohio,\n");
    population agents = spawn(parse(yaml));
    const agent_memory given[] = {{{0.1F, -1, 0}},
                                  {{3e30F, 1, 0}}}; /* the 1 holds back throng_start */
    const agent_memory unstarted[2] = {0};
    assert_memory_equal(memories_at(&agents, 0), given, sizeof given);
    assert_memory_equal(memories_at(&agents, 1), unstarted, sizeof unstarted);
    population_destroy(&agents);

    write_text("agents.csv", "x,y,state.phase\n0,0,1\n0,0,1e39\n");
    assert_refused(yaml, "agents.csv:3: agent 1 has a state.phase that is not a number");
}

/* ---- Random tables in random dialects -------------------------------------------------------- */

typedef struct dialect {
    char delimiter, mark;
    const char *thousands, *minus, *line_end, *unit;
    bool quotes_all, has_index, ends_with_delimiter;
} dialect;

#define PICK(seed, ...)                                                                            \
    ((const char *[]){__VA_ARGS__})[random_below(seed, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static dialect random_dialect(uint64_t *seed) {
    dialect style = {.delimiter = ",;\t| "[random_below(seed, 5)]};
    style.mark = ".,"[random_below(seed, 2)];
    style.thousands = PICK(seed, "", "", " ", "\u202F", "'", style.mark == '.' ? "," : ".");
    style.minus = PICK(seed, "-", "\u2212");
    style.line_end = PICK(seed, "\n", "\r\n", "\r");
    style.unit = PICK(seed, "", " (m)", "/m", "[m]");
    style.quotes_all = random_below(seed, 4) == 0;
    style.has_index = style.delimiter != ' ' && random_below(seed, 2);
    style.ends_with_delimiter = random_below(seed, 4) == 0;
    return style;
}

static void write_cell(text_builder *table, const dialect *style, const char *cell, bool is_last) {
    const char *quote = style->quotes_all || strchr(cell, style->delimiter) ? "\"" : "";
    append(table, "%s%s%s", quote, cell, quote);
    if (!is_last || style->ends_with_delimiter) {
        append(table, "%c", style->delimiter);
    }
    append(table, "%s", is_last ? style->line_end : "");
}

static void spell_hundredths(const dialect *style, int value, char cell[32]) {
    const char *sign = value < 0 ? style->minus : "";
    int size = abs(value);
    if (size >= 100000) {
        (void)snprintf(cell, 32, "%s%d%s%03d%c%02d", sign, size / 100000, style->thousands,
                       size / 100 % 1000, style->mark, size % 100);
    } else {
        (void)snprintf(cell, 32, "%s%d%c%02d", sign, size / 100, style->mark, size % 100);
    }
}

enum {
    X,
    Y,
    VX,
    VY,
    RADIUS,
    NOTE,
    COLUMNS
};

static void write_header(text_builder *table, const dialect *style, const int order[COLUMNS],
                         uint64_t *seed) {
    static const char *const names[2][COLUMNS] = {{"x", "y", "vx", "vy", "radius", "note"},
                                                  {"X", "Y", "Vx", "V_Y", "RADIUS", "Größe"}};
    const char *title = PICK(seed, "", "Start, by x and y", "sep=;", "# 3 May; \"hall");
    append(table, "%s%s", title, *title ? style->line_end : "");
    if (style->has_index) {
        write_cell(table, style, "", false);
    }
    for (int c = 0; c < COLUMNS; c++) {
        char cell[32];
        (void)snprintf(cell, sizeof cell, "%s%s", names[random_below(seed, 2)][order[c]],
                       style->unit);
        write_cell(table, style, cell, c == COLUMNS - 1);
    }
}

static void check_random_table(uint64_t *seed) {
    dialect style = random_dialect(seed);
    int order[COLUMNS] = {0};
    for (int c = 0; c < COLUMNS; c++) {
        uint32_t other = random_below(seed, (uint32_t)c + 1);
        order[c] = order[other];
        order[other] = c;
    }
    text_builder table = {0};
    text_builder listed = {0};
    write_header(&table, &style, order, seed);
    append(&listed, "groups: [{name: a, agents: [");
    for (uint32_t rows = 1 + random_below(seed, 6); rows > 0; rows--) {
        int values[COLUMNS];
        for (int c = 0; c < COLUMNS; c++) {
            values[c] = (int)pow(10, random_between(seed, 0, 8));
            values[c] *= c != RADIUS && random_below(seed, 2) ? -1 : 1;
        }
        append(&listed, "{position: [%de-2, %de-2], velocity: [%de-2, %de-2], radius: %de-2},",
               values[X], values[Y], values[VX], values[VY], values[RADIUS]);
        const char *filler = PICK(seed, NULL, NULL, "", "  ", "# 1,2;3");
        append(&table, "%s%s", filler ? filler : "", filler ? style.line_end : "");
        if (style.has_index) {
            write_cell(&table, &style, "7", false);
        }
        for (int c = 0; c < COLUMNS; c++) {
            char cell[32];
            spell_hundredths(&style, values[order[c]], cell);
            write_cell(&table, &style,
                       order[c] == NOTE ? PICK(seed, "x", "a, b; c|d", "1.234") : cell,
                       c == COLUMNS - 1);
        }
    }
    append(&listed, "]}]");
    table.data[table.length - (random_below(seed, 2) ? strlen(style.line_end) : 0)] = '\0';
    assert_same_agents(spawn_table(table.data), spawn(parse(listed.data)));
    free(table.data);
    free(listed.data);
}

TEST(a_random_table_in_a_random_dialect_reads_back) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 1000; trial++) {
        check_random_table(&seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_read_the_same_however_they_were_saved),
        cmocka_unit_test(a_bad_table_is_refused_with_its_line),
        cmocka_unit_test(a_table_may_give_targets_and_offsets),
        cmocka_unit_test(a_state_reads_back_to_the_bit),
        cmocka_unit_test(groups_that_share_a_table_take_their_own_rows),
        cmocka_unit_test(a_table_gives_kernels_their_state),
        cmocka_unit_test(a_random_table_in_a_random_dialect_reads_back),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
