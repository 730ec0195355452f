import MovieSwiftCore
import Platform

/// What a table's column holds.
enum Column: CaseIterable, Sendable {
  case title, originalTitle, year, releaseDate, directors, imdbID, tmdbID, address, kind
  case rating, watched, rewatch, tags, review, date, added, position, description
  case status, isSeen, isLiked, isWished, isViewing, filmRating, filmNote, lists, localID, places
  /// This column holds the top of the scale for each row's rating.
  case ratingTop
  case season, episode
  /// These columns describe a copy, and are read only if the rows are copies.
  case format, edition, place, barcode, borrower
  /// A catalogue may have both an EAN and a UPC, and both a review of the film and a note on the copy.
  case otherBarcode, copyNote
  /// These columns are read only in this program's own table.
  case copies, isOwnFilm, company, isSpoiler, isPrivate

  /// The folded headers that name this column. If a table has several of them, the earliest here wins.
  private var names: [String] {
    switch self {
    case .title:
      [
        "title", "filmname", "filmtitle", "movietitle", "moviename", "film", "movie", "name", "titel", "titre",
        "titulo", "titolo", "films", "movies", "titlename",
      ]
    case .originalTitle: ["originaltitle", "akatitle"]
    case .year: ["year", "releaseyear", "yearreleased", "jahr", "annee", "ano", "anno", "jaar"]
    case .releaseDate: ["releasedate", "releasedatemonthdayyear", "released"]
    case .directors: ["directors", "director", "directedby", "regie", "regisseur", "realisateur", "regista"]
    case .imdbID: ["const", "imdbid", "tconst", "imdb", "imdburl"]
    case .tmdbID: ["tmdbid", "tmdb"]
    case .address: ["letterboxduri", "url"]
    case .kind: ["titletype", "itemtype", "contenttype", "mediatype", "type", "typ", "tipo"]
    case .rating:
      [
        "yourrating", "yourated", "myrating", "userrating", "myscore", "rating", "rating10", "stars", "score",
        "bewertung", "calificacion", "voto",
      ]
    case .watched:
      [
        "watcheddate", "datewatched", "watchedat", "watchedon", "watchdate", "dateseen", "seenon", "viewingdate",
        "dateviewed", "viewedon", "gesehenam", "lastwatched", "checked",
      ]
    case .rewatch: ["rewatch"]
    case .tags: ["tags"]
    case .review: ["review", "minireview", "notes", "note", "memo", "comment", "comments"]
    case .date: ["date", "datum", "fecha"]
    case .added: ["created", "listedat", "dateadded", "added", "daterated", "ratedat"]
    case .position: ["position"]
    case .description: ["description"]
    case .status: ["status"]
    case .isSeen: ["seen", "watched", "gesehen", "seenit"]
    case .isLiked: ["liked", "favorite", "favourite"]
    case .isWished: ["wishlist", "watchlist"]
    case .isViewing: ["diaryentry"]
    case .filmRating: ["filmrating"]
    case .filmNote: ["filmnote"]
    case .lists: ["lists"]
    case .localID: ["localid"]
    case .places: ["listplaces"]
    case .format: ["format", "medium", "media", "mediaformat", "discformat"]
    case .edition: ["edition"]
    case .place: ["place", "location", "shelf", "storage"]
    case .barcode: ["barcode", "upc", "ean"]
    case .borrower: ["lentto", "loanedto", "borrower"]
    case .otherBarcode, .copyNote: []
    case .copies: ["copies"]
    case .isOwnFilm: ["ownfilm"]
    case .company: ["with"]
    case .isSpoiler: ["spoiler"]
    case .isPrivate: ["private"]
    case .ratingTop: ["maxrating", "ratingmax", "maxscore", "ratingscale", "outof"]
    case .season: ["season", "seasonnumber", "staffel", "saison", "temporada", "stagione"]
    case .episode: ["episode", "episodenumber", "folge", "episodio"]
    }
  }

  static let ofCopies: [Column] = [.format, .edition, .place, .barcode, .borrower]

  fileprivate func index(among keys: [String]) -> Int? { names.lazy.compactMap(keys.firstIndex).first }
}

/// A table's first row, with the meaning of each column.
struct Header {
  /// The program that wrote the table, where its columns give that away.
  enum Dialect: String {
    case letterboxd, imdb, tmdb, criticker, simkl, movielens, trakt, icheckmovies, own, plain
  }

