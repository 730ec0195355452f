import MovieSwiftCore
import MoviesReaders
import Platform

/// What an .nfo file says about the video beside it. The file is XML, a link, both, or any text with a link in it.
struct NFOFile: Equatable {
  static let largestSize: Int = 2 << 20

  private(set) var isTelevision: Bool = false
  /// Whether the file has a `<movie>` tag but can't be parsed as XML.
  private(set) var isBroken: Bool = false
  private(set) var title: String?
  private(set) var originalTitle: String?
  private(set) var year: Int?
  /// The ids that the file gives. More than one of a kind means that it contradicts itself.
  private(set) var tmdbIDs: [Int] = []
  private(set) var imdbIDs: [String] = []

  init(_ file: [UInt8]) {
    // A release's .nfo is often in an encoding that nothing names. Its links can still be read.
    let bytes = TextEncoding.text(of: file, in: TextEncoding.name(for: file)) ?? file
    let end = bytes.firstRange(of: "</movie>".utf8)?.upperBound ?? bytes.count
    let root = try? XMLTree(parsing: Array(bytes[..<end].drop { $0 <= UInt8(ascii: " ") && $0 > 0 }), named: "")
    isTelevision = ["episodedetails", "tvshow"].contains(root?.name)
    isBroken = root == nil && bytes.firstRange(of: "<movie>".utf8) != nil
    if let root, root.name == "movie" { read(root) }
    guard tmdbIDs.isEmpty, imdbIDs.isEmpty else { return }
    // A link inside the XML may be about anything, such as an actor, so only the text after the XML is searched.
    let text = String(decoding: root == nil ? bytes[...] : bytes[end...], as: UTF8.self)
    for word in text.split(whereSeparator: { $0.isWhitespace || !$0.isASCII || "<>\"[]()".contains($0) }) {
      take(address: String(word))
    }
  }

  private mutating func read(_ movie: XMLTree) {
    title = movie.text("title").flatMap { $0.unicodeScalars.count <= FilmName.longestTitle ? $0 : nil }
    originalTitle = movie.text("originaltitle").flatMap { $0 == title || $0.count > FilmName.longestTitle ? nil : $0 }
    let dates = [movie.text("year"), movie.text("premiered")].compactMap { $0 }
    year = dates.flatMap { VideoName($0).words }.compactMap(\.digits).first(where: Film.years.contains)

    var typed: [(kind: String, value: String?)] = movie.all("uniqueid").map {
      ($0.attributes["type"]?.lowercased() ?? "", $0.text)
    }
    typed += movie.all("ids/entry").map { ($0.text("key")?.lowercased() ?? "", $0.text("value")) }
    typed += movie.children.map { ($0.name, $0.attributes["id"] ?? $0.text) }
    for case (let kind, let value?) in typed where ["tmdb", "tmdbid", "imdb", "imdbid"].contains(kind) {
      take(value, isTMDB: kind.hasPrefix("tmdb"))
    }
    // The plain `<id>` counts only if no id with a stated type was found.
    if let id = movie.text("id"), tmdbIDs.isEmpty, imdbIDs.isEmpty { take(id, isTMDB: !id.hasPrefix("tt")) }
  }

  private mutating func take(_ value: String, isTMDB: Bool) {
    if isTMDB, let number = value.digits, MovieID.numbers.contains(number) {
      tmdbIDs = (tmdbIDs + [number]).uniqued()
    } else if let id = FilmName.imdbID(value) {
      imdbIDs = (imdbIDs + [id]).uniqued()
    } else {
      take(address: value)
    }
  }

  private mutating func take(address: String) {
    switch FilmName(address: address.lowercased()) {
    case .imdb(let id): imdbIDs = (imdbIDs + [id]).uniqued()
    case .id(.tmdb(let number)): tmdbIDs = (tmdbIDs + [number]).uniqued()
    default: break
    }
  }
}
