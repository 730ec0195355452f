import MovieSwiftCore
import MoviesCollection
import MoviesSite
import Platform

/// What the form for a viewing holds, as the texts of its controls. It is pure.
struct ViewingForm: Equatable, Sendable {
  /// The raw values name the controls.
  enum Field: String, CaseIterable, Sendable {
    case date, rating, like, note, tags, with, rewatch, spoiler
    case isPrivate = "private"
  }

  private static let yes: String = "yes"
  private static let no: String = "no"

  /// Every page has this form, hidden, so that the script can offer it when the server is out of reach.
  static let offline: HTML = templates["offline-form"](["controls": ViewingForm(posted: [:]).controls()])

  private var values: [Field: String] = [:]

  subscript(field: Field) -> String { values[field] ?? "" }

  /// Each text is kept as a browser hands it back, so that one which nobody touched counts as unchanged.
  init(posted fields: [String: String]) {
    for field in Field.allCases {
      let text = PlainText.withUnixLines(fields[field.rawValue] ?? "").unicodeScalars.filter {
        !$0.isInstruction || $0 == "\n" || $0 == "\t"
      }
      values[field] = String(text).trimmed.nonEmpty
    }
  }

  init(_ viewing: Viewing, isLiked: Bool) {
    let mark = { (isSet: Bool) in isSet ? Self.yes : "" }
    let values: [Field: String] = [
      .date: viewing.date?.description ?? "", .rating: viewing.rating?.description ?? "", .like: mark(isLiked),
      .note: viewing.note?.replacing("\t", with: " ") ?? "", .tags: viewing.tags.joined(separator: ", "),
      .with: viewing.company.joined(separator: ", "), .rewatch: viewing.isRewatch ? Self.yes : Self.no,
      .spoiler: mark(viewing.isSpoiler), .isPrivate: mark(viewing.isPrivate),
    ]
    self.init(posted: Dictionary(uniqueKeysWithValues: values.map { ($0.key.rawValue, $0.value) }))
  }

  /// A form for a new viewing. Unless it is known to be a rewatch, that is left to the diary.
  init(newOn day: CalendarDate, isLiked: Bool, isRewatch: Bool) {
    values = [.date: day.description]
    if isLiked { values[.like] = Self.yes }
    if isRewatch { values[.rewatch] = Self.yes }
  }

  /// A digest of each field. A form carries the one that it was made with, which shows what its user changed.
  var fingerprint: String { Field.allCases.map(digest).joined(separator: ".") }

  func fields(changedSince fingerprint: String) -> [Field] {
    let digests = fingerprint.split(separator: ".")
    return Field.allCases.enumerated().filter { index, field in
      digests[safe: index].map(String.init) != digest(of: field)
    }.map(\.element)
  }

  func taking(_ fields: [Field], from other: ViewingForm) -> ViewingForm {
    var form = self
    for field in fields { form.values[field] = other.values[field] }
    return form
  }

  /// Reads these fields, and leaves the others unsaid. `latestDay` is the last that a viewing can be on.
  func draft(of fields: [Field], latestDay: CalendarDate) throws(Problem) -> ViewingDraft {
    var draft = ViewingDraft()
    for field in fields {
      let text = self[field]
      let names = text.split(separator: ",").map(String.init)
      switch field {
      case .date: draft.date = .some(text.isEmpty ? nil : try Self.date(text, latestDay: latestDay))
      case .rating: draft.rating = .some(text.isEmpty ? nil : try Rating.typed(text))
      case .like: draft.isLiked = text == Self.yes
      case .note: draft.note = text
      case .tags: draft.tags = names
      case .with: draft.company = names
      case .rewatch: draft.isRewatch = text.isEmpty ? nil : text == Self.yes
      case .spoiler: draft.isSpoiler = text == Self.yes
      case .isPrivate: draft.isPrivate = text == Self.yes
      }
    }
    return draft
  }

  /// `tags` and `company` are offered as the user types.
  func controls(tags: [String] = [], company: [String] = []) -> HTML {
    let checked = { (field: Field) in self[field] == Self.yes ? "checked" : "" }
    let stars = (1...10).compactMap(Rating.init(halves:)).map { rating in
      templates["star"]([
        "value": rating.description, "words": rating.words,
        "checked": self[.rating] == rating.description ? "checked" : "",
      ])
    }
    let suggestions = { (id: String, names: [String]) in
      names.nonEmpty.map { templates["suggestions"](["id": id, "options": options($0.map { ($0, $0) }, chosen: nil)]) }
    }
    let rewatch = [("", "As my diary says"), (Self.no, "A first watch"), (Self.yes, "A rewatch")]
    return templates["viewing-controls"]([
      "stars": stars, "unrated": self[.rating].isEmpty ? "checked" : "", "like": checked(.like), "date": self[.date],
      // A calendar control can't hold a year or a month alone.
      "dateType": self[.date].isEmpty || CalendarDate(self[.date])?.day != nil ? "date" : "text",
      "note": self[.note], "tags": self[.tags], "with": self[.with],
      "rewatch": options(rewatch, chosen: self[.rewatch]),
      "spoiler": checked(.spoiler), "private": checked(.isPrivate),
      "suggestions": [suggestions("tags", tags), suggestions("company", company)],
    ])
  }

  /// Words such as "yesterday" are not read, since a queued form would give them another day's meaning.
  static func date(_ text: String, latestDay: CalendarDate) throws(Problem) -> CalendarDate? {
    guard CalendarDate(text) != nil else {
      throw Problem(
        .badInput, "“\(text)” is no date.", "Give one as in 2024-03-01, 2019-05 or 2019, or leave it empty.")
    }
    return try CalendarDate.typed(text, today: latestDay)
  }

  private func digest(of field: Field) -> String { String(self[field].utf8.stableHash, radix: 36) }
}
