import Platform

/// What the sheets of an Excel workbook refer to: their own names, the shared texts, and the styles that make dates.
struct ExcelParts {
  private enum DateStyle { case day, month }

  /// In the order of their tabs.
  private(set) var sheets: [(name: String, xml: [UInt8])] = []
  private var texts: [String] = []
  /// By the style's number. Nil for one that shows a plain number.
  private var styles: [DateStyle?] = []
  /// The number of 1 January 1970. Workbooks from old Macs count from 1904.
  private var epoch: Int = 25_569

  static func includes(_ path: String) -> Bool {
    path.hasPrefix("xl/") && (path.hasSuffix(".xml") || path.hasSuffix(".rels"))
  }

  /// Nil where the entries are not a workbook's.
  init?(_ entries: [String: [UInt8]], name: String) throws {
    guard let book = entries["xl/workbook.xml"], let links = entries["xl/_rels/workbook.xml.rels"] else { return nil }
    var paths: [String: String] = [:]
    try XML.read(links, named: name) { event in
      guard case .open("Relationship", let link) = event, let id = link["Id"], let target = link["Target"] else {
        return
      }
      paths[id] = target.removingPrefix("/") ?? "xl/" + target
    }
    try XML.read(book, named: name) { event in
      if case .open("workbookPr", let settings) = event, ["1", "true"].contains(settings["date1904"]) {
        epoch = 24_107
      }
      guard case .open("sheet", let sheet) = event, let path = paths.removeValue(forKey: sheet["id"] ?? "") else {
        return
      }
      guard let xml = entries[path] else { throw Problem.notAnExport(name, "a sheet is missing") }
      guard sheets.count < ImportLimits.sheets else {
        throw Problem.pastLimit(name, ImportLimits.sheets.counted("sheet"))
      }
      sheets.append((sheet["name"] ?? "", xml))
    }
    if let xml = entries["xl/sharedStrings.xml"] { try readTexts(xml, named: name) }
    if let xml = entries["xl/styles.xml"] { try readStyles(xml, named: name) }
  }

  /// `attributes` are the cell's, and say what kind of value it stores.
  func text(ofCell stored: String, attributes: [String: String]) -> String {
    switch attributes["t"] ?? "n" {
    case "s": return stored.digits.flatMap { texts[safe: $0] } ?? ""
    case "b": return stored == "1" ? "true" : "false"
    case "n":
      guard let style = attributes["s"]?.digits.flatMap({ styles[safe: $0] }) ?? nil,
        let serial = Double(stored), (1..<100_000).contains(serial)
      else { return Workbook.text(ofNumber: stored) }
      let day = CalendarDate(dayNumber: Int(serial) - epoch)
      return style == .month && day.day == 1 ? String(day.description.dropLast(3)) : day.description
    default: return Self.unescaped(stored)
    }
  }

  private mutating func readTexts(_ xml: [UInt8], named name: String) throws {
    var value = ExcelValue()
    try XML.read(xml, named: name) { event in
      value.follow(event)
      guard case .close("si") = event else { return }
      guard texts.count < ImportLimits.rows * 4 else { throw Problem.tooManyRows(name) }
      texts.append(Self.unescaped(value.take()))
    }
  }

  private mutating func readStyles(_ xml: [UInt8], named name: String) throws {
    // The formats with these numbers are built in.
    var formats: [Int: DateStyle] = [14: .day, 15: .day, 16: .day, 17: .month, 22: .day]
    var isInCellStyles = false
    try XML.read(xml, named: name) { event in
      switch event {
      case .open("numFmt", let format):
        if let id = format["numFmtId"]?.digits { formats[id] = Self.dateStyle(ofFormat: format["formatCode"] ?? "") }
      case .open("cellXfs", _): isInCellStyles = true
      case .close("cellXfs"): isInCellStyles = false
      case .open("xf", let style) where isInCellStyles: styles.append(style["numFmtId"]?.digits.flatMap { formats[$0] })
      default: break
      }
    }
  }

  /// What stands in quotes or brackets, as in `0 "days"` or `[Red]`, is no part of the pattern.
  private static func dateStyle(ofFormat code: String) -> DateStyle? {
    let pieces = code.lowercased().split(omittingEmptySubsequences: false, whereSeparator: "\"[]".contains)
    let pattern = stride(from: 0, to: pieces.count, by: 2).flatMap { pieces[$0] }
    return pattern.contains("d") ? .day : pattern.contains("y") ? .month : nil
  }

  /// Excel writes a carriage return as a code of its own.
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
