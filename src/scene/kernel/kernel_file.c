/* Finds what a user's kernel declares. The compiler judges the rest. */
#include "scene/kernel/kernel_file.h"

#include "scene/input/text.h"
#include "scene/kernel/recursion.h"
#include "scene/scene.h"
#include "scene/scene_limits.h"
#include "support/digest.h"
#include "support/sized.h"

#include <stdio.h>

typedef struct scan {
    kernel_file *file;
    arena *storage;
    throng_error *error;
} scan;

#define FAIL_ON(in, at, format, ...)                                                               \
    FAIL_INPUT((in)->error, "%s:%u: " format, (in)->file->path,                                    \
               text_line_at((in)->file->text, (at)->text), __VA_ARGS__)

/* For "%.*s". */
#define SPELLING(at) (int)((at)->length < 80 ? (at)->length : 80), (at)->text

/* ---- The structs whose members a scene or a host names --------------------------------------- */

static const char *const TYPE_NAMES[] = {[MEMBER_FLOAT] = "float",
                                         [MEMBER_FLOAT3] = "float3",
                                         [MEMBER_INT] = "int",
                                         [MEMBER_BOOL] = "bool"};

typedef struct struct_rules {
    const char *name;
    member_type last_type;
    const char *types;
    uint32_t most_numbers;
} struct_rules;

static const struct_rules PARAMS = {"throng_params", MEMBER_BOOL, "float, float3, int or bool",
                                    MAX_KERNEL_PARAMS};
static const struct_rules STATE = {"throng_state", MEMBER_FLOAT3, "float or float3",
                                   MAX_KERNEL_STATE};

static throng_status add_member(const scan *in, const token *at, member_type type,
                                const struct_rules *rules, kernel_struct *out) {
    if (!at->is_name || at->length > MAX_NAME_BYTES) {
        return FAIL_ON(in, at, "expected the name of a member of %s, found \"%.*s\"", rules->name,
                       SPELLING(at));
    }
    for (uint32_t k = 0; k < out->member_count; k++) {
        if (token_is(at, out->members[k].name)) {
            return FAIL_ON(in, at, "%s has \"%.*s\" twice", rules->name, SPELLING(at));
        }
    }
    uint32_t first = out->number_count;
    out->number_count += type == MEMBER_FLOAT3 ? 3 : 1;
    if (out->number_count > rules->most_numbers) {
        return FAIL_ON(in, at, "%s has more numbers than the limit of %u", rules->name,
                       rules->most_numbers);
    }
    const char *name = arena_copy_text(in->storage, at->text, at->length);
    out->members[out->member_count++] = (kernel_member){name, type, first};
    return name ? THRONG_OK : fail_memory(in->error);
}

/* "float a, b;" */
static throng_status scan_declaration(const scan *in, token *at, const struct_rules *rules,
                                      kernel_struct *out) {
    member_type type = MEMBER_FLOAT;
    while (!token_is(at, TYPE_NAMES[type])) {
        if (type++ == rules->last_type) {
            return FAIL_ON(in, at, "expected a member of %s to be a %s, found \"%.*s\"",
                           rules->name, rules->types, SPELLING(at));
        }
    }
    do {
        (void)next_token(at);
        TRY(add_member(in, at, type, rules, out));
        (void)next_token(at);
    } while (token_is(at, ","));
    return token_is(at, ";")
               ? THRONG_OK
               : FAIL_ON(in, at, "expected \";\" after a member of %s, found \"%.*s\"", rules->name,
                         SPELLING(at));
}

static throng_status scan_struct(const scan *in, const token *name, const struct_rules *rules,
                                 kernel_struct *out) {
    if (out->is_defined) {
        return FAIL_ON(in, name, "struct %s is defined twice", rules->name);
    }
    out->is_defined = true;
    out->members = arena_allocate(in->storage, rules->most_numbers, sizeof *out->members);
    if (!out->members) {
        return fail_memory(in->error);
    }
    for (token at = token_after(token_after(*name)); !token_is(&at, "}"); (void)next_token(&at)) {
        TRY(scan_declaration(in, &at, rules, out));
    }
    return THRONG_OK;
}

