import MovieSwiftCore
import Platform

/// The words that file names have besides a title. Each is in lower case, without punctuation.
enum ReleaseWords {
  /// No title has these words, so a title ends at the first of them.
  private static let technical: Set<String> = Set(
    words: """
      bluray bdrip brrip bdremux remux dvdrip dvdscr dvdr dvd5 dvd9 hddvd hdrip hdtv hdts hdcam tvrip vhsrip webrip webdl hdlight
      4klight xvid divx x264 x265 h264 h265 hevc avc av1 10bit hdr10 uhd 4k ac3 eac3 aac dts dtshd truehd ntsc truefrench vostfr
      pdtv bdmux brmux dvdivx svcd telesync screener ultrahd hdr10plus
      """)
  /// These release words may also be the last word of a title.
  private static let ambiguous: Set<String> = Set(
    words: """
      french german spanish italian english danish swedish nordic russian hindi korean multi dual dubbed subbed vf vff vo ita eng dl
      extended unrated uncut remastered theatrical imax criterion directors director final ultimate special cut edition version
      limited proper repack retail internal complete dc 3d 2d sbs hsbs hd hdr dvd bd pal web ts cam r5 h
      hk tw jpn kor usa gbr cee eur ger fra
      """)
  private static let categories: Set<String> = Set(
    words:
      "movie movies film films filme filmer peliculas video videos new downloads download complete media cinema dvd dvds hd sd 4k kids other misc shorts"
  )
  /// These words say how a file was made, and so name no edition.
  private static let formats: Set<String> = Set(
    words: "hd sd fhd hdr sdr dv dvd bd blu ray web dl pal 2k 8k mkv mp4 avi")
  static let articles: Set<String> = Set(words: "the a an le la les l un une der die das el los las il")
  private static let editions: KeyValuePairs<String, String> = [
    "directors cut": "Director's Cut", "final cut": "Final Cut", "extended": "Extended", "theatrical": "Theatrical",
    "unrated": "Unrated", "imax": "IMAX", "3d": "3D",
  ]

  static func isTechnical(_ word: String) -> Bool {
    if technical.contains(word) { return true }
    // A resolution, such as 1080p, 1080i or 1920x1080, is technical too.
    let size = word.prefix(while: \.isNumber)
    let rest = word.dropFirst(size.count)
    return (3...4).contains(size.count) && (rest == "p" || rest == "i" || rest.removingPrefix("x")?.digits ?? 0 >= 100)
  }

  static func isOfRelease(_ word: String) -> Bool { isTechnical(word) || ambiguous.contains(word) }

  /// Whether a folder is named for the kind of films it holds, or for a part such as "CD1", and not for a film.
  static func isCategory(_ folder: String) -> Bool {
    categories.contains(Folding.key(folder)) || VideoName(folder).bareNumber != nil
  }

  /// Drops the release words at the end of a title, but always keeps its first word.
  static func withoutEnding(_ title: [String]) -> [String] {
    let isEnding = { (word: String) in
      let key = word.lowercased().filter { $0.isLetter || $0.isNumber }
      return key.isEmpty || ambiguous.contains(key)
    }
    return Array(title.dropLast(title.dropFirst().reversed().prefix(while: isEnding).count))
  }

  static func edition(among keys: [String]) -> String? {
    let text = " " + keys.joined(separator: " ") + " "
    return editions.first { text.contains(" \($0.key) ") }?.value
  }

  /// Returns a label without the words that only describe the file, or nil if it has no others, as "1080p" has none.
  static func edition(labelled label: String) -> String? {
    let isOfFormat = { (word: Substring) in
      let pieces = VideoName(String(word)).words
      return pieces.contains(where: isTechnical) || !pieces.isEmpty && pieces.allSatisfy(formats.contains)
    }
    let words = label.split(separator: " ")
    guard words.contains(where: isOfFormat) else { return label.trimmed.nonEmpty }
    let rest = words.filter { !isOfFormat($0) && $0.contains(where: \.isLetter) }
    return rest.joined(separator: " ").filter { !"[]()".contains($0) }.nonEmpty
  }
}
