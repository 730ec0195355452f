import MovieSwiftCore
import Platform

/// A video file, with its name taken apart.
struct NamedVideo {
  let file: CopyFiles.Part
  let stem: String
  let name: VideoName

  init(_ file: CopyFiles.Part) {
    self.file = file
    stem = file.path.stemAndEnding.stem
    name = VideoName(stem)
  }
}

/// Sorts the videos of a folder tree into copies, extras and television.
struct VideoClassifier {
  private(set) var copies: [ScannedVideo] = []
  private(set) var leftOut: [LeftOut] = []

  /// A folder with a year speaks for at most this many copies.
  private static let mostVersions: Int = 4
  /// A folder with more videos than this is no one film's, and is not weighed again for each folder in it.
  private static let mostVideosOfAFilm: Int = 50

  private let root: String
  private let foldersByPath: [String: DiskFolder]
  /// How many copies are under each folder, by the folder's names.
  private var counts: [[String]: Int] = [:]
  /// Whether the videos in a folder agree on their year, by the folder's path.
  private var holdsOneFilm: [String: Bool] = [:]

  /// Each folder must come after the one that it is in.
  init(in folders: [DiskFolder], root: String) {
    self.root = root
    foldersByPath = folders.keyed(by: \.path)
    let withVideos = Set(folders.filter { !$0.videos.isEmpty || $0.disc != nil }.map(\.path))
    var groups = PartGroups()
    var show: String?
    for folder in folders {
      let isInShow = show.map((folder.path + "/").hasPrefix) == true
      if folder.nfoFiles["tvshow"] != nil, !isInShow { show = folder.path + "/" }
      guard withVideos.contains(folder.path) else { continue }
      if isInShow || folder.nfoFiles["tvshow"] != nil || folder.names.contains(where: VideoName.isSeason) {
        leaveOut(folder, as: .episode)
      } else if Extras.isFolder(folder, withVideos: withVideos) {
        leaveOut(folder, as: .extra)
      } else {
        if let disc = folder.disc { groups.add(disc: disc.part, of: disc.kind, in: folder) }
        for video in films(in: folder) { groups.add(video, in: folder) }
      }
    }
    let found = groups.copies
    for group in found {
      for depth in group.folder.names.indices { counts[Array(group.folder.names[...depth]), default: 0] += 1 }
    }
    for group in found { copies.append(video(of: group)) }
  }

  private mutating func leaveOut(_ folder: DiskFolder, as reason: LeftOut.Reason) {
    let files = folder.videos + [folder.disc?.part].compactMap { $0 }
    leftOut += files.map { LeftOut(path: $0.path, reason: reason) }
  }

  /// Returns the folder's videos that may be films, and leaves out the rest.
  private mutating func films(in folder: DiskFolder) -> [NamedVideo] {
    var videos = folder.videos.map(NamedVideo.init)
    func leaveOut(as reason: LeftOut.Reason, where isLeftOut: (NamedVideo) -> Bool) {
      videos.removeAll { video in
        guard isLeftOut(video) else { return false }
        leftOut.append(LeftOut(path: video.file.path, reason: reason))
        return true
      }
    }
    leaveOut(as: .episode) { $0.name.isEpisode || $0.name.hasSeason }
    leaveOut(as: .extra) { Extras.isFile($0, in: folder) }
    // A number or a size is weaker evidence than an .nfo file that describes this very video as a film.
    let isUndescribed = { (video: NamedVideo) in
      let nfo = folder.nfoFiles[video.stem.lowercased()].flatMap { NFOFile(at: folder.path + "/" + $0) }
      return nfo?.describesFilm != true
    }
    let episodes = NumberedEpisodes.paths(among: videos, in: folder)
    leaveOut(as: .episode) { episodes.contains($0.file.path) && isUndescribed($0) }
    let hasCompany = videos.count > 1 || folder.disc != nil && !videos.isEmpty
    if let film = filmFolder(around: folder) ?? (hasCompany ? FilmFolder(folder, videos: videos) : nil) {
      leaveOut(as: .extra) { film.holdsAsExtra($0) && isUndescribed($0) }
    }
    return videos
  }

