import Foundation
import Testing

@testable import MovieSwiftCore
@testable import MoviesImport
@testable import MoviesMatching
@testable import MoviesMerge
@testable import MoviesReaders
@testable import TestSupport

struct RelinkingTests {
  struct Case: CustomTestStringConvertible {
    let testDescription: String
    let row: String
    var edits: [MoviesAction] = []
    /// Each is a step of its own.
    let links: [Relink]
    let expected: [MovieID: String]
    var aliases: [MovieID: MovieID] = [:]
  }

  static let ours = Film(id: .local(1), title: "Alein", year: 1979)
  static let misspelt = "Alein,1979,2021-05-01,4,Tense"
  static let matched = "Alien,1979,2021-05-01,4,Tense"
  static let imported = "rated 4, 2021-05-01 4 Tense, seen"

  static let cases = [
    Case(
      testDescription: "all of a local film moves, and its id goes on working", row: misspelt,
      edits: [.setNote(ours, to: "Mine")], links: [Relink(from: ours.id, to: alien)],
      expected: [ours.id: "nothing", alien.id: "rated 4, noted Mine, 2021-05-01 4 Tense, seen"],
      aliases: [ours.id: alien.id]),
    Case(
      testDescription: "a rating that loses to the film's own is kept in its note", row: misspelt, edits: [stars(2)],
      links: [Relink(from: ours.id, to: alien)],
      expected: [alien.id: "rated 2, noted Also rated 4 stars, as Alein (1979)., 2021-05-01 4 Tense, seen"],
      aliases: [ours.id: alien.id]),
    Case(
      testDescription: "a correction moves what the rows brought, and leaves what the user added", row: matched,
      edits: [.setNote(alien, to: "Mine")], links: [Relink(from: alien.id, to: aliens)],
      expected: [alien.id: "noted Mine", aliens.id: imported]),
    Case(
      testDescription: "a film that TMDB merged into another moves whole", row: matched,
      edits: [.setNote(alien, to: "Mine")], links: [Relink(from: alien.id, to: aliens, movesAll: true)],
      expected: [alien.id: "nothing", aliens.id: "rated 4, noted Mine, 2021-05-01 4 Tense, seen"]),
    Case(
      testDescription: "rows that are no film of TMDB's become a local one", row: matched,
      links: [Relink(from: alien.id, to: nil)], expected: [alien.id: "nothing", .local(1): imported]),
    Case(
      testDescription: "a film that was linked wrongly gets its own id back", row: misspelt,
      links: [Relink(from: ours.id, to: alien), Relink(from: alien.id, to: nil)],
      expected: [alien.id: "nothing", ours.id: imported]),
    Case(
      testDescription: "a link that is corrected takes its alias along", row: misspelt,
      links: [Relink(from: ours.id, to: alien), Relink(from: alien.id, to: aliens)],
      expected: [alien.id: "nothing", aliens.id: imported], aliases: [ours.id: aliens.id]),
    Case(
      testDescription: "a local film that is said to be one stays as it is", row: misspelt,
      links: [Relink(from: ours.id, to: nil)], expected: [ours.id: imported]),
  ]

  @Test(arguments: cases)
  func `relinking loses nothing on either side`(_ test: Case) throws {
    var state = try MoviesState().after(MoviesState().plan(importing: Reading(table(test.row)))).after(test.edits)
    for link in test.links { state = try state.after(MatchPlan([link], in: state.baseline)) }
    for (film, account) in test.expected { #expect(state.account(of: film) == account) }
    #expect(state.aliases == test.aliases)
    #expect(try state.plan(importing: Reading(table(test.row))).report.changes == [])
  }

  @Test func `a film that is not in the collection is refused`() {
    #expect(throws: Problem.notInCollection("tmdb:348")) {
      try MatchPlan([Relink(from: alien.id, to: aliens)], in: MoviesState().baseline)
    }
  }
}
