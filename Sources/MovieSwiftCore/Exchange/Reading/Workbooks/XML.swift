import CExpat
import Platform

/// Reads XML with expat. Names come without their prefixes, which differ from one writer to the next.
final class XML {
  enum Event {
    case open(String, attributes: [String: String])
    case text(String)
    case close(String)
  }

  private let handle: (Event) throws -> Void
  private let parser: XML_Parser?
  private let broken: Problem
  private var depth: Int = 0
  private var failure: (any Error)?

  /// Stops at the first error that `handle` throws. `name` is the file's, for errors.
  static func read(_ bytes: [UInt8], named name: String, _ handle: (Event) throws -> Void) throws {
    try withoutActuallyEscaping(handle) { try XML(name: name, handle: $0).parse(bytes) }
  }

  private init(name: String, handle: @escaping (Event) throws -> Void) {
    self.handle = handle
    broken = .notAnExport(name, "the workbook is damaged")
    parser = XML_ParserCreate(nil)
  }

  deinit { XML_ParserFree(parser) }

  private func parse(_ bytes: [UInt8]) throws {
    XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    XML_SetStartElementHandler(parser) { context, name, pairs in
      var attributes: [String: String] = [:]
      var pair = pairs
      while let key = pair?[0], let value = pair?[1] {
        attributes[XML.localName(key)] = String(cString: value)
        pair = pair?.advanced(by: 2)
      }
      XML.reader(context)?.pass(.open(XML.localName(name), attributes: attributes), deeperBy: 1)
    }
    XML_SetEndElementHandler(parser) { XML.reader($0)?.pass(.close(XML.localName($1)), deeperBy: -1) }
    XML_SetCharacterDataHandler(parser) { context, text, count in
      let bytes = UnsafeRawBufferPointer(start: text, count: Int(count))
      XML.reader(context)?.pass(.text(String(decoding: bytes, as: UTF8.self)), deeperBy: 0)
    }
    // No workbook declares entities, and they can make a small file endless.
    XML_SetStartDoctypeDeclHandler(parser) { context, _, _, _, _ in XML.reader(context)?.stop() }

    let status = bytes.withUnsafeBytes {
      XML_Parse(parser, $0.baseAddress?.assumingMemoryBound(to: CChar.self), Int32($0.count), 1)
    }
    guard status == XML_STATUS_OK else { throw failure ?? broken }
  }

  private func pass(_ event: Event, deeperBy step: Int) {
    depth += step
    guard failure == nil, depth <= ImportLimits.nesting else { return stop() }
    do { try handle(event) } catch {
      failure = error
      stop()
    }
  }

  private func stop() { XML_StopParser(parser, 0) }

  private static func reader(_ context: UnsafeMutableRawPointer?) -> XML? {
    context.map { Unmanaged<XML>.fromOpaque($0).takeUnretainedValue() }
  }

  private static func localName(_ name: UnsafePointer<CChar>?) -> String {
    guard let name else { return "" }
    return strrchr(name, Int32(UInt8(ascii: ":"))).map { String(cString: $0 + 1) } ?? String(cString: name)
  }
}
