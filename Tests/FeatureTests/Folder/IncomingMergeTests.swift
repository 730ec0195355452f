import Foundation
import Testing

@testable import FolderSync
@testable import MovieSwiftCore
@testable import TestSupport

struct IncomingMergeTests {
  let folder = TemporaryFolder()
  let library: Library
  /// Another machine has rated Alien.
  let batch = BatchTests.batch([
    FieldChange(item: .film(.tmdb(348)), set: [.exists: Field.yes, .title: "Alien", .year: "1979", .rating: "4"])
  ])

  init() throws { library = try Library(path: folder.path + "/library.sqlite") }

  func plan(in library: Library) throws -> IncomingMerge {
    try IncomingMerge(PendingBatches([batch], known: []), into: library, with: FolderService.Consent(), at: Date())
  }

  func takeIn() async throws {
    try await LibraryStore(library: library).transaction { library, dispatch in
      try plan(in: library).save(in: library, dispatch: dispatch)
    }
  }

  @Test func `making the plan writes nothing`() throws {
    try library.makeStore().dispatch(.setNote(aliens, to: "Mine"))
    let observer = try Library(path: library.path)
    let version = try observer.dataVersion()
    #expect(try plan(in: library).change.patch.films == [alien.id])
    #expect(try observer.dataVersion() == version)
  }

  @Test func `saving the plan brings the other machine's rating`() async throws {
    try await takeIn()
    #expect(try library.record(alien.id)?.rating == Rating(stars: 4))
    #expect(try library.folderTables.standings()[batch.name] == .current)
  }

  @Test func `a file that was taken in since it was found is not taken in again`() async throws {
    try await takeIn()
    let again = try plan(in: library)
    #expect(again.fileCount == 0)
    #expect(again.change.patch.isEmpty)
  }
}
