import MovieSwiftCore
import Platform

/// What the names of a video and its folders say about its film.
struct Readings {
  /// The likeliest clue comes first, and also has any ids. There is always one.
  var clues: [FilmClue]
  /// The clues that may well be about something else, so that a match by one of them is unconfirmed.
  var weak: Set<FilmClue> = []
  var edition: String?
}

extension ScannedVideo {
  func readings(latestYear: Int) -> Readings {
    // A folder further up, with no year, is more likely named for a genre or a director.
    let named = folders.filter { !ReleaseWords.isCategory($0) }
    let folderNames = Array(named.prefix(1) + named.dropFirst().filter(NameReader.hasYear))
    let ownName = hasStockName ? nameBeforeTitleNumber : name
    let readers = ([ownName].compactMap { $0 } + folderNames).map { name in
      // A disc's number is dropped, but a lone "Part 2" belongs to the title.
      let part = VideoName(name).part
      let isOfTitle = VideoName(name).words.suffix(2).contains { $0.hasPrefix("p") }
      return NameReader(isOfTitle ? name : part?.rest ?? name, latestYear: latestYear)
    }
    let dated = readers.filter { $0.readings.first?.year != nil }
    let own = ownName == nil ? [] : readers[0].readings
    let isOwnFirst = !hasStockName && mayBeAnotherFilm(own, than: dated.first?.readings ?? [])
    var clues = (isOwnFirst ? own : []) + dated.flatMap(\.readings)
    // A year belongs to the copy, whichever of its names has it.
    for reader in readers where reader.readings.first?.year == nil {
      let year = dated.first?.readings.first?.year
      clues += reader.readings.map { FilmClue(title: $0.title, year: $0.year ?? year) }
    }
    var weak: Set<FilmClue> = []
    if let own = own.first, !hasStockName {
      let ownTitles = Set(readers[0].readings.map { Folding.key($0.title) })
      for clue in clues where !ownTitles.contains(Folding.key(clue.title)) {
        switch trust(inFolder: clue, ofFile: own) {
        case .full: break
        case .weak: weak.insert(clue)
        case .none: clues.removeAll { $0 == clue }
        }
      }
    }
    var first =
      clues.first
      ?? FilmClue(title: String((name?.nonBlank ?? Files.name(of: path)).prefix(FilmName.longestTitle)))
    first.tmdbID = readers.compactMap(\.tmdbID).first
    first.imdbID = readers.compactMap(\.imdbID).first
    // A stock name that no folder explains is no title, though some film may have it.
    if clues.isEmpty, hasStockName { first.trust = .neverMatch }
    // Several titles of one disc that are alike in size may be cuts of a film, or episodes.
    if hasStockName, !isAlone { weak.formUnion(clues) }
    return Readings(
      clues: ([first] + clues).uniqued(), weak: weak, edition: readers.compactMap(\.edition).first ?? label)
  }

  private enum FolderTrust { case full, weak, none }

  /// Says how far a folder's title speaks for a file that has another.
  private func trust(inFolder folder: FilmClue, ofFile file: FilmClue) -> FolderTrust {
    let (folderKey, fileKey) = (Folding.key(folder.title), Folding.key(file.title))
    let yearsApart = file.year.flatMap { own in folder.year.map { abs($0 - own) } } ?? 0
    if yearsApart > 1 { return isAlone ? .weak : .none }
    // "Rocky 2" in the folder "Rocky" is a sequel. Where the folder has a year, the number may count parts instead.
    if let sequel = Sequel(file.title), sequel.number > 1, Folding.key(sequel.series) == folderKey {
      return folder.year == nil ? .none : .weak
    }
    return isAlone || fileKey.contains(folderKey) || file.year != nil ? .full : .weak
  }

  /// The disc's label in a name such as "Heat_t00". It is nil where the label says nothing, as in "title_t00" or "B1_t00".
  private var nameBeforeTitleNumber: String? {
    guard let name, VideoName(name).hasTitleNumber else { return nil }
    let label = String(name.dropLast(3))
    return label.count(where: \.isLetter) < 2 || VideoName(label).isStock ? nil : label
  }

  /// Whether the file's name is tried before its folder's. A folder with a year usually comes first, but not for
  /// "Aliens" in "Alien (1979)", nor for each film in "Favourites 2020".
  private func mayBeAnotherFilm(_ own: [FilmClue], than folder: [FilmClue]) -> Bool {
    guard let title = own.first, title.year == nil, let folderKey = folder.first.map({ Folding.key($0.title) }) else {
      return false
    }
    let keys = own.map { Folding.key($0.title) }
    return !keys.contains(folderKey) && (!isAlone || keys[0].hasPrefix(folderKey))
  }

  /// The edition as Jellyfin names it: the file has its folder's name, then " - " and a label.
  private var label: String? {
    folders.first.flatMap { folder in name?.removingPrefix(folder + " - ") }.flatMap(ReleaseWords.edition(labelled:))
  }
}