  /// Returns the film's folder that this one is in, unless this one has a year or a part's number of its own.
  private func filmFolder(around folder: DiskFolder) -> FilmFolder? {
    guard folder.names.count > 1, NameReader.hasYear(folder.names[folder.names.count - 2]),
      !NameReader.hasYear(folder.name), PartGroups.part(of: folder) == nil,
      let parent = foldersByPath[Files.folder(of: folder.path)], parent.videos.count <= Self.mostVideosOfAFilm
    else { return nil }
    return FilmFolder(parent, videos: parent.videos.map(NamedVideo.init))
  }

  private mutating func video(of group: PartGroup) -> ScannedVideo {
    let isAlone = counts[group.folder.names] == 1
    let hasStockName = group.name.map { VideoName($0).isStock } == true
    return ScannedVideo(
      files: CopyFiles(root: root, kind: group.kind, parts: group.parts.sorted(on: \.number).map(\.part)),
      name: group.name, folders: namingFolders(of: group, hasStockName: hasStockName), isAlone: isAlone,
      nfoFiles: nfoPlaces(of: group, isAlone: isAlone), hasStockName: hasStockName)
  }

  /// A folder's name is a clue if no other copy is under it, or few are and it has a year. The nearest folder that has
  /// a name is one in any case if the video has none.
  private func namingFolders(of group: PartGroup, hasStockName: Bool) -> [String] {
    let names = group.folder.names
    var needsName = hasStockName || group.name == nil
    var found: [String] = []
    for depth in names.indices.reversed() {
      let name = depth == names.count - 1 ? group.sharedFolderName ?? names[depth] : names[depth]
      let count = counts[Array(names[...depth]), default: 0]
      let isOwn = depth == names.count - 1 && group.name == nil
      let isOnlyCopy = count == 1 && depth > 0
      let isShared = count <= Self.mostVersions && (needsName || NameReader.hasYear(name))
      guard isOwn || isOnlyCopy || isShared else { break }
      if !name.isEmpty { found.append(name) }
      needsName = needsName && (name.isEmpty || VideoName(name).bareNumber != nil)
    }
    return found
  }

  private mutating func nfoPlaces(of group: PartGroup, isAlone: Bool) -> [NFOPlace] {
    let folder = group.folder
    var places: [NFOPlace] = []
    func add(_ names: [String?], in folder: DiskFolder, about subject: NFOPlace.Subject) {
      places += names.compactMap { $0 }.map { NFOPlace(path: folder.path + "/" + $0, subject: subject) }
    }
    let stems = [group.name, group.parts[0].part.path.stemAndEnding.stem].compactMap { $0?.lowercased() }
    add((stems + (group.name == nil ? ["video_ts"] : [])).map { folder.nfoFiles[$0] }, in: folder, about: .video)
    if let shared = folder.nfoFiles["movie"] {
      add([shared], in: folder, about: isAlone || isVersion(group) ? .folder : .neighbour)
    }
    if group.name == nil { add(["BDMV/index.nfo", "VIDEO_TS/VIDEO_TS.nfo"], in: folder, about: .video) }
    // Where each part has a folder, the film's own folder is the one above.
    if group.sharedFolderName != nil, counts[Array(folder.names.dropLast())] == 1,
      let parent = foldersByPath[Files.folder(of: folder.path)]
    {
      add([parent.nfoFiles["movie"], parent.nfoFiles[parent.name.lowercased()]], in: parent, about: .folder)
    }
    // A file with any other name may be another film's, so it counts only where the names say too little.
    if isAlone, !folder.nfoFiles.isEmpty, !(stems + [folder.name]).contains(where: NameReader.hasYear) {
      add(folder.nfoFiles.values.sorted(), in: folder, about: .folder)
    }
    return places.uniqued(by: \.path)
  }

  /// Whether a video that shares its folder is the film that the folder is named for.
  private mutating func isVersion(_ group: PartGroup) -> Bool {
    guard let name = group.name, !VideoName(name).isStock else { return true }
    let reading = { (name: String) in NameReader(name, latestYear: Film.years.upperBound).readings.first }
    let folder = group.folder
    guard let own = reading(name), let folders = reading(folder.name) else { return false }
    if folders.year != nil, name.hasPrefix(folder.name) { return true }
    guard Folding.key(own.title) == Folding.key(folders.title) else { return false }
    if let year = folders.year { return own.year ?? year == year }
    // A folder with no year may hold a film and its remake.
    let holdsOne =
      holdsOneFilm[folder.path]
      ?? (Set(folder.videos.compactMap { reading($0.path.stemAndEnding.stem)?.year }).count <= 1)
    holdsOneFilm[folder.path] = holdsOne
    return holdsOne
  }
}
