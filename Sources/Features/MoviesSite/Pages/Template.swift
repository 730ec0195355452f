import Platform

/// A piece of markup from the `Web` folder, with a slot wherever it has `{{name}}`.
struct Template: Sendable {
  /// The source of every template, by name. Each is a `<template id="…">` in a file built into the program.
  private static let sources: [String: Substring] = {
    let files = [PackageResources.films_html, PackageResources.review_html, PackageResources.site_html]
    let blocks = files.flatMap { String(decoding: $0, as: UTF8.self).split(separator: "<template id=\"").dropFirst() }
    return blocks.reduce(into: [:]) { sources, block in
      let name = block.prefix { $0 != "\"" }
      let end = block.firstRange(of: "</template>")?.lowerBound ?? block.endIndex
      sources[String(name)] = block[..<end].dropFirst(name.count + "\">".count)
    }
  }()

  /// The fixed markup around the slots, so there is one more of these than of slots.
  private let literals: [[UInt8]]
  private let slots: [String]

  init(_ name: String) {
    guard let source = Self.sources[name] else { preconditionFailure("There is no template \(name).") }
    self.init(source: source)
  }

  init(source: Substring) {
    let pieces = source.split(separator: "{{", omittingEmptySubsequences: false)
    slots = pieces.dropFirst().map { piece in String(piece.prefix { $0 != "}" }) }
    let texts =
      [pieces[0]] + zip(pieces.dropFirst(), slots).map { piece, slot in piece.dropFirst(slot.count + "}}".count) }
    literals = texts.map { Array($0.utf8) }
  }

  /// Fills the slots, escaping any text. A value is never searched for further slots.
  func callAsFunction(_ values: KeyValuePairs<String, any HTMLConvertible> = [:]) -> HTML {
    var markup = literals[0]
    markup.reserveCapacity(512)
    for (index, slot) in slots.enumerated() {
      guard let value = values.first(where: { $0.key == slot })?.value else {
        preconditionFailure("Nothing fills the slot \(slot).")
      }
      value.write(to: &markup)
      markup += literals[index + 1]
    }
    return HTML(trusted: markup)
  }
}

/// The style sheets and the script.
enum WebFiles {
  static let reviewStyle: [UInt8] = PackageResources.look_css + PackageResources.review_css
  static let siteStyle: [UInt8] = reviewStyle + PackageResources.site_css
  static let script: [UInt8] = PackageResources.site_js
}
