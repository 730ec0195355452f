import MovieSwiftCore
import Platform

/// Reads the films of a YAML file, however they are nested.
struct YAMLReader: Reader {
  static let fileEndings: [String] = [".yaml", ".yml"]

  private let file: String
  private var table: FieldTable?
  private var skipped: [SkippedLine] = []

  var holdsFilms: Bool { table != nil }

  init?(_ input: Input) throws {
    let isNamed = input.file.hasEnding(among: Self.fileEndings)
    guard !input.file.bytes.isEmpty, isNamed || !input.isInSet && Self.looksLikeYAML(input.file) else { return nil }
    file = input.file.name
    let documents: [YAMLNode]
    do {
      documents = try YAMLNode.documents(in: Self.asTyped(input.file.bytes), named: file)
    } catch let error as YAMLNode.SyntaxError {
      guard isNamed else { return nil }
      guard input.isInSet else { throw Problem.brokenYAML(file, error) }
      skipped = [SkippedLine(number: error.line, fault: RowFault("its YAML is broken: \(error.reason)"))]
      return
    }
    let found = YAMLFilms(documents, of: input.file, isAlone: !input.isInSet)
    table = try FieldTable(found.films, as: input.file, options: input.options)
    if table != nil {
      skipped = found.skipped
    } else if !isNamed {
      return nil
    } else if !input.isInSet {
      throw Problem(
        .failed, "\(file) is YAML, but nothing in it looks like a film. Nothing was imported.",
        "Give each film a title and a year, or put the list under “films:”.")
    }
  }

  func read(into reading: inout Reading) throws {
    reading.skip(skipped, of: file)
    try table?.read(into: &reading)
  }

  /// Undoes what pasting from a page does to YAML: it brings no-break spaces, and the fence of a block of code.
  private static func asTyped(_ bytes: [UInt8]) -> [UInt8] {
    let text = String(decoding: bytes, as: UTF8.self).withPlainSpaces
    guard text.hasPrefix("```") else { return Array(text.utf8) }
    let lines = text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
    return Array(lines.map { $0.hasPrefix("```") ? "" : $0 }.joined(separator: "\n").utf8)
  }

  /// Whether a file of another name, or standard input, starts as YAML does or has a line such as "title: Heat".
  private static func looksLikeYAML(_ file: InputFile) -> Bool {
    guard file.records == nil, !file.hasEnding(among: MarkdownLog.fileEndings + [".csv", ".tsv", ".json", ".org"])
    else { return false }
    let lines = String(decoding: file.bytes.prefix(16 << 10), as: UTF8.self).lowercased().split(
      whereSeparator: \.isNewline)
    return lines.first == "---" || lines.contains { $0.drop(while: " -{".contains).hasPrefix("title: ") }
  }
}

extension Problem {
  fileprivate static func brokenYAML(_ file: String, _ error: YAMLNode.SyntaxError) -> Problem {
    Problem(
      .failed, "The YAML of \(file) is broken at line \(error.line): \(error.reason). Nothing was imported.",
      "Mend that line. A title with a colon in it needs quotes, and a line is indented with spaces.")
  }
}
