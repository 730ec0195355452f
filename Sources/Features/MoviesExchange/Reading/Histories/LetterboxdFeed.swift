import MovieSwiftCore
import Platform

/// A member's saved RSS feed: their latest diary entries, then some of their lists.
struct LetterboxdFeed {
  static let service: String = "letterboxd-feed"
  /// Letterboxd gives no more entries than this.
  static let length: Int = 50

  private struct Item {
    let line: Int
    /// The text of each of its elements, by name.
    var fields: [String: String] = [:]

    subscript(name: String) -> String { fields[name]?.trimmed ?? "" }
  }

  private let file: String
  private var channel: Item = Item(line: 0)
  private var items: [Item] = []

  static func isFeed(_ bytes: [UInt8]) -> Bool {
    bytes.first { $0 > 0x20 } == UInt8(ascii: "<") && bytes.prefix(2_000).firstRange(of: "<rss".utf8) != nil
  }

  init(_ file: SourceFile) throws {
    self.file = file.name
    var path: [String] = []
    let broken = Problem(.failed, "The feed in \(file.name) is cut short or broken.", "Save it again.")
    try XML.read(Array(file.bytes.drop { $0 <= 0x20 }), named: file.name, orFail: broken) { event, line in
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

  func read(into export: inout ImportFile) {
    export.channels[Self.service] = []
    export.accounts[Self.service] = channel["link"].lowercased()
    let entries = items.filter { !$0["guid"].contains("-list-") }
    export.stamps[Self.service] = entries.compactMap { Self.stamp(of: $0["pubDate"]) }.max()
    export.isFullFeed = entries.count >= Self.length
    // The oldest first, so that a day's viewings are numbered as they were logged.
    for item in items.reversed() {
      let record = CSVReader.Record(line: item.line, fields: [])
      do throws(RowFault) {
        export.rows.append(try row(for: item) { fault in export.warn(of: fault, in: record, of: file) })
      } catch {
        export.skip(record, of: file, error)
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
    let review = item["guid"].contains("-watch-") ? nil : Self.review(in: item["description"])

    // Adding a review may change the word in the guid, but not its number.
    let entry = item["guid"].split(separator: "-").last.map { number in "feed " + number }
    var row = SourceRow(file: file, line: item.line, service: Self.service, clue: clue, entry: entry)
    if !item["watchedDate"].isEmpty {
      let isRewatch = item["rewatch"].lowercased() == "yes"
      row.facts = [Fact(.viewing(""), date: date, rating: rating, text: review, isRewatch: isRewatch ? true : nil)]
    } else {
      row.facts = [Fact(.list(.builtIn(.seen)), isImplied: true)]
      if let review { row.facts.append(Fact(.note, text: review)) }
      if let rating { row.facts.append(Fact(.rating, rating: rating, isImplied: true)) }
    }
    if item["memberLike"].lowercased() == "yes" { row.facts.append(Fact(.list(.builtIn(.liked)), date: date)) }
    return row
  }

  /// Without the poster, and the lines that Letterboxd adds.
  private static func review(in html: String) -> String? {
    let paragraphs = html.split(separator: "</p>").compactMap { PlainText.fromHTML(String($0)).nonBlank }
    let own = paragraphs.drop { $0.hasPrefix("This review may contain spoilers") }
    let isStock = own.count == 1 && own.first?.hasPrefix("Watched on ") == true && own.first?.count ?? 0 < 50
    return isStock ? nil : own.joined(separator: "\n\n").nonBlank
  }

  /// "Mon, 25 May 2026 10:41:01 +1200" in a form that sorts. The zone is always New Zealand's.
  private static func stamp(of text: String) -> String? {
    let words = text.split(separator: " ")
    guard words.count >= 5, let day = LooseDate(words[1...3].joined(separator: " "))?.date(in: nil) else { return nil }
    return String(day.packed) + words[4].filter(\.isNumber)
  }
}
