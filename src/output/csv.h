/* State files and .csv trajectories. A failed write stays on the stream for the caller to find. */
#ifndef THRONG_OUTPUT_CSV_H
#define THRONG_OUTPUT_CSV_H

#include "output/trajectory/trajectory.h"

void csv_write_state(FILE *stream, const frame *agents);

#endif
