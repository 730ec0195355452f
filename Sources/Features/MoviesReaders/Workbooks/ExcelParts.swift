import MovieSwiftCore
import Platform

/// What the sheets of an Excel workbook refer to: their own names, the shared texts, and the styles that make dates.
struct ExcelParts {
  struct Worksheet {
    let name: String
    let xml: [UInt8]
  }

  private enum DateStyle { case day, month }

  /// The serial number of 1 January 1970, in workbooks that count days from 1900 and, as on old Macs, from 1904.
  private static let epochFrom1900: Int = 25_569
  private static let epochFrom1904: Int = 24_107
  /// A number outside these is no date, whatever its style.
  private static let dateSerials: Range<Double> = 1..<100_000
  private static let builtInDateFormats: [Int: DateStyle] = [14: .day, 15: .day, 16: .day, 17: .month, 22: .day]

  /// The sheets, in the order of their tabs.
  private(set) var sheets: [Worksheet] = []
  private var texts: [String] = []
  /// The date style for each style number. It is nil for a style that shows a plain number.
  private var styles: [DateStyle?] = []
  private var epoch: Int = ExcelParts.epochFrom1900

  static func includes(_ path: String) -> Bool {
    path.hasPrefix("xl/") && (path.hasSuffix(".xml") || path.hasSuffix(".rels"))
  }

  /// Fails if the zip's entries are not those of an Excel workbook.
  init?(_ entries: [String: [UInt8]], name: String) throws {
    guard let book = entries["xl/workbook.xml"], let links = entries["xl/_rels/workbook.xml.rels"] else { return nil }
    var paths = try Self.paths(inLinks: links, named: name)
    try XML.read(book, named: name) { event in
      switch event {
      case .open("workbookPr", let settings):
        if ["1", "true"].contains(settings["date1904"]) { epoch = Self.epochFrom1904 }
      case .open("sheet", let sheet):
        // Each link is used once, so that a small file can't have one sheet read many times.
        guard let path = paths.removeValue(forKey: sheet["id"] ?? "") else { return }
        guard let xml = entries[path] else { throw Problem.notAnExport(name, "a sheet is missing") }
        sheets.append(Worksheet(name: sheet["name"] ?? "", xml: xml))
      default: break
      }
    }
    if let xml = entries["xl/sharedStrings.xml"] { try readTexts(xml, named: name) }
    if let xml = entries["xl/styles.xml"] { try readStyles(xml, named: name) }
  }

  /// Returns a cell's text. `attributes` are the cell's, and say what kind of value it stores.
  func text(ofCell stored: String, attributes: [String: String]) -> String {
    switch attributes["t"] ?? "n" {
    case "s": sharedText(at: stored) ?? ""
    case "b": stored == "1" ? "true" : "false"
    case "n": date(fromSerial: stored, styleNumber: attributes["s"]?.digits) ?? Workbook.text(ofNumber: stored)
    default: Self.unescaped(stored)
    }
  }

  private func sharedText(at stored: String) -> String? {
    guard let index = stored.digits else { return nil }
    return texts[safe: index]
  }

  /// Returns the date that a number stands for, or nil for a plain number. Only the cell's style tells them apart.
  private func date(fromSerial stored: String, styleNumber: Int?) -> String? {
    guard let styleNumber, styles.indices.contains(styleNumber), let style = styles[styleNumber] else { return nil }
    guard let serial = Double(stored), Self.dateSerials.contains(serial) else { return nil }
    let date = CalendarDate(dayNumber: Int(serial) - epoch)
    // A month that was typed alone is stored as its first day.
    guard style == .month, date.day == 1 else { return date.description }
    return CalendarDate(year: date.year, month: date.month)?.description
  }

  /// Each part's path in the zip, by the id that the workbook knows it by.
  private static func paths(inLinks xml: [UInt8], named name: String) throws -> [String: String] {
    var paths: [String: String] = [:]
    try XML.read(xml, named: name) { event in
      guard case .open("Relationship", let link) = event else { return }
      guard let id = link["Id"], let target = link["Target"] else { return }
      paths[id] = target.removingPrefix("/") ?? "xl/\(target)"
    }
    return paths
  }

  private mutating func readTexts(_ xml: [UInt8], named name: String) throws {
    var value = ExcelValue()
    try XML.read(xml, named: name) { event in
      value.follow(event)
      guard case .close("si") = event else { return }
      guard texts.count < ImportLimits.cells else { throw Problem.tooManyCells(name) }
      texts.append(Self.unescaped(value.take()))
    }
  }

  private mutating func readStyles(_ xml: [UInt8], named name: String) throws {
    var formats = Self.builtInDateFormats
    var isInCellStyles = false
    try XML.read(xml, named: name) { event in
      switch event {
      case .open("numFmt", let format):
        if let id = format["numFmtId"]?.digits { formats[id] = Self.dateStyle(ofFormat: format["formatCode"] ?? "") }
      case .open("cellXfs", _): isInCellStyles = true
      case .close("cellXfs"): isInCellStyles = false
      case .open("xf", let style) where isInCellStyles:
        let formatID = style["numFmtId"]?.digits
        styles.append(formatID.flatMap { id in formats[id] })
      default: break
      }
    }
  }

  /// Finds whether a number format shows a date. Text in quotes or brackets, as in `0 "days"` or `[Red]`, is ignored.
  private static func dateStyle(ofFormat code: String) -> DateStyle? {
    let pieces = code.lowercased().split(omittingEmptySubsequences: false, whereSeparator: "\"[]".contains)
    // Splitting at those marks leaves the outside and the inside in turns.
    let pattern = stride(from: 0, to: pieces.count, by: 2).flatMap { outside in pieces[outside] }
    if pattern.contains("d") { return .day }
    return pattern.contains("y") ? .month : nil
  }

  /// Removes the code that Excel writes for a carriage return.
  private static func unescaped(_ text: String) -> String {
    text.utf8.contains(UInt8(ascii: "_")) ? text.replacing("_x000D_", with: "") : text
  }
}

/// Gathers a value from its runs, without the readings that Japanese text carries beside it.
struct ExcelValue {
  private(set) var text: String = ""
  private var isInValue: Bool = false
  private var isInReading: Bool = false

  mutating func follow(_ event: XML.Event) {
    switch event {
    case .open("t", _), .open("v", _): isInValue = true
    case .close("t"), .close("v"): isInValue = false
    case .open("rPh", _): isInReading = true
    case .close("rPh"): isInReading = false
    case .text(let more) where isInValue && !isInReading: text += more
    default: break
    }
  }

  mutating func take() -> String {
    defer { text = "" }
    return text
  }
}
