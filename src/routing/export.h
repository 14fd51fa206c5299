/* Turning meshes and what shines through them into the compact form that back ends use. */
#ifndef THRONG_ROUTING_EXPORT_H
#define THRONG_ROUTING_EXPORT_H

#include "routing/passages.h"
#include "routing/routes.h"

/* Both are NULL if memory has run out. */
route_chart *export_chart(const mesh *cells, double reach, arena *storage);
route_field *export_field(lighting *light, const route_chart *chart, arena *storage);

size_t chart_bytes(const route_chart *chart);
size_t field_bytes(const route_field *field);

#endif
