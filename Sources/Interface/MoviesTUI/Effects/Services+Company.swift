import MovieSwiftCore
import MoviesCompare
import MoviesServices
import MoviesViews
import Platform

/// The content of the pages that have other people in them.
extension Services {
  /// A pick with a friend has the best reasons first, so several are drawn at once for Space to step through.
  private static let picksWithFriend: Int = 30

  /// Lists the people whom the user watched with, and then the kept friends who are not among them.
  func company() throws -> Content {
    let friends = try library.friendNames()
    let friendsByKey = friends.keyed(by: Folding.caseless)
    let watchedWith = try library.companions().map { person in
      Content.Companion(
        name: person.name, viewings: person.count, friendName: friendsByKey[Folding.caseless(person.name)])
    }
    let kept = friends.map { name in Content.Companion(name: name, viewings: 0, friendName: name) }
    let everyone = (watchedWith + kept).uniqued { person in Folding.caseless(person.name) }
    return Content(companions: everyone, summary: everyone.count.counted("person", plural: "people"))
  }

  func picks(for request: PageRequest) async throws -> Content {
    let query = try Query(request.filter)
    let friends = try library.friendNames().map(Facet.friend)
    guard let name = request.facet?.friend else {
      return Content(films: try suggestions.pick(query, count: 1).films, facets: friends)
    }
    let picks = try await comparing.pick(
      with: library.friend(named: name), matching: query, count: Self.picksWithFriend, progress: { _, _, _ in })
    return Content(films: picks.films, facets: friends)
  }

  /// Lists the films of the chosen part, or of every part in turn. A film that is in two stands in the first.
  func comparison(with name: String, for request: PageRequest) async throws -> Content {
    let report = try await comparing.compare(
      with: library.friend(named: name), matching: Query(request.filter), progress: { _, _, _ in })
    let sections = request.facet?.section.map { section in [section] } ?? TasteComparison.Section.allCases
    let films = sections.flatMap { section in
      report.comparison.sections[section, default: []].map { pair in pair.row(in: section) }
    }
    let unnamed = report.unnamed.nonEmpty.map { titles in
      "\(titles.count.grouped) of their films could not be identified."
    }
    let sentences = [report.comparison.agreement.words] + report.warnings + [unnamed].compactMap { $0 }
    return Content(
      films: films.uniqued(by: \.id), preface: sentences.joined(separator: " "),
      facets: TasteComparison.Section.allCases.map(Facet.section))
  }
}

extension TasteComparison.Pair {
  /// Returns the film's row, with a remark on why it is listed. A question mark says that the match is weak.
  fileprivate func row(in section: TasteComparison.Section) -> FilmRow {
    let stars = theirs.rating.map { rating in " ★\(rating)" } ?? ""
    let why =
      switch section {
      case .bothWant: "you both want"
      case .theyRecommend: "they love" + stars
      case .youRecommend: "new to them"
      case .disagree: "they gave" + stars
      }
    var row = film
    row.remark = why + (isUnconfirmed ? " ?" : "")
    return row
  }
}
