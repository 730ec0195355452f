import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

/// The actions that work alike on every kind of list.
struct ListEntryActionTests {
  static let custom = UUID()
  static let lists: [ListID] = [.custom(custom)] + BuiltInList.allCases.map(ListID.builtIn)

  struct Move: CustomTestStringConvertible {
    let testDescription: String
    let film: Int
    let position: Int
    let order: [Int]
  }

  static let moves: [Move] = [
    Move(testDescription: "up", film: 3, position: 2, order: [1, 3, 2]),
    Move(testDescription: "down", film: 1, position: 2, order: [2, 1, 3]),
    Move(testDescription: "to where it is", film: 2, position: 2, order: [1, 2, 3]),
    Move(testDescription: "to the end", film: 1, position: 3, order: [2, 3, 1]),
    Move(testDescription: "past the end", film: 1, position: .max, order: [2, 3, 1]),
    Move(testDescription: "before the start", film: 3, position: .min, order: [3, 1, 2]),
  ]

  /// Every list holds the films 1, 2 and 3.
  let start: MoviesState

  init() throws {
    var state = try MoviesState().after(.createCustomList(Self.custom, name: "Space"))
    for list in Self.lists {
      for number in 1...3 {
        state = try state.after(.add(Film(id: .tmdb(number), title: "Film \(number)"), to: list, on: someDay))
      }
    }
    start = state
  }

  @Test(arguments: lists, moves)
  func `a film moves to its position, or to the nearest end`(list: ListID, move: Move) throws {
    let state = try start.after(.moveMovie(.tmdb(move.film), list: list, to: move.position))
    #expect(state[list]?.movies == move.order.map(MovieID.tmdb))
  }

  @Test(arguments: lists)
  func `a moved film takes its note along`(list: ListID) throws {
    let state = try start.after(.setListNote(.tmdb(3), list: list, to: "Best"), .moveMovie(.tmdb(3), list: list, to: 1))
    #expect(state[list]?.entries.map(\.note) == ["Best", nil, nil])
  }

  @Test(arguments: lists)
  func `a new cover replaces the old one`(list: ListID) throws {
    let state = try start.after(.setCover(.tmdb(1), list: list), .setCover(.tmdb(2), list: list))
    #expect(state[list]?.cover == .tmdb(2))
  }

  @Test(arguments: lists)
  func `a cover lasts until its own film leaves the list`(list: ListID) throws {
    let state = try start.after(.setCover(.tmdb(2), list: list))
    #expect(try state.after(.remove(.tmdb(1), from: list))[list]?.cover == .tmdb(2))
    #expect(try state.after(.remove(.tmdb(2), from: list))[list]?.cover == nil)
  }

  @Test(arguments: lists, [nil, " \n"] as [String?])
  func `a blank note removes the entry's note`(list: ListID, blank: String?) throws {
    let noted = try start.after(.setListNote(.tmdb(2), list: list, to: "Slow"))
    #expect(noted[list]?.entries.map(\.note) == [nil, "Slow", nil])
    #expect(try noted.after(.setListNote(.tmdb(2), list: list, to: blank)) == start)
  }

  @Test(arguments: lists)
  func `arranging one list leaves the others as they were`(list: ListID) throws {
    let state = try start.after(
      .moveMovie(.tmdb(3), list: list, to: 1), .setCover(.tmdb(3), list: list),
      .setListNote(.tmdb(3), list: list, to: "Best"))
    #expect(Self.lists.filter { state[$0] != start[$0] } == [list])
  }

  @Test(arguments: lists)
  func `arranging a film that is not on the list is refused`(list: ListID) {
    let cause = "tmdb:4 is not on that list."
    #expect(start.refusal(of: .moveMovie(.tmdb(4), list: list, to: 1)) == cause)
    #expect(start.refusal(of: .setCover(.tmdb(4), list: list)) == cause)
    #expect(start.refusal(of: .setListNote(.tmdb(4), list: list, to: "Slow")) == cause)
  }
}
