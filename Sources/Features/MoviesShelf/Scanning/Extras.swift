import MovieSwiftCore
import Platform

/// Tells a film's extras by their names and by the names of their folders.
enum Extras {
  /// A folder of one of these names holds extras wherever it is. The names are written without their spaces.
  private static let folders: Set<String> = Set(
    words: """
      extras bonus featurettes interviews scenes trailers teasers samples sample samplescreens clips backdrops thememusic
      plexversions extrafanart extrathumbs
      """)
  /// These may also be a film's title or a kind of film, so they hold extras only inside a film's folder.
  private static let foldersOfAFilm: Set<String> = Set(
    words: "extra shorts short other others trailer featurette interview specials supplements proof subs screens menus")
  /// A file or a folder whose name ends in one of these phrases is an extra, whatever comes before.
  private static let phrases: [[String]] = [
    "behind the scenes", "behindthescenes", "deleted scenes", "deleted scene", "deletedscenes", "deletedscene",
    "featurette", "featurettes", "making of", "makingof", "bonus disc", "bonus disk", "bonus dvd", "bonus features",
    "bonus material", "bonusmaterial", "special features", "extras disc", "gag reel", "bloopers", "outtakes",
  ].map { $0.split(separator: " ").map(String.init) }
  /// A file that has only one of these words for its name is an extra.
  private static let wholeNames: Set<String> = ["theme", "backdrop", "teaser", "extras", "bonus", "menu"]
  /// These words mark an extra after a hyphen, but a film's name may end in one too.
  private static let endings: Set<String> = Set(
    words: "deleted interview scene short other clip extra extras bonus teaser theme")

  /// Whether the folder holds extras, or lies in one that does. `withVideos` has the paths of all folders with a video.
  static func isFolder(_ folder: DiskFolder, withVideos: Set<String>) -> Bool {
    var path = folder.path
    for depth in folder.names.indices.dropFirst().reversed() {
      path = String(decoding: path.utf8.dropLast(folder.names[depth].utf8.count + 1), as: UTF8.self)
      let words = VideoName(folder.names[depth]).unnumberedWords
      if folders.contains(words.joined()) || endsInPhrase(words) { return true }
      guard foldersOfAFilm.contains(words.joined()) || words.last == "extras" || words.last == "bonus" else { continue }
      if folder.names[(depth - 1)...depth].contains(where: NameReader.hasYear) { return true }
      let holdsFilms = folder.videos.contains { NameReader.hasYear($0.path.stemAndEnding.stem) }
      if depth > 1, withVideos.contains(path), !holdsFilms { return true }
    }
    return false
  }

  /// Whether the video's name marks it as an extra.
  static func isFile(_ video: NamedVideo, in folder: DiskFolder) -> Bool {
    let words = video.name.unnumberedWords
    guard let last = words.last else { return false }
    if last == "sample" || last == "trailer" || endsInPhrase(words) || video.name.isDVDMenu { return true }
    if words.count == 1, wholeNames.contains(last) { return true }
    if words.contains("sample"), folder.videos.contains(where: { $0.size / 3 > video.file.size }) { return true }
    guard endings.contains(last), words.count == 1 || video.name.hasHyphen(before: words.count - 1) else {
      return false
    }
    // "The-Big-Short" is a film, unless it is among one film's files.
    return NameReader.hasYear(video.stem) || NameReader.hasYear(folder.name) && folder.videos.count > 1
      || folder.videos.contains { video.stem.hasPrefix($0.path.stemAndEnding.stem + "-") }
  }

  /// Whether a word or a phrase anywhere in the name is typical of extras. That alone is too little to go by.
  static func isHinted(by name: VideoName) -> Bool {
    name.words.indices.contains { index in
      endings.contains(name.words[index]) || ["trailer", "making"].contains(name.words[index])
        || endsInPhrase(name.words[...index])
    }
  }

  private static func endsInPhrase(_ words: some BidirectionalCollection<String>) -> Bool {
    let last = words.last
    return phrases.contains { phrase in phrase.last == last && words.suffix(phrase.count).elementsEqual(phrase) }
  }
}
