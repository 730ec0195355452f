import Platform

/// The library file's tables, and the migrations that lead to them from each earlier format.
enum Schema {
  /// The id spells "MOVI" in the file's header.
  static let applicationID: Int = 0x4d4f_5649

  /// The first step leads to format 1, and so on. Add steps at the end and leave released ones alone. A format that
  /// only adds a kind of data needs none, or an empty one if a later step follows. The index is rebuilt afterwards.
  static let migrations: [String] = [
    """
    -- The user's own data. Each body is a Codable value; a local film's id is negative.
    CREATE TABLE record (id INTEGER PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE list (id TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE entry (
      film INTEGER NOT NULL, list TEXT NOT NULL, rank INTEGER NOT NULL, added INTEGER, note TEXT,
      PRIMARY KEY (film, list)) WITHOUT ROWID;
    CREATE INDEX entry_order ON entry (list, rank, added, note);
    CREATE TABLE cover (list TEXT PRIMARY KEY, film INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE fan (id INTEGER PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE filter (id TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE alias (id INTEGER PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE imported_film (id TEXT PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE import_source (id TEXT PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE counter (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE history (
      id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL NOT NULL, summary TEXT NOT NULL, undone INTEGER NOT NULL);
    CREATE TABLE history_patch (id INTEGER PRIMARY KEY, body TEXT NOT NULL);

    -- What TMDB said.
    CREATE TABLE movie (id INTEGER PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE page (id TEXT PRIMARY KEY, fetched REAL NOT NULL, film INTEGER, body TEXT NOT NULL);
    CREATE INDEX page_age ON page (film, fetched);

    -- The index: plain columns and folded text, all derived from the tables above.
    CREATE TABLE film (
      id INTEGER PRIMARY KEY, title TEXT NOT NULL, released INTEGER, runtime INTEGER, score REAL, votes INTEGER,
      directors TEXT, genres TEXT, poster TEXT, rating INTEGER, watched INTEGER, seen INTEGER NOT NULL,
      wished INTEGER NOT NULL, liked INTEGER NOT NULL, collected INTEGER NOT NULL, sort_title TEXT NOT NULL,
      popularity REAL, language TEXT, imdb TEXT, fetched REAL, detailed INTEGER NOT NULL, gone INTEGER NOT NULL);
    CREATE INDEX film_collection ON film (id) WHERE collected;
    CREATE INDEX film_age ON film (fetched) WHERE NOT collected;
    CREATE INDEX film_imdb ON film (imdb) WHERE imdb IS NOT NULL;
    CREATE TABLE film_name (key TEXT NOT NULL, film INTEGER NOT NULL, PRIMARY KEY (key, film)) WITHOUT ROWID;
    CREATE INDEX film_name_film ON film_name (film);
    CREATE TABLE film_trait (film INTEGER PRIMARY KEY, actors TEXT, keywords TEXT);
    CREATE TABLE film_service (
      film INTEGER NOT NULL, region TEXT NOT NULL, services TEXT NOT NULL, PRIMARY KEY (film, region)) WITHOUT ROWID;
    CREATE TABLE viewing (
      id INTEGER PRIMARY KEY, film INTEGER NOT NULL, date INTEGER, rating INTEGER, rewatch INTEGER NOT NULL,
      tags TEXT, tag_keys TEXT, note TEXT);
    CREATE INDEX viewing_film ON viewing (film);
    CREATE INDEX viewing_date ON viewing (date);
    CREATE VIRTUAL TABLE title_text USING fts5 (title, tokenize = 'ascii', columnsize = 0);
    CREATE VIRTUAL TABLE film_text USING fts5 (
      title, director, actor, keyword, overview, note, tokenize = 'ascii', columnsize = 0);
    """,
    "CREATE TABLE sync (id TEXT PRIMARY KEY, body TEXT NOT NULL)",
    """
    -- More of the index. A film has a row in the first only once its studios and crew are known.
    CREATE TABLE film_making (
      film INTEGER PRIMARY KEY, countries TEXT, studios TEXT, writers TEXT, composers TEXT, cinematographers TEXT);
    CREATE VIRTUAL TABLE making_text USING fts5 (
      studio, writer, composer, cinematographer, tokenize = 'ascii', columnsize = 0);
    """,
    """
    -- The hidden id behind a viewing's number, or a local film's, which is negative.
    CREATE TABLE identity (number INTEGER PRIMARY KEY, uid TEXT NOT NULL, removed INTEGER NOT NULL DEFAULT 0);
    CREATE INDEX identity_uid ON identity (uid);

    -- Values that are this machine's own, such as its shared folder and where a film goes on.
    CREATE TABLE machine (name TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID;

    -- For a shared folder: what is yet to go into a batch, and every batch with its changes.
    CREATE TABLE journal (item TEXT PRIMARY KEY, imported INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE batch (
      id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, clock INTEGER NOT NULL, header TEXT NOT NULL,
      size INTEGER NOT NULL, sent INTEGER NOT NULL);
    CREATE INDEX batch_unsent ON batch (id) WHERE NOT sent;
    CREATE TABLE change (
      id INTEGER PRIMARY KEY, batch INTEGER NOT NULL, item TEXT NOT NULL, live TEXT, body TEXT NOT NULL);
    CREATE INDEX change_item ON change (item, live);
    CREATE INDEX change_batch ON change (batch);

    CREATE TABLE copy (id INTEGER PRIMARY KEY, body TEXT NOT NULL);
    CREATE INDEX copy_film ON copy (json_extract(body, '$.film'));
    CREATE INDEX copy_uid ON copy (json_extract(body, '$.uid'));
    CREATE TABLE copy_files (id INTEGER PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE scan_folder (id TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID;
    ALTER TABLE film ADD COLUMN owned INTEGER NOT NULL DEFAULT 0;

    -- The few imported rows whose match may be unconfirmed, by their film.
    CREATE INDEX imported_doubt ON imported_film (json_extract(body, '$.film')) WHERE instr(body, '"doubt"');
    """,
    """
    -- Each imported row becomes a match decision and a provenance.
    CREATE TABLE match_decision (id TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE provenance (id TEXT PRIMARY KEY, body TEXT NOT NULL);
    INSERT INTO match_decision SELECT id, json_remove(body, '$.facts', '$.copies', '$.disputes') FROM imported_film;
    INSERT INTO provenance
      SELECT id, json_remove(body, '$.source', '$.clue', '$.film', '$.link', '$.formerID', '$.doubt') FROM imported_film;
    DROP TABLE imported_film;
    CREATE INDEX match_film ON match_decision (json_extract(body, '$.film'));
    CREATE INDEX match_doubt ON match_decision (json_extract(body, '$.film')) WHERE instr(body, '"doubt"');

    -- A step for undo is stored in pieces, each of one kind of data.
    ALTER TABLE history_patch RENAME TO whole_patch;
    CREATE TABLE history_patch (step INTEGER NOT NULL, part TEXT NOT NULL, body TEXT NOT NULL);
    INSERT INTO history_patch SELECT step.id, part.key, part.value
      FROM whole_patch step, json_each(iif(json_valid(step.body), step.body, '{}')) part WHERE part.value != '[]';
    DROP TABLE whole_patch;
    CREATE INDEX history_step ON history_patch (step);

    CREATE TABLE past_value (item TEXT NOT NULL, digest INTEGER NOT NULL, PRIMARY KEY (item, digest)) WITHOUT ROWID;
    CREATE INDEX past_digest ON past_value (digest);
    INSERT INTO machine VALUES ('lineage', json_array(lower(hex(randomblob(8)))));

    -- For a shared folder: what a change takes back, and what a checkpoint has made of each batch.
    ALTER TABLE journal ADD COLUMN withdraws TEXT;
    ALTER TABLE batch ADD COLUMN standing INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX batch_uncovered ON batch (standing, clock);
    """,
    """
    ALTER TABLE viewing ADD COLUMN company TEXT;
    ALTER TABLE viewing ADD COLUMN company_keys TEXT;
    ALTER TABLE viewing ADD COLUMN spoiler INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE viewing ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE film_making ADD COLUMN director_genders TEXT;

    -- The day on which the user last changed each item, here or on another machine.
    CREATE TABLE changed (item TEXT PRIMARY KEY, day INTEGER NOT NULL) WITHOUT ROWID;
    """,
  ]

