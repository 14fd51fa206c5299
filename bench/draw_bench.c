/* Times the viewer's whole frame of 100,000 distant birds against a bare instanced draw of as many
 * triangles of the same size. The two take turns in one context, so they suffer the same noise.
 *
 *     draw_bench [FRAMES] */
#include "support/clock.h"
#include "support/error.h"
#include "viewer/state.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_FRAMES = 1000
};

static const double allowed_ratio = 1.5;

/* Open, so that the frame includes aiming the camera. */
static const char scene_text[] =
    "{version: 1, dims: 3, dt: 0.02, groups: [{name: birds, count: 100000, radius: 0.3,\n"
    " spawn: {box: {min: [0, 0, 0], max: [200, 100, 100]}, speed: 2}}]}\n";

/* A triangle that faces the eye, as long and as wide as a bird. */
static const char bare_vertex_shader[] =
    "#version 330 core\n"
    "layout(location = 0) in vec4 agent;\n"
    "uniform mat3 axes;\n"
    "uniform vec3 eye;\n"
    "uniform vec2 scale;\n"
    "const vec2 CORNERS[3] = vec2[](vec2(1, 0), vec2(-1, 1), vec2(-1, -1));\n"
    "void main() {\n"
    "    vec3 seen = (agent.xyz - eye) * axes;\n"
    "    gl_Position = vec4((seen.xy + agent.w * CORNERS[gl_VertexID]) * scale, 0, seen.z);\n"
    "}\n";

static const char bare_fragment_shader[] = "#version 330 core\n"
                                           "out vec4 pixel;\n"
                                           "void main() { pixel = vec4(1); }\n";

static void attach_shader(GLuint program, GLenum stage, const char *text) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint make_bare_program(const camera *cam) {
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, bare_vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, bare_fragment_shader);
    glLinkProgram(program);
    glUseProgram(program);

    camera_axes axes = camera_get_axes(cam);
    float columns[12];
    vec3_store(axes.right, &columns[0]);
    vec3_store(axes.up, &columns[3]);
    vec3_store(axes.forward, &columns[6]);
    vec3_store(axes.eye, &columns[9]);
    glUniformMatrix3fv(glGetUniformLocation(program, "axes"), 1, GL_FALSE, columns);
    glUniform3fv(glGetUniformLocation(program, "eye"), 1, &columns[9]);
    glUniform2f(glGetUniformLocation(program, "scale"), (float)(2 * camera_focal(cam) / cam->width),
                (float)(2 * camera_focal(cam) / cam->height));
    return program;
}

static void draw_bare(const viewer *view, GLuint program) {
    const item_layout layout = {sizeof(throng_instance), true, {{4, GL_FLOAT, 0}}};
    canvas_bind(&view->artist.picture);
    glClear(GL_COLOR_BUFFER_BIT);
    glUseProgram(program);
    item_layout_bind(&layout, view->share.buffer);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, (GLsizei)view->share.count);
    glFinish();
}

typedef struct timings {
    double wall[MOST_FRAMES], processor[MOST_FRAMES];
} timings;

static double processor_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

/* Call it with -1 before a frame and with 1 after. */
static void mark(timings *taken, size_t index, double sign) {
    taken->wall[index] += sign * clock_seconds();
    taken->processor[index] += sign * processor_seconds();
}

static double print_row(const char *name, double *ours, double *bare, size_t frames) {
    double our_ms = 1000 * quantile(ours, frames, 0.5);
    double bare_ms = 1000 * quantile(bare, frames, 0.5);
    printf("%-16s %9.1f ms %9.1f ms %8.2f\n", name, our_ms, bare_ms, our_ms / bare_ms);
    return our_ms / bare_ms;
}

static throng_status compare(viewer *view, size_t frames, double *ratio, throng_error *error) {
    static timings ours;
    static timings bare;
    TRY(viewer_draw(view, error));
    GLuint program = make_bare_program(&view->crew.cam);
    draw_bare(view, program);
    for (size_t i = 0; i < frames; i++) {
        /* After a step, a frame has to fetch the agents anew. */
        TRY(playback_step(view, 1, INFINITY, error));
        mark(&ours, i, -1);
        TRY(viewer_draw(view, error));
        mark(&ours, i, 1);
        mark(&bare, i, -1);
        draw_bare(view, program);
        mark(&bare, i, 1);
    }
    printf("100,000 birds %.1f pixels long at 1280x720 on %s\n",
           2 * view->few.agents[0].radius / camera_pixel_size(&view->crew.cam),
           viewer_get_report(view).renderer);
    printf("Median of %-6zu %12s %12s %8s\n", frames, "whole frame", "bare draw", "ratio");
    *ratio = print_row("Wall time", ours.wall, bare.wall, frames);
    print_row("Processor time", ours.processor, bare.processor, frames);
    return THRONG_OK;
}

static void print_notice(const char *text) {
    (void)fprintf(stderr, "draw_bench: %s\n", text);
}

static throng_status run(size_t frames, double *ratio, throng_error *error) {
    throng_scene *scene = NULL;
    TRY(throng_scene_parse(scene_text, strlen(scene_text), "birds", NULL, &scene, error));
    throng_world_def def = THRONG_INIT(throng_world_def);
    viewer_options options = {
        .source = "birds",
        .world = &def,
        .width = 1280,
        .height = 720,
        .headless = true,
        .headless_steps = frames,
        .speed = 1,
        .display = {.readout = true, .legend = true, .guides = true},
        .camera = {.zoom = 1},
        .notify = print_notice,
    };
    viewer *view = NULL;
    throng_status status = viewer_open(scene, &options, &view, error);
    if (status == THRONG_OK) {
        status = compare(view, frames, ratio, error);
    }
    viewer_close(view);
    return status;
}

int main(int argc, char **argv) {
    long frames = argc > 1 ? strtol(argv[1], NULL, 10) : 50;
    if (argc > 2 || frames < 1 || frames > MOST_FRAMES) {
        print_notice("give a number of frames from 1 to 1000");
        return 2;
    }
    double ratio = 0;
    throng_error error;
    if (run((size_t)frames, &ratio, &error) != THRONG_OK) {
        print_notice(error.message);
        return 1;
    }
    if (ratio > allowed_ratio) {
        print_notice("a frame takes more than 1.5 times as long as the bare draw");
        return 1;
    }
    return 0;
}
