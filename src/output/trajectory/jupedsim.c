/* JuPedSim's SQLite trajectories, in version 2, which is the latest that PedPy reads. */
#include "output/trajectory/trajectory.h"
#include "output/trajectory/walkable.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    COLUMNS = 6,
    ROWS_AT_ONCE = 128
};

/* The file is a temporary until it is whole, so it needs no journal. Rows come in the order of the
 * index, which therefore grows at its end, and nothing is left to sort when the run stops. */
static const char schema[] =
    "PRAGMA journal_mode = OFF;"
    "PRAGMA synchronous = OFF;"
    "BEGIN;"
    "CREATE TABLE trajectory_data (frame INTEGER NOT NULL, id INTEGER NOT NULL,"
    " pos_x REAL NOT NULL, pos_y REAL NOT NULL, ori_x REAL NOT NULL, ori_y REAL NOT NULL);"
    "CREATE INDEX frame_id_idx ON trajectory_data (frame, id);"
    "CREATE TABLE metadata (key TEXT NOT NULL PRIMARY KEY, value TEXT NOT NULL);"
    "CREATE TABLE geometry (hash INTEGER NOT NULL, wkt TEXT NOT NULL);"
    "CREATE UNIQUE INDEX geometry_hash ON geometry (hash);"
    "CREATE TABLE frame_data (frame INTEGER NOT NULL, geometry_hash INTEGER NOT NULL);";

/* There is one geometry, and its hash is only a key. */
#define GEOMETRY_HASH "1"

typedef struct database {
    sqlite3 *connection;
    sqlite3_stmt *one_row, *many_rows, *one_frame;
    extent visited;
    char *wkt; /* made before the run, and again if agents stray in an open world */
} database;

static bool fail(const trajectory *recorded, output_error *error) {
    const database *base = recorded->writer;
    return OUTPUT_FAIL(error, "cannot write %s: %s", recorded->file.path,
                       sqlite3_errmsg(base->connection));
}

static bool execute(database *base, const char *sql) {
    return sql && sqlite3_exec(base->connection, sql, NULL, NULL, NULL) == SQLITE_OK;
}

static bool prepare(database *base, const char *sql, sqlite3_stmt **statement) {
    return sql && sqlite3_prepare_v2(base->connection, sql, -1, statement, NULL) == SQLITE_OK;
}

/* OR FAIL spares SQLite from keeping a journal of each statement. */
static bool prepare_rows(database *base, int rows, sqlite3_stmt **statement) {
    sqlite3_str *text = sqlite3_str_new(base->connection);
    sqlite3_str_appendall(text, "INSERT OR FAIL INTO trajectory_data VALUES ");
    for (int row = 0; row < rows; row++) {
        sqlite3_str_appendf(text, "%s(?, ?, ?, ?, ?, ?)", row > 0 ? ", " : "");
    }
    char *sql = sqlite3_str_finish(text);
    bool prepared = prepare(base, sql, statement);
    sqlite3_free(sql);
    return prepared;
}

static bool run(sqlite3_stmt *statement) {
    (void)sqlite3_step(statement);
    return sqlite3_reset(statement) == SQLITE_OK;
}

/* The next reader would play the old file's journal into the new one. */
static bool check_for_journals(const output_file *file, output_error *error) {
    static const char *const endings[] = {"-journal", "-wal"};
    for (size_t i = 0; i < 2; i++) {
        char *path = sqlite3_mprintf("%s%s", file->target, endings[i]);
        struct stat journal;
        bool found = path && stat(path, &journal) == 0 && journal.st_size > 0;
        sqlite3_free(path);
        if (found) {
            return OUTPUT_FAIL(error, "cannot replace %s while its journal, %s%s, is there",
                               file->path, file->target, endings[i]);
        }
    }
    return true;
}

static bool connect_to(database *base, const char *path) {
    /* SQLite would take a name that begins with "file:" for a URI. */
    char *plain = sqlite3_mprintf("%s%s", path[0] == '/' ? "" : "./", path);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    bool connected = plain && sqlite3_open_v2(plain, &base->connection, flags, NULL) == SQLITE_OK;
    sqlite3_free(plain);
    return connected;
}

static bool make_geometry(trajectory *recorded, extent floor, output_error *error) {
    database *base = recorded->writer;
    free(base->wkt);
    base->wkt = walkable_wkt(recorded->scene, floor);
    if (!base->wkt) {
        return OUTPUT_FAIL(error, "cannot write %s: the scene's walls leave no walkable area",
                           recorded->file.path);
    }
    return true;
}

