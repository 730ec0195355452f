import MovieSwiftCore
import Platform

/// Turns one file into rows. All that is peculiar to a service or to a kind of file stays in its reader.
protocol Reader {
  /// It is nil where the reader does not know the input.
  init?(_ input: Input) throws

  /// Adds each of the input's rows to the reading, as a row or as skipped.
  func read(into reading: inout Reading) throws

  /// It is false for a file that only tells of the export that it is in.
  var holdsFilms: Bool { get }
}

extension Reader {
  var holdsFilms: Bool { true }
}

enum Readers {
  /// The first that knows an input reads it, so the particular ones come before the general ones.
  static var all: [any Reader.Type] {
    [
      CatalogueReader.self, LetterboxdFeed.self, LetterboxdProfile.self, OwnJSONReader.self, TraktReader.self,
      FlatJSONReader.self, MarkdownReader.self, NetflixReader.self, TableReader.self, TitleLinesReader.self,
    ]
  }

  static func reader(for input: Input) throws -> (any Reader)? {
    for kind in all {
      if let reader = try kind.init(input) { return reader }
    }
    return nil
  }
}
