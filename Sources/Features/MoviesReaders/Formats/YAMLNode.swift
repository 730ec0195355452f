import CYAML
import MovieSwiftCore
import Platform

/// A value of a YAML document as libyaml parses it. Every scalar stays text, so that the film 1917 is no number.
struct YAMLNode {
  enum Value {
    /// A null is empty text.
    case text(String)
    case list([YAMLNode])
    case mapping([Field])
  }

  struct Field {
    let name: String
    /// The name without case and punctuation, so that `imdbId` and `imdb_id` are one.
    let key: String
    let line: Int
    let node: YAMLNode

    init(_ name: String, line: Int, _ node: YAMLNode) {
      (self.name, self.key, self.line, self.node) = (name, Folding.key(String(name.prefix(200))), line, node)
    }
  }

  struct SyntaxError: Error {
    let line: Int
    let reason: String
  }

  let line: Int
  let value: Value

  var text: String? { if case .text(let text) = value { text } else { nil } }
  var items: [YAMLNode]? { if case .list(let items) = value { items } else { nil } }
  var fields: [Field]? { if case .mapping(let fields) = value { fields } else { nil } }

  /// The texts of a scalar or of lists within lists, which is what an unquoted `[[link]]` parses as.
  var texts: [String] {
    switch value {
    case .text(let text): text.trimmed.nonEmpty.map { [$0] } ?? []
    case .list(let items): items.flatMap(\.texts)
    case .mapping(let fields): fields.first { $0.key == "name" }?.node.texts ?? []
    }
  }

  /// Parses each document. Throws a `SyntaxError`, or a `Problem` if the values are past a limit.
  static func documents(in bytes: [UInt8], named name: String) throws -> [YAMLNode] {
    guard !bytes.isEmpty else { return [] }
    // The parser keeps a pointer to itself, so it must not move.
    let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
    defer { parser.deallocate() }
    guard yaml_parser_initialize(parser) == 1 else { throw Problem.tooBig(name) }
    defer { yaml_parser_delete(parser) }
    return try bytes.withUnsafeBufferPointer { input in
      yaml_parser_set_input_string(parser, input.baseAddress, input.count)
      var builder = TreeBuilder(name: name)
      while true {
        var event = yaml_event_t()
        guard yaml_parser_parse(parser, &event) == 1 else {
          let fault = parser.pointee
          let linesBefore =
            fault.error == YAML_READER_ERROR
            ? bytes.prefix(fault.problem_offset).count { $0 == UInt8(ascii: "\n") } : fault.problem_mark.line
          throw SyntaxError(line: linesBefore + 1, reason: fault.problem.map { String(cString: $0) } ?? "")
        }
        defer { yaml_event_delete(&event) }
        if event.type == YAML_STREAM_END_EVENT { return builder.documents }
        try builder.take(event)
      }
    }
  }
}

/// Builds the nodes from libyaml's events. An alias shares its anchor's storage, but counts against the limits as a
/// whole copy, since whoever walks the tree meets it as one.
private struct TreeBuilder {
  private struct Measured {
    let node: YAMLNode
    var values: Int = 1
    var bytes: Int = 0
    var depth: Int = 0
  }

  private struct OpenCollection {
    let line: Int
    let anchor: String?
    let valuesBefore: Int
    let bytesBefore: Int
    var depth: Int = 1
    var children: [YAMLNode] = []
  }

  private let name: String
  private(set) var documents: [YAMLNode] = []
  private var open: [OpenCollection] = []
  private var anchors: [String: Measured] = [:]
  private var values: Int = 0
  private var bytes: Int = 0

  init(name: String) { self.name = name }

  mutating func take(_ event: yaml_event_t) throws {
    let line = event.start_mark.line + 1
    let text = { (pointer: UnsafeMutablePointer<UInt8>?) in pointer.map { String(cString: $0) } }
    switch event.type {
    case YAML_SCALAR_EVENT:
      let scalar = event.data.scalar
      let string = String(decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
      let isNull = scalar.style == YAML_PLAIN_SCALAR_STYLE && ["~", "null", "Null", "NULL"].contains(string)
      let node = YAMLNode(line: line, value: .text(isNull ? "" : string))
      try add(Measured(node: node, bytes: scalar.length), as: text(scalar.anchor))
    case YAML_ALIAS_EVENT:
      guard let anchored = anchors[text(event.data.alias.anchor) ?? ""] else {
        throw YAMLNode.SyntaxError(line: line, reason: "an alias has no anchor")
      }
      try add(anchored, as: nil)
    case YAML_SEQUENCE_START_EVENT, YAML_MAPPING_START_EVENT:
      guard open.count < ImportLimits.nesting else { throw Problem.nestedTooDeep(name) }
      let isList = event.type == YAML_SEQUENCE_START_EVENT
      let anchor = text(isList ? event.data.sequence_start.anchor : event.data.mapping_start.anchor)
      open.append(OpenCollection(line: line, anchor: anchor, valuesBefore: values, bytesBefore: bytes))
    case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT:
      let ended = open.removeLast()
      let isList = event.type == YAML_SEQUENCE_END_EVENT
      let node = YAMLNode(
        line: ended.line, value: isList ? .list(ended.children) : .mapping(Self.fields(of: ended.children)))
      let whole = Measured(
        node: node, values: values - ended.valuesBefore + 1, bytes: bytes - ended.bytesBefore, depth: ended.depth)
      (values, bytes) = (ended.valuesBefore, ended.bytesBefore)
      try add(whole, as: ended.anchor)
    default: break
    }
  }

  private mutating func add(_ measured: Measured, as anchor: String?) throws(Problem) {
    values += measured.values
    bytes += measured.bytes
    guard values <= ImportLimits.elements else { throw .pastLimit(name, ImportLimits.elements.counted("value")) }
    guard bytes <= ImportLimits.bytes else { throw .tooBig(name) }
    guard open.count + measured.depth <= ImportLimits.nesting else { throw .nestedTooDeep(name) }
    if let anchor { anchors[anchor] = measured }
    guard let parent = open.indices.last else { return documents.append(measured.node) }
    open[parent].children.append(measured.node)
    open[parent].depth = max(open[parent].depth, measured.depth + 1)
  }

  /// Pairs keys with values. The key `<<` brings in those fields of other mappings that this one lacks.
  private static func fields(of children: [YAMLNode]) -> [YAMLNode.Field] {
    let all = stride(from: 0, to: children.count - 1, by: 2).map { index in
      YAMLNode.Field(children[index].texts.joined(separator: " "), line: children[index].line, children[index + 1])
    }
    let merged = all.filter { $0.name == "<<" }.flatMap { $0.node.items ?? [$0.node] }.flatMap { $0.fields ?? [] }
    guard !merged.isEmpty else { return all }
    return (all.filter { $0.name != "<<" } + merged).uniqued(by: \.name)
  }
}
