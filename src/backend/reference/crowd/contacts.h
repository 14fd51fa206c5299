/* Solid bodies. */
#ifndef THRONG_REFERENCE_CONTACTS_H
#define THRONG_REFERENCE_CONTACTS_H

#include "backend/reference/situation.h"

typedef struct contact_outcome {
    vec displacement;
    bool held; /* if so, `velocity` takes the place of the one that the move left */
    vec velocity;
    bool contained;
    bool settled; /* for the next step */
    double blur;  /* of the coarsest limit that bore on the displacement */
} contact_outcome;

/* Reads every agent's wish, goal, displacement and urge from the surroundings' passages. */
contact_outcome resolve_contacts(situation *at);

/* The greatest (R − d)/R of the agent with another solid one, or 0. */
double deepest_overlap(const situation *at);

#endif
