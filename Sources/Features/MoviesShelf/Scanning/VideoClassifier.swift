import MovieSwiftCore
import Platform

/// What looks like one copy of a film on a disk.
struct ScannedVideo: Sendable {
  var files: CopyFiles
  /// The file's name, without its extension and its part number. It is nil for a disc's folder.
  let name: String?
  /// The folders above the video that may be named after its film, the nearest first.
  var folders: [String] = []
  /// Whether no other copy is in the video's folder.
  let isAlone: Bool
  /// The paths where the video's .nfo file may be, the likeliest first.
  let nfoFiles: [String]

  var path: String { files.parts[0].path }
}

/// Sorts the videos of a folder tree into copies, extras and television.
struct VideoClassifier {
  private(set) var copies: [ScannedVideo] = []
  private(set) var extras: Int = 0
  private(set) var episodes: Int = 0

  private static let extraFolders: Set<String> = [
    "behind the scenes", "deleted scenes", "featurettes", "interviews", "scenes", "shorts", "trailers", "other",
    "samples",
    "sample", "clips", "extras", "bonus", "proof",
  ]
  private static let extraEndings: Set<String> = [
    "deleted", "deletedscene", "featurette", "behindthescenes", "interview", "scene", "short", "other",
    "clip", "extra",
  ]

  init(in folders: [DiskFolder], root: String) {
    let withVideos = Set(folders.filter { !$0.videos.isEmpty || $0.disc != nil }.map(\.path))
    var groups: [Group] = []
    var groupIndices: [String: Int] = [:]
    var shows: [String] = []
    for folder in folders {
      if folder.nfoFiles["tvshow"] != nil { shows.append(folder.path + "/") }
      let count = folder.videos.count + (folder.disc == nil ? 0 : 1)
      guard count > 0 else { continue }
      if folder.names.contains(where: VideoName.isSeason) || shows.last.map((folder.path + "/").hasPrefix) == true {
        episodes += count
      } else if Self.holdsExtras(folder, withVideos: withVideos) {
        extras += count
      } else {
        if let disc = folder.disc {
          groups.append(Group(folder: folder, name: nil, kind: disc.kind, parts: [(0, disc.part)]))
        }
        for video in folder.videos { sort(video, in: folder, into: &groups, indices: &groupIndices) }
      }
    }
    copies = Self.scannedVideos(of: groups.flatMap(\.separated), root: root)
  }

  private mutating func sort(
    _ video: CopyFiles.Part, in folder: DiskFolder, into groups: inout [Group], indices: inout [String: Int]
  ) {
    let (stem, ending) = video.path.stemAndEnding
    let name = VideoName(stem)
    if name.isEpisode {
      episodes += 1
      return
    }
    let isBesideLarger = { folder.videos.contains { $0.size > video.size * 3 } }
    let isBesideNamesake = { folder.videos.contains { stem.hasPrefix($0.path.stemAndEnding.stem + "-") } }
    // "The-Big-Short" is a film, unless it is among one film's files.
    let isAmongOneFilmsFiles = {
      NameReader.hasYear(stem) || NameReader.hasYear(folder.names[folder.names.count - 1]) && folder.videos.count > 1
    }
    let hasExtraEnding = name.dashedEnding.map(Self.extraEndings.contains) == true
    if name.isExtra || hasExtraEnding && (isAmongOneFilmsFiles() || isBesideNamesake())
      || name.words.contains("sample") && isBesideLarger()
    {
      extras += 1
      return
    }
    let kind: CopyFiles.Kind = ending == "iso" ? .image : .video
    // A part's number may be on its folder instead, as in Heat/CD1.
    let folderPart = folder.names.count > 1 ? VideoName(folder.names[folder.names.count - 1]).bareNumber : nil
    let isSequel = name.endsLikeSequel && !([stem] + folder.names.suffix(1)).contains(where: NameReader.hasYear)
    guard kind == .video, !isSequel, let number = name.part?.number ?? folderPart else {
      return groups.append(Group(folder: folder, name: stem, kind: kind, parts: [(0, video)]))
    }
    let sharedName = name.part?.rest ?? stem
    // The discs of a box may hold a film each.
    let place = folderPart == nil ? folder.path : Files.folder(of: folder.path)
    let isNamed =
      folderPart == nil || NameReader.hasYear(stem)
      || !folder.names.dropLast().suffix(1).contains(where: NameReader.hasYear)
    let key = isNamed ? "\(place)/\(sharedName.lowercased()).\(ending)" : place
    if let index = indices[key] { return groups[index].parts.append((number, video)) }
    indices[key] = groups.count
    groups.append(Group(folder: folder, name: sharedName, kind: kind, parts: [(number, video)]))
  }