  let keys: [String]
  let dialect: Dialect
  private(set) var columns: [Column: Int] = [:]
  private(set) var hasNoRatings: Bool = false
  /// Whether the column of types tells films from other things, and is no column of genres or formats.
  private(set) var namesKinds: Bool = false
  private(set) var namesGenres: Bool = false
  /// Whether most titles end like "Heat, 1995", in a table with no column of years.
  private(set) var titlesEndInYears: Bool = false
  private(set) var titlesHoldRatings: Bool = false
  /// For each column, the last number in its header.
  private let numbers: [Int?]

  /// The top of the scale, where the rating's header names it.
  var scale: Double? {
    guard dialect == .plain, let top = columns[.rating].flatMap({ numbers[$0] }) else { return nil }
    return [4, 5, 6, 10, 20, 100].contains(top) ? Double(top) : nil
  }

  init(_ fields: [String]) {
    numbers = fields.map { field in field.prefix(60).split { !$0.isNumber }.last?.digits }
    keys = fields.map { $0.utf8.count > 60 ? "" : Folding.key($0) }
    dialect = Self.dialect(of: keys)
    for column in Column.allCases where !Column.ofCopies.contains(column) {
      columns[column] = column.index(among: keys)
    }
    for column in [Column.copies, .isOwnFilm, .company, .isSpoiler, .isPrivate] where dialect != .own {
      columns[column] = nil
    }
    if dialect == .plain { readRemarks(in: fields) } else { columns[.ratingTop] = nil }
    // Letterboxd has two dates, and only the one that it calls by this name is the day seen.
    if dialect == .letterboxd { columns[.watched] = keys.firstIndex(of: "watcheddate") }
    // TMDB and IMDb give the crowd's average a plain name such as "Rating", which is not the user's rating.
    if dialect == .tmdb || dialect == .imdb, !["yourrating", "yourated"].contains(key(of: .rating)) {
      columns[.rating] = nil
    }
    if dialect == .simkl { columns[.status] = columns.removeValue(forKey: .isWished) }
  }

  /// Finds the columns whose headers add a remark, as in "Date seen (dd/mm)", "Rating /10" and "Rating out of 10".
  private mutating func readRemarks(in fields: [String]) {
    let stems = zip(fields, keys).enumerated().map { index, field in
      guard !field.1.isEmpty, !columns.values.contains(index) else { return "" }
      let stem = field.0.lowercased().prefix { !"([".contains($0) && !$0.isNumber }
      return Folding.key(String(stem).replacing("out of", with: ""))
    }
    for column in [Column.rating, .watched, .date, .isSeen, .year, .directors] where !has(column) {
      guard let index = column.index(among: stems) else { continue }
      // The remark may say that the rating is someone else's, as in "Rating (IMDb)".
      let remark = Folding.words(fields[index]).drop { stems[index].contains($0) }
      guard column != .rating || remark.allSatisfy({ $0.digits != nil || ["out", "of", "to", "stars"].contains($0) })
      else { continue }
      columns[column] = index
    }
  }

  mutating func findColumnsOfCopies(titled titles: [String]) {
    for column in Column.ofCopies { columns[column] = column.index(among: keys) }
    var barcodes = titles.indices.filter { HeaderHints(titles[$0]).isBarcode && $0 != columns[.barcode] }[...]
    columns[.barcode] = columns[.barcode] ?? barcodes.popFirst()
    columns[.otherBarcode] = barcodes.first
    if key(of: .review) == "review" { columns[.copyNote] = keys.firstIndex { ["notes", "note"].contains($0) } }
  }

  /// Gives the column at `index` a meaning. Nil leaves the column out.
  mutating func assign(_ index: Int, to column: Column?) {
    columns = columns.filter { $0.value != index }
    if let column { columns[column] = index }
  }

  private func cells(_ column: Column, of records: [CSVReader.Record]) -> [String] {
    columns[column].map { index in records.compactMap { $0.fields[safe: index]?.trimmed.nonEmpty } } ?? []
  }