  private static let formatWithHiddenIDs: Int = 4
  private static let formatWithPastValues: Int = 5

  /// The tables whose data nothing else can bring back.
  static let ownTables: [String] =
    DataKinds.userRows.map { $0.table } + [
      DataKinds.customLists.table, "entry", "cover", "counter", "identity", "past_value", "changed",
    ]
  static let folderTables: [String] = ["machine", "journal", "batch", "change"]
  static let historyTables: [String] = ["history", "history_patch"]
  static let cacheTables: [String] = [DataKinds.movies.table, "page"]

  /// The file's version, after checking that it is ours and that this release can read it. Writes nothing.
  static func version(of database: Database) throws -> Int {
    try database.read {
      let version = try database.integer("PRAGMA user_version") ?? 0
      let owner = try database.integer("PRAGMA application_id") ?? 0
      if owner != applicationID {
        let isBlank = try owner == 0 && version == 0 && database.integer("SELECT count(*) FROM sqlite_schema") == 0
        guard isBlank else { throw Problem.notALibrary(database.path) }
      }
      guard version >= 0 else { throw Problem.damaged(database.path, "its version is negative") }
      guard version <= Formats.library else { throw Problem.newerLibrary(database.path) }
      return version
    }
  }

  static func migrate(_ database: Database) throws {
    try useWriteAheadLog(database)
    try database.write {
      let version = try version(of: database)  // Another process may have got here first.
      guard version < Formats.library else { return }
      for step in migrations.dropFirst(version) { try database.script(step) }
      for kind in DataKinds.userRows where kind.sinceFormat > version {
        try database.script("CREATE TABLE IF NOT EXISTS \(kind.table) (id PRIMARY KEY, body TEXT NOT NULL)")
        guard kind.isLarge, kind.belongsToFilms else { continue }
        try database.script("CREATE INDEX \(kind.table)_film ON \(kind.table) (json_extract(body, '$.film'))")
      }
      try FilmIndex(database: database).rebuild()
      if version < formatWithHiddenIDs { try HiddenIDs(database: database).assignToAll() }
      if version < formatWithPastValues { try recoverPastFromHistory(in: database) }
      try database.script("PRAGMA application_id = \(applicationID); PRAGMA user_version = \(Formats.library)")
    }
  }

