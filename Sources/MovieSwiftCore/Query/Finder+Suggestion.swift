import Platform

extension Finder {
  /// For a query that found nothing, returns it with its misspelt words corrected, and a film that it then finds.
  package func suggestion(for query: Query) throws -> (query: String, film: FilmRow)? {
    let terms = query.wantedTerms.filter { [nil, .title, .director].contains($0.field) }
    guard !terms.isEmpty else { return nil }
    var known: [[UInt8]: Int] = [:]
    let wantsPeople = terms.contains { $0.field != .title }
    try library.database.forEachRow("SELECT sort_title, directors FROM film WHERE collected") { row in
      let text = (row.text(0) ?? "") + " " + (wantsPeople ? Folding.spaced(row.text(1) ?? "") : "")
      for word in text.utf8.split(separator: 0x20) { known[Array(word), default: 0] += 1 }
    }
    var characters = Array(query.text)
    for term in terms.sorted(on: { -$0.range.lowerBound }) {
      let words = Folding.words(term.value)
      let corrected = words.map { Self.nearest(to: Array($0.utf8), among: known) ?? $0 }
      guard corrected != words else { continue }
      characters.replaceSubrange(
        term.range, with: corrected.count == 1 ? corrected[0] : QueryLexer.quoted(corrected.joined(separator: " ")))
    }
    guard String(characters) != query.text, let better = try? Query(String(characters)) else { return nil }
    let bestKnown = try films(matching: better, Ordering(limit: 5)).max { ($0.votes ?? 0) < ($1.votes ?? 0) }
    return bestKnown.map { (better.text, $0) }
  }

  /// Returns the commonest of the closest known words, or nil if the word is known or nothing is close.
  private static func nearest(to typed: [UInt8], among known: [[UInt8]: Int]) -> String? {
    let allowed = typed.count < 4 ? 0 : typed.count < 7 ? 1 : 2
    guard known[typed] == nil else { return nil }
    let close = known.filter { abs($0.key.count - typed.count) <= allowed }
      .map {
        (cost: Spelling.distance(typed, $0.key), rarity: -$0.value, word: String(decoding: $0.key, as: UTF8.self))
      }
    return close.filter { $0.cost <= allowed }.min(by: <)?.word
  }
}
