import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct StreamingQueryTests {
  @Test(arguments: [
    ("amazon", "HBO Max Amazon Channel", false), ("amazon", "HBO Max  Amazon Channel", false),
    ("hbo", "HBO Max Amazon Channel", true), ("HBO Max Amazon Channel", "HBO Max Amazon Channel", true),
    ("amazon channel", "Starz Amazon Channel", true), ("amazon", "Amazon Prime Video with Ads", true),
    ("apple tv", "Paramount Plus Apple TV Channel ", false), ("apple tv", "Apple TV Plus Amazon Channel", true),
    ("roku", "Starz Roku Premium Channel", false), ("roku", "The Roku Channel", true),
    ("u-next", "HBO Max on U-Next", false), ("u-next", "U-NEXT", true), ("channel", "Criterion Channel", true),
  ])
  func `a service that is resold is not the reseller's own`(typed: String, service: String, fits: Bool) async throws {
    let box = Sandbox(token: nil)
    var movie = Movie(alien)
    movie.details = MovieDetails()
    movie.details?.streaming = ["US": ["MUBI", service, "Netflix"]]
    let store = try Library(path: box.libraryPath).makeStore()
    try store.dispatch(.addMovieToBuiltInList(alien, list: .wishlist, on: someDay))
    try store.dispatch(.setMovies([movie]))
    await box.ok("config", "region", "US")
    #expect(await box.ok("find", "on:\(typed)").titles == (fits ? ["Alien"] : []))
    #expect(Folding.isService(typed, service) == fits)
  }
}