  /// An older library kept no past values, but its steps for undo still give the latest of them.
  private static func recoverPastFromHistory(in database: Database) throws {
    let past = PastValues(database: database)
    let outbox = Outbox(database: database)
    let isShared = try outbox.status() != nil
    for step in try database.rows("SELECT id FROM history WHERE NOT undone ORDER BY id", [], { $0.count(0) }) {
      // A step that can't be read is reported when it is undone, and must not keep the library shut.
      guard let patch = try? History(database: database).patch(ofStep: step) else { continue }
      try HiddenIDs(database: database).assign(toRemovedBy: patch)
      try past.record(patch)
      if isShared, patch.origin == .imported { try outbox.noteImports(patch.newFingerprints) }
    }
    for uid in try database.rows("SELECT uid FROM identity WHERE removed", [], { $0.text(0) ?? "" }) {
      try past.add([ItemKey.viewing(uid).description: [Field.exists.digest(of: Field.yes)]])
    }
    try database.script("ALTER TABLE identity DROP COLUMN removed")
  }

  /// SQLite does not wait for its turn here, so processes that make a library at once must try again.
  static func useWriteAheadLog(_ database: Database) throws {
    let deadline = ContinuousClock.now + Database.timeout
    while true {
      do {
        return try database.script("PRAGMA journal_mode = WAL")
      } catch let problem as Problem where problem.detail == .busy && .now < deadline {
        usleep(.random(in: 1_000...20_000))
      }
    }
  }
}
