import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct ViewingIDTests {
  static func log(_ id: Int, of film: Film) -> MoviesAction {
    .logViewing(Viewing(id: id, date: someDay), of: film, on: someDay)
  }

  @Test(arguments: [
    log(1, of: aliens), log(0, of: aliens), log(.max, of: alien), log(2, of: Film(id: .tmdb(-1), title: "Odd")),
    .group([log(2, of: alien), log(2, of: aliens)], summary: "Two"),
  ])
  func `an id that would make the library invalid is refused, by the reducer and by the store`(action: MoviesAction)
    async throws
  {
    let folder = TemporaryFolder()
    let library = try Library(path: folder.path + "/library.sqlite")
    let unaware = try library.makeStore()
    try await LibraryStore(library: library).dispatch(Self.log(1, of: alien))
    let state = try library.loadState()
    #expect(throws: Problem.self) { try moviesStateReducer(state: state, action: action) }
    #expect(throws: Problem.self) { try unaware.dispatch(action) }
    #expect(try library.loadState() == state)
  }
}
