import MovieSwiftCore
import MoviesCatalog
import MoviesImport
import MoviesReaders
import Platform

/// Adds and removes the sources that are followed. `SourceService+Syncing` reads them.
package struct SourceService: Sendable {
  let library: Library
  let store: LibraryStore
  let importing: ImportService
  let clock: WallClock
  /// This is nil if the network is not to be used.
  let network: SourceNetwork?
  private let file: ConfigFile

  package init(
    library: Library, store: LibraryStore, importing: ImportService, clock: WallClock, network: SourceNetwork?,
    file: ConfigFile
  ) {
    self.library = library
    self.store = store
    self.importing = importing
    self.clock = clock
    self.network = network
    self.file = file
  }

  package func book() throws -> SourceBook { try SourceBook(in: file) }

  /// Stores the source if it answers and takes the secret. Nothing of it enters the collection before the next sync.
  /// `askForSecret` is called only for a server, and only once all else is in order.
  package func add(_ given: FollowedSource, askForSecret: (_ name: String) throws -> String) async throws -> Change {
    var source = given
    try book().requireRoom(for: source)
    if source.kind == .file {
      _ = try reading(of: input(of: source), from: source)
    } else {
      guard let network else {
        throw Problem(.unavailable, "The source can't be checked, since --offline is set.", "Leave that flag out.")
      }
      let connection = SourceConnection(to: source, over: network)
      if let server = source.kind.server {
        source.access = try await server.logIn(with: askForSecret(server.secretName), over: connection)
      } else {
        _ = try await connection.feed()
      }
    }
    var book = try book()
    let wasThere = try book.put(source)
    try await forgetStatus(of: source)
    let verb = wasThere ? "Changed" : "Added"
    return Change(isChanged: true, summary: "\(verb) the source \(source.label). `movies sync` reads it")
  }

  /// What the library remembers of the source stays, so that adding it again doubles nothing and brings nothing back.
  package func remove(named name: String) async throws -> Change {
    var book = try book()
    let source = try book.remove(named: name)
    try await forgetStatus(of: source)
    return Change(isChanged: true, summary: "Removed the source “\(source.name)”. What it brought stays")
  }

  func input(of source: FollowedSource) throws -> ImportInput {
    guard let before = Files.status(of: source.address), before.isRegular else {
      throw Problem(
        .notFound, "There is no file at \(source.address).", "Check the path, or wait until the file is back.")
    }
    let input = try ImportInput(path: source.address)
    let after = Files.status(of: source.address)
    guard after?.size == before.size, after?.nanoseconds == before.nanoseconds else {
      throw Problem(.unavailable, "\(source.address) was being written as it was read.", "Try again.")
    }
    return input
  }

  func reading(of input: ImportInput, from source: FollowedSource) throws -> Reading {
    let options = try (source.fileFlags ?? FollowedSource.FileFlags()).options(on: clock.today)
    do {
      return try Reading(following: input, account: source.account, options: options)
    } catch let problem as Problem where problem.kind == .badInput {
      throw Problem(problem.kind, problem.cause, problem.nextStep + " (Flags go after `movies source add file PATH`.)")
    }
  }

  private func forgetStatus(of source: FollowedSource) async throws {
    try await store.transaction(durable: false) { library, _ in
      try library.machineValues.set(SourceStatus?.none, named: source.statusName)
    }
  }
}

extension SourceConnection {
  func feed() async throws -> Reading {
    let bytes = try body(of: await response(to: SourceRequest(path: "")))
    guard let reading = try? Reading(feed: bytes, named: source.name) else { throw unreadable(bytes) }
    return reading
  }
}
