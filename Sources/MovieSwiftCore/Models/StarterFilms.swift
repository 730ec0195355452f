import Platform

/// Well-known films built into the program, so that a first run does its job with no token and no network.
package enum StarterFilms {
  private static let entries: [(movie: Movie, folded: String)] = table.utf8.split(separator: 0x0a).compactMap { line in
    let fields = line.split(separator: UInt8(ascii: "|")).map { String(decoding: $0, as: UTF8.self) }
    guard fields.count == 4, let id = Int(fields[0]) else { return nil }
    var movie = Movie(Film(id: .tmdb(id), title: fields[1], year: Int(fields[2])))
    movie.directors = fields[3].utf8.split(separator: UInt8(ascii: ",")).map {
      String(decoding: $0, as: UTF8.self).trimmed
    }
    return (movie, Folding.spaced(movie.title))
  }

  package static var all: [Movie] { entries.map(\.movie) }

  private static let byID: [MovieID: Movie] = all.keyed(by: \.id)

  static func movie(_ id: MovieID) -> Movie? { byID[id] }

  private static let byKey: [String: [Movie]] = Dictionary(grouping: all) { Folding.key($0.title) }

  static func movies(keyed key: String) -> [Movie] { byKey[key] ?? [] }

  /// Finds films as the search index would: each folded term must start a word of the title.
  static func movies(startingAs terms: [String], orKeyed key: String) -> [Movie] {
    entries.filter { _, folded in
      folded.utf8.lazy.filter { $0 != 0x20 }.elementsEqual(key.utf8)
        || !terms.isEmpty && terms.allSatisfy { strstr(" " + folded, " " + $0) != nil }
    }.map(\.movie)
  }
}
