import MovieSwiftCore
import Platform

/// An XML document as a tree. Names are in lower case, since writers disagree on that.
package struct XMLTree {
  package let name: String
  package let attributes: [String: String]
  let line: Int
  package private(set) var children: [XMLTree] = []
  private var rawText: String = ""

  package var text: String? { rawText.trimmed.nonEmpty }

  package init(parsing bytes: [UInt8], named file: String) throws {
    var open = [XMLTree(name: "", attributes: [:], line: 0)]
    var count = 0
    let broken = Problem(.failed, "The XML of \(file) is cut short or broken.", "Export it again.")
    try XML.read(bytes, named: file, orFail: broken) { event, line in
      switch event {
      case .open(let name, let attributes):
        count += 1
        guard count <= ImportLimits.elements else {
          throw Problem.pastLimit(file, ImportLimits.elements.counted("element"))
        }
        open.append(XMLTree(name: name.lowercased(), attributes: attributes, line: line))
      case .text(let text):
        // The white space between elements is most of a file's text, so it is not stored.
        if !open[open.count - 1].rawText.isEmpty || text.nonBlank != nil { open[open.count - 1].rawText += text }
      case .close:
        let element = open.removeLast()
        open[open.count - 1].children.append(element)
      }
    }
    guard let root = open.first?.children.first else { throw broken }
    self = root
  }

  private init(name: String, attributes: [String: String], line: Int) {
    self.name = name
    self.attributes = attributes
    self.line = line
  }

  /// The elements at a path such as "years/year".
  package func all(_ path: String) -> [XMLTree] {
    path.split(separator: "/").reduce([self]) { elements, name in
      elements.flatMap(\.children).filter { $0.name == name }
    }
  }

  /// The first text at any of the paths.
  package func text(_ paths: String...) -> String? { paths.lazy.flatMap(all).compactMap(\.text).first }
}
