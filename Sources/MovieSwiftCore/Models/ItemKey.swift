import Platform

/// Names a film in the same way on every machine, which `local:7` does not.
package enum FilmKey: Hashable, Comparable, Sendable, Codable, LosslessStringConvertible {
  case tmdb(Int)
  /// A local film, by its hidden id.
  case own(String)

  package init?(_ text: String) {
    if let uid = text.removingPrefix("own:"), uid.isHiddenID {
      self = .own(uid)
    } else if let number = text.removingPrefix("tmdb:")?.digits, MovieID.numbers.contains(number) {
      self = .tmdb(number)
    } else {
      return nil
    }
  }

  package var description: String {
    switch self {
    case .tmdb(let number): "tmdb:" + String(number)
    case .own(let uid): "own:" + uid
    }
  }

  package init(from decoder: any Decoder) throws { self = try Self.decoded(from: decoder) }
  package func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension FilmKey: TextCoded {}

/// Names one thing of the user's in the same way on every machine. A shared folder's files hold its `description`.
package enum ItemKey: Hashable, Sendable, LosslessStringConvertible {
  /// A film's name, rating and note.
  case film(FilmKey)
  /// A viewing, by its hidden id.
  case viewing(String)
  /// A list, without its entries.
  case list(ListID)
  case entry(ListID, FilmKey)
  /// The link from a local film to the film that it has become.
  case link(FilmKey)
  /// A copy, by its hidden id.
  case copy(String)
  /// A row of a kind of data that travels whole, such as a followed person.
  case row(kind: String, key: String)
  /// A source's row, by its `RowKey`: its match decision and its provenance, which must win or lose together.
  case sourceRow(String)
  case importSource(String)

  package init?(_ text: String) {
    guard let (kind, rest) = Self.split(text), let key = Self(kind: kind, rest) else { return nil }
    self = key
  }

  private init?(kind: String, _ rest: String) {
    let key: ItemKey? =
      switch kind {
      case "film": FilmKey(rest).map(Self.film)
      case "viewing": rest.isHiddenID ? .viewing(rest) : nil
      case "list": ListID(rest).map(Self.list)
      case "entry": Self.entry(named: rest)
      case "link": FilmKey(rest).map(Self.link)
      case "copy": rest.isHiddenID ? .copy(rest) : nil
      case "imported": .sourceRow(rest)
      case "source": .importSource(rest)
      default: .row(kind: kind, key: rest)
      }
    guard let key else { return nil }
    self = key
  }

  package var description: String {
    switch self {
    case .film(let film): "film/" + film.description
    case .viewing(let uid): "viewing/" + uid
    case .list(let list): "list/" + list.description
    case .entry(let list, let film): Self.prefix(ofEntriesIn: list) + film.description
    case .link(let film): "link/" + film.description
    case .copy(let uid): "copy/" + uid
    case .row(let kind, let key): kind + "/" + key
    case .sourceRow(let key): "imported/" + key
    case .importSource(let id): "source/" + id
    }
  }

  package static func prefix(ofEntriesIn list: ListID) -> String { "entry/" + list.description + "/" }

  private static func entry(named text: String) -> ItemKey? {
    guard let (list, film) = split(text), let list = ListID(list), let film = FilmKey(film) else { return nil }
    return .entry(list, film)
  }

  /// Splits at the first slash. It works on bytes, since a combining mark would form one character with the slash.
  private static func split(_ text: String) -> (String, String)? {
    guard let slash = text.utf8.firstIndex(of: UInt8(ascii: "/")) else { return nil }
    let rest = text.utf8[slash...].dropFirst()
    return (String(decoding: text.utf8[..<slash], as: UTF8.self), String(decoding: rest, as: UTF8.self))
  }
}

extension String {
  /// Whether it has the form of a viewing's or a local film's hidden id: sixteen hexadecimal digits.
  package var isHiddenID: Bool { utf8.count == 16 && utf8.allSatisfy(\.isLowercaseHexDigit) }
}

/// Knows the hidden ids behind one library's numbers.
package protocol HiddenIDLookup {
  /// `number` is a viewing's id, or a local film's `MovieID.number`, which is negative.
  func hiddenID(of number: Int) throws -> String?
}

extension HiddenIDLookup {
  package func key(of film: MovieID) throws -> FilmKey? {
    if let number = film.tmdbID { return .tmdb(number) }
    return try hiddenID(of: film.number).map(FilmKey.own)
  }

  /// Returns the item for a source's row. If the row's key has a film's number in it, a `FilmKey` replaces that.
  package func item(ofRow key: String) throws -> ItemKey? {
    guard let film = RowKey.typedFilm(in: key, as: MovieID.self) else { return .sourceRow(key) }
    return try self.key(of: film).map { film in .sourceRow(RowKey.typed(film)) }
  }
}
