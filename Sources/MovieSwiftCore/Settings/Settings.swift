import Platform

/// What `movies config` sets.
package struct Settings: Codable, Equatable, Sendable {
  package enum Key: String, CaseIterable, Sendable {
    case language, region, services
    case posterCache = "poster-cache"
    case player
  }

  private enum CodingKeys: String, CodingKey {
    case chosenLanguage = "language"
    case chosenRegion = "region"
    case chosenServices = "services"
    case chosenPosterCache = "poster-cache"
    case chosenPlayer = "player"
  }

  private var chosenLanguage: String?
  /// Only a region that the user chose changes TMDB's charts.
  package private(set) var chosenRegion: String?
  private var chosenServices: [String]?
  private var chosenPosterCache: Int?
  private var chosenPlayer: String?

  package init() {}

  package var language: String { chosenLanguage ?? "en" }
  package var region: String { chosenRegion ?? "US" }
  package var services: [String] { chosenServices ?? [] }
  package var posterCacheMegabytes: Int { chosenPosterCache ?? 200 }
  package var player: String { chosenPlayer ?? "mpv" }

  package init(file: ConfigFile) throws {
    guard let text = try file.read()?.removingByteOrderMark.nonBlank else { return }
    do {
      let stored = try JSONDecoder().decode(Settings.self, from: Data(text.utf8))
      try set(.language, to: stored.chosenLanguage ?? "")
      try set(.region, to: stored.chosenRegion ?? "")
      try set(.posterCache, to: stored.chosenPosterCache.map(String.init) ?? "")
      chosenServices = stored.chosenServices
      chosenPlayer = stored.chosenPlayer?.nonBlank
    } catch {
      throw Problem(
        .badInput,
        "The settings in \(file.path ?? "") can't be used. \((error as? Problem)?.cause ?? "They are not valid JSON of the right shape.")",
        #"Correct the file, as in {"language": "de", "region": "DE"}, or delete it."#)
    }
  }

  package func save(to file: ConfigFile) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
    try file.write(String(decoding: try encoder.encode(self), as: UTF8.self) + "\n")
  }

  /// Whether the user has set it, and it is not just the default.
  package func isChosen(_ key: Key) -> Bool {
    var unset = self
    try? unset.set(key, to: "")
    return unset != self
  }

  package func text(of key: Key) -> String {
    switch key {
    case .language: language
    case .region: region
    case .services: services.joined(separator: ", ")
    case .posterCache: String(posterCacheMegabytes)
    case .player: player
    }
  }

  package func json(of key: Key) -> JSON {
    key == .services ? services.json : key == .posterCache ? posterCacheMegabytes.json : text(of: key).json
  }

  /// "none", or nothing, puts the default back.
  package mutating func set(_ key: Key, to typed: String) throws(Problem) {
    let text = ["none", "default"].contains(typed.trimmed.lowercased()) ? nil : typed.trimmed.nonEmpty
    switch key {
    case .language: chosenLanguage = try text.map(Codes.language)
    case .player: chosenPlayer = text
    case .region: chosenRegion = try text.map(Codes.region)
    case .services:
      chosenServices = text?.split(separator: ",").compactMap { $0.trimmed.nonEmpty }.uniqued(by: Folding.key)
    case .posterCache:
      let size = text?.digits
      guard text == nil || size.map((0...1_000_000).contains) == true else {
        throw Problem(.badInput, "“\(typed)” is no size.", "Give a whole number of megabytes, such as 200.")
      }
      chosenPosterCache = size
    }
  }
}
