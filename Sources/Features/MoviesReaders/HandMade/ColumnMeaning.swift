import MovieSwiftCore
import Platform

/// What the user can say that a column is.
package enum ColumnMeaning: String, CaseIterable, Codable, Sendable {
  case title
  case originalTitle = "original-title"
  case year, director, tmdb, imdb, rating, date, seen, liked, rewatch, note, tags
  case format, edition, place, barcode
  case ignore

  var column: Column? {
    switch self {
    case .title: .title
    case .originalTitle: .originalTitle
    case .year: .year
    case .director: .directors
    case .tmdb: .tmdbID
    case .imdb: .imdbID
    case .rating: .rating
    case .date: .watched
    case .seen: .isSeen
    case .liked: .isLiked
    case .rewatch: .rewatch
    case .note: .review
    case .tags: .tags
    case .format: .format
    case .edition: .edition
    case .place: .place
    case .barcode: .barcode
    case .ignore: nil
    }
  }

  /// Fails for a kind of column that the user can't choose, and that is only recognized by its header.
  init?(_ column: Column?) {
    guard let meaning = Self.allCases.first(where: { $0.column == column }) else { return nil }
    self = meaning
  }
}

extension Column {
  /// The name under which the column's meaning is shown to the user.
  var meaningName: String {
    switch self {
    case .releaseDate: "release-date"
    case .address: "address"
    case .kind: "type"
    case .date, .added: "added"
    case .ratingTop: "rating-scale"
    case .isWished: "wishlist"
    case .isViewing: "viewing"
    case .filmRating: "film-rating"
    case .filmNote: "film-note"
    case .localID: "local-id"
    case .otherBarcode: "barcode"
    case .copyNote: "copy-note"
    default: ColumnMeaning(self)?.rawValue ?? String(describing: self)
    }
  }
}

/// One `--column HEADER=MEANING`.
package struct ColumnFlag: Equatable, Sendable {
  /// The column's header, or its number.
  let name: String
  package let meaning: ColumnMeaning

  package init(_ typed: String) throws(Problem) {
    let words = typed.split(separator: "=", omittingEmptySubsequences: false)
    name = words.dropLast().joined(separator: "=").trimmed
    guard !name.isEmpty, let meaning = words.last.flatMap({ ColumnMeaning(rawValue: $0.trimmed.lowercased()) }) else {
      throw Problem(
        .badInput, "“\(typed)” does not say what a column is.",
        "Write HEADER=MEANING, with one of \(ColumnMeaning.allCases.map(\.rawValue).listed(with: "or")).")
    }
    self.meaning = meaning
  }

  /// Finds the column that the flag names. A header wins over a number, and an exact spelling over a near one.
  package func index(among titles: [String]) -> Int? {
    let key = Folding.key(name).nonEmpty
    return titles.firstIndex { $0.trimmed == name } ?? titles.firstIndex { Folding.key($0) == key }
      ?? name.digits.flatMap { number in (1...max(1, titles.count)).contains(number) ? number - 1 : nil }
  }
}

/// What the user has answered about the tables that share one header.
package struct TableAnswers: Codable, Equatable, Sendable {
  /// The meanings, keyed by the column's index.
  package var columns: [Int: ColumnMeaning] = [:]
  package var scale: Double?
  package var dateOrder: DateOrder?
  /// The file that `scale` and `dateOrder` hold for. Another file may have the same header and another scale.
  package var fileName: String?

  package init() {}

  /// Gives a column a meaning, and takes that meaning from any other column.
  package mutating func set(_ meaning: ColumnMeaning, forColumn index: Int) {
    if meaning != .ignore { columns = columns.filter { $0.value != meaning } }
    columns[index] = meaning
  }

  mutating func overlay(with other: TableAnswers) {
    for (index, meaning) in other.columns.sorted(on: \.key) { set(meaning, forColumn: index) }
    scale = other.scale ?? scale
    dateOrder = other.dateOrder ?? dateOrder
  }
}
