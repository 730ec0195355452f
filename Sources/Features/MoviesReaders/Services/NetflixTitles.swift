import MovieSwiftCore
import Platform

/// Tells films from episodes in a Netflix history, which has nothing but titles in the viewer's language.
struct NetflixTitles {
  enum Kind {
    case film, episode
    /// The title could be either: "Haven: Butterfly" is an episode, and "Rambo: First Blood Part II" a film.
    case either
  }

  private static let episodeWords: [String] = [
    "episode", "episodio", "aflevering", "folge", "odcinek", "bolum", "capitulo", "avsnitt", "jakso", "エピソード", "серия",
  ].map(Folding.key)
  private static let shortSeries: [String] = ["limitedseries", "miniserie", "serielimitee", "minidizi", "リミテッドシリーズ"]
    .map(Folding.key)
  /// Once this many titles start with the same two parts, they are episodes. No series of films has so many.
  private static let manyEpisodes: Int = 5

  /// How many titles start with each pair of parts, such as a show's name and a season's.
  private let seasonSizes: [[String]: Int]

  init(_ titles: [String]) {
    let long = titles.uniqued().map(Self.parts).filter { $0.count > 2 }
    seasonSizes = Dictionary(grouping: long) { parts in Array(parts.prefix(2)) }.mapValues(\.count)
  }

  /// Returns the title with plain single spaces, and none before a colon.
  static func tidied(_ title: String) -> String {
    title.split(whereSeparator: \.isWhitespace).joined(separator: " ").replacing(" :", with: ":")
  }

  /// Recognizes the promotions that the full history does not mark as such.
  static func isPromotion(_ title: String) -> Bool {
    let words = Folding.words(parts(of: title).first ?? "")
    return ["_hook", "_primary", "_16x9", "_teaser"].contains(where: title.lowercased().contains)
      || zip(words, words.dropFirst()).contains { ["clip", "klip"].contains($0) && $1.digits != nil }
  }

  func kind(of title: String) -> Kind {
    let parts = Self.parts(of: title)
    if Self.endsInEpisodeNumber(title), parts.count > 1 { return .episode }
    guard parts.count > 1 else { return .film }
    let hasSeason = parts.dropFirst().dropLast().contains { part in
      part.contains(where: \.isNumber) || Self.shortSeries.contains(where: Folding.key(part).contains)
    }
    let isNumbered = parts.dropFirst().contains { part in
      part.contains(where: \.isNumber) && Self.episodeWords.contains(where: Folding.key(part).contains)
    }
    let isOneOfMany = seasonSizes[Array(parts.prefix(2)), default: 0] >= Self.manyEpisodes
    return hasSeason || isNumbered || isOneOfMany || parts[0].isEmpty ? .episode : .either
  }

  /// Returns the names that an episode's series may have. A name may hold a colon, but ends before the season's part.
  static func possibleSeries(ofEpisode title: String) -> [String] {
    let parts = parts(of: title)
    return [parts.dropLast(min(2, parts.count - 1)), parts.dropLast(min(3, parts.count - 1))]
      .map { $0.joined(separator: ": ") }
  }

  private static func parts(of title: String) -> [String] {
    title.split(separator: ": ", omittingEmptySubsequences: false).map(String.init)
  }

  /// Whether the title ends like "(Odcinek 3)", in whatever language. A year in brackets does not count.
  private static func endsInEpisodeNumber(_ title: String) -> Bool {
    guard title.hasSuffix(")"), let start = title.lastIndex(of: "(") else { return false }
    let remark = title[start...]
    return remark.contains(where: \.isLetter) && (1...3).contains(remark.count(where: \.isNumber)) && remark.count < 24
  }
}
