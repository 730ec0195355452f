#include <sqlite3.h>

// Swift can import neither the SQLITE_TRANSIENT cast nor a variadic function.
static inline int sqlite_bind_copy(sqlite3_stmt *statement, int index, const char *text, int length) {
  return sqlite3_bind_text(statement, index, length > 0 ? text : "", length, SQLITE_TRANSIENT);
}

static inline int sqlite_leave_file_alone_on_close(sqlite3 *database) {
  return sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, (int *)0);
}
