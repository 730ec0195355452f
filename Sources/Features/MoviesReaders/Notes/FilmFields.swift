import MovieSwiftCore
import Platform

/// What an entry of a YAML file or the front matter of a note says of one film. People name the same field in many
/// ways, even within one folder, so each known name is brought to one slot.
struct FilmFields {
  /// The raw value is the header that the slot has in a table.
  enum Slot: String, CaseIterable {
    case title = "Title"
    case originalTitle = "Original title"
    case year = "Year"
    case released = "Release date"
    case director = "Director"
    case imdbID = "IMDb ID"
    case tmdbID = "TMDB ID"
    case address = "URL"
    case ownRating = "My rating"
    /// A rating under a plain name, which may be a site's.
    case rating = "Rating"
    case watched = "Watched date"
    /// A date under a plain name, which may be that of a viewing, of the note or of the release.
    case date = "Date"
    case status = "Status"
    case tags = "Tags"
    case note = "Notes"
  }

  var line: Int
  var cells: [Slot: String] = [:]
  /// The fields that have no slot, which become columns under their own names.
  private(set) var others: [(name: String, text: String)] = []
  /// The folded names of all the fields, and of those that have a value.
  private(set) var keys: Set<String> = []
  private(set) var filledKeys: Set<String> = []
  /// What a field such as `type` says that the thing is, and what its tags and categories say.
  private(set) var declaredMedium: Medium?
  private(set) var taggedMedia: [Medium] = []
  var status: FilmLine.Status?
  /// Whether a field such as `watched` is false. Plugins write that into every new note, and people forget to change it.
  private(set) var isUnticked: Bool = false
  /// The viewings that are listed under the film, each with fields of its own.
  private(set) var viewings: [FilmFields] = []

  init(_ fields: [YAMLNode.Field], line: Int) {
    self.line = line
    let flat = fields.flatMap { field in Self.wrappers.contains(field.key) ? field.node.fields ?? [field] : [field] }
    for field in flat.sorted(on: { Self.slots[$0.key]?.rank ?? .max }) { take(field) }
    // Media DB and others keep the IMDb id as `id`, and TMDB's too, but then name the source.
    if others.contains(where: { Folding.key($0.name) == "datasource" && $0.text.lowercased().hasPrefix("tmdb") }) {
      fill(.tmdbID, others.first { $0.name == "id" && $0.text.digits != nil }?.text)
    }
    if let title = cells[.title], case let film = FilmLine(title, number: line), film.year != nil,
      title.contains("(") || title.contains("★")
    {
      cells[.title] = nil
      take(film)
    }
  }

  /// Fills the empty slots from a line such as "Heat (1995) - 4/5".
  mutating func take(_ film: FilmLine) {
    let given: [Slot: String?] = [
      .title: film.title, .year: film.year?.description, .director: film.director, .address: film.address,
      .rating: film.rating, .date: film.date, .note: film.note, .tags: film.tags.joined(separator: ", "),
    ]
    for (slot, text) in given { fill(slot, text) }
    status = status ?? film.status
  }

  mutating func fill(_ slot: Slot, _ text: String?) {
    if cells[slot] == nil { cells[slot] = text?.nonEmpty }
  }

  func has(_ slots: Slot...) -> Bool { slots.contains { cells[$0] != nil } }

  var hasID: Bool { has(.imdbID, .tmdbID, .address) }

  /// Whether a field speaks of watching, even one that is empty.
  var speaksOfWatching: Bool { keys.contains { Self.slots[$0]?.slot == .watched && !Self.anyDoneKeys.contains($0) } }

  /// What the thing is, where its type, its fields or its tags say so.
  var medium: Medium? {
    if let declaredMedium { return declaredMedium }
    if !filledKeys.isDisjoint(with: ["seasons", "episodes", "totalseasons", "episode", "numberofseasons"]) {
      return .television
    }
    if !filledKeys.isDisjoint(with: ["isbn", "isbn10", "isbn13", "pages", "totalpage", "goodreads"]) {
      return .other("book")
    }
    if taggedMedia.contains(.film), hasID || has(.director) || taggedMedia.allSatisfy({ $0 == .film }) { return .film }
    // A film may be tagged "music" for its subject, but one that is tagged "series" is no film.
    return taggedMedia.first { $0 == .television || $0 != .film && !hasID && !has(.director) }
  }

  /// Whether it names a maker that no film has, and nothing that only a film has. A blog's posts have an author too.
  var seemsAnotherWork: Bool {
    !hasID && !has(.director) && !speaksOfWatching
      && !filledKeys.isDisjoint(with: ["author", "authors", "artist", "developer", "publisher", "ingredients"])
  }

  static func isTitle(key: String) -> Bool { slots[key]?.slot == .title }
  static func isKnown(key: String) -> Bool { slots[key] != nil }

