/* How a name is spelt in a cell of a CSV file, so that it is text to spreadsheets and terminals.
 * No two names are spelt alike. docs/file-formats.md has the rules. */
#ifndef THRONG_SUPPORT_CELL_H
#define THRONG_SUPPORT_CELL_H

#include <stdio.h>

/* With quotes if it needs them. A failed write stays on the stream. */
void cell_write_name(FILE *stream, const char *name);

/* Gives the length of the name's spelling without quotes, and writes it unless `text` is NULL. */
size_t cell_spell_name(const char *name, char *text);

#endif
