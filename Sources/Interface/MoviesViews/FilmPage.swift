import MovieSwiftCore
import Platform
import TerminalKit

/// What is known of a film, and the user's own history with it.
package struct FilmPage {
  private let profile: FilmProfile
  private let region: String
  private let width: Int

  package init(_ profile: FilmProfile, region: String, width: Int) {
    self.profile = profile
    self.region = region
    self.width = width
  }

  private var movie: Movie { profile.movie }

  package var lines: [Line] { Layout.stack([heading, story, credits, history]) }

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
    if movie.isGone { lines += Layout.wrap("TMDB no longer has this film.", to: width, .warning) }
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

  package var history: [Line] {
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
    if let note = profile.record?.note { lines += field("Note", [note], .italic) }
    for (index, viewing) in (profile.record?.viewings ?? []).reversed().enumerated() {
      let facts = [
        Line(viewing.date?.description ?? "no date"), viewing.rating?.line ?? "",
        Line(viewing.isRewatch ? "rewatch" : "", .dim), viewing.tagLine,
      ]
      lines.append((label(index == 0 ? "Watched" : "") + facts.joined(by: "  ")).clipped(to: width))
      if let note = viewing.note { lines += field("", [note], .italic) }
    }
    return lines
  }

  private func label(_ text: String) -> Line { Line(text, .dim).fitted(to: 9) }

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
  package var tagLine: Line { Line(tags.map { "#" + $0 }.joined(separator: " "), .accent) }
}