  private mutating func take(_ field: YAMLNode.Field) {
    keys.insert(field.key)
    if Self.listsOfViewings.contains(field.key), let items = field.node.items,
      items.contains(where: { $0.fields != nil })
    {
      let dated = { (item: YAMLNode) in item.fields ?? [YAMLNode.Field("date", line: item.line, item)] }
      viewings = items.map { FilmFields(dated($0), line: $0.line) }
      return
    }
    let texts = field.node.texts.map(\.withoutWikiLinks).filter { !$0.isBlankCell }
    let text = texts.joined(separator: ", ")
    guard !text.isEmpty else { return }
    if text != "0" { filledKeys.insert(field.key) }
    switch Self.slots[field.key]?.slot {
    case .watched: takeViewing(texts)
    case .status: takeStatus(text)
    case .tags: takeLabels(texts, areTags: field.key.hasPrefix("tag"))
    case .address, .imdbID, .tmdbID: takeID(text, from: field)
    case .released: if text.contains(where: \.isNumber) { fill(.released, text) }
    case .note: cells[.note] = cells[.note].adding(paragraph: texts.joined(separator: "\n"))
    case .rating where Rating.mark(inCell: text) == nil && field.key == "stars": others.append(("cast", text))
    case let slot?: fill(slot, text)
    case nil where Self.types.contains(field.key): declaredMedium = declaredMedium ?? Medium(label: text)
    case nil: others.append((field.name, text))
    }
  }

  /// Reads a field such as `watched`, which may be a tick, a date or several dates.
  private mutating func takeViewing(_ texts: [String]) {
    if ColumnProfile.isYes(texts[0]) {
      status = .seen
    } else if ColumnProfile.isNo(texts[0]) {
      isUnticked = true
    } else if texts[0].count > 2 {
      fill(.watched, texts.joined(separator: "; "))
    }
  }

  private mutating func takeStatus(_ text: String) {
    let isDone = ["done", "completed", "complete", "finished"].contains(Folding.key(text))
    status = status ?? (isDone ? .seen : FilmLine.Status(heading: text))
    fill(.status, text)
  }

  /// Reads tags or categories. One that says what the thing is, or that it was seen, is not kept as a tag.
  private mutating func takeLabels(_ texts: [String], areTags: Bool) {
    let labels = texts.count > 1 ? texts : texts[0].split { $0 == "," || $0 == "#" }.compactMap(\.trimmed.nonEmpty)
    var tags: [String] = []
    for label in labels {
      let medium = Medium(label: label)
      let said = label.split(separator: "/").last.flatMap { FilmLine.Status(label: String($0)) }
      if let medium { taggedMedia.append(medium) }
      status = status ?? said
      if areTags, medium != .film, said == nil { tags.append(label.removingPrefix("#") ?? label) }
    }
    fill(.tags, tags.joined(separator: ", "))
  }

  /// Reads an id or an address. A bare number is an id only under TMDB's name, since `id` may count the entries.
  private mutating func takeID(_ text: String, from field: YAMLNode.Field) {
    let link = text.firstRange(of: "http").map { String(text[$0.lowerBound...].prefix { $0 != ")" && $0 != " " }) }
    if let id = FilmName.imdbID(text) {
      fill(.imdbID, id)
    } else if let link, link.contains("themoviedb.org/tv/") {
      declaredMedium = .television
    } else if let link, let address = FilmLine.address(of: link) ?? (link.contains("letterboxd.com/film/") ? link : nil)
    {
      fill(.address, address)
    } else if field.key.hasPrefix("tmdb"), let number = text.digits, field.key != "tmdb" || number > 10 {
      fill(.tmdbID, text)
    } else {
      others.append((field.name, text))
    }
  }

  /// The fields under these names are the film's own.
  private static let wrappers: Set<String> = [
    "movie", "film", "ids", "externalids", "userdata", "params", "extra", "taxonomies",
  ]
  private static let listsOfViewings: Set<String> = ["viewings", "watches", "watched", "history", "log", "seen"]
  private static let types: Set<String> = ["type", "kind", "mediatype", "titletype", "fileclass", "notetype"]
  /// These name the day on which anything was done, a book as well as a film.
  private static let anyDoneKeys: Set<String> = ["finished", "datefinished", "completed", "last"]

  /// Each folded name's slot. If a film has several names for one slot, the one of lowest rank wins.
  private static let slots: [String: (slot: Slot, rank: Int)] = {
    let names: KeyValuePairs<Slot, String> = [
      .title: "film movie filmtitle movietitle filmname moviename title titel titre titulo titolo name",
      .originalTitle: "originaltitle",
      .year: "releaseyear filmyear movieyear yearreleased year jahr annee ano anno",
      .released: "releasedate released premiere premiered release",
      .director: "director directors directedby regie",
      .imdbID: "imdbid imdb imdburl imdblink id", .tmdbID: "tmdbid tmdb tmdburl",
      .address: "url link source letterboxd letterboxdurl",
      .ownRating: "personalrating myrating userrating yourrating myscore", .rating: "rating stars score grade",
      .watched: "watched seen viewed watcheddate watcheddates datewatched dateswatched watchedon watchedat watchdate "
        + "watchdates dateseen seenon viewingdate dateviewed viewedon viewings lastwatched lastseen finished datefinished "
        + "completed last",
      .date: "date", .status: "status watchstatus", .tags: "tags tag categories category layout",
      .note: "review notes note comment comments thoughts",
    ]
    let pairs = names.flatMap { slot, names in names.split(separator: " ").map { (String($0), slot) } }
    return Dictionary(uniqueKeysWithValues: pairs.enumerated().map { ($1.0, ($1.1, $0)) })
  }()
}
