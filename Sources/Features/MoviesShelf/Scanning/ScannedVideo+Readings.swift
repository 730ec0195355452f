import MovieSwiftCore
import Platform

extension ScannedVideo {
  /// Returns the clues in the video's file and folder names, the likeliest first. The first also has any ids.
  func readings(latestYear: Int) -> (clues: [FilmClue], edition: String?) {
    let ownNames = [name].compactMap { $0 }
    // A folder further up, with no year, is more likely named for a genre or a director.
    let named = folders.filter { !ReleaseWords.isCategory($0) }
    let readers = (ownNames + named.prefix(1) + named.dropFirst().filter(NameReader.hasYear)).map { name in
      // A disc's number is dropped, but a lone "Part 2" belongs to the title.
      let part = VideoName(name).part
      let isOfTitle = VideoName(name).words.suffix(2).contains { $0.hasPrefix("p") }
      return NameReader(isOfTitle ? name : part?.rest ?? name, latestYear: latestYear)
    }
    let dated = readers.filter { $0.readings.first?.year != nil }
    let own = name == nil ? [] : readers[0].readings
    var clues = (mayBeAnotherFilm(own, than: dated.first?.readings ?? []) ? own : []) + dated.flatMap(\.readings)
    // A year belongs to the copy, whichever of its names has it.
    for reader in readers where reader.readings.first?.year == nil {
      let year = dated.first?.readings.first?.year
      clues += reader.readings.map { FilmClue(title: $0.title, year: $0.year ?? year) }
    }
    var first =
      clues.first
      ?? FilmClue(title: String((name?.nonBlank ?? Files.name(of: path)).prefix(FilmName.longestTitle)))
    first.tmdbID = readers.compactMap(\.tmdbID).first
    first.imdbID = readers.compactMap(\.imdbID).first
    return (([first] + clues).uniqued(), readers.compactMap(\.edition).first ?? label)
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
    folders.first.flatMap { folder in name?.removingPrefix(folder + " - ")?.trimmed.nonEmpty }
  }
}

extension FilmClue {
  /// Clues made from parts of the title. A translated title often contains the original: as one half, in "Cars - Quatre
  /// roues", or as a name, in "Bienvenue à Gattaca". Without a year, a part says too little.
  var pieces: [FilmClue] {
    guard year != nil, tmdbID == nil, imdbID == nil else { return [] }
    let splits = [" - ", " – ", ": ", ", "].map { title.split(separator: $0, maxSplits: 1) }
    let halves = splits.filter { $0.count == 2 }.min { $0[0].count < $1[0].count }?.map(\.trimmed)
    return (halves ?? [trailingName]).filter { $0.first?.isLowercase == false && $0.count(where: \.isLetter) >= 4 }
      .map { FilmClue(title: $0, year: year) }
  }

  /// The capitalized words that end the title. It is empty unless the title is cased like a sentence.
  private var trailingName: String {
    let words = title.split(separator: " ")
    let isName = { (word: Substring) in word.first?.isLowercase == false }
    guard words.count(where: { !isName($0) }) * 3 >= words.count else { return "" }
    return words.suffix(words.reversed().prefix(while: isName).count).joined(separator: " ")
  }
}
