@testable import MovieSwiftCore
@testable import MoviesReaders

extension Reading {
  /// Reads one file that was given alone.
  init(text: String, named name: String, list: String? = nil) throws {
    var options = ImportOptions()
    options.list = list
    try self.init(files: [InputFile(name: name, bytes: Array(text.utf8))], isSet: false, named: name, options: options)
  }

  /// Each row in a few words, as in "Heat 1995: viewing 2020-01-02 4; seen".
  var summaries: [String] { rows.map(ReaderTests.words) }

  /// The cause for which a file is refused, or nil if it is read.
  static func refusal(of text: String, named name: String) -> String? {
    do {
      _ = try Reading(text: text, named: name, list: "seen")
      return nil
    } catch {
      return (error as? Problem)?.cause
    }
  }
}
