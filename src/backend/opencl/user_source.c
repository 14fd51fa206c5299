/* One text is compiled, so that every driver can inline the user's functions. It has these parts:
 *
 *     user/interface.cl   what the user may see, all of it prefixed
 *     user/bridge.cl      with Throng's own search, behind a wall
 *     user/strictness.cl
 *     the user's file
 *     what that left out, and the functions that fill its structs
 *     user/room.cl */
#include "backend/opencl/user_source.h"

#include "backend/opencl/program.h"
#include "scene/input/text.h"
#include "scene/kernel/tokens.h"
#include "scene/scene_limits.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* For pieces with up to two names in them. */
__attribute__((format(printf, 2, 3))) static void put(table *source, const char *format, ...) {
    char text[2 * MAX_NAME_BYTES + 256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    table_append(source, text, strlen(text));
}

/* ---- The wall -------------------------------------------------------------------------------- */

static void undefine(table *source, const token *name) {
    put(source, "#undef ");
    table_append(source, name->text, name->length);
    put(source, "\n");
}

static void undefine_macros(const char *text, table *source) {
    for (token at = {.text = text}; next_token(&at);) {
        if (opens_directive(&at, "define")) {
            token name = token_after(token_after(at));
            if (name.is_name && !name.starts_line) {
                undefine(source, &name);
            }
        }
    }
}

/* The shared headers define OpenCL's own types for the host. */
static bool opens_hosts_part(const token *at) {
    token name = token_after(token_after(*at));
    return opens_directive(at, "ifndef") && token_is(&name, "__OPENCL_C_VERSION__");
}

/* Whether a name in Throng's own kernels is being declared for the whole file. Outside braces,
 * capitals before a bracket are a macro's. */
static bool is_declared(const token *name, bool in_enum) {
    if (!name->is_name || name->in_directive || token_begins(name, "throng_") ||
        token_begins(name, "__")) {
        return false;
    }
    token after = token_after(*name);
    if (in_enum && name->depth == 1) {
        return token_is(&after, ",") || token_is(&after, "}") || token_is(&after, "=");
    }
    bool is_capital = *name->text >= 'A' && *name->text <= 'Z';
    return name->depth == 0 && after.length == 1 &&
           (*after.text == '(' ? !is_capital : strchr(";[={", *after.text) != NULL);
}

/* Writes the macros that give each declared name a prefix, and the lines that undo them. */
static void prefix_names(const char *text, table *before, table *after) {
    bool in_enum = false;
    bool is_hosts = false;
    for (token at = {.text = text}; next_token(&at);) {
        is_hosts = opens_hosts_part(&at) ||
                   (is_hosts && !opens_directive(&at, "endif") && !opens_directive(&at, "else"));
        in_enum = token_is(&at, "enum") || (in_enum && !token_is(&at, ";"));
        if (!is_hosts && is_declared(&at, in_enum)) {
            put(before, "#define %.*s throng__own_%.*s\n", (int)at.length, at.text, (int)at.length,
                at.text);
            undefine(after, &at);
        }
    }
}

static void write_bridge(const embedded_file *files, const kernel_file *file, table *source) {
    table bridge = {0};
    table undoing = {0};
    put(&bridge, "#define DIMS THRONG_DIMS\n#define LANES 1\n#define MEETS_NEIGHBOURS %d\n",
        file->has_meet);
    put(&bridge, "#define STATE_NUMBERS %u\n#define STATE_MEMORIES %u\n", file->state.number_count,
        file->memory_count);
    append_source(files, "user/bridge.cl", &bridge);
    table_append(&bridge, "\n", sizeof "\n");
    if (!bridge.failed) {
        prefix_names(bridge.data, source, &undoing);
        undefine_macros(bridge.data, &undoing);
        table_append(source, bridge.data, bridge.size - 1);
        table_append(source, undoing.data, undoing.size);
        put(source, "#undef NO_INLINING\n");
    }
    source->failed |= bridge.failed || undoing.failed;
    table_destroy(&bridge);
    table_destroy(&undoing);
}

/* ---- What follows from the user's declarations ----------------------------------------------- */

static void write_missing_parts(const kernel_file *file, table *source) {
    if (!file->params.is_defined) {
        put(source, "struct throng_params { char throng__unused; }; ");
    }
    if (!file->state.is_defined) {
        put(source, "struct throng_state { char throng__unused; }; ");
    }
    if (!file->has_sums) {
        put(source, "struct throng_sums { char throng__unused; }; ");
    }
    if (!file->has_start) {
        put(source, "void throng_start(const throng_agent *self, throng_state *first) {} ");
    }
    if (!file->has_meet) {
        put(source, "void throng_meet(const throng_agent *self, const throng_neighbour *other, "
                    "throng_sums *sums) {} ");
    }
}

/* Members are filled in by name, so nothing rests on how the compiler lays a struct out. */
static void write_unpacking(const char *head, const kernel_struct *from, table *source) {
    put(source, "void %s { ", head);
    for (uint32_t k = 0; k < from->member_count; k++) {
        const kernel_member *member = &from->members[k];
        if (member->type == MEMBER_FLOAT3) {
            put(source, "to->%s = vload3(0, from + %u); ", member->name, member->first);
        } else {
            put(source, "to->%s = from[%u]; ", member->name, member->first);
        }
    }
    put(source, "} ");
}

static void write_packing(const kernel_file *file, table *source) {
    put(source, "void throng__pack_state(const throng_state *from, float *to) { ");
    for (uint32_t k = 0; k < file->state.number_count; k++) {
        put(source, "to[%u] = from->%s; ", k, file->state_names[k]);
    }
    put(source, "} ");
}

void write_user_source(const embedded_file *files, const kernel_file *file, uint32_t dims,
                       table *source) {
    put(source, "#define THRONG_DIMS %u\n", dims);
    append_source(files, "user/interface.cl", source);
    write_bridge(files, file, source);
    append_source(files, "user/strictness.cl", source);

    size_t length = strlen(file->text);
    put(source, "#line 1 \"" USER_FILE_MARK "\"\n");
    table_append(source, file->text, length);
    put(source, "\n\n");
    undefine_macros(file->text, source);

    /* All on the file's last line, which is where a brace left open should be reported. */
    put(source, "#line %u \"" USER_FILE_MARK "\"\n",
        text_line_at(file->text, file->text + length - 1));
    write_missing_parts(file, source);
    write_unpacking("throng__unpack_params(global const float *from, throng_params *to)",
                    &file->params, source);
    write_unpacking("throng__unpack_state(const float *from, throng_state *to)", &file->state,
                    source);
    write_packing(file, source);
    append_source(files, "user/room.cl", source);
}
