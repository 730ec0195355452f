import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

struct RecordActionTests {
  let homeMovie = Film(id: .local(1), title: "Our Weding", year: 2001)

  @Test func `rating a film marks it seen that day, and leaves it on the wishlist`() throws {
    let state = try MoviesState().after(
      .addMovieToBuiltInList(alien, list: .wishlist, on: someDay),
      .rate(alien, Rating(stars: 4.5), on: .dayAfterSomeDay))
    #expect(state.records[alien.id]?.rating?.stars == 4.5)
    #expect(state.seen.entries.map(\.added) == [.dayAfterSomeDay])
    #expect(state.wishlist.movies == [alien.id])
  }

  @Test func `a second rating replaces the first`() throws {
    let state = try MoviesState().after(
      .rate(alien, Rating(stars: 4), on: someDay), .rate(alien, Rating(stars: 2), on: someDay))
    #expect(state.records[alien.id]?.rating?.stars == 2)
  }

  @Test func `a film whose rating is removed stays seen`() throws {
    let state = try MoviesState().after(.rate(alien, Rating(stars: 4), on: someDay), .rate(alien, nil, on: someDay))
    #expect(state.records[alien.id] == FilmRecord(alien))
    #expect(state.seen.movies == [alien.id])
  }

  @Test func `removing the rating of a film with no record changes nothing`() throws {
    #expect(try MoviesState().after(.rate(alien, nil, on: someDay)) == MoviesState())
  }

  @Test func `a note starts a record, and does not mark the film seen`() throws {
    let state = try MoviesState().after(.setNote(alien, to: "Ask Sam"))
    #expect(state.records[alien.id]?.note == "Ask Sam")
    #expect(state.seen.entries.isEmpty)
  }

  @Test(arguments: [nil, " \n"] as [String?])
  func `a blank note removes the note, and starts no record`(blank: String?) throws {
    let state = try MoviesState().after(
      .setNote(alien, to: "Ask Sam"), .setNote(alien, to: blank), .setNote(aliens, to: blank))
    #expect(state.records == [alien.id: FilmRecord(alien)])
  }

  @Test func `a corrected local film keeps its rating`() throws {
    let corrected = Film(id: homeMovie.id, title: "Our Wedding", year: 2002, imdbID: "tt0000001")
    let state = try MoviesState().after(.rate(homeMovie, Rating(stars: 5), on: someDay), .editLocalFilm(corrected))
    #expect(state.records[homeMovie.id]?.film == corrected)
    #expect(state.records[homeMovie.id]?.rating?.stars == 5)
  }

  @Test(arguments: [
    (Film(id: .local(2), title: "Holiday"), "“local:2” is not in your collection."),
    (Film(id: alien.id, title: "Star Beast"), "Alien (1979) takes its details from TMDB."),
    (Film(id: .local(1), title: " "), "A film needs a title."),
  ])
  func `an edit is refused for an unknown film, one of TMDB's, or a blank title`(edit: Film, cause: String) throws {
    let state = try MoviesState().after(.setNote(homeMovie, to: "Long"), .setNote(alien, to: "Tense"))
    #expect(state.refusal(of: .editLocalFilm(edit)) == cause)
  }

  @Test func `forgetting a film leaves no trace of it, and the rest as it was`() throws {
    let space = UUID()
    let before = try MoviesState().after(
      .createCustomList(space, name: "Space"), .addMovieToCustomList(aliens, list: space, on: someDay),
      .rate(aliens, Rating(stars: 4), on: someDay))
    let collected = try before.after(
      .logViewing(Viewing(id: 1, date: someDay, rating: Rating(stars: 5)), of: alien, on: someDay),
      .addMovieToBuiltInList(alien, list: .wishlist, on: someDay),
      .addMovieToBuiltInList(alien, list: .liked, on: someDay),
      .addMovieToCustomList(alien, list: space, on: someDay), .setCover(alien.id, list: .custom(space)))
    #expect(try collected.after(.forget(alien.id)) == before)
  }

  @Test func `forgetting a film that is only cached changes nothing`() throws {
    let state = try MoviesState().after(.setMovies([Movie(alien)]))
    #expect(try state.after(.forget(alien.id)) == state)
  }
}
