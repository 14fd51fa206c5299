#include "viewer/draw/agents.h"

#include "viewer/gl/batch.h"
#include "viewer/vec3.h"

enum {
    WALKER_CORNERS = 4,
    BIRD_CORNERS = 24
};

static const float detail_pixels = 2.75f;

/* Every rhythm in shaders/bird.vert repeats in this many seconds. */
static const double wing_period = 4;

/* The Style block of shaders/agent.glsl. */
typedef struct style_block {
    int32_t colouring, colour_count;
    float most_neighbours, clock, least_pixels, detail_pixels;
    uint32_t is_solid, padding;
    float colours[PALETTE_CAPACITY][4];
} style_block;

static void bind_instances(GLuint buffer, bool instanced) {
    item_layout layout = {
        .size = sizeof(throng_instance),
        .instanced = instanced,
        .attributes = {{4, GL_FLOAT, offsetof(throng_instance, position)},
                       {4, GL_FLOAT, offsetof(throng_instance, facing)},
                       {4, GL_UNSIGNED_INT, offsetof(throng_instance, id)}},
    };
    item_layout_bind(&layout, buffer);
}

void agents_destroy(agent_painter *painter) {
    glDeleteBuffers(1, &painter->close);
    glDeleteQueries(1, &painter->query);
}

/* The radius in pixels below which an agent is drawn larger than it is. A few agents must stand
 * out from any distance; a multitude is read by its density. */
static double least_pixels(uint32_t dims, uint32_t count, double pixel_scale) {
    double share = 40 / sqrt(count + 1.0);
    return dims == 2 ? clamp(share * pixel_scale, 0.55, 4.5 * pixel_scale)
                     : clamp(share * pixel_scale, 0.3, 7 * pixel_scale);
}

static void set_style(const programs *shaders, const throng_scene_info *scene,
                      const agent_style *style, uint32_t count) {
    const palette *colours = theme_palette(theme_for(scene->dims), style->colouring);
    style_block block = {
        .colouring = (int32_t)style->colouring,
        .colour_count = (int32_t)colours->count,
        .most_neighbours = (float)style->most_neighbours,
        .clock = (float)fmod(style->time, wing_period),
        .least_pixels = (float)least_pixels(scene->dims, count, style->pixel_scale),
        .detail_pixels = detail_pixels,
        .is_solid = scene->has_solid_agents,
    };
    for (size_t i = 0; i < colours->count; i++) {
        colour stop = palette_pick(colours, i);
        vec3_store(vec3_scale((vec3){stop.red, stop.green, stop.blue}, 1.0 / UINT8_MAX),
                   block.colours[i]);
    }
    programs_fill_block(shaders, BLOCK_STYLE, &block, sizeof block);
}

static void reserve(agent_painter *painter, uint32_t count) {
    if (!painter->close) {
        glGenBuffers(1, &painter->close);
        glGenQueries(1, &painter->query);
    }
    if (count > painter->capacity) {
        glBindBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, painter->close);
        glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, (GLsizeiptr)(count * sizeof(throng_instance)),
                     NULL, GL_DYNAMIC_COPY);
        painter->capacity = count;
    }
}

/* The host never sees positions, so OpenGL itself picks out the agents that need detail. */
static void sift_close_agents(agent_painter *painter, const programs *shaders, uint32_t count) {
    reserve(painter, count);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, painter->close);
    programs_use(shaders, PROGRAM_SIFT);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, painter->query);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, (GLsizei)count);
    glEndTransformFeedback();
    glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    glDisable(GL_RASTERIZER_DISCARD);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
}

/* Specks hide nothing: where they pile up, the picture darkens. */
static void draw_far_agents(const programs *shaders, uint32_t count) {
    programs_use(shaders, PROGRAM_SPECK);
    glDepthMask(GL_FALSE);
    glDrawArrays(GL_POINTS, 0, (GLsizei)count);
    glDepthMask(GL_TRUE);
}

static void draw_close_agents(const agent_painter *painter, const programs *shaders, bool is_flat) {
    GLuint count = 0;
    glGetQueryObjectuiv(painter->query, GL_QUERY_RESULT, &count);
    bind_instances(painter->close, true);
    if (is_flat) {
        programs_use(shaders, PROGRAM_WALKER);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, WALKER_CORNERS, (GLsizei)count);
    } else {
        programs_use(shaders, PROGRAM_BIRD);
        glEnable(GL_DEPTH_TEST);
        glDrawArraysInstanced(GL_TRIANGLES, 0, BIRD_CORNERS, (GLsizei)count);
    }
}

void agents_draw(agent_painter *painter, const programs *shaders, const throng_scene_info *scene,
                 const agent_style *style, GLuint instances, uint32_t count) {
    if (count == 0) {
        return;
    }
    set_style(shaders, scene, style, count);
    bind_instances(instances, false);
    sift_close_agents(painter, shaders, count);
    draw_far_agents(shaders, count);
    draw_close_agents(painter, shaders, scene->dims == 2);
}
