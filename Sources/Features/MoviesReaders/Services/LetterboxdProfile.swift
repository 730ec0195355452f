import MovieSwiftCore
import Platform

/// Reads the two files of a Letterboxd export that hold no films. The profile tells one account from another.
struct LetterboxdProfile: Reader {
  private let file: InputFile

  var holdsFilms: Bool { false }

  init?(_ input: Input) {
    guard input.isInSet, input.form == .text, ["profile", "comments"].contains(input.file.stem) else { return nil }
    file = input.file
  }

  /// The account is known by the day that it was made. Unlike the user's name, that never changes.
  func read(into reading: inout Reading) {
    var reader = CSVReader(file.bytes, separator: UInt8(ascii: ","))
    guard file.stem == "profile", let rows = try? reader.records(upTo: 2), rows.count == 2,
      rows[0].fields.first == "Date Joined", let day = rows[1].fields.first.flatMap({ CalendarDate($0) })
    else { return }
    reading[source: Header.Dialect.letterboxd.rawValue].account = day.description
  }
}
