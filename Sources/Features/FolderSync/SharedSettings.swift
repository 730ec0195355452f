import MovieSwiftCore
import Platform

/// The region, language and services of the first machine that had any, to offer to the machines that join.
package struct SharedSettings: Codable, Equatable, Sendable {
  private static let keys: [Settings.Key] = [.region, .language, .services]

  /// The id of the library that wrote them. Only that one renews them.
  let library: String
  private let values: [String: String]

  /// It is nil where the user has chosen none of them.
  init?(_ settings: Settings, of library: String) {
    let chosen = Self.keys.filter(settings.isChosen)
    guard !chosen.isEmpty else { return nil }
    self.library = library
    values = Dictionary(uniqueKeysWithValues: chosen.map { key in (key.rawValue, settings.text(of: key)) })
  }

  /// Those that are valid, and that the user has not chosen on this machine.
  package func offers(to settings: Settings) -> [(key: Settings.Key, value: String)] {
    Self.keys.filter { !settings.isChosen($0) }.compactMap { key in
      var trial = settings
      guard let value = values[key.rawValue], (try? trial.set(key, to: value)) != nil else { return nil }
      return trial.text(of: key) == settings.text(of: key) ? nil : (key, trial.text(of: key))
    }
  }
}
