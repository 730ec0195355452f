import Foundation
import Testing

@testable import MovieSwiftCore
@testable import MoviesImport
@testable import MoviesMatching
@testable import MoviesMerge
@testable import MoviesReaders
@testable import TestSupport

struct ImportMergeTests {
  /// What the source said last time, what the user did since, and what the source says now.
  struct Case: CustomTestStringConvertible {
    let testDescription: String
    var earlier: [String: String]?
    var edits: [MoviesAction] = []
    let now: [String: String]
    /// The earlier export is of the 5th.
    var day = 9
    let alien: String
    var changes: [String] = []
    var conflicts = 0
  }

  static let four = "2021-01-01,Alien,1979,https://boxd.it/a,4"
  static let five = "2022-01-01,Alien,1979,https://boxd.it/a,5"
  static let viewing = Viewing(id: 90, date: CalendarDate("2021-05-01"))

  static let cases = [
    Case(
      testDescription: "a new viewing rates the film and marks it seen", now: table("Alien,1979,2021-05-01,4,Tense"),
      alien: "rated 4, 2021-05-01 4 Tense, seen", changes: ["1 viewing added", "1 rating added", "1 seen film added"]),
    Case(
      testDescription: "the same table again changes nothing", earlier: table("Alien,1979,2021-05-01,4,"),
      now: table("Alien,1979,2021-05-01,4,"), alien: "rated 4, 2021-05-01 4, seen"),
    Case(
      testDescription: "a viewing that was logged here too is one",
      edits: [.logViewing(viewing, of: alien, on: someDay)], now: table("Alien,1979,2021-05-01,,Tense"),
      alien: "2021-05-01 Tense, seen", changes: ["1 viewing changed"]),
    Case(
      testDescription: "a viewing that was removed here stays removed", earlier: table("Alien,1979,2021-05-01,,"),
      edits: [.removeViewing(1, of: alien.id)], now: table("Alien,1979,2021-05-01,,"), alien: "seen"),
    Case(
      testDescription: "a date that was put right moves the viewing", earlier: table("Alien,1979,2021-05-01,,Tense"),
      now: table("Alien,1979,2021-05-02,,Tense"), alien: "2021-05-02 Tense, seen", changes: ["1 viewing changed"]),
    Case(
      testDescription: "a change at the source arrives", earlier: ratings(four), now: ratings(five),
      alien: "rated 5, seen", changes: ["1 rating changed"]),
    Case(
      testDescription: "a change on both sides keeps the user's", earlier: ratings(four), edits: [stars(2)],
      now: ratings(five), alien: "rated 2, seen", conflicts: 1),
    Case(
      testDescription: "a change here outlasts a source that is as it was", earlier: ratings(four), edits: [stars(2)],
      now: ratings(four), alien: "rated 2, seen"),
    Case(
      testDescription: "what a newer export lacks goes", earlier: ratings(four), now: ratings(), alien: "",
      changes: ["1 rating removed", "1 seen film removed"]),
    Case(
      testDescription: "what a newer export lacks stays if the user changed it", earlier: ratings(four),
      edits: [stars(2)], now: ratings(), alien: "rated 2, seen", conflicts: 1),
    Case(
      testDescription: "an older export changes nothing", earlier: ratings(five), now: ratings(four), day: 2,
      alien: "rated 5, seen"),
  ]

  @Test(arguments: cases)
  func `an import merges three ways, and reports what it did`(_ test: Case) throws {
    var state = MoviesState()
    if let earlier = test.earlier { state = try state.after(state.plan(importing: Reading(earlier, day: 5))) }
    state = try state.after(test.edits)
    let plan = try state.plan(importing: Reading(test.now, day: test.day))
    #expect(try state.after(plan).account(of: alien.id) == test.alien)
    #expect(plan.report.changes == test.changes)
    #expect(plan.report.conflicts.count == test.conflicts)
  }

  @Test func `a conflict names a new local film by the id that it is saved with`() throws {
    let file = try Reading(["table.csv": "Title,Year,Rating\nOurs,2011,4\nOurs,2011,2"])
    let plan = try MoviesState().plan(importing: file)
    #expect(plan.report.conflicts.map(\.film.id) == [.local(1)])
    #expect(plan.change.patch.films == [.local(1)])
  }

  @Test(arguments: 1...8 * effort)
  func `planning on the records that are involved gives what planning on all would`(seed: Int) async throws {
    let folder = TemporaryFolder()
    let library = try Library(path: folder.path + "/library.sqlite")
    let store = LibraryStore(library: library)
    var random = Seeded(seed)
    for day in 1...8 {
      let titles = (1...7).filter { _ in !random.chance(4) }
      let rated = titles.map { "2020-01-01,Film \($0),199\($0),https://boxd.it/\($0),\(random.number(3...4))" }
      let logged = titles.map { "Film \($0),199\($0),2021-05-0\(random.number(1...2)),," }
      let files = random.chance(2) ? ratings(rated.joined(separator: "\n")) : table(logged.joined(separator: "\n"))
      let file = try Reading(files, day: day)
      let planner = try ImportPlanner(file, library: library)
      let expected = try ImportPlan(planner.batch, named: "", into: library.partialState(), report: ImportReport())
      let plan = try planner.plan(with: MatchAnswers())
      try #require(plan.change.patch == expected.change.patch)
      try await store.dispatch(.apply(plan.change))

      let state = try library.loadState()
      let film = random.pick(state.records.values.map(\.film).sorted(on: \.id))
      try await store.dispatch(random.chance(2) ? stars(1, film) : .forget(film.id))
      let other = random.pick(try library.recordedFilms())
      let links = [Relink(from: other, to: random.pick([alien, aliens, nil]))]
      let match = try MatchPlan(links, in: library)
      try #require(try match.change.patch == MatchPlan(links, in: library.partialState()).change.patch)
      try await store.dispatch(.apply(match.change))
    }
  }
}
