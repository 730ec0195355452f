import MovieSwiftCore
import Platform

/// The region, language and services of the first machine that had any, to offer to the machines that join.
package struct SharedSettings: Codable, Equatable, Sendable {
  private static let keys: [Settings.Key] = [.region, .language, .services]

  /// The id of the library that wrote the settings. Only that library updates them.
  let library: String
  private let values: [String: String]

  /// Returns nil if the user has chosen none of the shared settings.
  init?(_ settings: Settings, of library: String) {
    let chosen = Self.keys.filter(settings.isChosen)
    guard !chosen.isEmpty else { return nil }
    self.library = library
    values = Dictionary(uniqueKeysWithValues: chosen.map { key in (key.rawValue, settings.text(of: key)) })
  }

  /// Returns the shared settings that are valid, differ from this machine's, and were not chosen here.
  package func offers(to settings: Settings) -> [(key: Settings.Key, value: String)] {
    Self.keys.filter { !settings.isChosen($0) }.compactMap { key in
      var trial = settings
      guard let value = values[key.rawValue], (try? trial.set(key, to: value)) != nil else { return nil }
      return trial.text(of: key) == settings.text(of: key) ? nil : (key, trial.text(of: key))
    }
  }
}
