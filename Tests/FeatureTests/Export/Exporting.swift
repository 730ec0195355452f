@testable import MovieSwiftCore
@testable import MoviesExport
@testable import TestSupport

extension TemporaryFolder {
  func library(named name: String = "library", after actions: [MoviesAction]) throws -> Library {
    let library = try Library(path: "\(path)/\(name).sqlite")
    let store = try library.makeStore()
    for action in actions { try store.dispatch(action) }
    return library
  }

  func collection(after actions: [MoviesAction]) throws -> ExportedCollection {
    let library = try library(after: actions)
    let finder = Finder(library: library, settings: Settings()) { films, _ in films }
    return try ExportedCollection(of: library, finder: finder, scope: ExportScope())
  }
}
