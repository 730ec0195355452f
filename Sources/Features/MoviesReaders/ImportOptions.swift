import MovieSwiftCore
import Platform

/// The flags and answers that the user gave for an import.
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
  /// Whether each row is a copy that the user owns.
  package var areOwned: Bool = false
  package var columns: [ColumnFlag] = []
  /// Whether the export's value wins a conflict.
  package var prefersTheirs: Bool = false

  /// The answers from earlier imports, and the corrections just made on a terminal, keyed by a table's signature.
  package var remembered: [String: TableAnswers] = [:]
  package var corrections: [String: TableAnswers] = [:]
  /// Whether the user will see each reading before it is acted on. If not, a doubt stops the import.
  package var isAttended: Bool = false
  /// Whether every sync reads the file. A line that can't be read is then held back, and stops no other.
  package var isFollowed: Bool = false
  /// Today's date. A viewing that is dated later than tomorrow loses its date.
  package var today: CalendarDate?

  package init() {}

  var givenFlags: [Flag] {
    let flags: KeyValuePairs<Flag, Bool> = [
      .list: list != nil, .dateOrder: dateOrder != nil, .ratingScale: ratingScale != nil, .timeZone: hasTimeZone,
      .encoding: encoding != nil, .profile: profile != nil, .owned: areOwned,
    ]
    return flags.filter(\.value).map(\.key)
  }

  /// Whether these options may make the same files give other claims than they did before.
  package var changesReading: Bool {
    dateOrder != nil || ratingScale != nil || hasTimeZone || encoding != nil || !columns.isEmpty || !corrections.isEmpty
      || areOwned
  }
}
