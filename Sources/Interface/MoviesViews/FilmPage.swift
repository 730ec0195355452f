import MovieSwiftCore
import Platform
import TerminalKit

/// What is known of a film, and the user's own history with it.
package struct FilmPage {
  private static let labelWidth: Int = 9

  private let profile: FilmProfile
  private let region: String
  private let width: Int
  private let showsSpoilers: Bool
  private let isStyled: Bool

  package init(_ profile: FilmProfile, region: String, width: Int, showsSpoilers: Bool = false, styled: Bool = true) {
    self.profile = profile
    self.region = region
    self.width = width
    self.showsSpoilers = showsSpoilers
    isStyled = styled
  }

  private var movie: Movie { profile.movie }

  package var lines: [Line] { Layout.stack([heading, story, credits, history]) }

  /// What stands beside a poster when `writings` go below it.
  package var linesWithoutWritings: [Line] { Layout.stack([heading, story, credits, holdings]) }

  package var heading: [Line] {
    var lines = Layout.wrap(movie.title, to: width, .heading)
    if let original = movie.originalTitle, original != movie.title {
      lines += Layout.wrap(original, to: width, .italic)
    }
    let facts = [
      movie.year.map(String.init), movie.runtime?.runningTime, movie.details?.certificates[region],
      movie.genres.joined(separator: ", ").nonEmpty,
    ]
    if let facts = facts.compactMap({ $0 }).nonEmpty { lines += Layout.wrap(facts.joined(separator: " · "), to: width) }
    if let score = movie.score {
      let votes = Line(width < 32 ? "" : "  \((movie.votes ?? 0).counted("vote"))", .dim)
      lines.append((meter(score / 10, width: 10) + Line(" \(score.oneDecimal)", .bold) + votes).clipped(to: width))
    }
    if movie.isGone { lines += Layout.wrap("This film is no longer at TMDB.", to: width, .warning) }
    return lines + profile.unconfirmed.flatMap { match in Layout.wrap(match.sentence, to: width, .warning) }
  }

  package var story: [Line] {
    Layout.stack([
      movie.details?.tagline.map { Layout.wrap($0, to: width, .italic) } ?? [],
      movie.overview.map { Layout.wrap($0, to: width) } ?? [],
    ])
  }

  package var credits: [Line] {
    let details = movie.details ?? MovieDetails()
    return field("Director", movie.directors) + field("Cast", details.cast.prefix(6))
      + field("Series", details.series.map { [$0.name] } ?? [])
      + field("Keywords", details.keywords.prefix(8), .dim)
  }

  /// Lists the services that stream the film at no cost beyond a subscription, the user's `own` first.
  package func streaming(own: [String]) -> [Line] {
    guard let services = movie.details?.streaming[region]?.nonEmpty else { return [] }
    let mine = services.filter { service in own.contains { typed in Folding.isService(typed, service) } }
    let names = mine.map { service in service + " (yours)" } + services.filter { service in !mine.contains(service) }
    return field("Stream", names) + field("", [About.streamingCredit], .dim)
  }

  /// The user's marks, lists, copies, note and viewings, with every text beside its label.
  package var history: [Line] {
    historyLines { viewing, width in review(of: viewing, width: width, folded: "Spoiler, folded") }
  }

  /// The same for a narrow column, with `hint` in the place of each review.
  package func history(replacingReviewsWith hint: String) -> [Line] {
    historyLines { viewing, width in viewing.note == nil ? [] : Layout.wrap(hint, to: width, .accent) }
  }

  private func historyLines(drawingReview: (Viewing, _ width: Int) -> [Line]) -> [Line] {
    var lines = holdings
    let textWidth = width - Self.labelWidth
    if let note = profile.record?.note {
      lines += labelled("Note", reviewLines(note, width: textWidth, styled: isStyled))
    }
    for (index, viewing) in viewings.enumerated() {
      lines += labelled(index == 0 ? "Watched" : "", viewing.facts.wrapped(to: textWidth, keepsSpaces: true))
      lines += labelled("", drawingReview(viewing, textWidth))
    }
    return lines
  }

  /// The note and the viewings, with every text at the page's full width. It is empty if the user wrote nothing.
  package var writings: [Line] {
    guard profile.record?.note != nil || viewings.contains(where: { $0.note != nil }) else { return [] }
    let note = profile.record?.note.map { note in [label("Note")] + reviewLines(note, width: width, styled: isStyled) }
    let entries = viewings.map { viewing in
      labelled("Watched", viewing.facts.wrapped(to: width - Self.labelWidth, keepsSpaces: true))
        + review(of: viewing, width: width, folded: "Spoiler, folded. `movies diary show \(viewing.id)` reads it.")
    }
    return Layout.stack([note ?? []] + entries)
  }

  /// The user's marks, lists and copies.
  package var holdings: [Line] {
    var lines: [Line] = []
    if !profile.row.marks.isEmpty {
      let spelled = label("You") + profile.row.spelledMarks
      let marks = spelled.width <= width ? spelled : label("You") + profile.row.marks
      lines.append(marks.clipped(to: width))
    }
    lines += field("Lists", profile.lists.filter { BuiltInList(named: $0) == nil })
    for (index, copy) in profile.copies.enumerated() {
      lines += field(index == 0 ? "Copies" : "", [copy.words]) + field("", [copy.streamWords].compactMap { $0 }, .dim)
      if let note = copy.copy.details.note { lines += field("", [note], .italic) }
    }
    return lines
  }

  private var viewings: [Viewing] { (profile.record?.viewings ?? []).reversed() }

  private func review(of viewing: Viewing, width: Int, folded: String) -> [Line] {
    guard let text = viewing.note else { return [] }
    guard showsSpoilers || !viewing.isSpoiler else { return Layout.wrap(folded, to: width, .warning) }
    return reviewLines(text, width: width, styled: isStyled)
  }

  private func labelled(_ name: String, _ lines: [Line]) -> [Line] {
    lines.enumerated().map { row, line in label(row == 0 ? name : "") + line }
  }

  private func label(_ text: String) -> Line { Line(text, .dim).fitted(to: Self.labelWidth) }

  private func field(_ name: String, _ values: some Collection<String>, _ style: TextStyle = .plain) -> [Line] {
    values.isEmpty ? [] : Layout.hanging(label(name), values.joined(separator: ", "), to: width, style)
  }
}

extension FilmRow {
  fileprivate var spelledMarks: Line {
    [
      rating?.line ?? "", Line(isSeen ? "✓ seen" : "", .seen), Line(isLiked ? "♥ liked" : "", .liked),
      Line(isWished ? "+ wishlist" : "", .wanted), Line(isOwned ? "◉ owned" : "", .accent),
    ].joined(by: "  ")
  }
}

extension Viewing {
  package var facts: Line {
    [
      Line(date?.description ?? "no date"), rating?.line ?? "", Line(isRewatch ? "rewatch" : "", .dim), companyLine,
      tagLine, Line(isPrivate ? "private" : "", .dim),
    ].joined(by: "  ")
  }

  package var companyLine: Line { Line(company.isEmpty ? "" : "with " + company.listed()) }

  package var tagLine: Line { Line(tags.map { "#" + $0 }.joined(separator: " "), .accent) }
}
