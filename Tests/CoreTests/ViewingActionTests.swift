import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

struct ViewingActionTests {
  let older = Viewing(id: 1, date: CalendarDate("2020-01-01"), rating: Rating(stars: 3))
  let newer = Viewing(id: 2, date: CalendarDate("2024-06-01"), rating: Rating(stars: 4))
  /// Alien has both viewings, and has since been given five stars.
  let start: MoviesState

  init() throws {
    start = try MoviesState().after(
      .logViewing(older, of: alien, on: someDay), .logViewing(newer, of: alien, on: someDay),
      .rate(alien, Rating(stars: 5), on: someDay))
  }

  func record(after action: MoviesAction) throws -> FilmRecord {
    try #require(try start.after(action).records[alien.id])
  }

  @Test func `a viewing is kept whole, and its film is seen from the day it was logged`() throws {
    let viewing = Viewing(id: 3, date: CalendarDate("1999"), isRewatch: true, note: "On tape", tags: ["home"])
    let state = try MoviesState().after(.logViewing(viewing, of: aliens, on: someDay))
    #expect(state.records[aliens.id]?.viewings == [viewing])
    #expect(state.seen.entries.map(\.added) == [someDay])
  }

  @Test func `a new viewing with no rating leaves the film's`() throws {
    #expect(try record(after: .logViewing(Viewing(id: 3, date: someDay), of: alien, on: someDay)).rating?.stars == 5)
  }

  @Test func `logging a viewing again replaces it`() throws {
    let again = Viewing(id: older.id, date: older.date, note: "Again")
    #expect(try record(after: .logViewing(again, of: alien, on: someDay)).viewings == [again, newer])
  }

  @Test func `viewings of one day stand in the order of their ids`() throws {
    let state = try start.after(
      .logViewing(Viewing(id: 9, date: someDay), of: alien, on: someDay),
      .logViewing(Viewing(id: 8, date: someDay), of: alien, on: someDay))
    #expect(state.records[alien.id]?.viewings.map(\.id) == [1, 2, 8, 9])
  }

  @Test func `editing the newest viewing's note leaves a rating given since`() throws {
    var edited = newer
    edited.note = "Better loud"
    let record = try record(after: .editViewing(edited, of: alien.id))
    #expect(record.viewings == [older, edited])
    #expect(record.rating?.stars == 5)
  }

  @Test func `editing the newest viewing's date leaves a rating given since`() throws {
    var edited = newer
    edited.date = someDay
    #expect(try record(after: .editViewing(edited, of: alien.id)).rating?.stars == 5)
  }

  @Test func `editing the newest viewing's rating changes the film's`() throws {
    var edited = newer
    edited.rating = Rating(stars: 2)
    #expect(try record(after: .editViewing(edited, of: alien.id)).rating?.stars == 2)
  }

  @Test func `editing an older viewing's rating leaves the film's`() throws {
    var edited = older
    edited.rating = Rating(stars: 2)
    #expect(try record(after: .editViewing(edited, of: alien.id)).rating?.stars == 5)
  }

  @Test func `a viewing that an edit makes the newest gives the film its rating`() throws {
    var edited = older
    edited.date = someDay
    let record = try record(after: .editViewing(edited, of: alien.id))
    #expect(record.viewings == [newer, edited])
    #expect(record.rating?.stars == 3)
  }

  @Test func `removing a viewing leaves the others`() throws {
    #expect(try record(after: .removeViewing(newer.id, of: alien.id)).viewings == [older])
  }

  @Test func `a film whose last viewing is removed stays seen and rated`() throws {
    let state = try start.after(.removeViewing(older.id, of: alien.id), .removeViewing(newer.id, of: alien.id))
    #expect(state.seen.movies == [alien.id])
    #expect(state.records[alien.id]?.rating?.stars == 5)
  }

  @Test func `a viewing that the film lacks can be neither edited nor removed`() throws {
    let ofAliens = Viewing(id: 7, date: someDay)
    let state = try start.after(.logViewing(ofAliens, of: aliens, on: someDay))
    #expect(state.refusal(of: .editViewing(ofAliens, of: alien.id)) == "Your diary has no entry 7.")
    #expect(state.refusal(of: .removeViewing(ofAliens.id, of: alien.id)) == "Your diary has no entry 7.")
  }

  @Test func `a film with no record has no viewing to edit or remove`() {
    #expect(start.refusal(of: .editViewing(older, of: aliens.id)) == "“tmdb:679” is not in your collection.")
    #expect(start.refusal(of: .removeViewing(older.id, of: aliens.id)) == "“tmdb:679” is not in your collection.")
  }
}
