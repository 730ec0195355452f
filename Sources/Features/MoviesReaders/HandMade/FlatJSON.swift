import MovieSwiftCore
import Platform

/// Reads a JSON array of flat objects as a table.
struct FlatJSONReader: Reader {
  private let table: any Reader

  init?(_ input: Input) throws {
    guard let json = try input.json(),
      let file = try InputFile(flat: json, of: input.file, allowsNesting: !input.isInSet)
    else { return nil }
    // Among a service's files, only one that is plainly a table of films is read.
    let header = Header(file.records?.first?.fields ?? [])
    guard !input.isInSet || header.has(.year) && header.has(.title), let table = try input.reader(forTable: file) else {
      return nil
    }
    self.table = table
  }

  func read(into reading: inout Reading) throws { try table.read(into: &reading) }
}

/// A value of a JSON object, as the text of a cell.
private struct Cell: Decodable {
  /// The text, which is nil for an object or an array of objects.
  let text: String?

  init(from decoder: any Decoder) throws {
    let value = try decoder.singleValueContainer()
    if value.decodeNil() {
      text = ""
    } else if let string = try? value.decode(String.self) {
      text = string
    } else if let number = try? value.decode(Double.self) {
      text = number.json.text
    } else if let flag = try? value.decode(Bool.self) {
      text = String(flag)
    } else {
      text = (try? value.decode([String].self))?.joined(separator: ", ")
    }
  }
}

extension InputFile {
  /// Makes a table from a JSON array of objects, with their keys as its header. Fails for any other JSON.
  init?(flat json: JSONRows, of file: InputFile, allowsNesting: Bool) throws(Problem) {
    guard Set(json.items.map(\.field)).count == 1 else { return nil }
    let objects = json.items.map { item in try? JSONDecoder().decode([String: Cell].self, from: Data(item.bytes)) }
    guard allowsNesting || objects.allSatisfy({ $0?.values.allSatisfy { $0.text != nil } == true }) else { return nil }

    var keys: [String] = []
    var known: Set<String> = []
    for case (let item, let object?) in zip(json.items, objects) {
      let new = object.keys.filter { key in known.insert(key).inserted }
      guard known.count <= ImportLimits.columns else {
        throw .pastLimit(file.name, ImportLimits.columns.counted("column"))
      }
      // A decoder forgets the order of keys, but columns are numbered by it, so it is recovered from the bytes.
      keys += new.sorted().sorted(on: { item.bytes.firstRange(of: "\"\($0)\"".utf8)?.lowerBound ?? .max })
    }
    guard !keys.isEmpty else { return nil }
    guard keys.count * objects.count <= ImportLimits.cells else { throw .tooManyCells(file.name) }
    let rows = zip(json.items, objects).map { item, object in
      CSVReader.Record(line: item.line, fields: keys.map { object?[$0]?.text ?? "" })
    }
    self.init(records: [CSVReader.Record(line: 0, fields: keys)] + rows, of: file)
  }
}
