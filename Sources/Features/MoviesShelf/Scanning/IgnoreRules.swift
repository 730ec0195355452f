import MovieSwiftCore
import MoviesReaders
import Platform

/// The patterns of the ignore files in a folder and in those above it.
struct IgnoreRules {
  /// The raw values are the files' names.
  enum Dialect: String, CaseIterable {
    /// Jellyfin's patterns are those of `.gitignore`.
    case jellyfin = ".ignore"
    /// Plex's have only wildcards, so a bracket or an exclamation mark stands for itself.
    case plex = ".plexignore"
  }

  private struct Rule {
    /// How many folders lie between the top of the tree and the ignore file.
    let depth: Int
    /// The pattern for each name of a path. `**` stands for any number of names.
    let segments: [String]
    let isForFolders: Bool
    let isException: Bool
    let flags: Int32
  }

  static let largestSize: Int = 1 << 20

  private var rules: [Rule] = []

  var isEmpty: Bool { rules.isEmpty }

  /// Returns the lines of an ignore file that are not blank.
  static func lines(of file: [UInt8]) -> [String] {
    let bytes = TextEncoding.text(of: file, in: TextEncoding.name(for: file)) ?? file
    return String(decoding: bytes, as: UTF8.self).split(whereSeparator: \.isNewline).compactMap(\.trimmed.nonEmpty)
  }

  mutating func add(_ lines: [String], in dialect: Dialect, depth: Int) {
    for line in lines where !line.hasPrefix("#") {
      let isException = dialect == .jellyfin && line.hasPrefix("!")
      let pattern = dialect == .plex ? line.replacing("[", with: "[[]") : String(line.dropFirst(isException ? 1 : 0))
      var segments = pattern.split(separator: "/").map { Folding.caseless(String($0)) }
      guard !segments.isEmpty else { continue }
      // A pattern with no slash before its end is for a name at any depth.
      if !pattern.dropLast().contains("/") { segments.insert("**", at: 0) }
      // "Old/**" names what is in the folder, and not the folder itself.
      if segments.last == "**" { segments.append("*") }
      rules.append(
        Rule(
          depth: depth, segments: segments, isForFolders: pattern.hasSuffix("/"), isException: isException,
          flags: dialect == .plex ? FNM_NOESCAPE : 0))
    }
  }

  /// Whether the last pattern that fits a path leaves it out. `names` lead from the top of the tree to the path.
  func ignores(_ names: [String], isFolder: Bool) -> Bool {
    let names = names.map(Folding.caseless)
    let rule = rules.last { rule in (isFolder || !rule.isForFolders) && Self.matches(rule, names.dropFirst(rule.depth))
    }
    return rule?.isException == false
  }

  private static func matches(_ rule: Rule, _ names: ArraySlice<String>) -> Bool {
    // These are the places in the path that the segments so far can lead to, in order.
    var places = [names.startIndex]
    for segment in rule.segments {
      guard let first = places.first else { return false }
      if segment == "**" {
        places = Array(first...names.endIndex)
      } else {
        places = places.filter { $0 < names.endIndex && fnmatch(segment, names[$0], rule.flags) == 0 }.map { $0 + 1 }
      }
    }
    return places.last == names.endIndex
  }
}
