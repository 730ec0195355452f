import MovieSwiftCore
import MoviesReaders
import Platform

/// A server, a feed or a file that every sync reads.
package struct FollowedSource: Codable, Equatable, Sendable {
  /// The raw values are stored, and are what the user types.
  package enum Kind: String, CaseIterable, Codable, Sendable {
    case jellyfin, plex, kodi, feed, file

    /// The client of a media server, or nil for a feed or a file.
    var server: (any MediaServer.Type)? {
      switch self {
      case .jellyfin: Jellyfin.self
      case .plex: Plex.self
      case .kodi: Kodi.self
      case .feed, .file: nil
      }
    }

    /// What the server's secret is called, or nil for a source that has none.
    package var secretName: String? { server?.secretName }
  }

  /// The flags that say how a file is to be read.
  package struct FileFlags: Codable, Equatable, Sendable {
    package var list: String?
    package var dateOrder: DateOrder?
    package var ratingScale: Double?
    package var encoding: String?
    package var columns: [String] = []

    package init() {}

    func options(on today: CalendarDate) throws -> ImportOptions {
      var options = ImportOptions()
      options.list = list
      options.dateOrder = dateOrder
      options.ratingScale = ratingScale
      options.encoding = encoding
      options.columns = try columns.map(ColumnFlag.init)
      options.today = today
      return options
    }
  }

  private static let longestName: Int = 60

  package let name: String
  package let kind: Kind
  /// A web address, or a file's absolute path. It never holds a secret.
  package let address: String
  package var user: String?
  /// Whether the server's films are kept as copies.
  package var keepsCopies: Bool = false
  package var fileFlags: FileFlags?
  var access: ServerAccess?

  package init(_ kind: Kind, at typed: String, named name: String?, home: String?) throws(Problem) {
    self.kind = kind
    self.name = name?.trimmed ?? kind.rawValue
    guard (1...Self.longestName).contains(self.name.count), !self.name.unicodeScalars.contains(where: \.isInstruction)
    else {
      throw Problem(
        .badInput, "A source's name needs 1 to \(Self.longestName) characters on one line.", "Give another.")
    }
    guard typed.nonBlank != nil else { throw Problem(.badInput, "The address is empty.", "Say where the source is.") }
    address = kind == .file ? Files.absolute(typed, home: home) : try SourceAddress.clean(typed, for: kind)
  }

  /// What the library knows the source by. Its address differs between machines, and its ids change when it is rebuilt.
  var account: String { Folding.caseless(name) }

  /// The source as a message names it.
  var label: String { "“\(name)” at \(address)" }
}

/// What lets a client in at a server. It is stored with the one address that it may be sent to.
struct ServerAccess: Codable, Equatable, Sendable, CustomStringConvertible {
  var secret: String
  /// What the server knows this installation by.
  var device: String = UUID.fresh().uuidString
  /// The server's id for the user whose plays are read.
  var userID: String?

  /// Printing it by mistake gives nothing away.
  var description: String { "a secret" }
}

extension String {
  /// Whether the text can stand in a header, in quotation marks or not, and mean only itself.
  var isToken: Bool {
    (1...4096).contains(utf8.count) && utf8.allSatisfy { $0 > 0x20 && $0 < 0x7f && !#""\,"#.utf8.contains($0) }
  }
}
