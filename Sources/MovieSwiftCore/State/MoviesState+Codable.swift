import Platform

extension MoviesState: Codable {
  /// A state that was saved before a part existed still loads.
  public init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: NamedKey.self)
    for part in Parts.allRows where part.isExpected(in: container) { try part.decode(from: container, into: &self) }
    customLists = try container.decode([CustomList].self, forKey: NamedKey(Parts.customLists.name)).keyed(by: \.id)
    for list in BuiltInList.allCases {
      self[keyPath: list.keyPath] = try container.decode(ListContents.self, forKey: NamedKey(list.rawValue))
    }
  }

  /// With sorted keys, equal states give equal JSON.
  public func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: NamedKey.self)
    for part in Parts.allRows { try part.encode(self, to: &container) }
    for (name, list) in encodableLists { try container.encode(list, forKey: NamedKey(name)) }
  }

  /// Each under its key in a backup.
  var encodableLists: [(name: String, value: any Encodable)] {
    [(Parts.customLists.name, customLists.values.sorted(on: \.id))]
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

extension StatePart {
  /// A part of the first format that is missing is damage, and must not pass for an empty one.
  fileprivate func isExpected(in container: KeyedDecodingContainer<NamedKey>) -> Bool {
    sinceFormat == 1 || container.contains(NamedKey(name))
  }

  fileprivate func decode(from container: KeyedDecodingContainer<NamedKey>, into state: inout MoviesState) throws {
    state[keyPath: keyPath] = try container.decode([Key: Value].self, forKey: NamedKey(name))
  }

  fileprivate func encode(_ state: MoviesState, to container: inout KeyedEncodingContainer<NamedKey>) throws {
    try container.encode(state[keyPath: keyPath], forKey: NamedKey(name))
  }
}