/* ---- Names ----------------------------------------------------------------------------------- */

/* The built-in functions that OpenCL lets each device round in its own way. */
static const char *const INEXACT[] = {
    "acos",    "acosh",    "acospi",    "asin",   "asinh", "asinpi",     "atan",    "atan2",
    "atan2pi", "atanh",    "atanpi",    "cbrt",   "cos",   "cosh",       "cospi",   "cross",
    "degrees", "distance", "dot",       "erf",    "erfc",  "exp",        "exp10",   "exp2",
    "expm1",   "hypot",    "length",    "lgamma", "log",   "log10",      "log1p",   "log2",
    "mad",     "mix",      "normalize", "pow",    "pown",  "powr",       "radians", "rootn",
    "rsqrt",   "sin",      "sincos",    "sinh",   "sinpi", "smoothstep", "tan",     "tanh",
    "tanpi",   "tgamma"};

static bool is_inexact(const token *name) {
    static const char *const ROUGH_PREFIXES[] = {"native_", "half_", "fast_"};
    token stem = *name;
    for (size_t k = 0; k < sizeof ROUGH_PREFIXES / sizeof *ROUGH_PREFIXES; k++) {
        size_t skipped = token_begins(name, ROUGH_PREFIXES[k]) ? strlen(ROUGH_PREFIXES[k]) : 0;
        stem.text += skipped;
        stem.length -= skipped;
    }
    bool is_listed =
        stem.length < name->length &&
        (token_is(&stem, "sqrt") || token_is(&stem, "divide") || token_is(&stem, "recip"));
    for (size_t k = 0; k < sizeof INEXACT / sizeof *INEXACT; k++) {
        is_listed |= token_is(&stem, INEXACT[k]);
    }
    return is_listed;
}

static throng_status scan_definition(const scan *in, const token *before, const token *name,
                                     const token *after) {
    kernel_file *file = in->file;
    bool names_struct =
        token_is(name, PARAMS.name) || token_is(name, STATE.name) || token_is(name, "throng_sums");
    if (names_struct && token_is(before, "}") && token_is(after, ";")) {
        return FAIL_ON(in, name, "expected \"struct %.*s { ... };\", with no typedef",
                       SPELLING(name));
    }
    file->has_start |= token_is(name, "throng_start");
    file->has_meet |= token_is(name, "throng_meet");
    bool names_function = token_is(name, "throng_start") || token_is(name, "throng_meet") ||
                          token_is(name, "throng_steer");
    bool is_unknown =
        token_is(after, "(") ? !names_function : token_is(after, "{") && !names_struct;
    if (is_unknown && token_begins(name, "throng_")) {
        return FAIL_ON(in, name,
                       "unknown name \"%.*s\"; a kernel defines throng_start, throng_meet, "
                       "throng_steer, and the structs throng_params, throng_state and throng_sums",
                       SPELLING(name));
    }
    if (!names_struct || !token_is(after, "{")) {
        return THRONG_OK;
    }
    file->has_sums |= token_is(name, "throng_sums");
    if (token_is(name, PARAMS.name)) {
        return scan_struct(in, name, &PARAMS, &file->params);
    }
    return token_is(name, STATE.name) ? scan_struct(in, name, &STATE, &file->state) : THRONG_OK;
}

static throng_status scan_name(const scan *in, const token *before, const token *name) {
    kernel_file *file = in->file;
    token after = token_after(*name);
    if (token_begins(name, "throng__") || token_begins(name, "THRONG__")) {
        return FAIL_ON(in, name, "\"%.*s\" is private to Throng", SPELLING(name));
    }
    if (!file->inexact && token_is(&after, "(") && is_inexact(name)) {
        file->inexact = arena_copy_text(in->storage, name->text, name->length);
        if (!file->inexact) {
            return fail_memory(in->error);
        }
    }
    return name->depth <= 0 && !name->in_directive ? scan_definition(in, before, name, &after)
                                                   : THRONG_OK;
}

