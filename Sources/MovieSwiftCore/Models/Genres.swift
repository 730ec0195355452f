import Platform

/// A listing gives genres only by id. Films keep the English names, so queries work in any language setting.
package enum Genres {
  package static let names: [Int: String] = [
    12: "Adventure", 14: "Fantasy", 16: "Animation", 18: "Drama", 27: "Horror", 28: "Action", 35: "Comedy",
    36: "History", 37: "Western", 53: "Thriller", 80: "Crime", 99: "Documentary", 878: "Science Fiction",
    9648: "Mystery", 10402: "Music", 10749: "Romance", 10751: "Family", 10752: "War", 10770: "TV Movie",
  ]

  package static var all: [Named] { names.map(Named.init).sorted(on: \.name) }

  /// Finds a genre by its name or a common short form of it.
  package static func find(_ name: String, among genres: [Named] = all) -> Named? {
    let key = ["scifi": "sciencefiction", "sf": "sciencefiction"][Folding.key(name)] ?? Folding.key(name)
    return genres.first { Folding.key($0.name) == key }
  }

  /// Returns the genre that a name, or the start of one, stands for.
  package static func name(typed name: String) throws(Problem) -> String {
    let starting = all.filter { Folding.key($0.name).hasPrefix(Folding.key(name)) }
    if let genre = find(name) ?? (starting.count == 1 ? starting[0] : nil) { return genre.name }
    let names = all.map(\.name)
    throw Problem(
      .badInput, "“\(name)” is no genre.",
      Spelling.nearest(to: name, among: names).map { "Did you mean \($0)?" } ?? "The genres are \(names.listed()).")
  }
}
