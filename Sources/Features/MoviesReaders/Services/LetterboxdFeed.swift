import MovieSwiftCore
import Platform

/// A member's saved RSS feed: their latest diary entries, then some of their lists.
struct LetterboxdFeed: Reader {
  static let service: String = "letterboxd-feed"
  /// Letterboxd gives no more entries than this.
  static let length: Int = 50

  private static let spoilerWarning: String = "This review may contain spoilers"

  private struct Item {
    let line: Int
    /// The text of each of the item's elements, keyed by the element's name.
    var fields: [String: String] = [:]

    subscript(name: String) -> String { fields[name]?.trimmed ?? "" }
  }

  private let file: String
  private var channel: Item = Item(line: 0)
  private var items: [Item] = []

  static func isFeed(_ bytes: [UInt8]) -> Bool {
    bytes.first { $0 > UInt8(ascii: " ") } == UInt8(ascii: "<")
      && bytes.prefix(2_000).firstRange(of: "<rss".utf8) != nil
  }

  init?(_ input: Input) throws {
    let file = input.file
    guard input.form == .xml, Self.isFeed(file.bytes) else { return nil }
    self.file = file.name
    var path: [String] = []
    let broken = Problem(.failed, "The feed in \(file.name) is cut short or broken.", "Save it again.")
    try XML.read(Array(file.bytes.drop { $0 <= UInt8(ascii: " ") }), named: file.name, orFail: broken) { event, line in
      switch event {
      case .open(let name, _):
        path.append(name)
        if path.count == 3, name == "item" { items.append(Item(line: line)) }
        guard items.count <= ImportLimits.rows else { throw Problem.tooManyRows(file.name) }
      case .text(let text) where path.count == 3: channel.fields[path[2], default: ""] += text
      case .text(let text) where path.count == 4 && path[2] == "item":
        items[items.count - 1].fields[path[3], default: ""] += text
      case .text: break
      case .close: path.removeLast()
      }
    }
    guard channel["link"].contains("letterboxd.com") || items.contains(where: { !$0["filmTitle"].isEmpty }) else {
      throw Problem.notAnExport(file.name, "it is a feed, but not Letterboxd's")
    }
  }

  func read(into reading: inout Reading) {
    let entries = items.filter { !$0["guid"].contains("-list-") }
    var source = RowSource(service: Self.service)
    source.kind = .history
    source.account = channel["link"].lowercased()
    source.stamp = entries.compactMap { Self.stamp(of: $0["pubDate"]) }.max()
    if entries.count >= Self.length {
      source.warningIfAllIsNew =
        "None of the feed's \(Self.length) entries was known, so earlier ones may have been missed. "
        + "A full export from Letterboxd brings those."
    }
    reading[source: Self.service] = source
    // The oldest entry is read first, so that a day's viewings are numbered as they were logged.
    for item in items.reversed() {
      do throws(RowFault) {
        reading.rows.append(try row(for: item) { fault in reading.warn(of: fault, line: item.line, of: file) })
      } catch {
        reading.skip(line: item.line, of: file, from: Self.service, error)
      }
    }
  }

  private func row(for item: Item, warning warn: (String) -> Void) throws(RowFault) -> SourceRow {
    guard !item["guid"].contains("-list-") else {
      throw RowFault(leftOutAs: "a list, of which a feed has only the start")
    }
    guard item["tvId"].isEmpty else { throw .television }
    let title = PlainText.withoutEntities(item["filmTitle"])
    guard (1...FilmName.longestTitle).contains(title.unicodeScalars.count) else { throw RowFault("it names no film") }
    var clue = FilmClue(title: title, year: item["filmYear"].digits.flatMap { Film.years.contains($0) ? $0 : nil })
    clue.tmdbID = item["movieId"].digits.flatMap { MovieID.numbers.contains($0) ? $0 : nil }

    let date = LooseDate(item["watchedDate"])?.date(in: nil)
    let rating = Double(decimal: item["memberRating"]).flatMap(Rating.init(stars:))
    if date == nil, !item["watchedDate"].isEmpty {
      warn("“\(item["watchedDate"].prefix(30))” is no date, so the row has none")
    }
    if rating == nil, !item["memberRating"].isEmpty {
      warn("“\(item["memberRating"].prefix(30))” is no rating, so the row has none")
    }
    var row = SourceRow(at: SourceRow.Place(file: file, line: item.line), service: Self.service, clue: clue)
    let review = item["guid"].contains("-watch-") ? nil : Self.review(in: item["description"], of: &row)

    if !item["watchedDate"].isEmpty {
      // Adding a review may change the word in the guid, but not its number.
      let key = item["guid"].split(separator: "-").last.map { number in "feed " + number } ?? ""
      let isRewatch = item["rewatch"].lowercased() == "yes"
      var viewing = ViewingClaim(key: key, date: date, rating: rating, review: review, isRewatch: isRewatch)
      viewing.isSpoiler = review != nil && item["description"].contains(Self.spoilerWarning)
      row.claims = [.watched(viewing)]
    } else {
      row.claims = [.seen(.implied)]
      if let review { row.claims.append(.noted(review)) }
      if let rating { row.claims.append(.rated(rating, .implied)) }
    }
    if item["memberLike"].lowercased() == "yes" { row.claims.append(.listed(on: .builtIn(.liked), added: date)) }
    return row
  }

  /// Returns the member's own words, without the poster and the lines that Letterboxd adds.
  private static func review(in html: String, of row: inout SourceRow) -> String? {
    let paragraphs = html.split(separator: "</p>").map { (html: $0, plain: PlainText.fromHTML(String($0))) }
    let own = paragraphs.drop { $0.plain.isEmpty || $0.plain.hasPrefix(spoilerWarning) }
    let texts = own.compactMap(\.plain.nonBlank)
    let isStock = texts.count == 1 && texts[0].hasPrefix("Watched on ") && texts[0].count < 50
    guard !isStock, let plain = texts.joined(separator: "\n\n").nonEmpty else { return nil }
    let body = own.map(\.html).joined(separator: "</p>")
    return MarkdownFromHTML.convert(body) == PlainText.fromHTML(body)
      ? plain : row.markdown(fromHTML: body, stripped: plain)
  }

  /// Turns "Mon, 25 May 2026 10:41:01 +1200" into a form that sorts. The zone is always New Zealand's, and is ignored.
  private static func stamp(of text: String) -> String? {
    let words = text.split(separator: " ")
    guard words.count >= 5, let day = LooseDate(words[1...3].joined(separator: " "))?.date(in: nil) else { return nil }
    return String(day.packed) + words[4].filter(\.isNumber)
  }
}