static throng_status scan_text(const scan *in) {
    bool has_steer = false;
    token before = {.text = in->file->text};
    for (token at = before; next_token(&at); before = at) {
        if (opens_directive(&at, "include")) {
            return FAIL_ON(in, &at, "%s",
                           "a kernel cannot #include, since a checkpoint keeps only this file");
        }
        if (strncmp(at.text, "/*", 2) == 0) {
            return FAIL_ON(in, &at, "%s", "this comment is never closed");
        }
        has_steer |= token_is(&at, "throng_steer");
        TRY(at.is_name ? scan_name(in, &before, &at) : THRONG_OK);
    }
    return has_steer
               ? THRONG_OK
               : FAIL_ON(in, &before, "%s",
                         "expected the function \"throng_steering throng_steer(const "
                         "throng_agent *self, const throng_sums *sums, throng_state *next)\"");
}

/* ---- State ----------------------------------------------------------------------------------- */

static const char *number_name(const kernel_member *member, uint32_t axis, arena *storage) {
    char name[MAX_NAME_BYTES + sizeof ".x"];
    int length = snprintf(name, sizeof name, "%s.%c", member->name, "xyz"[axis]);
    return member->type == MEMBER_FLOAT ? member->name
                                        : arena_copy_text(storage, name, (size_t)length);
}

/* The label spells out the layout, so that state is carried over only where it means the same. */
static throng_status describe_state(const scan *in) {
    kernel_file *file = in->file;
    uint32_t count = file->state.number_count;
    const char **names = (const char **)arena_allocate(in->storage, count, sizeof *names);
    if (!names) {
        return fail_memory(in->error);
    }
    char label[(MAX_KERNEL_STATE + 1) * (MAX_NAME_BYTES + sizeof " .x")];
    size_t length = (size_t)sprintf(label, "%s", file->has_start ? "started_kernel" : "kernel");
    const kernel_member *member = file->state.members;
    for (uint32_t k = 0; k < count; k++) {
        member += k == member->first + (member->type == MEMBER_FLOAT3 ? 3 : 1);
        names[k] = number_name(member, k - member->first, in->storage);
        if (!names[k]) {
            return fail_memory(in->error);
        }
        length += (size_t)sprintf(label + length, " %s", names[k]);
    }
    file->state_names = names;
    file->state_label = arena_copy_text(in->storage, label, length);
    file->memory_count = count > 0 ? (count + file->has_start + 2) / 3 : 0;
    return file->state_label ? THRONG_OK : fail_memory(in->error);
}

throng_status kernel_file_scan(kernel_file *file, arena *storage, throng_error *error) {
    const scan in = {file, storage, error};
    file->digest = digest_text(0, file->text);
    TRY(scan_text(&in));
    token call;
    if (!find_recursion(file->text, &call)) {
        return fail_memory(error);
    }
    if (call.text) {
        return FAIL_ON(&in, &call, "this call of %.*s is recursive, which OpenCL C does not allow",
                       SPELLING(&call));
    }
    return describe_state(&in);
}

/* ---- What others ask ------------------------------------------------------------------------- */

throng_status refuse_kernels(const throng_scene *scene, throng_backend kind, throng_error *error) {
    const kernel_file *file = scene->kernels.files;
    return file
               ? FAIL_INPUT(error,
                            "%s: a kernel of one's own runs only on the opencl back end, not on %s",
                            file->path, kind == THRONG_BACKEND_CPU ? "cpu" : "reference")
               : THRONG_OK;
}

bool throng_scene_get_kernel(const throng_scene *scene, uint32_t index, throng_kernel_info *info) {
    const kernel_file *file = scene->kernels.files;
    for (; file && index > 0; index--) {
        file = file->next;
    }
    if (file) {
        throng_kernel_info facts = {sizeof facts,  file->name,        file->path,
                                    file->inexact, file->state_names, file->state.number_count};
        sized_export(info, &facts, sizeof facts);
    }
    return file != NULL;
}
