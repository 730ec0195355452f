import MovieSwiftCore
import Platform

/// The files or discs that make up one copy.
struct PartGroup {
  let folder: DiskFolder
  /// The files' name without the part's number. It is nil for a disc's folder.
  let name: String?
  let kind: CopyFiles.Kind
  var parts: [(number: Int, part: CopyFiles.Part)]
  /// The name that the parts' folders share, where each part has one of its own. It is empty for "Disc 1".
  var sharedFolderName: String?
}

/// Gathers the videos and discs that are numbered as the parts of one film.
struct PartGroups {
  /// Each disc of a box with one of these words in its name holds a film of its own.
  private static let boxWords: Set<String> = Set(
    words: "box boxset collection trilogy trilogie quadrilogy tetralogy duology anthology saga coffret")

  /// A group here has the numbers that its names gave, whether or not they count up from one.
  private var groups: [(whole: PartGroup, members: [PartGroup])] = []
  private var indices: [String: Int] = [:]

  /// The copies. Files whose numbers do not count up from one are a film each, as "The Godfather Part 2" is.
  var copies: [PartGroup] {
    groups.flatMap { whole, members in
      let numbers = whole.parts.map(\.number).sorted()
      return numbers.count > 1 && numbers == Array(1...numbers.count) ? [whole] : members
    }
  }

  mutating func add(disc: CopyFiles.Part, of kind: CopyFiles.Kind, in folder: DiskFolder) {
    let single = PartGroup(folder: folder, name: nil, kind: kind, parts: [(0, disc)])
    guard let part = Self.part(of: folder), !Self.isBox(part.rest, folder.names.dropLast().last ?? "") else {
      return groups.append((single, [single]))
    }
    let numbered = PartGroup(
      folder: folder, name: nil, kind: kind, parts: [(part.number, disc)], sharedFolderName: part.rest)
    add(numbered, orAlone: single, key: "\(Files.folder(of: folder.path))/\(part.rest.lowercased())/\(kind)")
  }

  mutating func add(_ video: NamedVideo, in folder: DiskFolder) {
    let ending = video.file.path.stemAndEnding.ending
    let kind: CopyFiles.Kind = FileEndings.images.contains(ending) ? .image : .video
    let single = PartGroup(folder: folder, name: video.stem, kind: kind, parts: [(0, video.file)])
    let ownPart = kind == .image ? video.name.discPart : video.name.part
    // A part's number may be on its folder instead, as in Heat/CD1.
    let folderPart = Self.part(of: folder)
    let isSequel = video.name.endsLikeSequel && ![video.stem, folder.name].contains(where: NameReader.hasYear)
    let sharedName = ownPart?.rest ?? video.stem
    guard !isSequel, let number = ownPart?.number ?? folderPart?.number, kind == .video || !Self.isBox(sharedName)
    else {
      return groups.append((single, [single]))
    }
    let numbered = PartGroup(
      folder: folder, name: sharedName, kind: kind, parts: [(number, video.file)], sharedFolderName: folderPart?.rest)
    let nameKey = "\(sharedName.lowercased()).\(ending)"
    guard let folderPart else { return add(numbered, orAlone: single, key: "\(folder.path)/\(nameKey)") }

    // The discs of a box may hold a film each, so the files' names must agree unless the folders name one film.
    let folderNames = [folderPart.rest] + folder.names.dropLast().suffix(1)
    let isOneFilm =
      !folderNames.contains { Self.isBox($0) }
      && (video.name.isStock || folderNames.contains(where: NameReader.hasYear) && !NameReader.hasYear(video.stem))
    let place = "\(Files.folder(of: folder.path))/\(folderPart.rest.lowercased())"
    if video.name.isStock, !isOneFilm { return groups.append((single, [single])) }
    add(numbered, orAlone: single, key: "\(place)/\(isOneFilm ? kind.rawValue : nameKey)")
  }

  private mutating func add(_ numbered: PartGroup, orAlone single: PartGroup, key: String) {
    guard let index = indices[key] else {
      indices[key] = groups.count
      return groups.append((numbered, [single]))
    }
    groups[index].whole.parts += numbered.parts
    groups[index].members.append(single)
  }

  /// Returns the number of a folder such as "CD1" or "Heat (1995) disc 2", and the rest of its name.
  static func part(of folder: DiskFolder) -> (number: Int, rest: String)? {
    let name = VideoName(folder.name)
    guard folder.names.count > 1, !name.endsLikeSequel || NameReader.hasYear(folder.name) else { return nil }
    return name.discPart.map { ($0.number, VideoName($0.rest).words.isEmpty ? "" : $0.rest.trimmed) }
  }

  private static func isBox(_ names: String...) -> Bool {
    // The first name that has any words is the one that describes the discs.
    let words = names.lazy.map { VideoName($0).words }.first { !$0.isEmpty } ?? []
    // "Bird Box (2018)" is one film, and so is a disc of the Criterion Collection.
    let isDated = words.dropFirst().count { $0.digits.map(Film.years.contains) == true } == 1
    return words.contains(where: boxWords.contains) && !isDated
  }
}
