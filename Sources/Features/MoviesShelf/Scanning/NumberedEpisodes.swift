import MovieSwiftCore
import Platform

/// Finds the episodes that have only a number, as in "Show - 01" and "show.2014.101".
enum NumberedEpisodes {
  /// A number in a name that may be an episode's.
  private struct Place {
    /// The words before the number.
    let show: [String]
    let number: Int
    /// How many numbers in a folder show that they are episodes. It is low for a form that sequels seldom have.
    let shortestRun: Int
    /// Whether the name needs no neighbour to show that it is an episode's.
    let isCertain: Bool
  }

  private static let episodeWords: Set<String> = ["ep", "episode", "episodio", "folge", "capitulo"]
  /// A number after one of these words counts films or their parts.
  private static let filmWords: Set<String> = Set(words: "movie film cd disc disk dvd part pt title vts")
  /// This series of films calls them episodes.
  private static let filmsAsEpisodes: [String] = ["star", "wars"]

  /// Returns the paths of the episodes among the videos of one folder.
  static func paths(among videos: [NamedVideo], in folder: DiskFolder) -> Set<String> {
    let numbered = videos.flatMap { video in
      places(in: video, folder: folder).map { (path: video.file.path, place: $0) }
    }
    var paths = Set(numbered.filter(\.place.isCertain).map(\.path))
    for run in Dictionary(grouping: numbered, by: \.place.show).values {
      let numbers = Set(run.map(\.place.number))
      let isConsecutive = numbers.contains { numbers.contains($0 + 1) }
      if isConsecutive, run.contains(where: { numbers.count >= $0.place.shortestRun }) {
        paths.formUnion(run.map(\.path))
      }
    }
    return paths
  }

  private static func places(in video: NamedVideo, folder: DiskFolder) -> [Place] {
    let words = video.name.words
    return words.indices.compactMap { index in
      guard let digits = digits(in: words[index]), let number = digits.digits else { return nil }
      let (before, after) = (words[..<index], words[(index + 1)...])
      let previous = before.last ?? ""
      // A film of a numbered series has its own year after the number, and a date or a time goes on with digits.
      let isOfDate =
        after.first?.utf8.count == 2 && after.first?.digits != nil
        || isYear(before.dropLast().last ?? "")
          && previous.digits != nil
      guard !after.contains(where: isYear), !isOfDate, !filmWords.contains(previous), !video.name.isStock,
        !before.contains(where: ReleaseWords.isTechnical), !before.isEmpty || after.isEmpty,
        !before.filter({ !episodeWords.contains($0) }).elementsEqual(filmsAsEpisodes)
      else { return nil }

      let isPadded = digits.hasPrefix("0")
      let isLabelled = episodeWords.contains(previous) || words[index].hasPrefix("ep")
      guard digits.utf8.count > 1 else {
        // One digit is a sequel's as a rule, but sequels do not share the one year that their folder has.
        let folderWords = VideoName(folder.name).words
        let isFolderOfShow = folderWords.count(where: isYear) == 1 && folderWords.prefix { !isYear($0) } == before
        guard isLabelled || isFolderOfShow else { return nil }
        return Place(show: Array(before), number: number, shortestRun: isLabelled ? 2 : 4, isCertain: false)
      }
      let isSetOff = video.name.hasSpacedHyphen(before: index)
      let hasGroup = video.stem.hasPrefix("[")
      // In "101", the first digit is the season.
      let hasSeason = digits.utf8.count == 3 && !isPadded && (1...30).contains(number % 100) && number != 720
      let isLast = after.first.map(ReleaseWords.isOfRelease) ?? true
      let isDated = before.dropFirst().contains(where: isYear) || NameReader.hasYear(folder.name)
      let isCertain =
        isLast && (isLabelled || isSetOff && (hasGroup || isPadded && isYear(previous)))
        || hasSeason && isYear(previous) && index > 1 && isLast && !after.isEmpty
      let isTypical = isLabelled || isSetOff || hasSeason || isPadded && (isDated || hasGroup)
      // Two files that have only a number for a name may be the halves of a film.
      let shortestRun = before.isEmpty ? 3 : isTypical ? 2 : isPadded ? 10 : .max
      return Place(show: Array(before), number: number, shortestRun: shortestRun, isCertain: isCertain)
    }
  }

  /// Returns the digits of a word such as "01", "ep01" or "01v2", which is the second release of one.
  private static func digits(in word: String) -> String? {
    guard word.utf8.last.map({ isdigit(Int32($0)) != 0 }) == true else { return nil }
    let pieces = (word.removingPrefix("ep") ?? word).split(separator: "v", omittingEmptySubsequences: false)
    guard pieces.allSatisfy({ $0.digits != nil }), pieces[0].utf8.count <= 3 else { return nil }
    return String(pieces[0])
  }

  private static func isYear(_ word: String) -> Bool { word.digits.map(Film.years.contains) == true }
}
