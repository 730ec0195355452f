import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

struct CuratingActionTests {
  @Test(arguments: [
    ([4], 1, [4, 1, 2, 3]), ([1, 4], 2, [2, 1, 4, 3]), ([2, 1], Int.max, [3, 4, 2, 1]), ([9, 3, 3], 0, [3, 1, 2, 4]),
  ])
  func `films are placed together, and the others keep their order`(films: [Int], position: Int, order: [Int]) throws {
    let custom = UUID()
    for list in [ListID.custom(custom), .builtIn(.wishlist)] {
      var state = try MoviesState().after(.createCustomList(custom, name: "Top"))
      for id in 1...4 { state = try state.after(.add(Film(id: .tmdb(id), title: "Film"), to: list, on: someDay)) }
      state = try state.after(.placeMovies(films.map(MovieID.tmdb), list: list, at: position))
      #expect(state[list]?.movies == order.map(MovieID.tmdb))
    }
  }

  @Test(arguments: [("Home", ["Home", "imax"]), ("IMAX", ["IMAX"]), (nil, ["imax"])] as [(String?, [String])])
  func `a tag is replaced where it stands, and never doubled`(new: String?, tags: [String]) throws {
    let state = try MoviesState().after(
      .logViewing(Viewing(id: 1, date: nil, tags: ["Cinema", "imax"]), of: alien, on: someDay),
      .replaceTag("cinema", with: new, of: [alien.id, aliens.id]))
    #expect(state.records[alien.id]?.viewings.map(\.tags) == [tags])
  }
}
