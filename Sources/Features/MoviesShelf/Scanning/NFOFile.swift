import MovieSwiftCore
import MoviesReaders
import Platform

/// What an .nfo file says about the video beside it. The file is XML, a link, both, or any text with a link in it.
struct NFOFile: Equatable {
  private static let largestSize: Int = 2 << 20

  private(set) var isTelevision: Bool = false
  /// Whether the file has a `<movie>` element that could be read. A bare link may be a series'.
  private(set) var describesFilm: Bool = false
  /// Whether the file has a `<movie>` tag but can't be parsed as XML.
  private(set) var isBroken: Bool = false
  private(set) var title: String?
  private(set) var originalTitle: String?
  private(set) var year: Int?
  /// The ids that the file gives. More than one of a kind means that it contradicts itself.
  private(set) var tmdbIDs: [Int] = []
  private(set) var imdbIDs: [String] = []
  /// Whether the only id is a bare number in `<id>`. That is TMDB's as a rule, but some scrapers put their own there.
  private(set) var hasBareID: Bool = false

  /// Whether the file says anything about which film the video is, or that it is none.
  var isTelling: Bool { isTelevision || title != nil || !tmdbIDs.isEmpty || !imdbIDs.isEmpty }

  /// Returns nil unless there is a file that can be read and is within the limit.
  init?(at path: String) {
    guard Files.status(of: path)?.isRegular == true, let bytes = try? Files.read(path, limit: Self.largestSize) else {
      return nil
    }
    self.init(bytes)
  }

  init(_ file: [UInt8]) {
    // A release's .nfo is often in an encoding that nothing names. Its ids and links can still be read.
    let bytes =
      TextEncoding.text(of: file, in: TextEncoding.name(for: file)) ?? Array(String(decoding: file, as: UTF8.self).utf8)
    let lowered = bytes.map { (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains($0) ? $0 + 32 : $0 }
    let start = Self.start(of: "movie", in: lowered)
    // A file about several episodes has several roots, and so is no XML document.
    isTelevision = ["episodedetails", "tvshow"].contains { name in
      Self.start(of: name, in: lowered).map { $0 < start ?? .max } == true
    }
    guard !isTelevision else { return }

    var text = bytes
    if let start {
      let end = lowered[start...].firstRange(of: "</movie>".utf8)?.upperBound ?? bytes.count
      if let root = try? XMLTree(parsing: Self.mended(bytes[start..<end]), named: "") {
        describesFilm = true
        read(root)
        // A link inside the XML may be about anything, such as an actor, so only the text around it is searched.
        text.replaceSubrange(start..<end, with: [UInt8(ascii: " ")])
      } else {
        isBroken = true
      }
    }
    guard tmdbIDs.isEmpty, imdbIDs.isEmpty else { return }
    let words = String(decoding: text, as: UTF8.self).split {
      $0.isWhitespace || !$0.isASCII || "<>\"[]()".contains($0)
    }
    for word in words { take(address: String(word)) }
  }

  /// Returns where the first element of a name starts.
  private static func start(of name: String, in bytes: [UInt8]) -> Int? {
    bytes.ranges(of: "<\(name)".utf8).first { range in
      bytes[safe: range.upperBound].map(" \t\r\n/>".utf8.contains) == true
    }?.lowerBound
  }

  /// Mends what Kodi's reader lets pass and XML forbids: an ampersand that starts no entity, and control characters.
  private static func mended(_ xml: ArraySlice<UInt8>) -> [UInt8] {
    var mended: [UInt8] = []
    var isInCDATA = false
    for (index, byte) in zip(xml.indices, xml) {
      switch byte {
      case UInt8(ascii: "<") where xml[index...].starts(with: "<![CDATA[".utf8): isInCDATA = true
      case UInt8(ascii: "]") where xml[index...].starts(with: "]]>".utf8): isInCDATA = false
      case UInt8(ascii: "&") where !isInCDATA && !startsWithEntity(xml[index...]):
        mended += "&amp;".utf8
        continue
      case ..<0x20 where !"\t\r\n".utf8.contains(byte): continue
      default: break
      }
      mended.append(byte)
    }
    return mended
  }

  private static func startsWithEntity(_ xml: ArraySlice<UInt8>) -> Bool {
    guard let end = xml.prefix(12).firstIndex(of: UInt8(ascii: ";")) else { return false }
    let name = String(decoding: xml[..<end].dropFirst(), as: UTF8.self)
    let code = name.removingPrefix("#x").flatMap { Int($0, radix: 16) } ?? name.removingPrefix("#")?.digits
    return ["amp", "lt", "gt", "quot", "apos"].contains(name)
      || code.map { $0 >= 0x20 || [9, 10, 13].contains($0) } == true
  }

  private mutating func read(_ movie: XMLTree) {
    // A title with bytes that were no text would be stored wrongly, so the video's name speaks instead.
    let isUsable = { (title: String) in
      title.unicodeScalars.count <= FilmName.longestTitle && !title.contains("\u{fffd}")
    }
    title = movie.text("title").flatMap { isUsable($0) ? $0 : nil }
    originalTitle = movie.text("originaltitle").flatMap { isUsable($0) && $0 != title ? $0 : nil }
    let dates = [movie.text("year"), movie.text("premiered")].compactMap { $0 }
    year = dates.flatMap { VideoName($0).words }.compactMap(\.digits).first(where: Film.years.contains)

    var typed: [(kind: String, value: String?)] = movie.all("uniqueid").map {
      ($0.attributes["type"]?.lowercased() ?? "", $0.text)
    }
    typed += movie.all("ids/entry").map { ($0.text("key")?.lowercased() ?? "", $0.text("value")) }
    typed += movie.children.map { ($0.name, $0.attributes["id"] ?? $0.text) }
    // An `<id>` may name its site, as in `<id moviedb="imdb">`, or hold ids as attributes, as in `<id TMDB="348">`.
    var bare: [String] = []
    for id in movie.all("id") {
      let attributes = id.attributes.sorted(on: \.key).map { (kind: $0.key.lowercased(), value: $0.value) }
      typed += attributes.map { ($0.kind, $0.value) }
      if let site = attributes.first(where: { ["moviedb", "type", "source"].contains($0.kind) })?.value.nonBlank {
        typed.append((site.lowercased(), id.text))
      } else if let text = id.text {
        bare.append(text)
      }
    }
    for case (let kind, let value?) in typed {
      if ["tmdb", "tmdbid", "themoviedb"].contains(kind) { take(value.trimmed, isTMDB: true) }
      if ["imdb", "imdbid", "imdb_id"].contains(kind) { take(value.trimmed, isTMDB: false) }
    }
    // An id of no stated type counts only if no other was found. IMDb's can be told wherever it stands.
    guard tmdbIDs.isEmpty, imdbIDs.isEmpty else { return }
    let untold = (movie.all("id") + movie.all("uniqueid")).compactMap(\.text).first { FilmName.imdbID($0) != nil }
    // Kodi repeats in `<id>` the id of whichever site it used.
    let otherSites = Set(movie.all("uniqueid").filter { $0.attributes["type"] ?? "unknown" != "unknown" }.map(\.text))
    guard let id = untold ?? bare.first(where: { !otherSites.contains($0) }) else { return }
    take(id, isTMDB: true)
    hasBareID = id.digits != nil && !tmdbIDs.isEmpty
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
