import MovieSwiftCore
import Platform

/// A viewing as a line of standard input names it: by one of `diary`'s own lines, or by its id alone.
struct DiaryLine: Equatable {
  let id: Viewing.ID
  /// Nil where the line is only an id.
  let film: MovieID?

  /// Other listings also start with a film and have a number in the fifth column, so all else must fit too.
  init?(_ line: String) {
    if let id = line.trimmed.digits {
      (self.id, film) = (id, nil)
      return
    }
    let fields = line.split(separator: "\t", omittingEmptySubsequences: false).map(String.init)
    guard fields.count >= 5, let film = MovieID(fields[0]), fields[3].isEmpty || CalendarDate(fields[3]) != nil,
      let id = fields[4].digits
    else { return nil }
    (self.id, self.film) = (id, film)
  }
}
