import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

struct BuiltInListActionTests {
  @Test(arguments: BuiltInList.allCases)
  func `a film goes on the list named and no other, and gets a record`(list: BuiltInList) throws {
    let state = try MoviesState().after(.addMovieToBuiltInList(alien, list: list, on: someDay))
    #expect(state.lists(holding: alien) == [list])
    #expect(state.records[alien.id] == FilmRecord(alien))
  }

  @Test(arguments: BuiltInList.allCases)
  func `adding a film again changes neither its entry nor its record`(list: BuiltInList) throws {
    let state = try MoviesState().after(.addMovieToBuiltInList(alien, list: list, on: someDay))
    let retitled = Film(id: alien.id, title: "Star Beast")
    #expect(try state.after(.addMovieToBuiltInList(retitled, list: list, on: .dayAfterSomeDay)) == state)
  }

  @Test(arguments: BuiltInList.allCases)
  func `a film leaves the list named and no other`(list: BuiltInList) throws {
    let state = try MoviesState().after(
      .addMovieToBuiltInList(alien, list: .wishlist, on: someDay),
      .addMovieToBuiltInList(alien, list: .seen, on: someDay),
      .addMovieToBuiltInList(alien, list: .liked, on: someDay),
      .removeMovieFromBuiltInList(alien.id, list: list))
    #expect(state.lists(holding: alien) == BuiltInList.allCases.filter { $0 != list })
  }

  @Test(arguments: BuiltInList.allCases)
  func `removing a film that is not on the list changes nothing`(list: BuiltInList) throws {
    #expect(try MoviesState().after(.removeMovieFromBuiltInList(alien.id, list: list)) == MoviesState())
  }

  @Test func `a film with a viewing stays seen, but may leave the other lists`() throws {
    let state = try MoviesState().after(
      .logViewing(Viewing(id: 1, date: someDay), of: alien, on: someDay),
      .addMovieToBuiltInList(alien, list: .liked, on: someDay))
    #expect(
      state.refusal(of: .removeMovieFromBuiltInList(alien.id, list: .seen))
        == "Alien (1979) has 1 viewing in your diary, so it stays seen.")
    #expect(try state.after(.removeMovieFromBuiltInList(alien.id, list: .liked)).liked.entries.isEmpty)
  }

  @Test func `a rated film may leave the seen list, and keeps its rating`() throws {
    let state = try MoviesState().after(
      .rate(alien, Rating(stars: 4), on: someDay), .removeMovieFromBuiltInList(alien.id, list: .seen))
    #expect(state.seen.entries.isEmpty)
    #expect(state.records[alien.id]?.rating?.stars == 4)
  }
}

extension MoviesState {
  fileprivate func lists(holding film: Film) -> [BuiltInList] {
    BuiltInList.allCases.filter { list in self[.builtIn(list)]?.contains(film.id) == true }
  }
}
