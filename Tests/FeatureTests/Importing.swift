import Foundation

@testable import MovieSwiftCore
@testable import MoviesImport
@testable import MoviesReaders
@testable import TestSupport

extension Reading {
  init(path: String, options: ImportOptions) throws { try self.init(ImportInput(path: path), options: options) }

  /// Files by name, as in a zip that was made on the given day of January 2026.
  init(_ files: [String: String], day: Int = 1) throws {
    let sources = files.sorted(on: \.key).map { InputFile(name: $0.key, bytes: Array($0.value.utf8)) }
    let name =
      files.count == 1 && sources[0].stem == "table" ? "table.csv" : "me-2026-01-\(day.padded(to: 2))-12-00-utc.zip"
    try self.init(files: sources, isSet: name.hasSuffix(".zip"), named: name, options: ImportOptions())
  }
}

extension MoviesState {
  /// The next ids, as a library that held this would give them.
  var baseline: PartialState {
    var revision = Revision()
    let remembered = provenance.values.flatMap(\.traces).compactMap(\.viewingID)
    revision.lastIDs.viewing = (records.values.flatMap(\.viewings).map(\.id) + remembered).max() ?? 0
    let films = Array(records.keys) + aliases.keys + matchDecisions.values.map(\.film)
    revision.lastIDs.localFilm = films.map { max(0, -$0.number) }.max() ?? 0
    return PartialState(state: self, revision: revision)
  }

  /// Rows called Alien and Aliens are taken for those films, and any other for a local one.
  func plan(importing file: Reading) throws -> ImportPlan {
    var state = self
    var batch = ImportBatch(file, lists: file.lists, after: &state) { _, _ in }
    for (index, row) in batch.rows.enumerated() where !row.isRemembered {
      batch.rows[index].match =
        [alien, aliens].first { $0.title == row.row.clue.title }.map { .film($0, .byTitle) } ?? .local
    }
    return try ImportPlan(batch, named: file.name, into: baseline, report: ImportReport())
  }

  func after(_ plan: some Plan) throws -> MoviesState { try after([.apply(plan.change)]) }

  func after(_ actions: [MoviesAction]) throws -> MoviesState { try actions.reduce(self, moviesStateReducer) }

  /// All that is said of a film, in a few words.
  func account(of film: MovieID) -> String {
    guard let record = records[film] else { return "nothing" }
    let viewings = record.viewings.map { [$0.date?.description, $0.rating?.description, $0.note].compactMap { $0 } }
    let lists = listIDs.filter { self[$0]!.contains(film) }.map(\.description)
    let own = [record.rating.map { "rated \($0)" }, record.note.map { "noted \($0)" }].compactMap { $0 }
    return (own + viewings.map { $0.joined(separator: " ") } + lists).joined(separator: ", ")
  }
}

func ratings(_ rows: String...) -> [String: String] {
  // A few that never change, so that each export is plainly the same person's.
  let others = (1...4).map { "2020-01-0\($0),Other \($0),2000,https://boxd.it/o\($0),3" }
  return ["ratings.csv": (["Date,Name,Year,Letterboxd URI,Rating"] + others + rows).joined(separator: "\n")]
}

func table(_ rows: String...) -> [String: String] {
  ["table.csv": (["Title,Year,WatchedDate,Rating,Review"] + rows).joined(separator: "\n")]
}

func stars(_ stars: Double, _ film: Film = alien) -> MoviesAction { .rate(film, Rating(stars: stars), on: someDay) }
