import Platform

/// A list that the user made.
public struct CustomList: Codable, Equatable, Identifiable, Sendable {
  /// The id stays the same when the list is renamed.
  public let id: UUID
  /// No two lists have names that differ only in case.
  public package(set) var name: String
  /// What the list is about.
  public package(set) var description: String?
  /// A smart list holds whatever this finds, and has no entries of its own.
  public package(set) var query: String?
  /// The list's films and cover. A smart list has none.
  public package(set) var contents: ListContents = ListContents()

  package init(id: UUID, name: String, description: String? = nil, query: String? = nil) {
    self.id = id
    self.name = name
    self.description = description
    self.query = query
  }
}

/// The lists that always exist.
public enum BuiltInList: String, CaseIterable, Codable, Sendable {
  /// Films to see. Logging a viewing takes one off.
  case wishlist
  /// Rating a film, or logging a viewing, puts it here.
  case seen
  /// The user's favourites.
  case liked

  package init?(named name: String) {
    let name = Folding.caseless(name)
    self.init(rawValue: name == "watchlist" ? "wishlist" : name)
  }
}

/// A list of either kind.
public enum ListID: Hashable, Sendable, Codable, LosslessStringConvertible {
  /// The wishlist, the seen films or the liked ones.
  case builtIn(BuiltInList)
  /// A list that the user made.
  case custom(CustomList.ID)

  /// Reads a `description`.
  public init?(_ text: String) {
    guard let id = BuiltInList(rawValue: text).map(Self.builtIn) ?? UUID(uuidString: text).map(Self.custom)
    else { return nil }
    self = id
  }

  /// A built-in list's name, or a custom list's UUID.
  public var description: String {
    switch self {
    case .builtIn(let list): list.rawValue
    case .custom(let id): id.uuidString
    }
  }

  /// Decodes the text of a `description`.
  public init(from decoder: any Decoder) throws { self = try Self.decoded(from: decoder) }
  /// Encodes the id as its `description`.
  public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension ListID: TextCoded {}

/// A film's place on a list.
public struct ListEntry: Codable, Hashable, Sendable {
  /// The film has a record in `MoviesState.records`.
  public package(set) var movie: MovieID
  /// The day on which the film was added. It is nil if an import did not say.
  public package(set) var added: CalendarDate?
  /// The user's note on the film in this list.
  public package(set) var note: String?

  package init(movie: MovieID, added: CalendarDate? = nil, note: String? = nil) {
    self.movie = movie
    self.added = added
    self.note = note
  }
}

/// The films of a list, in the user's order and each at most once.
public struct ListContents: Codable, Equatable, Sendable {
  /// The entries, from the top of the list.
  public package(set) var entries: [ListEntry] = []
  /// The film whose poster stands for the list. It is always one of the entries.
  public package(set) var cover: MovieID?

  package init() {}

  /// The entries' films, from the top.
  public var movies: [MovieID] { entries.map(\.movie) }

  /// Whether the film is on the list. This searches the whole list.
  public func contains(_ movie: MovieID) -> Bool { entries.contains { $0.movie == movie } }

  mutating func add(_ movie: MovieID, on day: CalendarDate?) {
    if !contains(movie) { entries.append(ListEntry(movie: movie, added: day)) }
  }

  mutating func remove(_ movie: MovieID) {
    if let index = entries.firstIndex(where: { $0.movie == movie }) { entries.remove(at: index) }
    if cover == movie { cover = nil }
  }

  func index(of movie: MovieID) throws(Problem) -> Int {
    guard let index = entries.firstIndex(where: { $0.movie == movie }) else {
      throw Problem(.notFound, "\(movie) is not on that list.", "Add it with `movies list add` first.")
    }
    return index
  }
}
