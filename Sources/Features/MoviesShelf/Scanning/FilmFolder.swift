import MovieSwiftCore
import Platform

/// A folder that is given to one film, in which a far smaller video is an extra.
struct FilmFolder {
  /// Sizes say nothing unless the largest video is at least this large.
  private static let smallestFeature: Int = 300 << 20
  /// A file of this size may hold a whole film, as one made to fit a CD does.
  private static let smallestCopy: Int = 500 << 20
  /// A file that is named just like the film is taken for a poor copy of it, down to this size.
  private static let smallestNamesake: Int = 100 << 20
  /// A video is far smaller than the feature if it would fit in it this many times.
  private static let ratio: Int = 5

  private let isDated: Bool
  private let title: String
  private let year: Int?
  private let featureSize: Int

  /// Returns nil unless the folder is named for its largest video.
  init?(_ folder: DiskFolder, videos: [NamedVideo]) {
    let largest = videos.max { $0.file.size < $1.file.size }
    let size = max(folder.disc?.part.size ?? 0, largest?.file.size ?? 0)
    // The folder may be one disc of several, as in "Heat (1995)/Disc 1".
    let name = folder.names.suffix(2).last { VideoName($0).bareNumber == nil } ?? folder.name
    guard size >= Self.smallestFeature, !ReleaseWords.isCategory(name), let reading = Self.reading(of: name),
      !ReleaseWords.isCategory(reading.title)
    else { return nil }
    (title, year, featureSize) = (Folding.key(reading.title), reading.year, size)
    isDated = year != nil
    guard let largest, largest.file.size == size, !largest.name.isStock else { return }

    let own = Self.reading(of: largest.stem)
    if own.map({ Folding.key($0.title) }) == title { return }
    // A release's own folder speaks for a file with any name, but "Best of 2001" does not.
    let isOfRelease = name.contains("(") || VideoName(name).words.contains(where: ReleaseWords.isTechnical)
    let isOnlyFeature = videos.count { $0.file.size > size / Self.ratio && $0.name.part == nil } <= 1
    guard isDated, isOfRelease, isOnlyFeature, own?.year ?? year == year else { return nil }
  }

  func holdsAsExtra(_ video: NamedVideo) -> Bool {
    let size = video.file.size
    // The titles of a ripped disc that are about as large as the feature are other cuts of it.
    if video.name.isStock { return size < featureSize / 2 && video.name.part == nil }
    guard size <= featureSize / Self.ratio, video.name.part == nil else { return false }

    let reader = NameReader(video.stem, latestYear: Film.years.upperBound)
    let own = reader.readings.first
    let ownTitle = Folding.key(own?.title ?? "")
    let hasTitle = ownTitle.contains(title)
    let namesAnotherFilm = own?.year != nil && (own?.year != year || !hasTitle)
    if reader.tmdbID != nil || reader.imdbID != nil { return false }
    if Extras.isHinted(by: video.name), own?.year == nil || hasTitle { return isDated || size < Self.smallestCopy }
    if namesAnotherFilm { return false }
    if ownTitle == title, !video.stem.contains(" - ") { return size < Self.smallestNamesake }
    // A larger file may be a version or a sequel, and in a folder with no year any film of the series.
    let isVersion = hasTitle || reader.edition != nil
    return size < Self.smallestCopy || isDated && !isVersion
  }

  private static func reading(of name: String) -> FilmClue? {
    NameReader(name, latestYear: Film.years.upperBound).readings.first
  }
}
