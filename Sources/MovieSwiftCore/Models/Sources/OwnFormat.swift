import Platform

/// The names by which this program knows its own files.
package enum OwnFormat {
  package static let export: String = "movies-export"
  package static let exportVersion: Int = 1
  package static let backup: String = "movies-backup"
  /// The columns with which each of its tables starts. They are those of Letterboxd's importer.
  package static let filmColumns: [String] = ["tmdbID", "imdbID", "Title", "Year", "Directors"]
  /// The file of a list in an export for Letterboxd has this before its `slug`.
  package static let listFilePrefix: String = "list-"

  /// Returns a list's name as it appears in a file's name.
  package static func slug(ofList name: String) -> String {
    String(Folding.words(name).joined(separator: "-").unicodeScalars.prefix(50)).nonEmpty ?? "unnamed"
  }

  /// Returns the slugs of lists that are exported together, in order. Underscores tell equal slugs apart.
  package static func slugs(ofLists names: [String]) -> [String] {
    // A list called "Liked!" must not take the file of a built-in list.
    var uses = Dictionary(uniqueKeysWithValues: (BuiltInList.allCases.map(\.rawValue) + ["watchlist"]).map { ($0, 1) })
    return names.map(slug).map { slug in
      defer { uses[slug, default: 0] += 1 }
      let earlier = uses[slug, default: 0]
      return slug + (earlier > 3 ? "_\(earlier)" : String(repeating: "_", count: earlier))
    }
  }
}
