import CExpat
import MovieSwiftCore
import Platform

/// Reads XML with expat, as UTF-8 whatever it declares. Names lose their prefixes, which differ between writers.
final class XML {
  enum Event {
    case open(String, attributes: [String: String])
    case text(String)
    case close(String)
  }

  private let handle: (Event, _ line: Int) throws -> Void
  private let parser: XML_Parser?
  private let name: String
  private var depth: Int = 0
  private var failure: (any Error)?

  /// Reads a workbook's XML, and stops at the first error that `handle` throws. `name` names the file in errors.
  static func read(_ bytes: [UInt8], named name: String, _ handle: (Event) throws -> Void) throws {
    try read(bytes, named: name, orFail: .notAnExport(name, "the workbook is damaged")) { event, _ in try handle(event)
    }
  }

  /// Reads XML, giving `handle` each event with its line. It throws `broken` if the bytes are not well-formed.
  static func read(
    _ bytes: [UInt8], named name: String, orFail broken: Problem, _ handle: (Event, _ line: Int) throws -> Void
  )
    throws
  {
    try withoutActuallyEscaping(handle) { handle in try XML(name: name, handle: handle).parse(bytes, orFail: broken) }
  }

  private init(name: String, handle: @escaping (Event, Int) throws -> Void) {
    self.handle = handle
    self.name = name
    parser = XML_ParserCreate("UTF-8")
  }

  deinit { XML_ParserFree(parser) }

  private func parse(_ bytes: [UInt8], orFail broken: Problem) throws {
    installHandlers()
    let isFinal: Int32 = 1
    let status = bytes.withUnsafeBytes { buffer in
      XML_Parse(parser, buffer.baseAddress?.assumingMemoryBound(to: CChar.self), Int32(buffer.count), isFinal)
    }
    guard status == XML_STATUS_OK else { throw failure ?? broken }
  }

  /// A C callback can capture nothing, so each finds this reader through expat's context pointer.
  private func installHandlers() {
    XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    XML_SetStartElementHandler(parser) { context, name, pairs in
      XML.reader(context)?.pass(.open(XML.localName(name), attributes: XML.attributes(pairs)), deeperBy: 1)
    }
    XML_SetEndElementHandler(parser) { context, name in
      XML.reader(context)?.pass(.close(XML.localName(name)), deeperBy: -1)
    }
    XML_SetCharacterDataHandler(parser) { context, text, count in
      let bytes = UnsafeRawBufferPointer(start: text, count: Int(count))
      XML.reader(context)?.pass(.text(String(decoding: bytes, as: UTF8.self)), deeperBy: 0)
    }
    // None of our formats declares entities, and they can make a small file endless. No DTD is ever fetched.
    XML_SetEntityDeclHandler(parser) { context, _, _, _, _, _, _, _, _ in XML.reader(context)?.stop() }
  }

  private func pass(_ event: Event, deeperBy step: Int) {
    depth += step
    guard failure == nil else { return stop() }
    do {
      guard depth <= ImportLimits.nesting else { throw Problem.nestedTooDeep(name) }
      try handle(event, Int(XML_GetCurrentLineNumber(parser)))
    } catch {
      failure = error
      stop()
    }
  }

  private func stop() { XML_StopParser(parser, 0) }

  private static func reader(_ context: UnsafeMutableRawPointer?) -> XML? {
    context.map { pointer in Unmanaged<XML>.fromOpaque(pointer).takeUnretainedValue() }
  }

  /// expat gives names and values in turns, and ends them with a null.
  private static func attributes(_ pairs: UnsafeMutablePointer<UnsafePointer<CChar>?>?) -> [String: String] {
    guard var pair = pairs else { return [:] }
    var attributes: [String: String] = [:]
    while let name = pair[0], let value = pair[1] {
      attributes[localName(name)] = String(cString: value)
      pair += 2
    }
    return attributes
  }

  private static func localName(_ name: UnsafePointer<CChar>?) -> String {
    guard let name else { return "" }
    guard let colon = strrchr(name, Int32(UInt8(ascii: ":"))) else { return String(cString: name) }
    return String(cString: colon + 1)
  }
}
