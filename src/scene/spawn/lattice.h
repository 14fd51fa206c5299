/* The densest regular packing of a ground: hexagonal in 2D and face-centred cubic in 3D. */
#ifndef THRONG_SCENE_SPAWN_LATTICE_H
#define THRONG_SCENE_SPAWN_LATTICE_H

#include "scene/spawn/body_grid.h"
#include "scene/spawn/ground.h"

typedef struct lattice {
    const ground *on;
    double spacing;         /* the least distance between sites */
    double radius;          /* of a body that must fit among the walls at every site */
    const body_grid *avoid; /* bodies that sites must be clear of, or NULL */
} lattice;

/* The spacing at which `count` sites fill `volume`. */
double lattice_spacing_for(double volume, double count, uint32_t dims);

size_t lattice_count(const lattice *sites);

/* The same, but from a sample if there are millions. */
size_t lattice_estimate(const lattice *sites);

/* Writes as many positions as lattice_count says. */
void lattice_list(const lattice *sites, double (*positions)[3]);

#endif
