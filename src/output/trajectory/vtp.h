/* VTK's XML PolyData files. A failed write stays on the stream for the caller to find. */
#ifndef THRONG_OUTPUT_VTP_H
#define THRONG_OUTPUT_VTP_H

#include "output/frame.h"

#include <stdio.h>

/* A point for each agent. */
void vtp_write_agents(FILE *stream, const frame *agents);

/* A closed line for each outline of a 2D scene's walkable area and obstacles. */
void vtp_write_walls(FILE *stream, const throng_scene *scene);

#endif
