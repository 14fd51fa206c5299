/* How a name is spelt in a cell of a CSV file, so that it is text to spreadsheets and terminals.
 * No two names are spelt alike. docs/file-formats.md has the rules. */
#ifndef THRONG_SUPPORT_CELL_H
#define THRONG_SUPPORT_CELL_H

#include <stdbool.h>
#include <stdio.h>

/* With quotes if it needs them. A failed write stays on the stream. */
void cell_write_name(FILE *stream, const char *name);

/* Whether a cell, less its quotes, holds `name`: as it is spelt, or as someone would type it. */
bool cell_names(const char *cell, const char *name);

#endif
