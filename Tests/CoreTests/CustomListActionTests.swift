import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

struct CustomListActionTests {
  let space = UUID()
  let other = UUID()
  /// One empty list, named Space.
  let start: MoviesState

  init() throws { start = try MoviesState().after(.createCustomList(space, name: "Space")) }

  @Test func `a new list is empty, and its name is trimmed`() throws {
    let list = try start.after(.createCustomList(other, name: "  Film noir ")).customLists[other]
    #expect(list?.name == "Film noir")
    #expect(list?.contents == ListContents())
  }

  @Test(arguments: ["Noir", " "])
  func `creating a list whose id is in use changes nothing`(name: String) throws {
    let state = try start.after(.addMovieToCustomList(alien, list: space, on: someDay))
    #expect(try state.after(.createCustomList(space, name: name)) == state)
  }

  @Test(arguments: [
    ("", "A list needs a name."),
    (" \t", "A list needs a name."),
    (" SPACE ", "You already have a list named “Space”."),
    ("Liked", "You already have a list named “liked”."),
    ("Watchlist", "You already have a list named “wishlist”."),
  ])
  func `creating and renaming refuse the same names`(name: String, cause: String) throws {
    let state = try start.after(.createCustomList(other, name: "Noir"))
    #expect(state.refusal(of: .createCustomList(UUID(), name: name)) == cause)
    #expect(state.refusal(of: .renameCustomList(other, to: name)) == cause)
  }

  @Test func `a renamed list keeps its films`() throws {
    let state = try start.after(
      .addMovieToCustomList(alien, list: space, on: someDay), .renameCustomList(space, to: " Orbit "))
    #expect(state.customLists[space]?.name == "Orbit")
    #expect(state.customLists[space]?.contents.movies == [alien.id])
  }

  @Test func `a list may take its own name in another case`() throws {
    #expect(try start.after(.renameCustomList(space, to: "SPACE")).customLists[space]?.name == "SPACE")
  }

  @Test func `a smart list's query follows a list to its new name`() throws {
    let state = try start.after(
      .createCustomList(other, name: "Unseen"), .setCustomListQuery(other, to: "list:space not is:seen"),
      .renameCustomList(space, to: "Deep space"))
    #expect(state.customLists[other]?.query == "list:\"Deep space\" not is:seen")
  }

  @Test(arguments: [("In orbit", "In orbit"), ("  ", nil), (nil, nil)] as [(String?, String?)])
  func `a description is replaced, and a blank one removes it`(given: String?, kept: String?) throws {
    let state = try start.after(.describeCustomList(space, as: "Old"), .describeCustomList(space, as: given))
    #expect(state.customLists[space]?.description == kept)
  }

  @Test(arguments: [("is:liked", "is:liked"), ("  ", nil), (nil, nil)] as [(String?, String?)])
  func `a query is replaced, and a blank one removes it`(given: String?, kept: String?) throws {
    let state = try start.after(.setCustomListQuery(space, to: "is:seen"), .setCustomListQuery(space, to: given))
    #expect(state.customLists[space]?.query == kept)
  }

  @Test(arguments: ["list:space", "is:seen or not list:Outer", "(list:OUTER"])
  func `a query that leads back to its own list is refused`(query: String) throws {
    let state = try start.after(.createCustomList(other, name: "Outer"), .setCustomListQuery(other, to: "list:Space"))
    #expect(state.refusal(of: .setCustomListQuery(space, to: query)) == "The smart list “Space” would contain itself.")
  }

  @Test func `a list can't take a name that its own query leads to`() throws {
    let state = try start.after(.setCustomListQuery(space, to: "list:Gone"))
    #expect(
      state.refusal(of: .renameCustomList(space, to: "gone"))
        == "As “gone”, the smart list “Space” would contain itself.")
  }

  @Test func `a list with films of its own refuses a query, but not a blank one`() throws {
    let state = try start.after(.addMovieToCustomList(alien, list: space, on: someDay))
    #expect(
      state.refusal(of: .setCustomListQuery(space, to: "is:seen"))
        == "“Space” has films of its own, which a query would hide.")
    #expect(try state.after(.setCustomListQuery(space, to: " ")) == state)
  }

  @Test func `a smart list refuses a film`() throws {
    let state = try start.after(.setCustomListQuery(space, to: "is:seen"))
    #expect(
      state.refusal(of: .addMovieToCustomList(alien, list: space, on: someDay))
        == "“Space” is a smart list: its query decides what it holds.")
  }

  @Test func `a deleted list's films keep their records`() throws {
    let state = try start.after(.addMovieToCustomList(alien, list: space, on: someDay), .deleteCustomList(space))
    #expect(state.customLists.isEmpty)
    #expect(state.records[alien.id]?.film == alien)
  }

  @Test func `deleting a list that does not exist changes nothing`() throws {
    #expect(try start.after(.deleteCustomList(other)) == start)
  }

  @Test func `a film that is added again keeps the day it was first added`() throws {
    let state = try start.after(
      .addMovieToCustomList(alien, list: space, on: someDay),
      .addMovieToCustomList(alien, list: space, on: .dayAfterSomeDay))
    #expect(state.customLists[space]?.contents.entries.map(\.added) == [someDay])
  }

  @Test func `a film taken off one list stays on the others and keeps its record`() throws {
    let state = try start.after(
      .createCustomList(other, name: "Horror"), .addMovieToCustomList(alien, list: other, on: someDay),
      .addMovieToCustomList(alien, list: space, on: someDay), .addMovieToCustomList(aliens, list: space, on: someDay),
      .removeMovieFromCustomList(alien.id, list: space))
    #expect(state.customLists[space]?.contents.movies == [aliens.id])
    #expect(state.customLists[other]?.contents.movies == [alien.id])
    #expect(state.records[alien.id]?.film == alien)
  }

  @Test func `removing a film that is not on the list changes nothing`() throws {
    #expect(try start.after(.removeMovieFromCustomList(alien.id, list: space)) == start)
  }

  static let missing = UUID()
  static let actionsOnMissingList: [MoviesAction] = [
    .renameCustomList(missing, to: "Noir"),
    .describeCustomList(missing, as: "Dark"),
    .setCustomListQuery(missing, to: "is:seen"),
    .addMovieToCustomList(alien, list: missing, on: someDay),
    .removeMovieFromCustomList(alien.id, list: missing),
    .moveMovie(alien.id, list: .custom(missing), to: 1),
    .setCover(alien.id, list: .custom(missing)),
    .setListNote(alien.id, list: .custom(missing), to: "Dark"),
  ]

  @Test(arguments: actionsOnMissingList)
  func `a change to a list that does not exist is refused`(action: MoviesAction) {
    #expect(start.refusal(of: action) == "That list no longer exists.")
  }
}
