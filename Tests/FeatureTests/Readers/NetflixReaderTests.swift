import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import MoviesReaders
@testable import TestSupport

struct NetflixReaderTests {
  @Test(arguments: [
    ("Heat", NetflixTitles.Kind.film), ("Blade Runner (1982)", .film), ("Haven: Butterfly", .either),
    ("Kill Bill: Vol. 1", .either), ("Star Wars: Episode VIII: The Last Jedi", .either),
    ("The Twilight Saga: Breaking Dawn: Part 1", .either), ("Dark: Staffel 2: Geister", .episode),
    ("Unorthodox: Limited Series: Part Two", .episode), ("The Glory: Aflevering 4", .episode),
    ("Rojst: Wiosna (Odcinek 3)", .episode), ("コード: シーズン1: 殺意", .episode),
  ])
  func `a title is a film's, an episode's or either`(title: String, kind: NetflixTitles.Kind) {
    #expect(NetflixTitles([title]).kind(of: title) == kind)
  }

  @Test(.needsReferenceData) func `every real history is read with all its rows accounted for`() throws {
    let names = Files.names(in: Reference.path("histories")).filter { $0.hasPrefix("netflix") }
    try #require(!names.isEmpty)
    for name in names {
      var options = ImportOptions()
      options.profile = name.contains("full") ? (name.contains("-tr") ? "Profile 2" : "Profile 1") : nil
      let file = try Reading(path: Reference.path("histories/" + name), options: options)
      let lines = try Reference.text("histories/" + name).split(whereSeparator: \.isNewline).count
      #expect(file.rows.count + file.skipped.count == lines - 1, "\(name)")
      #expect(file.badCells.isEmpty, "\(name)")
      #expect(file.rows.allSatisfy { $0.service == NetflixReader.service }, "\(name)")
    }
  }
}
