#include "viewer/draw/renderer.h"

#include "support/error.h"
#include "viewer/gl/check.h"

/* The View block of shaders/view.glsl. */
typedef struct view_block {
    float eye[3], focal;
    float right[3], near_depth;
    float up[3], haze_start;
    float forward[3], haze_density;
    float viewport[2], pixel_scale;
    uint32_t is_flat;
} view_block;

throng_status renderer_create(renderer *artist, throng_error *error) {
    *artist = (renderer){
        .set = scenery_create(), .under_agents = sketch_create(), .over_agents = sketch_create()};
    glGenVertexArrays(1, &artist->vertex_array);
    TRY(overlay_create(&artist->layer, error));
    return programs_create(&artist->shaders, error);
}

void renderer_destroy(renderer *artist) {
    overlay_destroy(&artist->layer);
    sketch_destroy(&artist->over_agents);
    sketch_destroy(&artist->under_agents);
    scenery_destroy(&artist->set);
    agents_destroy(&artist->painter);
    canvas_destroy(&artist->sky);
    canvas_destroy(&artist->picture);
    programs_destroy(&artist->shaders);
    glDeleteVertexArrays(1, &artist->vertex_array);
}

static void set_view(const renderer *artist, const frame *content) {
    const camera *cam = content->cam;
    bool is_flat = content->scene->dims == 2;
    /* A full box needs thick haze to show any depth. A free flock has thin tails, and would fade.
     */
    double clarity = content->scene->has_bounds ? 0.4 : 1;
    double haze_length = clarity * (1.5 * cam->shot.depth + 0.5 * cam->shot.distance);
    view_block block = {
        .focal = (float)camera_focal(cam),
        .near_depth = (float)(0.01 * cam->shot.distance),
        .haze_start = (float)fmax(cam->shot.distance - cam->shot.depth / 4, 0),
        .haze_density = is_flat ? 0 : (float)(1 / haze_length),
        .viewport = {(float)cam->width, (float)cam->height},
        .pixel_scale = (float)content->style.pixel_scale,
        .is_flat = is_flat,
    };
    camera_axes axes = camera_get_axes(cam);
    vec3_store(axes.eye, block.eye);
    vec3_store(axes.right, block.right);
    vec3_store(axes.up, block.up);
    vec3_store(axes.forward, block.forward);
    programs_fill_block(&artist->shaders, BLOCK_VIEW, &block, sizeof block);
}

static bool sees_same_sky(const camera *a, const camera *b) {
    return a->yaw == b->yaw && a->pitch == b->pitch && a->width == b->width &&
           a->height == b->height;
}

static throng_status draw_sky(renderer *artist, const camera *cam, throng_error *error) {
    if (!sees_same_sky(cam, &artist->sky_camera)) {
        TRY(canvas_resize(&artist->sky, cam->width, cam->height, error));
        canvas_bind(&artist->sky);
        programs_use(&artist->shaders, PROGRAM_SKY);
        item_layout_bind(&(item_layout){0}, 0);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        artist->sky_camera = *cam;
    }
    canvas_copy(&artist->sky, artist->picture.framebuffer, cam->width, cam->height);
    canvas_bind(&artist->picture);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    return THRONG_OK;
}

static void draw_flat_background(const renderer *artist) {
    colour fill = artist->set.look->background;
    canvas_bind(&artist->picture);
    glClearColor((float)fill.red / UINT8_MAX, (float)fill.green / UINT8_MAX,
                 (float)fill.blue / UINT8_MAX, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

throng_status renderer_draw(renderer *artist, const frame *content, throng_error *error) {
    const programs *shaders = &artist->shaders;
    TRY(canvas_resize(&artist->picture, content->cam->width, content->cam->height, error));
    glBindVertexArray(artist->vertex_array);
    set_view(artist, content);
    if (content->scene->dims == 2) {
        draw_flat_background(artist);
    } else {
        TRY(draw_sky(artist, content->cam, error));
    }

    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    scenery_draw(&artist->set, shaders, content->cam, vec3_of(content->scene->origin),
                 content->with_guides);
    sketch_draw(&artist->under_agents, shaders);
    agents_draw(&artist->painter, shaders, content->scene, &content->style, content->instances,
                content->agents);
    glDisable(GL_DEPTH_TEST);
    sketch_draw(&artist->over_agents, shaders);
    overlay_draw(&artist->layer, shaders);
    glDisable(GL_BLEND);

    return batches_were_whole() ? check_gl("drawing", error) : fail_memory(error);
}
