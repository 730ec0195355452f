import Platform

/// A tag or a companion, and how many viewings have it.
package struct TagCount: Equatable, Sendable {
  package let name: String
  package let count: Int

  package init(name: String, count: Int) {
    self.name = name
    self.count = count
  }
}

/// The diary's tags, which are the same whatever their case, and its entries by id.
extension Library {
  /// Returns the tags, the most used first, each in its commonest spelling.
  package func tags() throws -> [TagCount] { try countNames(in: "SELECT tags FROM viewing WHERE tags NOTNULL") }

  /// Returns the people whom the user has watched with, the most frequent first, each in their commonest spelling.
  package func companions() throws -> [TagCount] {
    try countNames(in: "SELECT company FROM viewing WHERE company NOTNULL")
  }

  package func hasCompanions() throws -> Bool {
    try database.integer("SELECT 1 FROM viewing WHERE company NOTNULL LIMIT 1") != nil
  }

  /// Returns the years that have a viewing, the latest first.
  package func viewingYears() throws -> [Int] {
    try database.rows("SELECT DISTINCT date / 10000 FROM viewing WHERE date NOTNULL ORDER BY 1 DESC") { $0.count(0) }
  }

  private func countNames(in sql: String) throws -> [TagCount] {
    var uses: [String: Int] = [:]
    try database.forEachRow(sql) { row in
      for tag in row.names(0) { uses[tag, default: 0] += 1 }
    }
    let spellings = uses.sorted { ($0.value, $0.key) > ($1.value, $1.key) }
    return Dictionary(grouping: spellings) { Folding.caseless($0.key) }
      .map { key, spellings in
        (key: key, tag: TagCount(name: spellings[0].key, count: spellings.reduce(0) { $0 + $1.value }))
      }
      .sorted { ($1.tag.count, $0.key) < ($0.tag.count, $1.key) }.map(\.tag)
  }

  /// The film of each viewing that has the tag.
  package func films(tagged name: String) throws -> [MovieID] {
    let key = Folding.caseless(name)
    let rows = try database.rows("SELECT film, tags FROM viewing WHERE tags NOTNULL ORDER BY id") {
      (film: $0.movie(0), tags: $0.names(1))
    }
    return rows.filter { $0.tags.contains { Folding.caseless($0) == key } }.map(\.film)
  }

  /// Returns the id of the viewing that was logged last, whatever its date.
  package func lastViewingID() throws -> Viewing.ID? {
    try database.integer("SELECT id FROM viewing ORDER BY id DESC LIMIT 1")
  }
}

extension DiaryEntry {
  package func with(_ viewing: Viewing) -> DiaryEntry { DiaryEntry(viewing: viewing, film: film) }
}

extension Library {
  /// The years in which the diary has a viewing, the latest first.
  package func diaryYears() throws -> [Int] {
    try database.rows("SELECT DISTINCT date / 10000 FROM viewing WHERE date NOTNULL ORDER BY 1 DESC") { $0.count(0) }
  }
}
