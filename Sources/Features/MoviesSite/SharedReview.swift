import MovieSwiftCore
import MoviesCollection
import Platform

/// A year in review that is made for others. It has no private entry, nothing that one caused, and nobody's name.
package struct SharedReview: Sendable {
  package let stats: Stats
  package let page: YearInReview
  /// A sentence that tells the user what was left out, if anything was. It is not for the page.
  package let omissions: String?

  /// Reads the review from the library. Call it inside `Library.read`.
  package init(matching query: Query, year: Int?, library: Library, finder: Finder, today: CalendarDate) throws {
    let published = try finder.publishedSelection(matching: query, year: year)
    let selection = published.selection
    var stats = try Stats(of: library, year: year, today: today, within: selection)
    omissions = Self.omissions(of: published, hadCompany: !stats.company.isEmpty)
    stats.company = []
    self.stats = stats

    let entries = try finder.diary(year: year).filter { selection.viewings.contains($0.viewing.id) }
      .compactMap { entry in entry.published(as: selection.opinions[entry.film.id]) }
    let seen = year == nil ? try finder.films(on: ListInfo(.seen)) : entries.map(\.film)
    let rated = seen.filter { selection.films.contains($0.id) }.map { $0.published(as: selection.opinions[$0.id]) }
    page = YearInReview(stats, entries: entries, rated: rated)
  }

  private static func omissions(of published: PublishedSelection, hadCompany: Bool) -> String? {
    let (viewings, films) = (published.privateViewings, published.withheldFilms)
    let parts = [
      viewings > 0 ? viewings.counted("private entry", plural: "private entries") : nil,
      films > 0 ? "\(films.counted("film")) where fitting the query could give a private entry away" : nil,
      hadCompany ? "the names of your company" : nil,
    ]
    return parts.compactMap { $0 }.nonEmpty.map { "The page is made to be shared, so it leaves out \($0.listed())." }
  }
}
