import Platform

extension MoviesState: Codable {
  /// Decodes a state. One that was saved before a kind of data existed still loads.
  public init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: NamedKey.self)
    for kind in DataKinds.allRows { try kind.decode(from: container, into: &self) }
    customLists = try container.decode([CustomList].self, forKey: NamedKey(DataKinds.customLists.name)).keyed(by: \.id)
    for list in BuiltInList.allCases {
      self[keyPath: list.keyPath] = try container.decode(ListContents.self, forKey: NamedKey(list.rawValue))
    }
  }

  /// Encodes the state. With sorted keys, equal states give equal JSON.
  public func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: NamedKey.self)
    for kind in DataKinds.allRows { try kind.encode(self, to: &container) }
    for (name, list) in encodableLists { try container.encode(list, forKey: NamedKey(name)) }
  }

  /// The lists, each with its key in a backup.
  var encodableLists: [(name: String, value: any Encodable)] {
    [(DataKinds.customLists.name, customLists.values.sorted(on: \.id))]
      + BuiltInList.allCases.map { ($0.rawValue, self[keyPath: $0.keyPath]) }
  }
}

private struct NamedKey: CodingKey {
  let stringValue: String
  var intValue: Int? { nil }

  init(_ name: String) { stringValue = name }
  init(stringValue: String) { self.init(stringValue) }
  init?(intValue: Int) { nil }
}

extension AnyDataKind {
  fileprivate func decode(from container: KeyedDecodingContainer<NamedKey>, into state: inout MoviesState) throws {
    guard let stored = try storedName(where: { container.contains(NamedKey($0)) }) else { return }
    state[keyPath: keyPath] = try container.decode([Key: Value].self, forKey: NamedKey(stored))
  }

  /// Returns the name under which a saved state has this kind, or nil if it was saved before the kind existed. A
  /// missing kind of the first format is damage, and must not pass for an empty one.
  func storedName(where isStored: (String) -> Bool) throws -> String? {
    let found = [name, formerName].compactMap { $0 }.first(where: isStored)
    guard found != nil || sinceFormat > 1 else { throw DecodingError.corrupted("it lacks “\(name)”") }
    return found
  }

  fileprivate func encode(_ state: MoviesState, to container: inout KeyedEncodingContainer<NamedKey>) throws {
    try container.encode(state[keyPath: keyPath], forKey: NamedKey(name))
  }
}
