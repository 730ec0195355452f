import MovieSwiftCore
import Platform

/// Turns one file into rows. All that is peculiar to a service or to a kind of file stays in its reader.
protocol Reader {
  /// Fails if the reader does not recognize the input.
  init?(_ input: Input) throws

  /// Adds each of the input's rows to the reading, as a row or as skipped.
  func read(into reading: inout Reading) throws

  /// Whether the file has films. One that only describes the export that it is in does not.
  var holdsFilms: Bool { get }

  /// The names of the set's other files that were read with this one. They are offered to no reader again.
  var otherFiles: [String] { get }

  /// The endings of the names of the files that are loaded for this reader from a folder or a zip.
  static var fileEndings: [String] { get }
}

extension Reader {
  var holdsFilms: Bool { true }
  var otherFiles: [String] { [] }
  static var fileEndings: [String] { [".csv", ".tsv", ".json", ".txt", "tellico.xml"] }
}

enum Readers {
  /// The first reader that recognizes an input reads it, so the particular ones come before the general ones.
  static var all: [any Reader.Type] {
    [
      CatalogueReader.self, LetterboxdFeed.self, LetterboxdProfile.self, OwnJSONReader.self, TraktReader.self,
      FlatJSONReader.self, NotesReader.self, YAMLReader.self, OrgReader.self, MarkdownReader.self, NetflixReader.self,
      TableReader.self, TitleLinesReader.self,
    ]
  }

  static let fileEndings: [String] = all.flatMap { $0.fileEndings }.uniqued()

  static func reader(for input: Input) throws -> (any Reader)? {
    for kind in all {
      if let reader = try kind.init(input) { return reader }
    }
    return nil
  }
}
