#include "viewer/draw/sketch.h"

typedef struct face_corner {
    float position[3], normal[3];
    colour fill;
} face_corner;

typedef struct line_item {
    float start[3], end[3], width;
    colour ink;
} line_item;

typedef struct disc_item {
    float centre[3], radius, pixels, rim_width;
    colour fill, rim;
} disc_item;

static const item_layout face_layout = {
    .size = sizeof(face_corner),
    .attributes = {{3, GL_FLOAT, offsetof(face_corner, position)},
                   {3, GL_FLOAT, offsetof(face_corner, normal)},
                   {4, GL_UNSIGNED_BYTE, offsetof(face_corner, fill)}},
};

static const item_layout line_layout = {
    .size = sizeof(line_item),
    .instanced = true,
    .attributes = {{3, GL_FLOAT, offsetof(line_item, start)},
                   {3, GL_FLOAT, offsetof(line_item, end)},
                   {1, GL_FLOAT, offsetof(line_item, width)},
                   {4, GL_UNSIGNED_BYTE, offsetof(line_item, ink)}},
};

static const item_layout disc_layout = {
    .size = sizeof(disc_item),
    .instanced = true,
    .attributes = {{3, GL_FLOAT, offsetof(disc_item, centre)},
                   {3, GL_FLOAT, offsetof(disc_item, radius)},
                   {4, GL_UNSIGNED_BYTE, offsetof(disc_item, fill)},
                   {4, GL_UNSIGNED_BYTE, offsetof(disc_item, rim)}},
};

sketch sketch_create(void) {
    return (sketch){.faces = {.layout = &face_layout},
                    .lines = {.layout = &line_layout},
                    .discs = {.layout = &disc_layout}};
}

void sketch_destroy(sketch *drawing) {
    batch_destroy(&drawing->faces);
    batch_destroy(&drawing->lines);
    batch_destroy(&drawing->discs);
}

void sketch_clear(sketch *drawing) {
    batch_clear(&drawing->faces);
    batch_clear(&drawing->lines);
    batch_clear(&drawing->discs);
}

void sketch_triangle(sketch *drawing, vec3 a, vec3 b, vec3 c, colour fill) {
    face_corner corner = {.fill = fill};
    vec3_store(vec3_unit(vec3_cross(vec3_sub(b, a), vec3_sub(c, a))), corner.normal);
    const vec3 corners[] = {a, b, c};
    for (size_t i = 0; i < 3; i++) {
        vec3_store(corners[i], corner.position);
        batch_add(&drawing->faces, &corner);
    }
}

void sketch_line(sketch *drawing, vec3 start, vec3 end, pen line) {
    line_item item = {.width = (float)line.width, .ink = line.ink};
    vec3_store(start, item.start);
    vec3_store(end, item.end);
    batch_add(&drawing->lines, &item);
}

static void add_disc(sketch *drawing, vec3 centre, disc_item item, pen rim) {
    vec3_store(centre, item.centre);
    item.rim = rim.ink;
    item.rim_width = (float)rim.width;
    batch_add(&drawing->discs, &item);
}

void sketch_disc(sketch *drawing, vec3 centre, double radius, colour fill, pen rim) {
    add_disc(drawing, centre, (disc_item){.radius = (float)radius, .fill = fill}, rim);
}

void sketch_dot(sketch *drawing, vec3 centre, double pixels, colour fill, pen rim) {
    add_disc(drawing, centre, (disc_item){.pixels = (float)pixels, .fill = fill}, rim);
}

void sketch_draw(sketch *drawing, const programs *shaders) {
    programs_use(shaders, PROGRAM_FACE);
    batch_draw(&drawing->faces);
    programs_use(shaders, PROGRAM_DISC);
    batch_draw(&drawing->discs);

    /* Lines are too thin to hide anything, and their soft edges would leave haloes. */
    glDepthMask(GL_FALSE);
    programs_use(shaders, PROGRAM_LINE);
    batch_draw(&drawing->lines);
    glDepthMask(GL_TRUE);
}
