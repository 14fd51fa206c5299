/* JuPedSim's SQLite trajectories, in version 2, which is the latest that PedPy reads. */
#include "output/trajectory/trajectory.h"
#include "output/trajectory/walkable.h"

#include <errno.h>
#include <limits.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    COLUMNS = 6,
    ROWS_AT_ONCE = 128
};

/* Each frame is a transaction, so one that fails leaves those before it. The file is a temporary
 * of our own, so the journal can stay in memory; but SQLite gives that up if it fails to spill its
 * cache. Rows come in the order of the index, which therefore grows at its end. */
static const char schema[] =
    "PRAGMA journal_mode = MEMORY;"
    "PRAGMA cache_spill = OFF;"
    "PRAGMA locking_mode = EXCLUSIVE;"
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
    sqlite3_stmt *one_row, *many_rows, *one_frame, *begin, *commit;
    extent visited;
} database;

/* Also takes back the transaction, which SQLite does by itself for only some faults. */
static bool fail(const trajectory *recorded, output_error *error) {
    sqlite3 *connection = ((const database *)recorded->writer)->connection;
    int code = sqlite3_errcode(connection);
    const char *why = sqlite3_errmsg(connection);
    if (code == SQLITE_OK || code == SQLITE_DONE) {
        why = sqlite3_errstr(SQLITE_NOMEM); /* a statement's text could not be made */
    } else if (code == SQLITE_IOERR && errno != 0) {
        why = strerror(errno);
    }
    output_error_set(error, "cannot write %s: %s", recorded->file.path, why);
    if (connection && !sqlite3_get_autocommit(connection)) {
        (void)sqlite3_exec(connection, "ROLLBACK", NULL, NULL, NULL);
    }
    return false;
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
        char path[PATH_MAX + sizeof "-journal"];
        (void)snprintf(path, sizeof path, "%s%s", file->target, endings[i]);
        struct stat journal;
        if (stat(path, &journal) == 0 && journal.st_size > 0) {
            return OUTPUT_FAIL(error, "cannot replace %s while its journal, %s, is there",
                               file->path, path);
        }
    }
    return true;
}

static bool connect_to(database *base, const char *path) {
    /* SQLite would take a name that begins with "file:" for a URI. */
    char *plain = sqlite3_mprintf("%s%s", path[0] == '/' ? "" : "./", path);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    /* Nobody else opens the temporary, and some network drives have no locks. */
    bool connected =
        plain && sqlite3_open_v2(plain, &base->connection, flags, "unix-none") == SQLITE_OK;
    sqlite3_free(plain);
    return connected;
}

static bool set_metadata(database *base, const char *key, double number) {
    char value[DECIMAL_ROOM + 1];
    *write_decimal(value, number, PRECISION_DOUBLE) = '\0';
    char *sql = sqlite3_mprintf("REPLACE INTO metadata VALUES (%Q, %Q)", key, value);
    bool is_set = execute(base, sql);
    sqlite3_free(sql);
    return is_set;
}

/* Sets the geometry to hold all that has been visited, and ends the open transaction. */
static bool commit_floor(trajectory *recorded, output_error *error) {
    database *base = recorded->writer;
    extent floor = extent_of_floor(recorded->scene, base->visited);
    errno = 0;
    char *wkt = walkable_wkt(recorded->scene, floor);
    if (!wkt) {
        return OUTPUT_FAIL(error, "cannot write %s: %s", recorded->file.path,
                           errno == ENOMEM ? "out of memory"
                                           : "the scene's walls leave no walkable area");
    }
    sqlite3_stmt *statement = NULL;
    bool is_set =
        prepare(base, "REPLACE INTO geometry VALUES (" GEOMETRY_HASH ", ?)", &statement) &&
        sqlite3_bind_text(statement, 1, wkt, -1, SQLITE_STATIC) == SQLITE_OK && run(statement) &&
        set_metadata(base, "xmin", floor.low.x) && set_metadata(base, "xmax", floor.high.x) &&
        set_metadata(base, "ymin", floor.low.y) && set_metadata(base, "ymax", floor.high.y) &&
        run(base->commit);
    is_set = is_set || fail(recorded, error); /* before finalising clears the error */
    (void)sqlite3_finalize(statement);
    free(wkt);
    return is_set;
}

static bool begin(trajectory *recorded, output_error *error) {
    database *base = calloc(1, sizeof *base);
    recorded->writer = base;
    if (!base) {
        return output_file_fail(&recorded->file, error);
    }
    base->visited = extent_of_nothing();
    if (!check_for_journals(&recorded->file, error)) {
        return false;
    }
    bool ready =
        connect_to(base, recorded->file.temporary) && execute(base, schema) &&
        prepare_rows(base, 1, &base->one_row) &&
        prepare_rows(base, ROWS_AT_ONCE, &base->many_rows) &&
        prepare(base, "INSERT INTO frame_data VALUES (?, " GEOMETRY_HASH ")", &base->one_frame) &&
        prepare(base, "BEGIN", &base->begin) && prepare(base, "COMMIT", &base->commit) &&
        set_metadata(base, "version", 2) &&
        set_metadata(base, "fps", trajectory_frame_rate(recorded));
    return ready ? commit_floor(recorded, error) : fail(recorded, error);
}

/* Binding a number fails only for a parameter that the statement lacks. */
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
    if (!run(base->begin)) {
        return fail(recorded, error);
    }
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
    return (run(base->one_frame) && run(base->commit)) || fail(recorded, error);
}

static bool same_extent(extent a, extent b) {
    return a.low.x == b.low.x && a.low.y == b.low.y && a.high.x == b.high.x && a.high.y == b.high.y;
}

/* A connection closes only once its statements are gone. */
static void disconnect(database *base) {
    sqlite3_stmt *statement = NULL;
    while (base->connection && (statement = sqlite3_next_stmt(base->connection, NULL))) {
        (void)sqlite3_finalize(statement);
    }
    (void)sqlite3_close(base->connection);
    *base = (database){0};
}

/* Agents may have strayed in an open world. */
static bool widen_floor(trajectory *recorded, output_error *error) {
    database *base = recorded->writer;
    if (same_extent(extent_of_floor(recorded->scene, base->visited),
                    extent_of_floor(recorded->scene, extent_of_nothing()))) {
        return true;
    }
    return run(base->begin) ? commit_floor(recorded, error) : fail(recorded, error);
}

static bool commit(trajectory *recorded, output_error *error) {
    database *base = recorded->writer;
    output_file *file = &recorded->file;
    /* Frames that are set aside are worth having even with too small a floor. */
    if (base->connection && !widen_floor(recorded, error) && !recorded->is_set_aside) {
        return false;
    }
    disconnect(base);
    if (file->stream && !output_file_close(file, error) && !recorded->is_set_aside) {
        return false;
    }
    return check_for_journals(file, error) && output_file_commit(file, error);
}

static void destroy(void *writer) {
    disconnect(writer);
    free(writer);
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
