import MovieSwiftCore
import Platform

/// What a cell such as "Type" says that its row is, in any of the usual languages.
enum RowKind: Equatable {
  case film
  case television
  /// The row is a book, a record, a game, a music video or the like.
  case other
  /// The cell names a disc or a tape that films come on, and says no more.
  case format
  case unknown

  private static let filmStems: [String] = keys("movie film pelicula фильм кино 电影 電影 映画 영화")
  /// These are kinds of film, but a list of genres has them too.
  private static let filmGenres: [String] = keys(
    "short corto curta document dokument feature animat animac cinema kino")
  private static let seriesStems: [String] = keys("seri episod folge сериал эпизод 电视剧 電視劇 剧集 テレビ")
  private static let seriesWords: Set<String> = Set(
    keys("season seasons staffel saison temporada stagione sitcom telenovela kdrama dorama dizi tvshow tvshows"))
  private static let televisionWords: Set<String> = Set(keys("tv television televisione televisao fernsehen"))
  /// These are no films, though their names may have a word for one.
  private static let music: [String] = keys(
    "musicvideo musikvideo videomusic videoclip clipvideo clipmusical soundtrack")
  private static let otherStems: [String] = keys("game podcast gioco juego spiel audiobook horbuch")
  private static let otherWords: Set<String> = Set(
    keys(
      "book ebook paperback hardback hardcover novel manga manhwa comic magazine article buch bucher livre libro livro "
        + "boek ksiazka книга 图书 music musik musique musica album record vinyl lp cd song clip музыка 音乐 "
        + "jeu jeux jogo игра 游戏"))

  init(_ text: String) {
    let words = Folding.words(String(text.prefix(60)))
    let key = words.joined()
    let hasStem = { (stems: [String]) in stems.contains(where: key.contains) }
    let isOther = { (word: String) in
      Self.otherWords.contains(word) || word.hasSuffix("s") && Self.otherWords.contains(String(word.dropLast()))
    }
    if hasStem(Self.seriesStems) || words.contains(where: Self.seriesWords.contains) || ["show", "shows"].contains(key)
    {
      self = .television
    } else if hasStem(Self.music) {
      self = .other
    } else if hasStem(Self.filmStems) || key == "video" {
      self = .film
    } else if words.contains(where: Self.televisionWords.contains) {
      // TMDB lists many a special or short from television as a film.
      self = hasStem(["special", "spezial", "short", "corto"]) ? .unknown : .television
    } else if hasStem(Self.filmGenres) {
      self = .film
    } else if DiscLabel.namesFormat(words) {
      self = .format
    } else {
      self = hasStem(Self.otherStems) || words.contains(where: isOther) ? .other : .unknown
    }
  }

  /// Whether the text has the very word for a film, which no genre or format has.
  static func saysFilm(_ text: String) -> Bool { filmStems.contains(where: Folding.key(text).contains) }

  /// Whether the cells tell films from other things, so that a word which is not known may well be another thing.
  static func areNamed(in cells: [String]) -> Bool {
    let kinds = cells.map { RowKind($0) }
    guard kinds.contains(.television) || cells.contains(where: saysFilm) else { return false }
    return kinds.count { $0 != .unknown && $0 != .format } * 2 >= kinds.count
  }

  /// Whether the cells are mostly words that name no kind, and so are likely to be genres.
  static func areGenres(_ cells: [String]) -> Bool {
    !cells.contains(where: saysFilm) && cells.count { RowKind($0) == .unknown } * 2 > cells.count
  }

  /// Whether the address is the page of a series or of an episode.
  static func isTelevision(address: String) -> Bool {
    guard address.contains("/") else { return false }
    let pages = ["themoviedb.org/tv/", "tmdb.org/tv/", "trakt.tv/shows/", "thetvdb.com/series/", "tvmaze.com/"]
    return pages.contains(where: address.lowercased().contains)
  }

  /// Reads what a title says of itself, as "Fargo S01E03", "Fargo: Season 1" and "Dune (novel)" do. Open Season 2 and
  /// The Book Thief are films, so such a word counts only where it is set off from the name.
  init(title: String) {
    self = .unknown
    guard title.utf8.contains(where: { ":-([,0123456789".utf8.contains($0) }) || title.contains("omplete") else {
      return
    }
    let remarks = title.replacing(" - ", with: ":").split(whereSeparator: ":([,".contains).dropFirst()
    let words = Folding.words(title)
    if words.contains(where: Self.isEpisodeCode) || Self.namesWholeSeason(words)
      || remarks.contains(where: { Self.namesSeason(Folding.words(String($0))) })
    {
      self = .television
    } else if let last = remarks.last, last.hasSuffix(")") || last.hasSuffix("]") {
      let remark = Folding.words(String(last)).filter { $0.digits == nil }.joined()
      if ["tvseries", "series", "tvshow", "miniseries", "tvminiseries"].contains(remark) { self = .television }
      let others = ["book", "novel", "audiobook", "game", "videogame", "album", "cd", "vinyl", "musicvideo"]
      if others.contains(remark) || remark.hasSuffix("soundtrack") { self = .other }
    }
  }

  /// Whether a folded word is like "s01e03".
  static func isEpisodeCode(_ word: String) -> Bool {
    let numbers = word.dropFirst().split(separator: "e")
    return word.first == "s" && numbers.count == 2 && numbers.allSatisfy { $0.digits != nil }
  }

  /// Whether the words start like "Season 2", "Series 3" or "Staffel 1".
  private static func namesSeason(_ words: [String]) -> Bool {
    guard words.count > 1, seriesWords.contains(words[0]) || words[0] == "series" else { return false }
    return words[1].digits != nil || ["one", "two", "three", "four", "five", "six"].contains(words[1])
  }

  /// Whether the words have "Complete Series" or "Complete First Season".
  private static func namesWholeSeason(_ words: [String]) -> Bool {
    words.drop { $0 != "complete" }.prefix(3).contains { ["series", "season", "seasons"].contains($0) }
  }

  /// Throws if the row is known to be no film. `text` is the cell that says so.
  func requireFilm(shownBy text: String) throws(RowFault) {
    if self == .television { throw .television }
    if self == .other { throw RowFault(leftOutAs: "it is no film (\(text.prefix(30)))") }
  }

  private static func keys(_ text: String) -> [String] { text.split(separator: " ").map { Folding.key(String($0)) } }
}
