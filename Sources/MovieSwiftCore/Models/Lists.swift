import Platform

/// A list that the user made.
public struct CustomList: Codable, Equatable, Identifiable, Sendable {
  public let id: UUID
  public package(set) var name: String
  public package(set) var description: String?
  /// A smart list holds whatever this finds, and has no entries of its own.
  public package(set) var query: String?
  public package(set) var contents: ListContents = ListContents()
}

/// The lists that always exist.
public enum BuiltInList: String, CaseIterable, Codable, Sendable {
  case wishlist, seen, liked

  package init?(named name: String) {
    let name = Folding.caseless(name)
    self.init(rawValue: name == "watchlist" ? "wishlist" : name)
  }
}

public enum ListID: Hashable, Sendable, Codable, LosslessStringConvertible {
  case builtIn(BuiltInList)
  case custom(CustomList.ID)

  public init?(_ text: String) {
    guard let id = BuiltInList(rawValue: text).map(Self.builtIn) ?? UUID(uuidString: text).map(Self.custom)
    else { return nil }
    self = id
  }

  public var description: String {
    switch self {
    case .builtIn(let list): list.rawValue
    case .custom(let id): id.uuidString
    }
  }

  public init(from decoder: any Decoder) throws { self = try Self.decoded(from: decoder) }
  public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension ListID: TextCoded {}

public struct ListEntry: Codable, Hashable, Sendable {
  public package(set) var movie: MovieID
  public package(set) var added: CalendarDate?
  public package(set) var note: String?
}

/// The films of a list, in the user's order and each at most once.
public struct ListContents: Codable, Equatable, Sendable {
  public package(set) var entries: [ListEntry] = []
  /// One of the entries.
  public package(set) var cover: MovieID?

  package init() {}

  public var movies: [MovieID] { entries.map(\.movie) }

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
