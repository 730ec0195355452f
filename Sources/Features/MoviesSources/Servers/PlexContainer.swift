import MovieSwiftCore
import MoviesReaders
import Platform

/// One answer of a Plex server. It is XML or JSON, which have the same names for all that is read here.
struct PlexContainer {
  /// A film, a row of the history, a library or an account.
  struct Element {
    /// The spelling matters: a film has both a `guid` and a `Guid`.
    enum Field: String, CodingKey, CaseIterable {
      case id, key, name, type, title, originalTitle, year, originallyAvailableAt, guid, ratingKey, duration
      case viewCount, viewOffset, lastViewedAt, userRating, historyKey, viewedAt, accountID
    }

    private var values: [Field: Scalar] = [:]
    /// The film's ids at other services, as in "tmdb://348".
    private(set) var guids: [String] = []

    subscript(field: Field) -> Scalar? { values[field] }
  }

  let elements: [Element]
  let size: Int?, offset: Int?, totalSize: Int?

  /// Fails if the bytes are no whole answer of Plex's.
  init?(_ bytes: [UInt8]) {
    if let answer = try? JSONDecoder().decode([String: Self].self, from: Data(bytes)) {
      guard let container = answer["MediaContainer"] else { return nil }
      self = container
      return
    }
    guard let root = try? XMLTree(parsing: bytes, named: ""), root.name == "mediacontainer" else { return nil }
    elements = root.children.filter { ["video", "directory", "account"].contains($0.name) }.map(Element.init)
    size = root.attributes["size"]?.digits
    offset = root.attributes["offset"]?.digits
    totalSize = root.attributes["totalSize"]?.digits
  }
}

extension PlexContainer: Decodable {
  private enum CodingKeys: String, CodingKey {
    case size, offset, totalSize
    case metadata = "Metadata"
    case directories = "Directory"
    case accounts = "Account"
  }

  init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: CodingKeys.self)
    elements = try [.metadata, .directories, .accounts].flatMap { key in
      try fields.decodeIfPresent([Element].self, forKey: key) ?? []
    }
    size = try fields.decodeIfPresent(Scalar.self, forKey: .size)?.count
    offset = try fields.decodeIfPresent(Scalar.self, forKey: .offset)?.count
    totalSize = try fields.decodeIfPresent(Scalar.self, forKey: .totalSize)?.count
  }
}

extension PlexContainer.Element: Decodable {
  private enum ListKeys: String, CodingKey { case guids = "Guid" }

  private struct Guid: Decodable { let id: String? }

  init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: Field.self)
    for field in fields.allKeys { values[field] = try fields.decodeIfPresent(Scalar.self, forKey: field) }
    let lists = try decoder.container(keyedBy: ListKeys.self)
    guids = try lists.decodeIfPresent([Guid].self, forKey: .guids)?.compactMap(\.id) ?? []
  }

  fileprivate init(_ element: XMLTree) {
    for field in Field.allCases { values[field] = element.attributes[field.rawValue].map(Scalar.init) }
    guids = element.all("guid").compactMap { $0.attributes["id"] }
  }
}
