import Platform

/// Where the user's files are, by the XDG rules.
package struct Locations: Sendable {
  private let environment: [String: String]

  package init(environment: [String: String]) { self.environment = environment }

  package func library() throws(Problem) -> String {
    if let path = environment["MOVIES_LIBRARY"]?.nonEmpty { return path }
    guard let folder = folder("XDG_DATA_HOME", or: ".local/share") else { throw .noHome("MOVIES_LIBRARY") }
    return folder + "/library.sqlite"
  }

  package var posters: String? { folder("XDG_CACHE_HOME", or: ".cache").map { $0 + "/posters" } }

  private func configFile(_ name: String) -> ConfigFile {
    ConfigFile(path: folder("XDG_CONFIG_HOME", or: ".config").map { "\($0)/\(name)" })
  }

  package var token: ConfigFile { configFile("token") }
  package var login: ConfigFile { configFile("login.json") }
  package var sources: ConfigFile { configFile("sources.json") }
  package var settings: ConfigFile { configFile("config.json") }
  package var importAnswers: ConfigFile { configFile("columns.json") }
  /// The devices that may use the web app of the library at this path.
  package func devices(ofLibrary path: String) -> ConfigFile {
    configFile("devices/\(String(Files.resolvingLinks(path).utf8.stableHash, radix: 16)).json")
  }

  package var tmdbLogo: ConfigFile { configFile("tmdb-logo.svg") }

  private func folder(_ variable: String, or fallback: String) -> String? {
    (environment[variable]?.nonEmpty ?? environment["HOME"]?.nonEmpty.map { "\($0)/\(fallback)" }).map {
      $0 + "/movies"
    }
  }
}

/// A small file of settings or secrets, which only its owner may read.
package struct ConfigFile: Sendable {
  /// The path is nil if neither HOME nor XDG_CONFIG_HOME is set.
  package let path: String?

  package func read() throws -> String? {
    guard let path, Files.exists(path) else { return nil }
    guard let text = String(validating: try Files.read(path, limit: 1 << 20), as: UTF8.self) else {
      throw Problem(.badInput, "\(path) can't be used: it is not UTF-8.", "Save it as UTF-8, or delete it.")
    }
    return text
  }

  package func write(_ text: String) throws {
    guard let path else { throw Problem.noHome("XDG_CONFIG_HOME") }
    try Files.makeFolder(Files.folder(of: path))
    try Files.replace(path, with: Array(text.utf8), mode: 0o600)
  }

  /// Deletes the file, and returns whether it existed.
  @discardableResult
  package func remove() throws -> Bool {
    guard let path, Files.exists(path) else { return false }
    guard unlink(path) == 0 else { throw FileError(path: path) }
    return true
  }
}

extension Problem {
  package static func noHome(_ variable: String) -> Problem {
    Problem(.failed, "HOME is not set, so there is no usual place for this file.", "Set HOME or \(variable).")
  }
}
