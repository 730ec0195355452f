import Platform

/// The whole state as versioned JSON. It holds no secret, since the state holds none.
package struct Backup: Codable {
  static let format: String = "movies-backup"
  /// Raise it when an older release could not read a backup whole.
  package static let version: Int = 1
  static let sizeLimit: Int = 1 << 30

  private let format: String
  private let version: Int
  package let state: MoviesState

  package init(_ state: MoviesState) {
    format = Self.format
    version = Self.version
    self.state = state
  }

  /// Reads and checks a backup, or a snapshot of a library.
  package init(file path: String) throws {
    if Library.isDatabase(path) {
      self.init(try Snapshots.state(in: path).validated())
      return
    }
    let name = Files.name(of: path)
    let bytes = try Files.read(path, limit: Self.sizeLimit)
    struct Stamp: Decodable { let format: String, version: Int }
    let data = Data(TextEncoding.utf8(from: bytes) ?? [])
    let stamp = try? JSONDecoder().decode(Stamp.self, from: data)
    guard let stamp, stamp.format == Self.format else {
      let advice =
        stamp?.format == JSONExport.format
        ? "It is an export: use `movies import` for it." : "Give a file that `movies backup` wrote."
      throw Problem(.failed, "\(name) is no backup, or is cut short. Nothing was changed.", advice)
    }
    guard stamp.version <= Self.version else {
      throw Problem(.failed, "A newer release of movies wrote \(name).", "Upgrade movies to restore it.")
    }
    guard let backup = try? JSONDecoder().decode(Backup.self, from: data) else {
      throw Problem(.failed, "The backup \(name) is damaged. Nothing was changed.", "Use an earlier backup.")
    }
    self.init(try backup.state.validated())
  }

  /// `JSONEncoder` leaves some control characters as they are, which `cat` would hand to a terminal.
  package func bytes() throws -> [UInt8] {
    let text = try String(json: self)
    guard text.unicodeScalars.contains(where: \.isInstruction) else { return Array(text.utf8) + [0x0a] }
    return text.unicodeScalars.flatMap { ($0.isInstruction ? $0.escaped : String($0)).utf8 } + [0x0a]
  }
}
