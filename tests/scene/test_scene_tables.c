/* Agents from CSV files. */
#include "scene_testing.h"

#include "scene/group_origin.h"

#include <stdlib.h>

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
        "id,x,y,radius\n10,3,4,\n9,1.5,-2,0.25\n",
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_read_the_same_however_they_were_saved),
        cmocka_unit_test(a_bad_table_is_refused_with_its_line),
        cmocka_unit_test(a_table_may_give_targets_and_offsets),
        cmocka_unit_test(a_state_reads_back_to_the_bit),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