static bool begin(trajectory *recorded, output_error *error) {
    database *base = calloc(1, sizeof *base);
    recorded->writer = base;
    if (!base) {
        return output_file_fail(&recorded->file, error);
    }
    base->visited = extent_of_nothing();
    if (!check_for_journals(&recorded->file, error) ||
        !make_geometry(recorded, extent_of_floor(recorded->scene, base->visited), error)) {
        return false;
    }
    bool ready =
        connect_to(base, recorded->file.temporary) && execute(base, schema) &&
        prepare_rows(base, 1, &base->one_row) &&
        prepare_rows(base, ROWS_AT_ONCE, &base->many_rows) &&
        prepare(base, "INSERT INTO frame_data VALUES (?, " GEOMETRY_HASH ")", &base->one_frame);
    return ready || fail(recorded, error);
}

static void bind_row(sqlite3_stmt *statement, int row, int64_t frame_number,
                     const track_point *point) {
    int column = row * COLUMNS;
    (void)sqlite3_bind_int64(statement, ++column, frame_number);
    (void)sqlite3_bind_int64(statement, ++column, (int64_t)point->id);
    (void)sqlite3_bind_double(statement, ++column, point->position[0]);
    (void)sqlite3_bind_double(statement, ++column, point->position[1]);
    (void)sqlite3_bind_double(statement, ++column, point->facing[0]);
    (void)sqlite3_bind_double(statement, ++column, point->facing[1]);
}

static bool add_frame(trajectory *recorded, const frame *agents, output_error *error) {
    database *base = recorded->writer;
    int64_t frame_number = (int64_t)trajectory_frame_number(recorded, agents);
    size_t rows = agents->agents + agents->leaver_count;
    for (size_t next = 0; next < rows;) {
        int batch = rows - next >= ROWS_AT_ONCE ? ROWS_AT_ONCE : 1;
        sqlite3_stmt *statement = batch == 1 ? base->one_row : base->many_rows;
        for (int row = 0; row < batch; row++) {
            track_point point = frame_track_point(agents, next++);
            bind_row(statement, row, frame_number, &point);
            extent_include(&base->visited, (corner){point.position[0], point.position[1]});
        }
        if (!run(statement)) {
            return fail(recorded, error);
        }
    }
    (void)sqlite3_bind_int64(base->one_frame, 1, frame_number);
    return run(base->one_frame) || fail(recorded, error);
}

static bool add_metadata(database *base, const char *key, double number) {
    char value[DECIMAL_ROOM + 1];
    *write_decimal(value, number, PRECISION_DOUBLE) = '\0';
    char *sql = sqlite3_mprintf("INSERT INTO metadata VALUES (%Q, %Q)", key, value);
    bool added = execute(base, sql);
    sqlite3_free(sql);
    return added;
}

static bool add_geometry(database *base) {
    sqlite3_stmt *statement = NULL;
    bool added = prepare(base, "INSERT INTO geometry VALUES (" GEOMETRY_HASH ", ?)", &statement) &&
                 sqlite3_bind_text(statement, 1, base->wkt, -1, SQLITE_STATIC) == SQLITE_OK &&
                 run(statement);
    (void)sqlite3_finalize(statement);
    return added;
}

static bool same_extent(extent a, extent b) {
    return a.low.x == b.low.x && a.low.y == b.low.y && a.high.x == b.high.x && a.high.y == b.high.y;
}

static void disconnect(database *base) {
    (void)sqlite3_finalize(base->one_row);
    (void)sqlite3_finalize(base->many_rows);
    (void)sqlite3_finalize(base->one_frame);
    (void)sqlite3_close(base->connection);
    *base = (database){.wkt = base->wkt};
}

static bool commit(trajectory *recorded, output_error *error) {
    database *base = recorded->writer;
    extent floor = extent_of_floor(recorded->scene, base->visited);
    bool has_grown = !same_extent(floor, extent_of_floor(recorded->scene, extent_of_nothing()));
    if (has_grown && !make_geometry(recorded, floor, error)) {
        return false;
    }
    bool whole =
        add_metadata(base, "version", 2) &&
        add_metadata(base, "fps", trajectory_frame_rate(recorded)) &&
        add_metadata(base, "xmin", floor.low.x) && add_metadata(base, "xmax", floor.high.x) &&
        add_metadata(base, "ymin", floor.low.y) && add_metadata(base, "ymax", floor.high.y) &&
        add_geometry(base) && execute(base, "COMMIT");
    if (!whole) {
        return fail(recorded, error);
    }
    disconnect(base);
    return output_file_commit(&recorded->file, error);
}

static void destroy(void *writer) {
    database *base = writer;
    disconnect(base);
    free(base->wkt);
    free(base);
}

const trajectory_format jupedsim_trajectory = {
    .extension = ".sqlite",
    .only_2d = true,
    .needs_real_file = true,
    .takes_leavers = true,
    .begin = begin,
    .add_frame = add_frame,
    .commit = commit,
    .destroy = destroy,
};
