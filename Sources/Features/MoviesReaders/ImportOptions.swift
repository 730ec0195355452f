import MovieSwiftCore
import Platform

/// What the user said of an import.
package struct ImportOptions: Sendable {
  /// A flag that only some files have a use for.
  package enum Flag: String {
    case list, encoding, profile, owned
    case dateOrder = "date-order"
    case ratingScale = "rating-scale"
    case timeZone = "timezone"
  }

  package var list: String?
  package var dateOrder: DateOrder?
  package var ratingScale: Double?
  package var hasTimeZone: Bool = false
  package var encoding: String?
  package var profile: String?
  /// Whether each row is a copy.
  package var areOwned: Bool = false
  package var columns: [ColumnFlag] = []
  /// Whether the export's value wins a conflict.
  package var prefersTheirs: Bool = false

  /// By a table's signature: what was answered in earlier imports, and what was just corrected on a terminal.
  package var remembered: [String: TableAnswers] = [:]
  package var corrections: [String: TableAnswers] = [:]
  /// Whether the user will see each reading before it is acted on. If not, a doubt stops the import.
  package var isAttended: Bool = false
  /// No viewing can be later than the day after.
  package var today: CalendarDate?

  package init() {}

  var givenFlags: [Flag] {
    let flags: KeyValuePairs<Flag, Bool> = [
      .list: list != nil, .dateOrder: dateOrder != nil, .ratingScale: ratingScale != nil, .timeZone: hasTimeZone,
      .encoding: encoding != nil, .profile: profile != nil, .owned: areOwned,
    ]
    return flags.filter(\.value).map(\.key)
  }

  /// Whether the same files may now give other claims.
  package var changesReading: Bool {
    dateOrder != nil || ratingScale != nil || hasTimeZone || encoding != nil || !columns.isEmpty || !corrections.isEmpty
      || areOwned
  }
}