  /// Whether the folder holds extras. "Shorts" does inside a film's folder, but holds films anywhere else.
  private static func holdsExtras(_ folder: DiskFolder, withVideos: Set<String>) -> Bool {
    var path = folder.path
    for depth in folder.names.indices.dropFirst().reversed() {
      path = String(decoding: path.utf8.dropLast(folder.names[depth].utf8.count + 1), as: UTF8.self)
      let name = folder.names[depth].lowercased()
      guard extraFolders.contains(name) else { continue }
      let hasYear = NameReader.hasYear(folder.names[depth - 1])
      let holdsFilms = folder.videos.contains { NameReader.hasYear($0.path.stemAndEnding.stem) }
      if hasYear || !["shorts", "other"].contains(name) || depth > 1 && withVideos.contains(path) && !holdsFilms {
        return true
      }
    }
    return false
  }

  /// Makes a video of each group. A folder's name is a clue if no other copy is under it, or few are and it has a year.
  private static func scannedVideos(of groups: [Group], root: String) -> [ScannedVideo] {
    var counts: [[String]: Int] = [:]
    for group in groups {
      for depth in group.folder.names.indices { counts[Array(group.folder.names[...depth]), default: 0] += 1 }
    }
    return groups.map { group in
      let folder = group.folder
      let isAlone = counts[folder.names] == 1
      let stems = [group.name, group.parts[0].part.path.stemAndEnding.stem].compactMap { $0?.lowercased() }
      var nfoFiles = (stems + ["movie"]).uniqued().compactMap { folder.nfoFiles[$0] }
      // A file that is not named after the video may be another film's.
      let isVersion =
        group.name.map { $0.hasPrefix(folder.names[folder.names.count - 1]) && NameReader.hasYear($0) } ?? true
      if !isAlone, !isVersion { nfoFiles.removeAll { $0.lowercased() == "movie.nfo" } }
      if isAlone, nfoFiles.isEmpty, !(stems + folder.names.suffix(1)).contains(where: NameReader.hasYear) {
        nfoFiles = folder.nfoFiles.values.sorted()
      }
      if group.name == nil { nfoFiles += ["BDMV/index.nfo", "VIDEO_TS/VIDEO_TS.nfo"] }

      var video = ScannedVideo(
        files: CopyFiles(root: root, kind: group.kind, parts: group.parts.sorted(on: \.number).map(\.part)),
        name: group.name, isAlone: isAlone, nfoFiles: nfoFiles.map { folder.path + "/" + $0 })
      for depth in folder.names.indices.reversed() {
        let count = counts[Array(folder.names[...depth]), default: 0]
        let isItself = group.name == nil && depth == folder.names.count - 1
        let isOnlyCopy = count == 1 && depth > 0
        guard isItself || isOnlyCopy || count <= 4 && NameReader.hasYear(folder.names[depth]) else { break }
        video.folders.append(folder.names[depth])
      }
      return video
    }
  }
}

/// Files that may be the parts of one film.
private struct Group {
  let folder: DiskFolder
  let name: String?
  let kind: CopyFiles.Kind
  var parts: [(number: Int, part: CopyFiles.Part)]

  /// This group if its parts count up from one. Otherwise each file is a film of its own, as "The Godfather Part 2" is.
  var separated: [Group] {
    let numbers = parts.map(\.number).sorted()
    if numbers == [0] || numbers.count > 1 && numbers == Array(1...numbers.count) { return [self] }
    return parts.map { _, part in
      Group(folder: folder, name: part.path.stemAndEnding.stem, kind: kind, parts: [(0, part)])
    }
  }
}
