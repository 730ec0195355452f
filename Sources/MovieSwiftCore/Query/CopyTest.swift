import Platform

/// A query's term about copies. A film passes if any of its copies does.
package struct CopyTest {
  /// The SQL for the value to test. It reads the copy's row as `c`, and the row of its files as `d`.
  private let value: SQL
  /// The test of that value, which is nil if it is unknown.
  private let passes: (String?) -> Bool

  static var lent: CopyTest { CopyTest(value: "c.body ->> '$.details.loan'") { $0 != nil } }

  /// Only a copy's first file is looked for on the disk.
  static var playable: CopyTest {
    CopyTest(value: "d.body ->> '$.parts[0].path'") { path in path.flatMap(Files.status(of:)) != nil }
  }

  private init(value: SQL, passes: @escaping (String?) -> Bool) {
    self.value = value
    self.passes = passes
  }

  /// Returns nil for a term that is not about copies.
  init?(_ term: QueryTerm) throws(Problem) {
    let test: CopyTest? =
      switch term.field {
      case .state: ["lent": Self.lent, "playable": Self.playable][term.value.lowercased()]
      case .format: CopyTest(value: "c.body ->> '$.details.format'", passes: Self.isFormat(term.value))
      case .place: CopyTest(value: "c.body ->> '$.details.place'", passes: Self.hasWords(term.value))
      case .edition: CopyTest(value: "c.body ->> '$.details.edition'", passes: Self.hasWords(term.value))
      case .lentTo: CopyTest(value: "c.body ->> '$.details.loan.borrower'", passes: Self.hasWords(term.value))
      case .resolution: try Self.resolution(term)
      case .audio, .subtitles: try Self.language(term)
      default: nil
      }
    guard let test else { return nil }
    self = term.asksForUnknown ? CopyTest(value: test.value) { $0 == nil || $0 == "[]" } : test
  }

  func condition(in library: Library) throws -> SQL {
    "f.id IN (SELECT value FROM json_each(\(try passing(in: library).map(\.film.number).json.text)))"
  }

  func passing(in library: Library) throws -> [(copy: Copy.ID, film: MovieID)] {
    let sql: SQL = "SELECT c.id, c.body ->> '$.film', \(value) FROM copy c LEFT JOIN copy_files d USING (id)"
    return try library.database.rows(of: sql) { row in (row.count(0), row.text(1), row.text(2)) }
      .compactMap { id, film, value in passes(value) ? film.flatMap { MovieID($0) }.map { (id, $0) } : nil }
  }

  private static func isFormat(_ typed: String) -> (String?) -> Bool {
    let key = Folding.key(Copy.format(named: typed) ?? "")
    return { format in format.map(Folding.key) == key }
  }

  private static func hasWords(_ typed: String) -> (String?) -> Bool {
    let words = " " + Folding.spaced(typed)
    return { text in text.map { (" " + Folding.spaced($0)).contains(words) } == true }
  }

  private static func resolution(_ term: QueryTerm) throws(Problem) -> CopyTest {
    let typed = term.value.lowercased()
    if typed == "hdr" { return CopyTest(value: "d.body ->> '$.streams.isHDR'") { $0 == "1" } }
    let named: [String: ClosedRange<Int>] = ["sd": 0...719, "hd": 720...1_440, "uhd": 2_160...2_160, "none": 0...0]
    let ends = typed.split(separator: "..", omittingEmptySubsequences: false).map { word -> Int?? in
      word.isEmpty
        ? .some(nil)
        : (["4k": 2_160, "8k": 4_320][String(word)] ?? word.prefix { $0 != "p" }.digits).map(Optional.some)
    }
    let bounds = ends.compactMap { $0 }
    let lowest = bounds.first.flatMap { $0 } ?? 0
    let highest = bounds.last.flatMap { $0 } ?? .max
    let isRange = bounds.count == ends.count && ends.count <= 2 && lowest <= highest
    guard let range = named[typed] ?? (isRange ? lowest...highest : nil) else {
      throw Problem(.badInput, "“\(term.value)” is no resolution.", "Give one as in 1080p, 4k, 720p.., sd or hdr.")
    }
    return CopyTest(value: "d.body ->> '$.streams.resolution'") { lines in lines?.digits.map(range.contains) == true }
  }

  private static func language(_ term: QueryTerm) throws(Problem) -> CopyTest {
    guard let code = term.asksForUnknown ? "" : Codes.filmLanguage(term.value) else {
      throw Problem(.badInput, "“\(term.value)” is no language.", "Give its two letters or its name, as in audio:ja.")
    }
    let value: SQL = term.field == .audio ? "d.body ->> '$.streams.audio'" : "d.body ->> '$.streams.subtitles'"
    return CopyTest(value: value) { codes in codes?.contains("\"\(code)\"") == true }
  }
}
