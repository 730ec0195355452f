import MovieSwiftCore
import Platform

/// What looks like one copy of a film on a disk.
struct ScannedVideo: Sendable {
  var files: CopyFiles
  /// Its file's name, without the ending and the number of its part. Nil for a disc's folder.
  let name: String?
  /// The folders above it that may be named for it, the nearest first.
  var folders: [String] = []
  /// Whether it has its folder to itself.
  let isAlone: Bool
  /// The paths where its .nfo file may be, the likeliest first.
  let sideFiles: [String]

  var path: String { files.parts[0].path }
}

/// Sorts the videos of a tree into copies, extras and television. Pure.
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
      if folder.sideFiles["tvshow"] != nil { shows.append(folder.path + "/") }
      let count = folder.videos.count + (folder.disc == nil ? 0 : 1)
      guard count > 0 else { continue }
      if folder.names.contains(where: VideoName.isSeason) || shows.last.map((folder.path + "/").hasPrefix) == true {
        episodes += count
      } else if Self.isOfExtras(folder, withVideos: withVideos) {
        extras += count
      } else {
        if let disc = folder.disc {
          groups.append(Group(folder: folder, name: nil, kind: disc.kind, parts: [(0, disc.part)]))
        }
        for video in folder.videos { sort(video, in: folder, into: &groups, indices: &groupIndices) }
      }
    }
    copies = Self.finds(of: groups.flatMap(\.separated), root: root)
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
    let isOfFilm = {
      NameReader.hasYear(stem) || NameReader.hasYear(folder.names[folder.names.count - 1]) && folder.videos.count > 1
    }
    let hasEnding = name.dashedEnding.map(Self.extraEndings.contains) == true
    if name.isExtra || hasEnding && (isOfFilm() || isBesideNamesake())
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
    let shared = name.part?.rest ?? stem
    // The discs of a box may hold a film each.
    let place = folderPart == nil ? folder.path : Files.folder(of: folder.path)
    let isNamed =
      folderPart == nil || NameReader.hasYear(stem)
      || !folder.names.dropLast().suffix(1).contains(where: NameReader.hasYear)
    let key = isNamed ? "\(place)/\(shared.lowercased()).\(ending)" : place
    if let index = indices[key] { return groups[index].parts.append((number, video)) }
    indices[key] = groups.count
    groups.append(Group(folder: folder, name: shared, kind: kind, parts: [(number, video)]))
  }

  /// "Shorts" holds extras inside a film's folder, and films anywhere else.
  private static func isOfExtras(_ folder: DiskFolder, withVideos: Set<String>) -> Bool {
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

  /// A folder's name says something of a copy if no other copy is under it, or few and it has a year.
  private static func finds(of groups: [Group], root: String) -> [ScannedVideo] {
    var counts: [[String]: Int] = [:]
    for group in groups {
      for depth in group.folder.names.indices { counts[Array(group.folder.names[...depth]), default: 0] += 1 }
    }
    return groups.map { group in
      let folder = group.folder
      let isAlone = counts[folder.names] == 1
      let stems = [group.name, group.parts[0].part.path.stemAndEnding.stem].compactMap { $0?.lowercased() }
      var sideFiles = (stems + ["movie"]).uniqued().compactMap { folder.sideFiles[$0] }
      // A file that is not named after the video may be another film's.
      let isVersion =
        group.name.map { $0.hasPrefix(folder.names[folder.names.count - 1]) && NameReader.hasYear($0) } ?? true
      if !isAlone, !isVersion { sideFiles.removeAll { $0.lowercased() == "movie.nfo" } }
      if isAlone, sideFiles.isEmpty, !(stems + folder.names.suffix(1)).contains(where: NameReader.hasYear) {
        sideFiles = folder.sideFiles.values.sorted()
      }
      if group.name == nil { sideFiles += ["BDMV/index.nfo", "VIDEO_TS/VIDEO_TS.nfo"] }

      var find = ScannedVideo(
        files: CopyFiles(root: root, kind: group.kind, parts: group.parts.sorted(on: \.number).map(\.part)),
        name: group.name, isAlone: isAlone, sideFiles: sideFiles.map { folder.path + "/" + $0 })
      for depth in folder.names.indices.reversed() {
        let count = counts[Array(folder.names[...depth]), default: 0]
        let isItself = group.name == nil && depth == folder.names.count - 1
        guard isItself || count == 1 && depth > 0 || count <= 4 && NameReader.hasYear(folder.names[depth]) else {
          break
        }
        find.folders.append(folder.names[depth])
      }
      return find
    }
  }
}

/// Files that may be the parts of one film.
private struct Group {
  let folder: DiskFolder
  let name: String?
  let kind: CopyFiles.Kind
  var parts: [(number: Int, part: CopyFiles.Part)]

  /// Parts count from one. Any others are films of their own, as "The Godfather Part 2" is.
  var separated: [Group] {
    let numbers = parts.map(\.number).sorted()
    if numbers == [0] || numbers.count > 1 && numbers == Array(1...numbers.count) { return [self] }
    return parts.map { _, part in
      Group(folder: folder, name: part.path.stemAndEnding.stem, kind: kind, parts: [(0, part)])
    }
  }
}
