import Testing

@testable import MovieSwiftCore
@testable import MoviesReaders
@testable import TestSupport

/// What single cells say: a type, a status, and a title with more in it.
struct RowKindTests {
  static let types: [(String, RowKind)] = [
    ("Movie", .film), ("Spielfilm", .film), ("TV Movie", .film), ("Documentary", .film), ("Video", .film),
    ("Television", .television), ("tvMiniSeries", .television), ("Animated TV show", .television),
    ("Episodio TV", .television), ("Music Video", .other), ("musicVideo", .other), ("Video musicale", .other),
    ("videogame", .other), ("Books", .other), ("music", .other), ("Movie soundtrack", .other), ("Blu-ray", .format),
    ("DVD + CD", .format), ("Steelbook", .unknown), ("Musical", .unknown), ("TV Special", .unknown),
  ]

  @Test(arguments: types)
  func `a type says what the row is`(text: String, kind: RowKind) {
    #expect(RowKind(text) == kind)
  }

  static let titles: [(String, RowKind)] = [
    ("Fargo: Season 1", .television), ("Fargo S01E03", .television), ("Lost The Complete Series", .television),
    ("Fargo (TV Series 2014)", .television), ("Dune (novel)", .other), ("Open Season 2", .unknown),
    ("Halloween III: Season of the Witch", .unknown), ("Series 7: The Contenders", .unknown),
    ("Star Wars: Episode 1", .unknown), ("A Complete Unknown", .unknown),
  ]

  @Test(arguments: titles)
  func `a title says so only where that is set off from the name`(title: String, kind: RowKind) {
    #expect(RowKind(title: title) == kind)
  }

  static let statuses: [(String, RowStatus?)] = [
    ("Completed", .seen), ("ASSISTIDO", .seen), ("NÃO ASSISTIDO", .planned), ("nicht gesehen", .planned),
    ("Plan to watch", .planned), ("Not finished", .dropped), ("Lent", nil),
  ]

  @Test(arguments: statuses)
  func `a status is read in several languages`(text: String, status: RowStatus?) {
    #expect(RowStatus(text) == status)
  }

  @Test(arguments: [
    ("Brick [Blu-ray]", "Brick|blu-ray"), ("Brick - DVD", "Brick|dvd"), ("Brick VHS", "Brick|vhs"),
    ("Brick (Special Edition) [4K Ultra HD + Blu-ray] [2006]", "Brick|2006|4k|Special Edition"),
    ("Berlin, 1945", "Berlin, 1945"), ("Birdman (or Ignorance)", "Birdman (or Ignorance)"), ("[REC]", "[REC]"),
    ("Going Digital", "Going Digital"),
  ])
  func `a disc's label is taken apart`(text: String, parts: String) {
    let label = DiscLabel(text)
    let found = [label.title, label.year?.description, label.format, label.edition]
    #expect(found.compactMap { $0 }.joined(separator: "|") == parts)
  }

  @Test func `any label keeps a title, which is how it started`() {
    var random = Seeded(3)
    let pieces = ["(", ")", "[", "]", " - ", ", ", " ", "DVD", "Blu-ray", "1995", "Edition", "Heat", "+"]
    for _ in 0..<500 * effort {
      let text = "A" + random.text(from: pieces, upTo: 8)
      let title = DiscLabel(text).title
      #expect(!title.isEmpty, "\(text.debugDescription)")
      #expect(text.hasPrefix(title), "\(text.debugDescription)")
    }
  }
}