  /// Drops the columns whose cells show that their names mean something else.
  mutating func refine(by records: [CSVReader.Record]) {
    guard dialect == .plain else { return }
    let cells = { [self] (column: Column) in self.cells(column, of: records) }
    let hasSeasons = records.contains { record in isTelevision(record.fields) }
    if !hasSeasons { (columns[.season], columns[.episode]) = (nil, nil) }
    // "Stars" may be the cast, and "Rating" may be PG-13. Another column may then have the ratings.
    var otherKeys = keys
    while let index = columns[.rating], Self.holdsNoMarks(self.cells(.rating, of: records)) {
      otherKeys[index] = ""
      columns[.rating] = Column.rating.index(among: otherKeys)
    }
    // A column called just IMDb or TMDB may hold that site's scores.
    for column in [Column.imdbID, .tmdbID] where has(.title) && ["imdb", "tmdb"].contains(key(of: column)) {
      let isScore = { (cell: String) in Rating.mark(in: cell.replacing("%", with: "")).map { $0.mark <= 100 } == true }
      if cells(column).count(where: isScore) * 2 > cells(column).count { columns[column] = nil }
    }
  }

  private static func holdsNoMarks(_ cells: [String]) -> Bool {
    let filled = cells.lazy.filter { !ColumnProfile.saysUnknown($0) }.prefix(300).map(\.halfWidth)
    let marks = filled.count { Rating.mark(inCell: Spreadsheet.unguarded($0)) != nil }
    return filled.count > 1 && marks * 10 < filled.count
  }

  /// Whether the row has a season or an episode. An episode's number alone does not count beside a title, since it may
  /// be that of a film in a saga. Season 0 holds a series' specials.
  func isTelevision(_ fields: [String]) -> Bool {
    guard has(.season) || has(.episode) else { return false }
    let text = { (column: Column) in cell(column, in: fields)?.trimmed ?? "" }
    let number = { (column: Column) in
      Double(decimal: String(text(column).drop { $0.isLetter || $0 == " " }))
    }
    if number(.season).map((1..<100).contains) == true || RowKind.isEpisodeCode(Folding.key(text(.episode))) {
      return true
    }
    return number(.episode) ?? 0 > 0 && (text(.season).digits != nil || text(.title).isEmpty)
  }

  /// Makes the last adjustments from the cells. Call it once each column has its meaning.
  mutating func finish(with records: [CSVReader.Record], isOfLines: Bool) {
    guard dialect == .plain else { return }
    let cells = { [self] (column: Column) in self.cells(column, of: records) }
    if !has(.watched), cells(.isSeen).contains(where: { ![nil, .unknown].contains(LooseDate($0)) }) {
      columns[.watched] = columns[.isSeen]
    }
    // An empty column says nothing of what the rows are.
    if !records.isEmpty, cells(.rating).isEmpty { hasNoRatings = true }
    let kinds = Array(cells(.kind).prefix(300))
    (namesKinds, namesGenres) = (RowKind.areNamed(in: kinds), RowKind.areGenres(kinds))
    guard !isOfLines, !isForLetterboxd else { return }
    let titles = cells(.title).prefix(300)
    titlesEndInYears =
      !has(.year) && titles.count > 1 && titles.count(where: TitleCell.endsInYear) * 3 >= titles.count * 2
    titlesHoldRatings = titles.contains { TitleCell($0).rating != nil }
  }

  /// Whether the header starts like those of the tables that this program writes for Letterboxd.
  var isForLetterboxd: Bool { dialect == .plain && keys.starts(with: OwnFormat.filmColumns.map(Folding.key)) }

  var namesFilms: Bool { has(.title) || has(.imdbID) || has(.tmdbID) }

  func has(_ column: Column) -> Bool { columns[column] != nil }

  func cell(_ column: Column, in fields: [String]) -> String? { columns[column].flatMap { fields[safe: $0] } }

  func key(of column: Column) -> String { columns[column].map { keys[$0] } ?? "" }

  private static func dialect(of keys: [String]) -> Dialect {
    let has = { (names: String...) in names.allSatisfy(keys.contains) }
    if has("diaryentry", "filmrating") { return .own }
    if has("letterboxduri", "name") || has("position", "name", "url") { return .letterboxd }
    if has("const") { return .imdb }
    if has("tmdbid", "seasonnumber", "name") { return .tmdb }
    if has("filmname", "score") { return .criticker }
    if has("simklid") { return .simkl }
    if has("movieid", "averagerating") { return .movielens }
    if has("traktid") { return .trakt }
    return has("checkedcount") ? .icheckmovies : .plain
  }
}
