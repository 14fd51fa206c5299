/* The man page, in roff, from the same tables as the help. */
#ifndef THRONG_CLI_MANUAL_PAGE_H
#define THRONG_CLI_MANUAL_PAGE_H

#include "cli/usage/options.h"

void print_manual_page(const command *const *commands);

#endif
